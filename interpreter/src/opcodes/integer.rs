//! Vector arithmetic on integers.

use super::bits::{field, field_mask, found, sign_bits, signed_field};
use super::scalar::{add_with_carry, subtract_with_borrow};
use super::table::{Form, Table};
use crate::machine::value::Value;

pub fn define(table: &mut Table) {
    logic(table);
    sums(table);
    products(table);
    bit_fields(table);
    halves(table);
    parts(table);
    extremes::<u32>(table, "u32");
    extremes::<i32>(table, "i32");
    extremes::<u16>(table, "u16");
    extremes::<i16>(table, "i16");
    table.vector("v_minmax_u32", |a: u32, b: u32, c: u32| a.min(b).max(c));
    table.vector("v_minmax_i32", |a: i32, b: i32, c: i32| a.min(b).max(c));
    table.vector("v_maxmin_u32", |a: u32, b: u32, c: u32| a.max(b).min(c));
    table.vector("v_maxmin_i32", |a: i32, b: i32, c: i32| a.max(b).min(c));
}

fn logic(table: &mut Table) {
    table.vector("v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32", |a: u32| a);
    table.vector("v_mov_b64", |a: u64| a);
    table.vector("v_cndmask_b32", |a: u32, b: u32, takes_b: bool| if takes_b { b } else { a });
    table.vector("v_not_b32", |a: u32| !a);
    table.vector("v_and_b32", |a: u32, b: u32| a & b);
    table.vector("v_or_b32", |a: u32, b: u32| a | b);
    table.vector("v_xor_b32", |a: u32, b: u32| a ^ b);
    table.vector("v_xnor_b32", |a: u32, b: u32| !(a ^ b));
    table.vector("v_or3_b32", |a: u32, b: u32, c: u32| a | b | c);
    table.vector("v_xor3_b32", |a: u32, b: u32, c: u32| a ^ b ^ c);
    table.vector("v_and_or_b32", |a: u32, b: u32, c: u32| a & b | c);
    table.vector("v_bfi_b32", |mask: u32, b: u32, c: u32| mask & b | !mask & c);
}

fn sums(table: &mut Table) {
    table.vector("v_add_u32 v_add_i32", u32::wrapping_add);
    table.vector("v_sub_u32 v_sub_i32", u32::wrapping_sub);
    table.vector("v_subrev_u32", |a: u32, b: u32| b.wrapping_sub(a));
    table.vector("v_add_u32+clamp", u32::saturating_add);
    table.vector("v_add_i32+clamp", i32::saturating_add);
    table.vector("v_sub_u32+clamp", u32::saturating_sub);
    table.vector("v_sub_i32+clamp", i32::saturating_sub);
    table.vector("v_subrev_u32+clamp", |a: u32, b: u32| b.saturating_sub(a));
    table.vector("v_add3_u32", |a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_add(c));
    table.vector("v_xad_u32", |a: u32, b: u32, c: u32| (a ^ b).wrapping_add(c));
    table.vector("v_add_lshl_u32", |a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_shl(c));
    table.vector("v_lshl_add_u32", |a: u32, b: u32, c: u32| a.wrapping_shl(b).wrapping_add(c));
    table.vector("v_lshl_add_u64", |a: u64, b: u32, c: u64| (a << (b & 7)).wrapping_add(c));
    table.vector("v_sad_u32", |a: u32, b: u32, c: u32| a.abs_diff(b).wrapping_add(c));

    // Where there is no carry to take, the missing operand is 0.
    table.vector_with_mask("v_add_co_u32 v_addc_co_u32 v_add_co_ci_u32", add_with_carry);
    table.vector_with_mask("v_sub_co_u32 v_subb_co_u32 v_sub_co_ci_u32", subtract_with_borrow);
    table.vector_with_mask(
        "v_subrev_co_u32 v_subbrev_co_u32 v_subrev_co_ci_u32",
        |a: u32, b: u32, borrow: bool| subtract_with_borrow(b, a, borrow),
    );
}

fn products(table: &mut Table) {
    let unsigned = |a: u32, b: u32| u64::from(a) * u64::from(b);
    let signed = |a: i32, b: i32| i64::from(a) * i64::from(b);
    let unsigned_24 = move |a: u32, b: u32| unsigned(a & 0xff_ffff, b & 0xff_ffff);
    let signed_24 = move |a: i32, b: i32| signed(a << 8 >> 8, b << 8 >> 8);
    table.vector("v_mul_lo_u32", u32::wrapping_mul);
    table.vector("v_mul_hi_u32", move |a: u32, b: u32| (unsigned(a, b) >> 32) as u32);
    table.vector("v_mul_hi_i32", move |a: i32, b: i32| (signed(a, b) >> 32) as i32);
    table.vector("v_mul_u32_u24", move |a: u32, b: u32| unsigned_24(a, b) as u32);
    table.vector("v_mul_i32_i24", move |a: i32, b: i32| signed_24(a, b) as i32);
    table.vector("v_mul_hi_u32_u24", move |a: u32, b: u32| (unsigned_24(a, b) >> 32) as u32);
    table.vector("v_mul_hi_i32_i24", move |a: i32, b: i32| (signed_24(a, b) >> 32) as i32);
    table.vector("v_mad_u32_u24", move |a: u32, b: u32, c: u32| {
        c.wrapping_add(unsigned_24(a, b) as u32)
    });
    table.vector("v_mad_i32_i24", move |a: i32, b: i32, c: i32| {
        c.wrapping_add(signed_24(a, b) as i32)
    });
    table.vector("v_mad_u32_u16", |a: u16, b: u16, c: u32| {
        c.wrapping_add(u32::from(a) * u32::from(b))
    });
    table.vector("v_mad_i32_i16", |a: i16, b: i16, c: i32| {
        c.wrapping_add(i32::from(a) * i32::from(b))
    });
    table.vector_with_mask("v_mad_u64_u32", move |a: u32, b: u32, c: u64| {
        unsigned(a, b).overflowing_add(c)
    });
    table.vector_with_mask("v_mad_i64_i32", move |a: i32, b: i32, c: i64| {
        let sum = i128::from(signed(a, b)) + i128::from(c);
        (sum as i64, sum < 0)
    });
}

fn bit_fields(table: &mut Table) {
    table.vector("v_lshlrev_b32", |count: u32, b: u32| b.wrapping_shl(count));
    table.vector("v_lshrrev_b32", |count: u32, b: u32| b.wrapping_shr(count));
    table.vector("v_ashrrev_i32", |count: u32, b: i32| b.wrapping_shr(count));
    table.vector("v_lshlrev_b64", |count: u32, b: u64| b.wrapping_shl(count));
    table.vector("v_lshrrev_b64", |count: u32, b: u64| b.wrapping_shr(count));
    table.vector("v_ashrrev_i64", |count: u32, b: i64| b.wrapping_shr(count));
    table.vector("v_lshl_or_b32", |a: u32, b: u32, c: u32| a.wrapping_shl(b) | c);
    table.vector("v_alignbit_b32", |a: u32, b: u32, c: u16| (join(a, b) >> (c & 31)) as u32);
    table.vector("v_alignbyte_b32", |a: u32, b: u32, c: u16| (join(a, b) >> (8 * (c & 3))) as u32);
    table.vector("v_bfe_u32", |a: u32, b: u32, c: u32| field(a.into(), b & 31, c & 31) as u32);
    table.vector("v_bfe_i32", |a: i32, b: u32, c: u32| {
        signed_field(a.into(), b & 31, c & 31) as i32
    });
    table.vector("v_bfm_b32", field_mask);
    table.vector("v_bfrev_b32", u32::reverse_bits);
    table.vector("v_bcnt_u32_b32", |a: u32, b: u32| a.count_ones().wrapping_add(b));
    table.vector("v_ffbh_u32 v_clz_i32_u32", |a: u32| found(a.leading_zeros(), 32));
    table.vector("v_ffbl_b32 v_ctz_i32_b32", |a: u32| found(a.trailing_zeros(), 32));
    table.vector("v_ffbh_i32 v_cls_i32", sign_bits);
    table.vector("v_perm_b32", |a: u32, b: u32, selectors: u32| {
        u32::from_le_bytes(selectors.to_le_bytes().map(|selector| pick_byte(join(a, b), selector)))
    });
}

fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn pick_byte(bytes: u64, selector: u8) -> u8 {
    match selector {
        0..8 => (bytes >> (8 * selector)) as u8,
        // The sign of one of the four halves.
        8..12 => ((bytes >> (16 * (selector - 8))) as i16 >> 15) as u8,
        12 => 0,
        _ => 0xff,
    }
}

fn halves(table: &mut Table) {
    table.vector("v_mov_b16", |a: u16| a);
    table.vector("v_cndmask_b16", |a: u16, b: u16, takes_b: bool| if takes_b { b } else { a });
    table.vector("v_not_b16", |a: u16| !a);
    table.vector("v_and_b16", |a: u16, b: u16| a & b);
    table.vector("v_or_b16", |a: u16, b: u16| a | b);
    table.vector("v_xor_b16", |a: u16, b: u16| a ^ b);
    table.vector("v_lshlrev_b16", |count: u16, b: u16| b << (count & 15));
    table.vector("v_lshrrev_b16", |count: u16, b: u16| b >> (count & 15));
    table.vector("v_ashrrev_i16", |count: u16, b: i16| b >> (count & 15));
    table.vector("v_add_u16 v_add_i16", u16::wrapping_add);
    table.vector("v_sub_u16 v_sub_i16", u16::wrapping_sub);
    table.vector("v_subrev_u16", |a: u16, b: u16| b.wrapping_sub(a));
    table.vector("v_add_u16+clamp", u16::saturating_add);
    table.vector("v_add_i16+clamp", i16::saturating_add);
    table.vector("v_sub_u16+clamp", u16::saturating_sub);
    table.vector("v_sub_i16+clamp", i16::saturating_sub);
    table.vector("v_subrev_u16+clamp", |a: u16, b: u16| b.saturating_sub(a));
    table.vector("v_mul_lo_u16", u16::wrapping_mul);
    table.vector(
        "v_mad_u16 v_mad_i16 v_mad_legacy_u16 v_mad_legacy_i16",
        |a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c),
    );
}

/// Opcodes that treat a register as several small numbers.
fn parts(table: &mut Table) {
    let distance = |a: i64, b: i64| (a - b).abs();
    let product = |a: i64, b: i64| a * b;
    sum_of_parts(table, "v_sad_u8", 8, unsigned_part, distance);
    sum_of_parts(table, "v_sad_u16", 16, unsigned_part, distance);
    sum_of_parts(
        table,
        "v_msad_u8",
        8,
        unsigned_part,
        |a, b| if b == 0 { 0 } else { (a - b).abs() },
    );
    sum_of_parts(table, "v_dot2_u32_u16", 16, unsigned_part, product);
    sum_of_parts(table, "v_dot4_u32_u8 v_dot4_i32_iu8", 8, unsigned_part, product);
    sum_of_parts(table, "v_dot8_u32_u4 v_dot8_i32_iu4", 4, unsigned_part, product);
    sum_of_parts(table, "v_dot2_i32_i16", 16, signed_field, product);
    sum_of_parts(table, "v_dot4_i32_i8 v_dot4_i32_iu8+neg_lo:[1,1,0]", 8, signed_field, product);
    sum_of_parts(table, "v_dot8_i32_i4 v_dot8_i32_iu4+neg_lo:[1,1,0]", 4, signed_field, product);
    table.derive("v_dot2c_i32_i16", Form::Accumulating, "v_dot2_i32_i16");
    table.derive("v_dot4c_i32_i8", Form::Accumulating, "v_dot4_i32_i8");
    table.derive("v_dot8c_i32_i4", Form::Accumulating, "v_dot8_i32_i4");
    table.vector("v_lerp_u8", |a: u32, b: u32, c: u32| {
        let mean = |at: u32| ((a >> at & 255) + (b >> at & 255) + (c >> at & 1)) >> 1 << at;
        mean(0) | mean(8) | mean(16) | mean(24)
    });
    table.vector("v_sat_pk_u8_i16", |a: u32| {
        let saturate = |half: u32| (half as i16).clamp(0, 255) as u16;
        saturate(a) | saturate(a >> 16) << 8
    });
}

fn unsigned_part(value: i64, offset: u32, width: u32) -> i64 {
    field(value as u64, offset, width) as i64
}

fn sum_of_parts(
    table: &mut Table,
    names: &str,
    width: u32,
    part: fn(i64, u32, u32) -> i64,
    combine: fn(i64, i64) -> i64,
) {
    table.vector(names, move |a: u32, b: u32, c: u32| {
        let term = |index| {
            combine(part(a.into(), index * width, width), part(b.into(), index * width, width))
        };
        c.wrapping_add((0..32 / width).map(term).sum::<i64>() as u32)
    });
}

fn extremes<T: Value + Ord>(table: &mut Table, suffix: &str) {
    table.vector(&format!("v_min_{suffix}"), T::min);
    table.vector(&format!("v_max_{suffix}"), T::max);
    table.vector(&format!("v_min3_{suffix}"), |a: T, b: T, c: T| a.min(b).min(c));
    table.vector(&format!("v_max3_{suffix}"), |a: T, b: T, c: T| a.max(b).max(c));
    table.vector(&format!("v_med3_{suffix}"), |a: T, b: T, c: T| a.min(b).max(a.max(b).min(c)));
}
