//! Files held in memory, and the ways they reach the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fs_err as fs;

pub type Bytes = Arc<[u8]>;

/// Contents by relative path.
pub type Files = BTreeMap<String, Bytes>;

pub fn bytes(content: impl AsRef<[u8]>) -> Bytes {
    content.as_ref().into()
}

/// The name and the text of each of these files in a folder of the project, which this program carries.
macro_rules! carry {
    ($folder:literal: $($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),*]
    };
}
pub(crate) use carry;

pub fn checksum(content: &[u8]) -> String {
    blake3::hash(content).to_string()
}

/// A checksum cut to a length that suits a file name.
pub fn short_checksum(content: &[u8]) -> String {
    checksum(content)[..16].to_owned()
}

/// Text that changes whenever the file does. A change time moves with every write, and cannot be
/// set back.
pub fn stamp(path: &Path) -> String {
    format!(
        "{:?}",
        path.metadata().map(|it| (it.ino(), it.size(), it.ctime(), it.ctime_nsec())).ok()
    )
}

/// The same for all that is at or under these paths.
pub fn stamp_of_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> String {
    let entries = paths.into_iter().flat_map(|it| walkdir::WalkDir::new(it).follow_links(true));
    checksum(entries.flatten().map(|it| stamp(it.path())).collect::<String>().as_bytes())
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    [path.as_os_str(), suffix.as_ref()].into_iter().collect::<std::ffi::OsString>().into()
}

/// Whether it is a path within a folder, and the only way to spell that path.
pub fn is_inside(path: &str) -> bool {
    path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

/// The relative paths of everything under `folder` but folders, sorted.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            paths.push(entry.path().strip_prefix(folder)?.to_string_lossy().into_owned());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Gives `path` this content in one step, so that a reader sees the old file or the new one.
/// A file that has it already is left alone. Programs are made executable.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == content) {
        return Ok(());
    }
    let folder = path.parent().context("a file has a folder")?;
    fs::create_dir_all(folder)?;
    let write = || -> std::io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(content)?;
        file.as_file().set_permissions(Permissions::from_mode(mode(content)))?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file as a compiler does: under the user's umask, even while the old one runs, and into
/// a device such as /dev/null.
pub fn write_output(path: &Path, content: &[u8], is_program: bool) -> Result<()> {
    let write = || -> std::io::Result<()> {
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return std::fs::write(path, content);
        }
        let permissions = Permissions::from_mode(if is_program { 0o777 } else { 0o666 });
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
        file.write_all(content)?;
        Ok(file.into_temp_path().persist(path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The permissions of a file with this content, whatever the umask.
pub fn mode(content: &[u8]) -> u32 {
    let linked = content.starts_with(b"\x7fELF") && content.get(16) != Some(&1);
    if linked || content.starts_with(b"#!") { 0o755 } else { 0o644 }
}

/// Writes the entries in their order, owned by root and dated `time`.
pub fn tar<'a, W: Write>(
    out: W,
    entries: impl IntoIterator<Item = (impl AsRef<Path>, &'a Bytes)>,
    time: u64,
) -> Result<W> {
    let mut builder = tar::Builder::new(out);
    for (path, content) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(mode(content));
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(time);
        builder.append_data(&mut header, path, &content[..])?;
    }
    Ok(builder.into_inner()?)
}

/// Makes `folder` hold these files and no others.
pub fn mirror(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder)?;
    for path in list(folder)?.iter().filter(|path| !files.contains_key(*path)) {
        fs::remove_file(folder.join(path))?;
    }
    // A file may now have the name of an earlier folder. Only empty folders can be removed.
    for entry in walkdir::WalkDir::new(folder).min_depth(1).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            let _ = std::fs::remove_dir(entry.path());
        }
    }
    files.iter().try_for_each(|(path, content)| replace(&folder.join(path), content))
}

/// Writes `contents` in place of what the last call wrote to `folder`. Other files there are kept.
pub fn write_owned(folder: &Path, contents: &Files) -> Result<()> {
    const LISTING: &str = ".cgpu-written";
    let listing = std::fs::read_to_string(folder.join(LISTING)).unwrap_or_default();
    let written = listing.lines().filter_map(|line| line.split_once(' '));
    let unchanged = |(sum, path): &(&str, &str)| {
        std::fs::read(folder.join(path)).is_ok_and(|now| checksum(&now) == *sum)
    };
    let written: BTreeSet<_> = written.filter(unchanged).map(|(_, path)| path).collect();
    let present = if folder.exists() { list(folder)? } else { Vec::new() };
    let (ours, foreign): (Vec<_>, Vec<_>) =
        present.into_iter().partition(|path| written.contains(path.as_str()));
    for path in foreign {
        ensure!(
            !contents.contains_key(&path),
            "refusing to replace {}: cgpu did not write it, or it has been changed since\n\
             help: move it away, or give another folder",
            folder.join(path).display()
        );
    }
    ours.iter().try_for_each(|path| fs::remove_file(folder.join(path)))?;
    let listing = contents.iter().map(|(path, content)| format!("{} {path}\n", checksum(content)));
    replace(&folder.join(LISTING), listing.collect::<String>().as_bytes())?;
    contents.iter().try_for_each(|(path, content)| replace(&folder.join(path), content))
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// Holds a lock on the file at `path` until dropped. The system frees it if the process dies.
/// `waiting` is given a message if another process holds it.
pub fn lock(path: &Path, waiting: impl FnOnce(String)) -> Result<std::fs::File> {
    fs::create_dir_all(path.parent().context("a file has a folder")?)?;
    let file = fs::OpenOptions::new().create(true).append(true).open(path)?.into_file();
    if file.try_lock().is_err() {
        waiting(format!("waiting for file lock on {}", path.display()));
        file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
    }
    Ok(file)
}

pub enum Sharing {
    Alone,
    WithReaders,
}

/// The same for a folder, in which it leaves no file. Not every file system can lock one.
pub fn lock_folder(
    path: &Path,
    sharing: Sharing,
    waiting: impl FnOnce(String),
) -> Option<std::fs::File> {
    let (folder, is_alone) = (std::fs::File::open(path).ok()?, matches!(sharing, Sharing::Alone));
    let tried = if is_alone { folder.try_lock() } else { folder.try_lock_shared() };
    if let Err(std::fs::TryLockError::WouldBlock) = tried {
        waiting(format!("waiting for file lock on {}", path.display()));
        if is_alone { folder.lock() } else { folder.lock_shared() }.ok()?;
    }
    Some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_can_change_a_folder_into_a_file_and_back() {
        let folder = tempfile::tempdir().unwrap();
        for path in ["a/b/c", "a", "a/b"] {
            mirror(folder.path(), &Files::from([(path.to_owned(), bytes("x"))])).unwrap();
            assert_eq!(list(folder.path()).unwrap(), [path]);
        }
    }
}
