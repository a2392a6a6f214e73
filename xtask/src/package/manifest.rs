//! manifest.json: what a package holds.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files;
use crate::library::{LibraryPlan, UserLibrary};
use crate::select::Target;
use crate::version::Version;

pub const FILE: &str = "manifest.json";
/// Where `install` puts it, under a prefix that others use too.
pub const INSTALLED_FILE: &str = "share/cgpu/manifest.json";
const FORMAT: u32 = 1;

#[derive(Clone, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Manifest {
    pub format: u32,
    pub cgpu_version: String,
    pub clang_version: Version,
    /// As `--arch` takes them.
    pub processors: Vec<String>,
    pub functions: Vec<String>,
    pub read_ahead: bool,
    /// The version of each user's library, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub libraries: BTreeMap<String, String>,
    /// BLAKE3, of the keys above. The first release wrote none.
    pub description_checksum: Option<String>,
    /// BLAKE3, of every other file.
    pub checksums: BTreeMap<String, String>,
}

/// The step that writes the manifest of these `files`.
pub(super) fn add_steps(
    graph: &mut Graph,
    plan: LibraryPlan,
    libraries: &[UserLibrary],
    targets: &[Target],
    files: Inputs,
) -> StepId {
    let mut processors: Vec<_> = targets.iter().map(|target| target.arch().to_owned()).collect();
    processors.dedup();
    let heading = Manifest {
        format: FORMAT,
        cgpu_version: env!("CARGO_PKG_VERSION").to_owned(),
        clang_version: plan.toolchain.version(),
        processors,
        read_ahead: plan.library.read_ahead,
        functions: plan.library.interface.names(),
        libraries: libraries.iter().map(|it| (it.name.clone(), it.version.clone())).collect(),
        description_checksum: None,
        checksums: BTreeMap::new(),
    };
    graph.add(Step::function(FILE, FILE, files, heading, |heading, files| {
        let checksums = files.iter().map(|(path, bytes)| (path.clone(), files::checksum(bytes)));
        let manifest = Manifest { checksums: checksums.collect(), ..heading.clone() };
        Ok(files::bytes(manifest.into_text()?))
    }))
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&fs_err::read(path)?, path)
    }

    /// `path` is for messages.
    pub fn parse(text: &[u8], path: &Path) -> Result<Self> {
        let damaged = |cause: &dyn Display| {
            anyhow!(
                "{} is damaged, or is not a cgpu manifest: {cause}\n\
                 help: fetch or build the package again; in a prefix, remove this file and install again",
                path.display()
            )
        };
        let value: Value = serde_json::from_slice(text).map_err(|error| damaged(&error))?;
        if let Some(format) = value["format"].as_u64().filter(|format| *format > FORMAT.into()) {
            bail!(
                "{} has format {format}, and this cgpu reads up to {FORMAT}\nhelp: use a later cgpu",
                path.display()
            );
        }
        let manifest: Self = serde_json::from_value(value).map_err(|error| damaged(&error))?;
        ensure!(manifest.format > 0, damaged(&"there is no format 0"));
        if let Some(path) =
            manifest.checksums.keys().find(|it| !files::is_inside(it) || *it == FILE)
        {
            return Err(damaged(&format!("{path:?} cannot be a file of a package")));
        }
        Ok(manifest)
    }

    fn into_text(mut self) -> Result<String> {
        self.description_checksum = Some(description_checksum(&serde_json::to_vec(&self)?)?);
        Ok(serde_json::to_string_pretty(&self)? + "\n")
    }

    /// Those of the files in a package's folder that are no part of it.
    pub fn strangers(&self, paths: Vec<String>) -> impl Iterator<Item = String> {
        paths.into_iter().filter(|path| path != FILE && !self.checksums.contains_key(path))
    }
}

/// Of every key that no file's checksum vouches for, even one that a later release has added.
pub fn description_checksum(text: &[u8]) -> Result<String> {
    let mut keys: BTreeMap<String, Value> = serde_json::from_slice(text)?;
    keys.retain(|key, _| key != "checksums" && key != "description-checksum");
    Ok(files::checksum(&serde_json::to_vec(&keys)?))
}
