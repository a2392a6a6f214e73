//! Gathers the thread-local variables into one structure, of which each thread gets a copy.
//! libc/startup/thread_locals.h is the other half.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};

use super::constants::Expansion;
use super::keywords::MARK;
use super::module::{Block, Function, Module};
use super::tokens::{self, items};

const ANNOTATIONS: &str = "llvm.global.annotations";
const STRUCTURE: &str = "%cgpu.thread_locals";
const FIRST_COPY: &str = "@cgpu.thread_locals.first";

struct Variable {
    name: String,
    is_constant: bool,
    space: u32,
    kind: String,
    value: String,
    alignment: u64,
    /// The variables and functions whose addresses its value holds.
    mentions: Vec<String>,
}

pub fn rewrite(module: &mut Module) -> Result<()> {
    let variables = find(module)?;
    if variables.is_empty() {
        return Ok(());
    }
    for function in &mut module.functions {
        let own = redirect(function, &variables, "%cgpu.own");
        if !own.is_empty() {
            let ask = "%cgpu.own = call ptr @__cgpu_thread_locals_own()".to_owned();
            function.begin_with([vec![ask], own].concat());
        }
    }
    describe(module, &variables)
}

/// The variables that need a copy in each thread. It also takes the marks out of `module`.
fn find(module: &mut Module) -> Result<Vec<Variable>> {
    let mut all: Vec<_> = module.globals.iter().filter_map(|line| Variable::parse(line)).collect();
    let marked = marked(&all);
    module.globals.retain(|line| !line.starts_with(&format!("@{ANNOTATIONS} ")));
    all.retain(|variable| !variable.name.starts_with("@llvm."));
    let (mut found, mut others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| marked.contains(&it.name));

    // Clang takes a marked variable's address for a constant, and so puts it into the tables that it
    // makes for a `switch` or a local array. Each thread needs its own of those too.
    let mut next = 0;
    while let Some(name) = found.get(next).map(|variable| variable.name.clone()) {
        for holder in others.extract_if(.., |other| other.mentions.contains(&name)) {
            ensure!(
                holder.is_constant,
                "`{}` starts with the address of `{}`, which is _Thread_local and has no one address\n\
                 help: assign the address when the program runs",
                &holder.name[1..],
                &name[1..]
            );
            found.push(holder);
        }
        next += 1;
    }
    Ok(found)
}

fn marked(all: &[Variable]) -> HashSet<String> {
    let text = format!("c\"{MARK}\\00\"");
    let marks: Vec<_> = all.iter().filter(|it| it.value == text).map(|it| &it.name).collect();
    // An annotation names its subject and then its text.
    let annotations = all.iter().filter(|it| it.name[1..] == *ANNOTATIONS);
    let pairs = annotations.flat_map(|it| it.mentions.windows(2));
    pairs.filter(|pair| marks.contains(&&pair[1])).map(|pair| pair[0].clone()).collect()
}

/// Makes `function` use the structure at `copy`, and gives the instructions that it must begin with.
fn redirect(function: &mut Function, variables: &[Variable], copy: &str) -> Vec<String> {
    let (mut expansion, mut addresses) = (Expansion::default(), HashMap::new());
    let lines = function.blocks.iter_mut().flat_map(|block| &mut block.lines);
    for line in lines.filter(|line| line.contains('@') && !line.starts_with("#dbg")) {
        let words = tokens::split(line);
        let used = variables.iter().enumerate().filter(|(_, it)| words.contains(&&*it.name));
        let used: Vec<_> = used.collect();
        if used.is_empty() {
            continue;
        }
        for (index, Variable { name, space, .. }) in used {
            addresses.entry(name.as_str()).or_insert_with(|| {
                let address = expansion.add(&member(copy, index));
                match space {
                    0 => address,
                    _ => expansion
                        .add(&format!("addrspacecast ptr {address} to {}", pointer(*space))),
                }
            });
        }
        *line = expansion.replace(line, &addresses);
    }
    expansion.instructions
}

/// Defines the structure, and the functions through which the start-up code learns of it.
fn describe(module: &mut Module, variables: &[Variable]) -> Result<()> {
    // An empty array of vectors aligns the member after it, and the last byte keeps the size above 0.
    let members =
        variables.iter().map(|it| format!("[0 x <{} x i8>], {}, ", it.alignment, it.kind));
    let alignment = variables.iter().map(|variable| variable.alignment).max().unwrap_or(1);
    let space = module.address_space('G');
    // NVIDIA's driver ignores a large alignment, so the first copy has room to be aligned later.
    module.globals.extend([
        format!("{STRUCTURE} = type {{ {}i8 }}", members.collect::<String>()),
        format!(
            "{FIRST_COPY} = internal addrspace({space}) global {{ {STRUCTURE}, [{alignment} x i8] }} \
             zeroinitializer, align 16"
        ),
    ]);
    let first = match space {
        0 => FIRST_COPY.to_owned(),
        _ => format!("addrspacecast ({} {FIRST_COPY} to ptr)", pointer(space)),
    };
    define(module, "size", vec![format!("ret i64 {}", size_of(STRUCTURE))])?;
    define(module, "alignment", vec![format!("ret i64 {alignment}")])?;
    define(module, "first", vec![format!("ret ptr {first}")])?;

    // The values that hold addresses are computed, and the others are copied from the variables.
    let holds_address = |it: &Variable| variables.iter().any(|to| it.mentions.contains(&to.name));
    let stores = variables.iter().filter(|it| holds_address(it));
    let stores = stores
        .map(|it| format!("store {} {}, {} {}", it.kind, it.value, pointer(it.space), it.name));
    let copy = define(module, "fill", stores.chain(["ret void".to_owned()]).collect())?;
    let parameter = copy.parameters()[0].to_owned();
    let mut lines = redirect(copy, variables, &parameter);
    let mut spaces = Vec::new();
    for (index, it) in variables.iter().enumerate().filter(|(_, it)| !holds_address(it)) {
        let Variable { name, space, alignment, .. } = it;
        lines.push(format!("%cgpu.member.{index} = {}", member(&parameter, index)));
        lines.push(format!(
            "call void @llvm.memcpy.p0.p{space}.i64(ptr align {alignment} %cgpu.member.{index}, \
             {} align {alignment} {name}, i64 {}, i1 false)",
            pointer(*space),
            size_of(&it.kind)
        ));
        spaces.push(*space);
    }
    copy.begin_with(lines);
    for space in spaces {
        let parameters = format!("ptr, {}, i64, i1", pointer(space));
        module.declare("void", &format!("@llvm.memcpy.p0.p{space}.i64"), &parameters);
    }
    Ok(())
}

/// Replaces the body of one of the start-up code's functions.
fn define<'a>(module: &'a mut Module, what: &str, lines: Vec<String>) -> Result<&'a mut Function> {
    let function = module.function(&format!("@__cgpu_thread_locals_{what}")).context(
        "the program has a _Thread_local variable, and this tree's start-up code has no room for one\n\
         help: take libc/startup, libc/internal and runtime from a tree that `cgpu init` writes",
    )?;
    function.blocks = vec![Block::new("%cgpu.body", lines)];
    Ok(function)
}

fn member(copy: &str, index: usize) -> String {
    format!("getelementptr inbounds {STRUCTURE}, ptr {copy}, i32 0, i32 {}", 2 * index + 1)
}

fn size_of(kind: &str) -> String {
    format!("ptrtoint (ptr getelementptr ({kind}, ptr null, i32 1) to i64)")
}

fn pointer(space: u32) -> String {
    format!("ptr addrspace({space})")
}

impl Variable {
    /// `None` for a line that defines no variable. One that is only declared is the linker's to report.
    fn parse(line: &str) -> Option<Self> {
        let words = if line.starts_with('@') { tokens::split(line) } else { return None };
        let keyword = words.iter().position(|word| matches!(*word, "global" | "constant"))?;
        let (qualifiers, parts) = (&words[..keyword], items(&words[keyword + 1..]));
        let (kind, value) = parts[0].split_at(tokens::type_length(parts[0]));
        let space = qualifiers.windows(3).find(|it| it[0] == "addrspace").map(|it| it[2]);
        let alignment = parts.iter().find(|part| part[0] == "align").map(|part| part[1]);
        (!value.is_empty()).then(|| Self {
            name: words[0].to_owned(),
            is_constant: words[keyword] == "constant",
            space: space.and_then(|number| number.parse().ok()).unwrap_or(0),
            kind: kind.join(" "),
            value: value.join(" "),
            alignment: alignment.and_then(|number| number.parse().ok()).unwrap_or(1),
            mentions: value
                .iter()
                .filter(|it| it.starts_with('@'))
                .map(|it| it.to_string())
                .collect(),
        })
    }
}
