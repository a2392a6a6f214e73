//! The TOML files, read and checked. docs/configuration.md describes them.

mod components;
mod document;
mod entrypoints;
mod headers;
mod matrix;
mod recipes;
mod signature;
mod vendors;

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use crate::version::{OLDEST_MAJOR, Version};
pub use components::{Component, Components};
use document::Document;
pub use document::Place;
pub use entrypoints::{Entrypoint, VendorForm};
pub use headers::Header;
pub use matrix::{Matrix, Processor, Vendor};
pub use recipes::RECIPES;
pub use signature::{Parameter, Signature};
pub use vendors::VENDORS;

pub const MATRIX_FILE: &str = "arch-matrix.toml";
const COMPONENTS_FILE: &str = "config/components.toml";

pub struct Config {
    pub llvm_version: Version,
    pub tested_llvm_versions: Vec<Version>,
    /// Where `full-build = false` is written, if it is.
    pub full_build_off: Option<Place>,
    pub matrix: Matrix,
    /// The headers that are on.
    pub headers: Vec<Header>,
    pub entrypoints: Vec<Entrypoint>,
    pub components: Components,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct BuildFile {
    llvm_version: Version,
    #[serde(default)]
    tested_llvm_versions: Vec<Spanned<Version>>,
    full_build: Spanned<bool>,
}

impl Config {
    pub fn load(root: &Path) -> Result<Self> {
        let open = |path| Document::read(&root.join(path));
        let document = open("config/build.toml")?;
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
        let mut headers = headers::parse(&open("config/gpu/headers.toml")?)?;
        let entrypoints = entrypoints::parse(&open("config/gpu/entrypoints.toml")?, &headers)?;
        let mut names: Vec<_> = entrypoints.iter().map(|entrypoint| &*entrypoint.name).collect();
        names.extend(headers.iter().map(|header| &*header.name));
        names.sort_unstable();
        let listed = root.join(COMPONENTS_FILE).exists().then(|| open(COMPONENTS_FILE));
        let components = Components::parse(listed.transpose()?.as_ref(), &names)?;
        headers.retain(|header| header.enabled);
        Ok(Self {
            llvm_version: build.llvm_version,
            tested_llvm_versions,
            full_build_off: (!build.full_build.get_ref())
                .then(|| document.place(&build.full_build)),
            matrix: Matrix::parse(&open(MATRIX_FILE)?)?,
            headers,
            entrypoints,
            components,
        })
    }
}
