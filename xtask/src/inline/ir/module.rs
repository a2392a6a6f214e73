//! Reads a module's functions and variables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::model::{Block, Function, Module, Operand, Operation, Variable};
use super::tokens::{NamedTypes, Tokens};
use super::types::{Type, address_space};

/// The text of each group of attributes, by a name such as `#3`.
type Groups<'a> = BTreeMap<&'a str, &'a str>;

impl<'a> Module<'a> {
    /// `text` is as LLVM prints it.
    pub fn parse(text: &'a str) -> Self {
        let definitions = || text.lines().filter(|line| !line.starts_with(' '));
        let types: NamedTypes = definitions().filter_map(|it| it.split_once(" = type ")).collect();
        let group = |line: &'a str| line.strip_prefix("attributes ")?.split_once(" = ");
        let groups: Groups = definitions().filter_map(group).collect();
        let variables = definitions().filter_map(|line| line.strip_prefix('@')?.split_once(" = "));
        let variables: Vec<_> = variables.filter(|(_, text)| !text.starts_with("extern")).collect();
        let named = |piece: &'a str| {
            Some((piece.split_once('@')?.1.split_once('(')?.0, piece.split_once("\n}\n")?.0))
        };
        let functions: Vec<_> = text.split("\ndefine ").skip(1).filter_map(named).collect();
        let read_variable = |&(name, text)| (name, variable(Tokens::new(text, &types)));
        let read_function = |&(name, text)| (name, function(text, &types, &groups));
        Self {
            variables: variables.iter().map(read_variable).collect(),
            functions: functions.iter().map(read_function).collect(),
            rolled_loops: rolled_loops(definitions()),
            texts: variables.into_iter().chain(functions).collect(),
        }
    }

    pub fn defines(&self, symbol: &str) -> bool {
        self.texts.contains_key(symbol)
    }

    /// `root`, and every symbol that it leads to, apart from intrinsics.
    pub fn reachable(&self, root: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![root]);
        while let Some(symbol) = waiting.pop() {
            if !symbol.starts_with("llvm.") && found.insert(symbol) {
                let text = self.texts.get(symbol).copied().unwrap_or_default();
                let unquoted = text.split('"').step_by(2);
                let names = unquoted.flat_map(|text| text.split('@').skip(1));
                waiting.extend(names.filter_map(|it| it.split([' ', ',', '(', ')', '\n']).next()));
            }
        }
        found
    }
}

fn rolled_loops<'a>(definitions: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let notes = definitions.filter(|line| line.starts_with('!'));
    let notes: BTreeMap<_, _> = notes.filter_map(|line| line.split_once(" = ")).collect();
    let forbids = |name| notes.get(name) == Some(&"!{!\"llvm.loop.unroll.disable\"}");
    let rolled = notes.iter().filter(|(_, list)| list.split([' ', ',', '}']).any(forbids));
    rolled.map(|(name, _)| *name).collect()
}

fn variable<'a>(mut tokens: Tokens<'a, '_>) -> Result<Variable<'a>> {
    let mut space = 0;
    while !matches!(tokens.next, "constant" | "global") {
        if tokens.next == "addrspace" {
            space = address_space(&mut tokens)?;
        } else {
            tokens.word()?;
        }
    }
    let is_constant = tokens.take() == "constant";
    let content = Operand::parse(&mut tokens)?;
    let mut align = content.ty.align()?;
    while !tokens.next.is_empty() {
        if tokens.take() == "align" {
            align = tokens.number()?;
        }
    }
    Ok(Variable { content, is_constant, space, align })
}

fn function<'a>(
    text: &'a str,
    types: &NamedTypes<'a>,
    groups: &Groups<'a>,
) -> Result<Function<'a>> {
    let (head, body) = text.split_once('\n').context("a function has no body")?;
    let mut tokens = Tokens::new(head, types);
    while !Type::begins(tokens.next) {
        tokens.word()?;
    }
    let result = Type::parse(&mut tokens)?;
    tokens.take();
    tokens.expect("(")?;
    let parameter = |tokens: &mut Tokens<'a, '_>| {
        (!tokens.accept("...")).then(|| Operand::parse(tokens)).transpose()
    };
    let parameters = tokens.list(")", parameter)?;
    let attributes = head.split(' ').filter_map(|word| groups.get(word));
    let mut blocks = body.split("\n\n").map(|it| block(it, types)).collect::<Result<Vec<_>>>()?;
    name_the_entry(&mut blocks);
    Ok(Function {
        result,
        variadic: parameters.last().is_some_and(Option::is_none),
        parameters: parameters.into_iter().flatten().collect(),
        attributes: attributes.flat_map(|group| group.split(' ')).collect(),
        blocks,
    })
}

fn block<'a>(text: &'a str, types: &NamedTypes<'a>) -> Result<Block<'a>> {
    let (label, mut rest) = match text.split_once('\n') {
        Some((first, rest)) if !first.starts_with(' ') => {
            (first.split_once(':').context("a block has no label")?.0, rest)
        }
        _ => ("", text),
    };
    let mut instructions = Vec::new();
    while !rest.is_empty() {
        // A `switch` has a line for each case, and ends its block.
        let line = rest.split_once('\n').filter(|_| !rest.starts_with("  switch "));
        let (statement, after) = line.unwrap_or((rest, ""));
        let mut tokens = Tokens::new(statement, types);
        let name = tokens.next.strip_prefix('%').unwrap_or_default();
        if !name.is_empty() {
            tokens.take();
            tokens.expect("=")?;
        }
        instructions.push((name, Operation::parse(&mut tokens)?));
        rest = after;
    }
    let repeats = text.rsplit_once("!llvm.loop ").and_then(|(_, it)| it.split(',').next());
    Ok(Block { label, instructions, repeats })
}

/// An unnamed entry has a number that only the `phi`s after it spell out.
fn name_the_entry(blocks: &mut [Block]) {
    let phis = blocks.iter().flat_map(|block| block.instructions.first());
    let mut sources = phis.filter(|(_, it)| it.code == "phi").flat_map(|(_, phi)| &phi.labels);
    if let Some(&label) = sources.find(|it| blocks.iter().all(|block| block.label != **it)) {
        blocks[0].label = label;
    }
}
