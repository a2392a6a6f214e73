//! `install` and `verify`.

use std::fs;
use std::process::Command;

use crate::support::{CGPU, Run, Tree};

#[test]
fn it_installs_under_destdir_and_upgrades_cleanly() {
    let tree = Tree::small();
    tree.write("stage/opt/x/include/string.h", "the system's");
    let install = |arch| {
        tree.cgpu(&format!("install --prefix /opt/x --arch {arch}"))
            .env("DESTDIR", "stage")
            .succeeds()
    };
    install("sm_90");
    assert!(tree.path("stage/opt/x/lib/nvptx64-nvidia-cuda/libc.a").exists());
    install("gfx90a");
    assert!(!tree.path("stage/opt/x/lib/nvptx64-nvidia-cuda/libc.a").exists());
    assert_eq!(tree.read("stage/opt/x/include/string.h"), "the system's");
    tree.bare("verify stage/opt/x").succeeds();

    tree.cgpu("package --arch gfx90a --out out").succeeds();
    let strict =
        "umask 077; PATH= \"$0\" install --package out --prefix other && find other ! -perm -444";
    assert_eq!(
        Command::new("sh").args(["-c", strict, CGPU]).current_dir(&tree.root).succeeds().stdout,
        ""
    );
    fs::remove_file(tree.path("stage/opt/x/include/string.h")).unwrap();
    assert_eq!(tree.snapshot("other"), tree.snapshot("stage/opt/x"));
}

#[test]
fn it_never_writes_over_anothers_file() {
    let tree = Tree::small();
    tree.cgpu("package --arch gfx90a --out out").succeeds();
    tree.write("llvm/lib/amdgcn-amd-amdhsa/libc.a", "the compiler's own");
    tree.bare("install --package out --prefix replaced").succeeds();
    tree.write("blocked/share", "a file where a folder goes");
    tree.write("replaced/lib/libcgpu.a", "put here since");
    for (prefix, file) in [("llvm", "libc.a"), ("blocked", "LICENSE"), ("replaced", "libcgpu.a")] {
        let before = tree.snapshot(prefix);
        tree.bare(&format!("install --package out --prefix {prefix}"))
            .fails(&["refusing to write over", file]);
        assert_eq!(before, tree.snapshot(prefix));
    }
}

#[test]
fn verify_names_each_fault() {
    let tree = Tree::small();
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    tree.bare("verify out").current_dir(&tree.root).succeeds().says(&["Verified"]);
    tree.write("out/lib/libcgpu.a", "!<arch>\n");
    tree.write("out/extra", "");
    fs::remove_file(tree.path("out/share/cgpu/LICENSE")).unwrap();
    let faults =
        ["lib/libcgpu.a has changed", "LICENSE cannot be read", "extra is not in the manifest"];
    tree.bare("verify out").fails(&faults);
    tree.bare("install --package out --prefix prefix").fails(&faults);
    tree.bare("verify libc").fails(&["has no manifest.json"]);
    tree.edit("out/manifest.json", "\"lib/libcgpu.a\"", "\"../lib/libcgpu.a\"");
    tree.bare("verify out").fails(&["is damaged"]);
    tree.edit("out/manifest.json", "\"format\": 1", "\"format\": 2");
    tree.bare("verify out").fails(&["format 2", "use a later cgpu"]);
}

#[test]
fn damage_to_what_a_manifest_says_is_found() {
    let tree = Tree::small();
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    tree.bare("install --package out --prefix prefix").succeeds();
    let sound = tree.read("out/manifest.json");
    for (old, new) in [
        ("\"last\"", "\"kast\""),
        ("\"last\",", ""),
        ("\"sm_90\"", "\"sm_80\""),
        ("19.1.7", "19.1.6"),
        ("true", "false"),
    ] {
        for manifest in ["out/manifest.json", "prefix/share/cgpu/manifest.json"] {
            tree.write(manifest, &sound);
            tree.edit(manifest, old, new);
        }
        for command in ["verify out", "verify prefix", "install --package out --prefix other"] {
            tree.bare(command).fails(&["manifest.json is damaged", "help: "]);
        }
    }
    assert!(!tree.path("other").exists());

    // The cures work, and so does a manifest that a tool has laid out in its own way.
    tree.cgpu("package --arch sm_90 --out out").succeeds();
    let compact = serde_json::from_str::<serde_json::Value>(&sound).unwrap().to_string();
    tree.write("out/manifest.json", compact + "\r\n");
    tree.bare("install --package out --prefix prefix").succeeds();
    tree.bare("verify prefix").succeeds();
    tree.write("prefix/share/cgpu/manifest.json", &sound[..100]);
    tree.bare("install --package out --prefix prefix").fails(&["is damaged", "remove this file"]);
    fs::remove_file(tree.path("prefix/share/cgpu/manifest.json")).unwrap();
    tree.bare("install --package out --prefix prefix").succeeds();
    tree.bare("verify prefix").succeeds();
}

#[test]
fn a_tarball_serves_as_its_folder_does() {
    let tree = Tree::small();
    tree.cgpu("package --arch sm_90,gfx90a --out out").succeeds();
    tree.bare("install --package out --prefix expected").succeeds();
    let listing = tree.bare("inspect out/lib/libcgpu.a").succeeds().stdout;
    let tar =
        |words: &str| Command::new("tar").args(words.split(' ')).current_dir(&tree.root).succeeds();
    tar("-czf named.tgz ./out");
    tar("-czf bare.tgz --format=pax -C out .");
    for (number, package) in ["out.tar.gz", "named.tgz", "bare.tgz", "expected"].iter().enumerate()
    {
        tree.bare(&format!("verify {package}")).succeeds().says(&["Verified"]);
        assert_eq!(tree.bare(&format!("inspect {package}")).succeeds().stdout, listing);
        tree.bare(&format!("install --package {package} --prefix {number}")).succeeds();
        assert_eq!(tree.snapshot(&number.to_string()), tree.snapshot("expected"));
    }

    let whole = fs::read(tree.path("out.tar.gz")).unwrap();
    tree.write("cut.tgz", &whole[..whole.len() / 2]);
    tree.write("endless.tgz", &whole[..whole.len() - 4]);
    tree.write("text.tgz", "404 Not Found");
    tar("-czf sources.tgz libc");
    tar("-czf two.tgz out libc");
    tar("-czf lacking.tgz --exclude=LICENSE out");
    tar("-czf climbing.tgz --transform=s,.*LICENSE,out/../../LICENSE, -P out");
    std::os::unix::fs::symlink("libcgpu.a", tree.path("out/lib/link")).unwrap();
    tar("-czf linked.tgz out");
    fs::remove_file(tree.path("out/lib/link")).unwrap();
    tree.write("out/extra", "");
    tar("-czf grown.tgz out");
    // Only its header, which says how much follows.
    let mut header = tar::Header::new_gnu();
    header.set_path("cgpu/large").unwrap();
    header.set_size(1 << 31);
    header.set_cksum();
    tree.write("large", header.as_bytes());
    Command::new("gzip").arg("large").current_dir(&tree.root).succeeds();
    for (package, cause) in [
        ("cut.tgz", "cut short"),
        ("endless.tgz", "cut short"),
        ("text.tgz", "no .tar.gz"),
        ("absent.tgz", "No such file"),
        ("sources.tgz", "it has no manifest.json"),
        ("two.tgz", "is not in out/"),
        ("lacking.tgz", "LICENSE cannot be read"),
        ("climbing.tgz", "is no plain file within it"),
        ("linked.tgz", "lib/link is no plain file"),
        ("grown.tgz", "extra is not in the manifest"),
        ("large.gz", "the limit of 1 GiB"),
    ] {
        for command in ["verify", "install --prefix other --package"] {
            tree.bare(&format!("{command} {package}")).fails(&[package, cause, "help: "]);
        }
    }
    assert!(!tree.path("other").exists());
}

/// Every later release must read this manifest as it stands.
#[test]
fn format_1_is_read() {
    let tree = Tree::small();
    tree.write("old/lib/empty", "");
    let manifest = r#"{"format": 1, "cgpu-version": "0.1.0", "clang-version": "19.1.7", "processors": ["sm_90"],
        "functions": ["strlen"], "read-ahead": true,
        "checksums": {"lib/empty": "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"}}"#;
    tree.write("old/manifest.json", manifest);
    tree.bare("verify old").succeeds().says(&["1 file"]);
}
