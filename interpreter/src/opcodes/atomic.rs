//! Atomic opcodes. They are the host's own atomic operations, so the host's threads may take part.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::float::{maximum, minimum};
use super::spaces::{Address, Flat, Global, Place, Shared, Space};
use super::table::Table;
use crate::machine::float::{Float, Half};
use crate::machine::instruction::{Action, Instruction, action};
use crate::machine::memory::Access;
use crate::machine::registers::Operand;
use crate::machine::value::{Type, Value};
use crate::machine::wave::Wave;

/// Gives the new value from the old one and the opcode's data. All are raw bits.
type Update = &'static (dyn Fn(u64, u64, u64) -> u64 + Sync);

#[derive(Clone, Copy)]
struct Operation {
    words: usize,
    update: Update,
}

pub fn define(table: &mut Table) {
    integers::<u32, i32>(table, "");
    integers::<u64, i64>(table, "_x2");
    floats::<f32>(table);
    floats::<f64>(table);
    let add_halves = operation(|old: u32, data, _| {
        let half = |value: u32, shift: u32| Half((value >> shift) as u16).widen();
        let sum = |shift| u32::from(Half::narrow(half(old, shift) + half(data, shift)).0) << shift;
        sum(0) | sum(16)
    });
    in_any_memory(table, "pk_add_f16", add_halves);
    in_shared_memory(table, "pk_add", "f16", add_halves);
}

fn operation<T: Value>(update: impl Fn(T, T, T) -> T + Sync + 'static) -> Operation {
    let raw = move |old, first, second| {
        update(T::from_raw(old), T::from_raw(first), T::from_raw(second)).raw()
    };
    Operation { words: T::TYPE.bits() as usize / 32, update: Box::leak(Box::new(raw)) }
}

fn integers<U: Value + Ord, S: Value + Ord>(table: &mut Table, old_suffix: &str) {
    let words = U::TYPE.bits() as usize / 32;
    let raw = |update: Update| Operation { words, update };
    let exchange_if_equal = raw(&|old, new, expected| if old == expected { new } else { old });
    // The name on gfx9, the name on gfx11 with its letter for the type, and the names for LDS.
    let operations = [
        ("swap", "swap", 'b', "wrxchg storexchg", raw(&|_, data, _| data)),
        ("cmpswap", "cmpswap", 'b', "cmpstore", exchange_if_equal),
        ("add", "add", 'u', "add", raw(&|old, data, _| old.wrapping_add(data))),
        ("sub", "sub", 'u', "sub", raw(&|old, data, _| old.wrapping_sub(data))),
        ("and", "and", 'b', "and", raw(&|old, data, _| old & data)),
        ("or", "or", 'b', "or", raw(&|old, data, _| old | data)),
        ("xor", "xor", 'b', "xor", raw(&|old, data, _| old ^ data)),
        ("umin", "min", 'u', "min", raw(&|old, data, _| old.min(data))),
        ("umax", "max", 'u', "max", raw(&|old, data, _| old.max(data))),
        ("smin", "min", 'i', "min", operation(|old: S, data, _| old.min(data))),
        ("smax", "max", 'i', "max", operation(|old: S, data, _| old.max(data))),
        ("inc", "inc", 'u', "inc", raw(&|old, limit, _| if old >= limit { 0 } else { old + 1 })),
        ("dec", "dec", 'u', "dec", raw(&|old, limit, _| old.wrapping_sub(1).min(limit))),
    ];
    let bits = U::TYPE.bits();
    for (old, new, letter, shared, operation) in operations {
        in_any_memory(table, &format!("{old}{old_suffix} {new}_{letter}{bits}"), operation);
        in_shared_memory(table, shared, &format!("{letter}{bits}"), operation);
    }
    // On gfx9 the expected value comes first.
    let reversed = raw(&|old, expected, new| if old == expected { new } else { old });
    in_shared_memory(table, "cmpst", &format!("b{bits}"), reversed);
}

fn floats<F: Float>(table: &mut Table) {
    let suffix = format!("f{}", F::TYPE.bits());
    for (stem, operation) in [
        ("add", operation(|old: F, data, _| F::narrow(old.widen() + data.widen()))),
        ("min", operation(|old: F, data, _| minimum(old, data))),
        ("max", operation(|old: F, data, _| maximum(old, data))),
    ] {
        in_any_memory(table, &format!("{stem}_{suffix}"), operation);
        in_shared_memory(table, stem, &suffix, operation);
    }
}

fn in_any_memory(table: &mut Table, stems: &str, operation: Operation) {
    for stem in stems.split(' ') {
        with_prefix::<Global>(table, &format!("global_atomic_{stem}"), operation);
        with_prefix::<Flat>(table, &format!("flat_atomic_{stem}"), operation);
    }
}

/// A modifier makes these return the old value. Their two data lie in adjacent registers.
fn with_prefix<S: Space>(table: &mut Table, name: &str, operation: Operation) {
    insert(table, name, &format!("{name}+glc {name}+sc0"), |returns| {
        action(move |wave, instruction| {
            let (destination, [vector, data, scalar]) = split(instruction, returns);
            let address = Address { vector, scalar, offset: instruction.offset };
            let data = [data, &data.advanced(operation.words)];
            apply::<S>(wave, operation, destination, &address, data);
        })
    });
}

fn in_shared_memory(table: &mut Table, stems: &str, suffix: &str, operation: Operation) {
    for stem in stems.split(' ') {
        let names = (format!("ds_{stem}_{suffix}"), format!("ds_{stem}_rtn_{suffix}"));
        insert(table, &names.0, &names.1, |returns| {
            action(move |wave, instruction| {
                let (destination, [vector, first, second]) = split(instruction, returns);
                let scalar = &Operand::constant(0);
                let address = Address { vector, scalar, offset: instruction.offset };
                apply::<Shared>(wave, operation, destination, &address, [first, second]);
            })
        });
    }
}

fn insert(
    table: &mut Table,
    silent_names: &str,
    returning_names: &str,
    make: impl Fn(bool) -> &'static dyn Action,
) {
    table.insert(silent_names, &[], &[Type::Integer32; 3], make(false));
    table.insert(returning_names, &[], &[Type::Integer32; 4], make(true));
}

/// The destination, if there is one, and the other operands.
fn split(instruction: &Instruction, returns: bool) -> (Option<&Operand>, [&Operand; 3]) {
    let [first, second, third, fourth, _] = &instruction.operands;
    if returns { (Some(first), [second, third, fourth]) } else { (None, [first, second, third]) }
}

fn apply<S: Space>(
    wave: &mut Wave,
    Operation { words, update }: Operation,
    destination: Option<&Operand>,
    address: &Address,
    data: [&Operand; 2],
) {
    for lane in wave.active_lanes() {
        let kept_bits = u64::MAX >> (64 - 32 * words);
        let [first, second] = data.map(|operand| wave.read::<u64>(operand, lane) & kept_bits);
        let old = match S::locate(wave, address, lane, 4 * words, Access::Write) {
            Place::Stack(_) => wave.fail_in_lane(lane, &"an atomic operation on the stack"),
            Place::Host(at) if at.addr() % (4 * words) != 0 => {
                wave.fault_in_lane(lane, &"a misaligned atomic operation")
            }
            Place::Host(at) => unsafe {
                update_in_place(at, words, |old| update(old, first, second))
            },
        };
        match destination {
            Some(destination) if words == 2 => wave.write(destination, lane, old),
            Some(destination) => wave.write(destination, lane, old as u32),
            None => {}
        }
    }
}

/// Gives the old value.
unsafe fn update_in_place(at: *mut u8, words: usize, update: impl Fn(u64) -> u64) -> u64 {
    if words == 2 {
        let cell = unsafe { AtomicU64::from_ptr(at.cast()) };
        let (Ok(old) | Err(old)) = cell.fetch_update(SeqCst, SeqCst, |old| Some(update(old)));
        old
    } else {
        let cell = unsafe { AtomicU32::from_ptr(at.cast()) };
        let (Ok(old) | Err(old)) =
            cell.fetch_update(SeqCst, SeqCst, |old| Some(update(old.into()) as u32));
        old.into()
    }
}
