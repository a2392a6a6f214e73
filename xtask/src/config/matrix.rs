//! arch-matrix.toml: the processors, and named groups of them.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::document::{Document, Table, Text, in_order};
use crate::wording;

const MAX_PROCESSORS: usize = 1_000;

#[derive(Clone, Hash)]
pub struct Matrix {
    pub processors: Vec<Processor>,
    /// Processor names by group.
    pub groups: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Processor {
    pub name: String,
    pub vendor: Vendor,
    pub triple: String,
    /// Without its dot: "78".
    pub ptx: Option<String>,
    /// The major versions of Clang that know it.
    pub clang: Vec<u32>,
    /// What an AMD target ID may switch on or off.
    pub features: Vec<String>,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Vendor {
    Nvidia,
    Amd,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    groups: Table<Vec<Text>>,
    processors: Table<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    vendor: Vendor,
    triple: Text,
    wavefront: u32,
    ptx: Option<Text>,
    clang: Vec<u32>,
    #[serde(default)]
    features: Vec<Text>,
}

impl Processor {
    /// What makes it Clang's own target, with no SDK. `id` is its name with any target features.
    pub fn clang_flags(&self, id: &str) -> Vec<String> {
        let mut flags = vec![format!("--target={}", self.triple), "-nogpulib".to_owned()];
        match self.vendor {
            Vendor::Nvidia => flags.extend(["--cuda-path=none".to_owned(), format!("-march={id}")]),
            Vendor::Amd => flags.push(format!("-mcpu={id}")),
        }
        // AMD's generic processors came with this version, and Clang 19's default is 5.
        flags.extend(self.name.ends_with("-generic").then(|| "-mcode-object-version=6".to_owned()));
        flags.extend(self.ptx.iter().map(|ptx| format!("--cuda-feature=+ptx{ptx}")));
        flags
    }
}

impl Matrix {
    pub const BUILT_IN_GROUPS: [&str; 6] = ["all", "nvidia", "amd", "native", "generic", "host"];

    pub(super) fn parse(document: &Document) -> Result<Self> {
        let file: File = document.parse()?;
        let mut matrix = Self { processors: Vec::new(), groups: BTreeMap::new() };
        for (name, row) in in_order(file.processors) {
            document.limit(&name, matrix.processors.len(), MAX_PROCESSORS, "processors")?;
            matrix.processors.push(matrix.check_processor(document, &name, row)?);
        }
        for (name, members) in in_order(file.groups) {
            let mut names = Vec::new();
            for member in &members {
                let text = member.get_ref().to_lowercase();
                if matrix.processor(&text).is_none() {
                    let cure = wording::closest(&text, matrix.names(), "add it to [processors]");
                    return Err(document
                        .place(member)
                        .error(format!("unknown processor `{text}`"), cure));
                }
                if names.contains(&text) {
                    let cause = format!("`{text}` is repeated");
                    return Err(document.place(member).error(cause, "remove one of the two"));
                }
                names.push(text);
            }
            matrix.groups.insert(matrix.new_name(document, &name)?, names);
        }
        Ok(matrix)
    }

    pub fn processor(&self, name: &str) -> Option<&Processor> {
        self.processors.iter().find(|processor| processor.name == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.processors.iter().map(|processor| processor.name.as_str())
    }

    /// Whether Clang `major` knows `processor`. One newer than the matrix counts as its newest.
    pub fn known(&self, processor: &Processor, major: u32) -> bool {
        processor.clang.contains(&major.min(self.newest_clang()))
    }

    pub fn newest_clang(&self) -> u32 {
        self.processors.iter().flat_map(|it| &it.clang).copied().max().unwrap_or_default()
    }

    fn new_name(&self, document: &Document, name: &Text) -> Result<String> {
        let text = document.checked(name, is_word, WORD_RULE)?;
        let built_in = Self::BUILT_IN_GROUPS.contains(&text.as_str());
        if built_in || self.processor(&text).is_some() {
            let cause = format!("`{text}` already names a processor or a built-in group");
            return Err(document.place(name).error(cause, "choose another name"));
        }
        Ok(text)
    }

    fn check_processor(&self, document: &Document, name: &Text, row: Row) -> Result<Processor> {
        let refuse = |cause: &str, cure: &str| {
            Err(document.place(name).error(format!("`{}` {cause}", name.get_ref()), cure))
        };
        let triple = document.checked(&row.triple, is_word, WORD_RULE)?;
        if let Some(other) = self.processors.iter().find(|other| other.vendor == row.vendor)
            && other.triple != triple
        {
            let cure = format!("write triple = \"{}\"", other.triple);
            return refuse("has another triple than its vendor's other processors", &cure);
        }
        if ![32, 64].contains(&row.wavefront) {
            return refuse("has a wavefront size that no GPU has", "write 32 or 64");
        }
        if row.clang.is_empty() {
            return refuse("is known to no Clang", "list major versions, as in clang = [19, 20]");
        }
        if row.ptx.is_some() != (row.vendor == Vendor::Nvidia) {
            return refuse("does not fit its vendor", "give `ptx` for NVIDIA, and only there");
        }
        let is_ptx = |text: &str| {
            text.split_once('.').is_some_and(|(major, minor)| {
                [major, minor].iter().all(|part| part.bytes().all(|b| b.is_ascii_digit()))
                    && !major.is_empty()
                    && minor.len() == 1
            })
        };
        let ptx = row.ptx.map(|ptx| document.checked(&ptx, is_ptx, "write it like \"7.8\""));
        let features = row.features.iter().map(|name| document.checked(name, is_word, WORD_RULE));
        Ok(Processor {
            name: self.new_name(document, name)?,
            vendor: row.vendor,
            triple,
            ptx: ptx.transpose()?.map(|ptx| ptx.replace('.', "")),
            clang: row.clang,
            features: features.collect::<Result<_>>()?,
        })
    }
}

pub(super) const WORD_RULE: &str =
    "start with a letter, and use lower-case letters, digits, `_` and `-`";

/// These words become file names and compiler flags.
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c))
}
