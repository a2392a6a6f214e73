//! Turns `goto *address` into a `switch`, and each label's address into a number. NVIDIA's back end
//! refuses such a jump, and AMD's compiles it wrongly.

use std::collections::{HashMap, HashSet};

use super::module::{Module, opcode};
use super::tokens;

pub const ADDRESS: &str = "blockaddress(";

/// By the names of the function and the label. None is 0, which would be a null pointer.
#[derive(Default)]
struct Numbers(HashMap<(String, String), usize>);

impl Numbers {
    fn of(&mut self, function: &str, label: &str) -> usize {
        let next = self.0.len() + 1;
        *self.0.entry((function.to_owned(), label.to_owned())).or_insert(next)
    }

    fn replace_addresses(&mut self, line: &mut String) {
        if !line.contains(ADDRESS) {
            return;
        }
        let (words, mut done) = (tokens::split(line), Vec::new());
        let mut rest = &words[..];
        while let [first, others @ ..] = rest {
            if let ["blockaddress", "(", function, ",", label, ")", after @ ..] = rest {
                done.push(format!("inttoptr (i64 {} to ptr)", self.of(function, label)));
                rest = after;
            } else {
                done.push((*first).to_owned());
                rest = others;
            }
        }
        *line = done.join(" ");
    }
}

pub fn rewrite(module: &mut Module) {
    let mut numbers = Numbers::default();
    module
        .globals
        .iter_mut()
        .chain(&mut module.trailer)
        .for_each(|it| numbers.replace_addresses(it));
    module.lines_mut().for_each(|line| numbers.replace_addresses(line));
    for function in &mut module.functions {
        for (index, block) in function.blocks.iter_mut().enumerate() {
            if let Some(jump) = block.lines.pop_if(|line| opcode(line) == "indirectbr") {
                let number = |label: &str| numbers.of(&function.name, label);
                block.lines.extend(switch(&jump, &format!("%cgpu.label.{index}"), number));
            }
        }
    }
}

/// It has an edge for each that `jump` has, even to a label that is listed twice, as a `phi` demands.
fn switch(jump: &str, value: &str, mut number: impl FnMut(&str) -> usize) -> Vec<String> {
    let words = tokens::split(jump);
    let parts = tokens::items(&words[1..]);
    let labels: Vec<_> = parts[1].iter().copied().filter(|word| word.starts_with('%')).collect();
    let Some((default, others)) = labels.split_first() else {
        return vec!["unreachable".to_owned()];
    };
    let (mut seen, mut cases) = (HashSet::new(), String::new());
    for (index, label) in others.iter().enumerate() {
        let case = if seen.insert(label) { number(label) as isize } else { -(index as isize) };
        cases += &format!(" i32 {case}, label {label}");
    }
    vec![
        format!("{value} = ptrtoint {} to i32", parts[0].join(" ")),
        format!("switch i32 {value}, label {default} [{cases} ]"),
    ]
}
