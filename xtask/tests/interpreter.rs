//! `--interpret` and `interpret`, which execute AMD code with no GPU.

use crate::need;
use crate::offload::build::{Build, Language};
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout};

#[test]
fn each_processor_runs_the_code_of_each_clang() {
    for llvm in need!(Llvm::both()) {
        let tree = Tree::of_programs().with(&llvm);
        for arch in ["gfx90a:xnack+", "gfx942", "gfx1100"] {
            let run = format!("run --interpret --arch {arch} status.c --threads 70 --blocks 3");
            let ran = tree.real(&run).ran();
            assert_eq!((ran.stdout.as_str(), ran.code), ("destructor\n", Some(42)), "{ran}");
        }
    }
}

#[test]
fn a_later_clangs_code_is_not_read_with_an_earlier_disassembler() {
    let [older, later] = need!(Llvm::both());
    let tree = Tree::of_programs().with(&later);
    tree.real("run --arch gfx1100 constructors.c --emit out").succeeds();
    let run = "run --interpret out/program";
    tree.real(run).succeeds();
    tree.with(&older).real(run).fails(&["LLVM 22 made this code", "--llvm-version"]);
}

#[test]
fn a_seed_chooses_the_order_of_waves() {
    let tree = Tree::of_programs();
    let code = "#include <cgpu.h>\n#include <stdio.h>\nstatic int taken;\nint main(void) {\n\
                for (volatile int turn = 0; turn < 3000; turn++) {}\n\
                printf(\"%lu %d\\n\", cgpu_thread_index(), __atomic_fetch_add(&taken, 1, 0));\n}\n";
    tree.write("order.c", code);
    tree.real("run --arch gfx1100 order.c --emit out").succeeds();
    let order = |seed: u32| {
        let run = format!("run --interpret --seed {seed} out/program --blocks 12");
        let ran = tree.real(&run).succeeds().says(&["on gfx1100"]);
        let mut lines: Vec<_> = ran.stdout.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    assert_eq!(order(1).len(), 12);
    assert_eq!(order(1), order(1));
    assert_ne!(order(1), order(2));
}

#[test]
fn what_it_cannot_run_is_refused_with_what_it_can() {
    let tree = Tree::of_programs();
    let known = "gfx90a, gfx942, gfx1100";
    tree.real("run --arch sm_90 status.c --emit nvidia").succeeds();
    tree.write("nvidia.ptx", tree.read("nvidia/program"));
    tree.real("run --arch gfx906 status.c --emit older").succeeds();
    for (command, cause) in [
        ("run --interpret --arch sm_90 status.c", "sm_90, which cannot be interpreted"),
        ("run --interpret --arch host status.c", "host, which cannot be interpreted"),
        ("run --interpret nvidia.ptx", "no code for an AMD GPU"),
        ("run --interpret older/program", "gfx906, which cannot be interpreted"),
        ("test --interpret --only libc --arch gfx906", "gfx906, which cannot be interpreted"),
        ("interpret --arch gfx906 true", "gfx906, which cannot be interpreted"),
    ] {
        tree.real(command).fails(&[cause, known]);
    }
    tree.real("interpret status.c").fails(&["is not a program", "run --interpret"]);
    tree.real("run --interpret status.c --emit out").fails(&["cannot be used with"]);
}

#[test]
fn a_hip_program_runs_without_the_vendors_library() {
    let build = need!(Build::new(Language::Hip, CLANG_19, "gfx1100"));
    build.link("-O2", &checkout("examples/hip/main.hip")).succeeds();
    let tree = Tree::of_programs();
    let ran = tree.real("interpret --quiet").arg(build.path("program")).succeeds();
    assert_eq!((&*ran.stdout, &*ran.stderr), ("content-type\naccept\nuser-agent\n", ""));
    let mut script = tree.real("interpret --arch gfx1100 sh -- -c");
    script.args(["\"$0\" && exit 7".as_ref(), build.path("program").as_os_str()]);
    assert_eq!(script.ran().code, Some(7));
    tree.real("interpret --arch gfx90a").arg(build.path("program")).fails(&["gfx90a"]);
}

/// ROCm demands PCIe atomics for a kernel that asks for either of these.
#[test]
fn a_direct_program_asks_for_no_host_calls_and_no_heap_of_amds() {
    for llvm in need!(Llvm::both()) {
        let tree = Tree::of_programs().with(&llvm);
        tree.real("run --arch gfx90a constructors.c --emit out").succeeds();
        let notes = tree.tool("llvm-readelf", "--notes out/program").succeeds().stdout;
        let ours: Vec<_> = notes.split(".args:").filter(|it| it.contains(" __cgpu_")).collect();
        assert_eq!(ours.len(), 3, "{notes}");
        for kernel in ours {
            assert!(
                !kernel.contains("hidden_hostcall") && !kernel.contains("hidden_heap"),
                "{kernel}"
            );
        }
    }
}

#[test]
fn a_fault_that_only_wave64_has_turns_the_suite_red() {
    let tree = Tree::whole();
    let both_halves = "__builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0))";
    tree.edit("libc/internal/gpu/amd.h", both_halves, "__builtin_amdgcn_mbcnt_lo(~0U, 0)");
    let test = "test --only libc --interpret --arch gfx90a,gfx1100 long_and_short_ranges";
    let ran = tree.cgpu(&format!("{test} --message-format json")).fails(&[]);
    let summary = &ran.events("test-summary")[0];
    let counts = |site: usize| {
        ["passed", "failed", "interpreted"].map(|key| summary["sites"][site][key].as_u64().unwrap())
    };
    assert_eq!([counts(0), counts(1)], [[0, 1, 1], [0, 0, 2]], "{ran}");
}
