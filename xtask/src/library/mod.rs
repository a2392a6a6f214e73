//! The library: which functions it has, and the steps that compile and check it.

mod checks;
pub mod compile_commands;
mod contents;
mod flags;
pub mod mends;
mod plan;
mod statics;
mod units;
mod user;

pub use checks::{check_code, check_symbols};
pub use contents::{Interface, Library};
pub use flags::{NO_OPTIMISER, host_thread_local_flags};
pub use plan::{LibraryPlan, PROCESSOR_MARK};
pub use user::{UserLibrary, UserPlan};
