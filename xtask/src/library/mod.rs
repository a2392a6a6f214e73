//! The library: which functions it has, and the steps that compile and check it.

mod checks;
pub mod compile_commands;
mod contents;
mod plan;

pub use checks::check_symbols;
pub use contents::{Interface, Library};
pub use plan::LibraryPlan;
