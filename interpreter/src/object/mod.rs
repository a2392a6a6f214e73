//! Reads what a compiler made: offload bundles, code objects, their metadata and their listing.

pub mod bundle;
mod bytes;
pub mod elf;
pub mod kernel;
pub mod listing;
mod message_pack;
pub mod release;
