//! Direct programs, whose `main` runs on the library alone.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::source::Program;
use crate::config::{Processor, VENDORS, Vendor};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::formats::ptx;
use crate::library::{self, LibraryPlan};
use crate::select::Target;
use crate::toolchain::{Tool, Toolchain};

/// What crt1.c gives the launcher. The rest of a GPU program is internal to it.
const KERNELS: &str = "-internalize-public-api-list=__cgpu_begin,__cgpu_main,__cgpu_end";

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

/// Links `program` for `target`, a processor or the host: to PTX, an AMD code object or a shared
/// object. None of them needs a vendor's SDK, and none can reach the system's C library.
pub fn direct(
    graph: &mut Graph,
    toolchain: &Toolchain,
    program: &Program,
    target: &Target,
    sysroot: Sysroot,
) -> Result<StepId> {
    let clang =
        toolchain.bare_clang().flags("-O2 -nostdlibinc -isystem include").args(&program.flags);
    let commands = match target {
        Target::Exact { id, processor } => for_gpu(toolchain, program, clang, id, processor)?,
        Target::Any(_) => vec![for_host(toolchain, program, clang)?],
    };
    let inputs = Inputs::default()
        .output("include", sysroot.headers)
        .output("libc.o", sysroot.image)
        .output("crt1.o", sysroot.startup);
    let linked = program.step(graph, inputs, commands);
    if target.class().vendor() == Some(Vendor::Nvidia) {
        let (name, inputs) = (&program.name, Inputs::default().output("ptx", linked));
        let check =
            Step::function(format!("checks/programs/{name}"), name, inputs, (), |(), files| {
                check_resolved(&files["ptx"])
            });
        graph.add(check.verb("Checking"));
    }
    Ok(linked)
}

/// Refuses PTX that calls what nothing defines. It has met no linker, and the driver would only
/// say so on the machine with the GPU.
pub fn check_resolved(program: &[u8]) -> Result<()> {
    let is_supplied = |name: &&str| VENDORS.supplied_to_programs.iter().any(|it| it == name);
    let text = std::str::from_utf8(program).unwrap_or_default();
    if let Some(name) = ptx::undefined(text).find(|name| !is_supplied(name)) {
        bail!("undefined symbol: {name}\nhelp: define it, or name the source file that does");
    }
    Ok(())
}

fn for_host(toolchain: &Toolchain, program: &Program, clang: Command) -> Result<Command> {
    let mut linker = OsString::from("--ld-path=");
    linker.push(toolchain.tool(Tool::Lld)?);
    let sanitized =
        program.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-fsanitize"));
    Ok(clang
        .flags("-fPIC -fvisibility=hidden -fno-stack-protector -ftls-model=initial-exec")
        .flags("-fno-builtin -shared -nostdlib")
        .arg(linker)
        // The launcher holds the sanitizers' run time.
        .args((!sanitized).then_some("-Wl,--no-undefined"))
        .args(&program.sources)
        .flags("crt1.o libc.o")
        .output())
}

fn for_gpu(
    toolchain: &Toolchain,
    program: &Program,
    clang: Command,
    id: &str,
    processor: &Processor,
) -> Result<Vec<Command>> {
    let clang = clang.args(processor.clang_flags(id)).flags("-flto");
    let (mut commands, link) = program.compile_each(&clang, toolchain.command(Tool::Link)?);
    let cpu = format!("-mcpu={}", processor.name);
    // From LLVM 24 a target ID's features travel in the bitcode, and the flag is refused.
    let settings = id.split(':').skip(1).filter(|_| toolchain.version().major < 24);
    let features = settings.map(|setting| {
        let (feature, sign) = setting.split_at(setting.len() - 1);
        format!("-mattr={sign}{feature}")
    });
    let features: Vec<_> =
        features.chain(processor.ptx.iter().map(|ptx| format!("-mattr=+ptx{ptx}"))).collect();
    let optimise = toolchain
        .command(Tool::Opt)?
        .args(["-passes=internalize,lto<O2>", KERNELS, &cpu])
        .args(&features);
    let generate = toolchain.command(Tool::Llc)?.arg(&cpu).args(&features).reads(".optimised.bc");
    commands.push(link.flags("crt1.o libc.o").writes(".linked.bc"));
    commands.push(optimise.reads(".linked.bc").writes(".optimised.bc"));
    match processor.vendor {
        Vendor::Nvidia => {
            // Later releases always do this, and no longer know the flag.
            let lower =
                (toolchain.version().major < 20).then_some("--nvptx-lower-global-ctor-dtor");
            commands.push(generate.args(lower).output());
        }
        Vendor::Amd => {
            commands.push(generate.flags("-filetype=obj -relocation-model=pic").writes(".o"));
            commands.push(
                toolchain.command(Tool::Lld)?.flags("-shared --no-undefined").reads(".o").output(),
            );
        }
    }
    Ok(commands)
}
