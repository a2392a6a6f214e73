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
    let mut renamed = String::with_capacity(ptx.len());
    for piece in in_fixed_order(ptx).split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        renamed += names.get(word).map_or(word, String::as_str);
        renamed += &piece[word.len()..];
    }
    renamed + NO_DEBUG_DATA
}

/// All but the comments, the spare spaces, and the lines that name the version and the target. A
/// label loses the number of its function, which compresses badly.
pub fn body(ptx: &str) -> String {
    const LABEL: &str = "$L__BB";
    let lines = ptx.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code).trim());
    let names_target = |line: &str| line.starts_with(".version") || line.starts_with(".target");
    let shorten = |line: &str| {
        let line = Vec::from_iter(line.split_whitespace()).join(" ").replace(", ", ",");
        let mut parts = line.split(LABEL);
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |all, part| all + "$L" + part.trim_start_matches(char::is_numeric)) + "\n"
    };
    lines.filter(|line| !line.is_empty() && !names_target(line)).map(shorten).collect()
}

/// The PTX of a program, which may have machine code after a zero byte.
pub fn text(program: &[u8]) -> &str {
    let end = memchr::memchr(0, program).unwrap_or(program.len());
    std::str::from_utf8(&program[..end]).unwrap_or_default()
}

/// Its variables that hold text, which PTX writes as numbers. Each ends with a zero byte.
pub fn strings(ptx: &str) -> Vec<u8> {
    let arrays = ptx.lines().filter(|line| line.starts_with('.') && line.contains(" .b8 "));
    let decode = |line: &str| {
        let numbers = line.split_once("= {")?.1.strip_suffix("};")?.split(", ");
        let is_text = |byte: &u8| matches!(byte, 0 | b'\t' | b'\n' | b' '..=b'~');
        numbers.chain(["0"]).map(|it| it.parse().ok().filter(is_text)).collect::<Option<Vec<u8>>>()
    };
    arrays.filter_map(decode).flatten().collect()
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

/// llc writes the variables that another points to in an order that differs from run to run. This
/// sorts them, and keeps each ahead of those that point to it.
fn in_fixed_order(ptx: &str) -> String {
    let is_variable = |line: &str| {
        let kind = line.split(' ').find(|word| ![".weak", ".visible", ".extern"].contains(word));
        kind.is_some_and(|kind| [".global", ".const", ".shared"].contains(&kind))
    };
    let mut lines: Vec<_> = ptx.split_inclusive('\n').map(|line| (0, line)).collect();
    let mut depths = BTreeMap::new();
    for (depth, line) in lines.iter_mut().filter(|(_, line)| is_variable(line)) {
        let (head, value) = line.split_once('=').unwrap_or((line, ""));
        let pointed_to = value.split(ends_word).filter_map(|word| depths.get(word));
        *depth = pointed_to.max().map_or(1, |deepest| deepest + 1);
        let name = head.split(['[', ';']).next().and_then(|it| it.split_whitespace().last());
        depths.insert(name.unwrap_or_default(), *depth);
    }
    lines.split_mut(|(depth, _)| *depth == 0).for_each(<[_]>::sort_unstable);
    lines.into_iter().map(|(_, line)| line).collect()
}

fn ends_word(character: char) -> bool {
    !character.is_ascii_alphanumeric() && !"_$%.".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_has_no_spare_text() {
        let ptx =
            ".version 7.0\n$L__BB12_3: // a loop\n\tadd.s32 \t%r1, %r2, 1;\n\n\tbra $L__BB12_3;\n";
        assert_eq!(body(ptx), "$L_3:\nadd.s32 %r1,%r2,1;\nbra $L_3;\n");
    }

    #[test]
    fn variables_get_one_order_in_which_each_follows_what_it_points_to() {
        let [x, y] = [".global .b8 x[2] = {46};\n", ".weak .global .b8 y;\n"];
        let rest =
            ".global .u64 b[2] = {generic(y), generic(x)};\n.global .u64 a = b;\n.func f()\n";
        for first in [[x, y], [y, x]] {
            assert_eq!(in_fixed_order(&(first.concat() + rest)), [x, y, rest].concat());
        }
    }
}
