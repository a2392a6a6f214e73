//! The library for the compilers that cannot read LLVM bitcode: as PTX for NVRTC, and as an archive
//! that holds its code where nvlink looks for it.

mod request;
mod steps;
mod user_library;

pub use request::NvccRequest;
pub use steps::add_steps;
pub use user_library::add_user_steps;
