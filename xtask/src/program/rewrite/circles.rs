//! In PTX a variable can point only to those before it, so none can start out in a circle, as the
//! head of an empty list does. One variable of each circle gets its value when the program starts.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::module::Module;
use super::tokens;

pub fn rewrite(module: &mut Module) -> Result<()> {
    let stores: Vec<_> = closing(&module.globals)
        .into_iter()
        .filter_map(|index| empty(&mut module.globals[index]))
        .collect();
    if !stores.is_empty() {
        module.function("@__cgpu_begin").context("crt1.o has no __cgpu_begin")?.begin_with(stores);
    }
    Ok(())
}

/// The lines of the variables that close a circle, found by a search in depth.
fn closing(lines: &[String]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Done,
    }
    let names =
        |line| Vec::from_iter(tokens::split(line).into_iter().filter(|it| it.starts_with('@')));
    let holders = lines.iter().enumerate();
    let holders = holders.filter(|(_, line)| line.starts_with('@') && line[1..].contains('@'));
    let holders: Vec<_> = holders.map(|(index, line)| (index, names(line))).collect();
    let places: HashMap<_, _> =
        holders.iter().enumerate().map(|(at, (_, it))| (it[0], at)).collect();
    let (mut states, mut found) = (vec![State::New; holders.len()], Vec::new());
    for start in 0..holders.len() {
        // Each variable on the way, and which of its names is next.
        let mut path = Vec::from_iter((states[start] == State::New).then_some((start, 1)));
        while let Some((at, next)) = path.pop() {
            let (line, names) = &holders[at];
            states[at] = if next < names.len() { State::Open } else { State::Done };
            let Some(name) = names.get(next) else { continue };
            path.push((at, next + 1));
            match places.get(name).map(|to| (*to, states[*to])) {
                Some((to, State::New)) => path.push((to, 1)),
                Some((_, State::Open)) => found.push(*line),
                _ => {}
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

/// Makes the variable start as zeros, and gives the instruction that stores its value.
fn empty(line: &mut String) -> Option<String> {
    let words = tokens::split(line);
    let keyword = words.iter().position(|word| matches!(*word, "global" | "constant"))?;
    let (head, rest) = (&words[..keyword], &words[keyword + 1..]);
    let (typed, tail) = rest.split_at(tokens::items(rest)[0].len());
    let space = head.windows(4).find(|it| it[0] == "addrspace").unwrap_or_default().join(" ");
    let store = format!("store {}, ptr {space} {}", typed.join(" "), words[0]);
    let kind = &typed[..tokens::type_length(typed)];
    *line = [head, &["global"], kind, &["zeroinitializer"], tail].concat().join(" ");
    Some(store)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_variable_of_each_circle_is_chosen() {
        let lines = ["@a = @b @c", "@b = @c", "@c = @f", "@d = @d @d", "@e = @a @g", "@g = @e"];
        assert_eq!(closing(&lines.map(str::to_owned)), [3, 5]);
    }
}
