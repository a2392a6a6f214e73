//! Runs a graph of steps, and skips those whose output would be the same as last time.
//! It knows nothing of what it builds. docs/architecture.md states what it guarantees.

mod command;
mod content;
mod depfile;
mod graph;
pub mod pool;
mod record;
mod scheduler;
mod timings;
mod worker;

pub use command::Command;
pub use graph::{Graph, Inputs, Step, StepId};
pub use scheduler::{Built, Engine, Settings};
