//! Turns the library's generic images into C++, for `cgpu-inline`. The sources are C, with builtins
//! and extensions that nvcc lacks, so the translation starts from their optimised IR.

mod cpp;
mod ir;

use std::collections::BTreeMap;

use crate::config::{Entrypoint, Header, Signature, VendorForm};
pub use cpp::function_name;
use cpp::{Definition, Source};
use ir::{Function, Module};

/// One vendor's code.
pub struct Translation {
    pub text: String,
    /// The names of the entrypoints that it has.
    pub offered: Vec<String>,
    /// Those that it should have and lacks, each with the reason.
    pub refused: Vec<(String, String)>,
}

/// Whether `cgpu-inline` should have it, as far as the config can tell.
pub fn is_wanted(entrypoint: &Entrypoint, headers: &[Header]) -> bool {
    let is_wrapped = headers.iter().any(|it| it.name == entrypoint.header && it.wrapped);
    let is_elsewhere = entrypoint.linked_only || entrypoint.direct_only;
    is_wrapped && entrypoint.vendor != Some(VendorForm::Keep) && !is_elsewhere
}

/// `support` is the text of the headers that define the operations.
pub fn read<'a>(ir: &'a str, support: &[&'a str]) -> Source<'a> {
    Source::new(Module::parse(ir), support)
}

/// A function that reaches one of the `linked_only` symbols is left out.
pub fn translate<'a>(
    source: &'a Source<'a>,
    wanted: &[&'a Entrypoint],
    linked_only: &[String],
) -> Translation {
    let mut definitions = BTreeMap::new();
    let (mut offered, mut refused, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for entrypoint in wanted {
        let Some(signature) = &entrypoint.signature else { continue };
        let symbols = source.module.reachable(&entrypoint.symbol);
        let is_elsewhere = |symbol: &&str| {
            linked_only.iter().any(|it| it == symbol) || !source.module.defines(symbol)
        };
        if symbols.iter().any(is_elsewhere) {
            continue;
        }
        let mut faults = symbols.iter().filter_map(|symbol| {
            let definition = definitions.entry(*symbol).or_insert_with(|| source.translate(symbol));
            definition.as_ref().err().map(|error| format!("{error:#}"))
        });
        let function = source.module.functions.get(&*entrypoint.symbol);
        let function = function.and_then(|it| it.as_ref().ok());
        match faults.next() {
            Some(fault) => refused.push((entrypoint.name.clone(), fault)),
            None if function.is_some_and(|it| is_called_plainly(it, signature)) => {
                offered.push(entrypoint.name.clone());
                kept.extend(symbols);
            }
            None => refused.push((entrypoint.name.clone(), "it passes a structure".to_owned())),
        }
    }
    kept.sort_unstable();
    kept.dedup();
    let kept = kept.iter().filter_map(|symbol| definitions[symbol].as_ref().ok());
    let (declarations, texts): (String, String) =
        kept.map(|it: &Definition| (&*it.declaration, format!("\n{}", it.text))).unzip();
    Translation { text: declarations + &texts, offered, refused }
}

/// Whether each parameter in C is one number or pointer in IR, and the result at most two.
fn is_called_plainly(function: &Function, signature: &Signature) -> bool {
    let is_plain = |it: &ir::Operand| it.by_value.is_none() && it.ty.members().is_none();
    function.parameters.len() == signature.parameters.len()
        && function.parameters.iter().all(is_plain)
        && function.result.scalars().len() <= 2
}

#[cfg(test)]
mod tests;
