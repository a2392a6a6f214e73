//! Turns `--arch`, `--entrypoints` and `--shard` into what is to be built.

mod entrypoints;
mod lists;
mod shard;
mod targets;

pub use entrypoints::entrypoints;
pub use shard::{MOST_SHARDS, Shard};
pub use targets::{Class, Target, classes, targets, targets_where_known, with_generic};
