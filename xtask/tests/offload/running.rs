//! A program passes only if its device code ran. kept.rs tries each one with no GPU at all.

use std::process::Command;

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, Run};

/// Each source, and what it prints when its device code does not run.
const PROGRAMS: [(&str, &str); 3] = [
    ("own_definition.cpp", "0 on the host, -1 on the device"),
    ("digits.cpp", "0 on the host, -1 on the device"),
    ("corpus/nothing.cpp", "error 0, and 1024 wrong results"),
];

#[test]
fn a_kernel_that_is_launched_and_does_not_run_is_a_failure() {
    let build = need!(Build::new(Cuda, CLANG_19, "sm_90"));
    let mut runtime = build.llvm.command("clang");
    runtime.arg("-c").arg(fixture("idle_runtime.c")).current_dir(build.path("")).succeeds();
    for (source, complaint) in PROGRAMS {
        build.compile("--offload-host-only -c -o host.o", &fixture(source)).succeeds();
        let mut link = build.llvm.command("clang++");
        link.args(["host.o", "idle_runtime.o", "-o", "program"]);
        link.current_dir(build.path("")).succeeds();
        Command::new(build.path("program")).fails(&[]).prints(&[complaint]);
    }
}

#[test]
fn so_is_a_region_that_falls_back_to_the_host() {
    let build = need!(Build::new(OpenMp, CLANG_19, "sm_90"));
    for (source, complaint) in PROGRAMS {
        build.link("-O1 -foffload-lto", &fixture(source)).succeeds();
        let mut program = Command::new(build.path("program"));
        program.env("OMP_TARGET_OFFLOAD", "DISABLED").fails(&[]).prints(&[complaint]);
    }
}
