//! Asks a Clang what it is. The answer is kept until one of the compiler's files changes, because
//! starting LLVM's programs would take longer than a whole build with nothing to do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xshell::{Shell, cmd};

use super::tool::Tool;
use crate::files;
use crate::version::Version;

#[derive(Serialize, Deserialize)]
pub struct Probe {
    /// The first line of `--version`.
    pub banner: String,
    pub version: Version,
    /// The folder of the real compiler, behind any link or wrapper.
    pub bin: PathBuf,
    /// Clang's own headers and runtimes.
    pub resources: PathBuf,
    /// The other LLVM tools that were found, with their releases.
    pub tools: BTreeMap<Tool, (PathBuf, Option<Version>)>,
    /// Changes when the compiler does, even within one release.
    pub identity: String,
    watched: Vec<PathBuf>,
}

impl Probe {
    /// Whether all were found, and are of Clang's release.
    pub fn has_every_tool(&self) -> bool {
        let fits = |tool| self.tools.get(tool).is_some_and(|(_, it)| *it == Some(self.version));
        Tool::ALL.iter().all(fits)
    }

    /// Whether a saved answer still holds.
    pub fn is_current(&self) -> bool {
        self.has_every_tool() && self.identity == identity(&self.banner, &self.watched)
    }

    /// A checksum of the compiler's code. Unlike the identity, it is the same on every machine.
    pub fn fingerprint(&self) -> Result<String> {
        let clang = self.bin.join("clang");
        let mut hasher = blake3::Hasher::new();
        for path in llvm_libraries(&clang).iter().chain([&clang]) {
            hasher.update_reader(fs_err::File::open(path)?)?;
        }
        Ok(hasher.finalize().to_string())
    }
}

pub fn probe(clang: &Path, cache: &Path) -> Result<Probe> {
    let environment = ["PATH", "LD_LIBRARY_PATH", "LD_PRELOAD"].map(std::env::var_os);
    let key = files::short_checksum(format!("{clang:?} {environment:?}").as_bytes());
    let saved = cache.join("compilers").join(key);
    if let Some(probe) =
        std::fs::read(&saved).ok().and_then(|b| serde_json::from_slice::<Probe>(&b).ok())
        && probe.is_current()
    {
        return Ok(probe);
    }

    let probe = ask(clang)?;
    // A wrapper can start another compiler without changing, and a missing tool can turn up anywhere.
    let direct = clang.canonicalize()?.parent() == Some(&probe.bin);
    if direct && probe.has_every_tool() {
        // Without the saved answer the next run is only slower.
        let _ = serde_json::to_vec(&probe).map(|answer| files::replace(&saved, &answer));
    }
    Ok(probe)
}

/// The release of `clang`, if it is a Clang.
pub fn version(clang: &Path) -> Option<Version> {
    Version::of_clang(&output(clang, "--version").ok()?)
}

fn ask(clang: &Path) -> Result<Probe> {
    let text = output(clang, "--version")?;
    let banner = text.lines().next().unwrap_or_default().to_owned();
    let version = Version::of_clang(&text)
        .with_context(|| format!("{} is not LLVM's Clang: it says {banner:?}", clang.display()))?;
    let file = clang.canonicalize()?;
    let installed = text.lines().find_map(|line| line.strip_prefix("InstalledDir: "));
    let bin = installed.and_then(|folder| Path::new(folder).canonicalize().ok());
    let bin = bin.unwrap_or_else(|| file.with_file_name(""));
    let resources = PathBuf::from(output(clang, "-print-resource-dir")?);

    let mut tools = BTreeMap::new();
    for tool in Tool::ALL {
        let name = tool.name();
        let numbered = format!("{name}-{}", version.major);
        let places = [file.with_file_name(name), bin.join(name), numbered.into(), name.into()];
        // One of another release is kept only if there is no other, for the error that names it.
        for path in places.iter().flat_map(|place| which::which_all(place).into_iter().flatten()) {
            let found = output(&path, "--version").ok().and_then(|text| Version::of_tool(&text));
            if found == Some(version) {
                tools.insert(tool, (path, found));
                break;
            }
            tools.entry(tool).or_insert((path, found));
        }
    }

    let mut watched = vec![clang.to_owned(), bin.join("clang")];
    watched.extend(llvm_libraries(&bin.join("clang")));
    watched.extend(tools.values().map(|(path, _)| path.clone()));
    let headers = files::list(&resources.join("include")).unwrap_or_default().into_iter();
    watched.extend(headers.map(|name| resources.join("include").join(name)));
    Ok(Probe {
        identity: identity(&banner, &watched),
        banner,
        version,
        bin,
        resources,
        tools,
        watched,
    })
}

/// The `clang` file is a small launcher; the compiler is in these.
fn llvm_libraries(clang: &Path) -> Vec<PathBuf> {
    let listing = Shell::new().and_then(|shell| cmd!(shell, "ldd {clang}").ignore_stderr().read());
    let listing = listing.unwrap_or_default();
    let libraries = listing.lines().filter_map(|line| line.split_once(" => "));
    libraries
        .filter(|(name, _)| name.contains("clang") || name.contains("LLVM"))
        .filter_map(|(_, path)| Some(path.rsplit_once(" (")?.0.into()))
        .collect()
}

fn identity(banner: &str, paths: &[PathBuf]) -> String {
    let stamps: String = paths.iter().map(|path| files::stamp(path)).collect();
    files::checksum(format!("{banner}{stamps}").as_bytes())
}

fn output(program: &Path, option: &str) -> Result<String> {
    let shell = Shell::new()?;
    Ok(cmd!(shell, "{program} {option}").ignore_stderr().read()?)
}
