//! The correctly rounded functions against MPFR, the files that are generated with it, and the
//! config keys by which they share sources and names.

use std::path::PathBuf;
use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout, scale, tool};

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
    // A GPU fuses every product with its sum, and the host's library only those that must be.
    let has_fma = std::fs::read_to_string("/proc/cpuinfo").unwrap().contains(" fma ");
    for flags in ["-O1"].into_iter().chain(has_fma.then_some("-O1 -mfma -ffp-contract=fast")) {
        let check = need!(program(&folder, "xtask/tests/fixtures/math/accuracy.c", flags));
        let ran = Command::new(check).arg(scale().to_string()).ran();
        let failures: Vec<_> = ran.stdout.lines().filter(|it| it.starts_with("FAIL")).collect();
        assert!(ran.code == Some(0), "with {flags}:\n{}\n{}", failures.join("\n"), ran.stderr);
        ran.prints(&["ok   exp ", "ok   lgammaf ", "\n0 failures"]);
    }
}

const ENTRYPOINTS: &str = "config/gpu/entrypoints.toml";

/// `twice` shares the source of `is_digit`, and `doubled` is another name for it.
fn tree_with_other_names() -> Tree {
    let tree = Tree::small();
    let rows = "twice = { prototype = 'int twice(int value)', source = 'is_digit' }\n\
        doubled = { prototype = 'int doubled(int value)', same-as = 'twice' }\nis_digit =";
    tree.edit(ENTRYPOINTS, "is_digit =", rows);
    tree.edit("config/gpu/headers.toml", "macros =", "wrapped = false\nmacros =");
    let definitions = "int twice(int value) { return 2 * value; }\nint is_digit";
    tree.edit("libc/src/digit/is_digit.c", "int is_digit", definitions);
    tree
}

#[test]
fn one_name_brings_all_that_its_source_defines() {
    let tree = tree_with_other_names();
    tree.cgpu("package --arch host --entrypoints doubled --out out").succeeds();
    let header = tree.read("out/include/host/digit.h");
    assert!(header.contains(r#"int doubled(int __value) __asm__("twice");"#), "{header}");
    assert!(
        header.contains("int is_digit(")
            && !tree.read("out/include/host/text.h").contains("length")
    );
}

#[test]
fn a_misused_key_is_refused_with_its_cure() {
    for (file, old, new, message) in [
        (ENTRYPOINTS, "same-as = 'twice'", "same-as = 'twine'", "no source defines `twine`"),
        (ENTRYPOINTS, "same-as = 'twice'", "same-as = 'doubled'", "no source defines `doubled`"),
        ("config/gpu/headers.toml", "wrapped = false", "", "`same-as` needs"),
        ("config/gpu/headers.toml", "wrapped = false", "on-host = true", "`in-glibc = false`"),
    ] {
        let tree = tree_with_other_names();
        tree.edit(file, old, new);
        tree.cgpu("build --arch host").fails(&[message]);
    }
}
