//! What is translated, and what it becomes.

use std::collections::BTreeSet;

use super::scalars;
use crate::inline::ir::Module;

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

    pub(super) fn supports(&self, name: &str) -> bool {
        self.support.contains(name)
    }
}

pub fn function_name(symbol: &str) -> String {
    scalars::identifier("f_", symbol)
}

pub fn variable_name(symbol: &str) -> String {
    scalars::identifier("g_", symbol)
}
