//! LLVM's offload container: one device image with its triple and processor.
//!
//! All numbers are little-endian, and offsets count from the container's start.
//!
//! | Part | Fields |
//! |---|---|
//! | Header | magic, version (32 bits each); size, entry offset, entry size (64 each) |
//! | Entry | image kind, offload kind (16 each); flags (32); pairs offset and count, image offset and size (64 each) |
//! | Pair | offsets of a key and of a value, both C strings (64 each) |
//!
//! Version 2 has a count of entries in place of the entry size, and a value's size after each pair.

use anyhow::{Context, Result, bail, ensure};

use super::binary::{number, slice};

pub const MAGIC: [u8; 4] = [0x10, 0xff, 0x10, 0xad];
const HEADER_SIZE: usize = 32;
const ENTRY_SIZE: usize = 40;
const BITCODE_IMAGE: u16 = 2;
/// An image marked as OpenMP's would pull that runtime into CUDA and HIP programs.
const NO_OFFLOAD_KIND: u16 = 0;

#[derive(Debug, PartialEq)]
pub struct Image<'a> {
    pub triple: String,
    /// A processor, a target ID, or "generic".
    pub arch: String,
    pub content: &'a [u8],
}

/// A version 1 container, which every Clang from 19 on reads.
pub fn write(image: &Image) -> Vec<u8> {
    let strings = ["triple", &image.triple, "arch", &image.arch];
    let pairs_offset = HEADER_SIZE + ENTRY_SIZE;
    let strings_offset = pairs_offset + 8 * strings.len();
    let mut table = Vec::new();
    let string_offsets = strings.map(|text| {
        let offset = strings_offset + table.len();
        table.extend(text.bytes().chain([0]));
        offset
    });
    let image_offset = (strings_offset + table.len()).next_multiple_of(8);
    let size = (image_offset + image.content.len()).next_multiple_of(8);

    let wide = |numbers: &[usize]| numbers.iter().flat_map(|n| (*n as u64).to_le_bytes()).collect();
    let parts: [Vec<u8>; 6] = [
        [MAGIC, 1u32.to_le_bytes()].concat(),
        wide(&[size, HEADER_SIZE, ENTRY_SIZE]),
        [BITCODE_IMAGE, NO_OFFLOAD_KIND, 0, 0].map(u16::to_le_bytes).concat(),
        wide(&[pairs_offset, strings.len() / 2, image_offset, image.content.len()]),
        wide(&string_offsets),
        table,
    ];
    let mut container = parts.concat();
    container.resize(image_offset, 0);
    container.extend(image.content);
    container.resize(size, 0);
    container
}

/// The images of containers that lie back to back.
pub fn read(mut section: &[u8]) -> Result<Vec<Image<'_>>> {
    let mut images = Vec::new();
    while let Some(start) = section.iter().position(|byte| *byte != 0) {
        section = &section[start..];
        ensure!(section.starts_with(&MAGIC), "it is not an offload container");
        let container = slice(section, 0, number::<8>(section, 8)?)?;
        let (entries, pair_size) = match number::<4>(container, 4)? {
            1 => (1, 16),
            2 => (number::<8>(container, 24)?, 24),
            version => bail!("its offload container has version {version}; 1 and 2 are known"),
        };
        let table =
            slice(container, number::<8>(container, 16)?, entries.saturating_mul(ENTRY_SIZE))?;
        for entry in table.chunks(ENTRY_SIZE) {
            images.push(read_entry(container, entry, pair_size)?);
        }
        section = &section[container.len()..];
    }
    Ok(images)
}

fn read_entry<'a>(container: &'a [u8], entry: &[u8], pair_size: usize) -> Result<Image<'a>> {
    let field = |offset| number::<8>(entry, offset);
    let text = |offset: usize| -> Result<String> {
        let text = container
            .get(offset..)
            .and_then(|rest| std::ffi::CStr::from_bytes_until_nul(rest).ok());
        Ok(text.context("a name in it is cut short")?.to_string_lossy().into_owned())
    };
    let content = slice(container, field(24)?, field(32)?)?;
    let mut image = Image { triple: String::new(), arch: String::new(), content };
    for pair in slice(container, field(8)?, field(16)?.saturating_mul(pair_size))?.chunks(pair_size)
    {
        match text(number::<8>(pair, 0)?)?.as_str() {
            "triple" => image.triple = text(number::<8>(pair, 8)?)?,
            "arch" => image.arch = text(number::<8>(pair, 8)?)?,
            _ => {}
        }
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Image<'static> {
        Image {
            triple: "amdgcn-amd-amdhsa".into(),
            arch: "gfx90a:xnack+".into(),
            content: b"12345",
        }
    }

    #[test]
    fn reads_what_it_writes_back_to_back() {
        let section = [write(&sample()), vec![0; 8], write(&sample())].concat();
        assert_eq!(read(&section).unwrap(), [sample(), sample()]);
    }

    #[test]
    fn damage_is_an_error_and_never_a_panic() {
        let container = write(&sample());
        for at in 1..container.len() {
            assert!(read(&container[..at]).is_err(), "cut at {at}");
            for byte in [0, 1, 0xff] {
                let mut damaged = container.clone();
                damaged[at] = byte;
                let _ = read(&damaged);
            }
        }
    }
}
