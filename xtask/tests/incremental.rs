//! An incremental build gives the bytes of a clean one, and a failed one loses nothing.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::Signal;

use crate::support::{CGPU, Ran, Run, Started, Tree};

const PACKAGE: &str = "package -v --arch gfx90a --out out/package";
const SOURCE: &str = "libc/src/text/last.c";

/// Packages on top of whatever state there is, and compares with a build from nothing.
#[track_caller]
fn equals_a_clean_build(tree: &Tree, mut package: impl FnMut() -> Command) -> Ran {
    let ran = package().succeeds();
    let incremental = tree.snapshot("out");
    fs::remove_dir_all(tree.path("out")).unwrap();
    let _ = fs::remove_dir_all(tree.path("clean"));
    package().args(["--target-dir", "clean"]).succeeds();
    assert_eq!(incremental, tree.snapshot("out"), "{ran}");
    ran
}

#[test]
fn every_kind_of_edit_is_seen() {
    let tree = Tree::small();
    tree.cgpu(PACKAGE).succeeds();
    let edits = [
        (SOURCE, "- 1]", "- 2]", "libc/src/text/last.c changed"),
        ("libc/internal/zero.h", "48u", "49u", "libc/internal/zero.h changed"),
        ("config/gpu/headers.toml", "\"10\"", "\"11\"", "include/digit.h changed"),
        ("config/gpu/entrypoints.toml", "last =", "#ast =", "sources.h changed"),
    ];
    for (path, old, new, reason) in edits {
        let (before, stamp) = (tree.snapshot("out"), fs::metadata(tree.path(path)).unwrap());
        tree.edit(path, old, new);
        let file = fs::File::options().write(true).open(tree.path(path)).unwrap();
        file.set_modified(stamp.modified().unwrap()).unwrap();
        assert_eq!(file.metadata().unwrap().len(), stamp.len());
        equals_a_clean_build(&tree, || tree.cgpu(PACKAGE)).says(&[reason]);
        assert_ne!(before, tree.snapshot("out"), "{path}");
    }
    assert!(!tree.read("out/package/manifest.json").contains("\"last\""));

    let ran = tree.cgpu(PACKAGE).succeeds().says(&["Fresh gfx90a"]);
    assert!(!ran.stderr.contains("Compiling") && !ran.stderr.contains("Packaged"), "{ran}");
}

#[test]
fn hand_written_headers_come_from_the_tree() {
    let tree = Tree::small();
    tree.cgpu(PACKAGE).succeeds();
    tree.write("libc/include/features.h", "/* edited */");
    tree.cgpu(PACKAGE).succeeds();
    assert_eq!(tree.read("out/package/include/cgpu/features.h"), "/* edited */");
}

#[test]
fn a_new_flag_or_a_shadowing_header_is_seen() {
    let tree = Tree::small();
    let package = || tree.cgpu("package -v --arch sm_90 --out out/package");
    package().succeeds();
    tree.edit(
        "arch-matrix.toml",
        "ptx = \"7.8\", clang = [19, 20, 21, 22, 23] }\nsm_90a",
        "ptx = \"8.0\", clang = [19] }\nsm_90a",
    );
    equals_a_clean_build(&tree, package).says(&["sm_90: the command changed"]);
    tree.write("libc/src/digit/internal/zero.h", "#define ZERO 1u\n");
    equals_a_clean_build(&tree, package).says(&["libc/src/digit/internal/zero.h changed"]);
}

/// Here the compiler's own `-I` stands for the system's folder of headers.
#[test]
fn a_change_to_a_header_outside_the_tree_is_seen() {
    let tree = Tree::whole();
    let system = tree.root.with_file_name("system $#:");
    let write_header = |abort: &str| {
        let text = format!("#include_next <pthread.h>\n#define pthread_create {abort}\n");
        tree.write(system.join("pthread.h"), text);
    };
    write_header("pthread_create");
    let folder = shlex::try_quote(system.to_str().unwrap()).unwrap();
    wrap_clang(&tree, "", &format!("-Qunused-arguments -I {folder}"));
    let package = || {
        let mut command = wrapped(&tree);
        command.args(["--entrypoints", "cgpu_attach"]);
        command
    };
    package().succeeds();
    package().succeeds().says(&["Fresh the server"]);
    let before = tree.snapshot("out/package/lib");
    write_header("(sched_yield(), pthread_create)");
    equals_a_clean_build(&tree, package).says(&["the server: ", "$#:/pthread.h changed"]);
    let library = std::path::Path::new("libcgpu-host.a");
    assert_ne!(before[library], tree.snapshot("out/package/lib")[library]);
}

fn wrap_clang(tree: &Tree, before: &str, flags: &str) {
    let clang = shlex::try_quote(tree.llvm.bin.to_str().unwrap()).unwrap();
    tree.script("wrapper/clang", &format!("{before}\nexec {clang}/clang \"$@\" {flags}"));
}

fn wrapped(tree: &Tree) -> Command {
    let mut command = tree.cgpu(PACKAGE);
    command.args(["--clang", "wrapper/clang", "-j1"]);
    command
}

#[test]
fn a_replaced_compiler_is_seen() {
    let tree = Tree::small();
    wrap_clang(&tree, "", "-O1");
    wrapped(&tree).succeeds();
    let before = tree.snapshot("out");
    wrap_clang(&tree, "", "-O0");
    equals_a_clean_build(&tree, || wrapped(&tree)).says(&["the compiler changed"]);
    assert_ne!(before, tree.snapshot("out"));
}

#[test]
fn a_replaced_library_behind_the_compiler_is_seen() {
    let tree = Tree::small();
    fs::create_dir(tree.path("llvm")).unwrap();
    let real = tree.llvm.bin.parent().unwrap();
    let script = "cp -rs \"$0/bin\" \"$0/lib\" llvm && for file in bin/clang lib/libclang-cpp.so.19.1; do \
                  cp --remove-destination \"$0/$file\" \"llvm/$file\"; done";
    Command::new("sh").args(["-ec", script]).arg(real).current_dir(&tree.root).succeeds();
    let build = || tree.cgpu("build -v --arch gfx90a --clang llvm/bin/clang").succeeds();
    build();
    build().says(&["Fresh gfx90a"]);
    Command::new("sh")
        .args(["-c", "echo >> llvm/lib/libclang-cpp.so.19.1"])
        .current_dir(&tree.root)
        .succeeds();
    build().says(&["the compiler changed"]);
}

/// A build that is stopped inside its compile of the library, until `release`.
struct Paused<'a> {
    tree: &'a Tree,
    build: Started,
}

impl<'a> Paused<'a> {
    /// Leaves a good package of the old source, and pauses a build of an edited one.
    fn start(tree: &'a Tree) -> Self {
        let wait = "case \"$PAUSE $*\" in /*unit.c\\ -emit-llvm*) echo > \"$PAUSE/entered\"; read -r _ < \"$PAUSE/released\";; esac";
        wrap_clang(tree, wait, "");
        Command::new("mkfifo").args(["entered", "released"]).current_dir(&tree.root).succeeds();
        wrapped(tree).succeeds();
        tree.edit(SOURCE, "- 1]", "- 2]");
        let paused = Self { tree, build: wrapped(tree).env("PAUSE", &tree.root).start() };
        paused.shell("cat entered");
        paused
    }

    fn release(&self) {
        self.shell("echo > released");
    }

    fn shell(&self, line: &str) {
        Command::new("timeout")
            .args(["120", "sh", "-c", line])
            .current_dir(&self.tree.root)
            .succeeds();
    }
}

#[test]
fn an_edit_during_the_build_is_not_taken_for_built() {
    let tree = Tree::small();
    let mut paused = Paused::start(&tree);
    tree.edit(SOURCE, "- 2]", "- 3]");
    paused.release();
    assert!(paused.build.wait().success());
    // Undone, the edit must have left no trace; kept, it must be built.
    tree.edit(SOURCE, "- 3]", "- 2]");
    equals_a_clean_build(&tree, || wrapped(&tree)).says(&["Fresh gfx90a"]);
    tree.edit(SOURCE, "- 2]", "- 3]");
    equals_a_clean_build(&tree, || wrapped(&tree)).says(&["last.c changed"]);
}

#[test]
fn ctrl_c_leaves_the_last_package() {
    let tree = Tree::small();
    let mut paused = Paused::start(&tree);
    let before = tree.snapshot("out");
    paused.build.signal(Signal::INT);
    assert_eq!(paused.build.wait().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(before, tree.snapshot("out"));
    equals_a_clean_build(&tree, || wrapped(&tree));
}

#[test]
fn a_compiler_that_outlives_a_killed_build_does_no_harm() {
    let tree = Tree::small();
    let mut paused = Paused::start(&tree);
    let before = tree.snapshot("out");
    paused.build.kill();
    assert_eq!(before, tree.snapshot("out"));
    tree.edit(SOURCE, "- 2]", "- 3]");
    paused.release();
    equals_a_clean_build(&tree, || wrapped(&tree));
}

#[test]
fn a_second_build_waits_for_the_first() {
    let tree = Tree::small();
    let mut paused = Paused::start(&tree);
    let mut second = wrapped(&tree).start();
    assert!(second.stderr.line().unwrap().contains("waiting for file lock"));
    paused.release();
    assert!(!second.stderr.rest().contains("Compiling"));
    assert!(paused.build.wait().success() && second.wait().success());
    equals_a_clean_build(&tree, || wrapped(&tree));
}

#[test]
fn any_damaged_state_is_rebuilt() {
    let tree = Tree::small();
    let package = || tree.cgpu("package --arch gfx90a").succeeds();
    package();
    let good = tree.snapshot("target/cgpu/package");
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(70),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.truncate(bytes.len().saturating_sub(1)),
        |bytes| bytes.iter_mut().skip(300).step_by(97).for_each(|byte| *byte ^= 1),
    ];
    for (damage, spared) in damages.iter().flat_map(|damage| [(damage, "record"), (damage, "bc")]) {
        for path in
            tree.snapshot("target").keys().filter(|path| path.extension() != Some(spared.as_ref()))
        {
            let path = tree.path("target").join(path);
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        package();
        assert_eq!(good, tree.snapshot("target/cgpu/package"));
    }
}

#[test]
fn a_failed_compile_or_write_leaves_the_last_package() {
    let tree = Tree::small();
    tree.cgpu(PACKAGE).succeeds();
    let before = tree.snapshot("out");
    tree.edit(SOURCE, "- 1]", "- oops]");
    tree.cgpu(PACKAGE).fails(&["libc/src/text/last.c:2:", "oops", "could not build"]);
    assert_eq!(before, tree.snapshot("out"));

    // Limits in 512-byte blocks: the first stops the cache's files, and the last the package's.
    tree.edit(SOURCE, "- oops]", "- 2]");
    for blocks in [1, 4, 18] {
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &limited, CGPU]).args(tree.cgpu(PACKAGE).get_args());
        command.current_dir(&tree.root).env_remove("CARGO_TARGET_DIR").fails(&["File too large"]);
        assert_eq!(before, tree.snapshot("out"), "{blocks}");
    }
    equals_a_clean_build(&tree, || tree.cgpu(PACKAGE));
}
