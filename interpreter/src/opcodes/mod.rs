//! What each opcode does. Each file adds one family of them to the table.

mod atomic;
mod bits;
mod compare;
mod control;
mod convert;
mod division;
mod float;
mod integer;
mod lanes;
mod scalar;
mod spaces;
pub mod table;
mod transfer;

use std::sync::LazyLock;

use table::Table;

pub static OPCODES: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    atomic::define(&mut table);
    compare::define(&mut table);
    control::define(&mut table);
    convert::define(&mut table);
    division::define(&mut table);
    float::define(&mut table);
    integer::define(&mut table);
    lanes::define(&mut table);
    scalar::define(&mut table);
    transfer::define(&mut table);
    table
});
