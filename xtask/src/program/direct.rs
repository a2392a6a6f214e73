//! Direct programs, whose `main` runs on the library alone.

use std::ffi::OsString;

use anyhow::Result;

use super::link::{Link, MODEST_GROWTH};
use super::names::Names;
use super::rewrite;
use super::source::Program;
use crate::config::Vendor;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::library::{self, LibraryPlan};
use crate::select::Target;

/// What a direct program is compiled and linked with.
#[derive(Clone, Copy)]
pub struct Sysroot {
    pub headers: StepId,
    pub image: StepId,
    pub startup: StepId,
}

impl Sysroot {
    /// The same files as a package for `target` has.
    pub fn new(graph: &mut Graph, plan: LibraryPlan, target: &Target) -> Self {
        let image = plan.image(graph, target);
        library::check_symbols(graph, plan.library, target, image);
        Self { headers: plan.headers(graph), image, startup: plan.startup(graph, &target.class()) }
    }
}

/// What Clang compiles a direct program's sources with. They follow the program's own flags, and so
/// overrule them.
pub(super) fn compile_flags(target: &Target, program_flags: &[OsString]) -> Vec<String> {
    // Only the link knows whether the program is small enough to grow.
    let modest = MODEST_GROWTH.split(' ').map(|flag| format!("-mllvm={flag}"));
    let (own, fixed) = match target {
        // Clang would make the vendor's call of `printf`, and of `__builtin_sin` or `__builtin_powi` an
        // instruction that is inexact or missing.
        Target::Exact { id, processor } => (
            [processor.clang_flags(id), rewrite::compile_flags(program_flags), modest.collect()]
                .concat(),
            "-flto=full -fno-builtin-printf -fmath-errno -fcf-protection=none \
             -D__builtin_powi=__builtin_pow -D__builtin_powif=__builtin_powf",
        ),
        Target::Any(_) => {
            (library::host_thread_local_flags(), "-fno-lto -fPIC -fvisibility=hidden -fno-builtin")
        }
    };
    // Clang refuses arrays of variable length for NVIDIA, but does not tell the preprocessor.
    let no_arrays =
        (target.class().vendor() == Some(Vendor::Nvidia)).then_some("-D__STDC_NO_VLA__");
    let common = ["-nostdlibinc", "-fno-stack-protector"].into_iter().chain(no_arrays);
    own.into_iter().chain(fixed.split(' ').chain(common).map(str::to_owned)).collect()
}

/// Compiles and links one of the tree's programs for `target`, a processor or the host.
pub fn direct(
    graph: &mut Graph,
    plan: LibraryPlan,
    program: &Program,
    target: &Target,
    Sysroot { headers, image, startup }: Sysroot,
) -> Result<StepId> {
    let (toolchain, name) = (plan.toolchain, &program.name);
    let clang = toolchain.bare_clang().arg("-O2").args(&program.flags);
    let clang = clang
        .arg("-Qunused-arguments")
        .args(compile_flags(target, &program.flags))
        .flags("-isystem include -c");
    let inputs = Inputs::of(program.files.clone()).output("include", headers);
    let mut objects = Vec::new();
    for (index, source) in program.sources.iter().enumerate() {
        let compile = vec![clang.clone().arg(source).output().cacheable()];
        let step = Step::commands(format!("links/{name}/{index}.o"), name, inputs.clone(), compile);
        objects.push((format!("{index}.o"), graph.add(step)));
    }
    let names = &Names::new(&plan.library.interface.entrypoints, &target.class());
    let is_sanitized =
        program.flags.iter().any(|it| it.to_string_lossy().starts_with("-fsanitize"));
    Link { toolchain, target, name, objects, image, startup, names, is_sanitized }.add(graph)
}
