//! `cgpu cc`, as makefiles and people use a C compiler.

use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, tool};

const START: [(&str, &str); 2] = [("host", ""), ("gfx90a", "cgpu interpret")];

fn with_parts() -> Tree {
    let tree = Tree::of_compiler();
    tree.write(
        "main.c",
        "#include \"word.h\"\n#include <stdio.h>\nint main(void) { puts(word()); }\n",
    );
    tree.write("word.h", "const char *word(void);\n");
    tree.write("word.c", "const char *inner(void);\nconst char *word(void) { return inner(); }\n");
    tree.write("inner.c", "const char *inner(void) { return WORD; }\n");
    tree.write("unused.c", "void missing(void);\nvoid unused(void) { missing(); }\n");
    tree
}

#[test]
fn objects_archives_and_libraries_link_in_silence() {
    for (arch, start) in START {
        let tree = with_parts();
        tree.write("more flags", "\u{feff}'-DWORD=\"two words\"'\r\n-Wall -Werror\r\n");
        let script = format!(
            "cc='cgpu cc --arch {arch} -O3 -g -fPIC -march=native -fstack-protector-strong -pthread'
             $cc '@more flags' -c inner.c word.c unused.c & $cc -MMD -x c -c main.c -omain.o; wait $!
             mkdir lib; ar rc lib/libword.a unused.o word.o; ranlib lib/libword.a
             $cc -shared -Wl,-soname,libinner.so.1 inner.o -o lib/libinner.so
             $cc -r main.o lib/libword.a -o most.o; nm most.o | grep -q 'T word'
             $cc -Llib -linner most.o -lword -lm -Wl,-rpath -Wl,/nowhere -Wl,-z,now -o program
             strip program; cat main.d"
        );
        let ran = tree.shell(&script).succeeds();
        assert_eq!((&*ran.stdout, &*ran.stderr), ("main.o: main.c word.h\n", ""));
        assert_eq!(tree.shell(&format!("{start} ./program")).succeeds().stdout, "two words\n");
        let whole = "main.o inner.o -Wl,--whole-archive lib/libword.a";
        tree.shell(&format!("cgpu cc --arch {arch} {whole}")).fails(&["undefined symbol: missing"]);
    }
}

#[test]
fn the_compiler_answers_questions() {
    let tree = with_parts();
    let cc = |words: &str| tree.shell(&format!("cgpu cc --arch sm_90 {words}")).succeeds();
    cc("--version").prints(&["clang version"]);
    cc("-v").says(&["clang version"]);
    cc("-dumpmachine").prints(&["nvptx64"]);
    cc("-E inner.c -D WORD=7").prints(&["return 7;"]);
    cc("-MM main.c").prints(&["main.o: main.c word.h"]);
    cc("-c -xc - -o /dev/null < word.c");
    let hardening = "-fstack-protector -fstack-clash-protection -fcf-protection -fno-plt -fPIE";
    let tuning = "-flto=auto -ffat-lto-objects -mfpmath=sse -msse2 -gsplit-dwarf";
    assert_eq!(cc(&format!("-Werror {hardening} {tuning} -c main.c")).stderr, "");
    cc("-MMD main.c word.c inner.c -DWORD=0 -MF deps -o program");
    assert_eq!(tree.read("deps").split(':').next(), Some("program"));
}

#[test]
fn mistakes_are_named() {
    let tree = with_parts();
    tree.write("loop", "@loop");
    tree.shell("cgpu cc --arch sm_90 -c word.c; clang -c unused.c").succeeds();
    for (words, message) in [
        ("main.c", "undefined symbol: word, which main.c refers to"),
        ("inner.c -DWORD=0", "undefined symbol: main"),
        ("main.c word.o", "word.o was compiled for sm_90"),
        ("main.c unused.o", "unused.o is not an object or a library for gfx90a"),
        ("main.c -lz", "cannot find -lz"),
        ("main.c -Wl,--wrap=puts", "has no `-wrap`"),
        ("main.c -o ./main.c", "both an input and the output"),
        ("main.c -o", "`-o` has no value"),
        ("-c inner.c", "undeclared identifier 'WORD'"),
        ("@loop", "includes itself"),
    ] {
        tree.shell(&format!("cgpu cc --arch gfx90a {words}")).fails(&[message]);
    }
    assert!(!tree.path("a.out").exists());
    tree.shell("clang main.c word.o").fails(&["__link_gpu_objects_with_cgpu_cc"]);
    tree.real("run --arch host main.c -c").fails(&["use `cgpu cc`"]);
    tree.real("run --arch host main.c --thread 2").fails(&["--threads"]);
}

#[test]
fn a_program_takes_its_settings_from_the_environment() {
    let tree = Tree::of_programs();
    tree.shell(
        "for name in lines arguments hang recursion; do cgpu cc --arch host $name.c -o $name; done",
    )
    .succeeds();
    let lines = tree.shell("CGPU_THREADS=3 CGPU_BLOCKS=5 CGPU_TIMINGS=1 ./lines").succeeds();
    assert_eq!(lines.says(&["loaded machine code in"]).stdout.lines().count(), 30);
    assert_eq!(tree.shell("CGPU_THREADS= ./arguments --help --").succeeds().stdout, "--help\n--\n");
    tree.shell("CGPU_TIMEOUT=0.2 ./hang").fails(&["raise CGPU_TIMEOUT"]);
    tree.shell("CGPU_STACK=200000 ./recursion forever").fails(&["raise CGPU_STACK"]);
    tree.shell("CGPU_BLOCKS=many ./lines").fails(&["CGPU_BLOCKS cannot be 'many'"]);
}

/// NVIDIA's code cannot run here. Its assembler must take it, and it must call none of the vendor's.
#[test]
fn own_declarations_and_what_is_hard_for_gpus_work_as_on_glibc() {
    let ptxas = need!(tool(CLANG_19, "cuda")).join("bin/ptxas");
    for (llvm, level) in need!(Llvm::both()).into_iter().zip(["-O2", "-O1 -g"]) {
        let tree = Tree::of_compiler().with(&llvm);
        for (source, flags) in
            [("own_declarations.c", "-lm -std=gnu99 -Wall"), ("hard_for_gpus.c", level)]
        {
            tree.tool("clang", &format!("{source} -lm")).succeeds();
            let expected = Command::new(tree.path("a.out")).succeeds().stdout;
            for place in ["--arch host", "--interpret"] {
                let ran = tree.real(&format!("run {place} {source} {flags}")).succeeds();
                assert_eq!(ran.stdout, expected, "{ran}");
            }
            tree.real(&format!("run --arch sm_90 --ptxas none {source} {flags} --emit out"))
                .succeeds();
            let ptx = tree.read("out/program");
            assert!(!ptx.contains("malloc,") && !ptx.contains(".approx.f32 \t"), "{source}");
            Command::new(&ptxas)
                .args(["-c", "-arch=sm_90", "out/program"])
                .current_dir(&tree.root)
                .succeeds();
        }
    }
}

#[test]
fn cmake_learns_what_the_library_has() {
    need!(tool(CLANG_19, "cmake"));
    need!(tool(CLANG_19, "make"));
    let tree = Tree::of_compiler();
    let build = "CC='cgpu cc --arch sm_90' cmake -B build; cmake --build build";
    tree.shell(build).succeeds().prints(&["found: pow=1 fork= long=8 pointer=8"]);
    tree.shell("CUDA_VISIBLE_DEVICES= build/program").fails(&["needs sm_90"]);
}

#[test]
fn a_large_program_for_nvidia_carries_machine_code_too() {
    let ptxas = need!(tool(CLANG_19, "cuda")).join("bin/ptxas");
    let tree = Tree::of_compiler();
    let steps: String = (0..3000).map(|step| format!("value = value * value + {step};")).collect();
    tree.write("large.c", format!("volatile int value;\nint main(void) {{ {steps} }}\n"));
    tree.real("run --arch sm_90 large.c --emit out --ptxas").arg(ptxas).succeeds();
    let program = std::fs::read(tree.path("out/program")).unwrap();
    let (ptx, cubin) = program.split_at(program.iter().position(|it| *it == 0).unwrap());
    assert!(ptx.ends_with(b"}\n") && cubin.starts_with(b"\0\x7fELF"));
    tree.real("run --arch sm_90 large.c --emit out --ptxas none").succeeds().says(&["no ptxas"]);
}

/// Four compiles start at once on an empty cache. An edit to the tree, or damage, is then noticed.
#[test]
fn the_library_is_built_once_and_again_when_it_must_be() {
    let tree = Tree::small();
    for path in ["runtime/launcher/main.c", "main.c"] {
        tree.write(path, "int main(void) {}\n");
    }
    tree.write("base.c", "#include <digit.h>\nBASE\n");
    let compile = || tree.cgpu("cc --verbose --arch sm_90 -E -P base.c").succeeds();
    let all = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(compile)).map(|it| it.join().unwrap())
    });
    assert_eq!(all.iter().filter(|ran| ran.stderr.contains("crt1.o")).count(), 1);
    assert!(all.iter().all(|ran| ran.stdout.ends_with("10\n")));

    tree.edit("config/gpu/headers.toml", "\"10\"", "\"16\"");
    assert!(compile().stdout.ends_with("16\n"));
    let header = tree.snapshot("target/cgpu/kits").into_keys().find(|it| it.ends_with("digit.h"));
    tree.write(tree.path("target/cgpu/kits").join(header.unwrap()), "");
    assert!(compile().stdout.ends_with("16\n"));
}

/// `--clang` stops it before it builds anything.
#[test]
#[cfg(feature = "embedded")]
fn an_installed_cgpu_keeps_its_cache_out_of_the_project() {
    let [project, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut cc = Command::new(crate::support::CGPU);
    cc.args(["cc", "--clang", "missing", "-v"]).current_dir(&project).env("HOME", home.path());
    cc.env_remove("XDG_CACHE_HOME").env_remove("CARGO_TARGET_DIR").fails(&["is not a program"]);
    assert!(home.path().join(".cache/cgpu/cgpu/CACHEDIR.TAG").exists());
    assert_eq!(project.path().read_dir().unwrap().count(), 0);
}
