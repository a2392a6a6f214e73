//! Makes `longjmp` a chain of early returns, which ends in the function that called `setjmp`.
//! libc/src/setjmp/early_returns.h is the other half.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::attributes::{self, EarlyReturns};
use super::jumpers::Jumpers;
use super::module::{Block, Call, Function, Module, has_fixed_size, opcode};
use super::tokens;

pub const SETJMP: &str = "@__cgpu_setjmp";
pub const HELPERS: [&str; 5] =
    ["jump_reset", "jump_mark", "jump_value", "jump_is_pending", "jump_land"];

const FRAME: &str = "ptr %cgpu.frame";
const LANDING: &str = "%cgpu.landing";
const LEAVING: &str = "%cgpu.leaving";

/// What all functions are rewritten with.
struct Context {
    jumpers: Jumpers,
    early_returns: EarlyReturns,
    stack_space: u32,
    can_restore_stack: bool,
}

/// The result may use a value where its definition does not dominate, until `reg2mem` has run.
pub fn rewrite(module: &mut Module, can_restore_stack: bool) -> Result<()> {
    if module.function(SETJMP).is_none() {
        return Ok(());
    }
    // The calls that are left say what is wrong if they ever run.
    attributes::allow_calls(module, SETJMP);
    let stack_space = module.address_space('A');
    let (jumpers, early_returns) = (Jumpers::find(module), EarlyReturns::add_to(module));
    let context = Context { jumpers, early_returns, stack_space, can_restore_stack };
    for (number, function) in module.functions.iter_mut().enumerate() {
        let calls_setjmp = (function.lines().filter(|line| line.contains(SETJMP)))
            .any(|line| Call::parse(line).is_some_and(|call| is_setjmp(&call)));
        if calls_setjmp || context.jumpers.has(&function.name) {
            Rewriter::new(&context, function, calls_setjmp.then_some(number + 1)).run(function)?;
        }
    }
    let stack = format!("ptr addrspace({stack_space})");
    module.declare(&stack, &format!("@llvm.stacksave.p{stack_space}"), "");
    module.declare("void", &format!("@llvm.stackrestore.p{stack_space}"), &stack);
    Ok(())
}

/// A `configure` script calls it without arguments, only to see that it links.
fn is_setjmp(call: &Call) -> bool {
    call.target() == SETJMP && matches!(call.arguments()[..], [["ptr", ..]])
}

struct Rewriter<'a> {
    context: &'a Context,
    /// A number that no other function has, if this one calls `setjmp`.
    owner: Option<usize>,
    restores_stack: bool,
    blocks: Vec<Block>,
    /// The variables of fixed size that no longer stand in the first block.
    displaced: Vec<String>,
    setjmp_count: usize,
}

impl<'a> Rewriter<'a> {
    fn new(context: &'a Context, function: &Function, owner: Option<usize>) -> Self {
        let restores_stack = function.grows_stack() && context.can_restore_stack;
        let (blocks, displaced) = (Vec::new(), Vec::new());
        Self { context, owner, restores_stack, blocks, displaced, setjmp_count: 0 }
    }

    fn run(mut self, function: &mut Function) -> Result<()> {
        let mut last_parts = HashMap::new();
        for (index, block) in std::mem::take(&mut function.blocks).into_iter().enumerate() {
            self.blocks.push(Block::new(&block.name, []));
            for line in block.lines {
                ensure!(
                    opcode(&line) != "invoke",
                    "longjmp cannot pass through `{}`, which handles exceptions\n\
                     help: compile it without -fexceptions",
                    &function.name[1..]
                );
                self.add(line, index == 0);
            }
            last_parts.insert(block.name, self.blocks[self.blocks.len() - 1].name.clone());
        }
        let lines = self.blocks.iter_mut().flat_map(|block| &mut block.lines);
        for line in lines.filter(|line| opcode(line) == "phi") {
            *line = with_predecessors(line, &last_parts);
        }

        let (words, name) = function.header_tokens();
        let result = tokens::last_type(&words[..name]);
        function.header = self.context.early_returns.allow(words, name);
        self.blocks.push(Block::new(LEAVING, []));
        self.add(
            if result == "void" { "ret void".into() } else { format!("ret {result} poison") },
            false,
        );
        if self.owner.is_some() {
            self.add_landing();
        }
        self.blocks[0].lines.splice(0..0, self.displaced);
        function.blocks = self.blocks;
        if self.owner.is_some() {
            function.begin_with(frame(self.context.stack_space));
        }
        Ok(())
    }

    fn add(&mut self, line: String, is_in_first_block: bool) {
        if let Some(call) = Call::parse(&line) {
            return self.add_call(call);
        }
        if is_in_first_block && self.blocks.len() > 1 && has_fixed_size(&line) == Some(true) {
            // Numbered values must stay in order, so the one that moves gets a name.
            let (name, variable) = line.split_once(" = ").expect("an alloca has a result");
            let moved = format!("%cgpu.variable.{}", self.displaced.len());
            let kind = format!("ptr addrspace({})", self.context.stack_space);
            self.displaced.push(format!("{moved} = {variable}"));
            return self.push(format!("{name} = bitcast {kind} {moved} to {kind}"));
        }
        if opcode(&line) == "ret" && self.owner.is_some() {
            self.push(format!("call void @__cgpu_jump_reset({FRAME})"));
        }
        self.push(line);
    }

    fn add_call(&mut self, call: Call) {
        if let Some(owner) = self.owner {
            if is_setjmp(&call) {
                return self.add_setjmp(&call, owner);
            }
            // A jump leads back past the end of a variable's life.
            if call.target().starts_with("@llvm.lifetime.") {
                return;
            }
        }
        let may_jump = self.context.jumpers.has(call.target());
        let Call { mut tokens, callee } = call;
        // `tail` says that the callee leaves the caller's stack alone, and longjmp writes there.
        if let Some(mark) = tokens.iter().position(|it| matches!(*it, "tail" | "musttail"))
            && self.owner.is_some()
        {
            tokens[mark] = "";
        }
        // Nothing may follow `musttail` but the return, which is what a jump needs.
        let needs_check = may_jump && !tokens.contains(&"musttail");
        self.push(if may_jump {
            self.context.early_returns.allow(tokens, callee)
        } else {
            tokens.join(" ")
        });
        if needs_check {
            let (number, way_out) = (self.blocks.len(), self.owner.map_or(LEAVING, |_| LANDING));
            let (pending, rest) =
                (format!("%cgpu.pending.{number}"), format!("%cgpu.rest.{number}"));
            self.push(format!("{pending} = call zeroext i1 @__cgpu_jump_is_pending()"));
            self.push(format!("br i1 {pending}, label {way_out}, label {rest}"));
            self.blocks.push(Block::new(rest, []));
        }
    }

    fn add_setjmp(&mut self, call: &Call, owner: usize) {
        self.setjmp_count += 1;
        let (site, buffer) = (self.setjmp_count, call.arguments()[0].join(" "));
        if self.restores_stack {
            let space = self.context.stack_space;
            self.push(format!(
                "%cgpu.stack.{site} = call ptr addrspace({space}) @llvm.stacksave.p{space}()"
            ));
        }
        self.push(format!(
            "call void @__cgpu_jump_mark({buffer}, {FRAME}, i32 {owner}, i32 {site})"
        ));
        self.push(format!("br label %cgpu.site.{site}"));
        let result = format!("{} call i32 @__cgpu_jump_value({FRAME})", call.assignment());
        self.blocks.push(Block::new(format!("%cgpu.site.{site}"), [result]));
    }

    /// A pending jump goes on from here: to one of this function's calls of `setjmp`, or to its caller.
    fn add_landing(&mut self) {
        let sites = 1..=self.setjmp_count;
        let cases = sites.clone().map(|site| format!("i32 {site}, label %cgpu.landed.{site} "));
        self.blocks.push(Block::new(LANDING, []));
        self.push(format!("%cgpu.site = call i32 @__cgpu_jump_land({FRAME})"));
        self.push(format!(
            "switch i32 %cgpu.site, label {LEAVING} [ {}]",
            cases.collect::<String>()
        ));
        for site in sites {
            self.blocks.push(Block::new(format!("%cgpu.landed.{site}"), []));
            if self.restores_stack {
                let space = self.context.stack_space;
                let saved = format!("ptr addrspace({space}) %cgpu.stack.{site}");
                self.push(format!("call void @llvm.stackrestore.p{space}({saved})"));
            }
            self.push(format!("br label %cgpu.site.{site}"));
        }
    }

    fn push(&mut self, line: String) {
        self.blocks.last_mut().expect("a block is open").lines.push(line);
    }
}

/// The instructions that make a `struct jump_frame`.
fn frame(stack_space: u32) -> Vec<String> {
    let cast = if stack_space == 0 { "bitcast" } else { "addrspacecast" };
    vec![
        format!("%cgpu.room = alloca [3 x i32], align 4, addrspace({stack_space})"),
        format!("%cgpu.frame = {cast} ptr addrspace({stack_space}) %cgpu.room to ptr"),
        format!("call void @__cgpu_jump_reset({FRAME})"),
    ]
}

/// A `phi` that names the last part of each block that was divided.
fn with_predecessors(phi: &str, last_parts: &HashMap<String, String>) -> String {
    let mut words = tokens::split(phi);
    for at in 2..words.len() {
        if let [",", block, "]"] = words[at - 2..=at]
            && let Some(last) = last_parts.get(block)
        {
            words[at - 1] = last;
        }
    }
    words.join(" ")
}
