//! Gives `alloca` and arrays of variable length their memory from a fixed part of the stack, on AMD.
//! LLVM 19 cannot grow that stack, and 22 grows it by a whole wavefront's bytes for each lane.
//! libc/src/setjmp/arena.h is the other half.

use anyhow::Result;

use super::module::{Function, Module, opcode};
use super::tokens;

pub const HELPERS: [&str; 3] = ["arena_take", "arena_top", "arena_rewind"];

const POINTER: &str = "ptr addrspace(5)";

/// A function whose array was optimised away may still save the stack's top, and LLVM 19 rounds that down.
pub fn is_needed(ir: &str) -> Result<bool> {
    Ok(ir.contains("@llvm.stacksave")
        || Module::parse(ir)?.functions.iter().any(Function::grows_stack))
}

pub fn rewrite(module: &mut Module) {
    module.functions.iter_mut().filter(|it| it.grows_stack()).for_each(rewrite_function);
    for line in module.lines_mut().filter(|line| line.contains("@llvm.stack")) {
        *line = line
            .replace("@llvm.stacksave.p5", "@__cgpu_arena_top")
            .replace("@llvm.stackrestore.p5", "@__cgpu_arena_rewind");
    }
}

fn rewrite_function(function: &mut Function) {
    let mut count = 0;
    for (index, block) in function.blocks.iter_mut().enumerate() {
        for line in std::mem::take(&mut block.lines) {
            if Function::is_growth(&line, index) {
                count += 1;
                block.lines.extend(taking(&line, count));
                continue;
            }
            if opcode(&line) == "ret" {
                block.lines.push(format!("call void @__cgpu_arena_rewind({POINTER} %cgpu.arena)"));
            }
            block.lines.push(line);
        }
    }
    function.begin_with(vec![format!("%cgpu.arena = call {POINTER} @__cgpu_arena_top()")]);
}

/// What stands for an `alloca`. `number` is unique in its function.
fn taking(alloca: &str, number: usize) -> [String; 3] {
    let words = tokens::split(alloca);
    let parts = tokens::items(&words[3..]);
    let is_count = |part: &&&[&str]| !matches!(part[0], "align" | "addrspace") && part[0] != "!dbg";
    let count = parts.get(1).filter(is_count).map_or("i32 1".to_owned(), |it| it.join(" "));
    let alignment = parts.iter().find(|part| part[0] == "align").map_or("16", |part| part[1]);
    let [end, bytes] = ["end", "bytes"].map(|it| format!("%cgpu.{it}.{number}"));
    [
        format!("{end} = getelementptr {}, ptr null, {count}", parts[0].join(" ")),
        format!("{bytes} = ptrtoint ptr {end} to i64"),
        format!("{} = call {POINTER} @__cgpu_arena_take(i64 {bytes}, i32 {alignment})", words[0]),
    ]
}
