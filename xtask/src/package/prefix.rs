//! Puts a package under a prefix that others use too.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::manifest::{self, INSTALLED_FILE, Manifest};
use super::transaction::{self, Change, Found, Transaction};
use crate::files::{self, Files};
use crate::report::Reporter;

/// Touches only what an earlier install put there and nobody has changed since. Every file is
/// checked before the first is written.
pub fn install(prefix: &Path, mut files: Files, reporter: &Reporter) -> Result<()> {
    let text = files.remove(manifest::FILE).context("a package has a manifest")?;
    let is_reserved = |path: &&String| *path == INSTALLED_FILE || transaction::is_reserved(path);
    if let Some(path) = files.keys().find(is_reserved) {
        bail!("the package has a file {path}, where `install` keeps its own\nhelp: build it again");
    }
    files.insert(INSTALLED_FILE.to_owned(), text);

    let transaction = Transaction::begin(prefix, |message| reporter.status("Blocking", message))?;
    let (record, mut recorded) = (prefix.join(INSTALLED_FILE), BTreeMap::new());
    if let Found::File(checksum) = Found::at(&record)? {
        recorded = Manifest::read(&record)?.checksums;
        recorded.insert(INSTALLED_FILE.to_owned(), checksum);
    }
    transaction.commit(&changes(prefix, &files, &recorded)?)
}

/// `recorded` has the checksums of what the earlier install put there.
fn changes(
    prefix: &Path,
    files: &Files,
    recorded: &BTreeMap<String, String>,
) -> Result<BTreeMap<String, Change>> {
    let mut changes = BTreeMap::new();
    for (path, content) in files {
        let file = prefix.join(path);
        let old = match Found::at(&file)? {
            Found::Nothing => None,
            Found::File(checksum) if checksum == files::checksum(content) => continue,
            Found::File(checksum) if recorded.get(path) == Some(&checksum) => Some(checksum),
            _ => bail!(
                "refusing to write over {}: it, or a file in its path, is not as cgpu installed it\n\
                 help: give another --prefix, such as /opt/cgpu, or move that file away",
                file.display()
            ),
        };
        changes.insert(path.clone(), Change { old, new: Some(content.clone()) });
    }
    for (path, checksum) in recorded.iter().filter(|(path, _)| !files.contains_key(*path)) {
        if Found::at(&prefix.join(path))? == Found::File(checksum.clone()) {
            changes.insert(path.clone(), Change { old: Some(checksum.clone()), new: None });
        }
    }
    Ok(changes)
}
