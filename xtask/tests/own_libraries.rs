//! `package --library`: the description, what it refuses, the cache and the shards.
//! offload/own_libraries.rs calls such libraries from kernels.

use serde_json::{Value, json};

use crate::support::{Run, Tree};

const DESCRIPTION: &str = r#"name = "mine"
version = "2.1"
sources = ["src/*.c"]
headers = ["include/mine.h"]
include-folders = ["include"]
defines = ["FACTOR=2"]
"#;

const FILE: &str = "my library/mine.toml";
const WITH: &str = "--library 'my library/mine.toml'";

/// A small tree, and a library that calls one of its functions.
fn tree() -> Tree {
    let tree = Tree::small();
    tree.write(FILE, DESCRIPTION);
    for (path, text) in [
        ("include/mine.h", "int doubled(const char *text);\n"),
        ("src/inner.h", "#define MORE 0\n"),
        ("src/scale.c", "#include \"inner.h\"\nint scale(int n) { return n * FACTOR + MORE; }\n"),
        (
            "src/doubled.c",
            "#include <mine.h>\n#include <text.h>\nint scale(int);\nconst char when[] = __TIME__;\n\
             int doubled(const char *text) { return scale(length(text)); }\n",
        ),
    ] {
        tree.write(format!("my library/{path}"), text);
    }
    tree
}

#[test]
fn a_bad_description_is_refused_with_its_line_and_a_cure() {
    let tree = tree();
    let package = |options: &str| tree.cgpu(&format!("package --arch sm_90 {options}"));
    for (old, new, line, cause, cure) in [
        ("name = \"mine\"\n", "", 1, "missing key `name`", "add it"),
        ("\"mine\"", "\"Mine\"", 1, "\"Mine\" is not allowed", "lower-case letters"),
        ("\"mine\"", "\"c\"", 1, "\"c\" is not allowed", "cgpu's own files"),
        ("\"2.1\"", "\"2 1\"", 2, "\"2 1\" is not allowed", "write one word"),
        ("\"2.1\"", "2.1", 2, "expected a string", "docs/own-libraries.md"),
        ("sources", "source", 3, "unknown key `source`", "`sources`"),
        ("src/*.c", "lib/*.c", 3, "there is no file", "correct the path, which starts from"),
        ("src/*.c", "src/***", 3, "wildcards", "write a pattern"),
        ("[\"src/*.c\"]", "[]", 3, "`sources` has no file", "add one"),
        ("defines = [\"FACTOR=2\"]", "exclude = [\"*/*.h\"]", 4, "`headers` has no", "add one"),
        ("[\"include\"]", "[\"headers\"]", 5, "there is no folder", "correct the path"),
        ("FACTOR", "-DFACTOR", 6, "is not allowed", "with no -D"),
        ("defines = [\"FACTOR=2\"]", "flags = [\"-Isrc\"]", 6, "-Isrc", "`include-folders`"),
    ] {
        tree.write(FILE, DESCRIPTION);
        tree.edit(FILE, old, new);
        let ran = package(WITH).fails(&[&format!("{FILE}:{line}: "), cause]);
        assert!(ran.stderr.split_once("help: ").is_some_and(|it| it.1.contains(cure)), "{ran}");
    }
    tree.write(FILE, DESCRIPTION);
    package(&format!("{WITH} {WITH}")).fails(&["both describe `mine`", "help: "]);
    for path in ["lost.toml", "libc"] {
        package(&format!("--library {path}")).fails(&[&format!("no file {path}"), "help: "]);
    }
}

#[test]
fn what_cannot_be_linked_or_run_is_refused_with_its_file() {
    let tree = tree();
    let package = |arch: &str, source: &str| {
        tree.write("my library/src/odd.c", source);
        tree.cgpu(&format!("package --arch {arch} {WITH} --out out"))
    };
    let thread_local = "int count(void) { static _Thread_local int calls; return ++calls; }";
    let ordered = "int next(_Atomic int *count) { return ++*count; }";
    let circle = "extern void *b; void *a = &b, *b = &b;";
    for (arch, source, message) in [
        ("sm_90", "int lost(void); int f(void) { return lost(); }", "src/odd.c needs `lost`"),
        ("host", "extern int lost; int f(void) { return lost; }", "src/odd.c needs `lost`"),
        (
            "gfx90a",
            "int scale(int n) { return n; }",
            "src/odd.c and src/scale.c both define `scale`",
        ),
        ("sm_90", thread_local, "`count.calls` in src/odd.c uses thread-local storage"),
        ("gfx90a", thread_local, "`count.calls` in src/odd.c uses thread-local storage"),
        (
            "sm_90",
            "volatile int n; __attribute__((constructor)) void first(void) { n = 1; }",
            "`first` in src/odd.c runs as a constructor",
        ),
        (
            "gfx90a",
            "int f(int n) { static void *to[] = {&&a, &&b, &&c}; goto *to[n]; a: return 1; b: return 5; c: return 2; }",
            "in src/odd.c uses a computed goto",
        ),
        (
            "sm_90",
            "int f(int n) { volatile int *row = __builtin_alloca(n); return row[1] = n; }",
            "`f` in src/odd.c uses alloca or an array of variable length",
        ),
        (
            "gfx90a",
            "int f(int n) { volatile int row[n]; return row[1] = n; }",
            "`f` in src/odd.c uses alloca or an array of variable length",
        ),
        ("sm_90", ordered, "`next` in src/odd.c orders atomic operations"),
        (
            "gfx90a",
            "double f(double x) { return __builtin_sin(x); }",
            "`f` in src/odd.c calls the compiler's own form of a math function",
        ),
        ("sm_90", circle, "`b` in src/odd.c starts out in a circle of pointers"),
    ] {
        package(arch, source).fails(&[message, "help: "]);
        assert!(!tree.path("out").exists());
    }

    // Only what the class cannot have is refused, and only if the code has it.
    package("host", thread_local).succeeds();
    package("gfx90a", &[ordered, circle].concat()).succeeds();
    let harmless = "static __thread int unused; int release;\n\
                    const char text[] = \" c\", more[] = \"@more seq_cst blockaddress( thread_local\";";
    package("sm_90", harmless).succeeds();
}

#[test]
fn so_is_setjmp() {
    let tree = tree();
    tree.write(
        "my library/src/doubled.c",
        "#include <setjmp.h>\nint f(jmp_buf to) { return setjmp(to); }",
    );
    tree.real(&format!("package --arch sm_90 --entrypoints setjmp {WITH} --out out"))
        .fails(&["`f` in src/doubled.c calls setjmp or longjmp", "help: "]);
}

#[test]
fn an_edit_rebuilds_only_what_it_reaches() {
    let tree = tree();
    let package = || tree.cgpu(&format!("package --arch gfx90a {WITH} --out out/package"));
    package().succeeds();
    for (path, old, new, compiled) in [
        ("src/inner.h", "0", "1", &["src/scale.c"][..]),
        ("mine.toml", "FACTOR=2", "FACTOR=3", &["src/doubled.c", "src/scale.c"]),
        ("mine.toml", "2.1", "2.2", &[]),
    ] {
        let before = tree.snapshot("out");
        tree.edit(&format!("my library/{path}"), old, new);
        let ran = package().succeeds();
        for source in ["src/doubled.c", "src/scale.c"] {
            let line = format!("Compiling {source} of mine");
            assert_eq!(ran.stderr.contains(&line), compiled.contains(&source), "{ran}");
        }
        assert_ne!(before, tree.snapshot("out"), "{ran}");
    }
    let ran = package().succeeds().says(&["Fresh"]);
    assert!(!ran.stderr.contains("Compiling"), "{ran}");

    let incremental = tree.snapshot("out");
    package().args(["--target-dir", "clean"]).succeeds();
    assert_eq!(incremental, tree.snapshot("out"));
}

#[test]
fn merged_shards_are_the_bytes_of_one_machine() {
    let (merger, machine) = (tree(), tree());
    let options = format!("package --arch sm_90,gfx90a --nvcc --ptxas none {WITH}");
    let shard = |options: &str, index, name: &str| {
        let mut shard = machine.cgpu(&format!("{options} --shard {index}/2 --out"));
        shard.arg(merger.path(name)).succeeds();
    };
    shard(&options, 1, "a");
    shard(&options, 2, "b");
    shard(&options.replace(WITH, ""), 2, "without");
    machine.cgpu(&format!("{options} --out out/package")).succeeds();

    let merge = |more: &str| merger.cgpu(&format!("package --ptxas none --out out/package {more}"));
    let ran = merge("--from a b").succeeds();
    assert!(!ran.stderr.contains("Compiling src/"), "{ran}");
    assert_eq!(merger.snapshot("out"), machine.snapshot("out"));

    merge("--from a without").fails(&["in without comes from a different setting of --library"]);
    std::fs::rename(merger.path("my library"), merger.path("moved")).unwrap();
    merge("--from a b").fails(&[FILE, "help: give --library"]);
    merge("--from a b --library moved/mine.toml").succeeds();
    assert_eq!(merger.snapshot("out"), machine.snapshot("out"));
    merger.edit("moved/src/inner.h", "0", "1");
    merge("--from a b --library moved/mine.toml").fails(&["state of the sources of --library"]);
}

#[test]
fn a_library_adds_its_files_to_a_package_and_to_a_prefix() {
    let tree = tree();
    let package = |more: &str| tree.cgpu(&format!("package --arch sm_90,host {more}")).succeeds();
    package("--out before");
    package(&format!("{WITH} --out with"));
    package("--out after");
    let (without, with) = (tree.snapshot("before"), tree.snapshot("with"));
    assert_eq!(without, tree.snapshot("after"));
    assert!(without.keys().all(|path| with.contains_key(path)));
    let changed = with.iter().filter(|(path, sum)| without.get(*path) != Some(sum));
    assert_eq!(
        Vec::from_iter(changed.map(|(path, _)| path.to_str().unwrap())),
        [
            "include/cgpu/cgpu-support/guard.h",
            "include/cgpu-libraries/mine/cgpu-originals/include/mine.h",
            "include/cgpu-libraries/mine/mine.h",
            "lib/host/libmine.a",
            "lib/libmine-gpu.a",
            "lib/nvptx64-nvidia-cuda/libmine.a",
            "lib/pkgconfig/mine-cuda.pc",
            "lib/pkgconfig/mine-hip.pc",
            "lib/pkgconfig/mine-openmp.pc",
            "manifest.json",
        ]
    );
    let manifest = |path| serde_json::from_str::<Value>(&tree.read(path)).unwrap();
    assert_eq!(manifest("with/manifest.json")["libraries"], json!({"mine": "2.1"}));
    assert_eq!(manifest("before/manifest.json").get("libraries"), None);

    // What its header does not name is its own.
    let ran = tree.bare("inspect with.tar.gz").succeeds().prints(&["doubled", "length"]);
    assert!(!ran.stdout.contains("scale"), "{ran}");

    tree.cgpu(&format!("install --arch sm_90,host {WITH} --prefix prefix")).succeeds();
    tree.bare("verify prefix").succeeds();
    tree.bare("install --package before --prefix prefix").succeeds();
    assert!(!tree.path("prefix/lib/libmine-gpu.a").exists());
    tree.bare("install --package with.tar.gz --prefix prefix").succeeds();
    tree.write("prefix/lib/libmine-gpu.a", "");
    tree.bare("verify prefix").fails(&["lib/libmine-gpu.a has changed"]);
    tree.edit("with/manifest.json", "\"2.1\"", "\"2.2\"");
    tree.bare("verify with").fails(&["what it says of the package has changed"]);
}
