//! The same sources and Clang give the same bytes.

use std::process::Command;

use crate::support::{CGPU, Run, Tree};

#[test]
fn nothing_about_the_machine_reaches_the_package() {
    let (first, second) = (Tree::of_programs(), Tree::whole());
    first.real("package --arch sm_90,gfx90a,host --wheel --ptxas none --out out/cgpu").succeeds();
    let arguments = second.cgpu(
        "package --arch 'HOST gfx90a sm_90' --wheel --ptxas none -j1 \
         --target-dir 'else where' --out out/other",
    );
    let mut other = Command::new("sh");
    other
        .args(["-c", "umask 077; exec \"$0\" \"$@\"", CGPU])
        .args(arguments.get_args())
        .current_dir(&second.root);
    let settings = [
        ("TZ", "Asia/Tokyo"),
        ("LC_ALL", "C.UTF-8"),
        ("LANG", "tr_TR.UTF-8"),
        ("USER", "other"),
        ("HOME", "/"),
    ];
    other.envs(settings).succeeds();

    assert_eq!(first.snapshot("out/cgpu"), second.snapshot("out/other"));
    let read = |tree: &Tree, path| std::fs::read(tree.path(path)).unwrap();
    assert!(read(&first, "out/cgpu.tar.gz") == read(&second, "out/other.tar.gz"));
    // The wheels are beside the folders.
    let beside = |tree: &Tree| {
        let wheels = tree.snapshot("out").into_iter();
        Vec::from_iter(wheels.filter(|(path, _)| path.extension() == Some("whl".as_ref())))
    };
    assert_eq!((beside(&first).len(), beside(&first)), (1, beside(&second)));
    for needle in ["my tree", env!("CARGO_MANIFEST_DIR"), first.llvm.bin.to_str().unwrap()] {
        let found = Command::new("grep").args(["-rlF", needle]).arg(first.path("out/cgpu")).ran();
        assert_eq!(found.code, Some(1), "{found}");
    }
    let unreadable =
        Command::new("find").arg(second.path("out/other")).args(["!", "-perm", "-444"]).succeeds();
    assert_eq!(unreadable.stdout, "");
}

#[test]
fn the_tarball_has_no_owner_and_a_fixed_date() {
    let tree = Tree::small();
    for (epoch, date) in [("", "2000-01-01 00:00"), ("1700000000", "2023-11-14 22:13")] {
        tree.cgpu("package --arch sm_90 --out out").env("SOURCE_DATE_EPOCH", epoch).succeeds();
        let listing =
            Command::new("tar").args(["--utc", "-tvf"]).arg(tree.path("out.tar.gz")).succeeds();
        assert!(
            listing.stdout.lines().all(|line| line.contains(date) && line.contains(" 0/0 ")),
            "{listing}"
        );
    }
    tree.edit("libc/internal/zero.h", "48u", "__TIME__[7]");
    tree.cgpu("build --arch sm_90").fails(&["not reproducible"]);
    tree.cgpu("package")
        .env("SOURCE_DATE_EPOCH", "today")
        .fails(&["SOURCE_DATE_EPOCH", "seconds since 1970"]);
}
