//! Components: each is compiled alone, with its own flags, and `static` means what it says.

use crate::support::{Run, Tree};

const FILE: &str = "config/components.toml";
const LAST: &str = "libc/src/text/last.c";
const LENGTH: &str = "libc/src/text/length.c";
const RUN: &str = "package -v --arch host,sm_90,gfx90a --out out";

/// `length` is in `texts`, `last` in `ends`, and `is_digit` in neither.
fn divided() -> Tree {
    let tree = Tree::small();
    let text =
        "[components.texts]\nfunctions = [\"text.h\"]\n[components.ends]\nfunctions = [\"last\"]\n";
    tree.write(FILE, text);
    tree
}

/// The status of a program on the packaged host library that returns `expression`.
fn value_of(tree: &Tree, expression: &str) -> Option<i32> {
    tree.write("main.c", format!("#include <text.h>\nint main(void) {{ return {expression}; }}\n"));
    tree.tool("clang", "main.c -Iout/include/host out/lib/host/libc.a -o main").succeeds();
    std::process::Command::new(tree.path("main")).ran().code
}

/// Both functions count their calls in `count`, which `declaration` declares.
fn count_calls(tree: &Tree, declaration: &str) {
    for (path, head) in [(LAST, "char last"), (LENGTH, "size_t length")] {
        let function = format!("{head}(const char *text) {{ return ++count + !text; }}");
        tree.write(path, format!("#include <text.h>\n{declaration}\n{function}\n"));
    }
}

#[test]
fn an_edit_compiles_only_its_component() {
    let tree = divided();
    tree.cgpu(RUN).succeeds();
    assert_eq!(value_of(&tree, "last(\"ab\")"), Some(98));
    tree.edit(LAST, "- 1]", "- 2]");
    let ran = tree.cgpu(RUN).succeeds();
    let compiles = |name: &str| ran.stderr.matches(&format!("Compiling {name} for ")).count();
    assert_eq!(["ends", "texts", "others"].map(compiles), [3, 0, 0], "{ran}");
    assert_eq!(value_of(&tree, "last(\"ab\")"), Some(97));

    // An edit that changes no code goes no further.
    tree.edit(LAST, "- 2]", "- 2] /* a comment */");
    tree.cgpu(RUN).succeeds().says(&["Compiling ends for", "Fresh sm_90", "Fresh the tarball"]);
}

#[test]
fn a_component_has_its_own_flags() {
    let tree = divided();
    tree.write(FILE, tree.read(FILE) + "flags = [\"-DBACK=(1 + 1)\"]\n");
    tree.edit(LAST, "- 1]", "- BACK]");
    tree.write(LENGTH, format!("#ifdef BACK\n#error\n#endif\n{}", tree.read(LENGTH)));
    tree.cgpu(RUN).succeeds();
    assert_eq!(value_of(&tree, "last(\"ab\")"), Some(97));
    assert_eq!(tree.read("target/cgpu/compile_commands.json").matches("-DBACK").count(), 3);
}

#[test]
fn a_component_has_its_own_include_folders() {
    let tree = divided();
    tree.write(FILE, tree.read(FILE) + "include-folders = [\"my tables/\"]\nflags = [\"-g\"]\n");
    tree.write(LAST, format!("#include <sub/back.inc>\n{}", tree.read(LAST)));
    tree.edit(LAST, "- 1]", "- BACK]");
    for (back, value) in [(1, 98), (2, 97)] {
        tree.write("my tables/sub/back.inc", format!("#define BACK {back}\n"));
        tree.cgpu(RUN).succeeds();
        assert_eq!(value_of(&tree, "last(\"ab\")"), Some(value));
    }
    let archive = std::fs::read(tree.path("out/lib/host/libc.a")).unwrap();
    assert!(!String::from_utf8_lossy(&archive).contains("target/cgpu"), "-g recorded a build path");
}

#[test]
fn a_static_may_be_declared_in_a_header_and_defined_in_its_source() {
    let tree = Tree::small();
    tree.write("libc/internal/back.h", "static int back;\n");
    tree.write(
        LAST,
        format!("#include \"internal/back.h\"\nstatic int back = 2;\n{}", tree.read(LAST)),
    );
    tree.edit(LAST, "- 1]", "- back]");
    tree.cgpu(RUN).succeeds();
    assert_eq!(value_of(&tree, "last(\"ab\")"), Some(97));
}

#[test]
fn two_statics_of_one_name_are_two_variables_or_are_refused() {
    let declarations = [
        "static int count;",
        "long static other, count;",
        "#define COUNTER(name) static int name\nCOUNTER(count);",
    ];
    for declaration in declarations {
        let tree = Tree::small();
        count_calls(&tree, declaration);
        for command in ["build --arch sm_90", "build --arch host", RUN] {
            tree.cgpu(command).fails(&[LAST, LENGTH, "static `count`", "help: "]);
        }
        let tree = divided();
        count_calls(&tree, declaration);
        tree.cgpu(RUN).succeeds();
        assert_eq!(value_of(&tree, "(last(\"\"), last(\"\"), length(\"\"))"), Some(1));
    }
}

#[test]
fn state_in_a_header_is_one_variable_or_is_refused() {
    let headers = [
        "static int count;",
        "static inline int *place(void) { static int count; return &count; }\n#define count (*place())",
    ];
    for header in headers {
        let tree = divided();
        tree.write("libc/internal/state.h", format!("#pragma once\n{header}\n"));
        count_calls(&tree, "#include \"internal/state.h\"");
        tree.cgpu(RUN).fails(&["`ends` and `texts`", "`count`", "libc/internal/state.h", "help: "]);
        tree.edit(FILE, "[\"last\"]", "[]");
        tree.cgpu(RUN).succeeds();
        assert_eq!(value_of(&tree, "(last(\"\"), last(\"\"), length(\"\"))"), Some(3));
    }
}

#[test]
fn a_mistake_in_the_list_gets_its_line_and_cure() {
    let cases = [
        (
            "[\"last\"]",
            "[\"text.h\"]",
            "components.toml:4: `text.h` is repeated; it is also in `texts`",
        ),
        (
            "components.ends",
            "components.\"../ends\"",
            "components.toml:3: \"../ends\" is not allowed",
        ),
        ("functions = [\"last\"]", "function = []", "did you mean `functions`?"),
        ("functions = [\"last\"]", "flags = [\"O3\"]", "write one flag"),
        ("functions = [\"last\"]", "flags = [\"-Ilibc\"]", "use `include-folders`"),
        ("functions = [\"last\"]", "flags = [\"-include/a.h\"]", "use `include-folders`"),
        ("\"last\"]", "\"last\"]\ninclude-folders = [\"../a\"]", "a folder inside the tree"),
        ("\"last\"]", "\"last\"]\ninclude-folders = [\"absent\"]", "make that folder"),
    ];
    for (old, new, message) in cases {
        let tree = divided();
        tree.edit(FILE, old, new);
        tree.cgpu("build --arch host").fails(&[message, "help: "]);
    }
    let tree = divided();
    tree.edit(FILE, "\"last\"", "\"lats\"");
    tree.cgpu("build --arch host")
        .succeeds()
        .says(&["components.toml:4: ", "did you mean `last`?"]);
}
