//! What one of the tree's programs is compiled from.

use std::ffi::OsString;

use crate::files::Files;

pub struct Program {
    /// Unique within a graph.
    pub name: String,
    /// The tree's files that it is compiled from.
    pub files: Files,
    pub sources: Vec<OsString>,
    pub flags: Vec<OsString>,
}
