//! Puts a package on disk. Until the last two renames, the previous package is untouched.

use std::ffi::OsString;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;
use rustix::fs::{CWD, RenameFlags};

use super::manifest::{self, Manifest};
use super::{tarball, wheel};
use crate::files::{self, Files, Sharing};

pub struct Destination {
    pub folder: PathBuf,
    pub tarball: PathBuf,
    /// Beside the folder, so that renaming from it cannot cross file systems.
    staging: PathBuf,
    /// The default place is in the cache, where everything is ours.
    in_cache: bool,
}

impl Destination {
    /// Refuses a place that holds anything but an earlier package.
    pub fn new(out: Option<&Path>, cache: &Path) -> Result<Self> {
        let folder = std::path::absolute(out.unwrap_or(&cache.join("package")))?;
        // Through a link, it is the folder behind it that is replaced.
        let folder = folder.canonicalize().unwrap_or(folder);
        let Some(name) = folder.file_name() else {
            bail!("--out {} cannot be a package\nhelp: name a new folder", folder.display());
        };
        let beside = |before: &str, after: &str| {
            folder.with_file_name(
                [before.as_ref(), name, after.as_ref()].into_iter().collect::<OsString>(),
            )
        };
        let (tarball, staging) = (beside("", ".tar.gz"), beside(".", ".cgpu-staging"));
        let destination = Self { folder, tarball, staging, in_cache: out.is_none() };
        destination.check_is_ours()?;
        ensure!(
            !std::env::current_dir()?.starts_with(&destination.folder),
            "--out is replaced whole, so it cannot hold the current folder\nhelp: run the command from outside it"
        );
        Ok(destination)
    }

    /// Returns false if the package was there already.
    pub fn publish(&self, package: &Files, tarball: &[u8]) -> Result<bool> {
        let parent = self.folder.parent().context("a package has a parent folder")?;
        fs::create_dir_all(parent)?;
        // Builds with different target folders may share this one.
        let _lock = files::lock_folder(parent, Sharing::Alone, drop);
        self.check_is_ours()?;
        files::remove_folder(&self.staging)?;

        if self.holds(package, tarball) {
            return Ok(false);
        }
        let result = self.stage_and_swap(package, tarball);
        result.and(files::remove_folder(&self.staging)).map(|()| true)
    }

    /// Puts it beside the folder, and gives its path.
    pub fn publish_wheel(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.folder.with_file_name(name);
        let is_free = path.symlink_metadata().is_err() || wheel::is_ours(&path);
        ensure!(is_free, refusal(&path, "it is not a wheel that cgpu made"));
        files::replace(&path, content).map(|()| path)
    }

    fn stage_and_swap(&self, package: &Files, packed: &[u8]) -> Result<()> {
        let (folder, tarball) = (self.staging.join("new"), self.staging.join("new.tar.gz"));
        for (path, content) in package {
            // A link to a file that stays the same saves writing it, and waiting for the disk.
            let (old, new) = (self.folder.join(path), folder.join(path));
            if is_as_written(&old, content) {
                fs::create_dir_all(new.parent().context("a file has a folder")?)?;
                let _ = std::fs::hard_link(old, &new);
            }
            files::replace(&new, content)?;
        }
        files::replace(&tarball, packed)?;
        for entry in walkdir::WalkDir::new(&self.staging) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                fs::set_permissions(entry.path(), std::fs::Permissions::from_mode(0o755))?;
            }
            fs::File::open(entry.path())?.sync_all()?;
        }

        // The exchange fails if there is no earlier package, and on some network file systems.
        if rustix::fs::renameat_with(CWD, &folder, CWD, &self.folder, RenameFlags::EXCHANGE)
            .is_err()
        {
            if self.folder.exists() {
                fs::rename(&self.folder, self.staging.join("old"))?;
            }
            fs::rename(&folder, &self.folder)?;
        }
        Ok(fs::rename(&tarball, &self.tarball)?)
    }

    fn holds(&self, package: &Files, tarball: &[u8]) -> bool {
        let has = |path: &Path, content: &[u8]| std::fs::read(path).is_ok_and(|it| it == content);
        files::list(&self.folder).is_ok_and(|paths| paths.iter().eq(package.keys()))
            && package.iter().all(|(path, content)| has(&self.folder.join(path), content))
            && has(&self.tarball, tarball)
    }

    fn check_is_ours(&self) -> Result<()> {
        if self.in_cache {
            return Ok(());
        }
        let foreign = "it is not a package that cgpu made";
        if self.folder.symlink_metadata().is_ok() {
            ensure!(self.folder.is_dir(), refusal(&self.folder, "it is not a folder"));
            if fs::read_dir(&self.folder)?.next().is_some() {
                let manifest = Manifest::read(&self.folder.join(manifest::FILE))
                    .ok()
                    .context(refusal(&self.folder, foreign))?;
                if let Some(added) = manifest.strangers(files::list(&self.folder)?).next() {
                    bail!(refusal(
                        &self.folder,
                        &format!("{added} in it is not part of the package")
                    ));
                }
                let edited = |(path, sum): &(&String, &String)| {
                    std::fs::read(self.folder.join(path))
                        .is_ok_and(|now| files::checksum(&now) != **sum)
                };
                if let Some((path, _)) = manifest.checksums.iter().find(edited) {
                    bail!(refusal(&self.folder, &format!("{path} in it has been changed")));
                }
            }
        }
        if self.tarball.symlink_metadata().is_ok() {
            ensure!(tarball::is_ours(&self.tarball), refusal(&self.tarball, foreign));
        }
        Ok(())
    }
}

fn refusal(path: &Path, why: &str) -> String {
    format!(
        "refusing to replace {}: {why}\nhelp: move it away, or give another --out",
        path.display()
    )
}

/// Whether it is the file that cgpu would write, and has no other name to be changed through.
fn is_as_written(path: &Path, content: &[u8]) -> bool {
    let is_plain = |it: std::fs::Metadata| {
        it.is_file() && it.nlink() == 1 && it.mode() & 0o7777 == files::mode(content)
    };
    path.symlink_metadata().is_ok_and(is_plain) && std::fs::read(path).is_ok_and(|it| it == content)
}
