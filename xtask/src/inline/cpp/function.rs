//! A function: its head, and its blocks with the jumps between them.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::body::{Body, local};
use super::calls::{PACKED_ARGUMENTS, result_type};
use super::loops::{self, Item};
use super::scalars::{identifier, type_name};
use super::source::{Definition, Source, function_name};
use crate::inline::ir::{Block, Function, Operand, Operation, Type, Value};

struct Writer<'a> {
    function: &'a Function<'a>,
    body: Body<'a>,
    blocks: HashMap<&'a str, usize>,
    /// For a value with one use, the block in which its expression may stand for it.
    only_use: HashMap<&'a str, Option<usize>>,
    /// The heads of the loops around what is being written.
    open_loops: Vec<usize>,
}

pub fn translate<'a>(
    name: &str,
    function: &'a Function<'a>,
    source: &'a Source<'a>,
) -> Result<Definition> {
    let blocks: HashMap<_, _> = function.blocks.iter().map(|it| it.label).zip(0..).collect();
    let targets = |block: &Block| block.successors().iter().map(|label| blocks[label]).collect();
    let items = loops::nest(&function.blocks.iter().map(targets).collect::<Vec<_>>());
    let (body, only_use) = (Body::new(source), only_uses(function));
    let mut writer = Writer { function, body, blocks, only_use, open_loops: Vec::new() };
    let head = writer.head(name)?;
    writer.items(&items)?;
    let Body { variables, text, .. } = writer.body;
    let declare = |(ty, names): (&String, &Vec<String>)| format!("  {ty} {};\n", names.join(", "));
    let variables: String = variables.iter().map(declare).collect();
    Ok(Definition {
        declaration: format!("{head};\n"),
        text: format!("{head} {{\n{variables}{text}}}\n"),
    })
}

fn only_uses<'a>(function: &Function<'a>) -> HashMap<&'a str, Option<usize>> {
    let mut places = HashMap::new();
    for (index, block) in function.blocks.iter().enumerate() {
        for (_, operation) in &block.instructions {
            for (position, operand) in operation.operands.iter().enumerate() {
                // A `phi` reads in another block, and an arm of `?:` would become a branch.
                let may_fold = !matches!((operation.code, position), ("phi", _) | ("select", 1..));
                if let Value::Local(name) = operand.value {
                    let place = may_fold.then_some(index);
                    places.entry(name).and_modify(|known| *known = None).or_insert(place);
                }
            }
        }
    }
    places
}

impl<'a> Writer<'a> {
    fn head(&mut self, name: &str) -> Result<String> {
        let Function { result, parameters, variadic, attributes, .. } = self.function;
        let mut list = Vec::new();
        for Operand { ty, value, align, by_value } in parameters {
            let Value::Local(parameter) = value else { continue };
            let names = local(parameter, ty);
            for (name, scalar) in names.iter().zip(ty.scalars()) {
                list.push(format!("{} {name}", type_name(scalar)?));
            }
            if let Some(object) = by_value {
                let (size, align) = (object.size()?, object.align()?.max(*align));
                self.body.object(parameter, size, align);
                let copy = &self.body.folded[parameter][0];
                let (from, copier) = (&names[0], self.body.support(&["memcpy"])?);
                self.body.line(&format!("{copier}<{align}>({copy}, {from}, {size}ull, false);"));
            }
        }
        list.extend(variadic.then(|| format!("__address {PACKED_ARGUMENTS}")));
        let kind = match attributes.iter().find(|it| matches!(**it, "noinline" | "alwaysinline")) {
            Some(&"noinline") => "__CGPU_CODE_APART",
            Some(_) => "__CGPU_CODE_IN_PLACE",
            None => "__CGPU_CODE",
        };
        let result = result_type(&result.scalars())?;
        Ok(format!("{kind} {result} {}({})", function_name(name), list.join(", ")))
    }

    fn items(&mut self, items: &[Item]) -> Result<()> {
        for item in items {
            match item {
                Item::Block(index) => {
                    if *index != 0 && self.open_loops.last() != Some(index) {
                        self.body.text += &format!("__block{index}:\n");
                    }
                    self.block(*index)?;
                }
                Item::Loop(head, inner) => {
                    let pragma = if self.stays_rolled(*head) { "#pragma unroll 1\n" } else { "" };
                    self.body.text += &format!("__block{head}:;\n{pragma}  for (;;) {{\n");
                    self.open_loops.push(*head);
                    self.items(inner)?;
                    self.open_loops.pop();
                    self.body.text += &format!("__again{head}:;\n  }}\n");
                }
            }
        }
        Ok(())
    }

    fn stays_rolled(&self, head: usize) -> bool {
        let (blocks, rolled) = (&self.function.blocks, &self.body.source.module.rolled_loops);
        let mut latches = blocks.iter().filter(|it| it.successors().contains(&blocks[head].label));
        latches.any(|latch| latch.repeats.is_some_and(|name| rolled.contains(name)))
    }

    fn block(&mut self, index: usize) -> Result<()> {
        for (name, operation) in &self.function.blocks[index].instructions {
            let body = &mut self.body;
            match operation.code {
                "phi" => drop(body.declare(name, &operation.result)?),
                "alloca" => body.alloca(name, operation)?,
                "atomicrmw" | "cmpxchg" | "fence" => body.atomic(name, operation)?,
                _ if operation.words.contains(&"atomic") => body.atomic(name, operation)?,
                "load" => body.load(name, operation)?,
                "store" => body.store(operation)?,
                "call" => body.call(name, operation)?,
                "asm" => body.assembly(name, operation)?,
                "unreachable" => body.line("__builtin_unreachable();"),
                "ret" => {
                    let values = body.all_values(&operation.operands)?.into_iter().rev();
                    let value = values.reduce(|rest, first| format!("{{{first}, {rest}}}"));
                    body.line(&format!("return {};", value.unwrap_or_default()));
                }
                "br" | "switch" => self.branch(index, operation)?,
                _ => {
                    let values = body.compute(operation)?;
                    if values.len() == 1 && self.only_use.get(name) == Some(&Some(index)) {
                        body.folded.insert(name, values);
                    } else {
                        body.assign(name, &operation.result, &values)?;
                        if matches!(operation.result, Type::Pointer(_))
                            && !self.open_loops.is_empty()
                            && !self.function.attributes.contains(&"cold")
                        {
                            body.line(&format!("__CGPU_STAYS_HERE({});", identifier("v", name)));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn branch(&mut self, from: usize, operation: &Operation<'a>) -> Result<()> {
        let jumps = operation.labels.iter().map(|label| self.jump(from, self.blocks[label]));
        let jumps = jumps.collect::<Result<Vec<_>>>()?;
        let values = self.body.all_values(&operation.operands)?;
        let Some((value, cases)) = values.split_first() else {
            self.body.line(&jumps[0]);
            return Ok(());
        };
        if operation.code == "br" {
            self.body.line(&format!("if ({value}) {{ {} }}", jumps[0]));
            self.body.line(&jumps[1]);
            return Ok(());
        }
        self.body.line(&format!("switch ({value}) {{"));
        for (index, case) in cases.iter().enumerate() {
            let jump = &jumps[index + 1];
            let is_shared = jumps.get(index + 2) == Some(jump);
            self.body.line(&format!("case {case}: {}", if is_shared { "" } else { jump }));
        }
        self.body.line(&format!("default: {}\n  }}", jumps[0]));
        Ok(())
    }

    /// The statements that give the target's `phi`s their values, all at once, and go there.
    fn jump(&mut self, from: usize, to: usize) -> Result<String> {
        let blocks = &self.function.blocks;
        let phis = blocks[to].instructions.iter().take_while(|(_, it)| it.code == "phi");
        let (mut variables, mut values) = (Vec::new(), Vec::new());
        for (name, phi) in phis {
            let edge = phi.labels.iter().position(|label| *label == blocks[from].label);
            variables.extend(local(name, &phi.result));
            values.extend(self.body.values(&phi.operands[edge.context("a phi lacks an edge")?])?);
        }
        let (mut saved, mut copies) = (String::new(), String::new());
        for (index, (variable, value)) in variables.iter().zip(&values).enumerate() {
            if variables[..index].contains(value) {
                let old = identifier("t", &index.to_string());
                saved += &format!("auto {old} = {value}; ");
                copies += &format!("{variable} = {old}; ");
            } else if variable != value {
                copies += &format!("{variable} = {value}; ");
            }
        }
        let copies = if saved.is_empty() { copies } else { format!("{{ {saved}{copies}}} ") };
        let label = if self.open_loops.contains(&to) { "again" } else { "block" };
        Ok(format!("{copies}goto __{label}{to};"))
    }
}
