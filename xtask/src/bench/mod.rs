//! The `bench` commands. Each measures its peer in the same run, and reports ratios.

pub mod build;
pub mod device;
mod peer_source;
