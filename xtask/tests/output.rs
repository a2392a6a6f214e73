//! Streams, colour, verbosity, JSON, the target folder and compile_commands.json.

use std::process::Command;

use crate::support::{CGPU, Run, Tree};

#[test]
fn status_goes_to_stderr_as_plain_lines() {
    let tree = Tree::small();
    let ran = tree
        .cgpu("build --arch sm_90")
        .succeeds()
        .says(&["   Compiling sm_90\n", "Finished 3 functions for 1 processor"]);
    assert!(ran.stdout.is_empty() && !ran.stderr.contains(['\x1b', '\r']), "{ran}");
    let ran = tree.cgpu("package -q --arch gfx90a").succeeds();
    assert_eq!(ran.stdout + &ran.stderr, "");
    tree.cgpu("build --arch sm_90").env("CARGO_TERM_COLOR", "").succeeds();
    tree.cgpu("build --arch sm_90 --color always").succeeds().says(&["\x1b["]);
    tree.cgpu("build --arch sm_90").env("CARGO_TERM_COLOR", "always").succeeds().says(&["\x1b["]);
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let tree = Tree::small();
    let words = tree.cgpu("build --arch sm_90,gfx90a -j1");
    let words = std::iter::once(CGPU).chain(words.get_args().map(|word| word.to_str().unwrap()));
    let mut terminal = Command::new("script");
    terminal.args(["-qec", &shlex::try_join(words).unwrap(), "/dev/null"]).current_dir(&tree.root);
    terminal
        .env("TERM", "xterm")
        .env_remove("CARGO_TARGET_DIR")
        .succeeds()
        .prints(&["] 1/13: ", "Finished"]);
}

#[test]
fn a_warning_is_printed_once() {
    let tree = Tree::small();
    tree.edit("libc/src/text/last.c", "{ return", "{ int unused; return");
    let ran = tree.cgpu("build --arch hopper,gfx90a").succeeds();
    assert_eq!(ran.stderr.matches("unused variable").count(), 1, "{ran}");
}

#[test]
fn a_verbose_command_can_be_pasted() {
    let tree = Tree::small();
    let ran = tree.cgpu("build -v -j1 --arch gfx90a:xnack+").succeeds();
    let line = ran.stderr.lines().rev().find_map(|it| it.trim().strip_prefix("Running ")).unwrap();
    std::fs::remove_dir_all(tree.path("target/cgpu/scratch")).unwrap();
    std::fs::create_dir(tree.path("target/cgpu/scratch")).unwrap();
    Command::new("sh").args(["-c", line]).current_dir("/").succeeds();
    let pasted: Vec<_> = tree.snapshot("target/cgpu/scratch").into_values().collect();
    let kept = tree.snapshot("target/cgpu/clang-19.1.7-all/images");
    assert_eq!(pasted, [kept[std::path::Path::new("gfx90a:xnack+.bc")].clone()]);
    ran.says(&["it has not been built", "--offload-arch=gfx90a:xnack+ -foffload-lto"]);
}

#[test]
fn json_tells_of_artifacts_and_errors() {
    let tree = Tree::small();
    for fresh in [false, true] {
        let artifacts =
            tree.cgpu("build --arch sm_90 --message-format json").succeeds().events("artifact");
        assert_eq!((artifacts.len(), &artifacts[0]["fresh"]), (1, &fresh.into()));
        assert!(std::path::Path::new(artifacts[0]["path"].as_str().unwrap()).is_file());
    }
    let errors = tree.cgpu("build --arch nope --message-format json").fails(&[]).events("error");
    assert!(errors[0]["message"].as_str().unwrap().contains("`nope`"));
}

#[test]
fn the_target_folder_follows_cargo() {
    let tree = Tree::small();
    std::fs::remove_dir_all(tree.path("target")).ok();
    tree.cgpu("build --arch host").env("CARGO_TARGET_DIR", "by variable").succeeds();
    tree.cgpu("build --arch host --target-dir 'by flag'")
        .env("CARGO_TARGET_DIR", "unused")
        .succeeds();
    let folders = ["by variable/cgpu", "by flag/cgpu", "unused", "target"];
    assert_eq!(folders.map(|folder| tree.path(folder).exists()), [true, true, false, false]);
    tree.cgpu("build --arch host").current_dir(tree.path("libc/src")).succeeds();
    tree.cgpu("build -v --arch host")
        .arg("--root")
        .arg(&tree.root)
        .current_dir("/")
        .succeeds()
        .says(&["Fresh host"]);
}

#[test]
fn every_compile_command_works() {
    let tree = Tree::small();
    tree.cgpu("build --arch sm_90").succeeds();
    let entries: Vec<serde_json::Value> =
        serde_json::from_str(&tree.read("target/cgpu/compile_commands.json")).unwrap();
    assert!(entries.iter().any(|entry| entry["file"] == "libc/src/text/last.c"));
    for entry in entries {
        let words: Vec<String> = serde_json::from_value(entry["arguments"].clone()).unwrap();
        let folder = entry["directory"].as_str().unwrap();
        Command::new(&words[0])
            .args(&words[1..])
            .args(["-o", "/dev/null"])
            .current_dir(folder)
            .succeeds();
    }
}
