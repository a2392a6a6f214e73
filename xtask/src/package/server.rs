//! The server of the host services, as a library for OpenMP, CUDA, HIP and nvcc programs.

use anyhow::Result;

use crate::config::RECIPES;
use crate::engine::{Graph, Inputs, Step, StepId};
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
    let (sources, folders) = (&tree.sources, tree.layout.server);
    let paths = folders.iter().map(|it| sources.list(it)).collect::<Result<Vec<_>>>()?.concat();
    let unit: String = paths.iter().map(|path| format!("#include \"{path}\"\n")).collect();
    let inputs = Inputs::of(sources.files(paths.iter().map(String::as_str))?);
    let compile = toolchain
        .bare_clang()
        .flags("-std=gnu17 -O2 -Wall -Wextra -fPIC -fvisibility=hidden -U_FORTIFY_SOURCE")
        .flags("-iquote libc -c unit.c");
    let object = graph.add(Step::commands(
        "server.o",
        "the server",
        inputs.file("unit.c", files::bytes(unit)),
        vec![compile.tracks_includes().output().cacheable()],
    ));
    let object = graph.artifact(object);
    let header = sources.get(&format!("{}/{HEADER}", folders[folders.len() - 1]))?.content.clone();
    let path = format!("{}/{HEADER}", RECIPES.get("cgpu-openmp").include);
    Ok((object, Inputs::default().file(&path, header)))
}
