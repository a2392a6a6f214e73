//! Runs `cargo test`, adds its results to the tally, and gathers the programs that its tests keep.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::launches::{OffloadProgram, Skip};
use super::tally::Tally;
use crate::report::Reporter;
use crate::tree::Folders;

const SITE: &str = "Rust tests";
/// The module of the tests that build offload programs.
const OFFLOAD: &str = "offload::";

pub struct RustTests<'a> {
    pub folders: &'a Folders,
    pub jobs: usize,
    /// How many times as long the seeded sweeps are.
    pub scale: u32,
    pub filter: Option<&'a str>,
    pub only_offload: bool,
    /// The processors whose programs are to run, and where those go.
    pub processors: &'a [&'a str],
    pub folder: &'a Path,
    /// Whether a missing SDK is a skip even where `CI` is set.
    pub may_skip: bool,
}

#[derive(Default)]
pub struct Harvest {
    pub programs: Vec<OffloadProgram>,
    pub skipped: Vec<Skip>,
}

pub fn exist(folders: &Folders) -> bool {
    folders.root.join("xtask/tests").exists()
}

/// Why they cannot run here, if so.
pub fn obstacle() -> Option<String> {
    which::which(cargo()).is_err().then(|| "cargo is missing; put it on PATH".to_owned())
}

fn cargo() -> OsString {
    std::env::var_os("CARGO").unwrap_or("cargo".into())
}

fn cargo_test(request: &RustTests) -> Command {
    let mut cargo = Command::new(cargo());
    cargo.args(["test", "--no-default-features", "--no-fail-fast", "--quiet", "--"]);
    cargo.current_dir(&request.folders.root).env("CARGO_TARGET_DIR", &request.folders.target);
    cargo.env("CGPU_TEST_SCALE", request.scale.to_string());
    cargo.env("CARGO_BUILD_JOBS", request.jobs.to_string());
    // One of the tests is often waiting for the cache that they share.
    cargo.env("RUST_TEST_THREADS", (request.jobs + usize::from(request.jobs > 1)).to_string());
    cargo
}

/// libtest takes a test that matches any filter, and here it must match both.
fn offload_tests(request: &RustTests, filter: &str) -> Result<Vec<String>> {
    let mut cargo = cargo_test(request);
    let listing = cargo.args(["--list", OFFLOAD]).stderr(Stdio::inherit()).output();
    let listing = listing.context("cannot start cargo")?;
    ensure!(listing.status.success(), "the Rust tests do not build; cargo's messages are above");
    let listing = String::from_utf8_lossy(&listing.stdout);
    let names = listing.lines().filter_map(|line| line.strip_suffix(": test"));
    Ok(names.filter(|it| it.starts_with(OFFLOAD) && it.contains(filter)).map(Into::into).collect())
}

pub fn run(request: &RustTests, reporter: &Reporter, tally: &mut Tally) -> Result<Harvest> {
    let mut cargo = cargo_test(request);
    if request.only_offload {
        let names = offload_tests(request, request.filter.unwrap_or_default())?;
        if names.is_empty() {
            return Ok(Harvest::default());
        }
        cargo.arg("--exact").args(names);
    } else {
        cargo.args(request.filter);
    }
    // libtest cannot skip at run time, so a test that must adds a line to a file and returns.
    let (skips, programs) = (tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?);
    cargo.env("CGPU_TEST_SKIPS", skips.path()).env("CGPU_TEST_PROGRAMS", programs.path());
    cargo.env("CGPU_TEST_PROCESSORS", request.processors.join(" "));
    cargo.env("CGPU_TEST_FILES", request.folder);
    if request.may_skip {
        cargo.env_remove("CI");
    }
    let subject = if request.only_offload { "" } else { "the orchestrator and " };
    reporter.status("Testing", format!("{subject}the packages, with `cargo test`"));
    let mut child = cargo.stdout(Stdio::piped()).spawn().context("cannot start cargo")?;

    let (mut passed, mut failed) = (0, 0);
    for line in BufReader::new(child.stdout.take().context("cargo's output is piped")?).split(b'\n')
    {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if let Some(counts) = line.strip_prefix("test result: ") {
            let mut numbers = counts.split(' ').filter_map(|word| word.parse::<usize>().ok());
            passed += numbers.next().unwrap_or(0);
            failed += numbers.next().unwrap_or(0);
        }
        reporter.result(line, []);
    }
    if !child.wait()?.success() && failed == 0 {
        tally.fail(SITE, &["cargo test"], "it failed; its messages are above", reporter);
    }
    let mut harvest = Harvest::default();
    for (test, reason) in
        fs_err::read_to_string(skips.path())?.lines().filter_map(|l| l.split_once('\t'))
    {
        passed = passed.saturating_sub(1);
        harvest.skipped.push(Skip {
            site: SITE.to_owned(),
            tests: vec![test.to_owned()],
            reason: reason.to_owned(),
        });
    }
    tally.site(SITE).passed += passed;
    tally.site(SITE).failed += failed;
    for line in fs_err::read_to_string(programs.path())?.lines() {
        harvest.programs.push(serde_json::from_str(line)?);
    }
    harvest.programs.sort_by(|a, b| (&a.site, &a.name).cmp(&(&b.site, &b.name)));
    Ok(harvest)
}
