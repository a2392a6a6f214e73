//! Refuses the C that a GPU's back end cannot compile, or would compile wrongly, and names the file.
//! A direct program may have most of it, since cgpu rewrites that whole. A kernel's link is not ours.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::config::{VENDORS, Vendor};

/// The section of a variable that was declared thread-local.
const THREAD_LOCAL: &str = "\"cgpu.thread_local\"";

const TURN_OFF: &str =
    "turn it off with one of the library's own macros in `defines`, or leave the file out";

/// Flags that let a thread-local variable get as far as `check`, if the code uses it at all.
pub fn marks() -> Vec<String> {
    let mark = |keyword| format!("-D{keyword}=__attribute__((__section__({THREAD_LOCAL})))");
    ["_Thread_local", "__thread"].map(mark).into()
}

/// `module` is the textual IR of the source at `path`.
pub fn check(path: &str, module: &str, vendor: Vendor) -> Result<()> {
    let (module, mut owner) = (&without_strings(module), "");
    for line in module.lines() {
        if line.starts_with('@') || line.starts_with("define ") {
            owner = names(line).next().unwrap_or_default();
        } else if !line.starts_with(' ') {
            continue;
        }
        if let Some((what, cure)) = refusal(line, vendor) {
            // The list of constructors is called by a name of LLVM's.
            let owner = if owner.starts_with("llvm.") { names(line).nth(1) } else { Some(owner) };
            let owner = owner.unwrap_or_default();
            bail!("`{owner}` in {path} {what}, which a library for kernels cannot\nhelp: {cure}");
        }
    }
    if let Some(name) = in_a_circle(module).filter(|_| vendor == Vendor::Nvidia) {
        bail!(
            "`{name}` in {path} starts out in a circle of pointers, which NVIDIA's PTX cannot express\n\
             help: set one of those pointers in a function"
        );
    }
    Ok(())
}

/// What the line does, and the cure.
fn refusal(line: &str, vendor: Vendor) -> Option<(&'static str, &'static str)> {
    let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    let is_estimated = |name: &str| {
        let function = name.strip_prefix("llvm.").and_then(|it| it.split('.').next());
        VENDORS.called_intrinsics.iter().any(|it| Some(it.as_str()) == function)
    };
    let is_ordered = has(&[" acquire", " release", " acq_rel", " seq_cst"]);
    Some(if line.starts_with('@') && has(&[THREAD_LOCAL, " thread_local"]) {
        ("uses thread-local storage", TURN_OFF)
    } else if line.starts_with("@llvm.global_ctors") || line.starts_with("@llvm.global_dtors") {
        ("runs as a constructor or a destructor", "leave that out, and call it from a kernel")
    } else if has(&["@__cgpu_setjmp(", "@__cgpu_longjmp("]) {
        ("calls setjmp or longjmp", TURN_OFF)
    } else if has(&["blockaddress("]) {
        ("uses a computed goto", TURN_OFF)
    } else if has(&[" = alloca "]) && has(&[", i64 %", ", i32 %"]) {
        ("uses alloca or an array of variable length", TURN_OFF)
    } else if is_ordered && vendor == Vendor::Nvidia {
        (
            "orders atomic operations on an NVIDIA GPU",
            "use memory_order_relaxed, or turn threads off in `defines`",
        )
    } else if names(line).any(is_estimated) {
        (
            "calls the compiler's own form of a math function",
            "include <math.h>, and call it without `__builtin_`",
        )
    } else {
        return None;
    })
}

/// A variable whose initial value leads back to itself.
fn in_a_circle(module: &str) -> Option<&str> {
    let variables = module.lines().filter(|line| line.starts_with('@')).map(names);
    let mut left: BTreeMap<_, Vec<_>> =
        variables.filter_map(|mut it| Some((it.next()?, it.collect()))).collect();
    loop {
        let is_end = |to: &[&str]| !to.iter().any(|it| left.contains_key(it));
        let ends: Vec<_> = left.iter().filter(|(_, to)| is_end(to)).map(|(it, _)| *it).collect();
        if ends.is_empty() {
            break;
        }
        ends.iter().for_each(|name| _ = left.remove(name));
    }
    // Each that is left points to another, so a walk this long ends inside a circle.
    let next = |name: &&str| left[name].iter().copied().find(|it| left.contains_key(it));
    std::iter::successors(left.keys().next().copied(), next).nth(left.len())
}

/// The functions and variables that a line names.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c);
    line.split('@').skip(1).filter_map(move |rest| rest.split(ends_name).next())
}

/// The IR with its string constants emptied, since one may spell anything. Their quotes are escaped.
fn without_strings(module: &str) -> String {
    let (mut kept, mut rest) = (String::new(), module);
    while let Some((before, text)) = rest.split_once(" c\"") {
        kept += before;
        rest = text.split_once('"').map_or("", |(_, after)| after);
    }
    kept + rest
}
