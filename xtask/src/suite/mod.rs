//! The libc tests and the offload programs: finding, building, running and counting them.
//! docs/testing.md describes how a test is written.

pub mod build;
pub mod discover;
mod driver;
pub mod luggage;
pub mod offload;
pub mod outcome;
pub mod rust;
pub mod tally;

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Output;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xshell::Shell;

use crate::execute::pool::{self, Event};
use crate::report::Reporter;
use outcome::Outcome;
use tally::Tally;

pub const FILE: &str = "suite.json";

/// A GPU reserves a stack for every thread that it could hold, for each program.
const MOST_AT_ONCE: usize = 4;

/// What to run in a folder of test programs.
#[derive(Default, Serialize, Deserialize)]
pub struct Suite {
    pub launches: Vec<Launch>,
    #[serde(default)]
    pub offload: Vec<offload::Program>,
    /// What was left out when the programs were built.
    pub skipped: Vec<Skip>,
}

#[derive(Serialize, Deserialize)]
pub struct Launch {
    /// Its folder of tests, and its threads.
    pub name: String,
    /// Its line in the summary, such as "sm_90, Clang 19.1.7".
    pub site: String,
    pub on_gpu: bool,
    pub words: Vec<String>,
    pub tests: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Skip {
    pub site: String,
    pub tests: Vec<String>,
    pub reason: String,
}

/// What the progress and the tally show of a command.
pub struct Job<'a> {
    name: &'a str,
    site: &'a str,
    words: &'a [String],
    on_gpu: bool,
}

impl Suite {
    /// Runs the libc tests.
    pub fn run(
        &self,
        folder: &Path,
        jobs: usize,
        reporter: &Reporter,
        tally: &mut Tally,
    ) -> Result<()> {
        let folder = std::path::absolute(folder)?;
        let work = |index: usize| {
            let shell = Shell::new()?;
            shell.change_dir(&folder);
            let words = &self.launches[index].words;
            // `env` finds a relative program from the new folder on every system.
            Ok(shell.cmd("env").args(words).ignore_status().output()?)
        };
        let all: Vec<_> = self
            .launches
            .iter()
            .map(|it| Job { name: &it.name, site: &it.site, words: &it.words, on_gpu: it.on_gpu })
            .collect();
        let judge = |index: usize, output: &Output| outcome::read(&self.launches[index], output);
        run_jobs(&all, jobs.min(MOST_AT_ONCE), work, judge, reporter, tally)
    }
}

fn run_jobs<'a>(
    all: &[Job],
    at_once: usize,
    work: impl Fn(usize) -> Result<Output> + Sync,
    judge: impl Fn(usize, &Output) -> Vec<(&'a str, Outcome)>,
    reporter: &Reporter,
    tally: &mut Tally,
) -> Result<()> {
    let progress = reporter.progress("Testing", all.len());
    let mut failure = None;
    pool::run(all.len(), at_once, work, |event| {
        match event {
            Event::Started(index) => {
                let job = &all[index];
                progress.started(&format!("{} on {}", job.name, job.site));
                reporter.detail("Running", job.words.join(" "));
            }
            Event::Finished(index, Ok(output)) => {
                progress.finished(|| tally.record(&all[index], judge(index, &output), reporter));
            }
            Event::Finished(_, Err(error)) => failure = Some(error),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok(()), Err)
}
