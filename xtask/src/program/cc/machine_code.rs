//! Compiles a large program's PTX ahead, so that it need not wait for the driver's compiler.

use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes};
use crate::toolchain::ptxas::Ptxas;

/// The driver compiles less than this in about a second.
pub const LARGE_PTX_BYTES: usize = 300_000;

/// Gives the PTX, a zero byte, and the cubin. The launcher falls back on the first for a later GPU.
pub fn add(graph: &mut Graph, ptxas: &Ptxas, processor: &str, name: &str, ptx: Bytes) -> StepId {
    // Without `-c`, each function whose address is taken is compiled again for every kernel.
    let assemble = ptxas.command().args(["-c", "-w", "-arch", processor, "program.ptx"]);
    let link = ptxas.linker().args(["-w", "-arch", processor]);
    let commands = vec![assemble.writes(".cubin"), link.reads(".cubin").output()];
    let inputs = Inputs::default().file("program.ptx", ptx);
    let cubin =
        graph.add(Step::commands("cubin", name, inputs.clone(), commands).verb("Assembling"));
    graph.add(Step::function("both", name, inputs.output("cubin", cubin), (), |(), it| {
        Ok(files::bytes([&it["program.ptx"][..], b"\0", &it["cubin"]].concat()))
    }))
}
