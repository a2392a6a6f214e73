//! The `test` command: finding, building, running and counting the libc tests and the offload
//! programs. docs/testing.md describes how a test is written.

mod build;
mod command;
mod discover;
mod driver;
mod jobs;
mod launches;
mod luggage;
mod offload;
mod outcome;
mod rust;
mod tally;

pub use command::{replay, run};
