//! The library's heap beside the vendor's, and the headers that keep them apart.

use super::build::Language::*;
use super::build::{Build, fixture};
use super::packages;
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run};

/// Whether a file that is compiled without our headers would define or call this symbol.
fn is_the_vendors(symbol: &str) -> bool {
    let is_operator =
        ["_Znwm", "_Znam", "_ZdlPv", "_ZdaPv"].iter().any(|it| symbol.starts_with(it));
    is_operator || ["malloc", "free", "__cuda_syscall_aligned_malloc"].contains(&symbol)
}

#[test]
fn no_form_of_allocation_shares_a_symbol_with_the_vendors() {
    let mut faults = Vec::new();
    for (language, clang, processor, libcxx, flags) in [
        (OpenMpC, CLANG_19, "sm_90", false, "-O2"),
        (OpenMpC, CLANG_19, "gfx90a", false, "-O0"),
        (OpenMp, CLANG_19, "sm_90", true, "-O0"),
        (OpenMp, CLANG_19, "gfx90a", false, "-O0"),
        (Cuda, CLANG_19, "sm_90", true, "-O0"),
        (Cuda, CLANG_22, "sm_90", false, "-O0"),
        // Here <cmath> reads <new> before anything has read <cstdlib>.
        (Hip, CLANG_19, "gfx90a", false, "-O0 -std=c++20"),
        (Nvcc, CLANG_19, "sm_90", false, "-std=c++17"),
    ] {
        let mut build = need!(Build::new(language, clang, processor));
        if libcxx {
            build = need!(build.with_libcxx());
        }
        let output = if language == Nvcc { "-ptx" } else { "--offload-device-only -S -emit-llvm" };
        let all = format!("-DOURS {flags} {output} -o -");
        let code = build.compile(&all, &fixture("heap_forms.cpp")).succeeds().stdout;
        assert!(code.contains("__cgpu_malloc") && code.contains("__cgpu_free"), "{code}");
        let functions = code.lines().filter(|line| {
            line.starts_with("define ") || line.starts_with("declare ") || line.contains(".func")
        });
        let functions = functions.filter(|line| !line.starts_with("define internal "));
        let words = functions.flat_map(|line| line.split([' ', '@', '(']));
        let shared = words.filter(|word| is_the_vendors(word));
        faults.extend(shared.map(|word| format!("{language:?} {clang} {processor}: {word}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// On a GPU, the programs check that each block is in its file's heap and returns to it.
#[test]
fn a_file_without_the_headers_links_first_or_last() {
    let openmp = "-fopenmp-offload-mandatory";
    let all = [
        (Nvcc, CLANG_19, "-std=c++17"),
        (Cuda, CLANG_19, ""),
        (Cuda, CLANG_22, ""),
        (OpenMp, CLANG_19, openmp),
        (OpenMpC, CLANG_19, openmp),
    ];
    // Links are slow, and tell little until they are run.
    let count = if super::kept::will_run(super::kept::PROCESSOR) { all.len() } else { 1 };
    for &(language, clang, flags) in &all[..count] {
        let build = need!(Build::new(language, clang, "sm_90"));
        let forms = fixture("heap_forms.cpp");
        let switches = build.cflags.iter().filter(|word| !word.starts_with("-I"));
        build.bare(&format!("{flags} -c -o vendors.o")).args(switches).arg(&forms).succeeds();
        build.compile(&format!("{flags} -DOURS -c -o ours.o"), &forms).succeeds();
        build.compile(&format!("{flags} -O2 -c -o main.o"), &fixture("heaps.cpp")).succeeds();
        for (order, objects) in
            [("first", "vendors.o main.o ours.o"), ("last", "ours.o main.o vendors.o")]
        {
            build.link_objects(&format!("{objects} -o program")).succeeds();
            build.check_program(&format!("heaps {order}"));
        }
    }
}

#[test]
fn each_header_compiles_alone_in_openmp_c() {
    for processor in ["sm_90", "gfx90a"] {
        let build = need!(Build::new(OpenMpC, CLANG_19, processor));
        let wrapped = packages::shared(&build.llvm).join("include/cgpu/cgpu-support/device");
        let mut sources = Vec::new();
        for entry in std::fs::read_dir(wrapped).unwrap() {
            let header = entry.unwrap().file_name().into_string().unwrap();
            let source = build.path(&format!("{header}.c"));
            std::fs::write(&source, format!("#include <{header}>\n")).unwrap();
            sources.push(source);
        }
        assert!(sources.contains(&build.path("stdlib.h.c")), "{sources:?}");
        for standard in ["", "-std=c11"] {
            let flags = format!("{standard} -Werror --offload-device-only -fsyntax-only");
            build.bare(&flags).args(&build.cflags).args(&sources).succeeds();
        }
    }
}
