//! Carries out one step, on a thread of its own.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::command::Command;
use super::content::{Contents, Output, without_checksums};
use super::depfile;
use super::graph::{Action, Step};
use super::record::{Outside, Record};
use crate::{files, wording};

/// How far a file's time stamp can lag behind the clock.
const STAMP_LAG: Duration = Duration::from_millis(20);

/// A step that must run, with all that it needs.
pub struct Job<'a> {
    pub step: &'a Step,
    pub inputs: Contents,
    /// None for a step that is not kept.
    pub record: Option<Record>,
    /// Where its commands run.
    pub folder: PathBuf,
    /// Where they write the output. Their other files have names that begin with it.
    pub scratch: PathBuf,
    pub compiler_cache: Option<OsString>,
}

impl Job<'_> {
    /// Adds what the commands print to `messages`.
    pub fn run(&self, messages: &mut String) -> Result<Output> {
        let (output, outside) = match &self.step.action {
            Action::Function { work, .. } => {
                (work(&without_checksums(&self.inputs))?, Outside::new())
            }
            Action::Commands(commands) => {
                let started = SystemTime::now() - STAMP_LAG;
                (self.run_commands(commands, messages)?, self.outside_files(commands, started)?)
            }
        };
        self.record.iter().try_for_each(|record| record.save(&output, outside.clone()))?;
        Ok(output)
    }

    /// Its commands as one line for a shell, if it has any.
    pub fn pasteable(&self) -> Option<String> {
        let Action::Commands(commands) = &self.step.action else { return None };
        let variables = commands.iter().flat_map(|command| command.ignored_variables);
        let set = variables.filter(|name| std::env::var_os(name).is_some());
        let mut parts: Vec<_> = set.map(|name| format!("unset {name}")).collect();
        parts.push(format!("cd {}", wording::shell_line([&self.folder])));
        parts.extend(commands.iter().enumerate().map(|it| wording::shell_line(self.line(it))));
        Some(format!("({})", parts.join(" && ")))
    }

    fn run_commands(&self, commands: &[Command], messages: &mut String) -> Result<Output> {
        files::mirror(&self.folder, &without_checksums(&self.inputs))?;
        let shell = Shell::new()?;
        shell.change_dir(&self.folder);
        for (position, command) in commands.iter().enumerate() {
            let words = self.line((position, command));
            let process = shell.cmd(&words[0]).args(&words[1..]).ignore_status();
            let process = command.ignored_variables.iter().fold(process, xshell::Cmd::env_remove);
            let result = process.output()?;
            messages.push_str(&String::from_utf8_lossy(&[result.stdout, result.stderr].concat()));
            ensure!(
                result.status.success(),
                "{} failed ({})\nhelp: its messages are above, and -v shows the command",
                words[0].display(),
                result.status
            );
        }
        let bytes =
            fs_err::read(&self.scratch).context("the command succeeded but wrote nothing")?;
        fs_err::remove_file(&self.scratch)?;
        Ok(files::bytes(bytes).into())
    }

    /// Inputs have relative paths, so the others in a depfile are outside, or temporary.
    fn outside_files(&self, commands: &[Command], started: SystemTime) -> Result<Outside> {
        let mut outside = Outside::new();
        for (position, _) in commands.iter().enumerate().filter(|(_, it)| it.has_depfile()) {
            let text = fs_err::read(self.depfile(position))?;
            for path in depfile::prerequisites(&String::from_utf8_lossy(&text)) {
                let is_outside = path.is_absolute() && path.parent() != self.scratch.parent();
                let stamp = files::stamp(&path);
                let Some(metadata) = path.metadata().ok().filter(|_| is_outside) else { continue };
                let changed = Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
                // The command may have read either version of a file that changed while it ran.
                let is_settled = SystemTime::UNIX_EPOCH + changed < started;
                let stamp = if is_settled { stamp } else { "unknown".to_owned() };
                outside.insert(path.to_string_lossy().into_owned(), stamp);
            }
        }
        Ok(outside)
    }

    fn line(&self, (position, command): (usize, &Command)) -> Vec<OsString> {
        let cache = self.compiler_cache.clone().filter(|_| command.is_cacheable);
        cache.into_iter().chain(command.line(&self.scratch, &self.depfile(position))).collect()
    }

    fn depfile(&self, position: usize) -> PathBuf {
        files::with_suffix(&self.scratch, &format!(".{position}.d"))
    }
}
