//! `bench device` on an emitted folder, with scripts in place of the programs that need a GPU.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Run, Tree};

const PROGRAMS: [(&str, &str); 5] = [
    ("untouched-cuda", "CUDA"),
    ("untouched-nvcc-inline", "cgpu"),
    ("untouched-nvcc-linked", "cgpu"),
    ("untouched-plain-openmp", "plain OpenMP"),
    ("untouched-openmp", "cgpu"),
];

fn folder() -> Tree {
    let tree = Tree::small();
    let plan = json!({"programs": PROGRAMS.map(|(name, _)| name), "skipped": {}, "filter": []});
    tree.write("bench.json", plan.to_string());
    for (program, side) in PROGRAMS {
        stand_in(&tree, program, side, 0);
    }
    tree
}

fn stand_in(tree: &Tree, program: &str, side: &str, wrong: u32) {
    let peer = if program.ends_with("openmp") { "plain OpenMP" } else { "CUDA" };
    let line = json!({
        "card": "a card", "function": "assert", "shape": "always passes", "side": side, "rate": 9,
        "unit": "kernels/s", "registers": 8, "wrong": wrong,
        "comparisons": [{"peer": peer, "target": 0.97}],
    });
    let write = format!("case 'assert always passes' in *\"$2\"*) echo '{line}';; esac > \"$1\"");
    tree.script(program, &format!("echo {program} >> ran; {write}"));
}

fn replay(tree: &Tree, arguments: &str) -> Command {
    tree.bare(&format!("bench device --replay . --out out {arguments}"))
}

/// Those that results.json has timings of, and the programs that it names under `kind`.
fn sides_and(tree: &Tree, kind: &str) -> Value {
    let results: Value = serde_json::from_str(&tree.read("out/results.json")).unwrap();
    let sides = results["other_rows"].as_array().unwrap().iter().map(|row| &row["side"]);
    json!([Vec::from_iter(sides), Vec::from_iter(results[kind].as_object().unwrap().keys())])
}

#[test]
fn a_side_runs_with_its_own_peer_alone() {
    let tree = folder();
    replay(&tree, "--side nvcc-linked").succeeds().prints(&["(nvcc, cgpu-nvcc): 1 targets met"]);
    assert_eq!(tree.read("ran"), "untouched-cuda\nuntouched-nvcc-linked\n");
    replay(&tree, "--side cgpu").fails(&["no such program for cgpu", "untouched-nvcc-inline"]);
    replay(&tree, "strlen").fails(&["no case matches `strlen`"]);
}

#[test]
fn a_wrong_output_fails_the_run_and_costs_only_that_programs_timings() {
    let tree = folder();
    stand_in(&tree, "untouched-nvcc-inline", "cgpu", 3);
    replay(&tree, "")
        .fails(&["untouched-nvcc-inline failed: the output was wrong for assert always passes"]);
    assert_eq!(
        sides_and(&tree, "failed"),
        json!([["nvcc-linked", "openmp"], ["untouched-nvcc-inline"]])
    );
}

#[test]
fn the_sides_of_a_peer_that_failed_are_skipped() {
    let tree = folder();
    tree.script("untouched-cuda", "echo no device >&2; exit 1");
    replay(&tree, "").fails(&["untouched-cuda failed: no device"]);
    assert_eq!(
        sides_and(&tree, "skipped"),
        json!([["openmp"], ["untouched-nvcc-inline", "untouched-nvcc-linked"]])
    );
    replay(&tree, "--side nvcc-inline").fails(&["need an NVIDIA GPU"]);
}

#[test]
fn openmp_is_skipped_with_the_cure_where_its_runtime_is_missing() {
    let tree = folder();
    tree.script("untouched-plain-openmp", "exit 127");
    replay(&tree, "").succeeds().says(&["untouched-plain-openmp is skipped", "LD_LIBRARY_PATH"]);
    assert_eq!(
        sides_and(&tree, "skipped"),
        json!([["nvcc-inline", "nvcc-linked"], ["untouched-openmp", "untouched-plain-openmp"]])
    );
}
