//! config/gpu/headers.toml: the public headers, with their types and macros.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::definition::{Definition, Written};
use super::document::{Document, Place, Table, Text, in_order, is_identifier};
use super::format::Implied;
use super::supplement::{self, Supplement, SupplementPlace};
use crate::wording;

const MAX_HEADERS: usize = 1_000;

#[derive(Clone, Hash)]
pub struct Header {
    /// "string.h" or "sys/types.h"
    pub name: String,
    pub enabled: bool,
    pub place: Place,
    pub about: String,
    /// Whether the system can be relied on to have a header of this name.
    pub in_glibc: bool,
    /// Whether OpenMP, CUDA, HIP and nvcc programs get its functions from this library.
    pub wrapped: bool,
    /// What its entrypoints' `direct_only` is unless they say.
    pub direct_only: bool,
    /// Whether the host code of those programs gets them too.
    pub on_host: bool,
    pub contents: Contents,
    /// The same, with what only its direct form has.
    pub direct_contents: Contents,
    /// Whether C++ also has it as `<cname>`, with its functions in `std`.
    pub in_cplusplus: bool,
    pub supplements: Vec<Supplement>,
    /// The system's other headers that declare its heap functions.
    pub heap_declared_in: Vec<String>,
    /// The system's headers whose inline code calls them.
    pub heap_called_in: Vec<String>,
}

/// All that a header has besides its entrypoints.
#[derive(Clone, Hash, Serialize)]
pub struct Contents {
    /// What it takes from the compiler's <stddef.h>.
    pub stddef: Vec<String>,
    /// The headers that it includes whole.
    pub includes: Vec<String>,
    /// Names and definitions.
    pub types: Vec<(String, Definition)>,
    /// Names, with any parameters, and replacements.
    pub macros: Vec<(String, Definition)>,
}

impl Contents {
    /// Both together. A macro of `more` takes the place of one of the same name.
    fn and(mut self, more: Self) -> Self {
        self.macros.retain(|(name, _)| more.macros.iter().all(|(other, _)| other != name));
        self.stddef.extend(more.stddef);
        self.includes.extend(more.includes);
        self.types.extend(more.types);
        self.macros.extend(more.macros);
        self
    }
}

impl Header {
    /// The name of the folder that holds its sources.
    pub fn stem(&self) -> &str {
        self.name.trim_end_matches(".h")
    }

    pub fn cplusplus_name(&self) -> Option<String> {
        self.in_cplusplus.then(|| format!("c{}", self.stem()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    linked_only_symbols: Option<Vec<Text>>,
    #[serde(default)]
    types: Table<Spanned<Written>>,
    headers: Table<Row>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
struct Row {
    enabled: Option<bool>,
    in_glibc: Option<bool>,
    wrapped: Option<bool>,
    direct_only: bool,
    on_host: bool,
    about: String,
    stddef: Vec<Text>,
    includes: Vec<Text>,
    types: Vec<Text>,
    macros: Table<Spanned<Written>>,
    direct: ContentsRow,
    in_cplusplus: Option<Spanned<bool>>,
    supplements: Option<Vec<supplement::Row>>,
    heap_declared_in: Option<Vec<Text>>,
    heap_called_in: Option<Vec<Text>>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct ContentsRow {
    stddef: Vec<Text>,
    includes: Vec<Text>,
    types: Vec<Text>,
    macros: Table<Spanned<Written>>,
}

/// The headers, and the `linked-only-symbols`.
pub(super) fn parse(document: &Document, implied: &Implied) -> Result<(Vec<Header>, Vec<String>)> {
    let file: File = document.parse()?;
    let is_path = |path: &str| path.split('/').all(is_identifier);
    let header_name = |name: &Text| {
        let valid = |name: &str| name.strip_suffix(".h").is_some_and(is_path);
        document.checked(
            name,
            valid,
            "name a header like \"string.h\" or \"sys/types.h\", in quotes",
        )
    };
    let system_headers = |written: Option<Vec<Text>>, implied: Option<&Vec<String>>| {
        let Some(names) = written else { return Ok(implied.cloned().unwrap_or_default()) };
        let valid = |name: &str| is_path(name.strip_suffix(".h").unwrap_or(name));
        let rule = "name a header like \"malloc.h\" or \"new\"";
        names.iter().map(|name| document.checked(name, valid, rule)).collect::<Result<_>>()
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
        let check =
            |code: &Text| Ok(document.checked(code, valid, rule)?.trim().replace("\r\n", "\n"));
        Ok((text, Definition::checked(definition, check)?))
    };
    let defined_macro = |(name, value): (Text, Spanned<Written>)| {
        let rule = "write the replacement on one line, with no comment";
        Ok((
            document.checked(&name, is_macro_name, "name a macro like EOF or \"isnan(value)\"")?,
            Definition::checked(&value, |text| document.checked(text, is_one_line_of_code, rule))?,
        ))
    };
    let checked_contents = |row: ContentsRow| {
        anyhow::Ok(Contents {
            stddef: row.stddef.iter().map(from_stddef).collect::<Result<_>>()?,
            includes: row.includes.iter().map(header_name).collect::<Result<_>>()?,
            types: row.types.iter().map(defined_type).collect::<Result<_>>()?,
            macros: in_order(row.macros).into_iter().map(defined_macro).collect::<Result<_>>()?,
        })
    };

    let mut headers = Vec::new();
    for (name, row) in in_order(file.headers) {
        document.limit(&name, headers.len(), MAX_HEADERS, "headers")?;
        let (text, implied) = (header_name(&name)?, &implied.headers);
        if let Some(key) =
            row.in_cplusplus.as_ref().filter(|it| *it.get_ref() && text.contains('/'))
        {
            let cause = "C++ has no second name for a header in a folder";
            return Err(document.place(key).error(cause, "remove `in-cplusplus`"));
        }
        let Row { stddef, includes, types, macros, .. } = row;
        let contents = checked_contents(ContentsRow { stddef, includes, types, macros })?;
        let header = Header {
            enabled: row.enabled.unwrap_or(true),
            place: document.place(&name),
            about: row.about,
            in_glibc: row.in_glibc.unwrap_or(true),
            wrapped: row.wrapped.unwrap_or(!row.direct_only),
            direct_only: row.direct_only,
            on_host: row.on_host,
            direct_contents: contents.clone().and(checked_contents(row.direct)?),
            contents,
            in_cplusplus: row
                .in_cplusplus
                .map_or(implied.in_cplusplus.contains(&text), Spanned::into_inner),
            supplements: match row.supplements {
                Some(rows) => rows.iter().map(|row| row.check(document)).collect::<Result<_>>()?,
                None => implied.supplements(&text),
            },
            heap_declared_in: system_headers(
                row.heap_declared_in,
                implied.heap_declared_in.get(&text),
            )?,
            heap_called_in: system_headers(row.heap_called_in, implied.heap_called_in.get(&text))?,
            name: text,
        };
        let mut of_wrappers =
            header.supplements.iter().filter(|it| it.place != SupplementPlace::Direct);
        if let Some(place) =
            of_wrappers.find_map(|it| it.written.as_ref()).filter(|_| !header.wrapped)
        {
            let cause = format!("this supplement is for a wrapper, and {} has none", header.name);
            return Err(place.error(cause, "remove it, or `wrapped = false`"));
        }
        if header.on_host && (header.in_glibc || !header.wrapped) {
            let cause = "`on-host` needs a header that has a wrapper, and that the system lacks";
            return Err(header.place.error(cause, "set `in-glibc = false`, or remove `on-host`"));
        }
        headers.push(header);
    }
    let symbol = |name| document.checked(name, is_identifier, "use a C identifier");
    let symbols = match &file.linked_only_symbols {
        Some(names) => names.iter().map(symbol).collect::<Result<_>>()?,
        None => implied.linked_only_symbols.clone(),
    };
    Ok((headers, symbols))
}

/// Refuses two headers that would share a file, or an include guard, which has no lower case.
pub(super) fn check_names(headers: &[Header]) -> Result<()> {
    let mut seen = HashMap::new();
    for header in headers.iter().filter(|header| header.enabled) {
        let others = header.heap_declared_in.iter().chain(&header.heap_called_in).cloned();
        for name in [header.name.clone()].into_iter().chain(header.cplusplus_name()).chain(others) {
            if let Some(first) = seen.insert(name.to_uppercase(), &header.place) {
                let cause = format!("<{name}> is also made by the header at {first}");
                let cure = "remove one of the two, or make their names differ by more than case";
                return Err(header.place.error(cause, cure));
            }
        }
    }
    Ok(())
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
