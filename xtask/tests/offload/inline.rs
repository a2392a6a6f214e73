//! `cgpu-inline`: the library from headers alone.

use std::path::PathBuf;
use std::process::Command;

use super::build::Language::*;
use super::build::{Build, fixture};
use super::footprint::Footprint;
use super::kept::Trial;
use super::packages;
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Llvm, Run, Tree, briefly, tool};

fn source(name: &str) -> PathBuf {
    fixture("inline").join(name)
}

#[test]
fn its_flags_are_one_include_folder() {
    let package = packages::shared(&need!(Llvm::find(CLANG_19)));
    let cflags = need!(packages::flags(package, "cgpu-inline", "--cflags"));
    assert!(cflags.len() == 1 && cflags[0].starts_with("-I"), "{cflags:?}");
    assert_eq!(need!(packages::flags(package, "cgpu-inline", "--libs")), [""; 0]);
}

#[test]
fn seeded_calls_agree_with_the_hosts_library() {
    for (language, clang, processor, flags) in briefly(
        2,
        [
            (Nvcc, CLANG_19, "sm_90", "-O2 --use_fast_math"),
            (Hip, CLANG_22, "gfx90a", "-O2"),
            (Cuda, CLANG_19, "sm_90", "-O2"),
        ],
    ) {
        let build = need!(Build::inline(language, clang, processor));
        assert_eq!(build.link(flags, &source("against_the_host.cu")).succeeds().stderr, "");
        build.keep(&format!("against_the_host.cu {flags}"));
    }
}

#[test]
fn so_do_those_that_nvrtc_compiles() {
    let build = need!(Build::inline(Nvcc, CLANG_19, "sm_90"));
    let nvrtc = need!(tool(CLANG_19, "nvrtc")).join("targets/x86_64-linux");
    let mut clang = build.llvm.command("clang");
    clang.arg(source("nvrtc_compile.c")).arg("-I").arg(nvrtc.join("include"));
    clang.arg(nvrtc.join("lib/libnvrtc.so")).arg("-o").arg(build.path("compile")).succeeds();
    let cubin = build.path("digests.cubin");
    let mut compile = Command::new(build.path("compile"));
    compile.arg(source("digests.h")).arg(&cubin).arg("-arch=sm_90").args(&build.cflags);
    assert_eq!(compile.env("LD_LIBRARY_PATH", nvrtc.join("lib")).succeeds().stderr, "");
    build.link("-O2 -DCUBIN -ldl", &source("against_the_host.cu")).succeeds();
    build.keep_for("digests.h from NVRTC", &Trial { files: &[cubin], ..Trial::default() });
}

#[test]
fn standard_calls_work_in_every_kind_of_function() {
    for (language, clang, processor, flags) in [
        (Nvcc, CLANG_19, "sm_90", "-std=c++11 -G"),
        (Nvcc, CLANG_19, "sm_90", "-std=c++20 -O2"),
        // It calls through pointers, whose stack CUDA 12.4 does not count: see docs/inline.md.
        (Cuda, CLANG_19, "sm_90", "-std=c++11 -O0 -DSTACK=8192"),
        (Cuda, CLANG_22, "sm_90", "-std=c++20 -O2"),
        // `printf` stays the vendor's here, and HIP 5.2's is in the global namespace alone.
        (Hip, CLANG_19, "gfx90a", "-O2 -DPRINTF_IS_NOT_IN_STD"),
    ] {
        need!(Build::inline(language, clang, processor)).works(flags, &fixture("calls.cpp"));
    }
}

#[test]
fn files_call_the_same_functions_and_share_state_when_linked_together() {
    for (language, processor, flags) in [
        (Nvcc, "sm_90", "-O2"),
        (Nvcc, "sm_90", "-O2 -rdc=true"),
        (Cuda, "sm_90", "-O2 --offload-new-driver -fgpu-rdc"),
        (Hip, "gfx90a", "-O2 -fgpu-rdc"),
    ] {
        let build = need!(Build::inline(language, CLANG_19, processor));
        let mut link = build.link(flags, &source("first_file.cu"));
        assert_eq!(link.arg(source("second_file.cu")).succeeds().stderr, "");
        build.keep(&format!("first_file.cu and second_file.cu {flags}"));
    }
}

#[test]
fn the_deepest_calls_have_their_stack_and_take_no_shared_memory() {
    for (language, processor, flags) in [
        (Nvcc, "sm_90", "-O2"),
        (Nvcc, "sm_90", "-O2 -rdc=true"),
        (Cuda, "sm_90", "-O2"),
        (Hip, "gfx1030", "-O2"),
    ] {
        let build = need!(Build::inline(language, CLANG_19, processor));
        build.works(flags, &source("local_buffer.cu"));
        let kernels = Footprint::of(&build).kernels;
        let shared: Vec<_> = kernels.values().map(|it| it.shared).collect();
        // With `-rdc`, another file might read `errno`.
        assert!(flags.contains("-rdc") || shared == [0], "{build} {flags}: {shared:?}");
        assert!(kernels.values().any(|it| it.stack > 2048 + 400), "{build} {flags}: a short stack");
    }
}

/// A linked recipe refuses both.
#[test]
fn it_serves_processors_and_clangs_that_the_package_was_not_made_for() {
    let later = packages::shared(&need!(Llvm::find(CLANG_22)));
    for (language, processor) in [(Cuda, "sm_70"), (Hip, "gfx1030")] {
        let mut build = need!(Build::without(language, CLANG_19, processor));
        build.cflags = need!(packages::flags(later, "cgpu-inline", "--cflags"));
        build.links("-O1", &fixture("digits.cpp"));
    }
}

/// Debian's is of Clang 15.
#[test]
fn it_serves_hipcc() {
    let build = need!(Build::inline(Hip, CLANG_19, "gfx90a"));
    let hipcc = need!(tool(CLANG_19, "hip")).join("bin/hipcc");
    let deduces = "#include <algorithm>\n#include <cctype>\n#include <cstring>\n\
        auto *length = &std::strlen;\n\
        void lower(char *text) { std::transform(text, text + 1, text, ::tolower); }\n";
    std::fs::write(build.path("deduces.hip"), deduces).unwrap();
    let mut command = Command::new(hipcc);
    command.args(["-x", "hip", "--offload-arch=gfx90a"]).args(&build.cflags);
    command.arg(source("local_buffer.cu")).args(["deduces.hip", "-o", "program"]);
    command.current_dir(build.path("")).succeeds();
    build.check_program("local_buffer.cu from hipcc");
}

#[test]
fn it_gives_way_to_a_linked_recipe_before_or_after_it() {
    for language in [Nvcc, Cuda] {
        let inline = need!(Build::inline(language, CLANG_19, "sm_90")).cflags;
        for is_first in [true, false] {
            let mut build = need!(Build::new(language, CLANG_19, "sm_90"));
            let place = if is_first { 0 } else { build.cflags.len() };
            build.cflags.insert(place, inline[0].clone());
            build.compile("-O1 -c", &fixture("conversions.cpp")).succeeds();
        }
    }
}

#[test]
fn a_users_own_entrypoints_are_there_for_the_packages_vendors() {
    let tree = Tree::small_for_offloading();
    let user = "#include <digit.h>\n__global__ void use(int *out) { *out = is_digit(*out); }\n";
    tree.write("user.cu", user);
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    let mut build = need!(Build::without(Nvcc, CLANG_19, "sm_90"));
    build.cflags = need!(packages::flags(&tree.path("out"), "cgpu-inline", "--cflags"));
    build.compile("-c", &tree.path("user.cu")).succeeds();

    let mut amd = need!(Build::without(Hip, CLANG_19, "gfx90a"));
    amd.cflags = build.cflags.clone();
    amd.compile("-c", &tree.path("user.cu")).fails(&["no code for this vendor", "--arch gfx90a"]);
}
