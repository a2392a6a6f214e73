use std::os::unix::process::CommandExt;

use anyhow::{Context, Result};

use super::invocation::Invocation;
use crate::cli;
use crate::config::VENDORS;
use crate::program::{Interpreter, amd_processors};

pub fn run(invocation: &Invocation, options: &cli::Interpret) -> Result<()> {
    let name = options.program.display().to_string();
    let path = which::which(&options.program).ok().with_context(|| {
        format!(
            "{name} is not a program\n\
             help: give a HIP program's path, as in ./program; `run --interpret` takes C sources"
        )
    })?;
    let content = fs_err::read(&path)?;
    let own = amd_processors(&content);
    let arch = options.arch.as_deref().map(str::to_lowercase);
    let processor = match &arch {
        Some(arch) => Interpreter::choose("--arch", &[arch])?,
        // A script, or a program whose kernels are in a shared library.
        None if own.is_empty() => &VENDORS.interpreted[0],
        None => Interpreter::choose(&name, &own)?,
    };
    let interpreter = invocation.interpreter(&invocation.tree()?.config, options.seed)?;
    invocation.reporter.status("Interpreting", format!("{name} on {processor}"));
    let mut command = std::process::Command::new(path);
    let error = command.args(&options.arguments).envs(interpreter.environment(processor)?).exec();
    Err(error).with_context(|| format!("cannot start {name}"))
}
