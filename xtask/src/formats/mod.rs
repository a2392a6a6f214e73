//! File formats, read and written in memory. Nothing here knows of the library.

pub mod archive;
mod binary;
pub mod c_text;
pub mod container;
pub mod declarations;
pub mod fat_binary;
pub mod linkage;
pub mod ptx;
pub mod ptx_adapter;
pub mod statics;
pub mod symbols;
pub mod wrapped_bitcode;
