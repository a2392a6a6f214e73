//! Turns the options that every command has into the values that the layers below take.

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::ColorChoice;

use crate::cli::{Cli, Command, Global, MessageFormat};
use crate::config::Config;
use crate::engine::{self, Engine};
use crate::program::Interpreter;
use crate::report::{self, Reporter};
use crate::select::{self, Target};
use crate::toolchain::{Tool, Toolbox, Toolchain};
use crate::tree::{Folders, Tree};
use crate::version::Version;
use crate::wording;

/// It holds nothing of a build, and is not handed to the layers below.
pub struct Invocation<'a> {
    pub options: &'a Global,
    pub reporter: &'a Reporter,
    pub folders: Folders,
    pub started: Instant,
}

pub fn reporter(cli: &Cli) -> Reporter {
    let options = &cli.global;
    if let Some(choice @ (ColorChoice::Always | ColorChoice::Never)) = options.color() {
        report::force_colour(choice == ColorChoice::Always);
    }
    Reporter {
        // `configure` takes any message for a warning.
        quiet: options.quiet || matches!(cli.command, Command::Cc(_)) && !options.verbose,
        verbose: options.verbose,
        json: options.message_format == MessageFormat::Json,
        owns_stdout: !matches!(
            cli.command,
            Command::Cc(_) | Command::Run(_) | Command::Interpret(_)
        ),
    }
}

impl<'a> Invocation<'a> {
    pub fn new(options: &'a Global, reporter: &'a Reporter) -> Result<Self> {
        Self::find(options, reporter, false)
    }

    /// For a command that another project's build runs, in that project's folders.
    pub fn as_guest(options: &'a Global, reporter: &'a Reporter) -> Result<Self> {
        Self::find(options, reporter, true)
    }

    fn find(options: &'a Global, reporter: &'a Reporter, is_guest: bool) -> Result<Self> {
        let started = Instant::now();
        let folders =
            Folders::find(options.root.as_deref(), options.target_dir.as_deref(), is_guest)?;
        Ok(Self { options, reporter, folders, started })
    }

    pub fn tree(&self) -> Result<Tree> {
        let tree = Tree::open(&self.folders)?;
        tree.config.notes.iter().for_each(|note| self.reporter.note(note));
        Ok(tree)
    }

    pub fn toolbox(&self) -> Toolbox<'a> {
        // Finding a compiler works in a tree that cannot be written to.
        let _ = self.folders.claim_cache();
        Toolbox {
            folder: self.folders.tools.clone(),
            cache: self.folders.cache.clone(),
            clang: self.options.clang.as_deref(),
            ptxas: self.options.ptxas.as_deref(),
            may_install: self.options.install_tools,
            install_command: install_command(),
            reporter: self.reporter,
        }
    }

    pub fn llvm_version(&self, config: &Config) -> Version {
        self.options.llvm_version.unwrap_or(config.llvm_version)
    }

    pub fn toolchain(&self, config: &Config) -> Result<Toolchain> {
        self.toolbox().toolchain(self.llvm_version(config))
    }

    /// For programs that any Clang may have made. It lists them with the latest tested release that
    /// is found, since an earlier one can misread them.
    pub fn interpreter(&self, config: &Config, seed: u64) -> Result<Interpreter> {
        let mut later = config.tested_llvm_versions.clone();
        later.retain(|version| *version > self.llvm_version(config));
        later.sort();
        let mut found =
            later.iter().rev().filter_map(|version| self.toolbox().toolchain(*version).ok());
        let latest = found.find(|toolchain| toolchain.tool(Tool::Objdump).is_ok());
        let toolchain = latest.map_or_else(|| self.toolchain(config), Ok)?;
        Interpreter::new(&toolchain, &self.folders.cache, seed)
    }

    /// What `--arch` asks for, past the full-build guard.
    pub fn targets(
        &self,
        lists: &[String],
        config: &Config,
        toolchain: &Toolchain,
    ) -> Result<Vec<Target>> {
        let version = toolchain.version();
        let chosen = select::targets(lists, config, version, || toolchain.gpus())?;
        if !chosen.left_out.is_empty() {
            self.reporter.note(format!(
                "leaving out {} that Clang {version} does not know: {}",
                wording::count(chosen.left_out.len(), "processor"),
                chosen.left_out.join(", ")
            ));
        }
        Ok(chosen.targets)
    }

    /// Waits until no other process uses the cache. Read the sources after this, so that they are
    /// built as they are when the turn comes.
    pub fn engine(&self) -> Result<Engine<'a>> {
        let lock = self.folders.lock(self.reporter)?;
        self.folders.claim_cache()?;
        let (options, cache) = (self.options, &self.folders.cache);
        let settings = engine::Settings {
            jobs: options.jobs(),
            scratch: cache.join("scratch"),
            compiler_cache: options
                .compiler_cache
                .as_deref()
                .map(find_compiler_cache)
                .transpose()?,
            timings: options.timings.then(|| cache.join("timings.json")),
            started: self.started,
        };
        Ok(Engine::new(settings, lock, self.reporter))
    }
}

fn find_compiler_cache(name: &Path) -> Result<OsString> {
    let found = which::which(name).ok().with_context(|| {
        format!(
            "the compiler cache {} is not a program\nhelp: install sccache or ccache, or give its path",
            name.display()
        )
    })?;
    Ok(std::path::absolute(found)?.into())
}

/// The user's command line, with `--install-tools` in place of any `--clang`.
fn install_command() -> String {
    let mut given = std::env::args_os().skip(1).peekable();
    let mut words = Vec::new();
    // What follows `--` belongs to the user's program.
    while let Some(word) = given.next_if(|word| word != "--") {
        if word == "--clang" {
            given.next();
        } else if word != "--install-tools" && !word.as_encoded_bytes().starts_with(b"--clang=") {
            words.push(word);
        }
    }
    words.push("--install-tools".into());
    format!("{} {}", wording::program(), wording::shell_line(words.into_iter().chain(given)))
}
