//! `llvm-objdump`'s listing of a code object: one line for each instruction.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::{Command, Stdio};

pub struct Listing {
    pub lines: Vec<Line>,
    /// The index of each function's first line, and its name.
    functions: Vec<(usize, &'static str)>,
    /// For each word of code from the first line on, the index of the line that starts there.
    line_of_word: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub text: &'static str,
    pub address: u32,
    /// The address that follows the instruction.
    pub end: u32,
    /// The first word of its encoding.
    pub first_word: u32,
}

impl Listing {
    /// The listing's text is never freed.
    pub fn disassemble(objdump: &OsStr, code_object: &[u8]) -> io::Result<Self> {
        let mut child = Command::new(objdump)
            .args(["--disassemble", "--demangle", "-"])
            .env_remove("LD_PRELOAD")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        // It reads the whole file before it prints, so neither side can wait for the other.
        child.stdin.take().map_or(Ok(()), |mut input| input.write_all(code_object))?;
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(io::Error::other(output.status.to_string()));
        }
        Ok(Self::parse(String::from_utf8(output.stdout).map_err(io::Error::other)?.leak()))
    }

    pub fn parse(text: &'static str) -> Self {
        let (mut lines, mut functions) = (Vec::new(), Vec::new());
        for text in text.lines() {
            if let Some(line) = text.strip_prefix('\t').and_then(parse_line) {
                lines.push(line);
            } else if let Some((_, name)) =
                text.strip_suffix(">:").and_then(|it| it.split_once('<'))
            {
                functions.push((lines.len(), name));
            }
        }
        let mut line_of_word = Vec::new();
        for (index, line) in (0..).zip(&lines) {
            line_of_word.resize(line.address.saturating_sub(lines[0].address) as usize / 4, None);
            line_of_word.push(Some(index));
        }
        Self { lines, functions, line_of_word }
    }

    /// The index of the line that starts at an address of the code object.
    pub fn find(&self, address: u64) -> Option<usize> {
        let offset = address.checked_sub(self.lines.first()?.address.into())?;
        let index = (*self.line_of_word.get(offset as usize / 4)?)?;
        (offset % 4 == 0).then_some(index as usize)
    }

    /// Names a line's function, address and instruction, for a message.
    pub fn describe(&self, index: usize) -> String {
        let function = self.functions.iter().rfind(|(first, _)| *first <= index);
        let name = function.map_or("code with no name", |(_, name)| name);
        format!("in {name}, at {:#x}: {}", self.lines[index].address, self.lines[index].text)
    }
}

/// A line is like `s_branch 3   // 000000001A04: BF820003 <main+0x14>`.
fn parse_line(text: &'static str) -> Option<Line> {
    let (text, comment) = text.split_once('/')?;
    let (address, encoding) = comment.strip_prefix("/ ")?.split_once(':')?;
    let address = u32::from_str_radix(address, 16).ok()?;
    let mut words =
        encoding.split_ascii_whitespace().map_while(|word| u32::from_str_radix(word, 16).ok());
    let first_word = words.next()?;
    let end = address + 4 + 4 * words.count() as u32;
    Some(Line { text: text.trim_ascii_end(), address, end, first_word })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "
<stdin>:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000001000 <first>:
\ts_load_dword s0, s[4:5], 0x0      // 000000001000: C0020002 00000000
\ts_branch 65533                    // 000000001008: BF82FFFD <first>
\t\t...

0000000000001100 <int second<int>(int)>:
\tv_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 0x64// 000000001100: CA100080 000000FF 00000064
";

    #[test]
    fn lines_have_their_text_extent_and_first_word() {
        let listing = Listing::parse(TEXT);
        let extents: Vec<_> = listing.lines.iter().map(|line| (line.address, line.end)).collect();
        assert_eq!(extents, [(0x1000, 0x1008), (0x1008, 0x100c), (0x1100, 0x110c)]);
        assert_eq!(listing.lines[1].text, "s_branch 65533");
        assert_eq!(listing.lines[1].first_word, 0xbf82fffd);
    }

    #[test]
    fn only_the_start_of_an_instruction_is_found() {
        let listing = Listing::parse(TEXT);
        assert_eq!([0x1000, 0x1008, 0x1100].map(|it| listing.find(it)), [0, 1, 2].map(Some));
        for address in [0, 0xffc, 0x1001, 0x1004, 0x100c, 0x1104, u64::MAX] {
            assert_eq!(listing.find(address), None, "{address:#x}");
        }
    }

    #[test]
    fn a_description_names_the_function() {
        let listing = Listing::parse(TEXT);
        assert_eq!(listing.describe(1), "in first, at 0x1008: s_branch 65533");
        assert!(listing.describe(2).starts_with("in int second<int>(int), at 0x1100: v_dual"));
    }
}
