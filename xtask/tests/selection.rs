//! `--arch` and `--entrypoints`.

use serde_json::json;

use crate::need;
use crate::support::{CLANG_22, Llvm, Run, Tree, sample};

fn built(tree: &Tree, options: &str, what: &str) -> serde_json::Value {
    let ran = tree.cgpu(&format!("build --message-format json {options}")).succeeds();
    ran.events("finished")[0][what].clone()
}

#[test]
fn lists_are_read_as_people_write_them() {
    let tree = Tree::small();
    for list in [
        "sm_90,gfx90a",
        "'GFX90A; SM_90;'",
        "gfx90a sm_90",
        "sm_90 --arch gfx90a,sm_90",
        "' sm_90 ,, gfx90a '",
    ] {
        assert_eq!(
            built(&tree, &format!("--arch {list}"), "processors"),
            json!(["sm_90", "gfx90a"]),
            "{list}"
        );
    }
    assert_eq!(
        built(&tree, "--arch host,gfx90a:XNACK+:sramecc-,Hopper", "processors"),
        json!(["sm_90", "sm_90a", "gfx90a:sramecc-:xnack+", "host"])
    );
}

#[test]
fn a_bad_name_gets_a_suggestion() {
    let tree = Tree::small();
    for (options, cure) in [
        ("--arch sm90", "did you mean `sm_90`?"),
        ("--arch 8.6", "did you mean `sm_86`?"),
        ("--arch compute_80", "did you mean `sm_80`?"),
        ("--arch nvidea", "did you mean `nvidia`?"),
        ("--arch tpu", "arch-matrix.toml lists them"),
        ("--arch ,", "names no processor"),
        ("--arch gfx90a:xnack", "with + or - after it"),
        ("--arch gfx90a:xnack+:xnack-", "at most once"),
        ("--arch gfx1100:xnack+", "has no target features"),
        ("--arch sm_120", "Clang 19.1.7 does not know sm_120; Clang 20 or 21 or 22 or 23 does"),
        ("--arch blackwell", "--llvm-version"),
        ("--entrypoints lenght", "did you mean `length`?"),
        ("--entrypoints texts.h", "did you mean `text.h`?"),
        ("--entrypoints ''", "names no function"),
    ] {
        tree.cgpu(&format!("build {options}")).fails(&[cure, "help: "]);
    }
}

#[test]
fn a_group_leaves_out_what_this_clang_does_not_know() {
    let tree = Tree::small().with(&need!(Llvm::find(CLANG_22)));
    let ran = tree.cgpu("build --arch cdna --message-format json").succeeds();
    assert_eq!(
        ran.events("finished")[0]["processors"],
        json!(["gfx908", "gfx90a", "gfx942", "gfx950"])
    );
    ran.says(&["leaving out 2 processors that Clang 22.1.8 does not know: gfx940, gfx941"]);
    tree.cgpu("build --arch cdna,gfx940").fails(&["Clang 19 or 20 does"]);
}

#[test]
fn entrypoints_bring_what_they_need() {
    let tree = Tree::small();
    tree.edit("libc/src/text/last.c", "length(text)", "(&length)(text)");
    for (list, expected) in [
        ("length", json!(["length"])),
        ("last", json!(["length", "last"])),
        ("'<digit.h>; length'", json!(["length", "is_digit"])),
        ("text.h", json!(["length", "last"])),
    ] {
        assert_eq!(
            built(&tree, &format!("--arch sm_90 --entrypoints {list}"), "functions"),
            expected
        );
    }
}

/// `package` refuses an unresolved symbol, so this shows that no need was missed.
#[test]
fn each_real_header_packages_alone() {
    let tree = Tree::whole();
    let entrypoints: toml::Table = tree.read("config/gpu/entrypoints.toml").parse().unwrap();
    assert!(entrypoints.len() > 20);
    for header in sample(3, entrypoints.keys()) {
        tree.cgpu(&format!("package --arch host --entrypoints {header}")).succeeds();
    }
}
