//! The same edit to one function, in our sources and in the peer's.

use std::path::Path;

use anyhow::{Context, Result};

use super::timing::{median, seconds};

pub struct Edit {
    pub function: &'static str,
    pub ours: Source,
    pub theirs: Source,
}

pub struct Source {
    path: &'static str,
    /// The function's parameter that is a string.
    text: &'static str,
}

/// A function of a typical component, and one of the largest.
pub const EDITS: [Edit; 2] = [
    Edit {
        function: "strlen",
        ours: Source { path: "libc/src/string/strlen.c", text: "text" },
        theirs: Source { path: "libc/src/string/strlen.cpp", text: "src" },
    },
    Edit {
        function: "strtod",
        ours: Source { path: "libc/src/stdlib/strtod.c", text: "text" },
        theirs: Source { path: "libc/src/stdlib/strtod.cpp", text: "str" },
    },
];

impl Source {
    /// The median time of `rebuild` after each of five edits that change the function's code.
    /// The file is then as it was.
    pub fn time(&self, tree: &Path, rebuild: impl Fn() -> Result<()>) -> Result<f64> {
        let path = tree.join(self.path);
        let original = fs_err::read_to_string(&path)?;
        let (before, after) = original
            .rsplit_once("return ")
            .with_context(|| format!("{} returns nothing", self.path))?;
        let after_edit = |value| {
            fs_err::write(
                &path,
                format!("{before}if (*{} == {value}) return 0;\nreturn {after}", self.text),
            )?;
            seconds(&rebuild)
        };
        let times: Result<Vec<_>> = (1..=5).map(after_edit).collect();
        fs_err::write(&path, &original)?;
        rebuild().and(times.map(median))
    }
}
