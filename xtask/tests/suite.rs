//! `test` itself: it must be able to fail, and must not call linked code run.

use std::process::Command;

use serde_json::json;

use crate::need;
use crate::support::{CLANG_19, Run, Tree, shared_target, tool};

const LIBC: &str = "test --only libc --arch host";

#[test]
fn a_wrong_function_turns_it_red() {
    let tree = Tree::whole();
    let wrong = "#include <ctype.h>\nint isdigit(int character) { return character >= '0' && character < '9'; }\n";
    tree.write("libc/src/ctype/isdigit.c", wrong);
    let mut test = tree.cgpu(&format!("{LIBC} isdigit --message-format json"));
    let ran = test.arg("--target-dir").arg(shared_target()).fails(&[]);
    let summary = &ran.events("test-summary")[0];
    for site in summary["sites"].as_array().unwrap() {
        let on_glibc = site["name"] == "glibc, Clang 19.1.7";
        assert_eq!(site["failed"] == 0, on_glibc, "{ran}");
    }
    assert!(summary["failed"].as_u64().unwrap() >= 4, "{ran}");
}

#[test]
fn an_entrypoint_without_a_test_is_a_failure() {
    let tree = Tree::small();
    tree.write(
        "libc/tests/text/length.c",
        "// It does not mention the function, and has no TEST.\n",
    );
    let ran = tree.cgpu(LIBC).fails(&[]);
    ran.prints(&[
        "entrypoints.toml:2: `length` has no test",
        "libc/tests/digit/is_digit.c",
        "0 passed, 1 failed, 0 skipped",
    ]);
}

#[test]
fn a_filter_that_matches_nothing_is_an_error() {
    Tree::of_programs()
        .real(&format!("{LIBC} no_such_test"))
        .fails(&["no test matches `no_such_test`"]);
}

#[test]
fn an_emitted_suite_needs_no_tools_and_fails_without_its_gpu() {
    let tree = Tree::of_programs();
    let replay = |arch: &str| {
        tree.real(&format!("test --arch {arch} isdigit --emit out")).succeeds();
        Command::new(tree.path("out/run")).env_clear().env("HIP_VISIBLE_DEVICES", "-1").ran()
    };
    let ran = replay("host");
    assert!(ran.code == Some(0) && ran.stdout.ends_with(" passed, 0 failed, 0 skipped\n"), "{ran}");
    let ran = replay("gfx90a");
    assert_eq!(ran.code, Some(1), "{ran}");
    ran.prints(&["only linked, because", "0 passed, 1 failed, 0 skipped"]);
}

#[test]
fn an_offload_program_passes_only_on_its_gpu_with_its_status_and_output() {
    let tree =
        crate::launcher::with_stand_in("cuda.c", "libcuda.so.1", &need!(tool(CLANG_19, "cuda")));
    need!(tool(CLANG_19, "xz"));
    tree.real("test --arch host isdigit --emit out").succeeds();
    let cases = [
        ("right", r#"echo "$OMP_TARGET_OFFLOAD" "$(cat "${LD_LIBRARY_PATH%%:*}/libmine.so")""#),
        ("silent", "true"),
        ("failing", "echo MANDATORY carried; exit 3"),
    ];
    let programs = cases.map(|(name, body)| {
        tree.script(&format!("{name}/program"), body);
        let (words, prints) = (["./program"], ["MANDATORY carried"]);
        json!({"name": name, "site": "here", "processor": "sm_90", "folder": name, "words": words, "prints": prints})
    });
    let suite = json!({"launches": [], "skipped": [], "offload": programs});
    tree.write("out/suite.json", suite.to_string());
    tree.write("out/libraries/libmine.so", "carried");
    let pack = "tar -cJf out/offload.tar.xz right silent failing && xz out/libraries/libmine.so";
    Command::new("sh").args(["-c", pack]).current_dir(&tree.root).succeeds();

    let replay = |gpu: &str| {
        let mut run = Command::new(tree.path("out/run"));
        run.env("LD_LIBRARY_PATH", tree.path("driver")).env("STAND_IN_GPUS", gpu).fails(&[])
    };
    replay("sm_90").prints(&[
        "FAILED silent (here)\n    it did not print",
        "FAILED failing (here)\n    it ended with exit status: 3",
        "1 passed, 2 failed",
    ]);
    replay("sm_80").prints(&["for sm_90, and this is sm_80", "0 passed, 1 failed"]);
    replay("").prints(&["only linked, because NVIDIA's driver finds no GPU", "0 passed, 1 failed"]);
}
