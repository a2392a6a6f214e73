//! A C compiler for direct programs, behind `cc` and `run`. docs/cc.md describes it.

mod arguments;
mod compiler;
mod executable;
mod kit;
mod machine_code;
mod objects;

pub use arguments::{Arguments, Goal};
pub use compiler::Compiler;
pub use kit::Kit;
