//! `matrix`, `package --shard` and `package --from`.

use serde_json::{Value, json};

use crate::need;
use crate::support::{CLANG_22, Llvm, Run, Tree};

const SETTINGS: &str = "--arch gfx90a:xnack+,generic,hopper,host --entrypoints last --nvcc";

#[test]
fn merged_shards_are_the_bytes_of_one_machine() {
    let merger = Tree::small();
    // There are three classes, so the last shard is empty.
    for index in 1..=4 {
        let machine = Tree::small();
        let mut shard = machine.cgpu(&format!("package {SETTINGS} --shard {index}/4 --out"));
        shard.arg(merger.path(format!("part {index}"))).succeeds();
    }
    let ran = merger
        .cgpu("package --from 'part 3' --from 'part 1' 'part 2' 'part 4' --out out/package")
        .succeeds();
    for label in ["sm_90\n", "gfx", "generic", "others"] {
        assert!(!ran.stderr.contains(&format!("Compiling {label}")), "{ran}");
    }

    let alone = Tree::small();
    alone.cgpu(&format!("package {SETTINGS} --out out/package")).succeeds();
    assert_eq!(merger.snapshot("out"), alone.snapshot("out"));
}

#[test]
fn a_wrong_set_of_shards_is_refused_by_name() {
    let tree = Tree::small();
    let shard = |options: &str| tree.cgpu(&format!("package {options}")).succeeds();
    shard("--arch hopper,gfx90a --shard 1/2 --out a");
    shard("--arch hopper,gfx90a --shard 2/2 --out b");
    shard("--arch hopper,gfx90a --shard 2/2 --out twin");
    shard("--arch hopper,gfx90a --shard 2/3 --out third");
    shard("--arch sm_90,gfx90a --shard 2/2 --out arch");
    shard("--arch hopper,gfx90a --entrypoints length --shard 2/2 --out few");
    shard("--arch hopper,gfx90a --no-read-ahead --shard 2/2 --out careful");
    for damaged in ["cut", "garbled"] {
        shard(&format!("--arch hopper,gfx90a --shard 2/2 --out {damaged}"));
    }
    tree.write("cut/image-0", "BC");
    tree.write("garbled/shard.json", "{");
    tree.edit("libc/internal/zero.h", "48", "49");
    shard("--arch hopper,gfx90a --shard 2/2 --out edited");
    tree.cgpu("package --from a b --out out")
        .fails(&["shard 1/2 in a", "sources, compared with this merge"]);
    tree.edit("libc/internal/zero.h", "49", "48");

    for (parts, message) in [
        ("a", "missing: shard 2/2"),
        ("a b twin", "shard 2/2 in twin repeats shard 2/2 in b"),
        ("a third", "shard 2/3 in third and shard 1/2 in a are of different divisions"),
        ("a arch", "in arch comes from a different setting of --arch"),
        ("a few", "in few comes from a different setting of --entrypoints"),
        ("a careful", "in careful comes from a different setting of --no-read-ahead"),
        ("a edited", "in edited comes from a different state of the sources"),
        ("a cut", "in cut is damaged: its image for generic-amdgcn-amd-amdhsa"),
        ("a garbled", "garbled is not a shard"),
        ("a nowhere", "nowhere is not a shard"),
        ("a b --arch sm_90", "cannot be used with"),
    ] {
        tree.cgpu(&format!("package --out out --from {parts}")).fails(&[message]);
        assert!(!tree.path("out").exists());
    }
    tree.cgpu("package --arch gfx90a --nvcc --shard 1/1 --out out")
        .fails(&["needs an NVIDIA processor"]);
    for shard in ["0/2", "3/2", "1", "1/1000"] {
        tree.cgpu(&format!("package --out out --shard {shard}")).fails(&["write I/N"]);
    }

    let tree = tree.with(&need!(Llvm::find(CLANG_22)));
    tree.cgpu("package --arch hopper,gfx90a --shard 2/2 --out newer").succeeds();
    tree.cgpu("package --from a newer --out out").fails(&["in newer", "Clang 22.1.8, not 19.1.7"]);
}

fn plan(tree: &Tree, options: &str) -> String {
    tree.bare(&format!("matrix {options}")).env("PATH", "").succeeds().stdout
}

#[test]
fn the_jobs_have_whole_classes_and_cover_each_clang() {
    let tree = Tree::small();
    let jobs: Vec<Value> = serde_json::from_str(&plan(&tree, "--shards 5")).unwrap();
    assert_eq!(jobs.len(), 4);
    for (shards, absent) in jobs.chunks(2).zip(["sm_120", "gfx940"]) {
        let lists: Vec<Vec<String>> = shards
            .iter()
            .map(|job| serde_json::from_value(job["processors"].clone()).unwrap())
            .collect();
        for (list, start) in lists.iter().zip(["sm_", "gfx"]) {
            assert!(list.iter().all(|name| name.starts_with(start)), "{list:?}");
        }
        let (mut dealt, mut all) =
            (lists.concat(), Vec::from_iter(shards[0]["arch"].as_str().unwrap().split(',')));
        dealt.sort();
        all.sort_unstable();
        assert_eq!(dealt, all);
        assert!(all.len() > 60 && !all.contains(&absent));
    }

    // A job's options build exactly its processors.
    let github: Value = serde_json::from_str(&plan(
        &tree,
        "--arch sm_120,hopper,gfx90a --shards 2 --format github",
    ))
    .unwrap();
    let job = &github["include"][0];
    let options =
        format!("--arch {} --shard {} --out part --message-format json", job["arch"], job["shard"]);
    let built = tree.cgpu(&format!("package {options}")).succeeds().events("finished");
    assert_eq!([&built[0]["processors"], &job["processors"]], [&json!(["sm_90", "sm_90a"]); 2]);

    let few: Vec<Value> = serde_json::from_str(&plan(&tree, "--arch sm_120 --shards 9")).unwrap();
    assert_eq!(
        [&json!(few.len()), &few[0]["shard"], &few[0]["llvm-version"]],
        [&json!(1), &json!("1/1"), &json!(CLANG_22)]
    );
    tree.bare("matrix --arch sm_120 --llvm-version 19.1.7")
        .fails(&["no chosen Clang knows sm_120"]);
    tree.bare("matrix --arch native").fails(&["name the processors"]);
}

#[test]
fn the_gitlab_pipeline_is_yaml_whose_jobs_exist() {
    let load = |text: &str| yaml_rust2::YamlLoader::load_from_str(text).unwrap().remove(0);
    let pipeline =
        load(&plan(&Tree::small(), "--arch gfx90a:xnack+,sm_90 --shards 2 --format gitlab"));
    let included = crate::support::checkout(pipeline["include"][0]["local"].as_str().unwrap());
    let templates = load(&std::fs::read_to_string(included).unwrap());
    let jobs: Vec<_> =
        pipeline.as_hash().unwrap().values().filter(|job| job.as_hash().is_some()).collect();
    assert_eq!(jobs.len(), 12);
    for job in jobs {
        assert!(!templates[job["extends"].as_str().unwrap()]["script"].is_badvalue());
        assert!(
            job["needs"]
                .as_vec()
                .unwrap()
                .iter()
                .all(|name| !pipeline[name.as_str().unwrap()].is_badvalue())
        );
    }
    assert_eq!(
        pipeline["clang-19.1.7-share-2"]["variables"]["SHARE_ARCH"].as_str(),
        Some("sm_90,gfx90a:xnack+")
    );
}
