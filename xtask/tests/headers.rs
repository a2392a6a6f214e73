//! What the config can say about headers, tried in every recipe, and trees of an earlier format.

use std::process::Command;

use crate::need;
use crate::offload::build::Language::*;
use crate::offload::build::{Build, fixture};
use crate::offload::packages;
use crate::support::{CLANG_19, Run, Tree, checkout, tool};

const BUILD: &str = "config/build.toml";
const HEADERS: &str = "config/gpu/headers.toml";
const ENTRYPOINTS: &str = "config/gpu/entrypoints.toml";

/// The small tree, with the headers and functions of fixtures/headers added.
fn extended() -> Tree {
    let (tree, top) = (Tree::small_for_offloading(), checkout("xtask/tests/fixtures/headers"));
    for entry in walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&top).unwrap();
            let before = std::fs::read_to_string(tree.path(path)).unwrap_or_default();
            tree.write(path, before + &std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    tree
}

#[test]
fn direct_programs_get_folders_targets_and_signal() {
    let tree = extended();
    tree.cgpu("package --arch sm_90,gfx90a,host --out out").succeeds();
    let flags = "-Wall -Wextra -Werror -nostdlibinc";
    for (triple, bytes) in [("nvptx64-nvidia-cuda", 2), ("amdgcn-amd-amdhsa", 4)] {
        for language in ["c", "c++"] {
            let target = format!("--target={triple} -nogpulib -I out/include/{triple}");
            let rest = format!("-DBYTES={bytes} -x {language} -emit-llvm -c direct.c");
            tree.tool("clang", &format!("{flags} {target} {rest}")).succeeds();
        }
    }
    let rest = "-I out/include/host -DBYTES=8 direct.c out/lib/host/libc.a -o program";
    tree.tool("clang", &format!("{flags} {rest}")).succeeds();
    Command::new(tree.path("program")).succeeds();
}

#[test]
fn so_do_offloading_programs() {
    let tree = extended();
    tree.cgpu("package --arch sm_90,gfx90a --nvcc --out out").succeeds();
    let (package, source) = (tree.path("out"), tree.path("offloading.c"));
    for (language, processor, bytes) in [
        (OpenMpC, "sm_90", 2),
        (OpenMp, "gfx90a", 4),
        (Cuda, "sm_90", 2),
        (Hip, "gfx90a", 4),
        (Nvcc, "sm_90", 2),
    ] {
        let mandatory = if language.is_openmp() { "-fopenmp-offload-mandatory" } else { "" };
        let flags = format!("-O1 -DDEVICE_BYTES={bytes} {mandatory}");
        let build = need!(Build::with_package(language, &tree.llvm, processor, &package));
        assert_eq!(build.link(&flags, &source).succeeds().stderr, "", "{build}");
        if !language.is_openmp() {
            let mut build = need!(Build::without(language, CLANG_19, processor));
            build.cflags = need!(packages::flags(&package, "cgpu-inline", "--cflags"));
            assert_eq!(build.link(&flags, &source).succeeds().stderr, "", "{build}");
        }
    }
}

#[test]
fn so_does_nvrtc() {
    let tree = extended();
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    let nvrtc = need!(tool(CLANG_19, "nvrtc")).join("targets/x86_64-linux");
    let mut clang = tree.tool("clang", "-o compile");
    clang.arg(fixture("inline/nvrtc_compile.c")).arg("-I").arg(nvrtc.join("include"));
    clang.arg(nvrtc.join("lib/libnvrtc.so")).succeeds();
    let mut compile = Command::new(tree.path("compile"));
    compile.args(["offloading.c", "kernel.cubin", "-arch=sm_90", "-DDEVICE_BYTES=2"]);
    compile.arg("-Iout/include/cgpu-inline").current_dir(&tree.root);
    assert_eq!(compile.env("LD_LIBRARY_PATH", nvrtc.join("lib")).succeeds().stderr, "");
}

#[test]
fn a_supplement_is_in_its_place_while_its_needs_are_met() {
    let places = [
        ("direct", "nvptx64-nvidia-cuda/digit.h"),
        ("before", "cgpu/digit.h"),
        ("after", "cgpu-inline/digit.h"),
        ("linked", "cgpu/cgpu-support/device/digit.h"),
        ("inline", "cgpu-inline/cgpu-inline/device/digit.h"),
    ];
    let (tree, mut rows) = (Tree::small(), String::new());
    for (place, _) in places {
        tree.write(format!("libc/include/own/{place}.h"), format!("/* own/{place}.h */\n"));
        rows += &format!("{{ file = 'own/{place}.h', place = '{place}', needs = ['is_digit'] }},");
    }
    tree.edit(HEADERS, "macros =", &format!("supplements = [{rows}]\nmacros ="));
    tree.cgpu("package --arch sm_90 --out with").succeeds();
    tree.cgpu("package --arch sm_90 --entrypoints length --out without").succeeds();
    for (place, header) in places {
        let has =
            |out| tree.read(&format!("{out}/include/{header}")).contains(&format!("own/{place}.h"));
        assert!(has("with") && !has("without"), "{place}");
    }
    assert!(tree.path("with/include/cgpu-inline/own/inline.h").exists());
}

#[test]
fn format_1_implies_what_the_library_now_says() {
    let tree = Tree::whole();
    tree.cgpu("package --arch sm_90 --out written").succeeds();
    let later_keys = "format feature-macro cplusplus-linkage only-releases nvcc-by-hand \
        linked-only needs-server in-cplusplus supplements heap-declared-in heap-called-in \
        linked-only-symbols";
    tree.edit(BUILD, "format = 2", "");
    // That format has the server in these two folders.
    std::fs::rename(tree.path("runtime/server"), tree.path("libc/server")).unwrap();
    std::fs::create_dir(tree.path("libc/host")).unwrap();
    for file in [HEADERS, ENTRYPOINTS] {
        let table = toml::from_str::<toml::Table>(&tree.read(file)).unwrap();
        let text = without_keys(&tree.read(file), later_keys);
        assert_ne!(toml::from_str::<toml::Table>(&text).unwrap(), table);
        tree.write(file, text);
    }
    tree.cgpu("package --arch sm_90 --out implied").succeeds();
    assert_eq!(tree.snapshot("written"), tree.snapshot("implied"));
}

/// The text without these keys, wherever they are. The rest keeps its order.
fn without_keys(text: &str, keys: &str) -> String {
    let mut text = text.to_owned();
    for key in keys.split(' ') {
        while let Some(start) = text.find(&format!(", {key} = ")) {
            let length = 1 + text[start + 1..].find([',', '}']).unwrap();
            text.replace_range(start..start + length, "");
        }
        while let Some(start) = text.find(&format!("\n{key} = ")) {
            let line = text[start + 1..].lines().next().unwrap();
            let length = match line.ends_with('[') {
                true => text[start..].find("\n]").unwrap() + 2,
                false => 1 + line.len(),
            };
            text.replace_range(start..start + length, "");
        }
    }
    text
}

#[test]
fn only_format_1_judges_a_users_function_by_its_name() {
    let tree = Tree::small();
    let prototype = "int log_printf(const char *format, ...)";
    let row =
        format!("log_printf = {{ prototype = \"{prototype}\", symbol = \"own_log\" }}\nlast =");
    tree.edit(ENTRYPOINTS, "last =", &row);
    tree.write("libc/src/text/log_printf.c", format!("{prototype} {{ return *format; }}\n"));
    tree.write("user.c", "#include <text.h>\nint use(void) { return log_printf(\"%s\", 1); }\n");
    let warns = || {
        tree.cgpu("package --arch sm_90 --out out").succeeds();
        let target = "--target=nvptx64-nvidia-cuda -I out/include/nvptx64-nvidia-cuda";
        let ran = tree.tool("clang", &format!("{target} -fsyntax-only user.c")).succeeds();
        ran.stderr.contains("-Wformat")
    };
    assert!(!warns());
    tree.edit(BUILD, "format = 2", "format = 1");
    assert!(warns());
    tree.edit(BUILD, "format = 1", "format = 2");
    tree.edit(ENTRYPOINTS, "\"own_log\"", "\"own_log\", format = \"printf\"");
    assert!(warns());
}
