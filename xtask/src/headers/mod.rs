//! Generates headers from the config: whole ones for direct programs and the library's own sources,
//! and wrappers that add to the system's for OpenMP, CUDA, HIP, nvcc and NVRTC programs.
//!
//! Their text is in xtask/templates. These modules say which files there are, and supply the values.

mod carried;
mod direct;
mod guard;
mod inline;
mod numba;
mod supplements;
mod templates;
mod user_library;
mod view;
mod wrappers;

pub use carried::for_nvrtc;
pub use direct::direct;
pub use guard::{Served, guard};
pub use inline::{inline, inline_code, inline_code_path, operations};
pub use numba::numba_module;
pub use user_library::{Compiled, PublicHeader, PublicHeaders};
pub use view::ptx_name;
pub use wrappers::wrappers;
