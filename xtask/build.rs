//! Compiles the interpreter of AMD code to a shared library, which the `cgpu` program carries.
//! It is no crate of its own, because `cargo package` would then leave it out.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=interpreter");
    let out = PathBuf::from(variable("OUT_DIR"));

    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args(["interpreter/src/lib.rs", "--edition=2024", "--crate-type=cdylib"]);
    // What Clippy builds is never run.
    rustc.arg(if cfg!(clippy) { "-Copt-level=0" } else { "-Copt-level=2" });
    rustc.args(["-Cpanic=abort", "-Cstrip=symbols", "--cap-lints=allow"]);
    rustc.args(["-Ctarget-feature=-crt-static", "--target"]).arg(variable("TARGET"));
    if let Some(linker) = std::env::var_os("RUSTC_LINKER") {
        rustc.arg(OsString::from_iter(["-Clinker=".as_ref(), &*linker]));
    }
    run(rustc.arg("-o").arg(out.join("libamdhip64.so")));

    // versions.map says what this one is for.
    let mut link = cc::Build::new().get_compiler().to_command();
    link.args(["-shared", "-nostdlib", "-Wl,--version-script=interpreter/versions.map"]);
    link.args(["-Wl,--no-as-needed", "-lamdhip64", "-L"]).arg(&out);
    run(link.arg("-o").arg(out.join("versions.so")));
}

fn variable(name: &str) -> OsString {
    std::env::var_os(name).expect("Cargo sets it")
}

fn run(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}
