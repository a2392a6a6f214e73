//! `_Thread_local` and `longjmp`, beyond what libc/tests/jumps shows with one optimised file.

use std::fs;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout, tool};

const HOST: &str = "--arch host";
const AMD: &str = "--interpret --arch gfx90a";

fn tree() -> Tree {
    let tree = Tree::of_programs();
    for entry in fs::read_dir(checkout("xtask/tests/fixtures/rewriting")).unwrap() {
        let entry = entry.unwrap();
        tree.write(entry.file_name(), fs::read(entry.path()).unwrap());
    }
    tree
}

#[test]
fn the_libc_tests_pass_without_optimisation() {
    let files = ["setjmp.c", "thread_locals.c"].map(|it| checkout("libc/tests/jumps").join(it));
    let sources = files.map(|file| fs::read_to_string(file).unwrap()).concat();
    let names = sources.lines().filter_map(|line| line.strip_prefix("TEST(")?.split_once(')'));
    let list: Vec<_> = names.map(|(name, _)| format!("X({name})")).collect();
    let main = format!("#define TEST_LIST(X) {}\n#include \"harness/main.h\"\n", list.join(" "));
    for llvm in need!(Llvm::both()) {
        let tree = tree().with(&llvm);
        tree.write("tests.c", format!("{sources}{main}"));
        for place in [HOST, AMD] {
            let mut run = tree.real(&format!("run {place} -O0 -g tests.c --threads 70"));
            let ran = run.arg("-I").arg(checkout("libc/tests")).succeeds();
            assert_eq!(ran.stdout.lines().filter(|it| it.starts_with("ran ")).count(), list.len());
        }
    }
}

/// The host has fewer real threads than these.
#[test]
fn variables_cross_files_and_last_as_long_as_their_thread() {
    for llvm in need!(Llvm::both()) {
        let tree = tree().with(&llvm);
        for (place, blocks) in [(HOST, 20), (AMD, 2)] {
            let run = format!("run {place} -std=c23 lifetime.c counters.c --threads 33");
            let ran = tree.real(&format!("{run} --blocks {blocks}")).succeeds();
            assert_eq!(ran.stdout, format!("{} threads, counter 16\n", 33 * blocks));
        }
    }
}

/// Clang has no such arrays for NVIDIA.
#[test]
fn a_jump_frees_arrays_of_variable_length() {
    for llvm in need!(Llvm::both()) {
        for place in [HOST, AMD] {
            let run = format!("run {place} growing_stack.c --threads 7");
            assert_eq!(tree().with(&llvm).real(&run).succeeds().stdout, "101 turns\n");
        }
    }
}

#[test]
fn alloca_on_amd_has_a_limit_and_costs_other_programs_nothing() {
    let tree = tree();
    tree.real("run --arch gfx90a taking.c --emit out").succeeds();
    let run = |bytes| tree.real(&format!("run --interpret out/program --threads 3 -- {bytes}"));
    assert_eq!(run(4000).succeeds().stdout, "12000\n".repeat(3));
    run(4100).fails(&["8 KiB in all", "use malloc"]);

    tree.real("run --arch gfx90a status.c --emit plain").succeeds();
    let notes = tree.tool("llvm-readelf", "--notes plain/program").succeeds().stdout;
    let sizes = notes.lines().filter_map(|it| it.split_once(".private_segment_fixed_size:"));
    let sizes: Vec<u32> = sizes.map(|it| it.1.trim().parse().unwrap()).collect();
    assert!(sizes.len() >= 3 && sizes.iter().all(|it| *it < 2048), "{sizes:?}");
}

#[test]
fn mistakes_on_a_gpu_are_named() {
    let tree = tree();
    tree.real("run --arch gfx90a misuse.c --emit out").succeeds();
    let no_frame = "longjmp: no function that is still running";
    for (mistake, message) in
        [("returned", no_frame), ("unset", no_frame), ("pointer", "only when it is called by name")]
    {
        tree.real(&format!("run --interpret out/program -- {mistake}")).fails(&[message]);
    }
    tree.write(
        "early.c",
        "_Thread_local int own; int *all = &own; int main(void) { return *all; }",
    );
    tree.real("run --arch sm_90 early.c --emit out")
        .fails(&["`all` starts with the address of `own`"]);
}

#[test]
fn a_configure_script_finds_the_functions() {
    let tree = tree();
    let probe = "char _setjmp(), longjmp(); int main(void) { return _setjmp() + longjmp(); }";
    tree.write("probe.c", probe);
    tree.real("run --arch sm_90 -w probe.c --emit out").succeeds();
}

#[test]
fn a_program_that_uses_neither_has_no_trace_of_them() {
    let tree = tree();
    let traces = |sources: &str| {
        tree.real(&format!("run --arch sm_90 -std=c23 {sources} --emit out")).succeeds();
        let code =
            String::from_utf8_lossy(&fs::read(tree.path("out/program")).unwrap()).into_owned();
        ["is_jumping", "thread_locals"].map(|name| code.contains(name))
    };
    assert_eq!(traces("constructors.c"), [false, false]);
    assert_eq!(traces("lifetime.c counters.c"), [false, true]);
    tree.write(
        "jump.c",
        "#include <setjmp.h>\nvoid (*volatile leave)(jmp_buf, int) = longjmp;\n\
         int main(void) { jmp_buf back; if (!setjmp(back)) leave(back, 1); }",
    );
    assert_eq!(traces("jump.c"), [true, false]);
}

#[test]
fn other_links_refuse_them_by_name_and_leave_host_code_alone() {
    need!(tool(CLANG_19, "openmp"));
    let cuda = format!("--cuda-path={}", need!(tool(CLANG_19, "cuda")).display());
    let tree = tree();
    tree.real("package --arch sm_90,gfx90a --out out").succeeds();
    tree.write("own.c", "_Thread_local int own; int main(void) { return own++; }");
    let clang = |triple: &str, rest: &str| {
        let flags = format!("--target={triple} -O2 -nogpulib -fno-crash-diagnostics -nostdlibinc");
        tree.tool("clang", &format!("{flags} -isystem out/include/{triple} {rest}"))
    };
    let (nvidia, amd) = ("nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa");
    let link = format!("-mcpu=gfx90a -flto out/lib/{amd}/crt1.o -Lout/lib/{amd} -lc");
    clang(amd, &format!("misuse.c {link}")).fails(&["setjmp works on a GPU only"]);
    clang(nvidia, "-march=sm_52 -S misuse.c").fails(&["setjmp works on a GPU only"]);
    clang(amd, &format!("own.c {link}")).fails(&["threadlocal"]);
    clang(nvidia, "-march=sm_52 -S own.c").fails(&["thread-local storage is not supported"]);

    tree.write(
        "offloading.c",
        "#include <setjmp.h>\nint main(void) {\n  jmp_buf back;\n#ifdef ON_DEVICE\n\
         #pragma omp target\n#endif\n  if (!setjmp(back)) longjmp(back, 1);\n}\n",
    );
    let openmp = |more: &str| {
        let flags = "-O2 -fopenmp --offload-arch=sm_90 -foffload-lto -isystem out/include/cgpu";
        let mut clang =
            tree.tool("clang", &format!("{flags} offloading.c -Lout/lib -lcgpu {more}"));
        clang.arg(&cuda);
        clang
    };
    openmp("-DON_DEVICE").fails(&["setjmp"]);
    openmp("-o program").succeeds();
    tree.tool("llvm-nm", "--undefined-only program").succeeds().prints(&["longjmp@GLIBC"]);
}
