//! config/components.toml: the parts that the library is compiled in.

use std::collections::HashMap;

use anyhow::Result;
use serde::Deserialize;

use super::document::{Document, Place, Table, Text, in_order};
use super::entrypoints::Entrypoint;
use super::matrix::{WORD_RULE, is_word};
use crate::{files, wording};

const MAX_COMPONENTS: usize = 1_000;

/// The component of the functions that no other has.
const OTHERS: &str = "others";

#[derive(Clone, Default)]
pub struct Component {
    pub name: String,
    /// For the compiler, after the library's own.
    pub flags: Vec<String>,
    /// Folders of the tree, for `#include`.
    pub include_folders: Vec<(String, Place)>,
    /// Whether it is compiled for each processor, even if its sources do not ask which that is.
    pub per_processor: bool,
}

pub struct Components {
    pub all: Vec<Component>,
    /// The position in `all` of each function and header that is listed.
    by_member: HashMap<String, usize>,
    /// A line for names that match nothing. They do no harm, and stay when a function is removed.
    pub(super) unknown: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    components: Table<Row>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
struct Row {
    functions: Vec<Text>,
    flags: Vec<Text>,
    include_folders: Vec<Text>,
    per_processor: bool,
}

impl Components {
    /// Without the file, the library is one component. `known` has the functions and the headers,
    /// sorted.
    pub(super) fn parse(document: Option<&Document>, known: &[&str]) -> Result<Self> {
        let mut components = Self { all: Vec::new(), by_member: HashMap::new(), unknown: None };
        if let Some(document) = document {
            for (name, row) in in_order(document.parse::<File>()?.components) {
                document.limit(&name, components.all.len(), MAX_COMPONENTS, "components")?;
                components.add(document, &name, &row, known)?;
            }
        }
        if components.all.iter().all(|component| component.name != OTHERS) {
            components.all.push(Component { name: OTHERS.to_owned(), ..Component::default() });
        }
        Ok(components)
    }

    /// The one that lists the function, or else its header.
    pub fn has(&self, component: &Component, entrypoint: &Entrypoint) -> bool {
        let listed =
            self.by_member.get(&entrypoint.name).or(self.by_member.get(&entrypoint.header));
        component.name == listed.map_or(OTHERS, |position| &self.all[*position].name)
    }

    fn add(&mut self, document: &Document, name: &Text, row: &Row, known: &[&str]) -> Result<()> {
        let is_inside = |text: &str| {
            files::is_inside(text.trim_end_matches('/')) && !text.contains(char::is_control)
        };
        let folder = |text| {
            let cure = "name a folder inside the tree, as in \"libc/tables\"";
            let folder = document.checked(text, is_inside, cure)?;
            Ok((folder.trim_end_matches('/').to_owned(), document.place(text)))
        };
        self.all.push(Component {
            name: document.checked(name, is_word, WORD_RULE)?,
            flags: row.flags.iter().map(|it| flag(document, it)).collect::<Result<_>>()?,
            include_folders: row.include_folders.iter().map(folder).collect::<Result<_>>()?,
            per_processor: row.per_processor,
        });
        for member in &row.functions {
            let text = member.get_ref();
            if let Some(first) = self.by_member.insert(text.clone(), self.all.len() - 1) {
                let cause =
                    format!("`{text}` is repeated; it is also in `{}`", self.all[first].name);
                return Err(document.place(member).error(cause, "remove one of the two"));
            }
            if self.unknown.is_none() && known.binary_search(&text.as_str()).is_err() {
                let cure = wording::closest(text, known.iter().copied(), "it can be removed");
                let place = document.place(member);
                self.unknown =
                    Some(format!("{place}: no function or header is called `{text}`; {cure}"));
            }
        }
        Ok(())
    }
}

/// One flag for the compiler.
pub(super) fn flag(document: &Document, text: &Text) -> Result<String> {
    let is_flag = |text: &str| text.starts_with('-') && !text.contains(char::is_control);
    // The compiler runs among copies of its inputs, and would not see what a path names.
    let has_no_path = |text: &str| {
        let names_path = text.contains('/') || text.starts_with("-I");
        text.starts_with("-D") || !names_path
    };
    document.checked(text, is_flag, "write one flag, as in \"-DNAME=1\"")?;
    document.checked(text, has_no_path, "a flag cannot name a path; use `include-folders`")
}
