//! The correctly rounded functions against MPFR, and the files that are generated with it.

use std::path::PathBuf;
use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, checkout, tool};

/// Compiles a C file of this checkout that uses MPFR, in `folder`.
fn program(folder: &tempfile::TempDir, source: &str, flags: &str) -> Option<PathBuf> {
    tool(CLANG_19, "mpfr")?;
    let mut clang = Llvm::pinned().command("clang");
    clang.args(flags.split(' ')).args(["-Wall", "-Wextra", "-Werror", "-fno-builtin"]);
    clang.args(["-iquote", ".", "-iquote"]).arg(checkout("libc")).arg(checkout(source));
    clang.args(["-lmpfr", "-lm", "-o", "program"]).current_dir(folder).succeeds();
    Some(folder.path().join("program"))
}

#[test]
fn the_generated_math_files_are_current() {
    let folder = tempfile::tempdir().unwrap();
    for (generator, file) in [
        ("libc/generators/tables.c", "libc/internal/math/tables.h"),
        ("libc/generators/expected.c", "libc/tests/math-rounded/expected.h"),
    ] {
        let fresh = Command::new(need!(program(&folder, generator, "-O0"))).succeeds().stdout;
        let is_current = fresh == std::fs::read_to_string(checkout(file)).unwrap();
        assert!(is_current, "{file} is not what {generator} prints; docs/math.md has the command");
    }
}

#[test]
fn each_step_of_each_math_function_is_within_its_bound() {
    let folder = tempfile::tempdir().unwrap();
    let sources = std::fs::read_dir(checkout("libc/src/cgpu_math")).unwrap();
    let include =
        |it: std::io::Result<std::fs::DirEntry>| format!("#include {:?}\n", it.unwrap().path());
    std::fs::write(folder.path().join("sources.h"), sources.map(include).collect::<String>())
        .unwrap();
    let scale = std::env::var("CGPU_TEST_SCALE").unwrap_or("1".to_owned());
    // A GPU fuses every product with its sum, and the host's library only those that must be.
    let has_fma = std::fs::read_to_string("/proc/cpuinfo").unwrap().contains(" fma ");
    for flags in ["-O1"].into_iter().chain(has_fma.then_some("-O1 -mfma -ffp-contract=fast")) {
        let check = need!(program(&folder, "xtask/tests/fixtures/math/accuracy.c", flags));
        let ran = Command::new(check).arg(&scale).ran();
        let failures: Vec<_> = ran.stdout.lines().filter(|it| it.starts_with("FAIL")).collect();
        assert!(ran.code == Some(0), "with {flags}:\n{}\n{}", failures.join("\n"), ran.stderr);
        ran.prints(&["ok   exp ", "ok   lgammaf ", "\n0 failures"]);
    }
}
