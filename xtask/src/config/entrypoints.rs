//! config/gpu/entrypoints.toml: the functions and variables, by header.

use std::collections::HashMap;

use anyhow::Result;
use serde::Deserialize;

use super::document::{Document, Place, Table, Text, in_order, is_identifier};
use super::headers::{Header, is_one_line_of_code};
use super::signature::Signature;
use crate::wording;

const MAX_ENTRYPOINTS: usize = 20_000;

#[derive(Clone, Hash)]
pub struct Entrypoint {
    pub name: String,
    /// What the linker knows it by.
    pub symbol: String,
    /// What the source defines: the name, unless that is a macro over the symbol.
    pub declared: String,
    /// The C declaration, without its semicolon.
    pub prototype: String,
    /// A variable has none.
    pub signature: Option<Signature>,
    /// Whether the system's header can be relied on to declare it.
    pub in_glibc: bool,
    /// Whether C++ has a constant and a mutable form of it, as of `strchr`.
    pub const_overloads: bool,
    /// The largest constant size for which a call becomes the compiler's own loads and stores.
    pub inline_bytes: Option<u32>,
    pub vendor: Option<VendorForm>,
    /// Whether, like `stdout`, a GPU also has the object behind the macro as a variable of this name.
    pub variable: bool,
    pub header: String,
    /// Relative to the root.
    pub source: String,
    pub place: Place,
}

/// What becomes of a function that CUDA and HIP define for the device themselves.
#[derive(Clone, Copy, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VendorForm {
    Keep,
    Replace,
}

impl Entrypoint {
    /// Whether programs call it, as opposed to reading it.
    pub fn is_called(&self) -> bool {
        self.declared == self.name && self.prototype.contains('(')
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[serde(deny_unknown_fields, expecting = "a table such as { prototype = \"int abs(int value)\" }")]
struct Row {
    prototype: Text,
    symbol: Option<Text>,
    in_glibc: Option<bool>,
    #[serde(default)]
    const_overloads: bool,
    inline_bytes: Option<u32>,
    vendor: Option<VendorForm>,
    #[serde(default)]
    variable: bool,
}

pub(super) fn parse(document: &Document, headers: &[Header]) -> Result<Vec<Entrypoint>> {
    let mut entrypoints = Vec::new();
    let mut seen = HashMap::new();
    for (header_name, rows) in in_order(document.parse::<Table<Table<Row>>>()?) {
        let wanted = header_name.get_ref();
        let Some(header) = headers.iter().find(|header| header.name == *wanted) else {
            let known = headers.iter().map(|header| header.name.as_str());
            let cure = wording::closest(wanted, known, "add it to headers.toml");
            return Err(document
                .place(&header_name)
                .error(format!("unknown header `{wanted}`"), cure));
        };
        for (name, row) in in_order(rows) {
            document.limit(&name, entrypoints.len(), MAX_ENTRYPOINTS, "entrypoints")?;
            let entrypoint = check(document, header, &name, row)?;
            if let Some(first) = seen.insert(entrypoint.name.clone(), entrypoint.place.clone()) {
                let cause = format!("`{}` is repeated; it is also at {first}", entrypoint.name);
                return Err(entrypoint.place.error(cause, "remove one of the two"));
            }
            entrypoints.push(entrypoint);
        }
    }
    Ok(entrypoints)
}

fn check(document: &Document, header: &Header, key: &Text, row: Row) -> Result<Entrypoint> {
    let place = document.place(key);
    let identifier = |text| document.checked(text, is_identifier, "use a C identifier");
    let name = identifier(key)?;
    let symbol = identifier(row.symbol.as_ref().unwrap_or(key))?;
    if !header.enabled {
        let cause = format!("`{name}` is in {}, which is off at {}", header.name, header.place);
        return Err(place.error(cause, "set `enabled = true` there, or remove the entrypoint"));
    }
    let bare = |text: &str| text.trim().trim_end_matches(';').trim_end().to_owned();
    let declares = |text: &str, wanted: &str| {
        let before_parameters = text.split('(').next().unwrap_or_default().trim_end();
        before_parameters.rsplit_once([' ', '*']).is_some_and(|(_, last)| last == wanted)
    };
    let text = row.prototype.get_ref();
    let is_renamed_function = text.contains('(') && declares(text, &name);
    let declared = if is_renamed_function { name.clone() } else { symbol.clone() };
    let declares_symbol = |text: &str| {
        let text = bare(text);
        is_one_line_of_code(&text)
            && !text.contains([';', '{', '}', '#', '"'])
            && declares(&text, &declared)
            && (!text.contains('(') || Signature::parse(&text, &declared).is_some())
    };
    let rule = format!("write one C declaration of `{symbol}`, as in \"int {symbol}(int value)\"");
    let prototype = bare(&document.checked(&row.prototype, declares_symbol, &rule)?);
    let signature = Signature::parse(&prototype, &declared);
    let misfit = |key: &str, needs: &str| {
        place.error(format!("`{key}` needs {needs}, which `{name}` lacks"), "remove the key")
    };
    if row.const_overloads && signature.as_ref().and_then(Signature::const_overloads).is_none() {
        return Err(misfit(
            "const-overloads",
            "a result that points into a `const` first parameter",
        ));
    }
    let last = signature.as_ref().and_then(|signature| signature.parameters.last());
    if row.inline_bytes.is_some() && !last.is_some_and(|it| it.declaration.starts_with("size_t ")) {
        return Err(misfit("inline-bytes", "a `size_t` as the last parameter"));
    }
    let gives_an_address = |it: &Signature| it.parameters.is_empty() && it.result.ends_with('*');
    if row.variable && (declared == name || !signature.as_ref().is_some_and(gives_an_address)) {
        return Err(misfit("variable", "a `symbol` that takes nothing and returns its address"));
    }
    Ok(Entrypoint {
        prototype,
        signature,
        in_glibc: row.in_glibc.unwrap_or(header.in_glibc),
        const_overloads: row.const_overloads,
        inline_bytes: row.inline_bytes,
        vendor: row.vendor,
        variable: row.variable,
        source: format!("libc/src/{}/{name}.c", header.stem()),
        header: header.name.clone(),
        name,
        symbol,
        declared,
        place,
    })
}
