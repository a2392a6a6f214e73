//! Vector arithmetic on floating-point numbers.

use std::f64::consts::TAU;

use super::table::{Form, Table};
use crate::machine::float::{Float, Half, scale, split};
use crate::machine::value::Type;

pub fn define(table: &mut Table) {
    for_each_format::<Half>(table);
    for_each_format::<f32>(table);
    for_each_format::<f64>(table);
    for_narrow_formats::<Half>(table);
    for_narrow_formats::<f32>(table);

    table.vector("v_ldexp_f16", |a: Half, power: i16| scale(a, power.into()));
    table.vector("v_ldexp_f32", scale::<f32>);
    table.vector("v_ldexp_f64", scale::<f64>);
    table.vector("v_frexp_exp_i16_f16", |a: Half| fraction_and_exponent(a).1 as i16);
    table.vector("v_frexp_exp_i32_f32", |a: f32| fraction_and_exponent(a).1);
    table.vector("v_frexp_exp_i32_f64", |a: f64| fraction_and_exponent(a).1);
    table.vector("v_mul_legacy_f32 v_mul_dx9_zero_f32", |a: f32, b: f32| {
        if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
    });
    table.derive("v_fma_legacy_f16", Form::Plain, "v_fma_f16");
    table.derive("v_mad_legacy_f16", Form::Plain, "v_mad_f16");
    table.derive("v_rcp_iflag_f32", Form::Plain, "v_rcp_f32");
}

/// The opcodes' names for a format: `add` becomes `v_add_f32`.
#[inline(never)]
pub fn names(stems: &str, format: Type) -> String {
    stems.split(' ').map(|stem| format!("v_{stem}_f{} ", format.bits())).collect()
}

fn for_each_format<F: Float>(table: &mut Table) {
    let name = |stems| names(stems, F::TYPE);
    table.vector(&name("add"), |a: F, b: F| F::narrow(a.widen() + b.widen()));
    table.vector(&name("mul"), |a: F, b: F| F::narrow(a.widen() * b.widen()));
    table.vector(&name("fma fmamk fmaak"), F::fused);
    table.derive(&name("fmac"), Form::Accumulating, name("fma").trim());
    table.vector(&name("min"), minimum::<F>);
    table.vector(&name("max"), maximum::<F>);

    unary::<F>(table, "trunc", f64::trunc);
    unary::<F>(table, "floor", f64::floor);
    unary::<F>(table, "ceil", f64::ceil);
    unary::<F>(table, "rndne", f64::round_ties_even);
    table.vector(&name("frexp_mant"), |a: F| fraction_and_exponent(a).0);
    table.vector(&name("fract"), |a: F| {
        // The difference for a tiny negative number would round up to 1.
        let fraction = F::narrow(a.widen() - a.widen().floor());
        if fraction.widen() == 1.0 { F::from_raw(fraction.raw() - 1) } else { fraction }
    });

    estimate::<F>(table, "rcp", f64::recip);
    estimate::<F>(table, "sqrt", f64::sqrt);
    estimate::<F>(table, "rsq", |a| a.sqrt().recip());
}

fn for_narrow_formats<F: Float>(table: &mut Table) {
    let name = |stems| names(stems, F::TYPE);
    table.vector(&name("sub"), |a: F, b: F| F::narrow(a.widen() - b.widen()));
    table.vector(&name("subrev"), |a: F, b: F| F::narrow(b.widen() - a.widen()));
    // It rounds twice, and has no denormals in any mode.
    table.vector(&name("mad madmk madak"), |a: F, b: F, c: F| {
        let product = F::narrow(a.flushed().widen() * b.flushed().widen()).flushed();
        F::narrow(product.widen() + c.flushed().widen()).flushed()
    });
    table.derive(&name("mac"), Form::Accumulating, name("mad").trim());
    table.vector(&name("min3"), |a: F, b: F, c: F| minimum(minimum(a, b), c));
    table.vector(&name("max3"), |a: F, b: F, c: F| maximum(maximum(a, b), c));
    table.vector(&name("minmax"), |a: F, b: F, c: F| maximum(minimum(a, b), c));
    table.vector(&name("maxmin"), |a: F, b: F, c: F| minimum(maximum(a, b), c));
    table.vector(&name("med3"), median::<F>);

    estimate::<F>(table, "exp", f64::exp2);
    estimate::<F>(table, "log", f64::log2);
    unary::<F>(table, "sin", |turns| if turns == 0.0 { turns } else { sine(turns % 1.0) });
    unary::<F>(table, "cos", |turns| sine(turns % 1.0 + 0.25));
}

fn unary<F: Float>(table: &mut Table, stem: &str, function: fn(f64) -> f64) {
    table.vector(&names(stem, F::TYPE), move |a: F| {
        if a.is_signalling() { a.quieted() } else { F::narrow(function(a.widen())) }
    });
}

/// The ISA bounds the error of these and leaves the last bits open. Here they have the nearest
/// value, or all but. For `f32` they have no denormals in any mode.
fn estimate<F: Float>(table: &mut Table, stem: &str, function: fn(f64) -> f64) {
    let flush = |value: F| if F::TYPE == Type::Float32 { value.flushed() } else { value };
    table.vector(&names(stem, F::TYPE), move |a: F| flush(F::narrow(function(flush(a).widen()))));
}

/// The sine of an angle in whole turns.
fn sine(turns: f64) -> f64 {
    if turns % 0.5 == 0.0 { 0.0 } else { (turns * TAU).sin() }
}

fn fraction_and_exponent<F: Float>(value: F) -> (F, i32) {
    let wide = value.widen();
    if wide == 0.0 || !wide.is_finite() {
        return (if wide.is_nan() { value.quieted() } else { value }, 0);
    }
    let (fraction, exponent) = split(wide);
    (F::narrow(fraction), exponent)
}

pub fn minimum<F: Float>(a: F, b: F) -> F {
    choose(a, b, std::cmp::Ordering::Less)
}

pub fn maximum<F: Float>(a: F, b: F) -> F {
    choose(a, b, std::cmp::Ordering::Greater)
}

/// A signalling NaN wins, a quiet one loses, and -0 is less than +0.
#[inline(never)]
fn choose<F: Float>(a: F, b: F, winner: std::cmp::Ordering) -> F {
    if a.is_signalling() {
        a.quieted()
    } else if b.is_signalling() {
        b.quieted()
    } else if b.widen().is_nan() || !a.widen().is_nan() && a.widen().total_cmp(&b.widen()) == winner
    {
        a
    } else {
        b
    }
}

fn median<F: Float>(a: F, b: F, c: F) -> F {
    if [a, b, c].iter().any(|value| value.widen().is_nan()) {
        return minimum(minimum(a, b), c);
    }
    let greatest = maximum(maximum(a, b), c).widen();
    if greatest == a.widen() {
        maximum(b, c)
    } else if greatest == b.widen() {
        maximum(a, c)
    } else {
        maximum(a, b)
    }
}
