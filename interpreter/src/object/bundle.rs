//! Clang's offload bundle, in which a HIP program carries a code object for each processor.

use super::bytes::number;

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";

pub enum Contents {
    /// The start of the code object.
    Found(*const u8),
    OnlyOtherProcessors,
    Compressed,
}

/// Finds the code object for a processor. What is not a bundle is taken to be that object.
///
/// # Safety
/// `start` must point to a whole bundle, or to 24 bytes that are not the start of one.
pub unsafe fn find(start: *const u8, processor: &str) -> Contents {
    let bytes = |offset, size| unsafe { std::slice::from_raw_parts(start.add(offset), size) };
    let field = |offset| number(bytes(offset, 8), 0, 8).unwrap_or_default();
    if bytes(0, COMPRESSED_MAGIC.len()) == COMPRESSED_MAGIC {
        return Contents::Compressed;
    }
    if bytes(0, MAGIC.len()) != MAGIC {
        return Contents::Found(start);
    }
    // Each entry has the offset and size of its contents, the length of its name, and the name.
    let mut entry = MAGIC.len() + 8;
    for _ in 0..field(MAGIC.len()) {
        let name = bytes(entry + 24, field(entry + 16));
        if is_for(&String::from_utf8_lossy(name), processor) {
            return Contents::Found(start.wrapping_add(field(entry)));
        }
        entry += 24 + name.len();
    }
    Contents::OnlyOtherProcessors
}

/// An entry's name is like `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`.
fn is_for(entry_name: &str, processor: &str) -> bool {
    let without_features = entry_name.split(':').next().unwrap_or_default();
    without_features.rsplit('-').next() == Some(processor)
}
