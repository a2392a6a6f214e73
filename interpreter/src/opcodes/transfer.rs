//! Loads and stores.

use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::spaces::{Address, Flat, Global, Place, Scratch, Shared, Space, StackBuffer, global};
use super::table::Table;
use crate::machine::instruction::{Action, Instruction, action, for_each_lane, lane_action};
use crate::machine::memory::Access;
use crate::machine::registers::{Lanes, Operand};
use crate::machine::stack::STACK_DESCRIPTOR;
use crate::machine::value::Type::{Integer32, Integer64, Signed64};
use crate::machine::wave::Wave;

/// The part of a register that a load of one or two bytes fills, or that a store takes.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Low,
    High,
}

/// The bytes that a load moves, whether it extends their sign, where it puts them, and its names:
/// on gfx9, on gfx11, and for LDS.
const SMALL_LOADS: [(u8, bool, Part, [&str; 3]); 10] = [
    (1, false, Part::Whole, ["ubyte", "u8", "u8"]),
    (1, true, Part::Whole, ["sbyte", "i8", "i8"]),
    (2, false, Part::Whole, ["ushort", "u16", "u16"]),
    (2, true, Part::Whole, ["sshort", "i16", "i16"]),
    (1, false, Part::Low, ["ubyte_d16", "d16_u8", "u8_d16"]),
    (1, true, Part::Low, ["sbyte_d16", "d16_i8", "i8_d16"]),
    (2, false, Part::Low, ["short_d16", "d16_b16", "u16_d16"]),
    (1, false, Part::High, ["ubyte_d16_hi", "d16_hi_u8", "u8_d16_hi"]),
    (1, true, Part::High, ["sbyte_d16_hi", "d16_hi_i8", "i8_d16_hi"]),
    (2, false, Part::High, ["short_d16_hi", "d16_hi_b16", "u16_d16_hi"]),
];

const SMALL_STORES: [(u8, Part, [&str; 3]); 4] = [
    (1, Part::Low, ["byte", "b8", "b8"]),
    (2, Part::Low, ["short", "b16", "b16"]),
    (1, Part::High, ["byte_d16_hi", "d16_hi_b8", "b8_d16_hi"]),
    (2, Part::High, ["short_d16_hi", "d16_hi_b16", "b16_d16_hi"]),
];

pub fn define(table: &mut Table) {
    family::<Global>(table, "global");
    family::<Flat>(table, "flat");
    family::<Shared>(table, "ds");
    family::<Scratch>(table, "scratch");
    family::<StackBuffer>(table, "buffer");
    shared_pairs(table);
    scalar_loads(table);
}

fn family<S: Space>(table: &mut Table, prefix: &str) {
    for (bytes, is_signed, part, suffixes) in SMALL_LOADS {
        let load = lane_action(
            #[inline(always)]
            move |wave, instruction, lane| {
                load_small::<S>(wave, instruction, lane, bytes.into(), is_signed, part);
            },
        );
        insert(table, prefix, Access::Read, suffixes, load);
    }
    for (bytes, part, suffixes) in SMALL_STORES {
        let store = lane_action(
            #[inline(always)]
            move |wave, instruction, lane| {
                store_small::<S>(wave, instruction, lane, bytes.into(), part);
            },
        );
        insert(table, prefix, Access::Write, suffixes, store);
    }
    whole_words::<S, 1>(table, prefix, ["dword", "b32", "b32"]);
    whole_words::<S, 2>(table, prefix, ["dwordx2", "b64", "b64"]);
    whole_words::<S, 3>(table, prefix, ["dwordx3", "b96", "b96"]);
    whole_words::<S, 4>(table, prefix, ["dwordx4", "b128", "b128"]);
}

fn whole_words<S: Space, const WORDS: usize>(table: &mut Table, prefix: &str, suffixes: [&str; 3]) {
    let load = action(|wave, instruction| {
        if !move_stack_rows::<S>(wave, instruction, WORDS, Access::Read) {
            for_each_lane(
                wave,
                instruction,
                #[inline(always)]
                |wave, instruction, lane| {
                    let (data, address) = operands::<S>(wave, instruction, Access::Read);
                    load_words::<S>(wave, data, &address, lane, WORDS);
                },
            );
        }
    });
    let store = action(|wave, instruction| {
        if !move_stack_rows::<S>(wave, instruction, WORDS, Access::Write) {
            for_each_lane(
                wave,
                instruction,
                #[inline(always)]
                |wave, instruction, lane| {
                    let (data, address) = operands::<S>(wave, instruction, Access::Write);
                    store_words::<S>(wave, data, &address, lane, WORDS);
                },
            );
        }
    });
    insert(table, prefix, Access::Read, suffixes, load);
    insert(table, prefix, Access::Write, suffixes, store);
}

#[inline(never)]
fn insert(
    table: &mut Table,
    prefix: &str,
    access: Access,
    [old, new, shared]: [&str; 3],
    action: &'static dyn Action,
) {
    let (verb, old_verb) =
        if access == Access::Read { ("load", "read") } else { ("store", "write") };
    let names = match prefix {
        "ds" => format!("ds_{old_verb}_{shared} ds_{verb}_{shared}"),
        _ => format!("{prefix}_{verb}_{old} {prefix}_{verb}_{new}"),
    };
    table.insert(&names, &[], &[Integer32; 4], action);
}

/// The registers that are loaded or stored, and the address.
#[inline(always)]
fn operands<'a, S: Space>(
    wave: &Wave,
    instruction: &'a Instruction,
    access: Access,
) -> (&'a Operand, Address<'a>) {
    let [first, second, third, fourth, _] = &instruction.operands;
    let offset = instruction.offset;
    if S::HAS_DESCRIPTOR {
        if wave.read::<u32>(third, 0) != STACK_DESCRIPTOR {
            wave.fail("the only buffer that is modelled is the stack");
        }
        (first, Address { vector: second, scalar: fourth, offset })
    } else if access == Access::Read {
        (first, Address { vector: second, scalar: third, offset })
    } else {
        (second, Address { vector: first, scalar: third, offset })
    }
}

#[inline(always)]
fn load_small<S: Space>(
    wave: &mut Wave,
    instruction: &Instruction,
    lane: usize,
    bytes: usize,
    is_signed: bool,
    part: Part,
) {
    let (data, address) = operands::<S>(wave, instruction, Access::Read);
    let mut value = match S::locate(wave, &address, lane, bytes, Access::Read) {
        Place::Stack(at) => wave.stack.read(lane, at, bytes),
        Place::Host(at) if bytes == 1 => unsafe { at.read() }.into(),
        Place::Host(at) => unsafe { at.cast::<u16>().read_unaligned() }.into(),
    };
    if is_signed {
        value = if bytes == 1 { value as i8 as u32 } else { value as i16 as u32 };
    }
    let merged = match part {
        Part::Whole => value,
        Part::Low => wave.read::<u32>(data, lane) & 0xffff_0000 | value & 0xffff,
        Part::High => wave.read::<u32>(data, lane) & 0xffff | value << 16,
    };
    wave.write(data, lane, merged);
}

#[inline(always)]
fn store_small<S: Space>(
    wave: &mut Wave,
    instruction: &Instruction,
    lane: usize,
    bytes: usize,
    part: Part,
) {
    let (data, address) = operands::<S>(wave, instruction, Access::Write);
    let value = wave.read::<u32>(data, lane) >> if let Part::High = part { 16 } else { 0 };
    match S::locate(wave, &address, lane, bytes, Access::Write) {
        Place::Stack(at) => wave.stack.write(lane, at, bytes, value),
        Place::Host(at) if bytes == 1 => unsafe { at.write(value as u8) },
        Place::Host(at) => unsafe { at.cast::<u16>().write_unaligned(value as u16) },
    }
}

/// The quick way for a spill, in which every lane uses one aligned address of the stack.
/// Says whether the access was such a one.
#[inline(always)]
fn move_stack_rows<S: Space>(
    wave: &mut Wave,
    instruction: &Instruction,
    words: usize,
    access: Access,
) -> bool {
    let (data, address) = operands::<S>(wave, instruction, access);
    let start = S::uniform_stack_address(wave, &address);
    let Some(start) = start.filter(|&at| at % 4 == 0 && wave.stack.admit(at, 4 * words)) else {
        return false;
    };
    let exec = wave.exec();
    for word in 0..words {
        let register = wave.registers.row(&data.advanced(word));
        let memory = wave.stack.row(start + 4 * word as u32);
        let (to, from) =
            if access == Access::Read { (register, memory) } else { (memory, register) };
        match exec {
            u64::MAX => *to = *from,
            0xffff_ffff => to[..32].copy_from_slice(&from[..32]),
            _ => Lanes(exec).for_each(|lane| to[lane] = from[lane]),
        }
    }
    true
}

#[inline(always)]
fn load_words<S: Space>(
    wave: &mut Wave,
    data: &Operand,
    address: &Address,
    lane: usize,
    words: usize,
) {
    match S::locate(wave, address, lane, 4 * words, Access::Read) {
        Place::Host(at) if words == 2 && at.addr() % 8 == 0 => {
            wave.write(data, lane, unsafe { AtomicU64::from_ptr(at.cast()) }.load(Acquire));
        }
        place => {
            for word in 0..words {
                let value = match place {
                    Place::Stack(at) => wave.stack.read(lane, at + 4 * word as u32, 4),
                    Place::Host(at) => unsafe { read_word(at.cast::<u32>().add(word)) },
                };
                wave.write(&data.advanced(word), lane, value);
            }
        }
    }
}

#[inline(always)]
fn store_words<S: Space>(
    wave: &mut Wave,
    data: &Operand,
    address: &Address,
    lane: usize,
    words: usize,
) {
    match S::locate(wave, address, lane, 4 * words, Access::Write) {
        Place::Host(at) if words == 2 && at.addr() % 8 == 0 => {
            unsafe { AtomicU64::from_ptr(at.cast()) }.store(wave.read(data, lane), Release);
        }
        place => {
            for word in 0..words {
                let value = wave.read(&data.advanced(word), lane);
                match place {
                    Place::Stack(at) => wave.stack.write(lane, at + 4 * word as u32, 4, value),
                    Place::Host(at) => unsafe { write_word(at.cast::<u32>().add(word), value) },
                }
            }
        }
    }
}

/// An aligned word may be an atomic variable that the host shares.
#[inline(always)]
unsafe fn read_word(at: *mut u32) -> u32 {
    unsafe {
        if at.is_aligned() { AtomicU32::from_ptr(at).load(Acquire) } else { at.read_unaligned() }
    }
}

#[inline(always)]
unsafe fn write_word(at: *mut u32, value: u32) {
    match at.is_aligned() {
        true => unsafe { AtomicU32::from_ptr(at) }.store(value, Release),
        false => unsafe { at.write_unaligned(value) },
    }
}

/// The LDS opcodes that make two accesses, at offsets that count elements or runs of 64 elements.
fn shared_pairs(table: &mut Table) {
    for (words, stride) in [(1, 1), (2, 1), (1, 64), (2, 64)] {
        let offset = move |instruction: &Instruction, index: usize| {
            (instruction.offset >> (8 * index) & 255) * 4 * words as i32 * stride
        };
        let load = lane_action(move |wave, instruction, lane| {
            let [data, vector, scalar, ..] = &instruction.operands;
            // The first load may overwrite the address.
            let vector = &Operand::constant(wave.read::<u32>(vector, lane).into());
            for index in 0..2 {
                let address = Address { vector, scalar, offset: offset(instruction, index) };
                load_words::<Shared>(wave, &data.advanced(index * words), &address, lane, words);
            }
        });
        let store = lane_action(move |wave, instruction, lane| {
            let [vector, first, second, scalar, _] = &instruction.operands;
            for (index, data) in [first, second].into_iter().enumerate() {
                let address = Address { vector, scalar, offset: offset(instruction, index) };
                store_words::<Shared>(wave, data, &address, lane, words);
            }
        });
        let (old, new) = if stride == 1 { ("2", "2addr") } else { ("2st64", "2addr_stride64") };
        let bits = 32 * words;
        let loads = format!("ds_read{old}_b{bits} ds_load_{new}_b{bits}");
        let stores = format!("ds_write{old}_b{bits} ds_store_{new}_b{bits}");
        table.insert(&loads, &[], &[Integer32; 2], load);
        table.insert(&stores, &[], &[Integer32; 3], store);
    }
}

fn scalar_loads(table: &mut Table) {
    for words in [1, 2, 4, 8, 16] {
        let load = action(move |wave, instruction| {
            let [data, base, offset, ..] = &instruction.operands;
            // A register's offset has no sign, and a constant's has.
            let offset = u64::from(wave.read::<u32>(offset, 0)) | offset.constant;
            let address = wave.read::<u64>(base, 0).wrapping_add(offset);
            let address = address.wrapping_add(instruction.offset as u64) & !3;
            let first = global(wave, address, 0, 4 * words, Access::Read).cast::<u32>();
            for word in 0..words {
                wave.write(&data.advanced(word), 0, unsafe { read_word(first.add(word)) });
            }
        });
        let old = if words == 1 { "dword".to_owned() } else { format!("dwordx{words}") };
        let names = format!("s_load_{old} s_load_b{}", 32 * words);
        table.insert(&names, &[Integer32], &[Integer64, Signed64], load);
    }
}
