//! The `format` of a tree, and the values that an earlier one implies for keys that it lacks.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::document::Document;
use super::signature::Signature;
use super::supplement::{Supplement, SupplementPlace};

const LATEST: u32 = 2;

/// Reads this key alone, since a later format may have others that would be refused first.
pub(super) fn parse(build: &Document) -> Result<u32> {
    #[derive(Deserialize)]
    struct File {
        format: Option<Spanned<u32>>,
    }
    let Some(written) = build.parse::<File>()?.format else { return Ok(1) };
    let place = build.place(&written);
    match *written.get_ref() {
        0 => Err(place.error("there is no format 0", format!("write `format = {LATEST}`"))),
        format @ ..=LATEST => Ok(format),
        format => Err(place.error(
            format!("this tree has format {format}, and this cgpu reads those up to {LATEST}"),
            "install a later cgpu, such as the one that wrote the tree",
        )),
    }
}

/// xtask/data/format-1.toml describes the fields. The latest format implies nothing.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Implied {
    pub linked_only_symbols: Vec<String>,
    pub entrypoints: OfEntrypoints,
    pub headers: OfHeaders,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct OfEntrypoints {
    pub cplusplus_linkage: Selection,
    pub only_releases: Selection,
    pub nvcc_by_hand: Selection,
    pub needs_server: Selection,
    pub linked_only: Selection,
    pub feature_macro: BTreeMap<String, Selection>,
    pub printf_format: Selection,
    pub reads_format: Selection,
}

/// The entrypoints that meet any of these.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(super) struct Selection {
    names: Vec<String>,
    name_ends_with: Option<String>,
    prototype_has: Option<String>,
    last_parameter: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct OfHeaders {
    pub in_cplusplus: Vec<String>,
    pub heap_declared_in: BTreeMap<String, Vec<String>>,
    pub heap_called_in: BTreeMap<String, Vec<String>>,
    supplements: Vec<ImpliedSupplement>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ImpliedSupplement {
    header: Option<String>,
    file: String,
    place: SupplementPlace,
    #[serde(default)]
    needs: Vec<String>,
}

impl Implied {
    pub fn by(format: u32) -> Self {
        match format {
            1 => toml::from_str(include_str!("../../data/format-1.toml")).expect("valid data"),
            _ => Self::default(),
        }
    }
}

impl Selection {
    pub fn has(&self, name: &str, prototype: &str, signature: Option<&Signature>) -> bool {
        let last = signature.and_then(|it| it.parameters.last()?.name.strip_prefix("__"));
        self.names.iter().any(|it| it == name)
            || self.name_ends_with.as_ref().is_some_and(|end| name.ends_with(end))
            || self.prototype_has.as_ref().is_some_and(|part| prototype.contains(part))
            || last.is_some() && last == self.last_parameter.as_deref()
    }
}

impl OfHeaders {
    pub fn supplements(&self, header: &str) -> Vec<Supplement> {
        let all = self.supplements.iter();
        all.filter(|it| it.header.as_ref().is_none_or(|name| name == header))
            .map(|it| Supplement {
                file: it.file.clone(),
                place: it.place,
                needs: it.needs.clone(),
                written: None,
            })
            .collect()
    }
}
