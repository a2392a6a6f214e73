//! Every entrypoint of the config can be called from every language, with no edit here.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, checkout, scale};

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

/// Writes the headers of entrypoints.cpp, with a call of each entrypoint that is `wanted`.
fn write_calls(build: &mut Build, wanted: impl Fn(&str) -> bool) {
    let headers = table("headers.toml");
    let (mut includes, mut calls) = (String::new(), String::new());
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
    assert!(calls.contains("STORE(memcpy(to, from, count));"), "{calls}");
    std::fs::write(build.path("includes.h"), includes).unwrap();
    std::fs::write(build.path("calls.h"), &calls).unwrap();
    build.cflags.push("-I.".to_owned());
}

/// The math functions take most of the time, so a build gets one in this many, or with `--scale` more.
/// offload/math.rs runs all the rounded ones.
const MATH_HANDS: usize = 16;

/// Whether the build that comes at `turn` calls a function.
fn hand(turn: usize) -> impl Fn(&str) -> bool {
    let math = table("entrypoints.toml").remove("cgpu_math.h").unwrap();
    let hands = MATH_HANDS.div_ceil(scale() as usize);
    move |name| {
        let place = math.as_table().unwrap().keys().position(|it| it == name);
        place.is_none_or(|place| place % hands == turn % hands)
    }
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
        let mut build = need!(Build::new(language, clang, processor));
        write_calls(&mut build, hand(turn));
        // `exit` calls handlers, which could call it again.
        let quiet = match language {
            Nvcc => "-Xnvlink=--suppress-stack-size-warning",
            _ if processor == "sm_90" => "-Xoffload-linker -Wl,--suppress-stack-size-warning",
            _ => "",
        };
        build.links(&format!("{flags} {quiet}"), &fixture("entrypoints.cpp"));
    }
}

/// Those that need the host or the heap, beyond the rest of <stdio.h>, and <cgpu.h>.
const ONLY_LINKED: &str = "__assert_fail _Exit abort aligned_alloc at_quick_exit atexit calloc \
    clock_gettime exit free getenv malloc nanosleep quick_exit realloc strdup strndup system \
    timespec_get";
const INLINE_OF_STDIO_H: &str = "snprintf sprintf sscanf vsnprintf vsprintf vsscanf";

#[test]
fn the_inline_headers_have_all_that_needs_neither_host_nor_heap() {
    let of_stdio_h = table("entrypoints.toml").remove("stdio.h").unwrap();
    let is_in = |list: &str, name: &str| list.split(' ').any(|it| it == name);
    let wanted = |name: &str| match of_stdio_h.get(name) {
        Some(_) => is_in(INLINE_OF_STDIO_H, name),
        None => !is_in(ONLY_LINKED, name) && !name.starts_with("cgpu_"),
    };
    let builds = [
        (Cuda, CLANG_22, "sm_90", "-O1 -D_FORTIFY_SOURCE=2"),
        (Hip, CLANG_19, "gfx90a", "-O1"),
        (Nvcc, CLANG_19, "sm_90", "-O2 -D_FORTIFY_SOURCE=2"),
    ];
    for (turn, (language, clang, processor, flags)) in builds.into_iter().enumerate() {
        let mut build = need!(Build::inline(language, clang, processor));
        let is_dealt = hand(turn);
        write_calls(&mut build, |name| wanted(name) && is_dealt(name));
        build.links(flags, &fixture("entrypoints.cpp"));
    }
}
