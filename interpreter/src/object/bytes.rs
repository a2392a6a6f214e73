//! Little-endian fields of a file. Each gives `None` where the file is too short.

pub fn range(bytes: &[u8], offset: usize, size: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..size)
}

pub fn number(bytes: &[u8], offset: usize, size: usize) -> Option<usize> {
    let field = range(bytes, offset, size)?;
    Some(field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

/// The text that ends at the next zero byte.
pub fn text(bytes: &[u8], offset: usize) -> Option<&str> {
    std::ffi::CStr::from_bytes_until_nul(bytes.get(offset..)?).ok()?.to_str().ok()
}
