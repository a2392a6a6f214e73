//! The command line. Doc comments here are the `--help` text.

mod compiler_words;

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::select::{MOST_SHARDS, Shard};
use crate::version::Version;

/// Build, test and package a C library for NVIDIA and AMD GPUs
#[derive(Parser)]
#[command(name = "cgpu", version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

impl Cli {
    /// This process's command line. After a mistake in it, or `--help`, the process ends.
    pub fn read() -> Self {
        let (mut own, compilers) =
            compiler_words::split(Self::command(), std::env::args_os().collect());
        // The parser only needs to see that there are some.
        let end = own.iter().position(|word| word == "--").unwrap_or(own.len());
        own.splice(end..end, compilers.first().map(|_| "words".into()));
        let mut cli = Self::parse_from(own);
        if let Command::Cc(Cc { words, .. }) | Command::Run(Run { words, .. }) = &mut cli.command {
            *words = compilers;
        }
        cli
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile the library for each chosen processor
    Build(Build),
    /// Build what is missing, and write a package and its tarball
    Package(Package),
    /// Put a package under a prefix, never over another's files
    Install(Install),
    /// Check a package, or an installed one, against its manifest
    Verify {
        /// A package's folder or tarball, or a prefix
        package: PathBuf,
    },
    /// Print CI jobs that divide the build into shards for each tested Clang
    Matrix(Matrix),
    /// Be the C compiler of an ordinary project, as in make CC="cgpu cc --arch sm_90"
    Cc(Cc),
    /// Compile a C program with an ordinary `main`, and run it on a GPU or the host
    Run(Run),
    /// Run a HIP program with no AMD GPU, by interpreting its kernels
    Interpret(Interpret),
    /// Run the Rust tests and the libc tests
    Test(Test),
    /// Run the tests in a folder that `test --emit` wrote; its `run` script calls this
    #[command(hide = true)]
    Replay { folder: PathBuf },
    /// Measure speed beside the peers, in one run
    #[command(subcommand)]
    Bench(Bench),
    /// List the device images in a fat archive
    Inspect {
        /// A static library or an object with offload images, made by any tool; or a package
        archive: PathBuf,
    },
    /// List the library's functions, in Markdown
    Functions,
    /// Show each tool and GPU as found or missing, with the cure
    Doctor,
    /// Remove the build cache and the default package; installed tools stay
    Clean,
    /// Write out the library's sources and config, to add functions to
    Init { folder: PathBuf },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The Clang to use [default: search for the wanted release]
    #[arg(long, global = true, value_name = "PATH")]
    pub clang: Option<PathBuf>,
    /// The Clang release to insist on [default: llvm-version in config/build.toml]
    #[arg(long, global = true, value_name = "X.Y.Z")]
    pub llvm_version: Option<Version>,
    /// The ptxas that compiles ahead for --nvcc, `cc` and `run`, or `none` [default: the oldest CUDA's that is found]
    #[arg(long, global = true, value_name = "PATH")]
    pub ptxas: Option<PathBuf>,
    /// Install the tools that are missing, by apt or from conda-forge
    #[arg(long, global = true)]
    pub install_tools: bool,
    /// The tree that holds arch-matrix.toml, config/, libc/ and runtime/
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Where to build [default: CARGO_TARGET_DIR, or target/ in the root]
    #[arg(long, global = true, value_name = "DIR")]
    pub target_dir: Option<PathBuf>,
    /// How many commands to run at once [default: the number of CPUs]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Compile through a cache, such as sccache or ccache
    #[arg(long, global = true, alias = "launcher", value_name = "PROGRAM")]
    pub compiler_cache: Option<PathBuf>,
    /// Write a trace of the steps to target/cgpu/timings.json
    #[arg(long, global = true)]
    pub timings: bool,
    /// `json` prints one object a line on stdout
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub message_format: MessageFormat,
    /// When to use colour [default: CARGO_TERM_COLOR, or auto]
    #[arg(long, global = true, value_name = "WHEN")]
    pub color: Option<ColorChoice>,
    /// Print each command, ready to paste, and why it ran
    #[arg(short, long, global = true, conflicts_with = "quiet")]
    pub verbose: bool,
    /// Print only errors and results
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Global {
    pub fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    pub fn color(&self) -> Option<ColorChoice> {
        let from_cargo =
            || ValueEnum::from_str(&std::env::var("CARGO_TERM_COLOR").ok()?, true).ok();
        self.color.or_else(from_cargo)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MessageFormat {
    Human,
    Json,
}

#[derive(Args)]
pub struct Build {
    /// Processors (sm_90, gfx90a:xnack+) and groups (all, nvidia, amd, native, generic, host)
    #[arg(long, value_name = "LIST", default_value = "all", num_args = 1..)]
    pub arch: Vec<String>,
    /// Functions or headers; what they need is added [default: all]
    #[arg(long, value_name = "LIST", num_args = 1..)]
    pub entrypoints: Vec<String>,
    /// Never read past the end of a string, which memory checkers would report; scans are slower
    #[arg(long)]
    pub no_read_ahead: bool,
}

/// What goes into a package.
#[derive(Args)]
pub struct PackageOptions {
    #[command(flatten)]
    pub build: Build,
    /// Add a library for `nvcc -rdc=true`, and PTX for NVRTC and CuPy
    #[arg(long)]
    pub nvcc: bool,
    /// Add the C library that this TOML file describes; may be repeated
    #[arg(long = "library", value_name = "FILE")]
    pub libraries: Vec<PathBuf>,
}

const CONTENTS: [&str; 4] = ["arch", "entrypoints", "no_read_ahead", "nvcc"];

#[derive(Args)]
pub struct Package {
    #[command(flatten)]
    pub contents: PackageOptions,
    /// The package's folder; DIR.tar.gz is written beside it [default: target/cgpu/package]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write a wheel for pip beside the folder; implies --nvcc
    #[arg(long, conflicts_with = "shard")]
    pub wheel: bool,
    /// Compile only shard I of N, into --out
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Shard>,
    /// Merge shards, which carry their own settings
    #[arg(long, value_name = "PART", num_args = 1.., conflicts_with = "shard", conflicts_with_all = CONTENTS)]
    pub from: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Install {
    /// Where to install, under DESTDIR if that is set
    #[arg(long, value_name = "DIR")]
    pub prefix: PathBuf,
    /// Install this package's folder or tarball, and build nothing
    #[arg(long, value_name = "PATH", conflicts_with = "libraries", conflicts_with_all = CONTENTS)]
    pub package: Option<PathBuf>,
    #[command(flatten)]
    pub contents: PackageOptions,
}

#[derive(Args)]
pub struct Matrix {
    /// Processors and groups; each Clang gets those that it knows
    #[arg(long, value_name = "LIST", default_value = "all", num_args = 1..)]
    pub arch: Vec<String>,
    /// The most jobs for each Clang; a job builds whole classes of processors
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=MOST_SHARDS as i64))]
    pub shards: u16,
    /// A list, a GitHub Actions matrix, or a GitLab child pipeline
    #[arg(long, default_value = "json")]
    pub format: MatrixFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MatrixFormat {
    Json,
    Github,
    Gitlab,
}

#[derive(Args)]
pub struct Cc {
    /// One processor, `native` or `host`
    #[arg(long, value_name = "ARCH", default_value = "native")]
    pub arch: String,
    /// A C compiler's arguments. Every option with one dash is among them, `-v` too
    #[arg(value_name = "ARG", required = true)]
    pub words: Vec<OsString>,
}

#[derive(Args)]
pub struct Run {
    /// One processor, `native` or `host` [default: native, or gfx90a with --interpret]
    #[arg(long, value_name = "ARCH")]
    pub arch: Option<String>,
    /// C sources and a C compiler's other arguments, such as -I and -lm; or one linked program
    #[arg(value_name = "FILE", required = true)]
    pub words: Vec<OsString>,
    /// Threads in each block; every thread runs `main`
    #[arg(long, value_name = "N", default_value = "1")]
    pub threads: NonZeroU32,
    /// Blocks of threads
    #[arg(long, value_name = "N", default_value = "1")]
    pub blocks: NonZeroU32,
    /// Stop the program after this many seconds; 0 is no limit
    #[arg(long, value_name = "S", default_value = "60")]
    pub timeout: f64,
    /// Stack for each thread
    #[arg(long, value_name = "BYTES")]
    pub stack: Option<NonZeroU32>,
    /// Do not run: write a folder whose `run` script needs no Rust and no Clang
    #[arg(long, value_name = "DIR")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub interpreting: Interpreting,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Interpreting {
    /// Run AMD code in the interpreter, with no GPU
    #[arg(long, conflicts_with = "emit")]
    pub interpret: bool,
    /// Chooses the order in which the interpreter runs waves
    #[arg(long, value_name = "N", default_value = "1", requires = "interpret")]
    pub seed: u64,
}

#[derive(Args)]
pub struct Interpret {
    /// The GPU that the program finds [default: the first that it has code for, or gfx90a]
    #[arg(long, value_name = "ARCH")]
    pub arch: Option<String>,
    /// Chooses the order in which the interpreter runs waves
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// A program that is linked to HIP, or a command that starts some
    pub program: PathBuf,
    /// Its arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Test {
    /// Only tests whose name or file contains this
    pub filter: Option<String>,
    /// Where the libc tests go [default: the `tested` group, any GPU here and, without --emit, host]
    #[arg(long, value_name = "LIST")]
    pub arch: Vec<String>,
    /// Run one kind of test
    #[arg(long, value_name = "KIND")]
    pub only: Option<TestKind>,
    /// Test the library as `--no-read-ahead` builds it
    #[arg(long)]
    pub no_read_ahead: bool,
    /// Make the seeded sweeps this many times as long
    #[arg(long, value_name = "N", default_value = "1")]
    pub scale: NonZeroU32,
    /// Do not run: write the libc tests and the offload programs to a folder whose `run` script needs no Rust and no Clang
    #[arg(long, value_name = "DIR")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub interpreting: Interpreting,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TestKind {
    Rust,
    Libc,
    /// The Rust tests that build OpenMP, CUDA and HIP programs, and those programs
    Offload,
}

#[derive(Subcommand)]
pub enum Bench {
    /// Time builds beside LLVM libc's CMake build
    Build(BenchBuild),
    /// Time functions on an NVIDIA GPU beside CUDA's and LLVM libc's
    Device(BenchDevice),
}

#[derive(Args)]
pub struct BenchBuild {
    /// How often to repeat everything; the table has the medians
    #[arg(long, value_name = "N", default_value = "3")]
    pub runs: NonZeroUsize,
}

#[derive(Args)]
pub struct BenchDevice {
    /// Groups, such as `copies`, and part of a case's name, such as `strlen aligned`
    pub filter: Vec<String>,
    /// Only these of our sides, such as `nvcc-inline`, and what they are compared with
    #[arg(long, value_name = "SIDE", value_delimiter = ',')]
    pub side: Vec<String>,
    /// One NVIDIA processor, or `native`
    #[arg(long, value_name = "ARCH", default_value = "native")]
    pub arch: String,
    /// Also write results.json and chart.svg there
    #[arg(long, value_name = "DIR", conflicts_with = "emit")]
    pub out: Option<PathBuf>,
    /// Do not run: write a folder whose `run` script needs only the GPU's driver
    #[arg(long, value_name = "DIR")]
    pub emit: Option<PathBuf>,
    /// Run a folder that --emit wrote; its `run` script passes this
    #[arg(long, hide = true)]
    pub replay: Option<PathBuf>,
}
