//! Changes many files under a prefix as if in one step. docs/packages.md has the promise.
//!
//! A journal lists the changes, and each new file is then written beside its place, so that moving
//! it there needs no space and crosses no file system. Renaming the journal decides the matter:
//! before that the changes are undone, and after it they are finished, by whoever comes next.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::{InvalidInput, NotADirectory, NotFound, PermissionDenied};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use fs_err as fs;
use fs_err::os::unix::fs::OpenOptionsExt;
use rustix::fs::Mode;
use serde::{Deserialize, Serialize};

use crate::files::{self, Bytes, Sharing};

/// It holds the journal, under one of the two names below.
const FOLDER: &str = "share/cgpu";
const UNDECIDED: &str = ".install-undecided";
const DECIDED: &str = ".install-decided";

/// A file's contents before and after. `None` stands for no file.
pub struct Change {
    /// As a checksum.
    pub old: Option<String>,
    pub new: Option<Bytes>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Journal {
    /// The checksums of each file before and after.
    changes: BTreeMap<String, [Option<String>; 2]>,
    new_folders: BTreeSet<String>,
}

/// While it lives, no other `install` or `verify` uses the prefix.
pub struct Transaction<'a> {
    prefix: &'a Path,
    _lock: Option<std::fs::File>,
    _umask: OpenUmask,
}

/// Whether the prefix may hold files of two releases, until the next install.
pub fn is_half_done(prefix: &Path) -> bool {
    prefix.join(FOLDER).join(DECIDED).exists()
}

/// Whether a package's file of this name could be taken for one of a transaction's.
pub fn is_reserved(path: &str) -> bool {
    path.strip_prefix(FOLDER).is_some_and(|rest| rest.starts_with("/.install-"))
}

impl<'a> Transaction<'a> {
    /// Waits for its turn, and settles what an earlier install left undone.
    pub fn begin(prefix: &'a Path, waiting: impl FnOnce(String)) -> Result<Self> {
        let _umask = OpenUmask::set();
        fs::create_dir_all(prefix)?;
        let _lock = files::lock_folder(prefix, Sharing::Alone, waiting);
        let transaction = Self { prefix, _lock, _umask };
        transaction.settle().map_err(|error| {
            anyhow!(
                "an earlier install in {} was cut short, and cannot be settled: {error:#}\n\
                 help: mend that, and install again",
                prefix.display()
            )
        })?;
        Ok(transaction)
    }

    pub fn commit(self, changes: &BTreeMap<String, Change>) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let (journal, prefix) = (self.plan(changes), self.prefix.display());
        if let Err(error) = self.prepare(&journal, changes) {
            // What this leaves, the next install removes.
            let _ = self.undo(&journal);
            return Err(anyhow!(
                "cannot install in {prefix}, which holds what it did before: {error:#}\n\
                 help: mend that, and install again"
            ));
        }
        self.finish(&journal).map_err(|error| {
            anyhow!(
                "the install in {prefix} was cut short: {error:#}\n\
                 help: mend that, and install again; any install there finishes this one first"
            )
        })
    }

    fn settle(&self) -> Result<()> {
        let (decided, undecided) = (self.journal(DECIDED), self.journal(UNDECIDED));
        if decided.exists() {
            let journal = Journal::parse(&fs::read(&decided)?);
            self.finish(&journal.with_context(|| format!("{} is damaged", decided.display()))?)?;
        }
        if undecided.exists() {
            // Nothing else is written until the journal is whole.
            self.undo(&Journal::parse(&fs::read(undecided)?).unwrap_or_default())?;
        }
        Ok(())
    }

    fn plan(&self, changes: &BTreeMap<String, Change>) -> Journal {
        let mut journal = Journal::default();
        for (path, Change { old, new }) in changes {
            journal
                .changes
                .insert(path.clone(), [old.clone(), new.as_deref().map(files::checksum)]);
            let absent = folders_of(path).filter(|folder| !self.prefix.join(folder).exists());
            journal.new_folders.extend(absent.map(str::to_owned));
        }
        journal
    }

    /// Everything that needs space. The installed files stay as they are.
    fn prepare(&self, journal: &Journal, changes: &BTreeMap<String, Change>) -> Result<()> {
        write_durably(&self.journal(UNDECIDED), &serde_json::to_vec(journal)?)?;
        self.sync_journal()?;
        for (path, change) in changes {
            change.new.iter().try_for_each(|content| write_durably(&self.staged(path), content))?;
        }
        self.sync_folders(journal)?;
        Ok(fs::rename(self.journal(UNDECIDED), self.journal(DECIDED))?)
    }

    /// It may have run before, up to any point.
    fn finish(&self, journal: &Journal) -> Result<()> {
        self.sync_journal()?;
        for (path, [old, new]) in &journal.changes {
            let (file, staged) = (self.prefix.join(path), self.staged(path));
            // Someone may have changed either since an install was cut short.
            let found = Found::at(&file)?;
            if found.is(old) || found == Found::Nothing {
                if new.is_some() && Found::at(&staged)?.is(new) {
                    fs::rename(&staged, &file)?;
                } else {
                    remove(&file)?;
                }
            }
            remove(&staged)?;
        }
        // Those at the top, such as `lib`, are the prefix's own.
        let removed = journal.changes.iter().filter(|(_, [_, new])| new.is_none());
        let folders = removed.flat_map(|(path, _)| folders_of(path).skip(1));
        self.remove_if_empty(folders.collect());
        self.sync_folders(journal)?;
        remove(&self.journal(DECIDED))
    }

    fn undo(&self, journal: &Journal) -> Result<()> {
        journal.changes.keys().try_for_each(|path| remove(&self.staged(path)))?;
        let folders = || journal.new_folders.iter().map(String::as_str).collect();
        self.remove_if_empty(folders());
        remove(&self.journal(UNDECIDED))?;
        // The journal's own folders can go only after it.
        self.remove_if_empty(&folders() & &folders_of(&format!("{FOLDER}/")).collect());
        Ok(())
    }

    fn remove_if_empty(&self, folders: BTreeSet<&str>) {
        folders.iter().rev().for_each(|folder| _ = std::fs::remove_dir(self.prefix.join(folder)));
    }

    fn sync_journal(&self) -> Result<()> {
        sync_folder(&self.prefix.join(FOLDER))
    }

    fn sync_folders(&self, journal: &Journal) -> Result<()> {
        let paths = journal.changes.keys();
        let folders: BTreeSet<_> = paths.flat_map(|path| folders_of(path)).chain([""]).collect();
        folders.iter().try_for_each(|folder| sync_folder(&self.prefix.join(folder)))
    }

    fn journal(&self, name: &str) -> PathBuf {
        self.prefix.join(FOLDER).join(name)
    }

    fn staged(&self, path: &str) -> PathBuf {
        let name = format!(".cgpu-new-{}", files::short_checksum(path.as_bytes()));
        self.prefix.join(path).with_file_name(name)
    }
}

impl Journal {
    fn parse(text: &[u8]) -> Option<Self> {
        let journal: Self = serde_json::from_slice(text).ok()?;
        let mut paths = journal.changes.keys().chain(&journal.new_folders);
        paths.all(|path| files::is_inside(path)).then_some(journal)
    }
}

/// What has a name in the prefix.
#[derive(PartialEq)]
pub enum Found {
    Nothing,
    /// With its checksum.
    File(String),
    /// A link, a folder or a device, or a file where a folder on the way should be.
    Obstacle,
}

impl Found {
    pub fn at(path: &Path) -> Result<Self> {
        match fs::symlink_metadata(path) {
            Ok(it) if it.is_file() => Ok(Self::File(files::checksum(&fs::read(path)?))),
            Err(error) if error.kind() == NotFound => Ok(Self::Nothing),
            Err(error) if error.kind() != NotADirectory => Err(error.into()),
            _ => Ok(Self::Obstacle),
        }
    }

    fn is(&self, checksum: &Option<String>) -> bool {
        matches!((self, checksum), (Self::File(found), Some(wanted)) if found == wanted)
    }
}

/// Makes new files and folders readable by all from their first moment, until it is dropped.
struct OpenUmask(Mode);

impl OpenUmask {
    fn set() -> Self {
        Self(rustix::process::umask(Mode::WGRP | Mode::WOTH))
    }
}

impl Drop for OpenUmask {
    fn drop(&mut self) {
        rustix::process::umask(self.0);
    }
}

/// "a" and "a/b" for "a/b/c".
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

fn write_durably(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().context("a file has a folder")?;
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
    }
    remove(path)?;
    let mut options = fs::OpenOptions::new();
    let mut file = options.write(true).create_new(true).mode(files::mode(content)).open(path)?;
    file.write_all(content)?;
    Ok(file.sync_all()?)
}

fn sync_folder(folder: &Path) -> Result<()> {
    // It may be gone or unreadable, and some file systems cannot do this for a folder.
    let excuses = [NotFound, NotADirectory, PermissionDenied, InvalidInput];
    match fs::File::open(folder.join(".")).and_then(|folder| folder.sync_all()) {
        Err(error) if !excuses.contains(&error.kind()) => Err(error.into()),
        _ => Ok(()),
    }
}

fn remove(file: &Path) -> Result<()> {
    if file.symlink_metadata().is_err_and(|it| [NotFound, NotADirectory].contains(&it.kind())) {
        return Ok(());
    }
    Ok(fs::remove_file(file)?)
}
