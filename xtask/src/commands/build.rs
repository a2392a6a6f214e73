use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use serde_json::json;

use super::invocation::Invocation;
use crate::engine::Engine;
use crate::library::{Library, LibraryPlan, compile_commands};
use crate::select::Target;
use crate::toolchain::Toolchain;
use crate::tree::Tree;
use crate::version::Version;
use crate::{cli, wording};

/// What the options of `build` and `package` stand for.
pub struct Choice<'a> {
    pub tree: Tree,
    pub targets: Vec<Target>,
    pub engine: Engine<'a>,
    toolchain: Toolchain,
    library: Library,
}

pub fn run(invocation: &Invocation, options: &cli::Build) -> Result<()> {
    let choice = Choice::read(invocation, options, None)?;
    let (plan, targets) = (choice.plan(), &choice.targets);
    let mut graph = plan.new_graph(&invocation.folders.cache);
    targets.iter().for_each(|target| _ = plan.image(&mut graph, target));
    compile_commands::write(plan, &mut graph, targets, &invocation.folders)?;
    choice.engine.run(&graph)?;
    finished(invocation, plan, targets);
    Ok(())
}

impl<'a> Choice<'a> {
    /// `clang` takes the place of the version in the config.
    pub fn read(
        invocation: &Invocation<'a>,
        options: &cli::Build,
        clang: Option<Version>,
    ) -> Result<Self> {
        let tree = invocation.tree()?;
        let version = invocation.options.llvm_version.or(clang).unwrap_or(tree.config.llvm_version);
        let toolchain = invocation.toolbox().toolchain(version)?;
        let targets = invocation.targets(&options.arch, &tree.config, &toolchain)?;
        let engine = invocation.engine()?;
        let library = Library::read(&tree, &options.entrypoints, !options.no_read_ahead)?;
        Ok(Self { tree, targets, engine, toolchain, library })
    }

    pub fn plan(&self) -> LibraryPlan<'_> {
        LibraryPlan { library: &self.library, toolchain: &self.toolchain }
    }
}

pub fn finished(invocation: &Invocation, plan: LibraryPlan, targets: &[Target]) {
    let (names, clang) = (plan.library.interface.names(), plan.toolchain.version());
    let seconds = invocation.started.elapsed().as_secs_f64();
    let functions = wording::count(names.len(), "function");
    let processors = wording::count(targets.len(), "processor");
    invocation.reporter.status(
        "Finished",
        format!("{functions} for {processors} with Clang {clang} in {seconds:.2}s"),
    );
    invocation.reporter.event(json!({
        "reason": "finished",
        "clang-version": clang,
        "functions": names,
        "processors": targets.iter().map(Target::label).collect::<Vec<_>>(),
        "seconds": seconds,
        "peak-bytes": peak_bytes(UsageWho::RUSAGE_SELF),
        "tools-peak-bytes": peak_bytes(UsageWho::RUSAGE_CHILDREN),
    }));
}

fn peak_bytes(who: UsageWho) -> Option<i64> {
    getrusage(who).ok().map(|usage| usage.max_rss() * 1024)
}
