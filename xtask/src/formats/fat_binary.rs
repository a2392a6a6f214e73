//! NVIDIA's container of device code, as `fatbinary --device-c` writes it. xtask/units/nvcc/register.c
//! reads and writes the same.

use anyhow::Result;
use lz4::block::CompressionMode;

use super::ptx::Sm;

const MAGIC: u32 = 0xba55_ed50;
const KIND_PTX: u16 = 1;
const KIND_CUBIN: u16 = 2;
const FOR_64_BIT_LINUX: u64 = 0x11;
const COMPRESSED_BY_LZ4: u64 = 0x2000;
const OPTIONS_RECORD_AT: usize = 0x48;
const OPTIONS_AT: usize = 0x50;

/// Room for the lines that name any target.
const TARGET_SIZE: usize = 48;

/// An entry of PTX, and where the lines that name its target lie in it.
pub struct Retargetable {
    pub entry: Vec<u8>,
    pub target: std::ops::Range<usize>,
}

/// PTX, compressed once for all its targets.
pub struct Ptx {
    compressed: Vec<u8>,
    size: usize,
}

impl Ptx {
    /// `body` is all that follows the lines that name the target.
    pub fn new(body: &str) -> Result<Self> {
        let text = [body.as_bytes(), &[0]].concat();
        Ok(Self { compressed: compress(&text)?, size: text.len() })
    }

    /// The lines that name the target stay plain, in an LZ4 sequence of their own. It must end in a
    /// match, which here repeats their last byte.
    pub fn entry(&self, sm: Sm, ptxas_options: &str) -> Retargetable {
        const LONG_LITERAL: usize = 15;
        const SHORTEST_MATCH: usize = 4;
        let lengths = [(LONG_LITERAL << 4) as u8, (TARGET_SIZE - LONG_LITERAL) as u8];
        let lines = format!("{:TARGET_SIZE$}", sm.target_lines());
        let content = [&lengths, lines.as_bytes(), &1u16.to_le_bytes(), &self.compressed].concat();
        let size = TARGET_SIZE + SHORTEST_MATCH + self.size;
        let entry = entry(KIND_PTX, sm, ptxas_options, &content, size);
        let start = entry.len() - content.len().next_multiple_of(8) + lengths.len();
        Retargetable { entry, target: start..start + TARGET_SIZE }
    }
}

pub fn cubin_entry(sm: Sm, cubin: &[u8]) -> Result<Vec<u8>> {
    // An entry for machine code gives the version of NVIDIA's ELF, which the file has too.
    let version = (1, cubin.get(8).copied().unwrap_or_default().into());
    Ok(entry(KIND_CUBIN, Sm { version, ..sm }, "", &compress(cubin)?, cubin.len()))
}

pub fn join(entries: &[Vec<u8>]) -> Vec<u8> {
    let (version_and_header_size, entries) = ([1, 0, 16, 0], entries.concat());
    let size = (entries.len() as u64).to_le_bytes();
    [&MAGIC.to_le_bytes()[..], &version_and_header_size, &size, &entries].concat()
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>> {
    Ok(lz4::block::compress(bytes, Some(CompressionMode::HIGHCOMPRESSION(12)), false)?)
}

fn entry(kind: u16, sm: Sm, options: &str, compressed: &[u8], full_size: usize) -> Vec<u8> {
    let content_at = (OPTIONS_AT + options.len() + 1).next_multiple_of(8);
    let content_size = compressed.len().next_multiple_of(8);
    let (word, long) = (|n: usize| (n as u32).to_le_bytes(), |n: usize| (n as u64).to_le_bytes());
    let fields: [(usize, &[u8]); 15] = [
        (0x00, &kind.to_le_bytes()),
        (0x02, &[1, 1]),
        (0x04, &word(content_at)),
        (0x08, &long(content_size)),
        (0x10, &word(compressed.len())),
        (0x14, &word(if options.is_empty() { 0 } else { OPTIONS_RECORD_AT })),
        (0x18, &sm.version.1.to_le_bytes()),
        (0x1a, &sm.version.0.to_le_bytes()),
        (0x1c, &sm.number.to_le_bytes()),
        (0x28, &(FOR_64_BIT_LINUX | COMPRESSED_BY_LZ4).to_le_bytes()),
        (0x38, &long(full_size)),
        (OPTIONS_RECORD_AT, &word(OPTIONS_AT)),
        (OPTIONS_RECORD_AT + 4, &word(options.len())),
        (OPTIONS_AT, options.as_bytes()),
        (content_at, compressed),
    ];
    let mut entry = vec![0; content_at + content_size];
    for (offset, bytes) in fields {
        entry[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    entry
}
