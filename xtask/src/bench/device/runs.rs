//! Runs the programs of a folder. One that fails costs only its own timings, and those that need it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::groups::{Choice, Compiler, Program};
use super::results::{Absent, Measured, Measurement};
use crate::report::Reporter;

/// The status with which the system's loader refuses a program.
const CANNOT_LOAD: i32 = 127;

enum Run {
    Measured(Vec<Measurement>),
    Skipped(String),
}

/// `unbuilt` has the reason for each program that is not in the folder.
pub fn all(
    folder: &Path,
    choice: &Choice,
    unbuilt: &BTreeMap<String, String>,
    reporter: &Reporter,
) -> (Vec<Measured>, Absent) {
    let (mut measured, mut absent) = (Vec::new(), Absent::default());
    for program in &choice.programs {
        let name = program.name();
        let run = if let Some(reason) = unbuilt.get(&name) {
            Ok(Run::Skipped(reason.clone()))
        } else if let Some(needed) = program.needs().find(|it| absent.contains(it)) {
            Ok(Run::Skipped(format!("it is compared with {needed}, which gave no timings")))
        } else {
            reporter.status("Measuring", &name);
            one(folder, program, choice.cases)
        };
        match run {
            Ok(Run::Measured(all)) => measured.extend(all.into_iter().map(|it| (program.side, it))),
            Ok(Run::Skipped(reason)) => {
                reporter.note(format!("{name} is skipped: {reason}"));
                absent.skipped.insert(name, reason);
            }
            Err(error) => _ = absent.failed.insert(name, format!("{error:#}")),
        }
    }
    (measured, absent)
}

fn one(folder: &Path, program: &Program, cases: &str) -> Result<Run> {
    let shell = Shell::new()?;
    let scratch = shell.create_temp_dir()?;
    let (path, log) = (folder.join(program.name()), scratch.path().join("results"));
    let output = cmd!(shell, "{path} {log} {cases}").ignore_status().output()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let printed = printed.trim_end();
    if program.side.compiler == Compiler::OpenMp && output.status.code() == Some(CANNOT_LOAD) {
        let cure = "install Clang's OpenMP runtime, or name its folder in LD_LIBRARY_PATH";
        return Ok(Run::Skipped(format!("{cure} ({printed})")));
    }
    ensure!(output.status.success(), "{printed} ({})", output.status);
    let parse = |line| serde_json::from_str(line).with_context(|| format!("cannot read `{line}`"));
    let all: Vec<Measurement> = shell.read_file(log)?.lines().map(parse).collect::<Result<_>>()?;
    let wrong: Vec<_> = all.iter().filter(|it| it.wrong > 0).map(Measurement::name).collect();
    ensure!(wrong.is_empty(), "the output was wrong for {}", wrong.join("; "));
    Ok(Run::Measured(all))
}
