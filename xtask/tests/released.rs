//! The two promises to users of the first release: what they wrote against it keeps working, and
//! what it wrote for them still opens. The fixture's `record` made its files with that release.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::offload::packages;
use crate::support::{Llvm, Run, Tree, checkout};

fn fixture(name: &str) -> PathBuf {
    checkout("xtask/tests/fixtures/release-0.1.0").join(name)
}

fn recorded(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

fn unpack(tree: &Tree, name: &str, folder: &str) {
    fs::create_dir(tree.path(folder)).unwrap();
    Command::new("tar").arg("-xf").arg(fixture(name)).current_dir(tree.path(folder)).succeeds();
}

/// The tree that its `init` wrote, with two functions of a user's that share a variable.
fn users_tree() -> Tree {
    let tree = Tree::of_programs();
    unpack(&tree, "tree.tar.xz", "mine");
    for (header, name, change) in
        [("stdlib", "tally", "+= amount"), ("string", "untally", "-= amount")]
    {
        let (table, prototype) = (format!("[\"{header}.h\"]\n"), format!("int {name}(int amount)"));
        let row = format!("{table}{name} = {{ prototype = \"{prototype}\" }}\n");
        tree.edit("mine/config/gpu/entrypoints.toml", &table, &row);
        let source =
            format!("#include \"internal/total.h\"\n{prototype} {{ return total {change}; }}\n");
        tree.write(format!("mine/libc/src/{header}/{name}.c"), source);
    }
    tree.write("mine/libc/internal/total.h", "#pragma once\nstatic int total;\n");
    tree
}

#[test]
fn a_tree_with_a_users_functions_builds_unchanged() {
    let tree = users_tree();
    let before = tree.snapshot("mine");
    let options = "--root mine --target-dir target";
    tree.cgpu(&format!("package {options} --arch sm_90,gfx90a --nvcc --ptxas none --out out"))
        .succeeds();
    tree.bare("inspect out/lib/libcgpu.a").succeeds().prints(&[" tally", " untally"]);
    assert!(tree.path("out/lib/libcgpu-host.a").exists());

    let program = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
                   int main(void) { tally(5); printf(\"%d\\n\", untally(2)); }\n";
    tree.write("main.c", program);
    assert_eq!(tree.cgpu(&format!("run {options} --arch host main.c")).succeeds().stdout, "3\n");
    assert_eq!(before, tree.snapshot("mine"));
}

#[test]
fn its_package_and_prefix_open_and_can_be_replaced() {
    let tree = Tree::small();
    unpack(&tree, "stored.tar.xz", "old");
    let prefix = tree.snapshot("old/prefix");
    for (number, package) in ["package", "package.tar.gz", "prefix"].iter().enumerate() {
        tree.bare(&format!("verify old/{package}")).succeeds().says(&["111 files"]);
        tree.bare(&format!("inspect old/{package}")).succeeds().prints(&["gfx90a", " strlen"]);
        tree.bare(&format!("install --package old/{package} --prefix {number}")).succeeds();
        assert_eq!(tree.snapshot(&number.to_string()), prefix);
    }

    tree.cgpu("package --arch sm_90 --out old/package").succeeds();
    for prefix in ["old/prefix", "new"] {
        tree.bare(&format!("install --package old/package --prefix {prefix}")).succeeds();
    }
    assert_eq!(tree.snapshot("old/prefix"), tree.snapshot("new"));
    tree.bare("install --package 0 --prefix new").succeeds();
    assert_eq!(tree.snapshot("new"), prefix);
}

/// It wrote the files one by one, and its manifest last.
#[test]
fn an_install_of_its_that_was_cut_short_can_be_run_again() {
    let tree = Tree::of_programs();
    unpack(&tree, "stored.tar.xz", "old");
    let whole = tree.snapshot("old/prefix");
    fs::remove_dir_all(tree.path("old/prefix/share")).unwrap();
    tree.bare("install --package old/package --prefix old/prefix").succeeds();
    assert_eq!(tree.snapshot("old/prefix"), whole);
}

#[test]
fn damage_to_its_manifest_is_found() {
    let tree = Tree::of_programs();
    unpack(&tree, "stored.tar.xz", "old");
    let (manifest, sound) = ("old/package/manifest.json", tree.read("old/package/manifest.json"));
    for (old, new, cause) in [
        ("\"strlen\"", "\"ktrlen\"", "`ktrlen`, which no header has"),
        ("\"errno\"", "\"strlen\"", "`strlen` twice"),
        ("\"sm_90\"", "\"sm_80\"", "sm_80, which was not built"),
        ("\"gfx90a\",", "", "it lacks gfx90a"),
    ] {
        tree.write(manifest, &sound);
        tree.edit(manifest, old, new);
        for command in ["verify", "install --prefix new --package"] {
            tree.bare(&format!("{command} old/package")).fails(&["is damaged", cause]);
        }
    }
}

/// Options are read in order, so `--help` is reached only if all before it are understood.
#[test]
fn its_commands_and_options_are_understood() {
    let (tree, lines) = (Tree::of_programs(), recorded("commands.txt"));
    assert_eq!(lines.lines().count(), 17);
    for line in lines.lines() {
        tree.bare(&format!("{line} --help")).succeeds();
    }
    tree.bare("build --never-was --help").fails(&["--never-was"]);
    tree.bare("test --only never-was --help").fails(&["never-was"]);
}

/// Whether `new` has every key of `old`, with a value of the same kind.
fn covers(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(keys) => {
            keys.iter().all(|(key, old)| new.get(key).is_some_and(|it| covers(it, old)))
        }
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn its_json_lines_keep_their_keys() {
    let (tree, events) = (Tree::of_programs(), recorded("events.txt"));
    let runs: Vec<_> =
        events.split("$ ").skip(1).map(|run| run.split_once('\n').unwrap()).collect();
    assert_eq!(runs.len(), 7);
    for (command, lines) in runs {
        let ran = tree.real(&format!("{command} --message-format json")).succeeds();
        for old in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let events = ran.events(old["reason"].as_str().unwrap());
            assert!(events.first().is_some_and(|new| covers(new, &old)), "{old}\n{ran}");
        }
    }
}

#[test]
fn a_package_has_its_files_symbols_and_macros() {
    let names = |listing: &str| -> BTreeSet<String> {
        let places = listing.lines().map(|line| line.split_once(": ").unwrap());
        places
            .flat_map(|(place, names)| names.split(' ').map(move |it| format!("{place}: {it}")))
            .collect()
    };
    let llvm = Llvm::pinned();
    let mut list = Command::new(fixture("list-names"));
    let today = names(&list.arg(packages::shared(&llvm)).arg(&llvm.bin).succeeds().stdout);
    let released = names(&recorded("names.txt"));
    assert!(released.contains("symbols of lib/cgpu.ptx: strlen"));
    assert_eq!(Vec::from_iter(released.difference(&today)), [""; 0], "these are gone");
}

#[test]
fn its_prototypes_and_processors_still_hold() {
    let tree = Tree::of_programs();
    unpack(&tree, "tree.tar.xz", "old");
    let table = |path: &str| tree.read(path).parse::<toml::Table>().unwrap();
    let mut source = String::new();
    for (header, entrypoints) in table("old/config/gpu/entrypoints.toml") {
        source += &format!("#include <{header}>\n");
        for (name, entrypoint) in entrypoints.as_table().unwrap() {
            // Any other type than the header's is an error, and so is a name that it lacks.
            let prototype = entrypoint["prototype"].as_str().unwrap();
            source += &format!(
                "_Static_assert(sizeof &{name}, \"\");\n#undef {name}\nextern {prototype};\n"
            );
        }
    }
    tree.write("declarations.c", source);
    let headers = packages::shared(&tree.llvm).join("include/nvptx64-nvidia-cuda");
    let flags = "--target=nvptx64-nvidia-cuda -nogpulib -nostdlibinc -fsyntax-only declarations.c";
    tree.tool("clang", flags).arg("-isystem").arg(headers).succeeds();

    let matrix = table("old/arch-matrix.toml");
    let today: toml::Table = include_str!("../../arch-matrix.toml").parse().unwrap();
    for kind in ["processors", "groups"] {
        for name in matrix[kind].as_table().unwrap().keys() {
            assert!(today[kind].get(name).is_some(), "--arch {name} is gone");
        }
    }
}
