use anyhow::Result;
use clap::CommandFactory;

use crate::cli::Cli;
use crate::report::Reporter;

pub fn run(shell: clap_complete::Shell, reporter: &Reporter) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cgpu", &mut script);
    reporter.data(String::from_utf8(script)?.trim_end());
    Ok(())
}
