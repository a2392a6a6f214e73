//! Programs that run on the library: the steps that build them, and the folders that they run from.

pub mod cc;
mod direct;
pub mod emit;
mod hosted;
mod interpreter;
mod link;
mod names;
mod rewrite;
mod source;

pub use direct::{Sysroot, direct};
pub use hosted::{hosted, launcher};
pub use interpreter::{Interpreter, amd_processors};
pub use link::check_resolved;
pub use source::Program;
