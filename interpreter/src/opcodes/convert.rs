//! Conversions. Rust's `as` agrees with the ISA: to an integer it truncates, saturates and turns
//! a NaN into 0, and to a float it rounds to the nearest.

use super::table::Table;
use crate::machine::float::{Float, Half};

pub fn define(table: &mut Table) {
    table.vector("v_cvt_f32_f64", |a: f64| a as f32);
    table.vector("v_cvt_f64_f32", |a: f32| f64::from(a));
    table.vector("v_cvt_f16_f32", |a: f32| Half::narrow(a.into()));
    table.vector("v_cvt_f32_f16", |a: Half| a.widen() as f32);

    table.vector("v_cvt_f64_i32", |a: i32| f64::from(a));
    table.vector("v_cvt_f64_u32", |a: u32| f64::from(a));
    table.vector("v_cvt_f32_i32", |a: i32| a as f32);
    table.vector("v_cvt_f32_u32", |a: u32| a as f32);
    table.vector("v_cvt_f16_i16", |a: i16| Half::narrow(a.into()));
    table.vector("v_cvt_f16_u16", |a: u16| Half::narrow(a.into()));
    for byte in 0..4 {
        let name = format!("v_cvt_f32_ubyte{byte}");
        table.vector(&name, move |a: u32| f32::from((a >> (8 * byte)) as u8));
    }

    table.vector("v_cvt_i32_f64", |a: f64| a as i32);
    table.vector("v_cvt_u32_f64", |a: f64| a as u32);
    table.vector("v_cvt_i32_f32", |a: f32| a as i32);
    table.vector("v_cvt_u32_f32", |a: f32| a as u32);
    table.vector("v_cvt_i16_f16", |a: Half| a.widen() as i16);
    table.vector("v_cvt_u16_f16", |a: Half| a.widen() as u16);
    table.vector("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32", |a: f32| a.floor() as i32);
    table.vector("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32", |a: f32| (a + 0.5).floor() as i32);
    table.vector("v_cvt_i32_i16", |a: i16| i32::from(a));
    table.vector("v_cvt_u32_u16", |a: u16| u32::from(a));

    table.vector("v_pack_b32_f16", |a: Half, b: Half| pack(a.0, b.0));
    table.vector("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32", |a: f32, b: f32| {
        pack(half_toward_zero(a), half_toward_zero(b))
    });
    table.vector("v_cvt_pk_u16_u32", |a: u32, b: u32| {
        pack(a.min(0xffff) as u16, b.min(0xffff) as u16)
    });
    table.vector("v_cvt_pk_i16_i32", |a: i32, b: i32| {
        let saturate = |value: i32| value.clamp(-0x8000, 0x7fff) as u16;
        pack(saturate(a), saturate(b))
    });
    table.vector("v_cvt_pk_u16_f32", |a: f32, b: f32| pack(a as u16, b as u16));
    table.vector("v_cvt_pk_i16_f32", |a: f32, b: f32| pack(a as i16 as u16, b as i16 as u16));
}

fn pack(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn half_toward_zero(value: f32) -> u16 {
    let nearest = Half::narrow(value.into());
    nearest.0 - u16::from(nearest.widen().abs() > value.widen().abs())
}
