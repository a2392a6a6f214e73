//! The host services and the heap, from every language.

use std::process::Command;

use super::build::Language::*;
use super::build::{Build, fixture};
use super::kept::Trial;
use super::packages;
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Llvm, Run, briefly, checkout};

const DEVICE_CODE: &str = "--offload-device-only -S -emit-llvm -o -";

/// The fixture `check-services` runs it.
#[test]
fn a_program_that_starts_them_links_without_a_warning() {
    let openmp = "-O2 -foffload-lto -fopenmp-offload-mandatory -D_FILE_OFFSET_BITS=64";
    let builds = [
        (OpenMp, CLANG_19, "sm_90", openmp),
        (Cuda, CLANG_22, "sm_90", "-O2 -foffload-lto -D_FORTIFY_SOURCE=2"),
        (Hip, CLANG_19, "gfx90a", "-O1"),
        (Hip, CLANG_22, "gfx1100", "-O2 -mwavefrontsize64"),
        (Nvcc, CLANG_19, "sm_90", "-O2 -Xnvlink=--suppress-stack-size-warning"),
        (Cuda, CLANG_19, "sm_90", "-O2 -foffload-lto"),
        (OpenMp, CLANG_19, "gfx90a", openmp),
    ];
    for (language, clang, processor, flags) in briefly(5, builds) {
        let build = need!(Build::new(language, clang, processor));
        assert_eq!(build.link(flags, &fixture("services.cpp")).succeeds().stderr, "");
        for mode in ["work", "assert", "exit", "alone", "late"] {
            let (words, files) = (&["./check-services", mode], &[fixture("check-services")]);
            let trial = Trial { words, files, ..Trial::default() };
            build.keep_for(&format!("services.cpp {mode}"), &trial);
        }
    }
}

#[test]
fn a_kernel_whose_stack_is_unknown_can_print() {
    for (language, processor) in [(Cuda, "sm_90"), (Hip, "gfx90a gfx1100")] {
        let build = need!(Build::new(language, CLANG_19, processor));
        build.link("-O2", &fixture("through_a_pointer.cu")).succeeds();
        let prints = &["1.000e-01 is 0.100000000000000005551115123126\n"];
        build.keep_for("through_a_pointer.cu", &Trial { prints, ..Trial::default() });
    }
}

#[test]
fn calls_reach_the_library_and_not_the_vendor() {
    for (language, clang, processor, flags) in [
        (OpenMp, CLANG_19, "sm_90", DEVICE_CODE),
        (OpenMp, CLANG_19, "gfx90a", DEVICE_CODE),
        (Cuda, CLANG_22, "sm_90", DEVICE_CODE),
        (Hip, CLANG_22, "gfx90a", DEVICE_CODE),
        (Nvcc, CLANG_19, "sm_90", "-ptx -o -"),
    ] {
        let build = need!(Build::new(language, clang, processor));
        let flags = format!("-O1 -D_FILE_OFFSET_BITS=64 {flags}");
        let code = build.compile(&flags, &fixture("allocation.cpp")).succeeds().stdout;
        // What it leaves to the linker, as IR and as PTX declare it.
        let declarations = code
            .lines()
            .filter(|line| line.starts_with("declare ") || line.starts_with(".extern "));
        let wanted: Vec<_> = declarations.flat_map(|line| line.split([' ', '@', '('])).collect();
        let printf = if matches!(language, Hip | Nvcc) { "vprintf" } else { "printf" };
        for name in ["malloc", "free", "abort", "assert_fail", printf] {
            assert!(wanted.contains(&&*format!("__cgpu_{name}")), "{language:?} {name}:\n{code}");
        }
        let is_stdout = |line: &str| line.contains("extern") && line.contains("stdout");
        assert!(code.lines().any(is_stdout), "{language:?} stdout:\n{code}");
        for name in ["malloc", "free", "vprintf", "__llvm_omp_vprintf", "__assertfail", "fopen64"] {
            assert!(!wanted.contains(&name), "{language:?} {name}:\n{code}");
        }
    }
}

#[test]
fn a_program_that_does_not_start_them_has_no_server() {
    let build = need!(Build::new(Cuda, CLANG_19, "sm_90"));
    build.link("-O1 -foffload-lto", &fixture("digits.cpp")).succeeds();
    let symbols = build.llvm.command("llvm-nm").arg(build.path("program")).succeeds().stdout;
    assert!(symbols.contains(" main\n") && !symbols.contains("cgpu_server"), "{symbols}");
}

/// Links a fixture that pretends to have devices, to `program` in the folder.
fn with_pretended_devices(source: &str) -> tempfile::TempDir {
    let llvm = Llvm::pinned();
    let (package, folder) = (packages::shared(&llvm), tempfile::tempdir().unwrap());
    let mut clang = llvm.command("clang");
    clang.arg(fixture(source)).arg("-iquote").arg(checkout("libc"));
    clang.arg(package.join("lib/libcgpu-host.a")).args(["-lpthread", "-o"]);
    clang.arg(folder.path().join("program")).succeeds();
    folder
}

#[test]
fn each_device_has_a_server_until_the_program_ends() {
    let folder = with_pretended_devices("devices.c");
    let expected = "device 0\ndevice 1\nhost\nafter the reset\nlast of 0\nlast of 1\n";
    assert_eq!(Command::new(folder.path().join("program")).succeeds().stdout, expected);
}

#[test]
fn nothing_hangs_or_is_lost_as_programs_flush_fork_and_end() {
    let folder = with_pretended_devices("lifetime.c");
    let output = |case| {
        Command::new(folder.path().join("program")).arg(case).current_dir(&folder).succeeds().stdout
    };
    for (case, expected) in [
        ("late", "refused\n"),
        ("languages", "2 servers\n"),
        ("full", "reported\n"),
        ("forking", "the child gave 0\n"),
        ("leaving", "host\nfirst device\n"),
        ("blocked", ""),
        ("failing", "before the fault\nreported\n"),
        ("stopping", "device\nhost\nrefused\n"),
        ("resuming", "served again\n"),
        ("stopped exit", ""),
    ] {
        assert_eq!(output(case), expected, "{case}");
    }
    // A thread of the host is still printing as the device exits, so its last line may be cut.
    for _ in 0..10 {
        let counted = output("counting");
        let (whole, _) = counted.rsplit_once('\n').unwrap();
        assert!(whole.lines().enumerate().all(|(number, line)| line == number.to_string()));
    }
}

#[test]
fn an_end_that_waits_for_a_kernel_delivers_the_output_and_says_why() {
    let folder = with_pretended_devices("lifetime.c");
    let mut program = Command::new(folder.path().join("program"));
    let mut program = program.arg("persistent").current_dir(&folder).start();
    let notice = program.stderr.line().unwrap();
    assert!(notice.contains("waits for a running kernel") && notice.contains("cgpu_stop()"));
    program.kill();
    assert_eq!(program.stdout.rest(), "device\nhost\n");
    assert_eq!(std::fs::read_to_string(folder.path().join("written")).unwrap(), "kept");
}

/// The fixture `check-endings` runs it. A fault on AMD ends the process, and so does not apply.
#[test]
fn a_program_can_end_after_a_fault_or_before_its_kernel() {
    for (language, processor, modes) in [
        (Cuda, "sm_90", &["fault", "wait", "stop"][..]),
        (Nvcc, "sm_90", &["fault", "wait", "stop"]),
        (Hip, "gfx90a", &["stop"]),
    ] {
        let build = need!(Build::new(language, CLANG_19, processor));
        assert_eq!(build.link("-O1", &fixture("endings.cu")).succeeds().stderr, "");
        for mode in modes {
            let (words, files) = (&["./check-endings", mode], &[fixture("check-endings")]);
            let trial = Trial { words, files, ..Trial::default() };
            build.keep_for(&format!("endings.cu {mode}"), &trial);
        }
    }
}

#[test]
fn each_failure_of_the_runtime_has_its_errno_value() {
    let build = need!(Build::new(Cuda, CLANG_19, "sm_90"));
    build.compile("--offload-host-only -c -o host.o", &fixture("failing_runtime.cu")).succeeds();
    let mut link = build.llvm.command("clang++");
    link.arg("host.o").arg(packages::shared(&build.llvm).join("lib/libcgpu-host.a"));
    link.args(["-lpthread", "-o", "program"]).current_dir(build.path("")).succeeds();
    assert_eq!(Command::new(build.path("program")).succeeds().stdout, "6 failures\n");
}

#[test]
fn assert_looks_at_ndebug_at_each_inclusion() {
    let llvm = Llvm::pinned();
    let headers = packages::shared(&llvm).join("include/nvptx64-nvidia-cuda");
    let mut clang = llvm.command("clang");
    clang.args(["--target=nvptx64-nvidia-cuda", "-nogpulib", "-nostdlibinc", "-Werror", "-Wall"]);
    clang.args(["-S", "-emit-llvm", "-o-", "-isystem"]).arg(headers).arg(fixture("assertions.c"));
    let code = clang.succeeds().stdout;
    assert_eq!(["first", "second", "third"].map(|it| code.contains(it)), [true, false, true]);
}
