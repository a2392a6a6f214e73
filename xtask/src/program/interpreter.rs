//! Puts the interpreter of AMD code in the place of HIP's library. docs/interpreter.md describes it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::config::VENDORS;
use crate::files;
use crate::toolchain::{Tool, Toolchain};

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libamdhip64.so"));
/// An empty library that has HIP's symbol versions, and loads the other.
const VERSIONS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/versions.so"));
const HIP_LIBRARY: &str = "libamdhip64.so";
/// A program that is linked to HIP asks for the library of its major release.
const HIP_RELEASES: [u32; 3] = [5, 6, 7];

pub struct Interpreter {
    folder: PathBuf,
    objdump: PathBuf,
    seed: u64,
}

impl Interpreter {
    /// Writes the library into `cache`.
    pub fn new(toolchain: &Toolchain, cache: &Path, seed: u64) -> Result<Self> {
        let objdump = std::path::absolute(toolchain.tool(Tool::Objdump)?)?;
        let name = format!("interpreter-{}", files::short_checksum(LIBRARY));
        let folder = std::path::absolute(cache.join(name))?;
        files::replace(&folder.join(HIP_LIBRARY), LIBRARY)?;
        for release in HIP_RELEASES {
            files::replace(&folder.join(format!("{HIP_LIBRARY}.{release}")), VERSIONS)?;
        }
        Ok(Self { folder, objdump, seed })
    }

    pub fn knows(processor: &str) -> bool {
        VENDORS.interpreted.iter().any(|known| known == processor)
    }

    /// Refuses `what` unless one of `processors` is known, and gives the first that is.
    pub fn choose<'a>(what: &str, processors: &[&'a str]) -> Result<&'a str> {
        let chosen = processors.iter().copied().find(|processor| Self::knows(processor));
        let all = VENDORS.interpreted.join(", ");
        ensure!(
            !processors.is_empty(),
            "{what} has no code for an AMD GPU\nhelp: the interpreter knows {all}; build it for one"
        );
        chosen.with_context(|| {
            format!(
                "{what} is for {}, which cannot be interpreted\nhelp: the interpreter knows {all}",
                processors.join(", ")
            )
        })
    }

    /// The variables under which a program finds one GPU, an interpreted `processor`.
    pub fn environment(&self, processor: &str) -> Result<[(&'static str, OsString); 4]> {
        let inherited = std::env::var_os("LD_LIBRARY_PATH").filter(|list| !list.is_empty());
        let folders = inherited.iter().flat_map(std::env::split_paths);
        let folders = std::env::join_paths(std::iter::once(self.folder.clone()).chain(folders))
            .context("a library's path cannot have a colon\nhelp: give another --target-dir")?;
        Ok([
            ("LD_LIBRARY_PATH", folders),
            ("CGPU_INTERPRETER_OBJDUMP", self.objdump.clone().into()),
            ("CGPU_INTERPRETER_PROCESSOR", processor.into()),
            ("CGPU_INTERPRETER_SEED", self.seed.to_string().into()),
        ])
    }

    /// The same, as words for `env`.
    pub fn assignments(&self, processor: &str) -> Result<Vec<String>> {
        let assign = |(name, value): (_, OsString)| format!("{name}={}", value.display());
        Ok(self.environment(processor)?.map(assign).into())
    }
}

/// The AMD processors that a code object, or a program that holds some, was compiled for.
pub fn amd_processors(program: &[u8]) -> Vec<&str> {
    const TRIPLE: &[u8] = b"amdgcn-amd-amdhsa--";
    let mut names = Vec::new();
    for start in memchr::memmem::find_iter(program, TRIPLE) {
        let rest = &program[start + TRIPLE.len()..];
        let length =
            rest.iter().take_while(|it| it.is_ascii_alphanumeric() || **it == b'-').count();
        let name = std::str::from_utf8(&rest[..length]).unwrap_or_default();
        if name.starts_with("gfx") && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
