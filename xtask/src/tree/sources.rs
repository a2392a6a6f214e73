//! Reads C sources into memory, and finds what they include and call.
//!
//! Each file is read once. The cache key and the compiler both get those bytes, so an edit during
//! a build cannot be mistaken for built.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use crate::files::{self, Bytes, Files};
use crate::formats::c_text::{self, Usage};

/// Where `#include "…"` looks after the including file's own folder.
pub const INCLUDE_FOLDERS: [&str; 2] = ["libc", "libc/tests"];

pub struct Sources {
    root: PathBuf,
    read: RefCell<HashMap<String, Rc<Source>>>,
}

pub struct Source {
    pub path: String,
    pub content: Bytes,
    /// The paths of the files that it includes with quotes, in any branch of an `#if`.
    includes: Vec<String>,
    /// Found on first use: a build of the whole library needs none.
    usages: OnceCell<HashMap<String, Usage>>,
}

impl Source {
    /// Whether the code refers to `name`. A variable that shares a function's name does not count.
    pub fn uses(&self, name: &str, is_function: bool) -> bool {
        self.usages().get(name).is_some_and(|usage| *usage != Usage::Declared || !is_function)
    }

    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        self.usages().keys().map(String::as_str)
    }

    fn usages(&self) -> &HashMap<String, Usage> {
        self.usages.get_or_init(|| c_text::usages(&String::from_utf8_lossy(&self.content)))
    }
}

impl Sources {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), read: RefCell::default() }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.read.borrow().contains_key(path) || self.root.join(path).is_file()
    }

    /// The paths of the files under `folder`.
    pub fn all_under(&self, folder: &str) -> Result<Vec<String>> {
        let paths = files::list(&self.root.join(folder))?;
        Ok(paths.iter().map(|path| format!("{folder}/{path}")).collect())
    }

    /// The paths of the `.c` files under `folder`.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(self.all_under(folder)?.into_iter().filter(|path| path.ends_with(".c")).collect())
    }

    /// The `.h` files under `folder`, by their paths within it.
    pub fn headers(&self, folder: &str) -> Result<Files> {
        let paths =
            files::list(&self.root.join(folder))?.into_iter().filter(|path| path.ends_with(".h"));
        paths
            .map(|path| Ok((path.clone(), self.get(&format!("{folder}/{path}"))?.content.clone())))
            .collect()
    }

    pub fn get(&self, path: &str) -> Result<Rc<Source>> {
        if let Some(source) = self.read.borrow().get(path) {
            return Ok(source.clone());
        }
        let content = fs_err::read(self.root.join(path))?;
        let text = String::from_utf8_lossy(&content);
        // A name that is found nowhere is left for the compiler to report.
        let includes =
            c_text::includes(&text).filter_map(|name| self.resolve(path, name)).collect();
        let source = Source {
            path: path.to_owned(),
            content: content.into(),
            includes,
            usages: OnceCell::new(),
        };
        Ok(self.read.borrow_mut().entry(path.to_owned()).or_insert(Rc::new(source)).clone())
    }

    /// These files and all that they include.
    pub fn with_includes<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Rc<Source>>> {
        let mut pending: Vec<String> = paths.into_iter().map(str::to_owned).collect();
        let mut seen = BTreeSet::new();
        let mut found = Vec::new();
        while let Some(path) = pending.pop() {
            if seen.insert(path.clone()) {
                let source = self.get(&path)?;
                pending.extend(source.includes.iter().cloned());
                found.push(source);
            }
        }
        Ok(found)
    }

    /// The contents of these files and of all that they include.
    pub fn files<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<Files> {
        let sources = self.with_includes(paths)?;
        Ok(sources.iter().map(|source| (source.path.clone(), source.content.clone())).collect())
    }

    fn resolve(&self, including: &str, name: &str) -> Option<String> {
        let own_folder = including.rsplit_once('/').map_or("", |(folder, _)| folder);
        let folders = std::iter::once(own_folder).chain(INCLUDE_FOLDERS);
        folders.filter_map(|folder| c_text::join(folder, name)).find(|path| self.exists(path))
    }
}
