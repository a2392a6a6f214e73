//! Writes and reads static libraries. In a fat one, each member is a host object whose only
//! content is a device image, which Clang's linker wrapper takes out.

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{
    Architecture, BinaryFormat, Endianness, Object, ObjectSection, SectionFlags, SectionKind, elf,
};

use super::container::{self, Image};
use super::symbols::Contents;

const SECTION: &str = ".llvm.offloading";
const SECTION_TYPE: u32 = 0x6fff_4c0b;

/// A fat library with a member for each image.
pub fn write_fat(images: &[Image]) -> Result<Vec<u8>> {
    let mut members = Vec::new();
    for (index, image) in images.iter().enumerate() {
        // `ar x` needs different names, and the plain format holds 15 characters.
        let name = image.arch.replace(':', "_");
        let short = name.len() <= 13 && name != "generic";
        members
            .push((if short { name } else { format!("{name:.7}-{index}") }, host_object(image)?));
    }
    write(&members)
}

/// A library of these objects, with the index that linkers want and no dates or owners.
pub fn write(members: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let member = |name: &str, content: &[u8]| {
        let header =
            format!("{name:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", 0, 0, 0, 644, content.len());
        [header.as_bytes(), content, &b"\n"[..content.len() % 2]].concat()
    };
    let (mut body, mut names, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
    for (name, content) in members {
        for symbol in Contents::of(content)?.unwrap_or_default().defined() {
            names.extend(symbol.name.bytes().chain([0]));
            offsets.push(body.len());
        }
        body.extend(member(&format!("{name}.o/"), content));
    }
    names.resize(names.len().next_multiple_of(2), 0);
    let body_offset = 8 + 60 + 4 * (1 + offsets.len()) + names.len();
    let mut index = Vec::new();
    for value in std::iter::once(offsets.len()).chain(offsets.iter().map(|at| body_offset + at)) {
        index.extend(u32::try_from(value).context("the library is over 4 GiB")?.to_be_bytes());
    }
    index.extend(names);
    Ok([&b"!<arch>\n"[..], &member("/", &index), &body].concat())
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

fn host_object(image: &Image) -> Result<Vec<u8>> {
    let architecture = match std::env::consts::ARCH {
        "x86_64" => Architecture::X86_64,
        "aarch64" => Architecture::Aarch64,
        "powerpc64" => Architecture::PowerPc64,
        other => anyhow::bail!(
            "{other} hosts are not supported\nhelp: build on x86-64, AArch64 or POWER"
        ),
    };
    let mut object =
        object::write::Object::new(BinaryFormat::Elf, architecture, Endianness::default());
    let id = object.add_section(Vec::new(), SECTION.into(), SectionKind::Other);
    object.section_mut(id).flags =
        SectionFlags::Elf { sh_type: elf::SectionType(SECTION_TYPE), sh_flags: elf::SHF_EXCLUDE };
    object.set_section_data(id, container::write(image), 8);
    // Without this note, `--whole-archive` would give the program an executable stack.
    object.add_section(Vec::new(), ".note.GNU-stack".into(), SectionKind::Other);
    Ok(object.write()?)
}
