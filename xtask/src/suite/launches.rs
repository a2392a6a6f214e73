//! What a folder of test programs holds, as its suite.json says.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub const FILE: &str = "suite.json";

/// What to run in a folder of test programs.
#[derive(Default, Serialize, Deserialize)]
pub struct Suite {
    pub launches: Vec<Launch>,
    #[serde(default)]
    pub offload: Vec<OffloadProgram>,
    /// What was left out when the programs were built.
    pub skipped: Vec<Skip>,
}

#[derive(Serialize, Deserialize)]
pub struct Launch {
    /// Its folder of tests, and its threads.
    pub name: String,
    /// Its line in the summary, such as "sm_90, Clang 19.1.7".
    pub site: String,
    pub machine: Machine,
    pub words: Vec<String>,
    pub tests: Vec<String>,
}

/// What executes a test's code.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Machine {
    Host,
    Gpu,
    Interpreter,
}

#[derive(Serialize, Deserialize)]
pub struct Skip {
    pub site: String,
    pub tests: Vec<String>,
    pub reason: String,
}

/// An OpenMP, CUDA or HIP program that the Rust tests built.
#[derive(Serialize, Deserialize)]
pub struct OffloadProgram {
    pub name: String,
    /// Its line in the summary, such as "cgpu-cuda, Clang 19.1.7".
    pub site: String,
    /// The processor that it was built for.
    pub processor: String,
    /// Where it runs, and its command.
    pub folder: String,
    pub words: Vec<String>,
    /// What its standard output must hold.
    pub prints: Vec<String>,
    /// The shared libraries of this machine that it needs.
    #[serde(default, skip_serializing)]
    pub libraries: Vec<PathBuf>,
}
