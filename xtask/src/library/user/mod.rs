//! A user's own library, built on top of ours. docs/own-libraries.md describes it.

mod contents;
mod fitness;
mod includes;
mod links;
mod plan;

pub use contents::UserLibrary;
pub use plan::UserPlan;
