//! The state of the pretended GPU: waves, their registers, and the three kinds of memory.

pub mod float;
pub mod instruction;
pub mod memory;
pub mod registers;
pub mod stack;
pub mod value;
pub mod wave;

/// Fills new memory and registers. As an address it is invalid, and as a count it is huge.
pub const POISON: u32 = 0xa5a5_a5a5;
