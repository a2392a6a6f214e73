//! The flags and scripts of docs/clang-link.md.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use super::build::Language::*;
use super::build::{Build, fixture};
use super::packages;
use crate::need;
use crate::support::{CGPU, CLANG_19, CLANG_22, Llvm, Run, tool};

const BOTH: [&str; 2] = [CLANG_19, CLANG_22];

/// Figures by name, as `REG` and `STACK`.
type Usage = BTreeMap<String, u64>;

fn cuobjdump(build: &Build, flags: &[&str]) -> String {
    let mut command = Command::new(tool(CLANG_19, "cuda").unwrap().join("bin/cuobjdump"));
    command.args(flags).arg(build.path("program")).succeeds().stdout
}

/// What the kernel with `name` in its symbol takes. `Common` names the program's data.
#[track_caller]
fn usage(build: &Build, name: &str) -> Usage {
    let listing = cuobjdump(build, &["-res-usage"]);
    let mut lines = listing.lines().skip_while(|line| !line.contains(name));
    let figures = lines.nth(1).unwrap_or_else(|| panic!("{build}: no {name} in {listing}"));
    let pairs = figures.split_whitespace().filter_map(|it| it.split_once(':'));
    pairs.map(|(key, value)| (key.to_owned(), value.parse().unwrap())).collect()
}

/// Whether the program has the kernel of launch.h, as only a device image would spell it.
fn has_kernel(build: &Build) -> bool {
    let program = std::fs::read(build.path("program")).unwrap();
    let has = |text: &[u8]| program.windows(text.len()).any(|it| it == text);
    has(b".nv.info._Z6kernelPii") || has(b"_Z6kernelPii.kd")
}

fn source(name: &str) -> PathBuf {
    fixture("link").join(name)
}

#[test]
fn calls_fit_in_32_registers_and_take_no_shared_memory() {
    for (clang, flags) in [(CLANG_19, "-O2"), (CLANG_19, "-O2 -DSTARTS"), (CLANG_22, "-O2")] {
        let build = need!(Build::new(Cuda, clang, "sm_90"));
        assert_eq!(build.link(flags, &source("full_blocks.cu")).succeeds().stderr, "");
        for kernel in ["copies", "allocates", "converts", "bounded"] {
            let used = usage(&build, kernel);
            assert!(
                used["REG"] <= 32 && used["SHARED"] == 0,
                "{build} {flags}, {kernel}: {used:?}"
            );
        }
        build.keep(&format!("link/full_blocks.cu {flags}"));
    }
}

#[test]
fn a_call_that_is_never_made_costs_what_the_vendors_does() {
    for clang in BOTH {
        let plain = need!(Build::without(Cuda, clang, "sm_90"));
        let build = need!(Build::new(Cuda, clang, "sm_90"));
        for side in [&plain, &build] {
            side.link("-O2", &source("rare_calls.cu")).succeeds();
        }
        for kernel in ["asserts", "prints", "hungry"] {
            let (new, old) = (usage(&build, kernel), usage(&plain, kernel));
            let is_no_more = |key: &str| new[key] <= old[key];
            assert!(["REG", "STACK", "SHARED"].into_iter().all(is_no_more), "{new:?}, {old:?}");
        }
        assert!(usage(&build, "Common")["GLOBAL"] < 4096, "{build} has a heap");
    }
}

/// The address and the text of each instruction in a listing from `cuobjdump -sass`.
fn instructions(listing: &str) -> impl Iterator<Item = (u64, &str)> {
    listing.lines().filter_map(|line| {
        let (address, rest) = line.trim().strip_prefix("/*")?.split_once("*/")?;
        Some((u64::from_str_radix(address, 16).ok()?, rest.split_once(';')?.0.trim()))
    })
}

#[test]
fn a_loop_that_could_allocate_keeps_its_values_in_registers() {
    let build = need!(Build::new(OpenMp, CLANG_19, "sm_90"));
    build.link("-O3 -foffload-lto -save-temps", &source("rare_allocation.cpp")).succeeds();
    let mut files = std::fs::read_dir(build.path("")).unwrap().map(|entry| entry.unwrap().path());
    let image = files.find(|path| path.extension().is_some_and(|it| it == "img")).unwrap();
    let tools = tool(CLANG_19, "cuda").unwrap().join("bin");
    let mut command = Command::new(tools.join("cuobjdump"));
    let listing = command.env("PATH", &tools).arg("-sass").arg(image).succeeds().stdout;
    let code: Vec<_> = instructions(&listing).collect();
    let call = code.iter().find(|(_, text)| text.contains("CALL")).unwrap().0;
    // The first branch back over the call closes the innermost loop.
    let mut branches = code.iter().filter_map(|(address, text)| {
        Some(u64::from_str_radix(text.split_once("BRA 0x")?.1, 16).ok()?..*address)
    });
    let inner = branches.find(|span| span.contains(&call)).unwrap();
    for (address, text) in code.iter().filter(|(address, _)| inner.contains(address)) {
        assert!(!text.contains("LDL") && !text.contains("STL"), "{address:x}: {text}");
    }
}

#[test]
fn with_the_services_a_kernel_keeps_the_registers_that_it_needs_and_no_more() {
    let plain = need!(Build::without(Cuda, CLANG_19, "sm_90"));
    let build = need!(Build::new(Cuda, CLANG_19, "sm_90"));
    plain.link("-O2", &source("rare_calls.cu")).succeeds();
    build.link("-O2 -DSTARTS", &source("rare_calls.cu")).succeeds();
    for kernel in ["asserts", "prints", "hungry"] {
        let [new, old] = [&build, &plain].map(|it| usage(it, kernel)["REG"].max(32).div_ceil(8));
        assert_eq!(new, old, "{kernel}'s registers, in eights");
    }
}

#[test]
fn hidden_kernels_and_static_tables_are_there_for_the_host() {
    for clang in BOTH {
        let build = need!(Build::new(Cuda, clang, "sm_90"));
        build.link("-O2 -foffload-lto", &source("host_named.cu")).succeeds();
        assert!(usage(&build, "_Z6hiddenILi1EEvv")["REG"] > 0);
        build.keep("link/host_named.cu");
    }
}

#[test]
fn kernels_in_an_archive_are_linked() {
    for (language, clang, processor, archive) in [
        (Cuda, CLANG_19, "sm_90", "libkernels.a"),
        (Cuda, CLANG_22, "sm_90", "-L. -lkernels -lkernels"),
        (Hip, CLANG_19, "gfx90a", "-L . -l:libkernels.a"),
        (Hip, CLANG_22, "gfx90a", "libkernels.a"),
    ] {
        let build = need!(Build::new(language, clang, processor));
        build.compile("-O2 -c -o kernels.o", &fixture("digits.cpp")).succeeds();
        // The host's link must still leave out a member that nothing needs.
        std::fs::write(build.path("unused.c"), "void missing(void); void unused() { missing(); }")
            .unwrap();
        build.llvm.command("clang").args(["-c", "unused.c"]).current_dir(build.path("")).succeeds();
        let mut ar = build.llvm.command("llvm-ar");
        ar.args(["rc", "libkernels.a", "kernels.o", "unused.o"]);
        ar.current_dir(build.path("")).succeeds();

        build.link_objects(&format!("{archive} -o program")).succeeds();
        assert!(has_kernel(&build), "{build}, {archive}");
        build.check_program("digits.cpp in an archive");
    }
}

#[test]
fn debug_and_hardened_builds_link() {
    for (language, processor) in [(Cuda, "sm_90"), (Hip, "gfx90a")] {
        for clang in BOTH {
            let build = need!(Build::new(language, clang, processor));
            build.works("-O0 -g -fcf-protection", &fixture("digits.cpp"));
            assert!(has_kernel(&build), "{build}");
        }
    }
    need!(Build::new(OpenMp, CLANG_19, "gfx90a")).links("-O0", &fixture("digits.cpp"));
}

#[test]
fn a_program_has_ptx_for_later_processors_as_it_does_without_the_flags() {
    let build = need!(Build::new(Cuda, CLANG_19, "sm_80"));
    build.links("-O2", &fixture("digits.cpp"));
    assert!(cuobjdump(&build, &["-ptx"]).contains(".entry _Z6kernelPii"));
}

#[test]
fn a_long_command_with_odd_names_links() {
    let build = need!(Build::new(Cuda, CLANG_19, "sm_90"));
    let name = r#"a "b" $(c) `d` \e's.o"#;
    build.compile("-O2 -c", &fixture("digits.cpp")).args(["-o", name]).succeeds();
    // Too long for one command, so that Clang hands it on in a file.
    let folders: String = (0..1500).map(|it| format!("-L{it:0100}\n")).collect();
    std::fs::write(build.path("folders"), folders).unwrap();
    build.link_objects("@folders -o program").arg(name).succeeds();
    assert!(has_kernel(&build));
}

#[test]
fn cmake_takes_the_flags_from_an_installed_prefix() {
    let build = need!(Build::without(Cuda, CLANG_19, "sm_90"));
    let [cmake, _, cuda] = ["cmake", "make", "cuda"].map(|it| tool(CLANG_19, it));
    let (cmake, prefix) = (need!(cmake).join("cmake"), build.path("the prefix"));
    let mut install = Command::new(CGPU);
    install.args(["install", "--package"]).arg(packages::shared(&Llvm::pinned()));
    install.arg("--prefix").arg(&prefix).succeeds();

    let mut configure = Command::new(&cmake);
    configure.arg("-S").arg(source("")).arg("-B").arg(build.path(""));
    configure.arg(format!("-DCUDA={}", need!(cuda).display()));
    configure.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    configure.env("CXX", build.llvm.bin.join("clang++")).succeeds();
    Command::new(&cmake).arg("--build").arg(build.path("")).succeeds();
    assert!(usage(&build, "_Z6hiddenILi1EEvv")["REG"] > 0);
}

/// docs/offloading.md gives these cures for two faults of Clang's own.
#[test]
fn an_openmp_program_can_be_debugged_and_instrumented() {
    let build = need!(Build::new(OpenMpC, CLANG_19, "sm_90"));
    let (source, main) = (build.path("main.c"), "int main(int count, char **words)");
    let code = format!("#include <assert.h>\n{main} {{\n#pragma omp target\nassert(count);\n}}\n");
    std::fs::write(&source, code).unwrap();
    build.link("-g -Xarch_host -finstrument-functions", &source).succeeds();
    let lines = "-g -fno-offload-lto -Xarch_device -gline-tables-only";
    build.link("", &source).args(lines.split(' ')).succeeds();
}
