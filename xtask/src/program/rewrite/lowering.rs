//! Replaces the ordinary C that a GPU's back end refuses, or gets wrong, with C that it can compile.

use anyhow::Result;

use super::module::{Module, has_fixed_size};
use super::{atomics, circles, gotos};
use crate::config::Vendor;

/// `ir` is the program with its start-up code. The library has nothing of this kind.
pub fn lower(ir: String, vendor: Vendor) -> Result<String> {
    if vendor == Vendor::Amd && !ir.contains(gotos::ADDRESS) {
        return Ok(ir);
    }
    let mut module = Module::parse(&ir)?;
    gotos::rewrite(&mut module);
    if vendor == Vendor::Nvidia {
        atomics::rewrite(&mut module);
        circles::rewrite(&mut module)?;
        align_allocas(&mut module);
    }
    Ok(module.to_string())
}

/// For `alloca`, LLVM 19 writes an alignment of 0 unless it is more than the stack's own.
fn align_allocas(module: &mut Module) {
    for line in module.lines_mut().filter(|line| has_fixed_size(line) == Some(false)) {
        if let Some((before, after)) = line.split_once(", align ")
            && let (bytes, rest) = after.split_at(after.find(',').unwrap_or(after.len()))
            && bytes.parse().is_ok_and(|bytes: u32| bytes < 16)
        {
            *line = format!("{before}, align 16{rest}");
        }
    }
}
