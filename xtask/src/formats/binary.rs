//! Reads fields from bytes that may be cut short.

use anyhow::{Context, Result};

pub fn slice(bytes: &[u8], start: usize, length: usize) -> Result<&[u8]> {
    bytes.get(start..).and_then(|rest| rest.get(..length)).context("it is cut short")
}

/// The little-endian number of `N` bytes at `offset`.
pub fn number<const N: usize>(bytes: &[u8], offset: usize) -> Result<usize> {
    Ok(slice(bytes, offset, N)?.iter().rev().fold(0, |value, byte| value << 8 | usize::from(*byte)))
}
