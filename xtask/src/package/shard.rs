//! Shards of a package's images, compiled on different machines and merged on one.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::manifest;
use super::plan::Images;
use crate::engine::{Graph, Step};
use crate::files::{self, Bytes, Files};
use crate::library::{LibraryPlan, UserLibrary};
use crate::select::{self, Shard, Target};
use crate::version::Version;

const FILE: &str = "shard.json";

/// What `package --shard` wrote.
#[derive(Serialize, Deserialize)]
pub struct ShardFolder {
    shard: Shard,
    pub origin: Origin,
    /// Of its images, in the order of their labels.
    checksums: Vec<String>,
    #[serde(skip)]
    folder: PathBuf,
}

/// All that decides the bytes of the images. Shards merge only if they agree on it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Origin {
    cgpu_version: String,
    pub clang_version: Version,
    compiler: String,
    sources: String,
    flags: String,
    pub arch: Vec<String>,
    pub entrypoints: Vec<String>,
    pub read_ahead: bool,
    pub nvcc: bool,
    /// The checksum of each user's library, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    libraries: BTreeMap<String, String>,
    /// The files that describe them, as the command line had them. A merge may name others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub descriptions: Vec<PathBuf>,
}

pub fn check_destination(folder: &Path) -> Result<()> {
    ensure!(
        !folder.join(manifest::FILE).exists(),
        "{} is a package\nhelp: give each shard a folder of its own",
        folder.display()
    );
    Ok(())
}

/// `images` are in the order of their labels.
pub fn write(folder: &Path, shard: Shard, origin: Origin, images: Vec<Bytes>) -> Result<()> {
    let checksums = images.iter().map(|image| files::checksum(image)).collect();
    let record = ShardFolder { shard, origin, checksums, folder: folder.to_owned() };
    let mut all: Files = (0..).map(image_file).zip(images).collect();
    all.insert(FILE.to_owned(), files::bytes(serde_json::to_string_pretty(&record)? + "\n"));
    files::write_owned(folder, &all)
}

/// Adds the shards' images to the graph, if `here` would have compiled the same.
pub fn merge(
    graph: &mut Graph,
    shards: &[ShardFolder],
    here: &Origin,
    libraries: &[UserLibrary],
    targets: &[Target],
) -> Result<Images> {
    let mut images = Images::new();
    for shard in shards {
        if let Some(difference) = shard.origin.difference(here) {
            bail!(
                "{shard} comes from {difference}, compared with this merge\nhelp: merge with the commit and the Clang that built the shards"
            );
        }
        let own = select::with_generic(&shard.shard.of(targets));
        let mut labels: Vec<_> = own.iter().map(Target::label).collect();
        labels.extend(libraries.iter().flat_map(|it| own.iter().map(|target| it.label(target))));
        labels.sort();
        for (position, label) in labels.into_iter().enumerate() {
            let image = shard.image(position).with_context(|| {
                format!("{shard} is damaged: its image for {label} is missing or changed\nhelp: build it again")
            })?;
            let step = graph.add(Step::given(&format!("merged/{label}"), image));
            images.insert(label, step);
        }
    }
    Ok(images)
}

impl Origin {
    pub fn new(
        plan: LibraryPlan,
        libraries: &[UserLibrary],
        targets: &[Target],
        nvcc: bool,
    ) -> Result<Self> {
        // Without the compiler's path, which may differ from one machine to the next.
        let flags = targets.iter().map(|target| plan.compile(target).fixed_words().split_off(1));
        Ok(Self {
            cgpu_version: env!("CARGO_PKG_VERSION").to_owned(),
            clang_version: plan.toolchain.version(),
            compiler: plan.toolchain.about.fingerprint()?,
            sources: plan.library.digest()?,
            flags: files::checksum(format!("{:?}", flags.collect::<Vec<_>>()).as_bytes()),
            arch: targets.iter().map(|target| target.arch().to_owned()).collect(),
            entrypoints: plan.library.interface.names(),
            read_ahead: plan.library.read_ahead,
            nvcc,
            libraries: libraries.iter().map(|it| (it.name.clone(), it.digest())).collect(),
            descriptions: libraries.iter().map(|it| it.description.clone()).collect(),
        })
    }

    /// The first thing that `other` has different, causes before their effects.
    fn difference(&self, other: &Self) -> Option<String> {
        let clangs = format!("compiler: Clang {}, not {}", self.clang_version, other.clang_version);
        let checks = [
            (self.cgpu_version == other.cgpu_version, "release of cgpu"),
            (self.clang_version == other.clang_version, &clangs),
            (self.compiler == other.compiler, "compiler: another build of the same release"),
            (self.arch == other.arch, "setting of --arch"),
            (self.entrypoints == other.entrypoints, "setting of --entrypoints"),
            (self.read_ahead == other.read_ahead, "setting of --no-read-ahead"),
            (self.nvcc == other.nvcc, "setting of --nvcc"),
            (self.libraries.keys().eq(other.libraries.keys()), "setting of --library"),
            (self.libraries == other.libraries, "state of the sources of --library"),
            (self.sources == other.sources, "state of the sources"),
            (self.flags == other.flags, "set of compiler flags"),
        ];
        checks.iter().find(|(same, _)| !same).map(|(_, what)| format!("a different {what}"))
    }
}

impl ShardFolder {
    /// Reads a whole set: each shard once, all of one origin.
    pub fn read_set(folders: &[PathBuf]) -> Result<Vec<Self>> {
        let shards = folders.iter().map(|folder| Self::read(folder)).collect::<Result<Vec<_>>>()?;
        let Some(first) = shards.first() else { return Ok(shards) };
        for (position, shard) in shards.iter().enumerate() {
            let cure =
                "help: build every shard from one commit, with one Clang and the same options";
            if let Some(difference) = shard.origin.difference(&first.origin) {
                bail!("{shard} comes from {difference}, compared with {first}\n{cure}");
            }
            ensure!(
                shard.shard.count == first.shard.count,
                "{shard} and {first} are of different divisions\n{cure}"
            );
            if let Some(twin) = shards[..position].iter().find(|other| other.shard == shard.shard) {
                bail!("{shard} repeats {twin}\nhelp: give each shard once");
            }
        }
        let count = first.shard.count;
        let all = (1..=count).map(|index| Shard { index, count });
        let missing = all.filter(|wanted| shards.iter().all(|it| it.shard != *wanted));
        let missing: Vec<_> = missing.map(|shard| shard.to_string()).collect();
        ensure!(
            missing.is_empty(),
            "missing: shard {}\nhelp: give every shard with --from",
            missing.join(", ")
        );
        Ok(shards)
    }

    fn image(&self, position: usize) -> Option<Bytes> {
        let image = std::fs::read(self.folder.join(image_file(position))).ok()?;
        (self.checksums.get(position) == Some(&files::checksum(&image))).then(|| image.into())
    }

    fn read(folder: &Path) -> Result<Self> {
        let shard = std::fs::read(folder.join(FILE))
            .ok()
            .and_then(|text| serde_json::from_slice::<Self>(&text).ok());
        let shard = shard.filter(|shard| shard.shard.is_valid()).with_context(|| {
            format!(
                "{} is not a shard, comes from another release of cgpu, or has a damaged {FILE}\nhelp: give a folder that this release's `package --shard` wrote",
                folder.display()
            )
        })?;
        Ok(Self { folder: folder.to_owned(), ..shard })
    }
}

impl Display for ShardFolder {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "shard {} in {}", self.shard, self.folder.display())
    }
}

/// Numbered, because CI systems refuse the colon of a target ID in an artifact's name.
fn image_file(position: usize) -> String {
    format!("image-{position}")
}
