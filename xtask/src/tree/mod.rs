//! A tree is a folder with the library's config and sources. This finds one, and reads it.

pub mod embedded;
mod folders;
mod sources;

use anyhow::Result;

use crate::config::Config;
pub use folders::{Folders, PARTS};
pub use sources::Sources;

pub struct Tree {
    pub config: Config,
    pub sources: Sources,
    pub layout: &'static Layout,
}

/// The folders of the programs that go with the library.
pub struct Layout {
    /// The last has the server's public header.
    pub server: &'static [&'static str],
    pub launcher: &'static str,
    pub benchmarks: &'static str,
}

const LAYOUT: Layout =
    Layout { server: &["runtime/server"], launcher: "runtime/launcher", benchmarks: "bench" };

const LAYOUT_OF_FORMAT_1: Layout = Layout {
    server: &["libc/host", "libc/server"],
    launcher: "libc/launcher",
    benchmarks: "libc/bench",
};

impl Tree {
    /// Reads the config. A source is read when it is first needed.
    pub fn open(folders: &Folders) -> Result<Self> {
        folders.unpack_embedded_tree()?;
        let config = Config::load(&folders.root)?;
        let layout = if config.format == 1 { &LAYOUT_OF_FORMAT_1 } else { &LAYOUT };
        Ok(Self { config, sources: Sources::new(&folders.root), layout })
    }
}
