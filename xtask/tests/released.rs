//! What users stored with the first release keeps working.

use std::process::Command;

use crate::support::{Run, Tree, checkout};

/// The tree that its `init` wrote, with two functions of a user's that share a variable.
fn users_tree() -> Tree {
    let tree = Tree::of_programs();
    let packed = checkout("xtask/tests/fixtures/release-0.1.0/tree.tar.xz");
    std::fs::create_dir(tree.path("mine")).unwrap();
    Command::new("tar").arg("-xf").arg(packed).current_dir(tree.path("mine")).succeeds();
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
