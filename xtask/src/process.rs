//! Commands that are no step of a build, such as an installer's or a benchmark's.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::wording;

/// Runs a command, and shows what it printed only if it fails.
pub fn quietly(command: impl Into<Command>) -> Result<()> {
    let mut command = command.into();
    let line = wording::shell_line([command.get_program()].into_iter().chain(command.get_args()));
    let output = command.output().with_context(|| format!("cannot run `{line}`"))?;
    let printed = [output.stdout, output.stderr].concat();
    ensure!(
        output.status.success(),
        "`{line}` failed:\n{}",
        String::from_utf8_lossy(&printed).trim()
    );
    Ok(())
}
