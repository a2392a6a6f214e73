//! Gives out tools, and first installs those that are missing if the user has allowed it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::install::Installer;
use super::llvm::Toolchain;
use super::ptxas::{PORTABLE, Ptxas};
use super::{sdk, search};
use crate::report::Reporter;
use crate::version::Version;

pub struct Toolbox<'a> {
    /// Where what comes from conda-forge goes.
    pub folder: PathBuf,
    /// Where the answers of compilers are kept.
    pub cache: PathBuf,
    /// Tools that the user has named, which turns the search for them off.
    pub clang: Option<&'a Path>,
    pub ptxas: Option<&'a Path>,
    pub may_install: bool,
    /// The command that errors offer when it may not.
    pub install_command: String,
    pub reporter: &'a Reporter,
}

impl Toolbox<'_> {
    pub fn toolchain(&self, version: Version) -> Result<Toolchain> {
        let query = search::Query {
            version,
            clang: self.clang,
            tools_folder: &self.folder,
            cache: &self.cache,
            install_command: &self.install_command,
        };
        let found = search::find(&query);
        let complete =
            |found: &Result<Toolchain>| found.as_ref().is_ok_and(Toolchain::has_every_tool);
        if complete(&found) || !self.may_install || !query.is_installable() {
            return found;
        }
        let installer = self.installer()?;
        // Another process may have installed it while this one waited.
        if !complete(&search::find(&query)) {
            installer.llvm(version)?;
        }
        search::find(&query)
    }

    /// NVIDIA's assemblers, oldest first.
    pub fn assemblers(&self) -> Result<Vec<Ptxas>> {
        match self.ptxas {
            Some(name) if name.as_os_str() == "none" => return Ok(Vec::new()),
            Some(name) => return Ok(vec![Ptxas::named(name)?]),
            None => {}
        }
        let suffices = |all: &[Ptxas]| all.first().is_some_and(|oldest| oldest.release <= PORTABLE);
        let found = Ptxas::all(&self.folder);
        if suffices(&found) || !self.may_install {
            return Ok(found);
        }
        let installer = self.installer()?;
        // Another process may have installed it while this one waited.
        if !suffices(&Ptxas::all(&self.folder)) {
            sdk::cuda(&self.folder).install(&installer)?;
        }
        Ok(Ptxas::all(&self.folder))
    }

    /// The folder of a CUDA toolkit.
    pub fn cuda(&self) -> Result<PathBuf> {
        let cuda = sdk::cuda(&self.folder);
        if self.may_install && cuda.find().is_none() {
            cuda.install(&self.installer()?)?;
        }
        cuda.find().map(Path::to_owned).with_context(|| {
            format!(
                "this needs CUDA\nhelp: set CUDA_PATH, or run `{}` with micromamba, mamba or conda on PATH",
                self.install_command
            )
        })
    }

    pub fn installer(&self) -> Result<Installer<'_>> {
        Installer::new(&self.folder, self.reporter)
    }
}
