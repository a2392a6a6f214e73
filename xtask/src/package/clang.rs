//! What Clang's recipes need besides the library. docs/clang-link.md gives the reasons.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::archive::Image;
use crate::archive::symbols::Contents;
use crate::files::{self, Files};

/// Clang looks here, through `-B`, for its linker wrapper, and finds the script that stands before it.
pub const FOLDER: &str = "lib/cgpu/clang";

macro_rules! verbatim {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("clang/", $name)))),*]
    };
}

pub fn files(images: &[Image]) -> Result<Files> {
    let mut functions = BTreeSet::new();
    for image in images.iter().filter(|image| image.triple.starts_with("nvptx")) {
        functions.extend(Contents::of(image.content)?.unwrap_or_default().functions);
    }
    let functions: String = functions.iter().map(|name| format!("{name}\n")).collect();
    let verbatim = verbatim![
        "bin/fatbinary",
        "bin/nvlink",
        "bin/ptxas",
        "clang-linker-wrapper",
        "cuda.rsp",
        "cuda.sh",
        "hip.rsp",
        "kernels.awk",
        "limits.awk",
        "openmp.rsp",
        "ptx.awk",
        "statics.awk",
    ];
    let all = verbatim.into_iter().chain([("functions", &*functions)]);
    Ok(all.map(|(name, text)| (format!("{FOLDER}/{name}"), files::bytes(text))).collect())
}
