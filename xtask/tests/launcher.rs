//! The launcher against stand-ins for the vendors' libraries, which check each call that it makes.
//! The stand-ins take real images but do not execute them.

use std::path::Path;
use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Run, Tree, checkout, tool};

pub fn with_stand_in(source: &str, library: &str, sdk: &Path) -> Tree {
    let tree = Tree::of_programs();
    std::fs::create_dir(tree.path("driver")).unwrap();
    let mut compile = tree.tool("clang", &format!("-O1 -shared -fPIC -o driver/{library}"));
    compile.arg("-iquote").arg(checkout("libc")).arg("-idirafter").arg(sdk.join("include"));
    compile.arg(checkout("xtask/tests/fixtures/launcher").join(source)).succeeds();
    tree
}

fn check_vendor(tree: &Tree, arch: &str, other: &str) {
    tree.real(&format!("run --arch {arch} trap.c --blocks 2 --threads 3 --timeout 2 --emit out"))
        .succeeds();
    let launch = |setting: &str| {
        let mut command = Command::new(tree.path("out/run"));
        command
            .arg("an argument")
            .env("LD_LIBRARY_PATH", tree.path("driver"))
            .envs(setting.split_once('='));
        command.ran()
    };
    let printed = format!("{arch}: 2 blocks of 3 threads, stack 16384\nan argument\n");
    let cases = [
        ("", 0, ""),
        ("STAND_IN_STATUS=7", 7, ""),
        (&format!("STAND_IN_GPUS={other},{arch}"), 0, ""),
        ("STAND_IN_MAIN=trap", 134, "trapped"),
        ("STAND_IN_MAIN=fault", 139, "memory fault"),
        ("STAND_IN_MAIN=hang", 124, "timed out"),
        ("STAND_IN_MAIN=bad-length", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-opcode", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-message", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-ending", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-structure", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-string", 126, "malformed message"),
        ("STAND_IN_MAIN=bad-streams", 0, ""),
        ("STAND_IN_MAIN=exit", 9, ""),
    ];
    for (setting, code, message) in cases {
        let ran = launch(setting);
        assert_eq!((&ran.stdout, ran.code), (&printed, Some(code)), "{ran}");
        ran.says(&[message]);
    }
    let refusals = [
        ("STAND_IN_GPUS=", 125, "finds no GPU"),
        (&format!("STAND_IN_GPUS={other}"), 125, &format!("needs {arch}, but this machine has")),
        ("STAND_IN_VERSION=99", 126, "channel version 99"),
    ];
    for (setting, code, message) in refusals {
        let ran = launch(setting);
        assert_eq!((ran.stdout.as_str(), ran.code), ("", Some(code)), "{ran}");
        ran.says(&[message]);
    }
}

/// Runs a fixture that is linked with the server, and checks its output and status.
fn check_with_server(fixture: &str, stdout: &str, code: i32) {
    let tree = Tree::of_programs();
    let mut compile = tree.tool("clang", "-O1 -pthread -o servers");
    compile.arg("-iquote").arg(checkout("runtime"));
    compile.arg("-iquote").arg(checkout("libc")).arg(checkout("runtime/launcher/server.c"));
    compile.arg(checkout("xtask/tests/fixtures/launcher").join(fixture)).succeeds();
    let ran = Command::new(tree.path("servers")).ran();
    assert_eq!((ran.stdout.as_str(), ran.code), (stdout, Some(code)), "{ran}");
}

#[test]
fn servers_keep_order_with_the_host_programs_own_output() {
    check_with_server("two_servers.c", "1\n2\n3\n4\n5\n6\n7\n", 5);
}

#[test]
fn a_streams_number_wraps_around_the_standard_ones() {
    check_with_server("stream_numbers.c", "fffff004\n1004\n2004\n", 0);
}

/// The stand-in holds 131,072 threads.
#[test]
fn the_default_stack_on_nvidia_fits_the_program_and_the_gpu() {
    let tree = with_stand_in("cuda.c", "libcuda.so.1", &need!(tool(CLANG_19, "cuda")));
    tree.write("large.c", "int main(int at) { volatile char row[40960]; return row[at]; }");
    tree.real("run --arch sm_90 -w large.c --emit out").succeeds();
    for (gibibytes, kibibytes) in [("64", 56), ("16", 32), ("1", 16)] {
        let mut command = Command::new(tree.path("out/run"));
        command.env("LD_LIBRARY_PATH", tree.path("driver")).env("STAND_IN_MEMORY", gibibytes);
        command.succeeds().prints(&[&format!("stack {}\n", kibibytes << 10)]);
    }
}

#[test]
fn it_follows_hips_header() {
    let tree = with_stand_in("hip.c", "libamdhip64.so", &need!(tool(CLANG_19, "hip")));
    check_vendor(&tree, "gfx90a", "gfx1100");
}

#[test]
fn a_stack_that_hip_would_cut_short_gets_a_warning() {
    let tree = with_stand_in("hip.c", "libamdhip64.so", &need!(tool(CLANG_19, "hip")));
    tree.real("run --arch gfx90a trap.c --stack 16400 --emit out").succeeds();
    let under = |version: &str| {
        let mut command = Command::new(tree.path("out/run"));
        command.env("LD_LIBRARY_PATH", tree.path("driver")).env("STAND_IN_HIP_VERSION", version);
        command
    };
    under("60241134").succeeds().says(&["at most 16384 bytes of stack", "later than 6.2"]);
    assert_eq!(under("60443484").succeeds().prints(&["stack 16400"]).stderr, "");
}

#[test]
fn it_follows_cudas_header() {
    let tree = with_stand_in("cuda.c", "libcuda.so.1", &need!(tool(CLANG_19, "cuda")));
    check_vendor(&tree, "sm_90", "sm_52");
}

#[test]
fn native_means_the_gpus_of_this_machine() {
    let tree = with_stand_in("cuda.c", "libcuda.so.1", &need!(tool(CLANG_19, "cuda")));
    let on = |gpus: &str, arguments: &str| {
        let mut command = tree.real(arguments);
        command.env("LD_LIBRARY_PATH", tree.path("driver")).env("STAND_IN_GPUS", gpus);
        // Hides any real AMD GPU.
        command.env("HIP_VISIBLE_DEVICES", "-1");
        command
    };
    on("sm_90,sm_90", "run trap.c").succeeds().prints(&["sm_90: 1 blocks of 1 threads"]);
    on("sm_86,sm_90", "doctor").succeeds().prints(&["sm_86, sm_90"]);
    on("", "build --arch native").fails(&["found no GPU", "--arch sm_90"]);
}
