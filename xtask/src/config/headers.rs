//! config/gpu/headers.toml: the public headers, with their types and macros.

use anyhow::Result;
use serde::Deserialize;

use super::document::{Document, Place, Table, Text, in_order, is_identifier};
use crate::wording;

const MAX_HEADERS: usize = 1_000;

#[derive(Clone, Hash)]
pub struct Header {
    /// "string.h"
    pub name: String,
    pub enabled: bool,
    pub place: Place,
    pub about: String,
    /// Whether the system can be relied on to have a header of this name.
    pub in_glibc: bool,
    /// Whether OpenMP, CUDA, HIP and nvcc programs get its functions from this library.
    pub wrapped: bool,
    /// What it takes from the compiler's <stddef.h>.
    pub stddef: Vec<String>,
    /// The headers that it includes whole.
    pub includes: Vec<String>,
    /// Names and definitions.
    pub types: Vec<(String, String)>,
    /// Names, with any parameters, and replacements.
    pub macros: Vec<(String, String)>,
}

impl Header {
    /// The name of the folder that holds its sources.
    pub fn stem(&self) -> &str {
        self.name.trim_end_matches(".h")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    types: Table<Text>,
    headers: Table<Row>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
struct Row {
    enabled: Option<bool>,
    in_glibc: Option<bool>,
    wrapped: Option<bool>,
    about: String,
    stddef: Vec<Text>,
    includes: Vec<Text>,
    types: Vec<Text>,
    macros: Table<Text>,
}

pub(super) fn parse(document: &Document) -> Result<Vec<Header>> {
    let file: File = document.parse()?;
    let header_name = |name: &Text| {
        let valid = |name: &str| name.strip_suffix(".h").is_some_and(is_identifier);
        document.checked(name, valid, "name a header like \"string.h\", in quotes")
    };
    let from_stddef = |name: &Text| {
        let valid =
            |name: &str| ["size_t", "ptrdiff_t", "wchar_t", "wint_t", "NULL"].contains(&name);
        document.checked(name, valid, "choose from size_t, ptrdiff_t, wchar_t, wint_t and NULL")
    };
    let defined_type = |name: &Text| {
        let text = document.checked(name, is_identifier, "name a type with a C identifier")?;
        let Some(definition) = file.types.get(name) else {
            let known = file.types.keys().map(|name| name.get_ref().as_str());
            let cure = wording::closest(&text, known, "define it under [types]");
            return Err(document.place(name).error(format!("unknown type `{text}`"), cure));
        };
        let valid =
            |code: &str| code.lines().all(is_one_line_of_code) && code.trim().ends_with(';');
        let rule = "write a C definition that ends in `;`, with no comment or directive";
        Ok((text, document.checked(definition, valid, rule)?.trim().replace("\r\n", "\n")))
    };
    let defined_macro = |(name, value): (Text, Text)| {
        let rule = "write the replacement on one line, with no comment";
        Ok((
            document.checked(&name, is_macro_name, "name a macro like EOF or \"isnan(value)\"")?,
            document.checked(&value, is_one_line_of_code, rule)?,
        ))
    };

    let mut headers = Vec::new();
    for (name, row) in in_order(file.headers) {
        document.limit(&name, headers.len(), MAX_HEADERS, "headers")?;
        headers.push(Header {
            name: header_name(&name)?,
            enabled: row.enabled.unwrap_or(true),
            place: document.place(&name),
            about: row.about,
            in_glibc: row.in_glibc.unwrap_or(true),
            wrapped: row.wrapped.unwrap_or(true),
            stddef: row.stddef.iter().map(from_stddef).collect::<Result<_>>()?,
            includes: row.includes.iter().map(header_name).collect::<Result<_>>()?,
            types: row.types.iter().map(defined_type).collect::<Result<_>>()?,
            macros: in_order(row.macros).into_iter().map(defined_macro).collect::<Result<_>>()?,
        });
    }
    Ok(headers)
}

fn is_macro_name(text: &str) -> bool {
    match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((name, parameters)) => {
            let valid = |word: &str| is_identifier(word) || word == "..." || word.is_empty();
            is_identifier(name)
                && parameters.split(',').map(|word| word.trim_matches(' ')).all(valid)
        }
        None => is_identifier(text),
    }
}

/// Whether the text, put on a line of a header, leaves the other lines as they are.
pub(super) fn is_one_line_of_code(text: &str) -> bool {
    let text = text.trim_matches(' ');
    !text.contains(|c: char| c.is_control() && c != '\t')
        && !["/*", "*/", "//", "??"].iter().any(|mark| text.contains(mark))
        && !text.starts_with('#')
        && !text.trim_end().ends_with('\\')
}
