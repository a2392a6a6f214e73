//! A module of textual IR as lines, grouped by function and block. What is not edited stays as it is.

use std::fmt;

use anyhow::{Context, Result};

use super::tokens;

pub struct Module {
    /// The target, types, variables and declarations.
    pub globals: Vec<String>,
    pub functions: Vec<Function>,
    /// Groups of attributes, and metadata.
    pub trailer: Vec<String>,
}

pub struct Function {
    /// With its `@`.
    pub name: String,
    pub header: String,
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// With its `%`.
    pub name: String,
    pub lines: Vec<String>,
}

/// An instruction that calls.
pub struct Call<'a> {
    pub tokens: Vec<&'a str>,
    /// Where the function is named. Its arguments follow, in parentheses.
    pub callee: usize,
}

impl Module {
    pub fn parse(text: &str) -> Result<Self> {
        let mut module = Self { globals: Vec::new(), functions: Vec::new(), trailer: Vec::new() };
        let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let body = lines.by_ref().take_while(|line| *line != "}");
                module.functions.push(Function::parse(line, body)?);
            } else if line.starts_with('!') || line.starts_with("attributes ") {
                module.trailer.push(line.to_owned());
            } else {
                module.globals.push(line.to_owned());
            }
        }
        Ok(module)
    }

    pub fn function(&mut self, name: &str) -> Option<&mut Function> {
        self.functions.iter_mut().find(|function| function.name == name)
    }

    /// The instructions of every function.
    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.functions.iter_mut().flat_map(|it| &mut it.blocks).flat_map(|block| &mut block.lines)
    }

    /// The address space that the data layout gives after `letter`: A for the stack, G for variables.
    pub fn address_space(&self, letter: char) -> u32 {
        let layout = self.globals.iter().find(|line| line.starts_with("target datalayout"));
        let mut parts = layout.into_iter().flat_map(|line| line.split(['-', '"']));
        parts.find_map(|part| part.strip_prefix(letter)?.parse().ok()).unwrap_or(0)
    }

    pub fn declare(&mut self, result: &str, name: &str, parameters: &str) {
        let opening = format!(" {name}(");
        if !self.globals.iter().any(|it| it.starts_with("declare ") && it.contains(&opening)) {
            self.globals.push(format!("declare {result} {name}({parameters})"));
        }
    }
}

impl Function {
    fn parse<'a>(header: &str, body: impl Iterator<Item = &'a str>) -> Result<Self> {
        let words = tokens::split(header);
        let name =
            words.iter().find(|word| word.starts_with('@')).context("a nameless function")?;
        let mut function =
            Self { name: (*name).to_owned(), header: header.to_owned(), blocks: Vec::new() };
        for line in body {
            if !line.starts_with(' ') {
                let label = tokens::split(line)[0].trim_end_matches(':');
                function.blocks.push(Block::new(format!("%{label}"), []));
                continue;
            }
            if function.blocks.is_empty() {
                // A first block without a label takes the number after those of the parameters.
                let parameters = function.parameters();
                let numbered = parameters.iter().filter(|it| it[1..].parse::<u32>().is_ok());
                function.blocks.push(Block::new(format!("%{}", numbered.count()), []));
            }
            function.blocks.last_mut().expect("one was added").lines.push(line.trim().to_owned());
        }
        Ok(function)
    }

    /// The words of its header, and the place of its name among them.
    pub fn header_tokens(&self) -> (Vec<&str>, usize) {
        let words = tokens::split(&self.header);
        let name = words.iter().position(|word| *word == self.name).expect("it came from there");
        (words, name)
    }

    pub fn parameters(&self) -> Vec<&str> {
        let (words, name) = self.header_tokens();
        let list = &words[name + 2..tokens::partner(&words, name + 1)];
        tokens::items(list).iter().map(|item| item[item.len() - 1]).collect()
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.blocks.iter().flat_map(|block| &block.lines)
    }

    /// Whether a line of the block at `index` takes stack as it runs, and not as its function begins.
    pub fn is_growth(line: &str, index: usize) -> bool {
        has_fixed_size(line).is_some_and(|is_fixed| !is_fixed || index > 0)
    }

    pub fn grows_stack(&self) -> bool {
        let mut blocks = self.blocks.iter().enumerate();
        blocks.any(|(index, block)| block.lines.iter().any(|it| Self::is_growth(it, index)))
    }

    /// Puts `lines` first, but for the variables on the stack: inlining a call that stood before
    /// those would move them out of the first block, where alone their size counts as fixed.
    pub fn begin_with(&mut self, lines: Vec<String>) {
        let first = &mut self.blocks[0].lines;
        let variables = first.iter().take_while(|line| has_fixed_size(line) == Some(true)).count();
        first.splice(variables..variables, lines);
    }
}

impl Block {
    pub fn new(name: impl Into<String>, lines: impl IntoIterator<Item = String>) -> Self {
        Self { name: name.into(), lines: lines.into_iter().collect() }
    }
}

impl<'a> Call<'a> {
    /// `None` for another instruction, and for inline assembly.
    pub fn parse(line: &'a str) -> Option<Self> {
        let opcode = opcode(line);
        if !matches!(opcode, "call" | "tail" | "musttail" | "notail" | "invoke") {
            return None;
        }
        let tokens = tokens::split(line);
        // The arguments are the last parentheses that are in no other bracket.
        let (mut at, mut arguments) = (0, None);
        while at < tokens.len() && tokens[at] != "," {
            if tokens[at] == "asm" {
                return None;
            }
            arguments = if tokens[at] == "(" { Some(at) } else { arguments };
            at = tokens::partner(&tokens, at) + 1;
        }
        Some(Self { callee: arguments? - 1, tokens })
    }

    /// A function, a local value, or the end of a constant expression.
    pub fn target(&self) -> &'a str {
        self.tokens[self.callee]
    }

    pub fn arguments(&self) -> Vec<&[&'a str]> {
        tokens::items(&self.tokens[self.callee + 2..tokens::partner(&self.tokens, self.callee + 1)])
    }

    /// `%name =`, or nothing.
    pub fn assignment(&self) -> String {
        if self.tokens[1] == "=" { format!("{} =", self.tokens[0]) } else { String::new() }
    }
}

/// The first word of an instruction, after the name of its result.
pub fn opcode(line: &str) -> &str {
    let rest = if line.starts_with('%') { line.split_once(" = ").map(|it| it.1) } else { None };
    rest.unwrap_or(line).split(' ').next().unwrap_or_default()
}

/// Whether an `alloca` asks for a constant amount. `None` for another instruction.
pub fn has_fixed_size(line: &str) -> Option<bool> {
    (opcode(line) == "alloca").then(|| {
        let words = tokens::split(line);
        !tokens::items(&words)[1..].iter().any(|item| item[item.len() - 1].starts_with('%'))
    })
}

impl fmt::Display for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.globals.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        for function in &self.functions {
            writeln!(out, "{}", function.header)?;
            for block in &function.blocks {
                writeln!(out, "{}:", &block.name[1..])?;
                block.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            }
            writeln!(out, "}}")?;
        }
        self.trailer.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
