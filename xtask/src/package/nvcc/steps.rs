//! The steps from NVIDIA's generic image to PTX, machine code and the archive.
//!
//! A linked image reports the oldest target of its parts, and libraries such as CUB launch their
//! kernels by that. So the archive has PTX for each processor, beside any machine code.
//! The files of xtask/units/nvcc go with this program's way of packing, so it carries them itself.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::request::NvccRequest;
use crate::config::{Entrypoint, VENDORS};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
use crate::formats::fat_binary;
use crate::formats::ptx::{self, Sm};
use crate::formats::symbols::Module;
use crate::headers;
use crate::library::{Interface, LibraryPlan};
use crate::package::archives;
use crate::toolchain::{Tool, Toolchain};

const STAND_INS: &str = include_str!("../../../units/nvcc/stand_ins.c");
const REGISTER: &str = include_str!("../../../units/nvcc/register.c");

/// The package's files for nvcc and NVRTC. `image` is that of `request.generic`, and `users` are
/// those of the users' libraries.
pub fn add_steps(
    graph: &mut Graph,
    plan: LibraryPlan,
    request: &NvccRequest,
    image: StepId,
    users: &[StepId],
) -> Result<Inputs> {
    let reached = without_unreached(graph, plan, image, users)?;
    let inputs = Inputs::default().output("libc.bc", reached);
    let generate = llc(plan.toolchain)?.arg("libc.bc").output();
    let whole = Step::commands("nvcc/whole.ptx", "PTX for NVRTC", inputs.clone(), vec![generate]);
    let whole = renamed(graph, plan, "NVRTC", whole);
    let lean = renamed(graph, plan, "nvcc", lean_ptx(plan, request, inputs)?);
    Ok(archive(graph, plan.toolchain, request, "cgpu", lean).output("lib/cgpu.ptx", whole))
}

/// The archive of the library called `name`, from its PTX.
pub(super) fn archive(
    graph: &mut Graph,
    toolchain: &Toolchain,
    request: &NvccRequest,
    name: &str,
    ptx: StepId,
) -> Inputs {
    let mut parts = Inputs::default().output("ptx", ptx);
    for (sm, ptxas) in &request.ahead {
        parts = parts.output(&sm.name(), cubin(graph, name, *sm, ptxas.clone(), ptx));
    }
    let packed = graph.add(Step::function(
        format!("nvcc/{name}.packed"),
        format!("the fat binary of {name}"),
        parts,
        request.all.clone(),
        |all, parts| pack(all, parts),
    ));
    let object = object(graph, toolchain, name, packed);
    archives::plain(graph, &format!("lib/lib{name}-nvcc.a"), &[(name, object)])
}

/// The math functions, which nvcc takes from headers or from CUDA. They keep no state.
pub(super) fn math(plan: LibraryPlan) -> BTreeSet<String> {
    let Interface { headers, entrypoints, .. } = &*plan.library.interface;
    let is_direct = |name: &str| headers.iter().any(|it| it.name == name && !it.wrapped);
    let is_math = |it: &&Entrypoint| {
        it.on_host
            || !it.direct_only
                && is_direct(&it.header)
                && it.same_as.is_none()
                && it.symbol != it.name
    };
    entrypoints.iter().filter(is_math).map(|it| it.symbol.clone()).collect()
}

/// Every program of nvcc's carries the library's PTX. So that leaves out the math, and the functions
/// which only a direct program has a name for, unless one of `users` calls them.
fn without_unreached(
    graph: &mut Graph,
    plan: LibraryPlan,
    image: StepId,
    users: &[StepId],
) -> Result<StepId> {
    let direct = plan.library.interface.entrypoints.iter().filter(|it| it.direct_only);
    let (math, direct) = (math(plan), BTreeSet::from_iter(direct.map(|it| it.symbol.clone())));
    if math.is_empty() && direct.is_empty() {
        return Ok(image);
    }
    let inputs = Inputs::default().output("whole.bc", image);
    let add = |all: Inputs, (index, user): (usize, &_)| all.output(&format!("{index}.bc"), *user);
    let all = users.iter().enumerate().fold(inputs.clone(), add);
    let label = "the symbols for nvcc";
    let list = Step::function("nvcc/kept", label, all, (math, direct), |(math, direct), files| {
        let mut called = BTreeSet::new();
        for image in files.values() {
            let symbols = Module::of(image)?.unwrap_or_default().symbols.into_iter();
            called.extend(symbols.filter(|it| !it.defined).map(|it| it.name));
        }
        let module = Module::of(&files["whole.bc"])?.unwrap_or_default();
        let kept = module.defined().map(|it| &it.name).filter(|it| !math.contains(*it));
        let kept = kept.filter(|it| !direct.contains(*it) || called.contains(*it));
        Ok(files::bytes(kept.map(|it| format!("{it}\n")).collect::<String>()))
    });
    let inputs = inputs.output("kept", graph.add(list));
    let trim = plan.toolchain.command(Tool::Opt)?;
    // With `signal` gone, `globalopt` sees that `abort` has no handler to call through a pointer.
    let trim = trim
        .flags("-passes=internalize,globaldce,globalopt")
        .flags("-internalize-public-api-file=kept whole.bc");
    Ok(graph.add(Step::commands(
        "nvcc/kept.bc",
        "the library for nvcc",
        inputs,
        vec![trim.output()],
    )))
}

/// The library without its heap and errno, which nvcc's headers give to the files that use them.
fn lean_ptx(plan: LibraryPlan, request: &NvccRequest, inputs: Inputs) -> Result<Step> {
    let registers = format!("-DMOST_REGISTERS={}", VENDORS.nvcc.most_registers);
    let compile =
        plan.compile(&request.generic).arg(registers).flags("-fno-builtin -c stand_ins.c");
    // The first of two weak functions stays, and what only the other one used is left behind.
    let link = plan.toolchain.command(Tool::Link)?.reads(".own.bc").arg("libc.bc");
    let commands = vec![
        compile.writes(".own.bc").cacheable(),
        link.writes(".bc"),
        llc(plan.toolchain)?.reads(".bc").output(),
    ];
    let inputs = inputs.file("stand_ins.c", files::bytes(STAND_INS));
    Ok(Step::commands("nvcc/lean.ptx", "PTX for nvcc", inputs, commands))
}

/// The PTX that `generate` gives, with the names that nvcc's headers call the functions by.
fn renamed(graph: &mut Graph, plan: LibraryPlan, user: &str, generate: Step) -> StepId {
    let generated = graph.add_artifact(generate);
    graph.add(Step::function(
        format!("nvcc/for-{user}.ptx"),
        format!("the names in the PTX for {user}"),
        Inputs::default().output("ptx", generated),
        ptx_names(plan),
        |names, files| Ok(files::bytes(ptx::finish(std::str::from_utf8(&files["ptx"])?, names))),
    ))
}

/// The name in the archive of each of the library's symbols.
pub(super) fn ptx_names(plan: LibraryPlan) -> BTreeMap<String, String> {
    let entrypoints = plan.library.interface.entrypoints.iter();
    entrypoints.map(|it| (it.symbol.clone(), headers::ptx_name(it))).collect()
}

/// Relocatable machine code.
fn cubin(graph: &mut Graph, library: &str, sm: Sm, ptxas: Command, ptx: StepId) -> StepId {
    let name = sm.name();
    let source = graph.add(Step::function(
        format!("nvcc/{library}.{name}.ptx"),
        format!("PTX of {library} for {name}"),
        Inputs::default().output("ptx", ptx),
        sm,
        |sm, files| {
            Ok(files::bytes(sm.target_lines() + &ptx::body(std::str::from_utf8(&files["ptx"])?)))
        },
    ));
    let assemble = ptxas.args(ptxas_options().split(' ')).arg(format!("-arch={name}"));
    graph.add_artifact(Step::commands(
        format!("nvcc/{library}.{name}.cubin"),
        format!("{name} of {library} for nvcc"),
        Inputs::default().output("cgpu.ptx", source),
        vec![assemble.arg("cgpu.ptx").output()],
    ))
}

/// What register.c is compiled with: a fat binary for nvlink, and an entry of PTX for the driver.
fn pack(all: &[Sm], parts: &Files) -> Result<Files> {
    let ptx = fat_binary::Ptx::new(&ptx::body(std::str::from_utf8(&parts["ptx"])?))?;
    let cubin = |sm: &Sm| Some(fat_binary::cubin_entry(*sm, parts.get(&sm.name())?));
    let mut entries = all.iter().filter_map(cubin).collect::<Result<Vec<_>>>()?;
    let options = ptxas_options();
    entries.extend(all.iter().map(|sm| ptx.entry(*sm, &options).entry));
    let fat_binary::Retargetable { entry, target } = ptx.entry(all[0], &options);
    let sizes = format!(
        "-DENTRY_SIZE={} -DTARGET_AT={} -DTARGET_SIZE={}",
        entry.len(),
        target.start,
        target.len()
    );
    Ok(Files::from([
        ("all.fatbin".to_owned(), fat_binary::join(&entries).into()),
        ("ptx.entry".to_owned(), entry.into()),
        ("sizes.rsp".to_owned(), files::bytes(sizes)),
    ]))
}

/// A compiler cache must not answer this, since it does not see the files that the assembler reads.
fn object(graph: &mut Graph, toolchain: &Toolchain, name: &str, packed: StepId) -> StepId {
    let compile =
        toolchain.bare_clang().flags("-O2 -Wall -Wextra -fPIC -ffreestanding -nostdlibinc");
    // Every object of a link has a module name of its own, which is an identifier.
    let module = format!("-DMODULE=_{}", name.replace('_', "_0").replace('-', "_1"));
    graph.add_artifact(Step::commands(
        format!("nvcc/{name}.o"),
        format!("the object of {name} for nvcc"),
        Inputs::default().file("register.c", files::bytes(REGISTER)).output("", packed),
        vec![compile.arg(module).flags("@sizes.rsp -c register.c").output()],
    ))
}

/// For ptxas, whether it runs here, in nvlink or in the driver.
fn ptxas_options() -> String {
    format!("--compile-only -maxrregcount={}", VENDORS.nvcc.most_registers)
}

pub(super) fn llc(toolchain: &Toolchain) -> Result<Command> {
    let target =
        [format!("-mcpu={}", VENDORS.nvcc.processor), format!("-mattr=+ptx{}", VENDORS.nvcc.ptx)];
    Ok(toolchain.command(Tool::Llc)?.args(target).arg("--asm-verbose=false"))
}
