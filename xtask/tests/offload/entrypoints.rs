//! Every entrypoint of the config can be called from every language, with no edit here.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, checkout};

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

#[test]
fn every_entrypoint_links_from_every_language() {
    let headers = table("headers.toml");
    let (mut includes, mut calls) = (String::new(), String::new());
    for (header, rows) in table("entrypoints.toml") {
        if headers["headers"][&header].get("wrapped") != Some(&false.into()) {
            includes += &format!("#include <{header}>\n");
            calls.extend(rows.as_table().unwrap().iter().map(|(name, row)| call(name, row)));
        }
    }
    assert!(calls.contains("STORE(memcpy(to, from, count));"), "{calls}");

    // Without a fallback on the host, whose C library lacks some of the functions.
    let openmp = "-O1 -fopenmp-offload-mandatory -D_GNU_SOURCE -D_FORTIFY_SOURCE=2";
    for (language, clang, processor, flags) in [
        (OpenMpC, CLANG_19, "sm_90", openmp),
        (OpenMp, CLANG_19, "gfx90a", openmp),
        (Cuda, CLANG_19, "sm_90", "-O1 -D_FORTIFY_SOURCE=2"),
        (Hip, CLANG_22, "gfx90a", "-O1"),
        (Nvcc, CLANG_19, "sm_90", "-O2 -D_FORTIFY_SOURCE=2"),
    ] {
        let mut build = need!(Build::new(language, clang, processor));
        std::fs::write(build.path("includes.h"), &includes).unwrap();
        std::fs::write(build.path("calls.h"), &calls).unwrap();
        build.cflags.push("-I.".to_owned());
        // `exit` calls handlers, which could call it again.
        let quiet = match language {
            Nvcc => "-Xnvlink=--suppress-stack-size-warning",
            _ if processor == "sm_90" => "-Xoffload-linker -Wl,--suppress-stack-size-warning",
            _ => "",
        };
        build.links(&format!("{flags} {quiet}"), &fixture("entrypoints.cpp"));
    }
}
