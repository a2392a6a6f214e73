//! The matching-Clang and full-build guards.

use crate::support::{CLANG_19, Run, Tree};

/// A `clang` that says it is `banner`, in a folder of its own.
fn impostor(tree: &Tree, banner: &str) {
    tree.script("fake/clang", &format!("echo '{banner}'"));
}

#[test]
fn another_release_is_refused_with_both_ways_out() {
    let tree = Tree::small();
    impostor(&tree, "Ubuntu clang version 19.1.1 (1ubuntu1)");
    let ran = tree.bare("build --clang fake/clang --arch sm_90").fails(&[
        "wanted Clang 19.1.7, found 19.1.1",
        "bitcode",
        "build --arch sm_90 --install-tools`",
        "--llvm-version 19.1.1",
    ]);
    assert!(!ran.stderr.contains("Compiling") && ran.stdout.is_empty(), "{ran}");
    tree.bare("build --llvm-version 19.9.9")
        .fails(&["wanted Clang 19.9.9, found ", "--install-tools"]);
    let cure = "--llvm-version 19.9.9 run arch-matrix.toml --install-tools -- --clang`";
    tree.bare("--llvm-version 19.9.9 run arch-matrix.toml -- --clang").fails(&[cure]);
    tree.bare("build --llvm-version 16.0.6").fails(&["too old"]);
}

#[test]
fn another_compiler_is_refused() {
    let tree = Tree::small();
    impostor(&tree, "gcc (Debian 19.1.7) 19.1.7");
    tree.bare("build --clang fake/clang").fails(&["is not LLVM's Clang", "gcc", "help: "]);
    tree.bare("build --clang clang++-19").fails(&["C++ driver"]);
    tree.bare("build --clang missing/clang").fails(&["is not a program"]);
}

#[test]
fn a_tool_from_another_release_is_refused_only_by_a_job_that_uses_it() {
    let tree = Tree::of_programs();
    let clang = tree.llvm.bin.join("clang");
    let alone = format!(
        "[ \"$1\" = --version ] && echo 'clang version {CLANG_19}' || exec '{}' \"$@\"",
        clang.display()
    );
    tree.script("fake/clang", &alone);
    tree.script("other/llvm-link", "echo 'LLVM version 14.0.6'");
    let with_it = |command: &str| {
        let mut command = tree.real(&format!("{command} --clang fake/clang --target-dir target"));
        command.env("PATH", tree.path("other"));
        command
    };
    with_it("package --arch gfx90a --entrypoints isdigit").succeeds();
    with_it("run --arch gfx90a status.c --emit out").fails(&[
        "llvm-link is from LLVM 14.0.6",
        "Clang 19.1.7",
        "--install-tools",
        "--llvm-version",
    ]);
}

#[test]
fn the_search_passes_over_other_releases_to_a_numbered_name() {
    let tree = Tree::small();
    impostor(&tree, "clang version 14.0.6");
    tree.script("fake/clang-31", "echo 'clang version 31.0.0git'");
    let ran = tree.bare("doctor --llvm-version 31.0.0").env("PATH", tree.path("fake")).succeeds();
    ran.prints(&[
        "fake/clang-31",
        "missing  links programs",
        "doctor --llvm-version 31.0.0 --install-tools",
    ]);
    let ran = tree
        .bare("doctor --llvm-version 31.1.0")
        .env("PATH", tree.path("fake"))
        .fails(&["14.0.6", "31.0.0"]);
    ran.prints(&["missing"]);
}

#[test]
fn a_gpu_build_must_be_full() {
    let tree = Tree::small();
    tree.write("config/build.toml", format!("llvm-version = \"{CLANG_19}\"\nfull-build = false\n"));
    for command in ["build --arch sm_90", "package --arch host,generic"] {
        let ran = tree.cgpu(command).fails(&["build.toml:2: ", "no system C library", "help: "]);
        assert!(!ran.stderr.contains("Compiling"), "{ran}");
    }
    tree.cgpu("build --arch host").succeeds();
}

#[test]
fn a_full_build_sees_no_system_header() {
    let tree = Tree::small();
    tree.write("outside/outside.h", "");
    let clean = tree.read("libc/src/text/last.c");
    for header in ["outside.h", "unistd.h"] {
        tree.write("libc/src/text/last.c", format!("#include <{header}>\n{clean}"));
        for arch in ["sm_90", "gfx90a", "generic", "host"] {
            let mut build = tree.cgpu(&format!("build --arch {arch}"));
            build.envs(["CPATH", "C_INCLUDE_PATH"].map(|name| (name, tree.path("outside"))));
            build.env("CCC_OVERRIDE_OPTIONS", "+-I/usr/include");
            build.fails(&[&format!(
                "libc/src/text/last.c:1:10: fatal error: '{header}' file not found"
            )]);
        }
    }
}
