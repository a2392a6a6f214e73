//! Sharing work with other tools: a compiler cache, a jobserver, a trace viewer and shells.

use std::net::TcpListener;
use std::process::Command;

use serde_json::Value;

use crate::need;
use crate::support::{CGPU, CLANG_19, Run, Tree, tool};

fn free_port() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string()
}

#[test]
fn a_second_checkout_gets_every_compile_from_sccache_on_redis() {
    let sccache = need!(tool(CLANG_19, "sccache")).join("bin/sccache");
    let mut redis = Command::new(need!(tool(CLANG_19, "redis")).join("bin/redis-server"));
    let port = free_port();
    let mut redis = redis.args(["--bind", "127.0.0.1", "--save", "", "--port", &port]).start();
    redis.stdout.until("Ready to accept connections");

    // Each build has an sccache server of its own, so they share only Redis.
    let package = |tree: &Tree| {
        let settings = [
            ("SCCACHE_REDIS_ENDPOINT", format!("redis://127.0.0.1:{port}")),
            ("SCCACHE_SERVER_PORT", free_port()),
            ("SCCACHE_IDLE_TIMEOUT", "60".to_owned()),
        ];
        let control = |arguments: &[&str]| {
            Command::new(&sccache).args(arguments).envs(settings.clone()).succeeds()
        };
        control(&["--start-server"]);
        let mut build =
            tree.cgpu("package --arch sm_90,gfx90a,host --out out/package --compiler-cache");
        let ran = build.arg(&sccache).envs(settings.clone()).ran();
        let report: Value =
            serde_json::from_str(&control(&["--show-stats", "--stats-format=json"]).stdout)
                .unwrap();
        control(&["--stop-server"]);
        assert!(
            ran.code == Some(0) && report["cache_location"].as_str().unwrap().starts_with("redis"),
            "{ran}"
        );
        let count = |kind: &str| {
            report["stats"][kind]["counts"]
                .as_object()
                .unwrap()
                .values()
                .filter_map(Value::as_u64)
                .sum::<u64>()
        };
        (count("cache_hits"), count("cache_misses"))
    };
    let [first, second, edited, uncached] = [(); 4].map(|()| Tree::small());
    // The library and crt1.o for each of three classes. Links never go through the cache.
    assert_eq!(package(&first), (0, 6));
    assert_eq!(package(&second), (6, 0));
    assert_eq!(first.snapshot("out"), second.snapshot("out"));

    // Only AMD's class sees this edit.
    for tree in [&edited, &uncached] {
        tree.write(
            "libc/internal/zero.h",
            "#define ZERO 48u\n#ifdef __AMDGCN__\n#undef ZERO\n#define ZERO 47u\n#endif\n",
        );
    }
    assert_eq!(package(&edited), (5, 1));
    uncached.cgpu("package --arch sm_90,gfx90a,host --out out/package").succeeds();
    assert_eq!(edited.snapshot("out"), uncached.snapshot("out"));
    assert_ne!(edited.snapshot("out"), first.snapshot("out"));
}

#[test]
fn a_missing_compiler_cache_is_named_under_either_flag() {
    for flag in ["--compiler-cache", "--launcher"] {
        Tree::small()
            .cgpu(&format!("build --arch host {flag} no-cache"))
            .fails(&["compiler cache no-cache is not a program"]);
    }
}

/// The trace has a row for the command, and one for each step that ran at the same time.
#[test]
fn an_inherited_jobserver_limits_the_jobs_and_gets_its_tokens_back() {
    for tokens in [0, 2] {
        let tree = Tree::small();
        let jobserver = jobserver::Client::new(tokens).unwrap();
        let mut build = tree.cgpu("build --arch rdna3 -j8 --timings");
        jobserver.configure_make(&mut build);
        build.succeeds().says(&["timings.json"]);
        assert_eq!(jobserver.available().unwrap(), tokens);

        let trace: Value = serde_json::from_str(&tree.read("target/cgpu/timings.json")).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        let is_member = |event: &&Value| event["name"].as_str().unwrap().starts_with("gfx11");
        let is_timed = |event: &&Value| event["ph"] == "X" && event["dur"].as_u64() > Some(0);
        assert_eq!(events.iter().filter(is_member).filter(is_timed).count(), 7);
        assert_eq!(
            events.iter().map(|event| event["tid"].as_u64().unwrap()).max(),
            Some(tokens as u64 + 1)
        );
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let script = "source <(\"$0\" completions bash); COMP_WORDS=(cgpu package --sha); COMP_CWORD=2; _cgpu cgpu --sha package; echo $COMPREPLY";
    assert_eq!(Command::new("bash").args(["-c", script, CGPU]).succeeds().stdout, "--shard\n");
}
