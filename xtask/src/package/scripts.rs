//! What Clang's recipes need besides the library. docs/clang-link.md gives the reasons.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::config::Vendor;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};
use crate::formats::symbols::Module;
use crate::select::Target;

/// Clang looks here, through `-B`, for its linker wrapper, and finds the script that stands before it.
pub const FOLDER: &str = "lib/cgpu/clang";

pub fn add_steps(graph: &mut Graph, members: &[(&Target, StepId)]) -> Inputs {
    let scripts = files::carry![
        "xtask/scripts":
        "bin/fatbinary",
        "bin/nvlink",
        "bin/ptxas",
        "clang-linker-wrapper",
        "cuda.sh",
        "kernels.awk",
        "limits.awk",
        "ptx.awk",
        "statics.awk",
    ];
    let nvidia = members.iter().filter(|(it, _)| it.class().vendor() == Some(Vendor::Nvidia));
    let images = nvidia.fold(Inputs::default(), |all, (it, image)| all.output(&it.label(), *image));
    let path = format!("{FOLDER}/functions");
    let list = Step::function(&path, &path, images, (), |(), images| list_functions(images));
    Inputs::default()
        .files(scripts.map(|(name, text)| (format!("{FOLDER}/{name}"), files::bytes(text))))
        .output(&path, graph.add(list))
}

/// The scripts tell the library's functions from a program's by this list.
fn list_functions(images: &Files) -> Result<Bytes> {
    let mut functions = BTreeSet::new();
    for image in images.values() {
        functions.extend(Module::of(image)?.unwrap_or_default().functions);
    }
    Ok(files::bytes(functions.iter().map(|name| format!("{name}\n")).collect::<String>()))
}
