//! Fetches LLVM's sources, which serve only as the peer, from Debian's source packages.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::files;
use crate::process::quietly;
use crate::toolchain::Toolbox;

/// The parts that building its libc reads.
const PARTS: [&str; 6] = ["libc", "runtimes", "cmake", "llvm/cmake", "llvm/utils", "third-party"];

/// The top of LLVM `major`'s tree. It is downloaded once, and only with `--install-tools`.
pub fn llvm(toolbox: &Toolbox, major: u32) -> Result<PathBuf> {
    let tree = toolbox.folder.join(format!("llvm-source-{major}"));
    if tree.exists() {
        return Ok(tree);
    }
    ensure!(
        toolbox.may_install,
        "the peer's sources, LLVM {major}'s, are missing\nhelp: run `{}`",
        toolbox.install_command
    );
    let package = format!("llvm-toolchain-{major}");
    toolbox.reporter.status("Downloading", format!("the source package {package}"));
    fs_err::create_dir_all(&toolbox.folder)?;
    let scratch = tempfile::tempdir_in(&toolbox.folder)?;
    let unpacked = download(scratch.path(), &package).with_context(|| {
        format!("cannot get {package} with `apt-get source`; the peers need Debian 12")
    })?;
    fs_err::rename(unpacked, &tree)?;
    Ok(tree)
}

/// Uses the system's own package sources as source lists, in a private copy of apt's state.
fn download(scratch: &Path, package: &str) -> Result<PathBuf> {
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

    let tarball = files::list(scratch)?.into_iter().find(|name| name.contains(".orig.tar."));
    let tarball = tarball.context("it has no original tarball")?;
    let tree = shell.create_dir("tree")?;
    let parts = PARTS.map(|part| format!("*/{part}"));
    let select = ["--wildcards", "--no-wildcards-match-slash", "--strip-components=1"];
    quietly(cmd!(shell, "tar -xf {tarball} -C {tree} {select...} {parts...}"))?;
    Ok(tree)
}
