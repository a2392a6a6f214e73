//! The symbols of an image and the compiler that made it. No LLVM tool is needed, so the images of
//! any release can be read.

use anyhow::{Context, Result};
use llvm_bitcode::bitcode::Payload;
use llvm_bitcode::read::{BitStreamReader, BlockItem};
use object::{Object, ObjectSection, ObjectSymbol};

use super::binary::{number, slice};
use crate::version::Version;

pub const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

#[derive(Default)]
pub struct Module {
    pub producer: Option<Version>,
    /// Those that other files can see or must supply.
    pub symbols: Vec<Symbol>,
    /// Those that bitcode defines, the static ones too.
    pub functions: Vec<String>,
}

pub struct Symbol {
    pub name: String,
    pub defined: bool,
    pub function: bool,
    pub weak: bool,
    pub hidden: bool,
}

impl Module {
    /// `None` for an image that is neither bitcode nor an object, such as PTX text.
    pub fn of(image: &[u8]) -> Result<Option<Self>> {
        if let Some(stream) = image.strip_prefix(BITCODE_MAGIC) {
            Self::of_bitcode(stream).context("its bitcode is damaged").map(Some)
        } else if image.starts_with(b"\x7fELF") {
            Self::of_object(image).context("its object file is damaged").map(Some)
        } else {
            Ok(None)
        }
    }

    pub fn defined(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.defined)
    }

    fn of_object(image: &[u8]) -> Result<Self> {
        let file = object::File::parse(image)?;
        let comment = file.section_by_name(".comment").and_then(|section| section.data().ok());
        let mut symbols = Vec::new();
        for symbol in file.symbols().filter(ObjectSymbol::is_global) {
            symbols.push(Symbol {
                name: symbol.name()?.to_owned(),
                defined: !symbol.is_undefined(),
                function: symbol.kind() == object::SymbolKind::Text,
                weak: symbol.is_weak(),
                hidden: symbol.scope() == object::SymbolScope::Linkage,
            });
        }
        let producer = Version::of_clang(&String::from_utf8_lossy(comment.unwrap_or_default()));
        Ok(Self { producer, symbols, ..Self::default() })
    }

    /// Reads the table that LLVM writes beside a module for linkers.
    fn of_bitcode(stream: &[u8]) -> Result<Self> {
        const IDENTIFICATION: u32 = 13;
        const NAMES: u32 = 23;
        const SYMBOLS: u32 = 25;
        const SYMBOL_RANGE_OFFSET: usize = 28;
        const SYMBOL_SIZE: usize = 24;

        let [identification, names, table] =
            first_records(stream, [IDENTIFICATION, NAMES, SYMBOLS])?;
        let producer = Version::in_banner(&String::from_utf8_lossy(&identification), &["LLVM"]);
        let mut contents = Self { producer, ..Self::default() };
        if table.is_empty() {
            return Ok(contents);
        }
        let start = number::<4>(&table, SYMBOL_RANGE_OFFSET)?;
        let count = number::<4>(&table, SYMBOL_RANGE_OFFSET + 4)?;
        for row in slice(&table, start, count * SYMBOL_SIZE)?.chunks(SYMBOL_SIZE) {
            let flags = number::<4>(row, 20)?;
            let [hidden, undefined, weak, global, internal_to_llvm, function] =
                [0, 3, 4, 10, 11, 13].map(|bit| flags >> bit & 1 == 1);
            let name = slice(&names, number::<4>(row, 0)?, number::<4>(row, 4)?)?;
            let name = String::from_utf8_lossy(name).into_owned();
            if function && !undefined {
                contents.functions.push(name.clone());
            }
            if global && !internal_to_llvm {
                contents.symbols.push(Symbol { name, defined: !undefined, function, weak, hidden });
            }
        }
        Ok(contents)
    }
}

/// The bytes of the first record in each of these top-level blocks.
fn first_records<const N: usize>(stream: &[u8], blocks: [u32; N]) -> Result<[Vec<u8>; N]> {
    let mut found = blocks.map(|_| Vec::new());
    let mut reader = BitStreamReader::new();
    let mut items = reader.iter_bitcode(stream);
    while let Some(item) = items.try_next()? {
        if let BlockItem::Block(mut block) = item
            && let Some(index) = blocks.iter().position(|id| *id == block.id)
            && let Some(mut record) = block.next_record()?
        {
            let mut bytes = Vec::new();
            while let Some(field) = record.try_next()? {
                bytes.push(field as u8);
            }
            match record.payload()? {
                Some(Payload::Blob(blob)) => bytes = blob,
                Some(Payload::Char6String(text)) => bytes = text.into_bytes(),
                Some(Payload::Array(fields)) => bytes = fields.iter().map(|f| *f as u8).collect(),
                None => {}
            }
            found[index] = bytes;
        }
    }
    Ok(found)
}
