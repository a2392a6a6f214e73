//! The steps for modifiers that pick a part of a register, change a sign or clamp a result.

use super::steps::Steps;
use super::syntax::{Field, Statement, Term};
use crate::machine::float::{Float, Half};
use crate::machine::registers::Operand;
use crate::machine::value::Type;
use crate::opcodes::table::Opcode;

/// What becomes of a destination's bits outside its field.
#[derive(Clone, Copy)]
pub enum UnusedBits {
    Preserved,
    Cleared,
    /// Those above the field get its sign, and those below are cleared.
    SignExtended,
}

/// Moves `op_sel` and SDWA's selections into the terms that they are about.
pub fn select_fields(statement: &mut Statement, opcode: &Opcode) -> UnusedBits {
    let first_source = opcode.destinations;
    let is_data = |index: &usize| opcode.types.get(*index).is_some_and(|&it| it != Type::Mask);
    let sources: Vec<_> = (first_source..statement.terms.len()).filter(is_data).collect();

    let has_halves = opcode.types.iter().any(|kind| kind.bits() == 16);
    if let Some(bits) = has_halves.then(|| statement.take_list("op_sel")).flatten() {
        let destination = (bits.len() > sources.len()).then(|| (&0, &bits[bits.len() - 1]));
        for (&index, _) in sources.iter().zip(&bits).chain(destination).filter(|it| *it.1 == 1) {
            statement.terms[index].field = Some(Field::HIGH_HALF);
        }
    }

    let selections = ["src0_sel", "src1_sel"].into_iter().zip(sources).chain([("dst_sel", 0)]);
    for (key, index) in selections {
        if let Some(field) = statement.take_parsed(key, parse_selection) {
            statement.terms[index].field = field;
        }
    }
    let unused = statement.take_parsed("dst_unused", |value| match value {
        "UNUSED_PAD" => Some(UnusedBits::Cleared),
        "UNUSED_SEXT" => Some(UnusedBits::SignExtended),
        "UNUSED_PRESERVE" => Some(UnusedBits::Preserved),
        _ => None,
    });
    unused.unwrap_or(UnusedBits::Preserved)
}

fn parse_selection(value: &str) -> Option<Option<Field>> {
    let (width, index) = match value.split_once('_') {
        None if value == "DWORD" => return Some(None),
        Some(("BYTE", index)) => (8, index),
        Some(("WORD", index)) => (16, index),
        _ => return None,
    };
    Some(Some(Field { offset: width * index.parse::<u32>().ok()?, width }))
}

/// Gives the operand from which the opcode reads this term, after adding any step that it needs.
pub fn prepare_source(term: &Term, kind: Type, steps: &mut Steps) -> Operand {
    let source = term.atom.as_source(kind);
    if term.field.is_none() && !term.is_absolute && !term.is_negated {
        return source;
    }
    let sign = 1u64 << (kind.bits() - 1);
    let cleared = if term.is_absolute { sign } else { 0 };
    let flipped = if term.is_negated { sign } else { 0 };
    let Field { offset, width } = term.field.unwrap_or(Field { offset: 0, width: 64 });
    let kept = if term.extends_sign { u64::MAX } else { u64::MAX >> (64 - width) } & !cleared;

    let temporary = steps.temporary().as_destination();
    steps.add_for_each_lane(&[temporary, source], move |wave, step, lane| {
        let [temporary, source, ..] = &step.operands;
        let extended = wave.read::<i64>(source, lane) << (64 - offset - width) >> (64 - width);
        wave.write(temporary, lane, extended as u64 & kept ^ flipped);
    });
    temporary
}

/// Limits a floating-point result to [0, 1]. Integers that saturate are variants in the table.
pub fn clamp(statement: &mut Statement, kind: Type, result: Operand, steps: &mut Steps) {
    let add_step = match kind {
        Type::Float16 => add_clamp::<Half>,
        Type::Float32 => add_clamp::<f32>,
        Type::Float64 => add_clamp::<f64>,
        _ => return,
    };
    if statement.take("clamp").is_some() {
        add_step(result, steps);
    }
}

fn add_clamp<F: Float>(result: Operand, steps: &mut Steps) {
    steps.add_for_each_lane(&[result], |wave, step, lane| {
        let value = wave.read::<F>(&step.operands[0], lane).widen();
        let clamped = if value > 0.0 { value.min(1.0) } else { 0.0 };
        wave.write(&step.operands[0], lane, F::narrow(clamped));
    });
}

/// Puts a result into a field of its destination.
pub fn merge(
    destination: Operand,
    result: Operand,
    Field { offset, width }: Field,
    unused: UnusedBits,
    steps: &mut Steps,
) {
    let inside = u32::MAX >> (32 - width) << offset;
    let (from_old, from_new) = match unused {
        UnusedBits::Preserved => (!inside, inside),
        UnusedBits::Cleared => (0, inside),
        UnusedBits::SignExtended => (0, u32::MAX),
    };
    steps.add_for_each_lane(&[destination, result], move |wave, step, lane| {
        let [destination, result, ..] = &step.operands;
        let new = wave.read::<i32>(result, lane) << (32 - width) >> (32 - width) << offset;
        let old: u32 = wave.read(destination, lane);
        wave.write(destination, lane, old & from_old | new as u32 & from_new);
    });
}
