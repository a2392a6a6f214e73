//! The link of a direct program, for `cc`, `run` and the libc tests alike.
//!
//! For a GPU every object is bitcode. The objects are joined, their calls are led to the library,
//! what they need of the library is added, and the whole is optimised and compiled at once.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::names::Names;
use super::rewrite::{Stage, lower};
use crate::config::{Processor, VENDORS, Vendor};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files;
use crate::formats::ptx;
use crate::library::mends;
use crate::select::Target;
use crate::toolchain::{Tool, Toolchain};

/// What crt1.c gives the launcher. The rest of a GPU program is internal to it.
const KERNELS: &str = "-internalize-public-api-list=__cgpu_begin,__cgpu_main,__cgpu_end";
const PASSES: &str = "internalize,lto<O2>";

/// In instructions of IR, without the library's.
const LARGE_PROGRAM: usize = 4000;
/// About a CPU's limits for inlining and unrolling. For a GPU, LLVM multiplies the first by eleven.
pub(super) const MODEST_GROWTH: &str =
    "-inline-threshold=20 -amdgpu-inline-arg-alloca-cost=0 -unroll-threshold=150";

pub struct Link<'a> {
    pub toolchain: &'a Toolchain,
    /// A processor, or the host.
    pub target: &'a Target,
    /// Unique within a graph.
    pub name: &'a str,
    /// In their order, each with a file name for messages.
    pub objects: Vec<(String, StepId)>,
    pub image: StepId,
    pub startup: StepId,
    pub names: &'a Names,
    /// Whether the launcher will supply the sanitizers' run time.
    pub is_sanitized: bool,
}

impl Link<'_> {
    /// Gives PTX, an AMD code object or a shared object. None of them needs a vendor's SDK, and
    /// none can reach the system's C library.
    pub fn add(&self, graph: &mut Graph) -> Result<StepId> {
        let (inputs, commands) = match self.target {
            Target::Exact { id, processor } => {
                let joined = self.joined(graph, processor.vendor)?;
                let (&Self { toolchain, name, image, .. }, vendor) = (self, processor.vendor);
                let whole = Stage { toolchain, vendor, name, joined, image, passes: PASSES };
                let inputs = Inputs::default().output("", whole.add(graph)?);
                let inputs = inputs.output("inlining", self.inlining(graph, joined));
                (inputs, self.for_gpu(id, processor)?)
            }
            Target::Any(_) => {
                let script = files::bytes(self.names.linker_script());
                let inputs = self.object_files().output("libc.o", self.image);
                (inputs.file("names.ld", script), vec![self.for_host()?])
            }
        };
        let name = self.name;
        let step = Step::commands(format!("programs/{name}"), name, inputs, commands);
        let linked = graph.add_artifact(step.verb("Linking"));
        if self.target.class().vendor() == Some(Vendor::Nvidia) {
            let inputs = Inputs::default().output("ptx", linked);
            let check =
                Step::function(format!("checks/programs/{name}"), name, inputs, (), |(), files| {
                    check_resolved(&files["ptx"])
                });
            graph.add(check.verb("Checking"));
        }
        Ok(linked)
    }

    fn object_files(&self) -> Inputs {
        let inputs = Inputs::default().output("crt1.o", self.startup);
        self.objects.iter().fold(inputs, |all, (name, step)| all.output(name, *step))
    }

    fn with_objects(&self, command: Command) -> Command {
        command.args(self.objects.iter().map(|(name, _)| name)).arg("crt1.o")
    }

    /// The objects and the start-up code as one text of IR, which calls the library's symbols.
    fn joined(&self, graph: &mut Graph, vendor: Vendor) -> Result<StepId> {
        let name = self.name;
        let join = self.with_objects(self.toolchain.command(Tool::Link)?).arg("-S").output();
        let join = Step::commands(
            format!("links/{name}/joined.ll"),
            name,
            self.object_files(),
            vec![join],
        );
        let inputs = Inputs::default().output("ir", graph.add(join.verb("Joining")));
        Ok(graph.add(Step::function(
            format!("links/{name}/lowered.ll"),
            name,
            inputs,
            (self.names.clone(), vendor),
            |(names, vendor), files| {
                let ir = names.apply(std::str::from_utf8(&files["ir"])?);
                lower(mends::apply(&ir, *vendor), *vendor).map(files::bytes)
            },
        )))
    }

    /// The optimiser's flags, as a file. For a GPU it inlines functions eleven times as large as for a
    /// CPU, which suits a kernel. A large program would grow several times over, and take minutes to
    /// become machine code, so it gets about a CPU's limit.
    fn inlining(&self, graph: &mut Graph, joined: StepId) -> StepId {
        let (name, inputs) = (self.name, Inputs::default().output("ir", joined));
        graph.add(Step::function(format!("links/{name}/inlining"), name, inputs, (), |(), it| {
            // Debugging records are indented further, so `-g` changes nothing.
            let lines = memchr::memmem::find_iter(&it["ir"], "\n  ");
            let instructions = lines.filter(|at| it["ir"].get(at + 3) != Some(&b' ')).count();
            Ok(files::bytes(if instructions > LARGE_PROGRAM { MODEST_GROWTH } else { "" }))
        }))
    }

    fn for_host(&self) -> Result<Command> {
        let mut linker = OsString::from("--ld-path=");
        linker.push(self.toolchain.tool(Tool::Lld)?);
        let clang = self.toolchain.bare_clang().flags("-shared -nostdlib").arg(linker);
        let clang = clang.args((!self.is_sanitized).then_some("-Wl,--no-undefined"));
        // libgcc has the arithmetic that the processor lacks, such as a division of 128 bits.
        Ok(self.with_objects(clang).flags("libc.o names.ld -lgcc").output())
    }

    fn for_gpu(&self, id: &str, processor: &Processor) -> Result<Vec<Command>> {
        let toolchain = self.toolchain;
        let cpu = format!("-mcpu={}", processor.name);
        // From LLVM 24 a target ID's features travel in the bitcode, and the flag is refused.
        let settings = id.split(':').skip(1).filter(|_| toolchain.version().major < 24);
        let features = settings.map(|setting| {
            let (feature, sign) = setting.split_at(setting.len() - 1);
            format!("-mattr={sign}{feature}")
        });
        let features: Vec<_> =
            features.chain(processor.ptx.iter().map(|ptx| format!("-mattr=+ptx{ptx}"))).collect();
        // The library's image calls itself OpenMP, whose optimiser can take a volatile variable that
        // a jump comes back to for unchanged.
        let optimise = toolchain
            .command(Tool::Opt)?
            .args(["@options", "program", "-openmp-opt-disable", KERNELS, "@inlining", &cpu])
            .args(&features);
        let generate =
            toolchain.command(Tool::Llc)?.arg(&cpu).args(&features).reads(".optimised.bc");
        let mut commands = vec![optimise.writes(".optimised.bc")];
        match processor.vendor {
            Vendor::Nvidia => {
                // Later releases always do this, and no longer know the flag.
                let lower =
                    (toolchain.version().major < 20).then_some("--nvptx-lower-global-ctor-dtor");
                // It would call a function that nothing has, to convert an `__int128`.
                commands.push(generate.args(lower).arg("-expand-fp-convert-bits=64").output());
            }
            Vendor::Amd => {
                let lld = toolchain.command(Tool::Lld)?.flags("-shared --no-undefined");
                // LLVM 19 fails on a tail call through a pointer that differs between lanes. With the
                // older way to reach the stack, a choice between an address there and another can
                // come out wrong.
                let generate = generate.flags("-filetype=obj -relocation-model=pic");
                commands.push(
                    generate.flags("-disable-tail-calls -mattr=+enable-flat-scratch").writes(".o"),
                );
                commands.push(lld.reads(".o").output());
            }
        }
        Ok(commands)
    }
}

/// Refuses PTX that calls what nothing defines. It has met no linker, and the driver would only
/// say so on the machine with the GPU.
pub fn check_resolved(program: &[u8]) -> Result<()> {
    let is_supplied = |name: &&str| VENDORS.supplied_to_programs.iter().any(|it| it == name);
    if let Some(name) = ptx::undefined(ptx::text(program)).find(|name| !is_supplied(name)) {
        bail!("undefined symbol: {name}\nhelp: define it, or name the source file that does");
    }
    Ok(())
}
