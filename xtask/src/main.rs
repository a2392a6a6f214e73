//! Builds, tests and packages the cgpu C library. docs/architecture.md is the map.

mod archive;
mod bench;
mod cli;
mod commands;
mod config;
mod embedded;
mod emit;
mod execute;
mod files;
mod headers;
mod inline;
mod package;
mod plan;
mod report;
mod select;
mod session;
mod sources;
mod suggest;
mod suite;
mod toolchain;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    execute::pool::join_jobserver();
    let cli = cli::Cli::parse();
    let reporter = report::Reporter::new(&cli);
    commands::run(&cli, &reporter).unwrap_or_else(|error| {
        reporter.error(&error);
        ExitCode::FAILURE
    })
}
