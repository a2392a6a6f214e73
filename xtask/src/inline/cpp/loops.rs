//! Finds a function's loops, so that each can be written as one, with the pragma that it had.

use std::collections::BTreeSet;

/// Blocks by their index, in the order of writing.
pub enum Item {
    Block(usize),
    /// Its first item is its head.
    Loop(usize, Vec<Item>),
}

/// `successors` has a list for each block. Block 0 is the entry.
pub fn nest(successors: &[Vec<usize>]) -> Vec<Item> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (block, targets) in successors.iter().enumerate() {
        targets.iter().for_each(|target| predecessors[*target].push(block));
    }
    let mut loops = vec![BTreeSet::new(); successors.len()];
    for (latch, head) in edges_back(successors) {
        loops[head].extend(between(head, latch, &predecessors).into_iter().flatten());
    }
    arrange(0, (0..successors.len()).collect(), &loops)
}

/// The edges that lead to a block on the path of a depth-first walk.
fn edges_back(successors: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (mut edges, mut seen) = (Vec::new(), vec![false; successors.len()]);
    let mut path = vec![(0, successors[0].iter())];
    while let Some((block, rest)) = path.last_mut() {
        let block = *block;
        match rest.next() {
            None => drop(path.pop()),
            Some(&next) if !std::mem::replace(&mut seen[next], true) => {
                path.push((next, successors[next].iter()));
            }
            Some(&next) if path.iter().any(|(it, _)| *it == next) => edges.push((block, next)),
            Some(_) => {}
        }
    }
    edges
}

/// The blocks on the way from `head` to `latch`, unless a way in avoids `head`. Such a cycle is
/// left to `goto`.
fn between(head: usize, latch: usize, predecessors: &[Vec<usize>]) -> Option<BTreeSet<usize>> {
    let (mut blocks, mut waiting) = (BTreeSet::from([head]), vec![latch]);
    while let Some(block) = waiting.pop() {
        if blocks.insert(block) {
            waiting.extend(&predecessors[block]);
        }
    }
    (!blocks.contains(&0)).then_some(blocks)
}

fn arrange(first: usize, mut blocks: BTreeSet<usize>, loops: &[BTreeSet<usize>]) -> Vec<Item> {
    blocks.remove(&first);
    let is_inner =
        |block: usize| blocks.iter().any(|head| *head != block && loops[*head].contains(&block));
    let item = |&block: &usize| match loops[block].is_empty() {
        true => Item::Block(block),
        false => Item::Loop(block, arrange(block, loops[block].clone(), loops)),
    };
    let rest = blocks.iter().filter(|block| !is_inner(**block)).map(item);
    [Item::Block(first)].into_iter().chain(rest).collect()
}
