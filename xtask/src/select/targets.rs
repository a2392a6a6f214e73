//! `--arch`: processors, target IDs and groups.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::config::{Config, Matrix, Processor, Vendor};
use crate::version::Version;
use crate::wording;

/// What one image of the library is compiled for.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub enum Target {
    /// One processor. `id` is its name, followed by any AMD target features.
    Exact { id: String, processor: Processor },
    /// Any processor of a vendor, or this machine's CPU.
    Any(Class),
}

/// A vendor's GPUs, or the host. Its processors share the optimised library, the
/// headers, a `libc.a` and a `crt1.o`.
#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Class {
    Gpu { vendor: Vendor, triple: String },
    Host,
}

impl Class {
    pub fn of(processor: &Processor) -> Self {
        Self::Gpu { vendor: processor.vendor, triple: processor.triple.clone() }
    }

    pub fn vendor(&self) -> Option<Vendor> {
        match self {
            Self::Gpu { vendor, .. } => Some(*vendor),
            Self::Host => None,
        }
    }

    /// Its folder in a package's `include` and `lib`. The host's is not its triple, because Clang
    /// would then take this library for the system's.
    pub fn folder(&self) -> &str {
        match self {
            Self::Gpu { triple, .. } => triple,
            Self::Host => "host",
        }
    }
}

impl Target {
    pub fn exact(processor: &Processor) -> Self {
        Self::Exact { id: processor.name.clone(), processor: processor.clone() }
    }

    pub fn class(&self) -> Class {
        match self {
            Self::Exact { processor, .. } => Class::of(processor),
            Self::Any(class) => class.clone(),
        }
    }

    /// The word that `--arch` and an offload container know it by.
    pub fn arch(&self) -> &str {
        match self {
            Self::Exact { id, .. } => id,
            Self::Any(Class::Gpu { .. }) => "generic",
            Self::Any(Class::Host) => "host",
        }
    }

    /// The same, without AMD's target features.
    pub fn processor_name(&self) -> &str {
        self.arch().split(':').next().unwrap_or_default()
    }

    /// A name that no other target has.
    pub fn label(&self) -> String {
        match self {
            Self::Any(Class::Gpu { triple, .. }) => format!("generic-{triple}"),
            _ => self.arch().to_owned(),
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self, Self::Any(Class::Host))
    }
}

pub fn classes(targets: &[Target]) -> BTreeSet<Class> {
    targets.iter().map(Target::class).collect()
}

/// The processors among `targets`, and then the generic target of each class.
pub fn with_generic(targets: &[Target]) -> Vec<Target> {
    let exact = targets.iter().filter(|target| matches!(target, Target::Exact { .. }));
    exact.cloned().chain(classes(targets).into_iter().map(Target::Any)).collect()
}

pub struct Chosen {
    /// In the matrix's order, then generic, then host: the order of the list changes nothing.
    pub targets: Vec<Target>,
    /// The processors that this Clang does not know.
    pub left_out: Vec<String>,
    /// The first of those that was named outright, not through a group.
    unknown: Option<String>,
}

/// `native` gives the names of this machine's GPUs, and is called only if the list asks for them.
pub fn targets(
    lists: &[String],
    config: &Config,
    clang: Version,
    native: impl Fn() -> Result<Vec<String>>,
) -> Result<Chosen> {
    let matrix = &config.matrix;
    let chosen = targets_where_known(lists, matrix, clang, native)?;
    let all_left_out = chosen.left_out.first().filter(|_| chosen.targets.is_empty());
    if let Some(processor) =
        chosen.unknown.as_ref().or(all_left_out).and_then(|name| matrix.processor(name))
    {
        let majors: Vec<_> = processor.clang.iter().map(u32::to_string).collect();
        bail!(
            "Clang {clang} does not know {}; Clang {} does\n\
             help: choose that release with `--llvm-version X.Y.Z --install-tools`",
            processor.name,
            majors.join(" or ")
        );
    }
    ensure!(
        !chosen.targets.is_empty(),
        "--arch names no processor\nhelp: try `--arch sm_90,gfx90a`"
    );
    if let Some(place) = &config.full_build_off
        && !chosen.targets.iter().all(Target::is_host)
    {
        return Err(place.error(
            "a GPU build needs `full-build = true`: a GPU has no system C library to supply \
             the headers and functions that a partial build leaves out",
            "set it to true, or build only `--arch host`",
        ));
    }
    Ok(chosen)
}

/// The same, but a processor that this Clang does not know is left out even when it is named.
pub fn targets_where_known(
    lists: &[String],
    matrix: &Matrix,
    clang: Version,
    native: impl Fn() -> Result<Vec<String>>,
) -> Result<Chosen> {
    let (mut named_outright, mut in_groups) = (Vec::new(), Vec::new());
    for item in super::lists::items(lists).map(str::to_lowercase) {
        let in_group = |processor: &&Processor| match item.as_str() {
            "all" => true,
            "nvidia" => processor.vendor == Vendor::Nvidia,
            "amd" => processor.vendor == Vendor::Amd,
            group => matrix.groups.get(group).is_some_and(|names| names.contains(&processor.name)),
        };
        match item.as_str() {
            "host" => in_groups.push(Target::Any(Class::Host)),
            "generic" => in_groups.extend(matrix.processors.iter().map(Class::of).map(Target::Any)),
            "native" => {
                let gpus = native()?;
                ensure!(
                    !gpus.is_empty(),
                    "`--arch native` found no GPU on this machine\n\
                     help: name the processor, as in `--arch sm_90`, or check the GPU's driver"
                );
                for name in gpus {
                    named_outright.push(named(&name, matrix)?);
                }
            }
            group
                if Matrix::BUILT_IN_GROUPS.contains(&group)
                    || matrix.groups.contains_key(group) =>
            {
                in_groups.extend(matrix.processors.iter().filter(in_group).map(Target::exact));
            }
            id => named_outright.push(named(id, matrix)?),
        }
    }

    let unknown_name = |target: &Target| match target {
        Target::Exact { processor, .. } if !matrix.known(processor, clang.major) => {
            Some(processor.name.clone())
        }
        _ => None,
    };
    let unknown = named_outright.iter().find_map(unknown_name);
    let position = |target: &Target| match target {
        Target::Exact { processor, .. } => matrix.names().position(|name| name == processor.name),
        Target::Any(_) => Some(usize::MAX),
    };
    let keyed = named_outright
        .into_iter()
        .chain(in_groups)
        .map(|t| ((position(&t), t.class(), t.label()), t));
    let mut targets: Vec<_> = keyed.collect::<BTreeMap<_, _>>().into_values().collect();
    let left_out = targets.iter().filter_map(unknown_name).collect();
    targets.retain(|target| unknown_name(target).is_none());
    Ok(Chosen { targets, left_out, unknown })
}

fn named(id: &str, matrix: &Matrix) -> Result<Target> {
    let mut parts = id.split(':');
    let name = parts.next().unwrap_or_default();
    let Some(processor) = matrix.processor(name) else {
        let groups = Matrix::BUILT_IN_GROUPS.into_iter().chain(matrix.groups.keys().map(|g| &**g));
        // CMake and nvcc users write sm_90 as 90, 9.0 or compute_90.
        let number = name.trim_start_matches("compute_").replace('.', "");
        let numeric = number.starts_with(|c: char| c.is_ascii_digit());
        let meant = if numeric { format!("sm_{number}") } else { name.to_owned() };
        let otherwise = "arch-matrix.toml lists them, and `generic` serves any other";
        let cure = wording::closest(&meant, matrix.names().chain(groups), otherwise);
        bail!("unknown processor or group `{name}`\nhelp: {cure}");
    };

    // Clang spells a target ID with its features in alphabetical order.
    let mut features = BTreeMap::new();
    for setting in parts {
        let feature = setting.strip_suffix(['+', '-']).unwrap_or_default();
        let known = processor.features.iter().any(|known| known == feature);
        if !known || features.insert(feature, setting).is_some() {
            let cure = match processor.features.as_slice() {
                [] => format!("{name} has no target features; write `{name}`"),
                all => {
                    format!("give each of {} at most once, with + or - after it", all.join(", "))
                }
            };
            bail!("`{setting}` is not valid in the target ID `{id}`\nhelp: {cure}");
        }
    }
    let id = std::iter::once(name).chain(features.into_values()).collect::<Vec<_>>().join(":");
    Ok(Target::Exact { id, processor: processor.clone() })
}
