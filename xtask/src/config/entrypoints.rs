//! config/gpu/entrypoints.toml: the functions and variables, by header.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::document::{Document, Place, Table, Text, in_order, is_identifier};
use super::format::{OfEntrypoints, Selection};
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
    /// The kind of format that the compiler should check its calls against.
    pub format: Option<Format>,
    /// Whether its last named parameter is a format, which may ask for a `long double`.
    pub reads_format: bool,
    /// The macro without which the system's header does not declare it.
    pub feature_macro: Option<String>,
    /// Whether the system's header gives it C++ linkage in C++.
    pub cplusplus_linkage: bool,
    /// Whether, like `free`, it belongs to the heap but is no reason to have one.
    pub only_releases: bool,
    /// Whether a supplement defines it for nvcc's device code.
    pub nvcc_by_hand: bool,
    /// Whether `cgpu-inline` leaves it out.
    pub linked_only: bool,
    /// Whether offloading programs go without it.
    pub direct_only: bool,
    /// What brought it into a header that C17 has without it.
    pub standard: Option<Standard>,
    /// Whether a package that has it needs the server of the host services.
    pub needs_server: bool,
    /// Whether the host code of offloading programs gets it too.
    pub on_host: bool,
    /// The function that this one is another name for. It then has that one's symbol and source.
    pub same_as: Option<String>,
    pub header: String,
    /// Relative to the root.
    pub source: String,
    pub place: Place,
}

/// What becomes of a function that CUDA and HIP define for the device themselves.
#[derive(Clone, Copy, Hash, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VendorForm {
    Keep,
    Replace,
}

#[derive(Clone, Copy, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Printf,
    Scanf,
}

#[derive(Clone, Copy, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standard {
    C23,
    C23AndPosix,
    Posix,
}

impl Entrypoint {
    /// Whether programs call it, as opposed to reading it.
    pub fn is_called(&self) -> bool {
        self.declared == self.name && self.prototype.contains('(')
    }

    /// Whether it exists only where `long double` is `double`.
    pub fn needs_short_long_double(&self) -> bool {
        self.same_as.is_some() && self.prototype.contains("long double")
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
    format: Option<Format>,
    feature_macro: Option<Text>,
    cplusplus_linkage: Option<bool>,
    only_releases: Option<bool>,
    nvcc_by_hand: Option<bool>,
    linked_only: Option<bool>,
    direct_only: Option<bool>,
    standard: Option<Standard>,
    needs_server: Option<bool>,
    source: Option<Text>,
    same_as: Option<Text>,
}

pub(super) fn parse(
    document: &Document,
    headers: &[Header],
    implied: &OfEntrypoints,
) -> Result<Vec<Entrypoint>> {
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
            let entrypoint = check(document, header, &name, row, implied)?;
            if let Some(first) = seen.insert(entrypoint.name.clone(), entrypoint.place.clone()) {
                let cause = format!("`{}` is repeated; it is also at {first}", entrypoint.name);
                return Err(entrypoint.place.error(cause, "remove one of the two"));
            }
            entrypoints.push(entrypoint);
        }
    }
    resolve_other_names(&mut entrypoints)?;
    Ok(entrypoints)
}

fn resolve_other_names(entrypoints: &mut [Entrypoint]) -> Result<()> {
    let originals = entrypoints.iter().filter(|it| it.same_as.is_none() && it.is_called());
    let originals: HashMap<_, _> =
        originals.map(|it| (it.name.clone(), (it.symbol.clone(), it.source.clone()))).collect();
    for entrypoint in entrypoints {
        let Some(name) = &entrypoint.same_as else { continue };
        let Some(original) = originals.get(name) else {
            let known = originals.keys().map(String::as_str);
            let cure = wording::closest(name, known, "name one that has no `same-as` itself");
            return Err(entrypoint.place.error(format!("no source defines `{name}`"), cure));
        };
        (entrypoint.symbol, entrypoint.source) = original.clone();
    }
    Ok(())
}

/// A note for each supplement that needs something which its header could never have. That is no
/// error, since it is also what the removal of a function leaves.
pub(super) fn unmet_needs(headers: &[Header], entrypoints: &[Entrypoint]) -> Vec<String> {
    let listed: HashSet<_> = entrypoints.iter().map(|it| (&it.header, &it.name)).collect();
    let mut notes = Vec::new();
    for header in headers {
        for supplement in &header.supplements {
            let lost = supplement.needs.iter().find(|it| !listed.contains(&(&header.name, *it)));
            if let (Some(name), Some(place)) = (lost, &supplement.written) {
                let own = entrypoints.iter().filter(|it| it.header == header.name);
                let otherwise = "add it to entrypoints.toml, or remove the supplement";
                let cure = wording::closest(name, own.map(|it| it.name.as_str()), otherwise);
                notes.push(format!("{place}: {} has no entrypoint `{name}`; {cure}", header.name));
            }
        }
    }
    notes
}

fn check(
    document: &Document,
    header: &Header,
    key: &Text,
    row: Row,
    implied: &OfEntrypoints,
) -> Result<Entrypoint> {
    let place = document.place(key);
    let identifier = |text| document.checked(text, is_identifier, "use a C identifier");
    let name = identifier(key)?;
    let symbol = identifier(row.symbol.as_ref().unwrap_or(key))?;
    if !header.enabled {
        let cause = format!("`{name}` is in {}, which is off at {}", header.name, header.place);
        return Err(place.error(cause, "set `enabled = true` there, or remove the entrypoint"));
    }
    let bare = |text: &str| text.trim().trim_end_matches(';').trim_end().to_owned();
    let declares = |text: &str, wanted: &str| match text.contains('(') {
        true => Signature::parse(text, wanted).is_some(),
        false => text
            .rsplit_once([' ', '*'])
            .is_some_and(|(_, last)| last.split('[').next() == Some(wanted)),
    };
    let text = row.prototype.get_ref();
    let is_renamed_function = text.contains('(') && declares(&bare(text), &name);
    let declared = if is_renamed_function { name.clone() } else { symbol.clone() };
    let declares_symbol = |text: &str| {
        let text = bare(text);
        is_one_line_of_code(&text)
            && !text.contains([';', '{', '}', '#', '"'])
            && declares(&text, &declared)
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
    let is_plain = |it: &Signature| !it.variadic && symbol == name;
    if header.on_host && !signature.as_ref().is_some_and(is_plain) {
        let cause = format!("{} is `on-host`, and `{name}` is not a plain function", header.name);
        return Err(place.error(cause, "give it fixed parameters and no `symbol`, or move it"));
    }
    let variadic = signature.as_ref().is_some_and(|it| it.variadic);
    let ends_in_text =
        last.is_some_and(|it| it.declaration.contains("char") && it.declaration.contains('*'));
    let replaces = row.vendor == Some(VendorForm::Replace);
    let is_function = signature.is_some();
    let is_set = |key: Option<bool>| key == Some(true);
    let rules = [
        (
            "format",
            row.format.is_some(),
            variadic && ends_in_text,
            "a string and then `...` as the last parameters",
        ),
        ("feature-macro", row.feature_macro.is_some(), is_function, "a function's prototype"),
        ("cplusplus-linkage", is_set(row.cplusplus_linkage), is_function, "a function's prototype"),
        (
            "only-releases",
            is_set(row.only_releases),
            replaces && symbol != name,
            "a `symbol` and `vendor = \"replace\"`",
        ),
        ("nvcc-by-hand", is_set(row.nvcc_by_hand), symbol != name, "a `symbol` of its own"),
        (
            "same-as",
            row.same_as.is_some(),
            is_function && row.symbol.is_none() && row.source.is_none() && !header.wrapped,
            "a function with no `symbol` or `source`, in a header with `wrapped = false`",
        ),
    ];
    if let Some((key, .., needs)) = rules.iter().find(|(_, is_set, fits, _)| *is_set && !fits) {
        return Err(misfit(key, needs));
    }
    let is_in = |selection: &Selection| selection.has(&name, &prototype, signature.as_ref());
    let implied_macro = implied.feature_macro.iter().find(|(_, selection)| is_in(selection));
    let feature_macro = row.feature_macro.as_ref().map(identifier).transpose()?;
    let file = identifier(row.source.as_ref().unwrap_or(key))?;
    Ok(Entrypoint {
        format: row
            .format
            .or((variadic && is_in(&implied.printf_format)).then_some(Format::Printf)),
        reads_format: row.format.is_some() || variadic && is_in(&implied.reads_format),
        feature_macro: feature_macro.or(implied_macro.map(|(name, _)| name.clone())),
        cplusplus_linkage: row.cplusplus_linkage.unwrap_or(is_in(&implied.cplusplus_linkage)),
        only_releases: row.only_releases.unwrap_or(is_in(&implied.only_releases)),
        nvcc_by_hand: row.nvcc_by_hand.unwrap_or(is_in(&implied.nvcc_by_hand)),
        linked_only: row.linked_only.unwrap_or(is_in(&implied.linked_only)),
        direct_only: row.direct_only.unwrap_or(header.direct_only),
        standard: row.standard,
        needs_server: row.needs_server.unwrap_or(is_in(&implied.needs_server)),
        prototype,
        signature,
        in_glibc: row.in_glibc.unwrap_or(header.in_glibc),
        const_overloads: row.const_overloads,
        inline_bytes: row.inline_bytes,
        vendor: row.vendor,
        variable: row.variable,
        on_host: header.on_host,
        same_as: row.same_as.as_ref().map(identifier).transpose()?,
        source: format!("libc/src/{}/{file}.c", header.stem()),
        header: header.name.clone(),
        name,
        symbol,
        declared,
        place,
    })
}
