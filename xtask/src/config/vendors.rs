//! xtask/data/vendors.toml, which explains each of these.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::version::Version;

pub static VENDORS: LazyLock<Vendors> = LazyLock::new(|| {
    toml::from_str(include_str!("../../data/vendors.toml")).expect("vendors.toml is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Vendors {
    pub processor_macros: Vec<String>,
    pub supplied_to_the_library: Vec<String>,
    pub supplied_to_programs: Vec<String>,
    pub called_intrinsics: Vec<String>,
    pub interpreted: Vec<String>,
    pub tested_briefly: Vec<String>,
    pub snapshots: Snapshots,
    pub nvcc: Nvcc,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Snapshots {
    pub first_behind: u32,
    pub readable: Version,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Nvcc {
    pub processor: String,
    pub ptx: String,
    pub most_registers: u32,
}
