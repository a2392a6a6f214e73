//! The opcodes that help to divide, and to reduce an angle.
//!
//! A compiler divides in three stages. `v_div_scale` moves the numerator and the denominator away
//! from the ends of the range. Newton's method then refines an estimate, and its last step,
//! `v_div_fmas`, undoes any scaling of the quotient. `v_div_fixup` supplies the special cases.

use super::float::names;
use super::table::Table;
use crate::machine::float::{Float, Half, scale};
use crate::machine::instruction::action;
use crate::machine::registers::{Operand, VCC};

/// The first 1,200 bits of the fraction of 2/π.
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b0000,
];

pub fn define(table: &mut Table) {
    stages::<f32>(table, Scaling { power: 64, widest_gap: 96, tiny_exponent: 23 });
    stages::<f64>(table, Scaling { power: 128, widest_gap: 768, tiny_exponent: 53 });
    table.vector("v_div_fixup_f16 v_div_fixup_legacy_f16", fix_up::<Half>);
    table.vector("v_trig_preop_f64", piece_of_two_over_pi);
}

#[derive(Clone, Copy)]
struct Scaling {
    /// The power of two by which an operand is scaled.
    power: i32,
    /// A numerator whose exponent is this far above the denominator's gives a huge quotient.
    widest_gap: i32,
    /// Up to this exponent field, a numerator's remainder could underflow.
    tiny_exponent: i32,
}

fn stages<F: Float>(table: &mut Table, scaling: Scaling) {
    let name = |stem| names(stem, F::TYPE);
    table.vector_with_mask(&name("div_scale"), move |value: F, denominator: F, numerator: F| {
        scale_operand(value, denominator, numerator, scaling)
    });
    table.vector(&name("div_fixup"), fix_up::<F>);
    let last_step = action(move |wave, instruction| {
        let [destination, a, b, c, _] = &instruction.operands;
        let scaled_lanes = wave.mask(&Operand::scalar(VCC));
        for lane in wave.active_lanes() {
            let [a, b, c] = [a, b, c].map(|source| wave.read_unflushed::<F>(source, lane));
            let result = match (scaled_lanes >> lane & 1 == 1, c.exponent() > F::BIAS) {
                (false, _) => a.fused(b, c),
                (true, true) => scale(a.fused(b, c), scaling.power),
                (true, false) => fused_and_scaled_down(a, b, c, scaling.power),
            };
            wave.write(destination, lane, result);
        }
    });
    table.insert(&name("div_fmas"), &[F::TYPE], &[F::TYPE; 3], last_step);
}

/// Scales `value`, which is one of the other two, and says whether the quotient changes.
fn scale_operand<F: Float>(value: F, denominator: F, numerator: F, scaling: Scaling) -> (F, bool) {
    let Scaling { power, widest_gap, tiny_exponent } = scaling;
    let is_tiny = |wide: f64| F::narrow(wide).exponent() == 0;
    let scale_only = |operand: F, power| {
        (if value.widen() == operand.widen() { scale(value, power) } else { value }, true)
    };
    if numerator.widen() == 0.0 || denominator.widen() == 0.0 {
        return (invalid(), false);
    }
    if numerator.exponent() - denominator.exponent() >= widest_gap {
        return scale_only(denominator, power);
    }
    if denominator.exponent() == 0 {
        return (scale(value, power), false);
    }
    match (is_tiny(denominator.widen().recip()), is_tiny(numerator.widen() / denominator.widen())) {
        (true, true) => scale_only(denominator, -power),
        (true, false) => (scale(value, -power), false),
        (false, true) => scale_only(numerator, power),
        _ if numerator.exponent() <= tiny_exponent => (scale(value, power), false),
        _ => (value, false),
    }
}

/// `(a * b + c) / 2^power`, rounded once even where it is a denormal.
fn fused_and_scaled_down<F: Float>(a: F, b: F, c: F, power: i32) -> F {
    let sum = a.fused(b, c);
    let result = scale(sum, -power);
    let half_step = scale(F::from_raw(1), power - 1).widen();
    if (sum.widen() - scale(result, power).widen()).abs() != half_step {
        return result;
    }
    // The first rounding made a tie, which the part that it dropped must break.
    let dropped = a.widen().mul_add(b.widen(), c.widen() - sum.widen());
    if dropped == 0.0 {
        return result;
    }
    let is_outward = (dropped < 0.0) == sum.has_minus();
    scale(F::from_raw(if is_outward { sum.raw() + 1 } else { sum.raw() - 1 }), -power)
}

fn fix_up<F: Float>(quotient: F, denominator: F, numerator: F) -> F {
    let (top, bottom) = (numerator.widen().abs(), denominator.widen().abs());
    // Halves are divided as `f32`, so their quotient is always right.
    let is_refined = F::TYPE.bits() > 16;
    let underflows = is_refined
        && numerator.exponent() - denominator.exponent() < -F::BIAS - F::FRACTION_BITS as i32;
    let magnitude = if top.is_nan() {
        return numerator.quieted();
    } else if bottom.is_nan() {
        return denominator.quieted();
    } else if top == bottom && (top == 0.0 || top.is_infinite()) {
        return invalid();
    } else if bottom == 0.0 || top.is_infinite() {
        f64::INFINITY
    } else if bottom.is_infinite() || top == 0.0 || underflows {
        0.0
    } else if is_refined && quotient.exponent() == F::TOP_EXPONENT {
        // An overflow in Newton's method leaves an infinity or a NaN.
        f64::INFINITY
    } else {
        quotient.widen().abs()
    };
    let is_negative = numerator.has_minus() != denominator.has_minus();
    F::narrow(if is_negative { -magnitude } else { magnitude })
}

/// The NaN of an invalid operation.
fn invalid<F: Float>() -> F {
    F::narrow(f64::NEG_INFINITY).quieted()
}

/// One of the 53-bit pieces of 2/π that matter when it multiplies `angle`.
fn piece_of_two_over_pi(angle: f64, piece: u32) -> f64 {
    let skipped = 53 * (piece & 31) as i32 + (angle.exponent() - 1077).max(0);
    let word = |index: i32| u128::from(*TWO_OVER_PI.get(index as usize).unwrap_or(&0));
    let window = word(skipped / 64) << 64 | word(skipped / 64 + 1);
    let digits = (window << (skipped % 64) >> (128 - 53)) as u64;
    let boost = if angle.exponent() >= 1968 { 128 } else { 0 };
    scale(digits as f64, boost - 53 - skipped)
}
