//! One release of Clang and its tools, as they were found.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xshell::{Shell, cmd};

use super::probe::Probe;
use super::tool::Tool;
use crate::engine::Command;
use crate::version::Version;

/// Variables through which the environment would add headers, libraries, flags or dates.
pub const IGNORED_VARIABLES: &[&str] = &[
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "CCC_OVERRIDE_OPTIONS",
    "COMPILER_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "SDKROOT",
    "SOURCE_DATE_EPOCH",
];

#[derive(Serialize, Deserialize)]
pub struct Toolchain {
    pub clang: PathBuf,
    pub about: Probe,
}

impl Toolchain {
    /// Clang without its vendor's config files, which add system folders and flags.
    pub fn bare_clang(&self) -> Command {
        self.system_clang().arg("--no-default-config")
    }

    /// Clang as it is set up to build programs for this machine.
    pub fn system_clang(&self) -> Command {
        self.command_of(&self.clang)
    }

    pub fn command(&self, tool: Tool) -> Result<Command> {
        Ok(self.command_of(self.tool(tool)?))
    }

    pub fn version(&self) -> Version {
        self.about.version
    }

    /// A tool is held to Clang's release only here, so that a job which does not use it can run.
    pub fn tool(&self, tool: Tool) -> Result<&Path> {
        let (wanted, clang) = (self.version(), self.clang.display());
        let (path, found) = self.about.tools.get(&tool).with_context(|| {
            format!(
                "{} {wanted} is not beside {clang} or on PATH\nhelp: run the command again with `--install-tools`",
                tool.name(),
            )
        })?;
        ensure!(
            *found == Some(wanted),
            "{} is from {}, but {clang} is Clang {wanted}\n\
             The tools pass bitcode to one another, so all must come from one release.\n\
             help: install LLVM {wanted} whole with `--install-tools`, or choose a complete release \
             with `--llvm-version X.Y.Z`",
            path.display(),
            found.map_or("no known LLVM release".to_owned(), |found| format!("LLVM {found}")),
        );
        Ok(path)
    }

    pub fn has_every_tool(&self) -> bool {
        self.about.has_every_tool()
    }

    /// The processor names of this machine's GPUs, as LLVM's own detectors give them.
    pub fn gpus(&self) -> Result<Vec<String>> {
        let shell = Shell::new()?;
        let mut names = Vec::new();
        for detector in ["nvptx-arch", "amdgpu-arch"].map(|name| self.about.bin.join(name)) {
            ensure!(
                detector.exists(),
                "{} is missing, so GPUs cannot be detected\n\
                 help: name the processor with --arch, or install clang-tools {}",
                detector.display(),
                self.version()
            );
            // A detector fails where its vendor's driver is not installed.
            let listing = cmd!(shell, "{detector}").ignore_stderr().read().unwrap_or_default();
            names.extend(listing.split_whitespace().map(str::to_owned));
        }
        Ok(names)
    }

    fn command_of(&self, program: &Path) -> Command {
        Command::identified(program, self.about.identity.clone()).ignoring(IGNORED_VARIABLES)
    }
}
