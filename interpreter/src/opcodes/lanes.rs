//! Moves between lanes, and between registers that a program indexes.

use super::table::Table;
use crate::machine::POISON;
use crate::machine::instruction::{Instruction, action, for_each_lane};
use crate::machine::registers::{Lanes, M0, Operand};
use crate::machine::value::Type::{Integer32, Integer64};
use crate::machine::value::Value;
use crate::machine::wave::Wave;
use crate::settings::SETTINGS;

/// Bits of the mode of `s_set_gpr_idx_on`.
const INDEXES_SOURCE: u32 = 1;
const INDEXES_DESTINATION: u32 = 8;

pub fn define(table: &mut Table) {
    single_lanes(table);
    permutations(table);
    indexed_moves(table);
    for (name, first_lane) in [("v_mbcnt_lo_u32_b32", 0), ("v_mbcnt_hi_u32_b32", 32)] {
        let count = action(move |wave, instruction| {
            let [destination, bits, addend, ..] = &instruction.operands;
            for lane in wave.active_lanes() {
                let lower_lanes = (!(u64::MAX << lane) >> first_lane) as u32;
                let count = (wave.read::<u32>(bits, lane) & lower_lanes).count_ones();
                wave.write(destination, lane, count.wrapping_add(wave.read(addend, lane)));
            }
        });
        table.insert(name, &[Integer32], &[Integer32; 2], count);
    }
    let swap = action(|wave, instruction| {
        let [left, right, ..] = &instruction.operands;
        for lane in wave.active_lanes() {
            let old: u32 = wave.read(left, lane);
            wave.write(left, lane, wave.read::<u32>(right, lane));
            wave.write(right, lane, old);
        }
    });
    table.insert("v_swap_b32", &[Integer32; 2], &[], swap);
}

/// These reach a lane whether it is active or not.
fn single_lanes(table: &mut Table) {
    let read_first = action(|wave, instruction| {
        let [destination, source, ..] = &instruction.operands;
        let lane = wave.active_lanes().next().unwrap_or(0);
        wave.write(destination, 0, wave.read::<u32>(source, lane));
    });
    let read = action(|wave, instruction| {
        let [destination, source, lane, ..] = &instruction.operands;
        let lane = wave.read::<u32>(lane, 0) as usize & (wave.width - 1);
        wave.write(destination, 0, wave.read::<u32>(source, lane));
    });
    let write = action(|wave, instruction| {
        let [destination, source, lane, ..] = &instruction.operands;
        let lane = wave.read::<u32>(lane, 0) as usize & (wave.width - 1);
        wave.write(destination, lane, wave.read::<u32>(source, 0));
    });
    table.insert("v_readfirstlane_b32", &[Integer32], &[Integer32], read_first);
    table.insert("v_readlane_b32", &[Integer32], &[Integer32; 2], read);
    table.insert("v_writelane_b32", &[Integer32], &[Integer32; 2], write);
}

/// What a lane gets when the lane that it reads is inactive.
#[derive(Clone, Copy)]
enum FromInactive {
    Value,
    Zero,
    Nothing,
}

/// Gives each active lane the value that `source` has in another lane.
fn gather(
    wave: &mut Wave,
    [destination, source]: [&Operand; 2],
    from_inactive: FromInactive,
    source_lane: &dyn Fn(&Wave, usize) -> usize,
) {
    let values = *wave.registers.row(source);
    for lane in wave.active_lanes() {
        let other = source_lane(wave, lane);
        match (wave.exec() >> other & 1, from_inactive) {
            (1, _) | (_, FromInactive::Value) => wave.write(destination, lane, values[other]),
            (_, FromInactive::Zero) => wave.write(destination, lane, 0u32),
            (_, FromInactive::Nothing) => {}
        }
    }
}

fn permutations(table: &mut Table) {
    let pull = action(|wave, instruction| {
        let [destination, _, source, ..] = &instruction.operands;
        let source_lane = |wave: &Wave, lane| addressed_lane(wave, instruction, lane);
        gather(wave, [destination, source], FromInactive::Zero, &source_lane);
    });
    let push = action(|wave, instruction| {
        let [destination, _, source, ..] = &instruction.operands;
        let mut values = [0u32; 64];
        for lane in wave.active_lanes() {
            values[addressed_lane(wave, instruction, lane)] = wave.read(source, lane);
        }
        wave.active_lanes().for_each(|lane| wave.write(destination, lane, values[lane]));
    });
    let swizzle = action(|wave, instruction| {
        let [destination, source, ..] = &instruction.operands;
        let pattern = instruction.offset as usize;
        let source_lane = |wave: &Wave, lane: usize| match pattern >> 14 {
            0 | 1 => lane & 32 | ((lane & pattern | pattern >> 5) ^ pattern >> 10) & 31,
            2 => lane & !3 | pattern >> (2 * (lane & 3)) & 3,
            _ => wave.fail("this pattern is not modelled"),
        };
        gather(wave, [destination, source], FromInactive::Zero, &source_lane);
    });
    let swap_halves = action(|wave, instruction| {
        let [destination, source, ..] = &instruction.operands;
        if wave.width == 64 {
            gather(wave, [destination, source], FromInactive::Value, &|_, lane| lane ^ 32);
        }
    });
    table.insert("ds_bpermute_b32", &[Integer32], &[Integer32; 2], pull);
    table.insert("ds_permute_b32", &[Integer32], &[Integer32; 2], push);
    table.insert("ds_swizzle_b32", &[Integer32], &[Integer32], swizzle);
    table.insert("v_permlane64_b32", &[Integer32], &[Integer32], swap_halves);

    for (name, other_row) in [("v_permlane16_b32", 0), ("v_permlanex16_b32", 16)] {
        for (variant, from_inactive) in [
            ("", FromInactive::Nothing),
            ("+op_sel:[0,1]", FromInactive::Zero),
            ("+op_sel:[1,0]", FromInactive::Value),
            ("+op_sel:[1,1]", FromInactive::Value),
        ] {
            let permute = action(move |wave, instruction| {
                let [destination, source, low, high, _] = &instruction.operands;
                let source_lane = |wave: &Wave, lane: usize| {
                    let selectors: u32 = wave.read(if lane & 8 == 0 { low } else { high }, 0);
                    (lane & !15 ^ other_row) | (selectors >> (4 * (lane & 7)) & 15) as usize
                };
                gather(wave, [destination, source], from_inactive, &source_lane);
            });
            table.insert(&format!("{name}{variant}"), &[Integer32], &[Integer32; 3], permute);
        }
    }
}

/// The lane that a byte address names. It stays within the lanes that the processor runs at once.
fn addressed_lane(wave: &Wave, instruction: &Instruction, lane: usize) -> usize {
    let address = wave.read::<i32>(&instruction.operands[1], lane).wrapping_add(instruction.offset);
    let reach = SETTINGS.processor.lanes as usize - 1;
    lane & !reach | (address as usize / 4) & reach
}

fn indexed_moves(table: &mut Table) {
    // `s_set_gpr_idx_on` affects any vector opcode, but compilers put only this one after it.
    let plain = action(|wave, instruction| {
        if wave.indexed_operands != 0 {
            return move_indexed::<u32>(wave, instruction, wave.indexed_operands);
        }
        for_each_lane(wave, instruction, |wave, instruction, lane| {
            let [destination, source, ..] = &instruction.operands;
            wave.write(destination, lane, wave.read::<u32>(source, lane));
        });
    });
    let start = action(|wave, instruction| {
        let [index, mode, ..] = &instruction.operands;
        wave.write(&Operand::scalar(M0), 0, wave.read::<u32>(index, 0) & 0xff);
        wave.indexed_operands = mode.constant as u32 >> 8 & 15;
    });
    table.insert("v_mov_b32", &[Integer32], &[Integer32], plain);
    table.insert("s_set_gpr_idx_on", &[], &[Integer32; 2], start);
    table.bare("s_set_gpr_idx_off", action(|wave, _| wave.indexed_operands = 0));

    for (suffix, mode) in [
        ("s", INDEXES_SOURCE),
        ("d", INDEXES_DESTINATION),
        ("sd", INDEXES_SOURCE | INDEXES_DESTINATION),
    ] {
        let word = action(move |wave, instruction| move_indexed::<u32>(wave, instruction, mode));
        let pair = action(move |wave, instruction| move_indexed::<u64>(wave, instruction, mode));
        let names = format!("v_movrel{suffix}_b32 s_movrel{suffix}_b32");
        table.insert(&names, &[Integer32], &[Integer32], word);
        table.insert(&format!("s_movrel{suffix}_b64"), &[Integer64], &[Integer64], pair);
    }
}

/// A move in which M0 is added to the numbers of the registers that `mode` names. Compilers may
/// read at an index that is out of range and then ignore the value, so only a write is a fault.
#[inline(never)]
fn move_indexed<T: Value>(wave: &mut Wave, instruction: &Instruction, mode: u32) {
    let index: u32 = wave.read(&Operand::scalar(M0), 0);
    let [mut destination, mut source, ..] = instruction.operands;
    if mode & INDEXES_SOURCE != 0 {
        source = source.indexed(index).unwrap_or(Operand::constant(POISON.into()));
    }
    if mode & INDEXES_DESTINATION != 0 {
        destination = destination
            .indexed(index)
            .unwrap_or_else(|| wave.fail(format!("the index {index} is beyond the last register")));
    }
    for lane in if destination.is_vector() { wave.active_lanes() } else { Lanes(1) } {
        wave.write(&destination, lane, wave.read::<T>(&source, lane));
    }
}
