//! Branches, calls, waits, traps, clocks and the hardware's own registers.

use std::sync::LazyLock;
use std::sync::atomic::{Ordering, fence};
use std::time::Instant;

use super::bits::{field, field_mask};
use super::table::{Form, Table};
use crate::machine::float::check_mode;
use crate::machine::instruction::action;
use crate::machine::memory::{SHARED_APERTURE, STACK_APERTURE};
use crate::machine::registers::{Operand, VCC};
use crate::machine::value::Type::{Integer32, Integer64};
use crate::machine::wave::{State, Wave};

const DEBUG_TRAP: u64 = 3;
const MESSAGE_GET_REAL_TIME: u64 = 0x83;
const REGISTER_MODE: u32 = 1;
const REGISTER_MEMORY_BASES: u32 = 15;
const REGISTER_SHADER_CYCLES: u32 = 29;

pub fn define(table: &mut Table) {
    waits(table);
    jumps(table);
    clocks(table);
    modes(table);
    table.bare("s_endpgm", action(|wave, _| wave.state = State::Ended));
    let trap = action(|wave, instruction| {
        if instruction.operands[0].constant != DEBUG_TRAP {
            wave.fail("the program trapped");
        }
    });
    table.insert("s_trap", &[], &[Integer32], trap);
    table.set_ends_run("s_endpgm s_trap s_sleep s_barrier s_setpc_b64 s_swappc_b64");
}

fn waits(table: &mut Table) {
    // Every instruction is complete before the next begins, so these have nothing to wait for.
    let idle = "s_nop v_nop s_waitcnt s_waitcnt_depctr s_waitcnt_vscnt s_waitcnt_vmcnt
        s_waitcnt_lgkmcnt s_waitcnt_expcnt s_delay_alu s_clause s_setprio s_sendmsg
        s_set_inst_prefetch_distance";
    table.bare(idle, action(|_, _| {}));
    table.set_form(idle, Form::Idle);
    // There are no caches, but the host's own threads must see accesses in order.
    table.bare(
        "buffer_wbl2 buffer_inv buffer_invl2 buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv
         buffer_gl1_inv s_dcache_inv s_dcache_wb s_gl1_inv s_icache_inv",
        action(|_, _| fence(Ordering::SeqCst)),
    );
    table.bare("s_sleep", action(|wave, _| wave.state = State::Sleeping));
    table.bare("s_barrier", action(|wave, _| wave.state = State::AtBarrier));
}

fn jumps(table: &mut Table) {
    let vcc = |wave: &Wave| wave.mask(&Operand::scalar(VCC));
    branch(table, "s_branch", |_| true);
    branch(table, "s_cbranch_scc0", |wave| !wave.condition);
    branch(table, "s_cbranch_scc1", |wave| wave.condition);
    branch(table, "s_cbranch_vccz", move |wave| vcc(wave) == 0);
    branch(table, "s_cbranch_vccnz", move |wave| vcc(wave) != 0);
    branch(table, "s_cbranch_execz", |wave| wave.exec() == 0);
    branch(table, "s_cbranch_execnz", |wave| wave.exec() != 0);

    let get = action(|wave, instruction| {
        wave.write(&instruction.operands[0], 0, wave.return_address());
    });
    let set = action(|wave, instruction| wave.jump(wave.read(&instruction.operands[0], 0)));
    let swap = action(|wave, instruction| {
        let target = wave.read(&instruction.operands[1], 0);
        wave.write(&instruction.operands[0], 0, wave.return_address());
        wave.jump(target);
    });
    table.insert("s_getpc_b64", &[Integer64], &[], get);
    table.insert("s_setpc_b64", &[], &[Integer64], set);
    table.insert("s_swappc_b64", &[Integer64], &[Integer64], swap);
}

fn branch(table: &mut Table, name: &str, is_taken: impl Fn(&Wave) -> bool + Sync + 'static) {
    let branch = action(move |wave, instruction| {
        if is_taken(wave) {
            wave.next = instruction.operands[0].constant as usize;
        }
    });
    table.insert(name, &[], &[Integer32], branch);
    table.set_form(name, Form::Branching);
    table.set_ends_run(name);
}

/// The clock of cycles ticks once in each nanosecond of the host's time.
fn cycles() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64 + 1_000_000_000
}

/// The clock of real time ticks at 100 MHz.
fn real_time() -> u64 {
    cycles() / 10
}

fn clocks(table: &mut Table) {
    for (name, clock) in [("s_memtime", cycles as fn() -> u64), ("s_memrealtime", real_time)] {
        let read =
            action(move |wave, instruction| wave.write(&instruction.operands[0], 0, clock()));
        table.insert(name, &[Integer64], &[], read);
    }
    let ask = action(|wave, instruction| match instruction.operands[1].constant & 0xff {
        MESSAGE_GET_REAL_TIME => wave.write(&instruction.operands[0], 0, real_time()),
        _ => wave.fail("this message is not modelled"),
    });
    table.insert("s_sendmsg_rtn_b64", &[Integer64], &[Integer32], ask);
}

/// Which bits of which register `hwreg(...)` names.
struct RegisterField {
    register: u32,
    offset: u32,
    width: u32,
}

impl RegisterField {
    fn of(operand: &Operand) -> Self {
        let bits = operand.constant as u32;
        Self { register: bits & 63, offset: bits >> 6 & 31, width: (bits >> 11 & 31) + 1 }
    }
}

fn modes(table: &mut Table) {
    let get = action(|wave, instruction| {
        let RegisterField { register, offset, width } = RegisterField::of(&instruction.operands[1]);
        let value = match register {
            REGISTER_MODE => wave.mode.into(),
            REGISTER_MEMORY_BASES => SHARED_APERTURE | STACK_APERTURE >> 16,
            REGISTER_SHADER_CYCLES => field(cycles(), 0, 20),
            _ => wave.fail("this hardware register is not modelled"),
        };
        wave.write(&instruction.operands[0], 0, field(value, offset, width) as u32);
    });
    let set = action(|wave, instruction| {
        let RegisterField { register, offset, width } = RegisterField::of(&instruction.operands[0]);
        if register != REGISTER_MODE {
            wave.fail("this hardware register is not modelled");
        }
        set_mode_field(wave, offset, width, wave.read(&instruction.operands[1], 0));
    });
    table.insert("s_getreg_b32", &[Integer32], &[Integer32], get);
    table.insert("s_setreg_b32 s_setreg_imm32_b32", &[], &[Integer32; 2], set);
    for (name, offset) in [("s_round_mode", 0), ("s_denorm_mode", 4)] {
        let set = action(move |wave, instruction| {
            set_mode_field(wave, offset, 4, wave.read(&instruction.operands[0], 0));
        });
        table.insert(name, &[], &[Integer32], set);
    }
}

fn set_mode_field(wave: &mut Wave, offset: u32, width: u32, value: u32) {
    let mask = if width == 32 { u32::MAX << offset } else { field_mask(width, offset) };
    wave.mode = wave.mode & !mask | value << offset & mask;
    if let Err(reason) = check_mode(wave.mode) {
        wave.fail(reason);
    }
}
