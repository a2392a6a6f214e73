//! Gives a whole linked program what a GPU lacks, thread-local variables and `longjmp`, by editing
//! its textual IR. docs/thread-locals-and-jumps.md describes both.

mod arena;
mod atomics;
mod attributes;
mod circles;
mod constants;
mod gotos;
mod jumpers;
mod jumps;
mod keywords;
mod lowering;
mod module;
mod stage;
mod thread_locals;
mod tokens;

pub use keywords::compile_flags;
pub use lowering::lower;
pub use stage::Stage;
