//! Gets other projects' sources by name, through a registry's own client.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::files;
use crate::process::quietly;

pub fn is_debian() -> bool {
    std::fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|it| it == "ID=debian"))
}

/// Unpacks a Debian source package, or only these `parts` of it, without Debian's patches. It uses
/// the system's own package sources as source lists, in a private copy of apt's state.
pub fn from_debian(scratch: &Path, package: &str, parts: &[&str]) -> Result<PathBuf> {
    let shell = Shell::new()?;
    shell.change_dir(scratch);
    let format = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)";
    let sources = cmd!(
        shell,
        "apt-get indextargets --format {format} 'Origin: Debian' 'Identifier: Packages'"
    )
    .read()?;
    shell.write_file("sources.list", sources)?;
    shell.create_dir("lists/partial")?;
    let options = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "none"),
        ("State::Lists", "lists"),
        ("Cache", ""),
    ];
    let options =
        &options.map(|(key, path)| format!("-oDir::{key}={}", scratch.join(path).display()));
    quietly(cmd!(shell, "apt-get {options...} update"))?;
    quietly(cmd!(shell, "apt-get {options...} source --download-only {package}"))?;

    let tarball = files::list(scratch)?
        .into_iter()
        .find(|name| name.contains(".orig.tar.") && !name.ends_with(".asc"));
    let tarball = tarball.context("it has no original tarball")?;
    let tree = shell.create_dir("tree")?;
    let parts = parts.iter().map(|part| format!("*/{part}"));
    let select = ["--wildcards", "--no-wildcards-match-slash", "--strip-components=1"];
    quietly(cmd!(shell, "tar -xf {tarball} -C {tree} {select...} {parts...}"))?;
    Ok(tree)
}

/// Unpacks one release of a crate, many of which carry a C library whole.
pub fn from_cargo(scratch: &Path, name: &str, version: &str) -> Result<PathBuf> {
    let shell = Shell::new()?;
    shell.change_dir(scratch);
    let manifest = format!(
        "[workspace]\n[package]\nname = \"sources\"\nedition = \"2024\"\n\
         [dependencies]\n{name} = \"={version}\"\n"
    );
    shell.write_file("Cargo.toml", manifest)?;
    shell.write_file("src/lib.rs", "")?;
    quietly(cmd!(shell, "cargo vendor --respect-source-config crates"))?;
    Ok(scratch.join("crates").join(name))
}
