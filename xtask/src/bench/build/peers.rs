//! LLVM libc's CMake builds, timed.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use super::edits::{EDITS, Edit};
use super::timing::{median_of, seconds};
use crate::bench::peer_source;
use crate::engine::pool::{self, Event};
use crate::process::quietly;
use crate::toolchain::Toolbox;

/// All that LLVM libc 16 builds for GPUs.
pub const FUNCTIONS_OF_16: &str = "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower \
    isprint ispunct isspace isupper isxdigit toascii tolower toupper bcmp bzero memccpy memchr memcmp \
    memcpy memmove mempcpy memrchr memset stpcpy stpncpy strcat strchr strcmp strcpy strcspn strlcat \
    strlcpy strlen strncat strncmp strncpy strnlen strpbrk strrchr strspn strstr strtok strtok_r";

const PACKAGES: &str = "cmake ninja-build python3-yaml libzstd-dev zlib1g-dev clang-16 clang-tools-16 \
    llvm-16-dev clang-19 clang-tools-19 llvm-19-dev";

pub struct Peers {
    sources: [PathBuf; 2],
    jobs: usize,
}

/// One run of LLVM libc 19's build.
pub struct Generic {
    /// Configuring and building, for both vendors.
    pub cold: f64,
    /// Ninja with nothing to do, for one vendor.
    pub idle: f64,
    /// Ninja after each of `EDITS`, for one vendor.
    pub edited: Vec<f64>,
}

#[derive(Deserialize)]
struct CompileCommand {
    directory: PathBuf,
    command: String,
}

impl Peers {
    pub fn find(toolbox: &Toolbox, jobs: usize) -> Result<Self> {
        let shell = Shell::new()?;
        let packages: Vec<_> = PACKAGES.split(' ').map(str::to_owned).collect();
        if shell.cmd("dpkg").arg("--status").args(&packages).output().is_err() {
            ensure!(
                toolbox.may_install,
                "the peers need Debian's {PACKAGES}\nhelp: run `{}`",
                toolbox.install_command
            );
            toolbox.installer()?.apt(&packages)?;
        }
        let sources = [peer_source::llvm(toolbox, 16)?, peer_source::llvm(toolbox, 19)?];
        Ok(Self { sources, jobs })
    }

    /// The time of LLVM libc 16's compiles, and the processors that they are for. Debian's build of
    /// its header generator aborts, so the commands are taken from CMake and run directly.
    pub fn build_16(&self, folder: &Path) -> Result<(f64, BTreeSet<String>)> {
        let options =
            ["LIBC_GPU_BUILD=ON", "LLVM_INCLUDE_TESTS=OFF", "CMAKE_EXPORT_COMPILE_COMMANDS=ON"];
        configure(&self.sources[0], 16, folder, &options)?;
        let all: Vec<CompileCommand> =
            serde_json::from_slice(&fs_err::read(folder.join("compile_commands.json"))?)?;
        let for_function = |name: &str| {
            let found =
                all.iter().find(|compile| compile.command.contains(&format!(".{name}.dir/")));
            found.with_context(|| format!("LLVM libc 16 has no command for {name}"))
        };
        let compiles = FUNCTIONS_OF_16.split(' ').map(for_function).collect::<Result<Vec<_>>>()?;
        let processors =
            compiles[0].command.split(' ').filter_map(|word| word.strip_prefix("--offload-arch="));

        let work = |index: usize| {
            let (shell, CompileCommand { directory, command }) = (Shell::new()?, compiles[index]);
            shell.change_dir(directory);
            // Clang 16 leaves an empty folder there for each processor.
            cmd!(shell, "sh -c {command}").env("TMPDIR", folder).output()
        };
        let time = seconds(|| {
            let mut failure = None;
            pool::run(compiles.len(), self.jobs, work, |event| {
                if let Event::Finished(_, Err(error)) = event {
                    failure = Some(error);
                }
                ControlFlow::Continue(())
            });
            failure.map_or(Ok(()), |error| Err(error.into()))
        })?;
        Ok((time, processors.map(str::to_owned).collect()))
    }

    pub fn build_19(&self, folder: &Path) -> Result<Generic> {
        let (shell, jobs) = (Shell::new()?, self.jobs.to_string());
        let triples = ["nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"];
        let ninja = |triple: &str| -> Result<()> {
            let build = folder.join(triple);
            quietly(cmd!(shell, "ninja -C {build} -j {jobs} libc libcgpu"))
        };
        let build = |triple: &&str| {
            let targets = ["LLVM_RUNTIMES_TARGET", "LLVM_DEFAULT_TARGET_TRIPLE"]
                .map(|key| format!("{key}={triple}"));
            let options = [
                "LLVM_INCLUDE_TESTS=ON",
                "LIBC_USE_NEW_HEADER_GEN=ON",
                "LIBC_HDRGEN_EXE=/bin/false",
            ];
            let options = [&options[..], &[&targets[0], &targets[1]]].concat();
            configure(&self.sources[1], 19, &folder.join(triple), &options)?;
            // It would write its archives into the compiler's own folder.
            let rules = folder.join(triple).join("build.ninja");
            shell.write_file(
                &rules,
                shell.read_file(&rules)?.replace("/usr/lib/llvm-19/lib/libcgpu", "lib/libcgpu"),
            )?;
            ninja(triple)
        };
        let cold = seconds(|| triples.iter().try_for_each(build))?;
        let idle = median_of(7, || seconds(|| ninja(triples[0])))?;
        let rebuild = |edit: &Edit| edit.theirs.time(&self.sources[1], || ninja(triples[1]));
        Ok(Generic { cold, idle, edited: EDITS.iter().map(rebuild).collect::<Result<_>>()? })
    }
}

fn configure(source: &Path, major: u32, folder: &Path, options: &[&str]) -> Result<()> {
    let llvm = format!("/usr/lib/llvm-{major}");
    let common = format!(
        "CMAKE_BUILD_TYPE=Release LLVM_ENABLE_RUNTIMES=libc LLVM_LIBC_FULL_BUILD=ON \
         CMAKE_DISABLE_FIND_PACKAGE_Clang=ON Python3_EXECUTABLE=/usr/bin/python3 \
         CMAKE_C_COMPILER={llvm}/bin/clang CMAKE_CXX_COMPILER={llvm}/bin/clang++ \
         LLVM_DIR={llvm}/lib/cmake/llvm LLVM_BINARY_DIR={llvm}"
    );
    let defines =
        common.split(' ').chain(options.iter().copied()).map(|option| format!("-D{option}"));
    let shell = Shell::new()?;
    quietly(cmd!(shell, "cmake -G Ninja -S {source}/runtimes -B {folder} {defines...}"))?;
    Ok(())
}
