//! Comparisons. Each predicate is the set of outcomes for which it holds.

use super::table::{Form, Table};
use crate::machine::float::{Float, Half};
use crate::machine::instruction::{Action, action, mask_action};
use crate::machine::value::{Type, Value};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

const PREDICATES: [(&str, u8); 18] = [
    ("f", 0),
    ("lt", LESS),
    ("eq", EQUAL),
    ("le", LESS | EQUAL),
    ("gt", GREATER),
    ("lg", LESS | GREATER),
    ("ne", LESS | GREATER),
    ("ge", GREATER | EQUAL),
    ("o", !UNORDERED),
    ("u", UNORDERED),
    ("nge", !(GREATER | EQUAL)),
    ("nlg", !(LESS | GREATER)),
    ("ngt", !GREATER),
    ("nle", !(LESS | EQUAL)),
    ("neq", !EQUAL),
    ("nlt", !LESS),
    ("t", !0),
    ("tru", !0),
];

pub fn define(table: &mut Table) {
    vector(table, "u16", outcome::<u16>);
    vector(table, "i16", outcome::<i16>);
    vector(table, "u32", outcome::<u32>);
    vector(table, "i32", outcome::<i32>);
    vector(table, "u64", outcome::<u64>);
    vector(table, "i64", outcome::<i64>);
    vector(table, "f16", float_outcome::<Half>);
    vector(table, "f32", float_outcome::<f32>);
    vector(table, "f64", float_outcome::<f64>);
    class::<Half>(table);
    class::<f32>(table);
    class::<f64>(table);

    for (name, outcomes) in &PREDICATES[1..8] {
        let holds = move |outcome| outcomes & outcome != 0;
        scalar(table, &format!("s_cmp_{name}_u32"), move |a: u32, b| holds(outcome(a, b)));
        scalar(table, &format!("s_cmp_{name}_i32"), move |a: i32, b| holds(outcome(a, b)));
        scalar(table, &format!("s_cmp_{name}_u64"), move |a: u64, b| holds(outcome(a, b)));
        scalar(table, &format!("s_cmpk_{name}_u32"), move |a: u32, b: u16| {
            holds(outcome(a, b.into()))
        });
        scalar(table, &format!("s_cmpk_{name}_i32"), move |a: i32, b: i16| {
            holds(outcome(a, b.into()))
        });
    }
    scalar(table, "s_bitcmp0_b32", |a: u32, bit| a.wrapping_shr(bit) & 1 == 0);
    scalar(table, "s_bitcmp1_b32", |a: u32, bit| a.wrapping_shr(bit) & 1 == 1);
    scalar(table, "s_bitcmp0_b64", |a: u64, bit| a.wrapping_shr(bit) & 1 == 0);
    scalar(table, "s_bitcmp1_b64", |a: u64, bit| a.wrapping_shr(bit) & 1 == 1);
}

fn outcome<T: Ord>(a: T, b: T) -> u8 {
    EQUAL + u8::from(a > b) * (GREATER - EQUAL) - u8::from(a < b) * (EQUAL - LESS)
}

fn float_outcome<F: Float>(a: F, b: F) -> u8 {
    a.widen().partial_cmp(&b.widen()).map_or(UNORDERED, |order| outcome(order as i8, 0))
}

fn scalar<A: Value, B: Value>(
    table: &mut Table,
    name: &str,
    holds: impl Fn(A, B) -> bool + Sync + 'static,
) {
    let compare = action(move |wave, instruction| {
        let [left, right, ..] = &instruction.operands;
        wave.condition = holds(wave.read(left, 0), wave.read(right, 0));
    });
    table.insert(name, &[], &[A::TYPE, B::TYPE], compare);
}

fn vector<T: Value>(
    table: &mut Table,
    suffix: &str,
    outcome: impl Fn(T, T) -> u8 + Copy + Sync + 'static,
) {
    for (name, outcomes) in PREDICATES {
        let compare = mask_action::<0>(move |wave, instruction, lane| {
            let [_, left, right, ..] = &instruction.operands;
            outcomes & outcome(wave.read(left, lane), wave.read(right, lane)) != 0
        });
        insert_both(table, name, suffix, [T::TYPE; 2], compare);
    }
}

/// Adds `v_cmp_…` and `v_cmpx_…`.
#[inline(never)]
fn insert_both(
    table: &mut Table,
    predicate: &str,
    suffix: &str,
    sources: [Type; 2],
    compare: &'static dyn Action,
) {
    let name = format!("v_cmp_{predicate}_{suffix}");
    table.insert(&name, &[Type::Mask], &sources, compare);
    table.derive(&format!("v_cmpx_{predicate}_{suffix}"), Form::ComparingToExec, &name);
}

fn class<F: Float>(table: &mut Table) {
    let compare = mask_action::<0>(|wave, instruction, lane| {
        let [_, value, classes, ..] = &instruction.operands;
        wave.read::<u32>(classes, lane) >> class_of(wave.read_unflushed::<F>(value, lane)) & 1 == 1
    });
    let suffix = format!("f{}", F::TYPE.bits());
    insert_both(table, "class", &suffix, [F::TYPE, Type::Integer32], compare);
}

/// The classes are the signalling and the quiet NaNs, and then eight from -∞ up to +∞.
fn class_of<F: Float>(value: F) -> u32 {
    let steps_from_zero = match value.widen().abs() {
        magnitude if magnitude.is_nan() => return (!value.is_signalling()).into(),
        0.0 => 0,
        f64::INFINITY => 3,
        _ if value.exponent() == 0 => 1,
        _ => 2,
    };
    if value.has_minus() { 5 - steps_from_zero } else { 6 + steps_from_zero }
}
