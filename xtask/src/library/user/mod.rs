//! A user's own library, built on top of ours. docs/user-libraries.md describes it.

mod checks;
mod contents;
mod includes;
mod plan;

pub use contents::UserLibrary;
pub use plan::UserPlan;
