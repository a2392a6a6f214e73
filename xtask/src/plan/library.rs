//! The steps that compile the library. docs/architecture.md gives the reason for each flag.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::{Command, Inputs, Step};
use crate::config::{Entrypoint, Vendor};
use crate::files::{self, Files};
use crate::headers;
use crate::select::{self, Platform, Target};
use crate::session::Session;
use crate::toolchain::Toolchain;

pub const STARTUP_SOURCE: &str = "libc/startup/crt1.c";

/// A set of entrypoints and the Clang that compiles them.
pub struct Library<'a> {
    pub session: &'a Session<'a>,
    pub toolchain: &'a Toolchain,
    pub entrypoints: Vec<&'a Entrypoint>,
    /// Its part of the cache, so that going back to another Clang or set rebuilds nothing.
    pub folder: PathBuf,
    /// The headers of libc/include, which are not generated.
    pub by_hand: Files,
    /// The public headers, under `include/`.
    pub headers: Files,
    pub unit: Arc<Inputs>,
    /// Whether a scan may read the whole aligned block that holds the end of a string.
    pub read_ahead: bool,
}

impl<'a> Library<'a> {
    pub fn new(
        session: &'a Session<'a>,
        toolchain: &'a Toolchain,
        entrypoints: Vec<&'a Entrypoint>,
    ) -> Result<Self> {
        let set = if entrypoints.len() == session.config.entrypoints.len() {
            "all".to_owned()
        } else {
            let names: Vec<_> = entrypoints.iter().map(|entrypoint| &*entrypoint.name).collect();
            files::short_checksum(names.join(" ").as_bytes())
        };
        let folder = session.folders.cache.join(format!("clang-{}-{set}", toolchain.version()));
        let by_hand = session.sources.headers("libc/include")?;
        let headers = headers::direct("include", &session.config.headers, &entrypoints, &by_hand)?;
        let mut files = session.sources.files(entrypoints.iter().map(|e| e.source.as_str()))?;
        files.extend(headers.clone());
        files.insert("unit.c".to_owned(), files::bytes(unit(&entrypoints)));
        let unit = Inputs::new(folder.join("inputs/library"), files);
        Ok(Self {
            session,
            toolchain,
            entrypoints,
            folder,
            by_hand,
            headers,
            unit,
            read_ahead: true,
        })
    }

    pub fn whole(session: &'a Session<'a>, toolchain: &'a Toolchain) -> Result<Self> {
        Self::new(session, toolchain, select::entrypoints(&[], &session.config, &session.sources)?)
    }

    /// Bitcode for a GPU target, and an object for the host.
    pub fn image(&self, target: &Target) -> Step {
        let extension = if target.is_host() { "o" } else { "bc" };
        Step {
            label: target.label(),
            inputs: self.unit.clone(),
            commands: vec![self.compile(target).flags("-c unit.c").output()],
            kept: Some(self.folder.join(format!("images/{}.{extension}", target.label()))),
        }
    }

    /// A platform's generic `image` as textual IR.
    pub fn as_text(&self, platform: &Platform, image: &files::Bytes) -> Step {
        let name = platform.folder();
        let print = self.clang().arg(format!("--target={name}"));
        let print = print.flags("-nogpulib -S -emit-llvm -Xclang -disable-llvm-passes image.bc");
        let image = Files::from([("image.bc".to_owned(), image.clone())]);
        Step {
            label: format!("IR for {name}"),
            inputs: Inputs::new(self.folder.join(format!("inputs/text-{name}")), image),
            commands: vec![print.output()],
            kept: Some(self.folder.join(format!("inline/{name}.ll"))),
        }
    }

    /// The host form, built with more flags for a test.
    pub fn instrumented(&self, name: &str, flags: &[&str]) -> Step {
        let compile = self.compile(&Target::Any(Platform::Host)).args(flags);
        Step {
            label: name.to_owned(),
            inputs: self.unit.clone(),
            commands: vec![compile.flags("-c unit.c").output()],
            kept: Some(self.folder.join(format!("images/{name}.o"))),
        }
    }

    /// The crt1.o of direct programs.
    pub fn startup(&self, platform: &Platform) -> Result<Step> {
        let mut files = self.session.sources.files([STARTUP_SOURCE])?;
        files.extend(self.headers.clone());
        let compile = self.compile(&Target::Any(platform.clone()));
        Ok(Step {
            label: format!("crt1.o for {}", platform.folder()),
            inputs: Inputs::new(self.folder.join("inputs/startup"), files),
            commands: vec![compile.args(["-c", STARTUP_SOURCE]).output()],
            kept: Some(self.folder.join(format!("startup/{}.o", platform.folder()))),
        })
    }

    /// Clang with every flag that the library's sources need for `target`.
    pub fn compile(&self, target: &Target) -> Command {
        let clang = self
            .clang()
            .flags("-std=gnu17 -O2 -Wall -Wextra -Werror=date-time -fvisibility=hidden");
        let clang = clang.flags("-iquote libc -I include");
        let full_build = self.session.config.full_build_off.is_none();
        let clang = clang.args((!self.read_ahead).then_some("-DCGPU_NO_READ_AHEAD"));
        let clang = clang.args(full_build.then_some("-nostdlibinc"));
        let clang = match target {
            Target::Exact { id, processor } => clang
                .flags("-fopenmp -fopenmp-cuda-mode")
                .arg(format!("--offload-arch={id}"))
                .flags("-foffload-lto --offload-device-only -emit-llvm -nogpuinc")
                .flags("-mllvm -openmp-opt-disable")
                .args(processor.ptx.iter().map(|ptx| format!("--cuda-feature=+ptx{ptx}"))),
            Target::Any(Platform::Gpu { triple, .. }) => {
                clang.arg(format!("--target={triple}")).flags("-flto -fconvergent-functions")
            }
            Target::Any(Platform::Host) => {
                clang.flags("-ffreestanding -fno-stack-protector -fPIC -ftls-model=initial-exec")
            }
        };
        match target.platform() {
            Platform::Gpu { vendor: Vendor::Nvidia, .. } => {
                clang.flags("-nogpulib --cuda-path=none")
            }
            Platform::Gpu { vendor: Vendor::Amd, .. } => {
                clang.flags("-nogpulib -Xclang=-mcode-object-version=none")
            }
            Platform::Host => clang,
        }
    }

    /// Clang without its vendor's config files, which add system folders and flags.
    pub fn clang(&self) -> Command {
        Command::new(&self.toolchain.clang).arg("--no-default-config")
    }
}

/// All the sources as one translation unit: starting Clang costs more than compiling a function.
fn unit(entrypoints: &[&Entrypoint]) -> String {
    let lines = |line: &dyn Fn(&Entrypoint) -> String| -> String {
        let mut lines: Vec<_> = entrypoints.iter().map(|entrypoint| line(entrypoint)).collect();
        lines.dedup();
        lines.concat()
    };
    let headers = lines(&|entrypoint| format!("#include <{}>\n", entrypoint.header));
    let weak = lines(&|entrypoint| format!("#pragma weak {}\n", entrypoint.declared));
    let sources = lines(&|entrypoint| format!("#include \"{}\"\n", entrypoint.source));
    format!(
        "/* OpenMP makes a pass for the host first, which has nothing to compile. */\n\
         #if !defined(_OPENMP) || defined(__NVPTX__) || defined(__AMDGPU__)\n\
         #ifdef _OPENMP\n#pragma omp begin declare target device_type(nohost)\n#endif\n\
         #define __CGPU_LIBRARY\n\
         {headers}{weak}{sources}\
         #ifdef _OPENMP\n#pragma omp end declare target\n#endif\n\
         #endif\n"
    )
}
