//! Runs one launch of a kernel.

mod arguments;
mod queue;
mod scheduler;
mod start;

use crate::machine::memory::Buffer;
use crate::object::kernel::Kernel;
use crate::program::Program;

pub use arguments::pack_arguments;
pub use queue::Queue;
pub use scheduler::{RESIDENT_THREADS, run};

#[derive(Clone, Copy)]
pub struct Shape {
    pub blocks: [u32; 3],
    /// In each block.
    pub threads: [u32; 3],
    /// The LDS that the launch adds to the kernel's own.
    pub dynamic_shared_bytes: u32,
}

impl Shape {
    pub fn threads_in_block(&self) -> usize {
        self.threads.iter().fold(1, |product, &count| product.saturating_mul(count as usize))
    }
}

pub struct Launch {
    pub program: &'static Program,
    pub kernel: &'static Kernel,
    pub shape: Shape,
    /// For each thread.
    pub stack_bytes: u32,
    pub arguments: Buffer,
}

impl Launch {
    fn shared_bytes(&self) -> u32 {
        self.kernel.shared_bytes + self.shape.dynamic_shared_bytes
    }
}
