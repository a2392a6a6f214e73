//! Edits of the PTX that llc writes.

use std::collections::HashMap;

use crate::config::Entrypoint;
use crate::headers;

/// Under `nvcc -G`, ptxas warns of PTX that lacks these sections.
const NO_DEBUG_DATA: &str = ".section .debug_abbrev { }\n.section .debug_info { }\n";

/// Gives every function the name that nvcc's headers call it by. PTX writes text as numbers, so
/// a word that spells a symbol is that symbol, unless it is part of an instruction like `abs.s32`.
pub fn finish(ptx: &str, entrypoints: &[&Entrypoint]) -> String {
    let names: HashMap<_, _> =
        entrypoints.iter().map(|e| (&*e.symbol, headers::ptx_name(e))).collect();
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && !"_$%.".contains(c);
    let mut renamed = String::with_capacity(ptx.len());
    for piece in ptx.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        renamed += names.get(word).map_or(word, String::as_str);
        renamed += &piece[word.len()..];
    }
    renamed + NO_DEBUG_DATA
}

/// All but the comments, the indentation, and the lines that name the version and the target.
pub fn body(ptx: &str) -> String {
    let lines = ptx.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code).trim());
    let names_target = |line: &str| line.starts_with(".version") || line.starts_with(".target");
    lines.filter(|line| !line.is_empty() && !names_target(line)).flat_map(|it| [it, "\n"]).collect()
}
