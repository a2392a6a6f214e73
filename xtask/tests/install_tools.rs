//! `--install-tools`, against stand-ins for apt and conda. `.ci/run` uses the real ones.

use std::process::Command;

use crate::support::{Run, Tree};

const INSTALL_CLANG: &str = r#"mkdir -p "$bin"; printf '#!/bin/sh\necho clang version 31.1.2\n' > "$bin/$name"; chmod +x "$bin/$name""#;

/// A machine whose apt offers `offered`, and whose installers log their arguments.
fn machine(offered: &str, has_conda: bool) -> Tree {
    let tree = Tree::small();
    tree.write("log", "");
    tree.script("bin/sudo", r#"[ "$1" = --non-interactive ] && shift; exec "$@""#);
    tree.script("bin/apt-cache", &format!("echo '  Candidate: {offered}'"));
    let apt = format!(
        "echo \"apt-get $*\" >> log; bin=bin name=clang-31; case $* in *install*) {INSTALL_CLANG};; esac"
    );
    tree.script("bin/apt-get", &apt);
    if has_conda {
        tree.script(
            "bin/micromamba",
            &format!("echo \"conda $*\" >> log; bin=\"$8/bin\" name=clang; {INSTALL_CLANG}"),
        );
    }
    for tool in ["env", "true", "mkdir", "chmod"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), tree.path("bin").join(tool))
            .unwrap();
    }
    tree
}

fn doctor(tree: &Tree, options: &str) -> Command {
    let mut command = tree.bare(&format!("doctor --llvm-version 31.1.2 {options}"));
    command.env("PATH", tree.path("bin"));
    command
}

#[test]
fn nothing_is_installed_unasked() {
    let tree = machine("1:31.1.2-1", true);
    doctor(&tree, "").fails(&["doctor --llvm-version 31.1.2 --install-tools`"]);
    assert_eq!(tree.read("log"), "");
}

#[test]
fn apt_is_used_where_it_has_the_release() {
    let tree = machine("1:31.1.2-3~deb12u1", true);
    doctor(&tree, "--install-tools").succeeds().prints(&["bin/clang-31"]);
    let log = tree.read("log");
    assert!(
        log.contains("clang-31 lld-31 llvm-31 clang-tools-31") && !log.contains("conda"),
        "{log}"
    );
}

#[test]
fn conda_forge_is_used_otherwise() {
    for offered in ["1:31.1.20-1", "(none)"] {
        let tree = machine(offered, true);
        doctor(&tree, "--install-tools")
            .succeeds()
            .prints(&["target/cgpu-tools/llvm-31.1.2/bin/clang"]);
        let log = tree.read("log");
        assert!(
            log.contains("-c conda-forge")
                && log.contains("clang=31.1.2")
                && log.contains("lld=31.1.2")
                && !log.contains("lld-31"),
            "{log}"
        );
    }
}

#[test]
fn a_clang_that_conda_forge_has_alone_is_installed_once() {
    let tree = machine("(none)", true);
    let refusing = "; case $* in *lld=*) exit 1;; esac; bin=";
    tree.script("bin/micromamba", &tree.read("bin/micromamba").replace("; bin=", refusing));
    for _ in 0..2 {
        let ran = doctor(&tree, "--install-tools").succeeds();
        ran.prints(&["llvm-31.1.2/bin/clang"]).says(&["can `build` and `package` but not"]);
    }
    assert_eq!(tree.read("log").matches("conda create").count(), 1);
}

#[test]
fn with_neither_the_cure_is_named() {
    doctor(&machine("(none)", false), "--install-tools")
        .fails(&["cannot install Clang 31.1.2", "put micromamba"]);
}

#[test]
fn a_benchmark_gets_cuda_before_it_measures() {
    for bench in ["build", "device --arch sm_90"] {
        let tree = machine("(none)", true);
        let run = |options: &str| {
            let mut command = tree.cgpu(&format!("bench {bench} {options}"));
            command.env("PATH", tree.path("bin")).env_remove("CUDA_PATH");
            command.fails(&["needs CUDA", "--install-tools`"]);
            tree.read("log")
        };
        assert_eq!(run(""), "");
        let log = run("--install-tools");
        assert!(log.contains("cuda-nvcc-tools"), "{log}");
    }
}

#[test]
fn an_sdk_for_which_apt_would_remove_another_stops_no_test() {
    let tree = machine("1", false);
    let apt = "echo \"apt-get $*\" >> log\n\
               case $* in *--simulate*cmake) echo 'Remv other-cmake [1]';; *cmake) exit 100;; esac";
    tree.script("bin/apt-get", apt);
    tree.write("xtask/tests/main.rs", "");
    for file in [
        "zlib-source/zlib.h",
        "lz4-source/lib/lz4.h",
        "cjson-source/cJSON.h",
        "lua-source/src/lua.h",
    ] {
        tree.write(format!("target/cgpu-tools/{file}"), "");
    }
    let cargo = tree.script("bin/cargo", "echo 'test result: ok. 1 passed; 0 failed'");
    let mut test = tree.cgpu("test --install-tools --only rust");
    let ran = test.env("PATH", tree.path("bin")).env("CARGO", cargo).succeeds();
    ran.says(&["`apt-get install cmake` would remove other-cmake"]).prints(&["1 passed"]);
    assert!(tree.read("log").contains("--no-remove --no-install-recommends make"));
}
