//! Our own builds, timed as a user starts them, on copies of the tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::edits::Edit;
use super::timing::{median_of, seconds};
use crate::process::quietly;
use crate::toolchain::Toolchain;
use crate::{files, tree};

pub struct Ours<'a> {
    /// The tree that is copied.
    original: &'a Path,
    jobs: usize,
    toolchain: &'a Toolchain,
    root: PathBuf,
}

pub struct Measured {
    pub seconds: f64,
    pub own_megabytes: f64,
    /// Of the hungriest process, compilers included.
    pub most_megabytes: f64,
}

impl<'a> Ours<'a> {
    pub fn copy(
        original: &'a Path,
        toolchain: &'a Toolchain,
        jobs: usize,
        root: PathBuf,
    ) -> Result<Self> {
        let shell = Shell::new()?;
        shell.create_dir(&root)?;
        let parts = tree::PARTS.iter().map(|part| original.join(part)).filter(|it| it.exists());
        quietly(cmd!(shell, "cp -RL {parts...} {root}"))?;
        Ok(Self { original, jobs, toolchain, root })
    }

    pub fn cold(&self, arguments: &[&str]) -> Result<Measured> {
        files::remove_folder(&self.root.join("target"))?;
        self.again(arguments)
    }

    pub fn again(&self, arguments: &[&str]) -> Result<Measured> {
        self.started_by(&[&std::env::current_exe()?.to_string_lossy()], arguments)
    }

    /// `None` outside a checkout, where there is no `cargo xtask`.
    pub fn again_through_cargo(&self, arguments: &[&str]) -> Result<Option<f64>> {
        let time = || Ok(self.started_by(&["cargo", "xtask"], arguments)?.seconds);
        self.original.join("xtask").exists().then(|| median_of(7, time)).transpose()
    }

    pub fn after_an_edit(&self, edit: &Edit, arguments: &[&str]) -> Result<f64> {
        edit.ours.time(&self.root, || self.again(arguments).map(drop))
    }

    /// Replaces the library with `count` generated functions, each a small parser.
    pub fn generate(&self, count: usize) -> Result<()> {
        let shell = Shell::new()?;
        shell.change_dir(&self.root);
        let mut rows = "[\"made.h\"]\n".to_owned();
        for index in 0..count {
            let prototype = format!("long made{index}(const char *text)");
            rows += &format!("made{index} = {{ prototype = \"{prototype}\" }}\n");
            let body = format!(
                "long sum = 0;\nfor (; *text; text++)\n  sum = *text > '9' ? sum ^ *text : sum * {index} + *text;\nreturn sum;"
            );
            shell.write_file(
                format!("libc/src/made/made{index}.c"),
                format!("#include <made.h>\n{prototype} {{\n{body}\n}}\n"),
            )?;
        }
        shell.write_file("config/gpu/entrypoints.toml", rows)?;
        shell.remove_path("config/components.toml")?;
        Ok(shell.write_file("config/gpu/headers.toml", "[headers.\"made.h\"]\n")?)
    }

    /// What the last package adds to `linker`'s link of a CUDA program that calls `strlen`,
    /// over one that has its own.
    pub fn added_link_seconds(&self, linker: &Toolchain, cuda: &Path) -> Result<f64> {
        const KERNEL: &str = "extern \"C\" __device__ size_t strlen(const char *text) BODY\n\
            __global__ void kernel(char *text) { *text = strlen(text); }\nint main() { kernel<<<1, 1>>>(0); }\n";
        let (shell, clang) = (Shell::new()?, &linker.clang);
        shell.change_dir(&self.root);
        shell.write_file("kernel.cu", KERNEL)?;
        let common = [
            "--driver-mode=g++",
            "-O2",
            "--offload-arch=sm_90",
            "--offload-new-driver",
            "-fgpu-rdc",
            "-foffload-lto",
        ];
        let link = |body: &str, library: Option<&Path>| {
            quietly(cmd!(
                shell,
                "{clang} {common...} --cuda-path={cuda} -DBODY={body} -c kernel.cu"
            ))?;
            // With no CUDA source on its command line, Clang does not pass the path on by itself.
            let path = format!("--cuda-path={}", cuda.display());
            let paths = &["-Xlinker", &path, "-Xlinker", &format!("--device-compiler={path}")];
            let link = || {
                cmd!(
                    shell,
                    "{clang} {common...} {paths...} --offload-link kernel.o {library...} -L{cuda}/lib64 -lcudart_static"
                )
            };
            median_of(5, || seconds(|| quietly(link())))
        };
        let with = link(";", Some(Path::new("target/cgpu/package/lib/libcgpu.a")))?;
        Ok(with - link("{ return *text ? 1 + strlen(text + 1) : 0; }", None)?)
    }

    fn started_by(&self, program: &[&str], arguments: &[&str]) -> Result<Measured> {
        let shell = Shell::new()?;
        shell.change_dir(self.original);
        let (root, clang) = (&self.root, &self.toolchain.clang);
        let (version, jobs) = (self.toolchain.version().to_string(), self.jobs.to_string());
        let (program, leading) = (program[0], &program[1..]);
        let command = cmd!(
            shell,
            "{program} {leading...} {arguments...} --root {root} --target-dir {root}/target --clang {clang}
             --llvm-version {version} -j {jobs} --quiet --message-format json"
        );
        let mut printed = String::new();
        let seconds = seconds(|| Ok(command.read().map(|text| printed = text)?))?;
        let finished: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
        let megabytes =
            |key: &str| finished[key].as_f64().map(|bytes| bytes / 1e6).context("no memory figure");
        let own_megabytes = megabytes("peak-bytes")?;
        Ok(Measured {
            seconds,
            own_megabytes,
            most_megabytes: own_megabytes.max(megabytes("tools-peak-bytes")?),
        })
    }
}
