//! A module for each command. A command reads its options, calls the layers below, and reports.

pub mod build;
pub mod cc;
pub mod clean;
pub mod completions;
pub mod doctor;
pub mod functions;
pub mod init;
pub mod inspect;
pub mod install;
pub mod interpret;
mod invocation;
pub mod matrix;
pub mod package;
pub mod run;
pub mod verify;

pub use invocation::{Invocation, reporter};
