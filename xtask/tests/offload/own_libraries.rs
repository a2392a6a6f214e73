//! Kernels call the libraries of `package --library`, through their own headers.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::build::Language::{self, *};
use super::build::{Build, fixture};
use super::kept::Trial;
use super::packages;
use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout, tool};

/// A package with tally, and with lz4 if its sources are here. Beside it are the host's copies.
fn package() -> &'static Path {
    static PACKAGE: OnceLock<PathBuf> = OnceLock::new();
    PACKAGE.get_or_init(|| {
        let (llvm, folder) = (Llvm::pinned(), packages::work().join("own libraries"));
        let mut package = packages::command(&llvm, "sm_90,gfx90a", &folder.join("package"));
        std::fs::create_dir_all(&folder).unwrap();
        let for_host = |name: &str| {
            let mut clang = llvm.command("clang");
            clang.args(["-w", "-fPIC", "-r", "-o"]).arg(folder.join(name));
            clang
        };

        package.arg("--library").arg(fixture("tally/tally.toml"));
        for_host("tally.o")
            .args(["-Iinclude", "-DTALLY_BASE=40", "-DTALLY_PRIVATE_HEADER=\"private.h\""])
            .args(["src/numbers.c", "src/text.c"])
            .current_dir(fixture("tally"))
            .succeeds();

        if let Some(sources) = tool(CLANG_19, "lz4-source") {
            // CARGO_TARGET_DIR moves the sources.
            let example = std::fs::read_to_string(checkout("examples/lz4/lz4.toml")).unwrap();
            let usual = "../../target/cgpu-tools/lz4-source";
            assert!(example.contains(usual) && sources.ends_with("cgpu-tools/lz4-source"));
            let moved = example.replace(usual, sources.to_str().unwrap());
            std::fs::write(folder.join("lz4.toml"), moved).unwrap();
            package.arg("--library").arg(folder.join("lz4.toml"));
            for_host("lz4.o").arg(sources.join("lib/lz4.c")).succeeds();
        }
        package.succeeds();
        folder.join("package")
    })
}

/// With the flags of the library's own pkg-config file, and the host's copy of it.
fn with(library: &str, language: Language, processor: &str) -> Option<Build> {
    let build = Build::with_package(language, &Llvm::pinned(), processor, package())?;
    let mut build = build.with_library(library, package())?;
    std::fs::copy(package().with_file_name(format!("{library}.o")), build.path("host.o")).unwrap();
    let to_linker = if language == Nvcc { "-Xlinker=" } else { "-Wl," };
    build.libs.extend([format!("{to_linker}host.o"), "-lm".to_owned()]);
    Some(build)
}

#[test]
fn a_library_serves_every_language() {
    for (language, processor) in
        [(OpenMp, "sm_90"), (Cuda, "sm_90"), (Nvcc, "sm_90"), (Hip, "gfx90a")]
    {
        need!(with("tally", language, processor)).works("-O2", &fixture("tally_calls.cpp"));
    }
}

#[test]
fn and_direct_programs() {
    let tree = Tree::of_compiler();
    tree.write("main.c", "#include <tally.h>\nint main(void) { puts(tally_format(\"%d on the %s\", tally_add(2), tally_side)); }");
    let script = r#"cgpu cc --arch gfx90a -O1 main.c -I"$PACKAGE/include/cgpu-libraries/tally" \
        -L"$PACKAGE/lib/amdgcn-amd-amdhsa" -ltally; cgpu interpret ./a.out"#;
    tree.shell(script).env("PACKAGE", package()).succeeds().prints(&["42 on the device"]);
}

#[test]
fn its_header_alone_stops_a_compile_for_a_missing_processor() {
    let build = need!(with("tally", Cuda, "sm_80"));
    std::fs::write(build.path("alone"), "#include <tally/rows.h>\n").unwrap();
    build.compile("--offload-device-only -nogpuinc -E -o /dev/null", &build.path("alone")).fails(
        &["no code for this processor", "--library tally.toml --nvcc --arch sm_90,gfx90a,sm_80"],
    );
}

#[test]
fn each_thread_of_the_example_decompresses_a_block() {
    need!(tool(CLANG_19, "lz4-source"));
    for (language, processor, flags, output) in [
        (Nvcc, "sm_90", "-O2", "4096 of 4096 blocks"),
        (Cuda, "sm_90", "-O2", "4096 of 4096 blocks"),
        (Hip, "gfx90a", "-O2 -DBLOCKS=70", "70 of 70 blocks"),
    ] {
        let build = need!(with("lz4", language, processor));
        assert_eq!(build.link(flags, &checkout("examples/lz4/main.cu")).succeeds().stderr, "");
        build.keep_for("examples/lz4", &Trial { prints: &[output], ..Trial::default() });
    }
}

#[test]
fn under_hip_a_variable_on_the_stack_is_not_null() {
    need!(Build::new(Hip, CLANG_19, "gfx90a")).works("-O2", &fixture("null_test.cpp"));
}
