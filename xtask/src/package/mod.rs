//! A package: the steps that make its files, and the ways that it reaches the disk.
//! docs/packages.md describes the layout.

mod archives;
mod cmake;
mod description;
mod inline;
pub mod manifest;
mod nvcc;
pub mod pkg_config;
mod plan;
pub mod prefix;
mod publish;
mod scripts;
mod server;
pub mod shard;
pub mod stored;
pub mod tarball;
mod transaction;
mod user_library;
pub mod wheel;

pub use nvcc::NvccRequest;
pub use plan::{Ingredients, PackagePlan, compile_images};
pub use publish::Destination;
