//! Finds NVIDIA's assembler, with which `package --nvcc` and `cc` compile PTX ahead of its use.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::search::existing;
use crate::engine::Command;

/// The CUDA that `--install-tools` gets. Every nvcc that is tested links what it compiles.
pub const PORTABLE: Release = Release(12, 4);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(u32, u32);

pub struct Ptxas {
    path: PathBuf,
    pub release: Release,
    /// What `--version` prints, which names the build.
    banner: String,
    help: String,
}

impl Ptxas {
    /// Those in the usual places, oldest first: nvlink reads no code from a later CUDA than its own.
    pub fn all(tools_folder: &Path) -> Vec<Self> {
        let tops = [tools_folder.join("cuda")].into_iter();
        let tops = tops.chain(std::env::var_os("CUDA_PATH").map(PathBuf::from));
        let tops = tops.chain([PathBuf::from("/usr/local/cuda")]);
        let nvcc = which::which("nvcc").ok().and_then(|nvcc| nvcc.canonicalize().ok());
        let places = tops.map(|top| top.join("bin/ptxas"));
        let places = places.chain(nvcc.map(|nvcc| nvcc.with_file_name("ptxas")));
        let places = existing(places.chain(which::which("ptxas")));
        let mut all: Vec<_> = places.iter().filter_map(|path| Self::ask(path)).collect();
        all.sort_by_key(|ptxas| ptxas.release);
        all
    }

    /// The one that `--ptxas` names.
    pub fn named(name: &Path) -> Result<Self> {
        let path = which::which(name).ok().and_then(|path| std::path::absolute(path).ok());
        path.and_then(|path| Self::ask(&path)).with_context(|| {
            format!(
                "--ptxas {} is not NVIDIA's assembler\nhelp: give the path of a CUDA's bin/ptxas, or `none`",
                name.display()
            )
        })
    }

    pub fn command(&self) -> Command {
        Command::identified(&self.path, self.banner.clone())
    }

    /// The nvlink of the same CUDA.
    pub fn linker(&self) -> Command {
        Command::new(&self.path.canonicalize().unwrap_or_default().with_file_name("nvlink"))
    }

    pub fn knows(&self, processor: &str) -> bool {
        self.help.contains(&format!("'{processor}'"))
    }

    fn ask(path: &Path) -> Option<Self> {
        let shell = Shell::new().ok()?;
        let output = |option| cmd!(shell, "{path} {option}").ignore_stderr().read().ok();
        let banner = output("--version").filter(|banner| banner.starts_with("ptxas"))?;
        let (major, minor) = banner.split_once("release ")?.1.split(',').next()?.split_once('.')?;
        let release = Release(major.parse().ok()?, minor.parse().ok()?);
        Some(Self { path: path.to_owned(), release, banner, help: output("--help")? })
    }
}

impl Display for Release {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}
