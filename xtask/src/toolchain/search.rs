//! Finds Clang and its tools, and holds them to the wanted release.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::llvm::Toolchain;
use super::{install, probe};
use crate::version::{OLDEST_MAJOR, Version};

/// What is wanted, and where to look.
pub struct Query<'a> {
    pub version: Version,
    /// `--clang`, which turns the search off.
    pub clang: Option<&'a Path>,
    /// Where `--install-tools` puts what it gets from conda-forge.
    pub tools_folder: &'a Path,
    pub cache: &'a Path,
    /// The command that would install what is missing.
    pub install_command: &'a str,
}

impl Query<'_> {
    /// Whether installing the release could satisfy it.
    pub fn is_installable(&self) -> bool {
        self.clang.is_none() && self.version.major >= OLDEST_MAJOR
    }
}

/// The matching-Clang guard.
pub fn find(query: &Query) -> Result<Toolchain> {
    let wanted = query.version;
    ensure!(
        wanted.major >= OLDEST_MAJOR,
        "Clang {wanted} is too old: the library needs Clang {OLDEST_MAJOR} or later\n\
             help: choose a later release with `--llvm-version X.Y.Z --install-tools`"
    );
    ensure!(
        query
            .clang
            .and_then(Path::file_name)
            .is_none_or(|name| !name.to_string_lossy().contains("++")),
        "--clang names a C++ driver, and the library is C\nhelp: give the `clang` that is beside it"
    );
    let candidates = match query.clang {
        Some(path) => vec![which::which(path).map_err(|_| {
            anyhow!("--clang {} is not a program\nhelp: give the path of a `clang`", path.display())
        })?],
        None => {
            let installed = install::conda_clang(query.tools_folder, wanted);
            existing(std::iter::once(installed).chain(usual_places(wanted.major)))
        }
    };
    let mut incomplete = None;
    for clang in &candidates {
        match probe::probe(clang, query.cache) {
            Ok(about) if about.version == wanted => {
                let toolchain = Toolchain { clang: clang.clone(), about };
                if toolchain.has_every_tool() {
                    return Ok(toolchain);
                }
                incomplete.get_or_insert(toolchain);
            }
            Err(error) if query.clang.is_some() => {
                bail!(
                    "{error:#}\nhelp: give --clang a Clang {wanted}, or use `--install-tools` in its place"
                )
            }
            _ => {}
        }
    }
    incomplete.ok_or_else(|| mismatch(query, candidates))
}

fn usual_places(major: u32) -> Vec<PathBuf> {
    let on_path = |name: String| which::which_all(name).into_iter().flatten();
    let from_variable = |name, rest| std::env::var_os(name).map(|top| Path::new(&top).join(rest));
    let prefixes = [
        format!("/usr/lib/llvm-{major}"),
        format!("/usr/lib/llvm{major}"),
        format!("/usr/lib64/llvm{major}"),
        format!("/usr/lib/llvm/{major}"),
        format!("/usr/local/llvm{major}"),
        format!("/opt/llvm-{major}"),
        "/opt/llvm".to_owned(),
        "/usr/local".to_owned(),
        "/opt/rocm/llvm".to_owned(),
    ];
    on_path(format!("clang-{major}"))
        .chain(on_path("clang".to_owned()))
        .chain(from_variable("CONDA_PREFIX", "bin/clang"))
        .chain(from_variable("ROCM_PATH", "llvm/bin/clang"))
        .chain(prefixes.map(|prefix| Path::new(&prefix).join("bin/clang")))
        .collect()
}

/// The paths that exist, one for each file behind them.
pub fn existing(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = std::collections::HashSet::new();
    let new = |path: &PathBuf| path.canonicalize().is_ok_and(|file| seen.insert(file));
    paths.into_iter().filter(new).filter_map(|path| std::path::absolute(path).ok()).collect()
}

fn mismatch(query: &Query, mut candidates: Vec<PathBuf>) -> anyhow::Error {
    let wanted = query.version;
    if query.clang.is_none() {
        let others = (OLDEST_MAJOR - 6..OLDEST_MAJOR + 20).flat_map(usual_places);
        candidates = existing(candidates.into_iter().chain(others));
    }
    let found: Vec<_> = candidates.iter().filter_map(|c| Some((probe::version(c)?, c))).collect();
    let listed: Vec<_> =
        found.iter().map(|(v, path)| format!("{v} ({})", path.display())).collect();
    let usable = found.iter().map(|(version, _)| *version).filter(|v| v.major >= OLDEST_MAJOR);
    anyhow!(
        "wanted Clang {wanted}, found {}\n\
         The library is LLVM bitcode, which is sure to link only with the release that wrote it.\n\
         help: to install Clang {wanted}, run {}`{}`\n\
         help: to build with another release, add `--llvm-version {}`",
        if listed.is_empty() { "none".to_owned() } else { listed.join(", ") },
        if query.clang.is_some() { "without --clang: " } else { "" },
        query.install_command,
        usable.max().map_or("X.Y.Z".to_owned(), |version| version.to_string()),
    )
}
