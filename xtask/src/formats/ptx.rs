//! Reads and edits the PTX that llc writes.

use std::collections::BTreeMap;

/// Under `nvcc -G`, ptxas warns of PTX that lacks these sections.
const NO_DEBUG_DATA: &str = ".section .debug_abbrev { }\n.section .debug_info { }\n";

/// A processor as PTX and fat binaries name it. The code for sm_90 serves sm_90a too.
#[derive(Clone, Copy, Hash)]
pub struct Sm {
    pub number: u32,
    /// The major and minor version of the first PTX that knows it.
    pub version: (u16, u16),
}

impl Sm {
    pub fn name(self) -> String {
        format!("sm_{}", self.number)
    }

    /// The lines that PTX for it begins with.
    pub fn target_lines(self) -> String {
        format!(".version {}.{}\n.target {}\n", self.version.0, self.version.1, self.name())
    }
}

/// Renames symbols, and adds what nvcc expects. PTX writes text as numbers, so a word that spells a
/// symbol is that symbol, unless it is part of an instruction like `abs.s32`.
pub fn finish(ptx: &str, names: &BTreeMap<String, String>) -> String {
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

/// The functions and variables that it uses and does not define. Shared memory is no such variable.
pub fn undefined(ptx: &str) -> impl Iterator<Item = &str> {
    let declarations = ptx.lines().filter_map(|line| line.strip_prefix(".extern "));
    declarations.filter(|it| !it.starts_with(".shared")).map(|declaration| {
        // The name is last, but for a function's parameters or an array's length.
        let parts = declaration.trim_end_matches([';', '(', ')']).split('[').rev();
        let mut words = parts.filter_map(|part| part.split_whitespace().last());
        words.find(|word| !word.ends_with(']')).unwrap_or_default()
    })
}
