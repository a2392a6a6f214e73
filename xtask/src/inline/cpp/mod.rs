//! Translates the functions and variables of a module into C++ that any GPU compiler reads.

mod body;
mod calls;
mod function;
mod loops;
mod memory;
mod scalars;
mod variable;

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use super::ir::Module;

pub struct Source<'a> {
    pub module: Module<'a>,
    /// The names that the support headers define.
    support: BTreeSet<&'a str>,
}

pub struct Definition {
    pub declaration: String,
    pub text: String,
}

impl<'a> Source<'a> {
    /// `support` is the text of the headers that the translation will follow.
    pub fn new(module: Module<'a>, support: &[&'a str]) -> Self {
        let words = support.iter().flat_map(|text| text.split([' ', '(', ',', '\n']));
        Self { module, support: words.filter(|word| word.starts_with("__llvm_")).collect() }
    }

    fn supports(&self, name: &str) -> bool {
        self.support.contains(name)
    }

    /// The module must define `symbol`.
    pub fn translate(&'a self, symbol: &str) -> Result<Definition> {
        let unread = |error: &anyhow::Error| anyhow!("{error}");
        match self.module.functions.get(symbol) {
            Some(found) => function::translate(symbol, found.as_ref().map_err(unread)?, self),
            None => {
                let found = self.module.variables[symbol].as_ref().map_err(unread)?;
                variable::translate(symbol, found, self)
            }
        }
    }
}

pub fn function_name(symbol: &str) -> String {
    scalars::identifier("f_", symbol)
}

fn variable_name(symbol: &str) -> String {
    scalars::identifier("g_", symbol)
}
