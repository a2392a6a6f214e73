//! Reads a package back from a folder, a tarball or a prefix, and checks it against its manifest.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::manifest::{self, Manifest};
use super::{description, tarball, transaction};
use crate::files::{self, Bytes, Files, Sharing};
use crate::report::Reporter;

const PLACES: &str =
    "help: give a package's folder or tarball, or a prefix that one is installed in";

/// The files of the package at `path`, its manifest among them.
pub fn verified(path: &Path, reporter: &Reporter) -> Result<Files> {
    if !path.is_dir() {
        let all = tarball::unpack(path)
            .map_err(|error| anyhow!("cannot read {}: {error:#}\n{PLACES}", path.display()))?;
        let read = |name: &str| all.get(name).cloned().context("it is missing");
        return check(path, manifest::FILE, read, all.keys().cloned().collect());
    }

    let waiting = |message| reporter.status("Blocking", message);
    let _lock = files::lock_folder(path, Sharing::WithReaders, waiting);
    ensure!(
        !transaction::is_half_done(path),
        "an install in {} was cut short\nhelp: install again; any install there finishes that one first",
        path.display()
    );
    let read = |name: &str| {
        // Opening a FIFO would wait for a writer.
        ensure!(std::fs::metadata(path.join(name))?.is_file(), "it is not a file");
        Ok(std::fs::read(path.join(name))?.into())
    };
    if path.join(manifest::INSTALLED_FILE).is_file() {
        // An installed package shares its folder, so other files are no fault there.
        return check(path, manifest::INSTALLED_FILE, read, Vec::new());
    }
    let name = manifest::FILE;
    ensure!(path.join(name).is_file(), "{} has no {name}\n{PLACES}", path.display());
    check(path, name, read, files::list(path)?)
}

/// `name` is the manifest's. Each path of `present` must be in that.
fn check(
    place: &Path,
    name: &str,
    read: impl Fn(&str) -> Result<Bytes>,
    present: Vec<String>,
) -> Result<Files> {
    let text = read(name).with_context(|| format!("cannot read {}", place.join(name).display()))?;
    let manifest = Manifest::parse(&text, &place.join(name))?;
    let mut files = Files::new();
    let mut faults = Vec::new();
    for (path, checksum) in &manifest.checksums {
        match read(path) {
            Ok(content) if files::checksum(&content) == *checksum => {
                files.insert(path.clone(), content);
            }
            Ok(_) => faults.push(format!("{path} has changed")),
            Err(error) => faults.push(format!("{path} cannot be read: {error}")),
        }
    }
    faults.extend(manifest.strangers(present).map(|path| format!("{path} is not in the manifest")));
    if faults.is_empty() {
        let untruths = description::untruths(&manifest, &text, &files)?;
        faults.extend(untruths.iter().map(|untruth| format!("{name} is damaged: {untruth}")));
    }
    ensure!(
        faults.is_empty(),
        "{} does not match its manifest:\n  {}\nhelp: fetch, unpack, install or build it again",
        place.display(),
        faults.join("\n  ")
    );
    files.insert(manifest::FILE.to_owned(), text);
    Ok(files)
}
