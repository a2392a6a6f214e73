//! Leads a program that includes no header to the library. A header gives many functions another
//! symbol than their name, and a program's own declaration, or a builtin, does not.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::config::{Entrypoint, VENDORS};
use crate::select::Class;

/// The library's symbol for each name that it has.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Names(BTreeMap<String, String>);

impl Names {
    pub fn new(entrypoints: &[Entrypoint], class: &Class) -> Self {
        let is_declared =
            |it: &&Entrypoint| class.vendor().is_some() || !it.needs_short_long_double();
        let all = entrypoints.iter().filter(|it| it.declared == it.name).filter(is_declared);
        Self(all.map(|it| (it.name.clone(), it.symbol.clone())).collect())
    }

    pub fn symbol<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, String::as_str)
    }

    /// For the host's linker.
    pub fn linker_script(&self) -> String {
        let line = |(name, symbol)| format!("PROVIDE_HIDDEN(\"{name}\" = \"{symbol}\");\n");
        self.0.iter().filter(|(name, symbol)| name != symbol).map(line).collect()
    }

    /// Renames what this IR only declares. A weak reference to what the library lacks becomes null.
    pub fn apply(&self, ir: &str) -> String {
        let defined = ir.lines().filter(|line| line.starts_with("define ")).filter_map(subject);
        let (mut known, mut renames) = (HashSet::<&str>::from_iter(defined), BTreeMap::new());
        let lines = || ir.split_inclusive('\n').map(|line| (line, declared(line)));
        for (line, name) in lines().filter_map(|(line, name)| Some((line, name?))) {
            let is_missing =
                line.contains(" extern_weak ") && !self.0.values().any(|it| it == name);
            match self.replacement(name).filter(|it| *it != name && line.starts_with("declare ")) {
                Some(symbol) => _ = renames.insert(name, Some(symbol)),
                None if is_missing => _ = renames.insert(name, None),
                None => _ = known.insert(name),
            }
        }
        let mut renamed = String::with_capacity(ir.len());
        for (line, name) in lines() {
            let symbol = name.and_then(|name| renames.get(name));
            if symbol.is_none_or(|symbol| symbol.is_some_and(|it| known.insert(it))) {
                rename(line, &renames, &mut renamed);
            }
        }
        renamed
    }

    fn replacement(&self, name: &str) -> Option<&str> {
        let Some((function, kind)) = name.strip_prefix("llvm.").and_then(|it| it.split_once('.'))
        else {
            return self.0.get(name).map(String::as_str);
        };
        let suffix = [("f64", ""), ("f32", "f")].iter().find(|(it, _)| *it == kind)?.1;
        let is_call = VENDORS.called_intrinsics.iter().any(|it| it == function);
        self.0.get(&format!("{function}{suffix}")).filter(|_| is_call).map(String::as_str)
    }
}

/// The function, or the weak variable, that a line declares.
fn declared(line: &str) -> Option<&str> {
    let name = subject(line)?;
    let is_weak = line.starts_with('@') && line[1 + name.len()..].starts_with(" = extern_weak ");
    (is_weak || line.starts_with("declare ")).then_some(name).filter(|name| !name.is_empty())
}

fn subject(line: &str) -> Option<&str> {
    Some(identifier(line.split_once('@')?.1))
}

/// IR writes a quote within text as `\22`, so every quote opens or closes.
fn rename(line: &str, renames: &BTreeMap<&str, Option<&str>>, out: &mut String) {
    let (mut copied, mut is_text) = (0, false);
    for at in memchr::memchr2_iter(b'"', b'@', line.as_bytes()) {
        if line.as_bytes()[at] == b'"' {
            is_text = !is_text;
        } else if !is_text
            && let name = identifier(&line[at + 1..])
            && let Some(symbol) = renames.get(name)
        {
            out.push_str(&line[copied..at]);
            out.extend(symbol.map_or(["null", ""], |symbol| ["@", symbol]));
            copied = at + 1 + name.len();
        }
    }
    out.push_str(&line[copied..]);
}

fn identifier(text: &str) -> &str {
    let ends = |it: char| !it.is_ascii_alphanumeric() && !"_.$-".contains(it);
    &text[..text.find(ends).unwrap_or(text.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declared_functions_are_renamed_and_each_is_declared_once() {
        let pairs =
            [("sin", "cr_sin"), ("free", "__free"), ("round", "__round"), ("fabs", "__fabs")];
        let names = Names(pairs.map(|(name, symbol)| (name.into(), symbol.into())).into());
        let kept = "@text = constant [4 x i8] c\"@sin\"\ndefine void @round() {\n\
                    declare void @__free()\ndeclare double @llvm.fabs.f64()\n";
        let ir = "  call @sin(@llvm.sin.f64, @sinh, @free, @round)\ndeclare double @sin()\n\
                  declare double @llvm.sin.f64()\ndeclare void @free()\n";
        let expected =
            "  call @cr_sin(@cr_sin, @sinh, @__free, @round)\ndeclare double @cr_sin()\n";
        assert_eq!(names.apply(&format!("{kept}{ir}")), format!("{kept}{expected}"));
    }
}
