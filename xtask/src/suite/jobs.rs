//! Runs test programs, several at once, and adds what they say to the tally.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Output;

use anyhow::Result;
use xshell::Shell;

use super::launches::Suite;
use super::outcome::{self, Outcome};
use super::tally::{Job, Tally};
use crate::engine::pool::{self, Event};
use crate::report::Reporter;

/// A GPU reserves a stack for every thread that it could hold, for each program.
const MOST_AT_ONCE: usize = 4;

/// Runs the libc tests.
pub fn run_libc(
    suite: &Suite,
    folder: &Path,
    jobs: usize,
    reporter: &Reporter,
    tally: &mut Tally,
) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let work = |index: usize| {
        let shell = Shell::new()?;
        shell.change_dir(&folder);
        let words = &suite.launches[index].words;
        // `env` finds a relative program from the new folder on every system.
        Ok(shell.cmd("env").args(words).ignore_status().output()?)
    };
    let all: Vec<_> = suite
        .launches
        .iter()
        .map(|it| Job { name: &it.name, site: &it.site, words: &it.words, machine: it.machine })
        .collect();
    let judge = |index: usize, output: &Output| outcome::read(&suite.launches[index], output);
    run_jobs(&all, jobs.min(MOST_AT_ONCE), work, judge, reporter, tally)
}

pub fn run_jobs<'a>(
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
                progress.started("Testing", &format!("{} on {}", job.name, job.site));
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
