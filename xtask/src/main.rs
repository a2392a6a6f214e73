//! Builds, tests and packages the cgpu C library. docs/architecture.md is the map.

mod bench;
mod cli;
mod commands;
mod config;
mod engine;
mod files;
mod formats;
mod headers;
mod inline;
mod library;
mod package;
mod process;
mod program;
mod report;
mod select;
mod suite;
mod toolchain;
mod tree;
mod version;
mod wording;

use std::process::ExitCode;

use anyhow::Result;

use cli::{Bench, Cli, Command};
use commands::Invocation;
use report::Reporter;

fn main() -> ExitCode {
    engine::pool::join_jobserver();
    let cli = Cli::read();
    let reporter = commands::reporter(&cli);
    run(&cli, &reporter).unwrap_or_else(|error| {
        reporter.error(&error);
        ExitCode::FAILURE
    })
}

fn run(cli: &Cli, reporter: &Reporter) -> Result<ExitCode> {
    let invocation = || Invocation::new(&cli.global, reporter);
    match &cli.command {
        Command::Build(options) => commands::build::run(&invocation()?, options)?,
        Command::Package(options) => commands::package::run(&invocation()?, options)?,
        Command::Install(options) => commands::install::run(invocation, reporter, options)?,
        Command::Verify { package } => commands::verify::run(package, reporter)?,
        Command::Matrix(options) => commands::matrix::run(&invocation()?, options)?,
        Command::Cc(options) => {
            return commands::cc::run(&Invocation::as_guest(&cli.global, reporter)?, options);
        }
        Command::Run(options) => commands::run::run(&invocation()?, options)?,
        Command::Interpret(options) => commands::interpret::run(&invocation()?, options)?,
        Command::Inspect { archive } => commands::inspect::run(archive, reporter)?,
        Command::Functions => commands::functions::run(&invocation()?.tree()?.config, reporter),
        Command::Doctor => commands::doctor::run(&invocation()?)?,
        Command::Clean => commands::clean::run(&invocation()?.folders, reporter)?,
        Command::Init { folder } => commands::init::run(folder, reporter)?,
        Command::Completions { shell } => commands::completions::run(*shell, reporter)?,
        Command::Test(options) => return suite::run(&invocation()?, options),
        Command::Replay { folder } => return suite::replay(folder, cli.global.jobs(), reporter),
        Command::Bench(Bench::Build(options)) => bench::build::run(&invocation()?, options)?,
        Command::Bench(Bench::Device(options)) => {
            bench::device::run(invocation, reporter, options)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
