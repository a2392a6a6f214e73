//! Where the tree is, and where its build goes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::embedded;
use crate::config::MATRIX_FILE;
use crate::files;
use crate::report::Reporter;

/// All that a tree has at its top.
pub const PARTS: [&str; 5] = [MATRIX_FILE, "config", "libc", "runtime", "bench"];

/// Backup tools know this name too, and leave the folder out.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// All absolute.
pub struct Folders {
    pub root: PathBuf,
    /// Shared with Cargo.
    pub target: PathBuf,
    /// Disposable: all that `clean` removes.
    pub cache: PathBuf,
    pub tools: PathBuf,
    /// Whether the root is where the embedded tree goes, because there is no other.
    embedded: bool,
}

impl Folders {
    /// Each folder that the user has not named is found as Cargo finds its own.
    /// `is_guest` keeps the build of the embedded tree out of the current folder, which is another
    /// project's.
    pub fn find(
        named_root: Option<&Path>,
        named_target: Option<&Path>,
        is_guest: bool,
    ) -> Result<Self> {
        let is_root = |folder: &Path| folder.join(MATRIX_FILE).is_file();
        let root = match named_root {
            Some(root) => std::path::absolute(root)?,
            None => {
                let here = std::env::current_dir().context("cannot read the current folder")?;
                here.ancestors().find(|folder| is_root(folder)).unwrap_or(&here).to_owned()
            }
        };
        let embedded = (named_root.is_none() && !is_root(&root)).then(embedded::name).flatten();
        ensure!(
            is_root(&root) || embedded.is_some(),
            "{} has no {MATRIX_FILE}\nhelp: give --root a tree, such as one that `init` wrote",
            root.display()
        );
        let from_cargo = std::env::var_os("CARGO_TARGET_DIR").filter(|folder| !folder.is_empty());
        let target = named_target.map(Path::to_owned).or(from_cargo.map(PathBuf::from));
        let target = std::path::absolute(match target {
            Some(target) => target,
            None if is_guest && embedded.is_some() => users_cache()?,
            None => root.join("target"),
        })?;
        let (cache, tools) = (target.join("cgpu"), target.join("cgpu-tools"));
        ensure!(
            cache.join(CACHE_TAG).exists()
                || !cache.read_dir().is_ok_and(|mut all| all.next().is_some()),
            "{} would be the cache, but it holds files that cgpu did not put there\n\
             help: give another --target-dir, or move that folder away",
            cache.display()
        );
        let root = embedded.as_ref().map_or(root, |name| cache.join(name));
        Ok(Self { root, target, cache, tools, embedded: embedded.is_some() })
    }

    /// Text that changes whenever a file of the tree does. The embedded tree's path says it all.
    pub fn stamp_of_tree(&self) -> String {
        files::stamp_of_all(PARTS.iter().filter(|_| !self.embedded).map(|it| self.root.join(it)))
    }

    /// Marks the cache as ours before anything else goes into it.
    pub fn claim_cache(&self) -> Result<()> {
        let tag = self.cache.join(CACHE_TAG);
        if !tag.exists() {
            fs_err::create_dir_all(&self.cache)?;
            fs_err::write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n")?;
        }
        Ok(())
    }

    pub(super) fn unpack_embedded_tree(&self) -> Result<()> {
        if self.embedded {
            self.claim_cache()?;
            embedded::write(&self.root)?;
        }
        Ok(())
    }

    /// The mark goes last, so that a removal that is cut short can be finished.
    pub fn remove_cache(&self) -> Result<()> {
        for entry in fs_err::read_dir(&self.cache)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                files::remove_folder(&entry.path())?;
            } else if entry.file_name() != CACHE_TAG {
                fs_err::remove_file(entry.path())?;
            }
        }
        files::remove_folder(&self.cache)
    }

    /// The lock is outside the cache, so that `clean` cannot remove it from under a waiting build.
    pub fn lock(&self, reporter: &Reporter) -> Result<std::fs::File> {
        files::lock(&self.target.join("cgpu.lock"), |it| reporter.status("Blocking", it))
    }
}

fn users_cache() -> Result<PathBuf> {
    let named = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let caches = named.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(caches
        .context("there is no home folder for the cache\nhelp: give --target-dir")?
        .join("cgpu"))
}
