//! The interpreter's messages, and the ways in which it ends a run.

use std::ffi::c_int;
use std::fmt::Display;
use std::io::Write;

unsafe extern "C" {
    safe fn raise(signal: c_int) -> c_int;
}

const SIGSEGV: c_int = 11;

/// Prints the message and aborts, as ROCm does after a trap.
#[cold]
pub fn stop(message: impl Display) -> ! {
    print(message);
    std::process::abort()
}

/// The same, with the signal that a memory fault has on the host.
#[cold]
pub fn stop_at_memory_fault(message: impl Display) -> ! {
    print(format!("memory fault: {message}"));
    raise(SIGSEGV);
    std::process::abort()
}

pub fn print(message: impl Display) {
    let _ = std::io::stderr().write_all(format!("cgpu-interpreter: {message}\n").as_bytes());
}
