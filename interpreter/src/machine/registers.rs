//! A wave's registers, and the operands that name them.
//!
//! All registers lie in one array of words. An operand's value is a word of that array OR a
//! constant: a constant operand names a word that stays zero, and a register's constant is zero.
//! So vectors, scalars and constants are all read in one way, without a branch.

use super::POISON;

pub const VCC: u16 = 106;
pub const M0: u16 = 124;
pub const EXEC: u16 = 126;
/// A pair that takes what is written to `null`.
pub const DISCARDED: u16 = 128;
/// A pair that holds EXEC while an instruction runs with fewer lanes.
pub const SAVED_EXEC: u16 = 130;
const SCALARS: u16 = 144;

/// The vector register that stands for `a0`.
pub const FIRST_ACCUMULATOR: u16 = 256;
/// The first of the vector registers that carry values between the steps of one instruction.
pub const FIRST_TEMPORARY: u16 = 512;
const VECTORS: u16 = 544;

/// The distance between vector registers. With 64, one lane would use few of the host's cache sets.
const ROW: u16 = 80;
const ZERO_ROW: u16 = SCALARS;
const FIRST_ROW: u16 = ZERO_ROW + ROW;
/// So many that no operand and lane can reach beyond them, which spares a check.
const WORDS: usize = (1 << 16) + 256;

#[derive(Clone, Copy)]
pub struct Operand {
    low: u16,
    high: u16,
    /// 63 for a vector register, and 0 for what is the same in every lane.
    lane_mask: u8,
    /// Whether a 16-bit result leaves the register's other half alone, or clears it.
    pub keeps_high_half: bool,
    pub constant: u64,
}

impl Operand {
    pub const fn constant(constant: u64) -> Self {
        Self { low: ZERO_ROW, high: ZERO_ROW, lane_mask: 0, keeps_high_half: false, constant }
    }

    pub const fn scalar(number: u16) -> Self {
        Self { low: number, high: number + 1, ..Self::constant(0) }
    }

    /// Read as 64 bits, a single register has a high half of zero.
    pub const fn vector(number: u16, count: u16) -> Self {
        let low = FIRST_ROW + number * ROW;
        let high = if count > 1 { low + ROW } else { ZERO_ROW };
        Self { low, high, lane_mask: 63, ..Self::constant(0) }
    }

    pub fn is_vector(&self) -> bool {
        self.lane_mask != 0
    }

    /// The registers that lie `count` further on.
    #[inline(always)]
    pub fn advanced(&self, count: usize) -> Self {
        let step = if self.is_vector() { ROW } else { 1 };
        let low = self.low.wrapping_add(step.wrapping_mul(count as u16));
        Self { low, high: low.wrapping_add(step), ..*self }
    }

    /// The same for an index that a program computed, or `None` if there is no such register.
    pub fn indexed(&self, index: u32) -> Option<Self> {
        let room = match self.is_vector() {
            true => FIRST_ACCUMULATOR.saturating_sub((self.low - FIRST_ROW) / ROW),
            false => VCC.saturating_sub(self.low),
        };
        (index < room.into()).then(|| self.advanced(index as usize))
    }
}

pub struct Registers(Box<[u32; WORDS]>);

impl Registers {
    pub fn poisoned() -> Self {
        let mut words = vec![0; WORDS];
        words[..ZERO_ROW.into()].fill(POISON);
        words[FIRST_ROW.into()..(FIRST_ROW + VECTORS * ROW).into()].fill(POISON);
        Self(words.try_into().expect("the length is right"))
    }

    #[inline(always)]
    pub fn word(&self, operand: &Operand, lane: usize) -> u32 {
        self.0[usize::from(operand.low) + offset(operand, lane)] | operand.constant as u32
    }

    #[inline(always)]
    pub fn pair(&self, operand: &Operand, lane: usize) -> u64 {
        let low = self.0[usize::from(operand.low) + offset(operand, lane)];
        let high = self.0[usize::from(operand.high) + offset(operand, lane)];
        u64::from(high) << 32 | u64::from(low) | operand.constant
    }

    #[inline(always)]
    pub fn set_word(&mut self, operand: &Operand, lane: usize, value: u32) {
        self.0[usize::from(operand.low) + offset(operand, lane)] = value;
    }

    #[inline(always)]
    pub fn set_pair(&mut self, operand: &Operand, lane: usize, value: u64) {
        self.set_word(operand, lane, value as u32);
        self.0[usize::from(operand.high) + offset(operand, lane)] = (value >> 32) as u32;
    }

    /// Every lane of a vector register.
    #[inline(always)]
    pub fn row(&mut self, operand: &Operand) -> &mut [u32; 64] {
        self.0[operand.low.into()..].first_chunk_mut().expect("there are words to spare")
    }
}

#[inline(always)]
fn offset(operand: &Operand, lane: usize) -> usize {
    lane & usize::from(operand.lane_mask)
}

/// The lanes of a mask, from the lowest.
pub struct Lanes(pub u64);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}
