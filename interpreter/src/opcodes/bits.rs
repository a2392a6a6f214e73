//! Bit fields and bit counts, which scalar and vector opcodes share.

/// `width` bits from `offset` up. `offset` is below 64.
pub fn field(value: u64, offset: u32, width: u32) -> u64 {
    value >> offset & !u64::MAX.unbounded_shl(width)
}

/// The same, extended with its sign.
pub fn signed_field(value: i64, offset: u32, width: u32) -> i64 {
    let unused = 64u32.saturating_sub(width);
    (value >> offset).unbounded_shl(unused).unbounded_shr(unused)
}

/// Opcodes that look for a bit give -1 if they pass all `bits` without finding it.
pub fn found(position: u32, bits: u32) -> u32 {
    if position == bits { u32::MAX } else { position }
}

/// How far from the top the first bit is that differs from the sign.
pub fn sign_bits(value: i32) -> u32 {
    found((value ^ value >> 31).leading_zeros(), 32)
}

pub fn field_mask(width: u32, offset: u32) -> u32 {
    !(u32::MAX << (width & 31)) << (offset & 31)
}
