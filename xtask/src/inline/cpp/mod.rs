//! Translates the functions and variables of a module into C++ that any GPU compiler reads.

mod body;
mod calls;
mod function;
mod loops;
mod memory;
mod scalars;
mod source;
mod variable;

use anyhow::{Result, anyhow};

pub use source::{Definition, Source, function_name};

impl<'a> Source<'a> {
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
