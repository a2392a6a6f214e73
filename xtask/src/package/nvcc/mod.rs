//! The library for the compilers that cannot read LLVM bitcode: as PTX for NVRTC, and as an archive
//! that holds its code where nvlink looks for it.

mod request;
mod steps;

pub use request::NvccRequest;
pub use steps::add_steps;
