//! The private memory of a wave's lanes.
//!
//! It is a row of 64 words for each word of address, so lanes that use one address touch one row.
//! Rows are made, poisoned, when they are first reached.

use super::POISON;

/// The first word of the only buffer descriptor that is modelled, which is the stack's.
pub const STACK_DESCRIPTOR: u32 = 0x57ac_0000;

pub struct Stack {
    rows: Vec<[u32; 64]>,
    /// The bytes that each lane may use.
    pub limit: u32,
}

impl Stack {
    pub fn new(limit: u32) -> Self {
        Self { rows: Vec::new(), limit }
    }

    /// Whether an access is within the limit. If so, the other methods may make it.
    #[inline(always)]
    pub fn admit(&mut self, address: u32, bytes: usize) -> bool {
        let end = address as usize + bytes;
        let is_within = end <= self.limit as usize;
        if is_within && end > 4 * self.rows.len() {
            self.grow(end);
        }
        is_within
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.rows.resize(end.div_ceil(4), [POISON; 64]);
    }

    /// Every lane's word at an aligned address.
    #[inline(always)]
    pub fn row(&mut self, address: u32) -> &mut [u32; 64] {
        &mut self.rows[address as usize / 4]
    }

    /// Reads at most four bytes.
    #[inline(always)]
    pub fn read(&self, lane: usize, address: u32, bytes: usize) -> u32 {
        let (row, skipped) = (address as usize / 4, address as usize % 4);
        let mut value = self.rows[row][lane % 64] >> (8 * skipped);
        if skipped + bytes > 4 {
            value |= self.rows[row + 1][lane % 64] << (32 - 8 * skipped);
        }
        value & low_bytes(bytes)
    }

    /// Writes at most four bytes.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, address: u32, bytes: usize, value: u32) {
        let (row, skipped) = (address as usize / 4, address as usize % 4);
        let mask = u64::from(low_bytes(bytes)) << (8 * skipped);
        let value = u64::from(value) << (8 * skipped) & mask;
        let word = &mut self.rows[row][lane % 64];
        *word = *word & !mask as u32 | value as u32;
        if skipped + bytes > 4 {
            let word = &mut self.rows[row + 1][lane % 64];
            *word = *word & !(mask >> 32) as u32 | (value >> 32) as u32;
        }
    }
}

fn low_bytes(bytes: usize) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_access_must_end_within_the_limit() {
        let mut stack = Stack::new(32);
        assert!(stack.admit(16, 16) && stack.admit(31, 1));
        assert!(!stack.admit(29, 4) && !stack.admit(32, 1) && !stack.admit(u32::MAX, 4));
    }

    #[test]
    fn a_misaligned_write_changes_only_its_own_bytes_and_lane() {
        let mut stack = Stack::new(32);
        assert!(stack.admit(3, 4));
        stack.write(7, 3, 4, 0x4433_2211);
        assert_eq!([0, 3, 4].map(|at| stack.read(7, at, 4)), [0x11a5a5a5, 0x44332211, 0xa5443322]);
        assert_eq!(stack.read(7, 3, 2), 0x2211);
        assert_eq!(stack.read(8, 3, 4), POISON);
    }
}
