//! `run`, on the host. It uses the start-up code, channel and launcher that GPUs use.

use std::collections::BTreeSet;
use std::process::Command;

use crate::support::{Run, Tree, checkout};

#[test]
fn output_and_status_are_the_programs() {
    let handlers = "second\nlate\nfirst\ndestructor\n";
    let cases = [
        (
            "arguments.c -- one '' '--two words' \"it's\"",
            "one\n\n--two words\nit's\nFIXTURE_A=b c\n",
            0,
            "",
        ),
        ("status.c --threads 5 --blocks 3 --message-format json", "destructor\n", 42, ""),
        (
            "constructors.c --threads 4",
            "constructor 200\nconstructor 1000\nconstructor\nmain\ndestructor\ndestructor 1000\ndestructor 200\n",
            0,
            "",
        ),
        ("trap.c", "before the trap\n", 134, "trapped"),
        ("fault.c", "before the fault\n", 139, "memory fault"),
        ("recursion.c -- forever", "descending\n", 139, "--stack"),
        ("hang.c --timeout 1", "before the hang\n", 124, "timed out"),
        ("trap.c --threads 2000", "", 126, "from 1 to 1024"),
        ("leaving.c --threads 4 -- return", handlers, 3, ""),
        ("leaving.c --threads 72 -- exit", handlers, 7, ""),
        ("leaving.c --threads 72 -- twice", handlers, 8, ""),
        ("leaving.c --threads 72 -- quick_exit", "quick, with no newline", 5, ""),
        ("leaving.c --threads 72 -- _Exit", "", 6, ""),
        (
            "failing.c --threads 5 --blocks 3",
            "1 call",
            134,
            "failing.c:12: check_arguments: block [2,0,0], thread [4,0,0]: Assertion `count > 1'",
        ),
        ("failing.c --threads 2 -- abort", "1 call", 134, "block [0,0,0], thread [1,0,0]: Aborted"),
        ("raising.c", "before the signal", 143, ""),
        ("detached.c", "", 0, ""),
    ];
    let tree = Tree::of_programs();
    for (arguments, stdout, code, message) in cases {
        for place in ["--arch host", "--interpret"] {
            let ran = tree.real(&format!("run {place} {arguments}")).env("FIXTURE_A", "b c").ran();
            assert_eq!((ran.stdout.as_str(), ran.code), (stdout, Some(code)), "{ran}");
            ran.says(&[message]);
        }
    }
}

#[test]
fn lines_from_many_threads_arrive_whole() {
    let ran =
        Tree::of_programs().real("run --arch host lines.c --threads 16 --blocks 200").succeeds();
    let line = |thread: usize, label, fill| {
        format!(
            "{thread} {label} {}",
            char::from(b'a' + (thread % 26) as u8).to_string().repeat(fill)
        )
    };
    let long = |thread: usize| if thread.is_multiple_of(1000) { 3000 } else { thread % 331 };
    let expected: BTreeSet<_> =
        (0..3200).flat_map(|n| [line(n, 'a', n % 7), line(n, 'b', long(n))]).collect();
    assert_eq!(ran.stdout.lines().count(), expected.len());
    assert!(ran.stdout.lines().map(str::to_owned).collect::<BTreeSet<_>>() == expected);
}

#[test]
fn calls_that_wait_for_replies_arrive_whole() {
    let tree = Tree::of_programs();
    tree.real("run --arch host crowd.c --threads 16 --blocks 50 --emit out").succeeds();
    let ran = Command::new(tree.path("out/run")).succeeds();
    let line = |thread: usize| {
        let width = if thread == 0 { 3_300_000 } else { 8 + thread % 200 };
        " ".repeat(width - thread.to_string().len()) + &thread.to_string()
    };
    let expected: BTreeSet<_> = (0..800).map(line).collect();
    assert_eq!(ran.stderr.lines().count(), expected.len());
    assert!(ran.stderr.lines().map(str::to_owned).collect::<BTreeSet<_>>() == expected);
}

#[test]
fn threads_may_mix_every_kind_of_call() {
    let ran =
        Tree::of_programs().real("run --arch host mixture.c --threads 64 --blocks 80").succeeds();
    let (lines, total) = ran.stdout.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(total.parse(), Ok(lines.len() + 1));
    assert!(lines.lines().all(|line| line.trim_start().parse() == Ok(line.len())));
}

#[test]
fn stdin_may_be_slow_or_silent() {
    let slow = "(printf '12 app'; sleep 0.1; printf 'les\\nline\\n1234567890') | out/run";
    let silent = "mkfifo pipe; out/run <> pipe";
    let cases = [
        ("input.c", slow, "apples 12, line\n", 0, "10 more bytes"),
        ("silent_input.c --blocks 2", silent, "not held up\n", 4, ""),
    ];
    let tree = Tree::of_programs();
    for (arguments, script, stdout, code, message) in cases {
        tree.real(&format!("run --arch host {arguments} --emit out")).succeeds();
        let ran = Command::new("bash").args(["-c", script]).current_dir(&tree.root).ran();
        assert_eq!((ran.stdout.as_str(), ran.code), (stdout, Some(code)), "{ran}");
        ran.says(&[message]);
    }
}

#[test]
fn standard_streams_may_be_closed_or_shared_with_the_next_program() {
    let tree = Tree::of_programs();
    tree.write("two lines", "one\ntwo\n");
    tree.real("run --arch host first_line.c --emit out").succeeds();
    for (script, stdout, code, message) in [
        ("(out/run; cat) < 'two lines'", "one\ntwo\n", 0, ""),
        ("(out/run exit; cat) < 'two lines'", "one\ntwo\n", 0, ""),
        ("out/run <&-", "", 1, "Bad file descriptor"),
        ("out/run < 'two lines' >&-", "", 126, "Bad file descriptor"),
    ] {
        let ran = Command::new("bash").args(["-c", script]).current_dir(&tree.root).ran();
        assert_eq!((ran.stdout.as_str(), ran.code), (stdout, Some(code)), "{ran}");
        ran.says(&[message]);
    }
}

#[test]
fn the_report_example_prints_what_it_prints_with_glibc() {
    let tree = Tree::of_programs();
    let (source, towns) =
        (checkout("examples/report/main.c"), checkout("examples/report/towns.txt"));
    tree.tool("clang", "-o report").arg(&source).succeeds();
    let expected = Command::new(tree.path("report")).arg(&towns).succeeds().prints(&["12 towns"]);
    let ran = tree.real("run --arch host").arg(&source).arg("--").arg(&towns).succeeds();
    assert_eq!(ran.stdout, expected.stdout);
}

#[test]
fn an_emitted_folder_runs_anywhere_and_keeps_other_files() {
    let tree = Tree::of_programs();
    tree.write("out/results.txt", "mine");
    tree.real("run --arch host trap.c --emit out").succeeds();
    let ran = tree.real("run --arch host arguments.c --emit out -- '$(id); \"' ./x").succeeds();
    assert_eq!(ran.stdout, "");
    std::fs::rename(tree.path("out"), tree.path("moved here")).unwrap();
    let ran = Command::new(tree.path("moved here/run"))
        .arg("more")
        .env_clear()
        .current_dir("/")
        .succeeds();
    assert_eq!(ran.stdout, "$(id); \"\n./x\nmore\n");
    assert_eq!(tree.read("moved here/results.txt"), "mine");

    tree.edit("moved here/run", "exec", "module load cuda; exec");
    tree.real("run --arch host trap.c --emit 'moved here'").fails(&["has been changed"]);
    tree.write("scripts/run", "mine");
    tree.real("run --arch host trap.c --emit scripts")
        .fails(&["refusing to replace", "scripts/run"]);
    assert_eq!(tree.read("scripts/run"), "mine");
}

#[test]
fn a_reader_that_goes_away_ends_the_program() {
    let tree = Tree::of_programs();
    tree.real("run --arch host flood.c --threads 8 --emit out").succeeds();
    let pipeline = "out/run | head -n 1; exit ${PIPESTATUS[0]}";
    let ran = Command::new("bash").args(["-c", pipeline]).current_dir(&tree.root).ran();
    assert_eq!((ran.stdout.as_str(), ran.code), ("flood\n", Some(141)), "{ran}");
}

#[test]
fn a_signal_ends_the_program() {
    let tree = Tree::of_programs();
    let mut run = tree.real("run -q --arch host hang.c --timeout 100").start();
    assert_eq!(run.stdout.line().unwrap(), "before the hang");
    let name = std::fs::read_to_string(format!("/proc/{}/comm", run.pid.as_raw_pid())).unwrap();
    run.kill();
    assert_eq!(name, "cgpu-launch\n");
    assert_eq!(run.stdout.line(), None);
}

#[test]
fn a_multiple_of_256_hides_no_failure() {
    let tree = Tree::of_programs();
    let code =
        "#include <cgpu.h>\nint main(void) { return cgpu_thread_index() < 2047 ? 256 : 3; }\n";
    tree.write("main.c", code);
    assert_eq!(tree.real("run --arch host main.c --threads 8 --blocks 256").ran().code, Some(3));
}

#[test]
fn several_files_macros_and_header_folders_work() {
    let tree = Tree::of_programs();
    tree.write("headers/greet.h", "void greet(void);\n");
    tree.write("greet.c", "#include <stdio.h>\nvoid greet(void) { puts(WORD); puts(__FILE__); }\n");
    tree.write("main.c", "#include <greet.h>\nint main(void) { greet(); }\n");
    let ran =
        tree.real("run --arch host main.c greet.c -I headers -D 'WORD=\"hi there\"'").succeeds();
    assert_eq!(ran.stdout, "hi there\ngreet.c\n");
    for arch in ["host", "sm_90", "gfx90a"] {
        tree.real(&format!("run --arch {arch} main.c -I headers --emit out"))
            .fails(&["undefined", "greet"]);
    }
}

#[test]
fn mistakes_are_named() {
    let tree = Tree::of_programs();
    tree.write("broken.c", "int main(void) { return oops; }\n");
    tree.write("notes.txt", "");
    for (arguments, message) in [
        ("--arch host missing.c", "missing.c"),
        ("--arch host broken.c", "broken.c:1:25: error"),
        ("--arch host trap.c notes.txt", "is not a C source"),
        ("--arch hopper trap.c", "runs on one processor"),
        ("--arch generic trap.c", "runs on one processor"),
    ] {
        assert_eq!(tree.real(&format!("run {arguments}")).fails(&[message]).stdout, "");
    }
}

/// A wrong `strlen` in the tree changes the result, so glibc's is not the one that runs.
#[test]
fn a_host_run_executes_this_librarys_functions() {
    let tree = Tree::whole();
    tree.write(
        "main.c",
        "#include <string.h>\nint main(int n, char **words) { return strlen(words[1]); }\n",
    );
    assert_eq!(tree.real("run --arch host main.c -- four").ran().code, Some(4));
    tree.write(
        "libc/src/string/strlen.c",
        "#include <string.h>\nsize_t strlen(const char *t) { return *t; }\n",
    );
    assert_eq!(tree.cgpu("run --arch host main.c -- four").ran().code, Some(b'f'.into()));
}
