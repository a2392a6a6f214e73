use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use serde_json::json;

use super::invocation::Invocation;
use crate::library::{Library, LibraryPlan, compile_commands};
use crate::select::Target;
use crate::{cli, wording};

pub fn run(invocation: &Invocation, options: &cli::Build) -> Result<()> {
    let tree = invocation.tree()?;
    let toolchain = invocation.toolchain(&tree.config)?;
    let targets = invocation.targets(&options.arch, &tree.config, &toolchain)?;
    let engine = invocation.engine()?;
    let library = Library::read(&tree, &options.entrypoints, !options.no_read_ahead)?;

    let plan = LibraryPlan { library: &library, toolchain: &toolchain };
    let mut graph = plan.new_graph(&invocation.folders.cache);
    targets.iter().for_each(|target| _ = plan.image(&mut graph, target));
    compile_commands::write(plan, &mut graph, &targets, &invocation.folders)?;
    engine.run(&graph)?;
    finished(invocation, plan, &targets);
    Ok(())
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
