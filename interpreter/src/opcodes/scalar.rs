//! Scalar arithmetic.

use super::bits::{field, field_mask, found, sign_bits, signed_field};
use super::table::{Form, Table};
use crate::machine::instruction::action;
use crate::machine::registers::{EXEC, Operand};
use crate::machine::value::Value;

pub fn define(table: &mut Table) {
    moves(table);
    arithmetic(table);
    bit_fields(table);
    logic(table, "and", |a, b| a & b);
    logic(table, "or", |a, b| a | b);
    logic(table, "xor", |a, b| a ^ b);
    logic(table, "nand", |a, b| !(a & b));
    logic(table, "nor", |a, b| !(a | b));
    logic(table, "xnor", |a, b| !(a ^ b));
    logic(table, "andn2 and_not1", |a, b| a & !b);
    logic(table, "orn2 or_not1", |a, b| a | !b);
    logic(table, "andn1 and_not0", |a, b| !a & b);
    logic(table, "orn1 or_not0", |a, b| !a | b);
}

fn moves(table: &mut Table) {
    table.scalar("s_mov_b32", |a: u32| a);
    table.scalar("s_mov_b64", |a: u64| a);
    table.scalar("s_movk_i32 s_sext_i32_i16", |a: i16| i32::from(a));
    table.scalar("s_sext_i32_i8", |a: u32| i32::from(a as i8));
    table.scalar_with_condition("s_cselect_b32", |a: u32, b, scc| (if scc { a } else { b }, scc));
    table.scalar_with_condition("s_cselect_b64", |a: u64, b, scc| (if scc { a } else { b }, scc));
    table.scalar_with_condition("s_cmov_b32", |old: u32, a, scc| (if scc { a } else { old }, scc));
    table.scalar_with_condition("s_cmov_b64", |old: u64, a, scc| (if scc { a } else { old }, scc));
    table.scalar_with_condition("s_cmovk_i32", |old: i32, a, scc| {
        (if scc { (a as i16).into() } else { old }, scc)
    });
    table.set_form("s_cmov_b32 s_cmov_b64 s_cmovk_i32", Form::Updating);
    table.scalar("s_pack_ll_b32_b16", |a: u32, b: u32| a & 0xffff | b << 16);
    table.scalar("s_pack_lh_b32_b16", |a: u32, b: u32| a & 0xffff | b & 0xffff_0000);
    table.scalar("s_pack_hl_b32_b16", |a: u32, b: u32| a >> 16 | b << 16);
    table.scalar("s_pack_hh_b32_b16", |a: u32, b: u32| a >> 16 | b & 0xffff_0000);
}

fn arithmetic(table: &mut Table) {
    table.scalar_with_condition("s_add_u32", |a: u32, b, _| a.overflowing_add(b));
    table.scalar_with_condition("s_sub_u32", |a: u32, b, _| a.overflowing_sub(b));
    table.scalar_with_condition("s_add_i32", |a: i32, b, _| a.overflowing_add(b));
    table.scalar_with_condition("s_sub_i32", |a: i32, b, _| a.overflowing_sub(b));
    table.scalar_with_condition("s_addc_u32", add_with_carry);
    table.scalar_with_condition("s_subb_u32", subtract_with_borrow);
    table.scalar_with_condition("s_min_u32", |a: u32, b, _| (a.min(b), a < b));
    table.scalar_with_condition("s_min_i32", |a: i32, b, _| (a.min(b), a < b));
    table.scalar_with_condition("s_max_u32", |a: u32, b, _| (a.max(b), a >= b));
    table.scalar_with_condition("s_max_i32", |a: i32, b, _| (a.max(b), a >= b));
    for shift in 1..=4 {
        table.scalar_with_condition(&format!("s_lshl{shift}_add_u32"), move |a: u32, b, _| {
            let sum = (u64::from(a) << shift) + u64::from(b);
            (sum as u32, sum >> 32 != 0)
        });
    }
    table.scalar("s_mul_i32", u32::wrapping_mul);
    table.scalar("s_mul_hi_u32", |a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32);
    table.scalar("s_mul_hi_i32", |a: i32, b: i32| ((i64::from(a) * i64::from(b)) >> 32) as i32);
    table.scalar_testing("s_abs_i32", i32::wrapping_abs);
    table.scalar_testing("s_absdiff_i32", |a: i32, b: i32| a.wrapping_sub(b).wrapping_abs());

    table.scalar_with_condition("s_addk_i32", |a: i32, b, _| a.overflowing_add((b as i16).into()));
    table.scalar("s_mulk_i32", |a: i32, b: i16| a.wrapping_mul(b.into()));
    table.set_form("s_addk_i32 s_mulk_i32", Form::Updating);
}

pub fn add_with_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
    let sum = u64::from(a) + u64::from(b) + u64::from(carry);
    (sum as u32, sum >> 32 != 0)
}

pub fn subtract_with_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
    let difference = i64::from(a) - i64::from(b) - i64::from(borrow);
    (difference as u32, difference < 0)
}

fn bit_fields(table: &mut Table) {
    table.scalar_testing("s_not_b32", |a: u32| !a);
    table.scalar_testing("s_not_b64", |a: u64| !a);
    table.scalar_testing("s_lshl_b32", u32::wrapping_shl);
    table.scalar_testing("s_lshl_b64", u64::wrapping_shl);
    table.scalar_testing("s_lshr_b32", u32::wrapping_shr);
    table.scalar_testing("s_lshr_b64", u64::wrapping_shr);
    table.scalar_testing("s_ashr_i32", i32::wrapping_shr);
    table.scalar_testing("s_ashr_i64", i64::wrapping_shr);

    let width = |control: u32| control >> 16 & 127;
    table.scalar_testing("s_bfe_u32", move |a: u32, b: u32| {
        field(a.into(), b & 31, width(b)) as u32
    });
    table.scalar_testing("s_bfe_u64", move |a: u64, b: u32| field(a, b & 63, width(b)));
    table.scalar_testing("s_bfe_i32", move |a: i32, b: u32| {
        signed_field(a.into(), b & 31, width(b)) as i32
    });
    table.scalar_testing("s_bfe_i64", move |a: i64, b: u32| signed_field(a, b & 63, width(b)));
    table.scalar("s_bfm_b32", field_mask);
    table.scalar("s_bfm_b64", |a: u32, b: u32| (!u64::MAX.wrapping_shl(a)).wrapping_shl(b));
    table.scalar("s_brev_b32", u32::reverse_bits);
    table.scalar("s_brev_b64", u64::reverse_bits);

    table.scalar_testing("s_bcnt0_i32_b32", u32::count_zeros);
    table.scalar_testing("s_bcnt0_i32_b64", u64::count_zeros);
    table.scalar_testing("s_bcnt1_i32_b32", u32::count_ones);
    table.scalar_testing("s_bcnt1_i32_b64", u64::count_ones);
    table.scalar("s_ff0_i32_b32", |a: u32| found(a.trailing_ones(), 32));
    table.scalar("s_ff0_i32_b64", |a: u64| found(a.trailing_ones(), 64));
    table.scalar("s_ff1_i32_b32 s_ctz_i32_b32", |a: u32| found(a.trailing_zeros(), 32));
    table.scalar("s_ff1_i32_b64 s_ctz_i32_b64", |a: u64| found(a.trailing_zeros(), 64));
    table.scalar("s_flbit_i32_b32 s_clz_i32_u32", |a: u32| found(a.leading_zeros(), 32));
    table.scalar("s_flbit_i32_b64 s_clz_i32_u64", |a: u64| found(a.leading_zeros(), 64));
    table.scalar("s_flbit_i32 s_cls_i32", sign_bits);
    table
        .scalar("s_flbit_i32_i64 s_cls_i32_i64", |a: i64| found((a ^ a >> 63).leading_zeros(), 64));

    table.scalar("s_bitset0_b32", |old: u32, bit: u32| old & !1u32.wrapping_shl(bit));
    table.scalar("s_bitset0_b64", |old: u64, bit: u32| old & !1u64.wrapping_shl(bit));
    table.scalar("s_bitset1_b32", |old: u32, bit: u32| old | 1u32.wrapping_shl(bit));
    table.scalar("s_bitset1_b64", |old: u64, bit: u32| old | 1u64.wrapping_shl(bit));
    table.set_form("s_bitset0_b32 s_bitset0_b64 s_bitset1_b32 s_bitset1_b64", Form::Updating);
}

fn logic(
    table: &mut Table,
    stems: &str,
    operation: impl Fn(u64, u64) -> u64 + Copy + Sync + 'static,
) {
    logic_of_width::<u32>(table, stems, operation);
    logic_of_width::<u64>(table, stems, operation);
}

/// The plain opcode, and those that apply the operation to EXEC and give its old or new value.
fn logic_of_width<T: Value>(
    table: &mut Table,
    stems: &str,
    operation: impl Fn(u64, u64) -> u64 + Copy + Sync + 'static,
) {
    let formula = move |a: T, b: T| T::from_raw(operation(a.raw(), b.raw()));
    table.scalar_testing(&logic_names(stems, "", T::TYPE.bits()), formula);
    for (suffix, gives_old) in [("_saveexec", true), ("_wrexec", false)] {
        let on_exec = action(move |wave, instruction| {
            let [destination, source, ..] = &instruction.operands;
            let exec = Operand::scalar(EXEC);
            let old = wave.read(&exec, 0);
            let new = formula(wave.read(source, 0), old);
            wave.write(destination, 0, if gives_old { old } else { new });
            wave.write(&exec, 0, new);
            wave.condition = new.raw() != 0;
        });
        table.insert(&logic_names(stems, suffix, T::TYPE.bits()), &[T::TYPE], &[T::TYPE], on_exec);
    }
}

#[inline(never)]
fn logic_names(stems: &str, suffix: &str, bits: u32) -> String {
    stems.split(' ').map(|stem| format!("s_{stem}{suffix}_b{bits} ")).collect()
}
