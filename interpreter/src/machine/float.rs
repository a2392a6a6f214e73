//! The three floating-point formats, behind one trait.
//!
//! Arithmetic widens to `f64` and rounds back. For a sum, product, quotient or square root of a
//! narrower format, `f64` has so many more digits that rounding twice equals rounding once.

use super::value::{Type, Value};

pub trait Float: Value {
    const FRACTION_BITS: u32;
    const SIGN: u64 = 1 << (Self::TYPE.bits() - 1);
    /// The bit that is set in a quiet NaN.
    const QUIET: u64 = 1 << (Self::FRACTION_BITS - 1);
    /// The exponent field of infinities and NaNs.
    const TOP_EXPONENT: i32 = (Self::SIGN >> Self::FRACTION_BITS) as i32 - 1;
    const BIAS: i32 = Self::TOP_EXPONENT / 2;

    fn widen(self) -> f64;
    /// Rounds to the nearest, with ties to even.
    fn narrow(value: f64) -> Self;

    /// `self * factor + addend`, rounded once.
    fn fused(self, factor: Self, addend: Self) -> Self {
        Self::narrow(self.widen().mul_add(factor.widen(), addend.widen()))
    }

    /// The exponent field, with its bias.
    fn exponent(self) -> i32 {
        ((self.raw() & !Self::SIGN) >> Self::FRACTION_BITS) as i32
    }

    fn has_minus(self) -> bool {
        self.raw() & Self::SIGN != 0
    }

    fn is_signalling(self) -> bool {
        self.widen().is_nan() && self.raw() & Self::QUIET == 0
    }

    fn quieted(self) -> Self {
        Self::from_raw(self.raw() | Self::QUIET)
    }

    /// A denormal becomes a zero of its sign.
    fn flushed(self) -> Self {
        if self.exponent() == 0 { Self::from_raw(self.raw() & Self::SIGN) } else { self }
    }
}

impl Value for f32 {
    const TYPE: Type = Type::Float32;
    fn from_raw(bits: u64) -> Self {
        Self::from_bits(bits as u32)
    }
    fn raw(self) -> u64 {
        self.to_bits().into()
    }
    fn under_mode(self, mode: u32, direction: u32) -> Self {
        if mode & direction == 0 { self.flushed() } else { self }
    }
}

impl Float for f32 {
    const FRACTION_BITS: u32 = 23;
    fn widen(self) -> f64 {
        self.into()
    }
    fn narrow(value: f64) -> Self {
        value as Self
    }
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

impl Value for f64 {
    const TYPE: Type = Type::Float64;
    fn from_raw(bits: u64) -> Self {
        Self::from_bits(bits)
    }
    fn raw(self) -> u64 {
        self.to_bits()
    }
    fn under_mode(self, mode: u32, direction: u32) -> Self {
        if mode & direction << 2 == 0 { self.flushed() } else { self }
    }
}

impl Float for f64 {
    const FRACTION_BITS: u32 = 52;
    fn widen(self) -> f64 {
        self
    }
    fn narrow(value: f64) -> Self {
        value
    }
}

/// IEEE's 16-bit format.
#[derive(Clone, Copy)]
pub struct Half(pub u16);

impl Value for Half {
    const TYPE: Type = Type::Float16;
    fn from_raw(bits: u64) -> Self {
        Self(bits as u16)
    }
    fn raw(self) -> u64 {
        self.0.into()
    }
    fn under_mode(self, mode: u32, direction: u32) -> Self {
        if mode & direction << 2 == 0 { self.flushed() } else { self }
    }
}

impl Float for Half {
    const FRACTION_BITS: u32 = 10;

    #[inline(never)]
    fn widen(self) -> f64 {
        let fraction = self.0 & 0x3ff;
        let magnitude = match self.exponent() {
            0 => f64::from(fraction) * power_of_two(-24),
            31 if fraction == 0 => f64::INFINITY,
            31 => f64::from_bits(f64::INFINITY.to_bits() | u64::from(fraction) << 42).quieted(),
            exponent => f64::from(fraction | 0x400) * power_of_two(exponent - 25),
        };
        if self.has_minus() { -magnitude } else { magnitude }
    }

    #[inline(never)]
    fn narrow(value: f64) -> Self {
        let magnitude = if value.is_nan() {
            0x7e00 | (value.to_bits() >> 42) as u16 & 0x3ff
        } else {
            // The digits include the leading one, so a carry out of them raises the exponent.
            let exponent = (value.exponent() - f64::BIAS).clamp(-14, 16);
            let digits = (value.abs() * power_of_two(10 - exponent)).round_ties_even() as u16;
            (((exponent + 14) as u16) << 10).saturating_add(digits).min(0x7c00)
        };
        Self(magnitude | u16::from(value.has_minus()) << 15)
    }
}

/// Of the MODE register's choices, only those about denormals are modelled.
pub fn check_mode(mode: u32) -> Result<(), &'static str> {
    const ROUNDING: u32 = 0xf;
    const CLAMPS_NAN_AND_FOLLOWS_IEEE: u32 = 0x300;
    if mode & ROUNDING != 0 {
        Err("only rounding to the nearest is modelled")
    } else if mode & CLAMPS_NAN_AND_FOLLOWS_IEEE != CLAMPS_NAN_AND_FOLLOWS_IEEE {
        Err("only the default treatment of NaNs is modelled")
    } else {
        Ok(())
    }
}

/// `exponent` must be that of a normal number.
pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + f64::BIAS) as u64) << 52)
}

/// Splits a finite value that is not zero into a fraction in [0.5, 1) and a power of two.
pub fn split(value: f64) -> (f64, i32) {
    let boost = if value.is_subnormal() { 64 } else { 0 };
    let normal = value * power_of_two(boost);
    let fraction = f64::from_bits(normal.to_bits() & !(0x7ff << 52) | 1022 << 52);
    (fraction, normal.exponent() - 1022 - boost)
}

/// `value` times a power of two, rounded once.
pub fn scale<F: Float>(value: F, power: i32) -> F {
    let value = value.widen();
    if value == 0.0 || !value.is_finite() {
        return F::narrow(value + value);
    }
    let (fraction, exponent) = split(value);
    let exponent = exponent.saturating_add(power).clamp(-1200, 1200);
    // The first product is exact.
    F::narrow(fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_survives_widening_and_ties_go_to_even() {
        for bits in 0..0x7bff {
            let (value, next) = (Half(bits).widen(), Half(bits + 1).widen());
            let middle = value.midpoint(next);
            assert_eq!(Half::narrow(-value).0, bits | 0x8000);
            assert_eq!(Half::narrow(middle).0, bits + bits % 2);
            assert_eq!(Half::narrow(middle.next_up()).0, bits + 1);
        }
        assert_eq!(Half(0x3c00).widen(), 1.0);
        assert_eq!(
            [65519.9, 65520.0, 1e300].map(|it| Half::narrow(it).0),
            [0x7bff, 0x7c00, 0x7c00]
        );
    }

    #[test]
    fn scaling_crosses_the_whole_range() {
        let least = f64::from_bits(1);
        assert_eq!(scale(least, 2097), power_of_two(1023));
        assert_eq!(scale(1.0f64.next_up(), -1075), least);
        assert_eq!(scale(1.0f64, -1075), 0.0);
        assert_eq!(scale(-1.0f32, i32::MAX), f32::NEG_INFINITY);
    }
}
