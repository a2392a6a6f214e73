//! The parts of an ELF code object that a loader needs.

use super::bytes::{number, range, text};

const HEADER_BYTES: usize = 64;
const SECTION_HEADER_BYTES: usize = 64;
const SEGMENT_HEADER_BYTES: usize = 56;
/// The size of a symbol, and of a relocation.
const ENTRY_BYTES: usize = 24;

const MACHINE_AMDGPU: usize = 224;
const SEGMENT_LOAD: usize = 1;
const SEGMENT_WRITABLE: usize = 2;
const SECTION_RELOCATIONS: usize = 4;
const SECTION_NOTES: usize = 7;
const SECTION_WITHOUT_BYTES: usize = 8;
const SECTION_DYNAMIC_SYMBOLS: usize = 11;
const NOTE_METADATA: usize = 32;

pub struct Elf<'file> {
    pub machine: u8,
    pub segments: Vec<Segment<'file>>,
    pub symbols: Vec<Symbol<'file>>,
    pub relocations: Vec<Relocation>,
    /// MessagePack documents that describe the kernels: one for each part of a link.
    pub metadata: Vec<&'file [u8]>,
}

pub struct Segment<'file> {
    pub address: usize,
    /// What lies beyond `bytes` is zero.
    pub size: usize,
    pub bytes: &'file [u8],
    pub is_writable: bool,
}

pub struct Symbol<'file> {
    pub name: &'file str,
    /// `None` if it is undefined.
    pub address: Option<usize>,
    pub size: usize,
}

pub struct Relocation {
    pub address: usize,
    pub kind: usize,
    pub symbol: usize,
    pub addend: usize,
}

struct Section {
    kind: usize,
    offset: usize,
    size: usize,
    link: usize,
}

impl<'file> Elf<'file> {
    pub fn parse(file: &'file [u8]) -> Option<Self> {
        let sections = sections(file)?;
        let mut elf = Self {
            machine: *file.get(48)?,
            segments: segments(file)?,
            symbols: Vec::new(),
            relocations: Vec::new(),
            metadata: Vec::new(),
        };
        let contents = |section: &Section| range(file, section.offset, section.size);
        for section in &sections {
            match section.kind {
                SECTION_DYNAMIC_SYMBOLS => {
                    let names = contents(sections.get(section.link)?)?;
                    for entry in contents(section)?.chunks(ENTRY_BYTES) {
                        elf.symbols.push(symbol(entry, names)?);
                    }
                }
                SECTION_RELOCATIONS => {
                    for entry in contents(section)?.chunks(ENTRY_BYTES) {
                        elf.relocations.push(relocation(entry)?);
                    }
                }
                SECTION_NOTES => elf.metadata.extend(metadata(contents(section)?)?),
                _ => {}
            }
        }
        Some(elf)
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol<'file>> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The file's bytes from an address to the end of its segment.
    pub fn bytes_at(&self, address: usize) -> Option<&'file [u8]> {
        self.segments.iter().find_map(|segment| {
            segment.bytes.get(address.checked_sub(segment.address)?..).filter(|it| !it.is_empty())
        })
    }
}

/// The whole of a code object, which HIP's callers give without a size.
///
/// # Safety
/// `start` must point to a whole ELF file, or to 64 bytes that are not the start of one.
pub unsafe fn file_at<'file>(start: *const u8) -> Option<&'file [u8]> {
    let first = |size| unsafe { std::slice::from_raw_parts(start, size) };
    let header = first(HEADER_BYTES);
    if !header.starts_with(b"\x7fELF") || number(header, 18, 2)? != MACHINE_AMDGPU {
        return None;
    }
    let table_end = number(header, 40, 8)? + number(header, 60, 2)? * SECTION_HEADER_BYTES;
    let stored = sections(first(table_end))?.into_iter();
    let stored = stored.filter(|section| section.kind != SECTION_WITHOUT_BYTES);
    Some(first(stored.map(|section| section.offset + section.size).fold(table_end, usize::max)))
}

fn sections(file: &[u8]) -> Option<Vec<Section>> {
    let table = range(file, number(file, 40, 8)?, number(file, 60, 2)? * SECTION_HEADER_BYTES)?;
    let section = |header| {
        Some(Section {
            kind: number(header, 4, 4)?,
            offset: number(header, 24, 8)?,
            size: number(header, 32, 8)?,
            link: number(header, 40, 4)?,
        })
    };
    table.chunks(SECTION_HEADER_BYTES).map(section).collect()
}

fn segments(file: &[u8]) -> Option<Vec<Segment<'_>>> {
    let table = range(file, number(file, 32, 8)?, number(file, 56, 2)? * SEGMENT_HEADER_BYTES)?;
    let segment = |header| {
        let bytes = range(file, number(header, 8, 8)?, number(header, 32, 8)?)?;
        Some(Segment {
            address: number(header, 16, 8)?,
            size: number(header, 40, 8)?.max(bytes.len()),
            bytes,
            is_writable: number(header, 4, 4)? & SEGMENT_WRITABLE != 0,
        })
    };
    let headers = table.chunks(SEGMENT_HEADER_BYTES);
    headers.filter(|header| number(header, 0, 4) == Some(SEGMENT_LOAD)).map(segment).collect()
}

fn symbol<'file>(entry: &[u8], names: &'file [u8]) -> Option<Symbol<'file>> {
    let is_defined = number(entry, 6, 2)? != 0;
    Some(Symbol {
        name: text(names, number(entry, 0, 4)?)?,
        address: is_defined.then_some(number(entry, 8, 8)?),
        size: number(entry, 16, 8)?,
    })
}

fn relocation(entry: &[u8]) -> Option<Relocation> {
    Some(Relocation {
        address: number(entry, 0, 8)?,
        kind: number(entry, 8, 4)?,
        symbol: number(entry, 12, 4)?,
        addend: number(entry, 16, 8)?,
    })
}

fn metadata(mut notes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut documents = Vec::new();
    while !notes.is_empty() {
        let start = 12 + number(notes, 0, 4)?.next_multiple_of(4);
        let size = number(notes, 4, 4)?;
        if number(notes, 8, 4)? == NOTE_METADATA {
            documents.push(range(notes, start, size)?);
        }
        notes = notes.get(start + size.next_multiple_of(4)..).unwrap_or_default();
    }
    Some(documents)
}
