//! A header's `supplements`: the hand-written files that go with its generated text.

use anyhow::Result;
use serde::Deserialize;

use super::document::{Document, Place, Text, is_identifier};

#[derive(Clone, Hash)]
pub struct Supplement {
    /// As `#include <…>` names it.
    pub file: String,
    pub place: SupplementPlace,
    /// The header's entrypoints without which it is left out.
    pub needs: Vec<String>,
    /// `None` if the tree's format implies it.
    pub written: Option<Place>,
}

#[derive(Clone, Copy, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SupplementPlace {
    /// Copied to the end of the direct header, after its include guard.
    Direct,
    /// Before the system's header, whenever a linked recipe's wrapper is read.
    Before,
    /// At the end of any recipe's wrapper, whenever it is read.
    After,
    /// Once, after the declarations of a linked recipe.
    Linked,
    /// Once, after the definitions of `cgpu-inline`.
    Inline,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { file = \"a.h\", place = \"linked\" }")]
pub(super) struct Row {
    file: Text,
    place: SupplementPlace,
    #[serde(default)]
    needs: Vec<Text>,
}

impl Row {
    pub fn check(&self, document: &Document) -> Result<Supplement> {
        let in_name = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
        let is_part = |it: &str| !it.is_empty() && !it.starts_with('.') && it.chars().all(in_name);
        let is_file = |path: &str| path.ends_with(".h") && path.split('/').all(is_part);
        let rule = "name a header within libc/include, like \"cgpu-support/heap.h\"";
        let need =
            |name| document.checked(name, is_identifier, "name one of the header's functions");
        Ok(Supplement {
            file: document.checked(&self.file, is_file, rule)?,
            place: self.place,
            needs: self.needs.iter().map(need).collect::<Result<_>>()?,
            written: Some(document.place(&self.file)),
        })
    }
}
