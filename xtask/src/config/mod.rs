//! The four TOML files, read and checked. docs/configuration.md describes them.

mod definition;
mod document;
mod entrypoints;
mod format;
mod headers;
mod matrix;
mod signature;
mod supplement;

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use crate::toolchain::{OLDEST_MAJOR, Version};
pub use definition::Definition;
use document::Document;
pub use document::Place;
pub use entrypoints::{Entrypoint, Format, VendorForm};
use format::Implied;
pub use headers::Header;
pub use matrix::{Matrix, Processor, Vendor};
pub use signature::Signature;
pub use supplement::{Supplement, SupplementPlace};

pub const MATRIX_FILE: &str = "arch-matrix.toml";

pub struct Config {
    /// The version of the tree's layout and keys.
    #[allow(dead_code)]
    pub format: u32,
    pub llvm_version: Version,
    pub tested_llvm_versions: Vec<Version>,
    /// Where `full-build = false` is written, if it is.
    pub full_build_off: Option<Place>,
    pub matrix: Matrix,
    /// The headers that are on.
    pub headers: Vec<Header>,
    pub entrypoints: Vec<Entrypoint>,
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
        headers.retain(|header| header.enabled);
        entrypoints::check_needs(&headers, &entrypoints)?;
        Ok(Self {
            format,
            llvm_version: build.llvm_version,
            tested_llvm_versions,
            full_build_off: (!build.full_build.get_ref())
                .then(|| document.place(&build.full_build)),
            matrix: Matrix::parse(&open(MATRIX_FILE)?)?,
            headers,
            entrypoints,
            linked_only_symbols,
        })
    }
}
