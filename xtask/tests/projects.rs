//! Other people's projects, unchanged, built by their own makefiles with `cgpu cc` as the compiler.
//! Each does a job on the host form and in the interpreter, and must print what it does on glibc.

use crate::need;
use crate::support::{CLANG_19, Run, Tree, checkout, tool};

/// The jobs read `$TEXT`.
fn works_as_on_glibc(sources: &str, build: &str, job: &str, expected: &[&str]) {
    need!(tool(CLANG_19, "make"));
    let sources = need!(tool(CLANG_19, sources));
    let tree = Tree::of_compiler();
    tree.write("job", job);
    let output = |folder: &str, compiler: &str, level: &str, start: &str| {
        let script =
            format!("cp -R \"$SOURCES\" {folder}; cd {folder}; ({build}) >&2; {start} ../job");
        let mut shell = tree.shell(&script);
        shell.env("SOURCES", &sources).env("CC", compiler).env("LEVEL", level);
        shell.env("TEXT", checkout("LICENSE")).env("CGPU_TIMEOUT", "200").succeeds()
    };
    // Only the GPU's build is optimised, to save time.
    let on_glibc = output("glibc", "clang", "-O0", "sh -e").prints(expected).stdout;
    assert_eq!(output("host", "cgpu cc --arch host", "-O0", "sh -e").stdout, on_glibc);
    let interpreted = output("amd", "cgpu cc --arch gfx90a", "-O1", "cgpu interpret sh -- -e");
    assert_eq!(interpreted.stdout, on_glibc);
    // With neither the interpreter nor a GPU, none of it runs.
    tree.shell("cd amd; sh -e ../job")
        .env("HIP_VISIBLE_DEVICES", "-1")
        .env("TEXT", checkout("LICENSE"))
        .fails(&["needs gfx90a"]);
}

#[test]
fn zlib_is_configured_and_compresses() {
    works_as_on_glibc(
        "zlib-source",
        r#"CFLAGS="$LEVEL -w" ./configure --static; make -j2 minigzip"#,
        r#"./minigzip -9 < "$TEXT" > text.gz; cksum text.gz; ./minigzip -d text.gz; cat text"#,
        &["text.gz", "Apache License"],
    );
}

#[test]
fn lz4_compresses() {
    works_as_on_glibc(
        "lz4-source",
        r#"make -C programs CC="$CC" CFLAGS=$LEVEL lz4"#,
        r#"for level in 1 9; do programs/lz4 -q -$level "$TEXT" $level.lz4; done
           cksum 1.lz4 9.lz4; programs/lz4 -dc 9.lz4"#,
        &["9.lz4", "Apache License"],
    );
}

#[test]
fn cjson_prints_documents() {
    works_as_on_glibc(
        "cjson-source",
        r#"make -j2 CC="$CC $LEVEL -std=c89" static shared tests"#,
        "./cJSON_test",
        &["SAN FRANCISCO", "-122.3959"],
    );
}

#[test]
fn lua_runs_a_script() {
    works_as_on_glibc(
        "lua-source",
        r#"make -j2 -C src CC="$CC" MYCFLAGS=$LEVEL lua"#,
        r#"CGPU_STACK=65536 src/lua ../job.lua "$TEXT""#,
        &["primes\t1548136", "errors\t20", "done"],
    );
}
