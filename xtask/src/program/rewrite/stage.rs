//! The steps between a program's joined objects and the optimiser.

use anyhow::Result;

use super::keywords::MARK;
use super::module::Module;
use super::{arena, attributes, jumps, thread_locals};
use crate::config::Vendor;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};
use crate::formats::symbols::BITCODE_MAGIC;
use crate::toolchain::{Tool, Toolchain};

/// A jump enters a function where its values may not dominate their uses, which a trip through memory
/// mends. Nothing may verify the module before that, as the reader of debug information would.
const REPAIR: &str =
    "-disable-verify -disable-auto-upgrade-debug-info -passes=function(reg2mem,mem2reg),verify,";

pub struct Stage<'a> {
    pub toolchain: &'a Toolchain,
    pub vendor: Vendor,
    /// The link's.
    pub name: &'a str,
    /// The program and its start-up code, as text.
    pub joined: StepId,
    pub image: StepId,
    /// What `opt` is to run on the result.
    pub passes: &'static str,
}

impl Stage<'_> {
    /// Adds what the program needs of the library, and rewrites the whole if it must. The step gives a
    /// folder for `opt @options program`.
    pub fn add(&self, graph: &mut Graph) -> Result<StepId> {
        let name = self.name;
        let inputs = Inputs::default().output("ir", self.joined);
        let prepared = format!("links/{name}/prepared");
        let prepare = Step::function(prepared, name, inputs, self.vendor, prepare);
        let inputs = Inputs::default().output("", graph.add(prepare)).output("libc.o", self.image);
        let link = self.toolchain.command(Tool::Link)?;
        let link = vec![link.flags("@options program --only-needed libc.o").output()];
        let link = Step::commands(format!("links/{name}/linked"), name, inputs, link);
        let inputs = Inputs::default().output("program", graph.add(link.verb("Joining")));
        // LLVM 19 lets a function for NVIDIA grow its stack, but not shrink it.
        let can_restore_stack = self.vendor == Vendor::Amd || self.toolchain.version().major >= 20;
        let settings = (self.passes, self.vendor, can_restore_stack);
        Ok(graph.add(Step::function(
            format!("links/{name}/whole"),
            name,
            inputs,
            settings,
            rewrite,
        )))
    }
}

/// Has the link take the helpers that the rewriting will call, and write text if there is any to do.
fn prepare(vendor: &Vendor, files: &Files) -> Result<Files> {
    let ir = std::str::from_utf8(&files["ir"])?;
    let mut helpers = Vec::new();
    if ir.contains(&format!("{}(", jumps::SETJMP)) {
        helpers.extend(jumps::HELPERS);
    }
    if *vendor == Vendor::Amd && arena::is_needed(ir)? {
        helpers.extend(arena::HELPERS);
    }
    // Their types do not matter.
    let request = |name: &&str| {
        format!(
            "declare void @__cgpu_{name}()\n@cgpu.request.{name} = constant ptr @__cgpu_{name}\n"
        )
    };
    let options = if helpers.is_empty() && !ir.contains(MARK) { "" } else { "-S" };
    let requests: String = helpers.iter().map(request).collect();
    Ok(with_options(files::bytes(ir.to_owned() + &requests), options))
}

fn rewrite(
    &(passes, vendor, can_restore_stack): &(&str, Vendor, bool),
    files: &Files,
) -> Result<Files> {
    let program = &files["program"];
    if program.starts_with(BITCODE_MAGIC) {
        return Ok(with_options(program.clone(), &format!("-passes={passes}")));
    }
    let mut module = Module::parse(std::str::from_utf8(program)?)?;
    attributes::allow_thread_state(&mut module);
    thread_locals::rewrite(&mut module)?;
    jumps::rewrite(&mut module, can_restore_stack)?;
    if vendor == Vendor::Amd && module.function("@__cgpu_arena_take").is_some() {
        arena::rewrite(&mut module);
    }
    Ok(with_options(files::bytes(module.to_string()), &format!("{REPAIR}{passes}")))
}

/// IR, and a response file for the tool that reads it.
fn with_options(program: Bytes, options: &str) -> Files {
    Files::from([("program".to_owned(), program), ("options".to_owned(), files::bytes(options))])
}
