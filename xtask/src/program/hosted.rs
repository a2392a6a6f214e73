//! Ordinary executables on the system's C library.

use std::ffi::{OsStr, OsString};

use anyhow::Result;

use super::source::Program;
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::toolchain::{Tool, Toolchain};
use crate::tree::Tree;

pub(super) const SYSTEM_LIBRARIES: &str = "-ldl -lpthread -lm";

/// Builds `program`, and links the output of `object` in.
pub fn hosted(
    graph: &mut Graph,
    toolchain: &Toolchain,
    program: &Program,
    object: Option<StepId>,
) -> StepId {
    let (mut commands, link) = compile_each(toolchain, program, linker(toolchain, &program.flags));
    commands.push(link.args(object.map(|_| "more.o")).flags(SYSTEM_LIBRARIES).output());
    let inputs = Inputs::of(program.files.clone());
    let (name, inputs) =
        (&program.name, object.into_iter().fold(inputs, |all, it| all.output("more.o", it)));
    graph.add_artifact(Step::commands(format!("programs/{name}"), name, inputs, commands))
}

/// The program that starts direct programs, under `name`, built with these extra flags.
pub fn launcher(
    graph: &mut Graph,
    toolchain: &Toolchain,
    tree: &Tree,
    name: &str,
    flags: &[&str],
) -> Result<StepId> {
    let object = launcher_object(graph, toolchain, tree, name, flags)?;
    let link = linker(toolchain, flags).arg("launcher.o").flags(SYSTEM_LIBRARIES).output();
    let inputs = Inputs::default().output("launcher.o", object);
    let step = Step::commands(format!("programs/{name}"), name, inputs, vec![link]);
    Ok(graph.add_artifact(step.verb("Linking")))
}

/// The same as one object, before its link.
pub(super) fn launcher_object(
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
    let (mut commands, join) = compile_each(toolchain, &program, toolchain.command(Tool::Lld)?);
    commands.push(join.arg("-r").output());
    let inputs = Inputs::of(program.files);
    Ok(graph.add(Step::commands(format!("links/{name}.o"), name, inputs, commands)))
}

fn linker(toolchain: &Toolchain, flags: &[impl AsRef<OsStr>]) -> Command {
    toolchain.system_clang().args(flags).arg("-Qunused-arguments").tracks_libraries()
}

/// Commands that compile each source, and `link` with their objects added.
fn compile_each(
    toolchain: &Toolchain,
    program: &Program,
    mut link: Command,
) -> (Vec<Command>, Command) {
    let clang = toolchain.system_clang().arg("-O2").args(&program.flags).tracks_includes();
    let mut commands = Vec::new();
    for (index, source) in program.sources.iter().enumerate() {
        let object = format!(".{index}.o");
        commands.push(clang.clone().arg("-c").arg(source).writes(&object).cacheable());
        link = link.reads(&object);
    }
    (commands, link)
}
