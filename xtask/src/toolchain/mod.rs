//! Finds, checks and installs the programs that a build runs.

pub mod install;
mod llvm;
mod probe;
pub mod ptxas;
pub mod sdk;
mod search;
pub mod source_package;
mod tool;
mod toolbox;

pub use llvm::{IGNORED_VARIABLES, Toolchain};
pub use tool::Tool;
pub use toolbox::Toolbox;
