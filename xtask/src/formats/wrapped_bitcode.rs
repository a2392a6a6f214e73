//! Bitcode inside an object for this machine, which lists the same symbols. `ar`, `ranlib` and `nm`
//! read bare bitcode through whichever plug-ins the system has, and fail if those are too old.

use anyhow::{Context, Result};
use object::write::{Relocation, StandardSection, Symbol, SymbolSection};
use object::{
    Object, ObjectSection, RelocationEncoding, RelocationFlags, RelocationKind, SectionKind,
    SymbolFlags, SymbolKind, SymbolScope,
};

use super::archive::empty_object;
use super::symbols::Module;

const BITCODE_SECTION: &str = ".cgpu.bitcode";
const ARCH_SECTION: &str = ".cgpu.arch";
/// Nothing defines it, so the system's linker fails with this name.
const GUARD: &str = "__link_gpu_objects_with_cgpu_cc";

pub struct Wrapped<'a> {
    pub arch: &'a str,
    pub bitcode: &'a [u8],
}

pub fn write(Wrapped { arch, bitcode }: Wrapped) -> Result<Vec<u8>> {
    let mut object = empty_object()?;
    for (name, content) in [(BITCODE_SECTION, bitcode), (ARCH_SECTION, arch.as_bytes())] {
        let section = object.add_section(Vec::new(), name.into(), SectionKind::Other);
        object.set_section_data(section, content, 4);
    }
    let [text, data] = [StandardSection::Text, StandardSection::Data].map(|kind| {
        let section = object.section_id(kind);
        object.append_section_data(section, &[0; 8], 8);
        section
    });
    let undefined = |name: &str| Symbol {
        name: name.into(),
        value: 0,
        size: 0,
        kind: SymbolKind::Unknown,
        scope: SymbolScope::Dynamic,
        weak: false,
        section: SymbolSection::Undefined,
        flags: SymbolFlags::None,
    };
    for it in Module::of(bitcode)?.context("it is not bitcode")?.symbols {
        let (kind, section) = match (it.defined, it.function) {
            (false, _) => (SymbolKind::Unknown, SymbolSection::Undefined),
            (true, true) => (SymbolKind::Text, SymbolSection::Section(text)),
            (true, false) => (SymbolKind::Data, SymbolSection::Section(data)),
        };
        object.add_symbol(Symbol { kind, section, weak: it.weak, ..undefined(&it.name) });
    }
    let symbol = object.add_symbol(undefined(GUARD));
    let (kind, encoding) = (RelocationKind::Absolute, RelocationEncoding::Generic);
    let flags = RelocationFlags::Generic { kind, encoding, size: 64 };
    object.add_relocation(text, Relocation { offset: 0, symbol, addend: 0, flags })?;
    Ok(object.write()?)
}

/// `None` for any other file.
pub fn read(file: &[u8]) -> Option<Wrapped<'_>> {
    let object = object::File::parse(file).ok()?;
    let section = |name| object.section_by_name(name)?.data().ok();
    let arch = std::str::from_utf8(section(ARCH_SECTION)?).ok()?;
    Some(Wrapped { arch, bitcode: section(BITCODE_SECTION)? })
}
