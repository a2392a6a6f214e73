//! Compiles the interpreter of AMD code to a shared library, which the `cgpu` program carries.
//! It is no crate of its own, because `cargo package` would then leave it out.

use std::env::var_os;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=interpreter");
    let variable = |name| var_os(name).expect("Cargo sets it");
    let status = Command::new(variable("RUSTC"))
        .args(["interpreter/src/lib.rs", "--edition=2024", "--crate-type=cdylib"])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=symbols", "--cap-lints=allow"])
        .args(["-Ctarget-feature=-crt-static", "--target"])
        .arg(variable("TARGET"))
        .arg("-o")
        .arg(Path::new(&variable("OUT_DIR")).join("interpreter.so"))
        .status();
    assert!(status.expect("rustc starts").success(), "the interpreter does not compile");
}
