//! A package that cannot serve a compile says so, and gives the command for one that can.

use std::process::Command;

use super::build::Build;
use super::build::Language::{self, *};
use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree};

/// Compiles a file that includes one standard header, against the tree's package.
fn compile(tree: &Tree, language: Language, processor: &str) -> Option<(Command, Build)> {
    let package = tree.root.with_file_name("package");
    let build = Build::with_package(language, &Llvm::pinned(), processor, &package)?;
    tree.write("program", "#include <stdlib.h>\n");
    Some((build.compile("--offload-device-only -E -o /dev/null", &tree.path("program")), build))
}

#[test]
fn a_missing_processor_is_named_with_a_command_that_cures_it() {
    let tree = Tree::small();
    let present = "sm_90,gfx90a:xnack+";
    for (language, processor, word) in [
        (OpenMpC, "sm_80", "sm_80"),
        (Cuda, "sm_90a", "sm_90a"),
        (Hip, "gfx1100", "gfx1100"),
        (OpenMpC, "gfx90a:xnack-", "gfx90a"),
    ] {
        tree.cgpu(&format!("package --arch {present} --out ../package")).succeeds();
        let (mut command, _build) = need!(compile(&tree, language, processor));
        let cure = format!("package --arch {present},{word} --llvm-version {CLANG_19}");
        command.fails(&["no code for this processor", &format!("cargo xtask {cure}")]);
        tree.bare(&format!("{cure} --out ../package --clang"))
            .arg(tree.llvm.bin.join("clang"))
            .succeeds();
        command.succeeds();
    }
}

#[test]
fn a_generic_image_and_an_open_feature_pass() {
    let tree = Tree::small();
    for (arch, processor) in
        [("generic", "sm_86"), ("generic", "gfx1100"), ("gfx90a:xnack+", "gfx90a")]
    {
        tree.cgpu(&format!("package --arch {arch} --out ../package")).succeeds();
        need!(compile(&tree, OpenMpC, processor)).0.succeeds();
    }
}

#[test]
fn bitcode_from_a_later_clang_is_named() {
    let [older, later] = need!(Llvm::both());
    let tree = Tree::small().with(&later);
    tree.cgpu("package --arch sm_90 --out ../package").succeeds();
    let cure = format!("cargo xtask package --arch sm_90 --llvm-version {}", older.version);
    need!(compile(&tree, Cuda, "sm_90"))
        .0
        .fails(&[&format!("made by Clang {}", later.version), &cure]);
}

/// What the guard says to a HIP compile for `processor`, by a Clang that calls itself `release`.
fn guard_for(tree: &Tree, release: &str, processor: &str) -> Option<String> {
    let package = tree.root.with_file_name("package");
    let build = Build::with_package(Hip, &tree.llvm, processor, &package)?;
    let parts = ["major", "minor", "patchlevel"].iter().zip(release.split('.'));
    let macros = parts.map(|(name, it)| format!("-U__clang_{name}__ -D__clang_{name}__={it} "));
    let flags =
        String::from_iter(macros) + "-nogpulib -nogpuinc --offload-device-only -E -o /dev/null";
    tree.write("program", "#include <cgpu-support/language.h>\n");
    let ran = build.compile(&flags, &tree.path("program")).ran();
    assert_eq!(ran.code == Some(0), !ran.stderr.contains("error: cgpu: "), "{ran}");
    Some(ran.stderr.lines().find(|line| line.contains("error: cgpu: ")).unwrap_or_default().into())
}

#[test]
fn the_cure_for_rocms_clang_and_for_an_older_one_works() {
    let [older, later] = need!(Llvm::both());
    let tree = Tree::small().with(&later);
    let package = |arguments: &str, llvm: &Llvm| {
        let mut command = tree.bare(&format!("package {arguments} --out ../package --clang"));
        command.arg(llvm.bin.join("clang")).succeeds();
    };
    // ROCm 7.2, 7.0 and 6.4, and a release that does not know gfx950.
    for release in ["22.0.0", "20.0.0", "19.0.0", CLANG_19] {
        package(&format!("--arch gfx90a,gfx950 --llvm-version {}", later.version), &later);
        let said = need!(guard_for(&tree, release, "gfx950"));
        let cure = format!("--arch gfx90a,generic --llvm-version {CLANG_19}");
        assert!(said.contains("cannot read") && said.contains(&cure), "{release}: {said}");
        package(&cure, &older);
        assert_eq!(need!(guard_for(&tree, release, "gfx950")), "");
    }

    package("--arch gfx940", &older);
    for (release, processor, cure) in [
        ("22.0.0", "gfx950", "--arch gfx940,generic --llvm-version 19.1.7"),
        ("22.1.8", "gfx950", "--arch generic,gfx950 --llvm-version 22.1.8"),
        (
            "16.0.6",
            "gfx90a",
            "Use a later Clang, or for CUDA and HIP the pkg-config file cgpu-inline",
        ),
    ] {
        let said = need!(guard_for(&tree, release, processor));
        assert!(said.contains(cure), "{release}: {said}");
    }
}

#[test]
fn a_family_target_is_not_taken_for_its_processor() {
    let newest = need!(Llvm::newest());
    let tree = Tree::small().with(&newest);
    tree.write("program", "#include <cgpu-support/language.h>\n");
    let all = ["sm_100", "sm_100a", "sm_100f"];
    for present in all {
        tree.cgpu(&format!("package --arch {present} --out out")).succeeds();
        for wanted in all {
            let flags = "-x cuda -nogpulib -nogpuinc --offload-device-only -E -o /dev/null";
            let flags = format!("{flags} -Iout/include/cgpu --offload-arch={wanted} program");
            if wanted == present {
                tree.tool("clang", &flags).succeeds();
            } else {
                tree.tool("clang", &flags).fails(&[&format!("--arch {present},{wanted} ")]);
            }
        }
    }
}

#[test]
fn nvcc_needs_an_nvidia_processor_and_adds_only_its_own_files() {
    let tree = Tree::small();
    tree.cgpu("package --nvcc --arch gfx90a").fails(&["--nvcc needs an NVIDIA", "--arch sm_90"]);
    tree.cgpu("package --arch sm_90 --out plain").succeeds();
    tree.cgpu("package --arch sm_90 --out more --nvcc").succeeds();
    let plain = tree.snapshot("plain");
    let more = tree.snapshot("more").into_iter().filter(|(path, sum)| plain.get(path) != Some(sum));
    let changed: Vec<_> = more.map(|(path, _)| path.display().to_string()).collect();
    let expected = [
        "include/cgpu/cgpu-support/guard.h",
        "lib/cgpu.ptx",
        "lib/cmake/cgpu/recipes.cmake",
        "lib/libcgpu-nvcc.a",
        "lib/pkgconfig/cgpu-nvcc.pc",
        "manifest.json",
    ];
    assert_eq!(changed, expected);
}

#[test]
fn a_key_that_does_not_fit_its_prototype_is_refused() {
    for (key, needs) in [
        ("const-overloads = true", "`const` first"),
        ("inline-bytes = 8", "`size_t`"),
        ("variable = true", "returns its address"),
    ] {
        let tree = Tree::small();
        tree.edit("config/gpu/entrypoints.toml", "character)\"", &format!("character)\", {key}"));
        tree.cgpu("build --arch host").fails(&["entrypoints.toml:6", needs, "remove the key"]);
    }
}

#[test]
fn openmp_refuses_long_double_with_the_reason() {
    for processor in ["sm_90", "gfx90a"] {
        let build = need!(Build::new(OpenMpC, CLANG_19, processor));
        let text = "#include <stdlib.h>\nint main(void) {\nint whole = 0;\n\
                    #pragma omp target map(whole)\nwhole = strtold(\"1\", 0);\nreturn whole;\n}\n";
        std::fs::write(build.path("wide"), text).unwrap();
        build.link("-O1", &build.path("wide")).fails(&["long double"]);
    }
}

#[test]
fn openmp_refuses_a_format_with_long_double_on_the_device_only() {
    for (language, processor, header, call, is_refused) in [
        (OpenMpC, "sm_90", "stdio.h", r#"printf("%d Lanes %.2Lf", 1, 1.5L)"#, true),
        (OpenMp, "gfx90a", "cstdio", r#"std::sscanf("1", "%Lg", (long double *)text)"#, true),
        (OpenMpC, "sm_90", "stdio.h", r#"sprintf(text, "Left %d.Length %dL", 1, 2)"#, false),
    ] {
        let build = need!(Build::new(language, CLANG_19, processor));
        let text = format!(
            "#include <{header}>\nint on_host(void) {{ return printf(\"%Lf\", 1.5L); }}\n\
             int main(void) {{\nchar text[32];\n#pragma omp target map(text)\n{call};\n}}\n"
        );
        std::fs::write(build.path("wide"), text).unwrap();
        let mut link = build.link("-O1", &build.path("wide"));
        if is_refused {
            let nvidia = processor == "sm_90";
            link.fails(&[if nvidia { "'long double' type support" } else { "which no GPU has" }]);
        } else {
            link.succeeds();
        }
    }
}
