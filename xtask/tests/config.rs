//! The TOML files: bad ones are refused with file, line and cure, and odd but good ones just work.

use std::process::Command;

use crate::support::{CGPU, Run, Tree};

const BUILD: &str = "config/build.toml";
const MATRIX: &str = "arch-matrix.toml";
const HEADERS: &str = "config/gpu/headers.toml";
const ENTRYPOINTS: &str = "config/gpu/entrypoints.toml";

#[test]
fn a_mistake_gets_its_file_line_and_cure() {
    let repeated = "length = { prototype = \"int length(void)\" }\nis_digit =";
    let cases = [
        (BUILD, "full-build", "full-bild", "did you mean `full-build`?"),
        (BUILD, "full-build", "full_build", "did you mean `full-build`?"),
        (BUILD, "\"19.1.7\"", "\"19\"", "three numbers"),
        (BUILD, "\"19.1.7\"", "19.1.7", "correct `llvm-version = 19.1.7`"),
        (BUILD, "= true", "= \"yes\"", "expected a boolean"),
        (BUILD, "\"22.1.8\"", "\"19.1.7\"", "19.1.7 is repeated"),
        (BUILD, "\"22.1.8\"", "\"17.0.6\"", "too old"),
        (MATRIX, "wavefront = 32", "wavefrnt = 32", "did you mean `wavefront`?"),
        (MATRIX, "wavefront = 32", "wavefront = 48", "write 32 or 64"),
        (MATRIX, "vendor = \"amd\"", "vendor = \"AMD\"", "did you mean `amd`?"),
        (MATRIX, "\"sm_86\"", "\"sm86\"", "did you mean `sm_86`?"),
        (MATRIX, "\"sm_86\"", "\"sm_80\"", "`sm_80` is repeated"),
        (MATRIX, "sm_37 =", "sm_35 =", "`sm_35` is repeated"),
        (MATRIX, "sm_37 =", "\"../x\" =", "lower-case letters"),
        (MATRIX, "hopper =", "all =", "choose another name"),
        (MATRIX, "ptx = \"6.3\", ", "", "give `ptx` for NVIDIA"),
        (MATRIX, "ptx = \"6.3\"", "ptx = \"6 -o x\"", "like \"7.8\""),
        (HEADERS, "about = \"Text\"", "abuot = \"Text\"", "did you mean `about`?"),
        (HEADERS, "stddef = [\"size_t\"]", "types = [\"size_t\"]", "define it under [types]"),
        (HEADERS, "\"10\"", "\"10\\n#include <evil.h>\"", "on one line"),
        (HEADERS, "\"10\"", "'10 \\'", "on one line"),
        (HEADERS, "\"digit.h\"", "\"../digit.h\"", "name a header like"),
        (ENTRYPOINTS, "{ prototype", "{ prototyp", "did you mean `prototype`?"),
        (ENTRYPOINTS, "[\"digit.h\"]", "[\"digits.h\"]", "did you mean `digit.h`?"),
        (ENTRYPOINTS, "last =", "length =", "`length` is repeated"),
        (ENTRYPOINTS, "is_digit =", repeated, "is repeated; it is also at"),
        (ENTRYPOINTS, "int is_digit(", "int isdigit(", "one C declaration of `is_digit`"),
        (ENTRYPOINTS, "int character)", "int c); int evil(void)", "one C declaration"),
        (
            ENTRYPOINTS,
            "last = { prototype = \"char last",
            "lost = { prototype = \"char lost",
            "did you mean `last`?",
        ),
    ];
    refuses(&cases);
}

#[test]
fn so_does_one_about_a_format_a_supplement_or_a_target() {
    let (about, digit, row) = ("about = \"Digits\"", "\"digit.h\"]", "character)\"");
    let with = |key: &str| format!("{row}, {key}");
    let supplement = |keys: &str| format!("supplements = [{{ {keys} }}]");
    refuses(&[
        (BUILD, "format = 2", "format = 3\nlater-key = 1", "install a later cgpu"),
        (BUILD, "format = 2", "format = 0", "write `format = 2`"),
        (BUILD, "format = 2", "format = 'two'", "correct `format = 'two'`"),
        (HEADERS, digit, "'/digit.h']", "name a header like"),
        (HEADERS, digit, "'sys/../digit.h']", "name a header like"),
        (HEADERS, digit, "'sys//digit.h']", "name a header like"),
        (HEADERS, digit, "'TEXT.h']", "differ by more than case"),
        (HEADERS, digit, "\"digit.h\"]\nheap-declared-in = ['text.h']", "<text.h> is also made"),
        (
            HEADERS,
            "[headers.\"text.h\"]",
            "headers.'a/b.h'.in-cplusplus = true\n[headers.'text.h']",
            "remove `in-cplusplus`",
        ),
        (HEADERS, "[headers", "linked-only-symbols = ['a b']\n[headers", "use a C identifier"),
        (HEADERS, about, "heap-called-in = ['../new']", "name a header like"),
        (HEADERS, "\"10\"", "10", "a table of strings for `nvidia`, `amd` and `host`"),
        (HEADERS, "\"10\"", "{ nvidia = '1', amd = '2' }", "missing key `host`"),
        (HEADERS, "\"10\"", "{ nvida = '1' }", "did you mean `nvidia`?"),
        (HEADERS, "\"10\"", "{ nvidia = '1', amd = '2 //', host = '3' }", "with no comment"),
        (
            HEADERS,
            about,
            &supplement("file = 'features.h', place = 'linkd'"),
            "did you mean `linked`?",
        ),
        (HEADERS, about, &supplement("file = 'features.h'"), "missing key `place`"),
        (HEADERS, about, &supplement("file = '../x.h', place = 'direct'"), "within libc/include"),
        (
            HEADERS,
            about,
            &supplement("file = 'feature.h', place = 'after'"),
            "did you mean `features.h`?",
        ),
        (
            HEADERS,
            about,
            &(supplement("file = 'features.h', place = 'after'") + "\nwrapped = false"),
            "is for a wrapper",
        ),
        (ENTRYPOINTS, row, &with("format = 'print'"), "did you mean `printf`?"),
        (ENTRYPOINTS, row, &with("format = 'printf'"), "a string and then `...`"),
        (ENTRYPOINTS, row, &with("feature-macro = '1 || A'"), "use a C identifier"),
        (ENTRYPOINTS, row, &with("only-releases = true"), "`only-releases` needs a `symbol`"),
        (ENTRYPOINTS, row, &with("nvcc-by-hand = true"), "`nvcc-by-hand` needs a `symbol`"),
        (ENTRYPOINTS, row, &with("needs-server = 1"), "expected a boolean"),
        (ENTRYPOINTS, row, &with("linked_only = true"), "did you mean `linked-only`?"),
        (
            ENTRYPOINTS,
            "(int character)\"",
            "\", cplusplus-linkage = true",
            "a function's prototype",
        ),
        (ENTRYPOINTS, "int is_digit(", "int (*is_digit(", "one C declaration of `is_digit`"),
    ]);
}

/// Each case is a file, a text in it, what replaces that, and a part of the message.
fn refuses(cases: &[(&str, &str, &str, &str)]) {
    let tree = Tree::small();
    for &(file, old, new, cure) in cases {
        let original = tree.read(file);
        let line = original[..original.find(old).expect(old)].matches('\n').count() + 1;
        tree.edit(file, old, new);
        let ran =
            tree.cgpu("build --arch sm_90").fails(&[&format!("{file}:{line}: "), "help: ", cure]);
        assert!(!ran.stderr.contains("Compiling"), "{ran}");
        tree.write(file, original);
    }
}

#[test]
fn a_supplement_that_needs_an_unknown_function_gets_a_note() {
    let (tree, about) = (Tree::small(), "about = \"Digits\"");
    let row = "supplements = [{ file = 'features.h', place = 'after', needs = ['isdigit'] }]";
    tree.edit(HEADERS, about, row);
    tree.cgpu("build --arch host")
        .succeeds()
        .says(&["headers.toml:6: ", "did you mean `is_digit`?"]);
}

#[test]
fn an_entrypoint_needs_its_header_on() {
    let tree = Tree::small();
    tree.edit(HEADERS, "about = \"Digits\"", "enabled = false");
    tree.cgpu("build").fails(&[
        "entrypoints.toml:6: `is_digit`",
        "headers.toml:5",
        "enabled = true",
    ]);

    tree.edit(ENTRYPOINTS, "is_digit =", "# is_digit =");
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    assert!(tree.path("out/include/nvptx64-nvidia-cuda/text.h").exists());
    assert!(!tree.path("out/include/nvptx64-nvidia-cuda/digit.h").exists());
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let tree = Tree::small();
    tree.edit(HEADERS, "[headers.\"digit.h\"]", "[types]\npair = '''\ntypedef struct {\n  int a;\n} pair;\n'''\n[headers.\"digit.h\"]\ntypes = [\"pair\"]");
    tree.cgpu("package --arch sm_90 --out plain").succeeds();
    for file in [BUILD, MATRIX, HEADERS, ENTRYPOINTS] {
        tree.write(file, format!("\u{feff}{}", tree.read(file).replace('\n', "\r\n")));
    }
    tree.cgpu("package --arch sm_90 --out windows").succeeds();
    assert_eq!(tree.snapshot("plain"), tree.snapshot("windows"));
}

#[test]
fn a_description_stays_a_comment() {
    let tree = Tree::small();
    tree.edit(HEADERS, "\"Digits\"", "\"*/*/\\n#error injected \\\\\"");
    let ran = tree.cgpu("build --arch sm_90").succeeds();
    assert!(!ran.stderr.contains("warning"), "{ran}");
}

#[test]
fn files_that_cannot_be_read_are_named() {
    let tree = Tree::small();
    tree.write(HEADERS, b"# ok\n# caf\xe9\n");
    tree.cgpu("build").fails(&["headers.toml:2: ", "save the file as UTF-8"]);
    tree.write(HEADERS, "#".repeat(5 << 20));
    tree.cgpu("build").fails(&["headers.toml is over the limit of 4 MiB"]);
    std::fs::remove_file(tree.path(HEADERS)).unwrap();
    tree.cgpu("build").fails(&["headers.toml", "No such file"]);
    tree.cgpu("build --root libc").fails(&["has no arch-matrix.toml", "--root"]);
}

#[test]
fn too_many_entrypoints_are_refused() {
    let tree = Tree::small();
    let rows: String =
        (0..20_001).map(|n| format!("f{n}.prototype = \"int f{n}(void)\"\n")).collect();
    tree.write(ENTRYPOINTS, format!("[\"text.h\"]\n{rows}"));
    tree.cgpu("build").fails(&["entrypoints.toml:20002: ", "more than 20000 entrypoints"]);
}

/// Each file is under 4 MiB. The last two are just within the limits, and have only unknown keys.
#[test]
fn no_file_takes_much_memory() {
    let lines = |count, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let (tables, tokens) = ("more than 50000 tables", "more than 1000000 tokens");
    let releases = lines(1001, &|n| format!("'19.1.{n}',"));
    let tree = Tree::small();
    for (text, cause) in [
        (lines(24_000, &|n| format!("k{n}{}=1\n", ".a".repeat(77))), "8 dots in a key"),
        (lines(150_000, &|n| format!("k{n}{}=1\n", ".a".repeat(8))), tables),
        (lines(300_000, &|n| format!("k{n}={{a=1}}\n")), tables),
        (lines(300_000, &|n| format!("[[k{n}]]\n")), tables),
        (format!("k={}", "[".repeat(4_000_000)), tables),
        (format!("k=[{}]", "1,".repeat(2_000_000)), tokens),
        ("\n".repeat(4_000_000), tokens),
        (
            format!("llvm-version='19.1.7'\nfull-build=true\ntested-llvm-versions=[{releases}]"),
            "more than 1000 releases",
        ),
        (format!("k={}1{}", format!("{{{}a=", "a.".repeat(8)).repeat(80), "}".repeat(80)), "`k`"),
        (
            lines(49_999, &|n| format!("k{n}.a=1\n")) + &format!("z=[{}]", "1,".repeat(349_000)),
            "unknown key",
        ),
    ] {
        tree.write(BUILD, text);
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -v 262144; exec \"$0\" functions", CGPU]);
        limited.current_dir(&tree.root).fails(&["build.toml:", cause, "help: "]);
    }
}
