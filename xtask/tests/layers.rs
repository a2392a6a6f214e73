//! Imports go one way. docs/architecture.md draws these layers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::checkout;

/// From the top. A module may name only those of the lines below its own.
const LAYERS: [&[&str]; 12] = [
    &["main"],
    &["bench", "suite"],
    &["commands"],
    &["cli"],
    &["package", "program"],
    &["library"],
    &["headers"],
    &["inline", "select"],
    &["tree"],
    &["config", "toolchain"],
    &["engine", "formats", "process"],
    &["files", "report", "version", "wording"],
];

/// Pairs that the order allows, and the design does not.
const KEPT_APART: [(&str, &str); 2] = [("toolchain", "formats"), ("config", "engine")];

type Module = Vec<String>;

#[test]
fn each_module_uses_only_lower_layers() {
    let depth = |name: &str| {
        let found = LAYERS.iter().position(|layer| layer.contains(&name));
        found.unwrap_or_else(|| panic!("give `{name}` a layer"))
    };
    let imports = imports();
    assert!(imports.len() > 200, "the imports were not found");
    for (from, to) in imports.iter().filter(|(from, to)| from[0] != to[0]) {
        let is_allowed =
            depth(&from[0]) < depth(&to[0]) && !KEPT_APART.contains(&(&from[0], &to[0]));
        assert!(is_allowed, "{} uses {}", from.join("::"), to.join("::"));
    }
}

#[test]
fn the_modules_of_one_folder_make_no_circle() {
    // Two modules are compared where their paths part.
    let mut uses = BTreeMap::<Module, BTreeSet<Module>>::new();
    for (from, to) in imports() {
        let is_from_its_parent = from.len() > to.len() && from.starts_with(&to);
        assert!(!is_from_its_parent, "{} uses the module that holds it", from.join("::"));
        if let Some(at) = from.iter().zip(&to).position(|(left, right)| left != right) {
            uses.entry(from[..=at].to_vec()).or_default().insert(to[..=at].to_vec());
        }
    }
    // What uses nothing that is left can be in no circle.
    while let Some(leaf) = uses.keys().find(|it| uses[*it].iter().all(|to| !uses.contains_key(to)))
    {
        uses.remove(&leaf.clone());
    }
    assert!(uses.is_empty(), "there is a circle among {:#?}", uses.keys());
}

/// Each module, with every module that it names through `crate::` or `super::`.
fn imports() -> BTreeSet<(Module, Module)> {
    let top = checkout("xtask/src");
    let files = walkdir::WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension() == Some("rs".as_ref()));
    let modules: BTreeMap<_, _> =
        files.map(|it| (module(it.strip_prefix(&top).unwrap()), it)).collect();
    let mut imports = BTreeSet::new();
    for (from, file) in &modules {
        let text = std::fs::read_to_string(file).unwrap();
        let code = text.split("mod tests {").next().unwrap();
        for (start, base) in [("crate::", &from[..0]), ("super::", &from[..from.len() - 1])] {
            for (at, _) in code.match_indices(start) {
                for path in paths(&mut &code[at + start.len()..]) {
                    let path = [base, &path].concat();
                    let to = (1..=path.len()).rev().map(|end| &path[..end]);
                    let to = to.into_iter().find(|it| modules.contains_key(*it));
                    imports.extend(to.map(|to| (from.clone(), to.to_vec())));
                }
            }
        }
    }
    imports
}

fn module(file: &Path) -> Module {
    let path = file.with_extension("");
    path.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|it| it != "mod").collect()
}

/// The paths of the tree that `text` begins with, such as `a::{b, c::d}`.
fn paths(text: &mut &str) -> Vec<Module> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut all = Vec::new();
        while !text.starts_with('}') {
            all.extend(paths(text));
            *text = text[text.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
        }
        *text = &text[1..];
        return all;
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let ends = if rest.starts_with("::") { paths(text) } else { vec![Vec::new()] };
    ends.into_iter().map(|end| [vec![name.to_owned()], end].concat()).collect()
}
