//! The OpenMP, CUDA and HIP programs that the Rust tests build: running and judging them.
//! xtask/tests/offload/kept.rs writes what is read here.

use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result};

use super::launches::{Machine, OffloadProgram};
use super::outcome::Outcome;
use super::tally::{Job, Tally};
use super::{driver, jobs};
use crate::program::Interpreter;
use crate::report::Reporter;

/// What the tests build those for NVIDIA for.
pub const PROCESSOR: &str = "sm_90";
/// The folder of shared libraries, beside those of the programs.
pub const LIBRARIES: &str = "libraries";

const SECONDS_ALLOWED: &str = "60";
/// The statuses of `timeout` when it has to stop a program.
const TIMED_OUT: [i32; 2] = [124, 137];
const LINES_SHOWN: usize = 12;
/// Most of a program's time goes in starting the driver.
const MOST_AT_ONCE: usize = 8;

/// Why this machine cannot run those for NVIDIA, if so.
pub fn obstacle() -> Option<String> {
    match driver::first_gpu() {
        Ok(found) if found == PROCESSOR => None,
        Ok(found) => Some(format!("the offload programs are for {PROCESSOR}, and this is {found}")),
        Err(reason) => Some(reason),
    }
}

pub fn count_as_linked(programs: &[OffloadProgram], reason: &str, tally: &mut Tally) {
    programs.iter().for_each(|program| tally.only_linked(&program.site, reason.to_owned()));
}

/// Runs them on the GPU, or else in `interpreter`. `top` holds the programs' folders.
pub fn run(
    programs: &[OffloadProgram],
    interpreter: Option<&Interpreter>,
    top: &Path,
    jobs: usize,
    reporter: &Reporter,
    tally: &mut Tally,
) -> Result<()> {
    let top = std::path::absolute(top)?;
    let inherited = std::env::var_os("LD_LIBRARY_PATH");
    let libraries =
        [top.join(LIBRARIES)].into_iter().chain(inherited.iter().flat_map(std::env::split_paths));
    let libraries = std::env::join_paths(libraries)?;
    let work = |index: usize| {
        let program = &programs[index];
        let mut command = Command::new("timeout");
        command.args(["--kill-after=2", SECONDS_ALLOWED]).args(&program.words);
        command.env("OMP_TARGET_OFFLOAD", "MANDATORY").env("LD_LIBRARY_PATH", &libraries);
        if let Some(interpreter) = interpreter {
            command.envs(interpreter.environment(&program.processor)?);
        }
        command.current_dir(top.join(&program.folder)).output().context("cannot start `timeout`")
    };
    let machine = if interpreter.is_some() { Machine::Interpreter } else { Machine::Gpu };
    let all: Vec<_> = programs
        .iter()
        .map(|it| Job { name: &it.name, site: &it.site, words: &it.words, machine })
        .collect();
    let judge = |index: usize, output: &Output| {
        vec![(programs[index].name.as_str(), judge(&programs[index], output))]
    };
    jobs::run_jobs(&all, jobs.min(MOST_AT_ONCE), work, judge, reporter, tally)
}

fn judge(program: &OffloadProgram, output: &Output) -> Outcome {
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let cause = if output.status.code().is_some_and(|code| TIMED_OUT.contains(&code)) {
        format!("it was stopped after {SECONDS_ALLOWED} seconds")
    } else if !output.status.success() {
        format!("it ended with {}", output.status)
    } else if let Some(text) = program.prints.iter().find(|text| !stdout.contains(*text)) {
        format!("it did not print {text:?}")
    } else {
        return Outcome::Passed;
    };
    let shown = stdout.lines().take(LINES_SHOWN).chain(stderr.lines().take(LINES_SHOWN));
    Outcome::Failed([cause.as_str()].into_iter().chain(shown).collect::<Vec<_>>().join("\n"))
}
