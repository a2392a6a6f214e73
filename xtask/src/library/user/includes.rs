//! Reads the files that a user's sources may include, in any branch of an `#if`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::files::Bytes;
use crate::formats::c_text;

/// Its paths are absolute, and have no `..`.
pub struct Reader {
    pub folders: Vec<PathBuf>,
    /// Each file is read once.
    pub files: BTreeMap<PathBuf, File>,
}

pub struct File {
    pub content: Bytes,
    pub includes: Vec<Include>,
}

pub struct Include {
    pub path: PathBuf,
    /// How it is spelt, if it takes an include folder to find it.
    pub searched_as: Option<String>,
}

impl Reader {
    pub fn new(folders: &[PathBuf]) -> Self {
        Self { folders: folders.iter().map(|it| normal(it)).collect(), files: BTreeMap::new() }
    }

    /// The file at `path`, and all that it leads to. `macros` are directives that come before it.
    pub fn reach(&mut self, path: &Path, macros: &str) -> Result<BTreeSet<PathBuf>> {
        let mut waiting: Vec<_> = self.find(path, macros).into_iter().map(|it| it.path).collect();
        waiting.push(path.to_owned());
        let mut reached = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            if !self.files.contains_key(&path) {
                let content = fs_err::read(&path)?;
                let includes = self.find(&path, &String::from_utf8_lossy(&content));
                self.files.insert(path.clone(), File { content: content.into(), includes });
            }
            if reached.insert(path.clone()) {
                waiting.extend(self.files[&path].includes.iter().map(|it| it.path.clone()));
            }
        }
        Ok(reached)
    }

    /// Takes every file that a name could mean, so the compiler chooses as it would in the original.
    fn find(&self, path: &Path, text: &str) -> Vec<Include> {
        let mut found = Vec::new();
        for (name, is_quoted) in c_text::file_names(text) {
            let beside = path.parent().filter(|_| is_quoted).map(|it| normal(&it.join(&name)));
            let beside = beside.filter(|it| it.is_file() && Path::new(&name).is_relative());
            let searched = self.folders.iter().map(|folder| normal(&folder.join(&name)));
            let searched = searched.filter(|it| it.is_file() && Path::new(&name).is_relative());
            let mut searched_as = beside.is_none().then(|| name.clone());
            found.extend(beside.map(|path| Include { path, searched_as: None }));
            found.extend(searched.map(|path| Include { path, searched_as: searched_as.take() }));
        }
        found
    }
}

/// An absolute path without `.` and `..`.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}
