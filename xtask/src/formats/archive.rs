//! Writes and reads static libraries. In a fat one, each member is a host object whose only
//! content is a device image, which Clang's linker wrapper takes out.

use anyhow::{Context, Result, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, ObjectReader, write_archive_to_stream,
};
use object::read::archive::ArchiveFile;
use object::{
    Architecture, BinaryFormat, Endianness, Object, ObjectSection, SectionFlags, SectionKind, elf,
};

use super::container::{self, Image};
use super::symbols::Module;

const SECTION: &str = ".llvm.offloading";
const SECTION_TYPE: u32 = 0x6fff_4c0b;

/// A fat library with a member for each image.
pub fn write_fat(images: &[Image]) -> Result<Vec<u8>> {
    // `ar x` needs different names, and each vendor has a generic image.
    let name = |Image { triple, arch, .. }: &Image| match arch.as_str() {
        "generic" => format!("{arch}-{triple}"),
        _ => arch.replace(':', "_"),
    };
    let members = images.iter().map(|image| Ok((name(image), host_object(image)?)));
    write(&members.collect::<Result<Vec<_>>>()?)
}

/// A library of these objects, with the index that linkers want and no dates or owners.
pub fn write(members: &[(String, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    // The writer's own reader does not know bitcode.
    const READER: ObjectReader = ObjectReader {
        get_symbols: |object, add| {
            let contents = Module::of(object).map_err(std::io::Error::other)?.unwrap_or_default();
            contents.defined().try_for_each(|symbol| add(symbol.name.as_bytes())).map(|()| true)
        },
        ..DEFAULT_OBJECT_READER
    };
    let members =
        members.iter().map(|(name, it)| NewArchiveMember::new(it, &READER, format!("{name}.o")));
    let (members, mut library) = (Vec::from_iter(members), std::io::Cursor::new(Vec::new()));
    write_archive_to_stream(&mut library, &members, ArchiveKind::Gnu, false, None)?;
    Ok(library.into_inner())
}

/// The names and contents of a library's members. A lone object counts as its own member.
pub fn members(file: &[u8]) -> Result<Vec<(String, &[u8])>> {
    if file.starts_with(b"\x7fELF") || file.starts_with(&container::MAGIC) {
        return Ok(vec![("the object".to_owned(), file)]);
    }
    let archive = ArchiveFile::parse(file).context("it is not a static library or an object")?;
    ensure!(!archive.is_thin(), "it is a thin archive, which only names its members");
    let mut members = Vec::new();
    for member in archive.members() {
        let member = member.context("it is cut short")?;
        let name = String::from_utf8_lossy(member.name()).into_owned();
        members.push((name, member.data(file).context("it is cut short")?));
    }
    Ok(members)
}

/// Every device image in a library.
pub fn images(file: &[u8]) -> Result<Vec<Image<'_>>> {
    let mut images = Vec::new();
    for (name, content) in members(file)? {
        images.extend(member_images(content).with_context(|| format!("cannot read {name}"))?);
    }
    Ok(images)
}

fn member_images(member: &[u8]) -> Result<Vec<Image<'_>>> {
    if member.starts_with(&container::MAGIC) {
        return container::read(member);
    }
    let mut images = Vec::new();
    if member.starts_with(b"\x7fELF") {
        for section in object::File::parse(member)?.sections() {
            if section.name()?.starts_with(SECTION) {
                images.extend(container::read(section.data()?)?);
            }
        }
    }
    Ok(images)
}

/// An object for this machine.
pub(super) fn empty_object<'a>() -> Result<object::write::Object<'a>> {
    let architecture = match std::env::consts::ARCH {
        "x86_64" => Architecture::X86_64,
        "aarch64" => Architecture::Aarch64,
        "powerpc64" => Architecture::PowerPc64,
        other => anyhow::bail!(
            "{other} hosts are not supported\nhelp: build on x86-64, AArch64 or POWER"
        ),
    };
    Ok(object::write::Object::new(BinaryFormat::Elf, architecture, Endianness::default()))
}

fn host_object(image: &Image) -> Result<Vec<u8>> {
    let mut object = empty_object()?;
    let id = object.add_section(Vec::new(), SECTION.into(), SectionKind::Other);
    object.section_mut(id).flags =
        SectionFlags::Elf { sh_type: elf::SectionType(SECTION_TYPE), sh_flags: elf::SHF_EXCLUDE };
    object.set_section_data(id, container::write(image), 8);
    // Without this note, `--whole-archive` would give the program an executable stack.
    object.add_section(Vec::new(), ".note.GNU-stack".into(), SectionKind::Other);
    Ok(object.write()?)
}
