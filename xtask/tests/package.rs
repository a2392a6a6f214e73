//! What `package` writes, what it refuses to ship, and what it refuses to replace.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Run, Tree};

#[test]
fn the_manifest_and_the_tarball_match_the_folder() {
    let tree = Tree::small();
    tree.cgpu("package --arch host,generic,gfx90a:xnack+,sm_90 --out dist/cgpu-1.0/").succeeds();
    let manifest: Value = serde_json::from_str(&tree.read("dist/cgpu-1.0/manifest.json")).unwrap();
    assert_eq!(manifest["clang-version"], "19.1.7");
    assert_eq!(manifest["processors"], json!(["sm_90", "gfx90a:xnack+", "generic", "host"]));
    assert_eq!(manifest["functions"], json!(["length", "last", "is_digit"]));

    fs::create_dir(tree.path("unpacked")).unwrap();
    Command::new("tar")
        .args(["-xf", "../dist/cgpu-1.0.tar.gz"])
        .current_dir(tree.path("unpacked"))
        .succeeds();
    let mut files = tree.snapshot("dist/cgpu-1.0");
    assert_eq!(files, tree.snapshot("unpacked/cgpu"));
    for path in files.keys() {
        let mode =
            fs::metadata(tree.path("dist/cgpu-1.0").join(path)).unwrap().permissions().mode();
        let is_script =
            path.starts_with("lib/cgpu/clang/bin") || path.ends_with("clang-linker-wrapper");
        assert_eq!(mode & 0o777, if is_script { 0o755 } else { 0o644 }, "{path:?}");
    }
    files.retain(|path, _| path.as_os_str() != "manifest.json");
    assert_eq!(manifest["checksums"], json!(files));
    for folder in ["nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa", "host"] {
        for path in [
            format!("include/{folder}/text.h"),
            format!("lib/{folder}/libc.a"),
            format!("lib/{folder}/crt1.o"),
        ] {
            assert!(manifest["checksums"].get(&path).is_some(), "{path}");
        }
    }
    assert_eq!(fs::read_dir(tree.path("dist")).unwrap().count(), 2, "staging files were left");
}

#[test]
fn llvms_and_gnus_tools_read_the_archive() {
    let tree = Tree::small();
    tree.cgpu("package --arch sm_90,gfx90a,generic,host --out out").succeeds();
    let fat = tree.path("out/lib/libcgpu.a");
    let names = "sm_90.o\ngfx90a.o\ngeneric-nvptx64-nvidia-cuda.o\ngeneric-amdgcn-amd-amdhsa.o\n";
    assert_eq!(Command::new("ar").arg("t").arg(&fat).succeeds().stdout, names);
    let listing = tree.llvm.command("llvm-objdump").arg("--offloading").arg(&fat).succeeds().stdout;
    let field = |name| {
        listing.lines().filter_map(|l| l.strip_prefix(name)).map(str::trim).collect::<Vec<_>>()
    };
    assert_eq!(field("arch"), ["sm_90", "gfx90a", "generic", "generic"]);
    assert_eq!(field("producer"), ["none"; 4]);
    assert_eq!(tree.llvm.command("llvm-nm").args(["-j", "-A"]).arg(&fat).succeeds().stdout, "");

    tree.write("main.c", "#include <text.h>\nint main(void) { return last(\"ab\") != 'b'; }\n");
    let link = "main.c -Iout/include/host -Lout/lib -lcgpu out/lib/host/libc.a -o main";
    Command::new("cc").args(link.split(' ')).current_dir(&tree.root).succeeds();
    Command::new(tree.path("main")).succeeds();
}

#[test]
fn an_unsound_library_is_not_shipped() {
    let cases = [
        (
            "#ifdef __NVPTX__\nchar last(const char *text) { return *text; }\n#endif",
            "it lacks `last`",
        ),
        (
            "char other(void);\nchar last(const char *text) { return *text + other(); }",
            "`other` is unresolved",
        ),
        (
            "int helper;\nchar last(const char *text) { return *text; }",
            "`helper` is not an entrypoint",
        ),
        (
            "int __cgpu_state;\nchar last(const char *text) { return *text; }",
            "make it weak and hidden",
        ),
    ];
    let tree = Tree::small();
    for (code, message) in cases {
        tree.write("libc/src/text/last.c", format!("#include <text.h>\n{code}\n"));
        tree.cgpu("package --arch gfx90a --out out").fails(&["is not fit to ship", message]);
        assert!(!tree.path("out").exists() && !tree.path("out.tar.gz").exists());
    }
}

#[test]
fn code_that_the_back_end_cannot_select_is_not_shipped() {
    let tree = Tree::small();
    // Each vendor is given the other's intrinsic, or one that only its later processors have.
    let cases = [
        ("llvm.amdgcn.s.getpc", "sm_90", "others for sm_90"),
        ("llvm.nvvm.read.ptx.sreg.clock64", "gfx90a", "others for gfx90a"),
        ("llvm.nvvm.read.ptx.sreg.clock64", "generic", "others for gfx700"),
        ("llvm.amdgcn.s.memrealtime", "gfx90a,gfx700", "others for gfx700"),
    ];
    for (intrinsic, arch, step) in cases {
        let code = format!(
            "long bad(void) __asm__(\"{intrinsic}\");\nchar last(const char *text) {{ return text[bad()]; }}\n"
        );
        tree.write("libc/src/text/last.c", code);
        for options in ["", "--shard 1/1"] {
            tree.cgpu(&format!("package --arch {arch} --out out {options}"))
                .fails(&["Cannot select", step]);
            assert!(!tree.path("out").exists());
        }
    }
    tree.cgpu("package --arch gfx90a --out out").succeeds();
}

#[test]
fn it_replaces_only_what_it_made() {
    let tree = Tree::small();
    tree.cgpu("package --arch sm_90 --out kept/grown").succeeds();
    tree.write("kept/grown/lib/mine.a", "mine");
    tree.cgpu("package --arch sm_90 --out kept/edited").succeeds();
    tree.write("kept/edited/lib/pkgconfig/cgpu-hip.pc", "mine");
    tree.write("kept/notes/plan.txt", "mine");
    tree.write("kept/other/manifest.json", "{\"name\": \"a web app\"}");
    tree.write("kept/file", "mine");
    tree.write("kept/archived.tar.gz", "mine");
    let before = tree.snapshot("kept");
    for (out, why) in [
        ("kept/grown", "lib/mine.a in it is not part of the package"),
        ("kept/edited", "cgpu-hip.pc in it has been changed"),
        ("kept/notes", "not a package that cgpu made"),
        ("kept/other", "not a package that cgpu made"),
        ("kept/file", "not a folder"),
        ("kept/archived", "archived.tar.gz: it is not a package"),
        (".", "not a package that cgpu made"),
    ] {
        tree.cgpu(&format!("package --arch sm_90 --out {out}")).fails(&[
            "refusing to replace",
            why,
            "help: ",
        ]);
    }
    assert_eq!(before, tree.snapshot("kept"));

    fs::create_dir(tree.path("empty")).unwrap();
    tree.cgpu("package --arch sm_90 --out .")
        .current_dir(tree.path("empty"))
        .fails(&["current folder"]);
    tree.cgpu("package --arch sm_90 --out empty").succeeds();
    tree.cgpu("package --arch gfx90a --out empty").succeeds();
    assert!(tree.path("empty/lib/amdgcn-amd-amdhsa").exists());
    assert!(!tree.path("empty/lib/nvptx64-nvidia-cuda").exists());
}

#[test]
fn clean_removes_only_the_cache() {
    let tree = Tree::small();
    tree.write("target/debug/cargos", "");
    tree.write("target/cgpu-tools/installed", "");
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    tree.bare("clean").succeeds();
    tree.bare("clean").succeeds();
    let left =
        ["target/cgpu", "target/debug/cargos", "target/cgpu-tools/installed", "out/manifest.json"];
    assert_eq!(left.map(|path| tree.path(path).exists()), [false, true, true, true]);

    tree.write("projects/cgpu/thesis.tex", "mine");
    for command in ["clean", "build"] {
        tree.cgpu(&format!("{command} --target-dir projects"))
            .fails(&["files that cgpu did not put there"]);
    }
    assert_eq!(tree.snapshot("projects").len(), 1);
}

/// ci/wheel installs one, and tests what it holds.
#[test]
fn a_wheel_goes_beside_the_package_and_replaces_only_its_like() {
    let (tree, command) = (Tree::small_for_offloading(), "package --wheel --ptxas none --out out");
    tree.cgpu(&format!("{command} --arch gfx90a")).fails(&["--wheel needs an NVIDIA processor"]);
    let package = || tree.cgpu(&format!("{command} --arch sm_90 --message-format json"));
    let event = package().succeeds().events("wheel").remove(0);
    let name = format!("cgpu-{}-py3-none-manylinux_2_17_x86_64.whl", env!("CARGO_PKG_VERSION"));
    assert_eq!(event["path"], tree.path(&name).to_str().unwrap());
    assert!(tree.path("out/lib/libcgpu-nvcc.a").exists());

    let declarations = || {
        let mut wheel =
            zip::ZipArchive::new(std::fs::File::open(tree.path(&name)).unwrap()).unwrap();
        std::io::read_to_string(wheel.by_name("cgpu/numba.py").unwrap()).unwrap()
    };
    assert!(
        declarations().contains(r#"last = declare("text.h", "last", "int8", ["const char *"])"#)
    );
    tree.edit("config/gpu/entrypoints.toml", "int is_digit", "long is_digit");
    tree.edit("libc/src/digit/is_digit.c", "int is_digit", "long is_digit");
    package().succeeds();
    assert!(declarations().contains(r#""is_digit", "int64", ["int"])"#));

    tree.write(&name, "another's");
    let refused = tree.cgpu(&format!("{command} --arch sm_90")).ran();
    assert_ne!(refused.says(&["not a wheel that cgpu made"]).code, Some(0));
    assert_eq!(tree.read(&name), "another's");
}
