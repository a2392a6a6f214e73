//! Ordinary executables on the system's C library.

use std::ffi::OsString;

use anyhow::Result;

use super::source::Program;
use crate::engine::{Graph, Inputs, StepId};
use crate::toolchain::Toolchain;
use crate::tree::Tree;

/// Builds `program`, and links the output of `object` in.
pub fn hosted(
    graph: &mut Graph,
    toolchain: &Toolchain,
    program: &Program,
    object: Option<StepId>,
) -> StepId {
    let clang = toolchain.system_clang().arg("-O2").args(&program.flags);
    let link = clang.clone().arg("-Qunused-arguments").tracks_libraries();
    let (mut commands, link) = program.compile_each(&clang.tracks_includes(), link);
    commands.push(link.args(object.map(|_| "more.o")).flags("-ldl -lpthread -lm").output());
    let inputs = object.into_iter().fold(Inputs::default(), |all, it| all.output("more.o", it));
    program.step(graph, inputs, commands)
}

/// The program that starts direct programs, under `name`, built with these extra flags.
pub fn launcher(
    graph: &mut Graph,
    toolchain: &Toolchain,
    tree: &Tree,
    name: &str,
    flags: &[&str],
) -> Result<StepId> {
    let paths = tree.sources.list(tree.layout.launcher)?;
    let common = ["-Wall", "-Wextra", "-iquote", "libc"];
    let program = Program {
        name: name.to_owned(),
        files: tree.sources.files(paths.iter().map(String::as_str))?,
        sources: paths.iter().map(OsString::from).collect(),
        flags: common.iter().chain(flags).map(OsString::from).collect(),
    };
    Ok(hosted(graph, toolchain, &program, None))
}
