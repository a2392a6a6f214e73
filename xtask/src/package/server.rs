//! The server of the host services, as a library for OpenMP, CUDA, HIP and nvcc programs.

use anyhow::Result;

use crate::config::RECIPES;
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files;
use crate::library::Interface;
use crate::toolchain::Toolchain;
use crate::tree::Tree;

const HEADER: &str = "cgpu_server.h";

/// Only a library that can attach to a server has use for one.
pub fn is_needed(interface: &Interface) -> bool {
    interface.entrypoints.iter().any(|entrypoint| entrypoint.needs_server)
}

/// Gives the object and the header. An object names no version of a glibc symbol, so it links with whichever the user has.
pub fn add_steps(
    graph: &mut Graph,
    toolchain: &Toolchain,
    tree: &Tree,
) -> Result<(StepId, Inputs)> {
    let compile = compile(toolchain.bare_clang()).flags("-fvisibility=hidden");
    let object = Step::commands("server.o", "the server", unit(tree)?, vec![compile.output()]);
    let object = graph.add_artifact(object);
    let folders = tree.layout.server;
    let header = format!("{}/{HEADER}", folders[folders.len() - 1]);
    let header = tree.sources.get(&header)?.content.clone();
    let path = format!("{}/{HEADER}", RECIPES.get("cgpu-openmp").include);
    Ok((object, Inputs::default().file(&path, header)))
}

/// The step that links it as a shared library, for Python. That one does depend on the builder's glibc.
pub fn add_shared(graph: &mut Graph, toolchain: &Toolchain, tree: &Tree) -> Result<StepId> {
    let link = toolchain.system_clang().flags("-shared -s -Wl,-Bsymbolic,--build-id=none");
    let commands = vec![
        compile(toolchain.bare_clang()).writes(".o"),
        link.reads(".o").arg("-lpthread").tracks_libraries().output(),
    ];
    Ok(graph.add_artifact(Step::commands(
        "server.so",
        "the server for Python",
        unit(tree)?,
        commands,
    )))
}

/// All its sources, and unit.c, which includes them.
fn unit(tree: &Tree) -> Result<Inputs> {
    let lists = tree.layout.server.iter().map(|folder| tree.sources.list(folder));
    let paths = lists.collect::<Result<Vec<_>>>()?.concat();
    let unit: String = paths.iter().map(|path| format!("#include \"{path}\"\n")).collect();
    let sources = tree.sources.files(paths.iter().map(String::as_str))?;
    Ok(Inputs::of(sources).file("unit.c", files::bytes(unit)))
}

fn compile(clang: Command) -> Command {
    let clang = clang.flags("-std=gnu17 -O2 -Wall -Wextra -fPIC -U_FORTIFY_SOURCE");
    clang.flags("-iquote libc -c unit.c").tracks_includes().cacheable()
}
