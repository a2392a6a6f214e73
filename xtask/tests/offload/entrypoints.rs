//! Every entrypoint of the config can be called from every language, with no edit here.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run, checkout, scale};

fn table(name: &str) -> toml::Table {
    std::fs::read_to_string(checkout("config/gpu").join(name)).unwrap().parse().unwrap()
}

/// A statement that calls the function with arguments from `scratch`, and stores its result there.
fn call(name: &str, row: &toml::Value) -> String {
    let prototype =
        row["prototype"].as_str().unwrap().replace("restrict ", "").replace("_Noreturn ", "");
    let (result, list) = prototype.strip_suffix(')').unwrap().split_once('(').unwrap();
    let mut depth = 0;
    let parameters = list.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    });
    let (mut statements, mut arguments) = (String::new(), Vec::new());
    for parameter in parameters.map(str::trim).filter(|it| !["void", "..."].contains(it)) {
        let argument = parameter.split(')').next().unwrap().rsplit([' ', '*']).next().unwrap();
        statements += &format!("{parameter}; LOAD({argument}); ");
        arguments.push(argument);
    }
    arguments.extend(list.ends_with("...").then_some("one"));
    let is_object =
        !result.ends_with(&format!(" {name}")) && !result.ends_with(&format!("*{name}"));
    let value =
        if is_object { name.to_owned() } else { format!("{name}({})", arguments.join(", ")) };
    let returns = !result.starts_with("void ") || result.contains('*');
    let statement = if returns { format!("STORE({value});") } else { format!("{value};") };
    let needs = if prototype.contains("long double") { "HAS_LONG_DOUBLE" } else { "1" };
    format!("#if {needs}\n  if (one == __LINE__) {{ {statements}{statement} }}\n#endif\n")
}

/// Writes the headers of entrypoints.cpp, with calls of the entrypoints that are `wanted`.
fn write_calls(build: &Build, wanted: impl Fn(&str) -> bool, first: usize, step: usize) {
    let headers = table("headers.toml");
    let (mut includes, mut calls) = (String::new(), Vec::new());
    for (header, rows) in table("entrypoints.toml") {
        let about = &headers["headers"][&header];
        if about.get("wrapped") != Some(&false.into()) && about.get("direct-only").is_none() {
            includes += &format!("#include <{header}>\n");
            let rows = rows
                .as_table()
                .unwrap()
                .iter()
                .filter(|(name, row)| wanted(name) && row.get("direct-only").is_none());
            calls.extend(rows.map(|(name, row)| call(name, row)));
        }
    }
    assert!(calls.concat().contains("STORE(memcpy(to, from, count));"), "{calls:?}");
    let calls: String = calls.into_iter().skip(first).step_by(step).collect();
    std::fs::write(build.path("includes.h"), includes).unwrap();
    std::fs::write(build.path("calls.h"), &calls).unwrap();
}

/// Clang reads a call of every function that is `wanted`. Machine code takes far longer, so the build
/// that comes at `turn` links only a hand of them. Three turns get every function, and `--scale` deals larger hands.
fn links_a_hand(mut build: Build, flags: &str, turn: usize, wanted: impl Fn(&str) -> bool) {
    let source = fixture("entrypoints.cpp");
    build.cflags.push("-I.".to_owned());
    if build.language != Nvcc {
        write_calls(&build, &wanted, 0, 1);
        build.compile(&format!("{flags} -Qunused-arguments -fsyntax-only"), &source).succeeds();
    }
    let hands = 3_usize.div_ceil(scale() as usize);
    write_calls(&build, &wanted, turn % hands, hands);
    build.links(flags, &source);
}

#[test]
fn every_entrypoint_links_from_every_language() {
    // Without a fallback on the host, whose C library lacks some of the functions.
    let openmp = "-O1 -fopenmp-offload-mandatory -D_GNU_SOURCE -D_FORTIFY_SOURCE=2";
    let builds = [
        (OpenMpC, CLANG_19, "sm_90", openmp),
        (OpenMp, CLANG_19, "gfx90a", openmp),
        (Cuda, CLANG_19, "sm_90", "-O1 -D_FORTIFY_SOURCE=2"),
        (Hip, CLANG_22, "gfx90a", "-O1"),
        (Nvcc, CLANG_19, "sm_90", "-O2 -D_FORTIFY_SOURCE=2"),
    ];
    for (turn, (language, clang, processor, flags)) in builds.into_iter().enumerate() {
        let build = need!(Build::new(language, clang, processor));
        // `exit` calls handlers, which could call it again.
        let quiet = match language {
            Nvcc => "-Xnvlink=--suppress-stack-size-warning",
            _ if processor == "sm_90" => "-Xoffload-linker -Wl,--suppress-stack-size-warning",
            _ => "",
        };
        links_a_hand(build, &format!("{flags} {quiet}"), turn, |_| true);
    }
}

/// Those that need the host or the heap, beyond the rest of <stdio.h>.
const ONLY_LINKED: &str = "__assert_fail _Exit abort aligned_alloc at_quick_exit atexit calloc \
    cgpu_attach cgpu_heap_contains cgpu_is_attached \
    clock_gettime exit free getenv malloc nanosleep quick_exit realloc strdup strndup system \
    timespec_get";
const INLINE_OF_STDIO_H: &str = "snprintf sprintf sscanf vsnprintf vsprintf vsscanf";

#[test]
fn the_inline_headers_have_all_that_needs_neither_host_nor_heap() {
    let of_stdio_h = table("entrypoints.toml").remove("stdio.h").unwrap();
    let is_in = |list: &str, name: &str| list.split(' ').any(|it| it == name);
    let wanted = |name: &str| match of_stdio_h.get(name) {
        Some(_) => is_in(INLINE_OF_STDIO_H, name),
        None => !is_in(ONLY_LINKED, name),
    };
    let builds = [
        (Cuda, CLANG_22, "sm_90", "-O1 -D_FORTIFY_SOURCE=2"),
        (Hip, CLANG_19, "gfx90a", "-O1"),
        (Nvcc, CLANG_19, "sm_90", "-O2 -D_FORTIFY_SOURCE=2"),
    ];
    for (turn, (language, clang, processor, flags)) in builds.into_iter().enumerate() {
        links_a_hand(need!(Build::inline(language, clang, processor)), flags, turn, wanted);
    }
}
