//! The file that describes a user's own library. docs/own-libraries.md has its keys.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::components::flag;
use super::document::{Document, Text, is_identifier};
use super::matrix::{WORD_RULE, is_word};

const PAGE: &str = "docs/own-libraries.md";
const MAX_FILES: usize = 10_000;

/// Its paths are absolute, and lead to something.
pub struct Description {
    pub name: String,
    pub version: String,
    /// Where its relative paths start.
    pub folder: PathBuf,
    pub sources: Vec<PathBuf>,
    pub headers: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// For the sources alone.
    pub defines: Vec<Define>,
    /// For the sources, and for every file that includes one of `headers`.
    pub public_defines: Vec<Define>,
    pub flags: Vec<String>,
}

/// A macro's name and its replacement.
pub type Define = (String, String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    name: Text,
    version: Option<Text>,
    folder: Option<Text>,
    sources: toml::Spanned<Vec<Text>>,
    headers: toml::Spanned<Vec<Text>>,
    #[serde(default)]
    exclude: Vec<Text>,
    #[serde(default)]
    include_folders: Vec<Text>,
    #[serde(default)]
    defines: Vec<Text>,
    #[serde(default)]
    public_defines: Vec<Text>,
    #[serde(default)]
    flags: Vec<Text>,
}

/// Finds what the paths of a description name.
struct Finder<'a> {
    document: &'a Document,
    folder: PathBuf,
}

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(
            path.is_file(),
            "there is no file {}\nhelp: give --library the TOML file that describes the library; {PAGE} has the format",
            path.display()
        );
        let document = &Document::read(path)?.explained_in(PAGE);
        let file: File = document.parse()?;
        let is_free = |name: &str| !["c", "m"].contains(&name) && !name.starts_with("cgpu");
        document.checked(&file.name, is_word, WORD_RULE)?;
        let name = document.checked(&file.name, is_free, "cgpu's own files have that name")?;
        let version = match &file.version {
            Some(text) => document.checked(text, is_version, "write one word, as in \"1.10.0\"")?,
            None => "0".to_owned(),
        };

        let beside = std::path::absolute(path)?;
        let beside = fs_err::canonicalize(beside.parent().context("a file has a folder")?)?;
        let mut finder = Finder { document, folder: beside };
        if let Some(folder) = &file.folder {
            finder.folder = fs_err::canonicalize(finder.folder(folder)?)?;
        }
        let excluded = finder.files(&file.exclude)?;
        let listed = |list: &toml::Spanned<Vec<Text>>, key: &str| {
            let mut paths = finder.files(list.get_ref())?;
            paths.retain(|path| !excluded.contains(path));
            if paths.is_empty() {
                return Err(document.place(list).error(format!("`{key}` has no file"), "add one"));
            }
            Ok(paths)
        };
        let defines =
            |list: &[Text]| list.iter().map(|it| define(document, it)).collect::<Result<_>>();
        let folders = file.include_folders.iter().map(|it| finder.folder(it));
        Ok(Self {
            name,
            version,
            sources: listed(&file.sources, "sources")?,
            headers: listed(&file.headers, "headers")?,
            include_folders: folders.collect::<Result<_>>()?,
            defines: defines(&file.defines)?,
            public_defines: defines(&file.public_defines)?,
            flags: file.flags.iter().map(|it| flag(document, it)).collect::<Result<_>>()?,
            folder: finder.folder,
        })
    }
}

impl Finder<'_> {
    fn folder(&self, text: &Text) -> Result<PathBuf> {
        let path = self.folder.join(text.get_ref());
        if !path.is_dir() {
            return Err(self.missing(text, format!("there is no folder {}", path.display())));
        }
        Ok(path)
    }

    /// Each once, in the order of the list. A file's own name counts before a pattern.
    fn files(&self, list: &[Text]) -> Result<Vec<PathBuf>> {
        let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
        for text in list {
            let path = self.folder.join(text.get_ref());
            let found = if path.is_file() { vec![path.clone()] } else { self.matches(text)? };
            if found.is_empty() {
                return Err(self.missing(text, format!("there is no file {}", path.display())));
            }
            for path in found.into_iter().filter(|path| seen.insert(path.clone())) {
                self.document.limit(text, paths.len(), MAX_FILES, "files in this list")?;
                paths.push(path);
            }
        }
        Ok(paths)
    }

    fn matches(&self, text: &Text) -> Result<Vec<PathBuf>> {
        let folder = glob::Pattern::escape(&self.folder.to_string_lossy());
        let pattern = Path::new(&folder).join(text.get_ref());
        // Editors and macOS leave hidden files beside the sources.
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let found = glob::glob_with(&pattern.to_string_lossy(), options).map_err(|error| {
            self.document.place(text).error(error.msg, "write a pattern such as \"src/*.c\"")
        })?;
        let files = found.filter(|it| it.as_ref().map_or(true, |path| path.is_file()));
        Ok(files.take(MAX_FILES + 1).collect::<Result<_, _>>()?)
    }

    fn missing(&self, text: &Text, cause: String) -> anyhow::Error {
        let cure = format!("correct the path, which starts from {}", self.folder.display());
        self.document.place(text).error(cause, cure)
    }
}

fn is_version(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-+_~".contains(c))
}

/// As `-D` takes it.
fn define(document: &Document, text: &Text) -> Result<Define> {
    let split = |text: &str| {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        (name.trim().to_owned(), value.trim().to_owned())
    };
    let is_valid = |text: &str| {
        let (name, value) = split(text);
        let stays_on_its_line = !value.contains(char::is_control) && !value.ends_with('\\');
        is_identifier(name.split('(').next().unwrap_or_default()) && stays_on_its_line
    };
    Ok(split(&document.checked(text, is_valid, "write \"NAME\" or \"NAME=value\", with no -D")?))
}
