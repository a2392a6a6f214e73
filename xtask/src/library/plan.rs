//! The steps that compile the library. docs/architecture.md gives the reason for each flag.

use std::path::Path;

use super::contents::{Library, STARTUP_SOURCE};
use crate::config::Vendor;
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::select::{Platform, Target};
use crate::toolchain::Toolchain;

/// A library and the Clang that compiles it. Each method adds steps to a graph.
#[derive(Clone, Copy)]
pub struct LibraryPlan<'a> {
    pub library: &'a Library,
    pub toolchain: &'a Toolchain,
}

impl LibraryPlan<'_> {
    /// It has its own part of the cache, so that going back to another Clang or choice of functions
    /// rebuilds nothing.
    pub fn new_graph(&self, cache: &Path) -> Graph {
        Graph::new(cache.join(format!(
            "clang-{}-{}",
            self.toolchain.version(),
            self.library.choice
        )))
    }

    /// A folder with the headers of direct programs and of the library's own sources.
    pub fn headers(&self, graph: &mut Graph) -> StepId {
        graph.find("include").unwrap_or_else(|| {
            let (label, interface) = ("the library's headers", self.library.interface.clone());
            let write =
                |interface: &std::sync::Arc<super::Interface>, _: &_| interface.direct_headers();
            graph.add(Step::function("include", label, Inputs::default(), interface, write))
        })
    }

    /// Bitcode for a GPU target, and an object for the host.
    pub fn image(&self, graph: &mut Graph, target: &Target) -> StepId {
        let extension = if target.is_host() { "o" } else { "bc" };
        let name = format!("images/{}.{extension}", target.label());
        let inputs = Inputs::of(self.library.unit.clone()).output("include", self.headers(graph));
        let compile = self.compile(target).flags("-c unit.c").output().cacheable();
        let id = graph.add(Step::commands(name, target.label(), inputs, vec![compile]));
        graph.artifact(id)
    }

    /// The host form, built with more flags for a test.
    pub fn instrumented(&self, graph: &mut Graph, name: &str, flags: &[&str]) -> StepId {
        let inputs = Inputs::of(self.library.unit.clone()).output("include", self.headers(graph));
        let compile = self.compile(&Target::Any(Platform::Host)).args(flags);
        let compile = compile.flags("-c unit.c").output().cacheable();
        graph.add(Step::commands(format!("images/{name}.o"), name, inputs, vec![compile]))
    }

    /// The crt1.o of direct programs.
    pub fn startup(&self, graph: &mut Graph, platform: &Platform) -> StepId {
        let inputs =
            Inputs::of(self.library.startup.clone()).output("include", self.headers(graph));
        let compile = self.compile(&Target::Any(platform.clone())).tracks_includes();
        let compile = compile.args(["-c", STARTUP_SOURCE]).output().cacheable();
        let folder = platform.folder();
        let (name, label) = (format!("startup/{folder}.o"), format!("crt1.o for {folder}"));
        let id = graph.add(Step::commands(name, label, inputs, vec![compile]));
        graph.artifact(id)
    }

    /// Clang with every flag that the library's sources need for `target`.
    pub fn compile(&self, target: &Target) -> Command {
        let clang = self
            .toolchain
            .bare_clang()
            .flags("-std=gnu17 -O2 -Wall -Wextra -Werror=date-time -fvisibility=hidden");
        let clang = clang.flags("-iquote libc -I include");
        let full_build = self.library.full_build;
        let clang = clang.args((!self.library.read_ahead).then_some("-DCGPU_NO_READ_AHEAD"));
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
}
