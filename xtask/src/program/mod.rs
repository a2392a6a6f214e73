//! Programs that run on the library: the steps that build them, and the folders that they run from.

mod direct;
pub mod emit;
mod hosted;
mod interpreter;
mod source;

pub use direct::{Sysroot, check_resolved, direct};
pub use hosted::{hosted, launcher};
pub use interpreter::{Interpreter, amd_processors};
pub use source::Program;
