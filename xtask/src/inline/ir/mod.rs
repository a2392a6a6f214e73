//! LLVM's textual IR, as far as optimised C uses it.

mod model;
mod module;
mod operation;
mod tokens;
mod types;

pub use model::{Block, Function, Module, Operand, Operation, Value, Variable};
pub use tokens::unquote;
pub use types::Type;
