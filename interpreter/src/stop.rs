//! The one way in which the interpreter ends a run.

use std::fmt::Display;
use std::io::Write;

/// Prints the message and aborts, as ROCm does after a trap or a fault.
#[cold]
pub fn stop(message: impl Display) -> ! {
    let _ = std::io::stderr().write_all(format!("cgpu-interpreter: {message}\n").as_bytes());
    std::process::abort()
}
