//! The TOML files, read and checked. docs/configuration.md describes them.

mod components;
mod definition;
mod description;
mod document;
mod entrypoints;
mod format;
mod headers;
mod matrix;
mod recipes;
mod signature;
mod supplement;
mod vendors;

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use crate::version::{OLDEST_MAJOR, Version};
pub use components::{Component, Components};
pub use definition::Definition;
pub use description::{Define, Description};
use document::Document;
pub use document::Place;
pub use entrypoints::{Entrypoint, Format, Standard, VendorForm};
use format::Implied;
pub use headers::{Contents, Header};
pub use matrix::{Matrix, Processor, Vendor};
pub use recipes::RECIPES;
pub use signature::Signature;
pub use supplement::{Supplement, SupplementPlace};
pub use vendors::VENDORS;

pub const MATRIX_FILE: &str = "arch-matrix.toml";
const COMPONENTS_FILE: &str = "config/components.toml";
const MAX_TESTED_VERSIONS: usize = 1000;

pub struct Config {
    /// The version of the tree's layout and keys.
    pub format: u32,
    pub llvm_version: Version,
    pub tested_llvm_versions: Vec<Version>,
    /// Where `full-build = false` is written, if it is.
    pub full_build_off: Option<Place>,
    pub matrix: Matrix,
    /// The headers that are on.
    pub headers: Vec<Header>,
    pub entrypoints: Vec<Entrypoint>,
    pub components: Components,
    /// What looks like a mistake, and need not be one.
    pub notes: Vec<String>,
    /// The library's symbols that only a linked program has one of.
    pub linked_only_symbols: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct BuildFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    llvm_version: Version,
    #[serde(default)]
    tested_llvm_versions: Vec<Spanned<Version>>,
    full_build: Spanned<bool>,
}

impl Config {
    pub fn load(root: &Path) -> Result<Self> {
        let open = |path| Document::read(&root.join(path));
        let document = open("config/build.toml")?;
        let format = format::parse(&document)?;
        let build: BuildFile = document.parse()?;
        let mut tested_llvm_versions = Vec::new();
        for listed in &build.tested_llvm_versions {
            document.limit(listed, tested_llvm_versions.len(), MAX_TESTED_VERSIONS, "releases")?;
            let (version, place) = (*listed.get_ref(), document.place(listed));
            if tested_llvm_versions.contains(&version) {
                return Err(place.error(format!("{version} is repeated"), "remove one of the two"));
            }
            if version.major < OLDEST_MAJOR {
                return Err(place.error(
                    format!("Clang {version} is too old"),
                    format!("list {OLDEST_MAJOR} or later"),
                ));
            }
            tested_llvm_versions.push(version);
        }
        let implied = Implied::by(format);
        let (mut headers, linked_only_symbols) =
            headers::parse(&open("config/gpu/headers.toml")?, &implied)?;
        if format > 1 {
            headers::check_names(&headers)?;
        }
        let entrypoints = entrypoints::parse(
            &open("config/gpu/entrypoints.toml")?,
            &headers,
            &implied.entrypoints,
        )?;
        let mut names: Vec<_> = entrypoints.iter().map(|entrypoint| &*entrypoint.name).collect();
        names.extend(headers.iter().map(|header| &*header.name));
        names.sort_unstable();
        let listed = root.join(COMPONENTS_FILE).exists().then(|| open(COMPONENTS_FILE));
        let components = Components::parse(listed.transpose()?.as_ref(), &names)?;
        headers.retain(|header| header.enabled);
        let mut notes = entrypoints::unmet_needs(&headers, &entrypoints);
        notes.extend(components.unknown.clone());
        Ok(Self {
            format,
            llvm_version: build.llvm_version,
            tested_llvm_versions,
            full_build_off: (!build.full_build.get_ref())
                .then(|| document.place(&build.full_build)),
            matrix: Matrix::parse(&open(MATRIX_FILE)?)?,
            headers,
            entrypoints,
            components,
            notes,
            linked_only_symbols,
        })
    }
}
