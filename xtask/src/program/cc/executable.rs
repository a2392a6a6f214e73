//! Links the launcher with a program's image, into one file that starts itself.

use anyhow::{Result, ensure};

use super::kit::Kit;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes};
use crate::formats::ptx;
use crate::formats::symbols::Module;
use crate::program::hosted::SYSTEM_LIBRARIES;

/// What units/carried.s defines, and runtime/launcher/carried.c looks for.
const CARRIED: &str = "cgpu_carried_image";

pub fn add(graph: &mut Graph, kit: &Kit, name: &str, image: Bytes) -> Result<StepId> {
    let launcher = kit.file("launcher.o")?;
    ensure!(
        Module::of(&launcher)?.unwrap_or_default().symbols.iter().any(|it| it.name == CARRIED),
        "this tree's launcher is older than `cgpu cc`\n\
         help: use `cgpu run`, or move your functions to a tree that this cgpu's `init` writes"
    );
    let inputs = Inputs::default()
        .file("launcher.o", launcher)
        .file("carried.s", files::bytes(include_str!("../../../units/carried.s")))
        // CMake reads what it has compiled, such as the size of a type, from a program's strings.
        .file("strings", ptx::strings(ptx::text(&image)).into())
        .file("image", image);
    let link =
        kit.toolchain.system_clang().flags("carried.s launcher.o").flags(SYSTEM_LIBRARIES).output();
    Ok(graph.add(Step::commands("executable", name, inputs, vec![link]).verb("Linking")))
}
