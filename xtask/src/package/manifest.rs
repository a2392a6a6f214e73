//! manifest.json: what a package holds.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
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
        checksums: BTreeMap::new(),
    };
    graph.add(Step::function(FILE, FILE, files, heading, |heading, files| {
        let checksums = files.iter().map(|(path, bytes)| (path.clone(), files::checksum(bytes)));
        let manifest = Manifest { checksums: checksums.collect(), ..heading.clone() };
        Ok(files::bytes(serde_json::to_string_pretty(&manifest)? + "\n"))
    }))
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let damaged = || format!("{} is damaged, or is not a cgpu manifest", path.display());
        let value: serde_json::Value =
            serde_json::from_slice(&fs_err::read(path)?).with_context(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|format| *format > FORMAT.into()) {
            bail!(
                "{} has format {format}, and this cgpu reads up to {FORMAT}\nhelp: use a later cgpu",
                path.display()
            );
        }
        let manifest: Self = serde_json::from_value(value).with_context(damaged)?;
        let inside = |path: &String| {
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        ensure!(manifest.checksums.keys().all(inside), damaged());
        Ok(manifest)
    }

    /// The files in a package's folder that are no part of it.
    pub fn strangers(&self, folder: &Path) -> Result<Vec<String>> {
        let mut paths = files::list(folder)?;
        paths.retain(|path| path != FILE && !self.checksums.contains_key(path));
        Ok(paths)
    }
}

/// The files of the package in `folder`, its manifest among them, if all are as that says. An
/// installed package shares its folder, so other files are no fault there.
pub fn verified_files(folder: &Path) -> Result<Files> {
    let found = [INSTALLED_FILE, FILE].into_iter().find(|name| folder.join(name).is_file());
    let name = found.with_context(|| {
        format!(
            "{} has no {FILE}\nhelp: give a package's folder, or a prefix that one is installed in",
            folder.display()
        )
    })?;
    let manifest = Manifest::read(&folder.join(name))?;
    let mut files = Files::from([(FILE.to_owned(), fs_err::read(folder.join(name))?.into())]);
    let mut faults = Vec::new();
    for (path, checksum) in &manifest.checksums {
        match std::fs::read(folder.join(path)) {
            Ok(content) if files::checksum(&content) == *checksum => {
                _ = files.insert(path.clone(), content.into())
            }
            Ok(_) => faults.push(format!("{path} has changed")),
            Err(error) => faults.push(format!("{path} cannot be read: {error}")),
        }
    }
    if name == FILE {
        faults.extend(
            manifest.strangers(folder)?.iter().map(|path| format!("{path} is not in the manifest")),
        );
    }
    ensure!(
        faults.is_empty(),
        "{} does not match its manifest:\n  {}\nhelp: unpack, install or build it again",
        folder.display(),
        faults.join("\n  ")
    );
    Ok(files)
}
