//! Which release of LLVM made a code object, and which lists it. An earlier `llvm-objdump` can
//! leave a later compiler's modifiers out of its listing, with no sign of it.

use std::ffi::OsStr;
use std::process::Command;

/// The major number of the linker that signed the code object.
pub fn of_code_object(file: &[u8]) -> Option<u32> {
    let text = String::from_utf8_lossy(file);
    number_after(text.split_once("Linker: ")?.1, "LLD ")
}

pub fn of_objdump(objdump: &OsStr) -> Option<u32> {
    let output = Command::new(objdump).arg("--version").output().ok()?;
    number_after(&String::from_utf8_lossy(&output.stdout), "LLVM version ")
}

fn number_after(text: &str, marker: &str) -> Option<u32> {
    text.split_once(marker)?.1.split('.').next()?.parse().ok()
}
