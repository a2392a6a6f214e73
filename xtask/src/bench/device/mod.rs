//! Times the library on an NVIDIA GPU beside its peers. docs/device-speed.md gives the method.

mod chart;
mod groups;
mod programs;
mod results;
mod runs;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::commands::Invocation;
use crate::program::emit;
use crate::report::Reporter;
use crate::{cli, files};
use results::Results;

const PLAN_FILE: &str = "bench.json";

/// What a folder of benchmarks holds.
#[derive(Serialize, Deserialize)]
struct Plan {
    programs: Vec<String>,
    /// Why some of them were not built.
    skipped: BTreeMap<String, String>,
    filter: Vec<String>,
}

pub fn run<'a>(
    invocation: impl FnOnce() -> Result<Invocation<'a>>,
    reporter: &Reporter,
    options: &cli::BenchDevice,
) -> Result<()> {
    if let Some(folder) = &options.replay {
        return measure(folder, reporter, options);
    }
    let invocation = invocation()?;
    let choice = groups::choose(&options.filter, &options.side)?;
    let (mut contents, skipped) = programs::build(&invocation, &options.arch, &choice.programs)?;
    let programs = choice.programs.iter().map(groups::Program::name).collect();
    let plan = Plan { programs, skipped, filter: options.filter.clone() };
    contents.insert(PLAN_FILE.to_owned(), files::bytes(serde_json::to_string_pretty(&plan)?));

    let Some(folder) = &options.emit else {
        return measure(
            emit::write_temporary(&invocation.folders.cache, &contents)?.path(),
            reporter,
            options,
        );
    };
    for (program, reason) in &plan.skipped {
        reporter.note(format!("{program} is skipped: {reason}"));
    }
    let words = ["bench", "device", "--replay", "./"].map(Into::into);
    contents.insert("cgpu".to_owned(), emit::this_tool()?);
    contents.insert("run".to_owned(), emit::script("cgpu", &words, &[]));
    emit::write(folder, &contents, reporter)
}

/// A missed target is a result. A wrong output is a failure.
fn measure(folder: &Path, reporter: &Reporter, options: &cli::BenchDevice) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let path = folder.join(PLAN_FILE);
    let plan: Plan = serde_json::from_slice(&fs_err::read(&path)?)
        .with_context(|| format!("{} is damaged; emit the folder again", path.display()))?;
    let filter = if options.filter.is_empty() { &plan.filter } else { &options.filter };
    let mut choice = groups::choose(filter, &options.side)?;
    choice.programs.retain(|program| plan.programs.contains(&program.name()));
    for side in &options.side {
        ensure!(
            choice.programs.iter().any(|program| program.side.name == side),
            "this folder has no such program for {side}\nhelp: it has {}",
            plan.programs.join(", ")
        );
    }

    let (measured, absent) = runs::all(&folder, &choice, &plan.skipped, reporter);
    let results = Results::new(&measured, &absent)?;
    let has_timings = !results.sides().is_empty();
    if has_timings {
        reporter.result(results.tables(), results.events());
    }
    if let Some(out) = options.out.as_ref().filter(|_| has_timings) {
        files::replace(&out.join("results.json"), &serde_json::to_vec_pretty(&results)?)?;
        files::replace(&out.join("chart.svg"), chart::draw(&results).as_bytes())?;
    }
    let failures: Vec<_> =
        absent.failed.iter().map(|(program, cause)| format!("{program} failed: {cause}")).collect();
    ensure!(
        failures.is_empty() || !measured.is_empty(),
        "{}\nhelp: the programs need an NVIDIA GPU of the chosen --arch, and its driver; \
         --emit writes a folder to take to one",
        failures.join("\n")
    );
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(
        has_timings,
        "no case matches `{}` in the programs that could run\n\
         help: give part of a function's name, or a group: {}",
        filter.join(" "),
        groups::names().join(", ")
    );
    Ok(())
}
