//! The ways that a build can put a link together.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run};

#[test]
fn a_programs_own_definition_wins_with_the_library_first_and_twice() {
    for (language, clang, processor, flags) in [
        (OpenMp, CLANG_19, "sm_90", "-O2"),
        (Cuda, CLANG_19, "sm_90", "-O1 -foffload-lto"),
        (Cuda, CLANG_22, "sm_90", "-O0"),
        (Hip, CLANG_22, "gfx90a", "-O2"),
    ] {
        let build = need!(Build::new(language, clang, processor));
        build.compile(&format!("{flags} -c -o own.o"), &fixture("own_definition.cpp")).succeeds();
        let libs = format!("-lcgpu own.o -lcgpu {flags} -o program");
        build.link_objects(&libs).succeeds();
        build.check_program(&format!("own_definition.cpp {flags}"));
    }
}

#[test]
fn a_shared_library_can_be_the_consumer() {
    for (language, clang, processor, position_independent) in [
        (OpenMpC, CLANG_19, "sm_90", "-fPIC"),
        (Cuda, CLANG_22, "sm_90", "-fPIC"),
        (Hip, CLANG_19, "gfx90a", "-fPIC"),
        (Nvcc, CLANG_19, "sm_90", "-Xcompiler=-fPIC"),
    ] {
        let build = need!(Build::new(language, clang, processor));
        let flags = format!("-O1 {position_independent} -c -o digits.o");
        build.compile(&flags, &fixture("digits.cpp")).succeeds();
        let library = format!("libdigits-{language:?}.so");
        build.link_objects(&format!("-shared digits.o -o {library}")).succeeds();

        let mut nm = build.llvm.command("llvm-nm");
        let exported = nm.args(["-D", "--defined-only"]).arg(build.path(&library)).succeeds();
        assert!(!exported.prints(&["main"]).stdout.contains("isdigit"));
        let mut link = build.llvm.command("clang");
        link.current_dir(build.path(""))
            .args([&library, "-Wl,-rpath,$ORIGIN", "-o", "program"])
            .succeeds();
        build.check_program("digits.cpp in a shared library");
    }
}
