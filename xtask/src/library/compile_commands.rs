//! compile_commands.json, for editors and clang-tidy.

use anyhow::Result;
use serde_json::json;

use super::contents::STARTUP_SOURCE;
use super::plan::LibraryPlan;
use crate::engine::{Command, Graph};
use crate::files;
use crate::select::{self, Target};
use crate::tree::Folders;

/// Lists a command for each source file on each class. They need no unit around them.
pub fn write(
    plan: LibraryPlan,
    graph: &mut Graph,
    targets: &[Target],
    folders: &Folders,
) -> Result<()> {
    let entry = |file: &str, command: Command| {
        let words = command.args(["-c", file]).fixed_words();
        let arguments: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        json!({"directory": folders.root.to_string_lossy(), "file": file, "arguments": arguments})
            .to_string()
    };
    let headers = plan.headers(graph);
    let mut entries = Vec::new();
    for class in select::classes(targets) {
        let command = plan.compile(&Target::Any(class)).arg("-isystem");
        let command = command.arg(graph.output_path(headers));
        for unit in &plan.library.units {
            let command = command.clone().args(&unit.flags);
            entries.extend(unit.sources.iter().map(|file| entry(file, command.clone())));
        }
        entries.push(entry(STARTUP_SOURCE, command));
    }
    let text = format!("[\n{}\n]\n", entries.join(",\n"));
    files::replace(&folders.cache.join("compile_commands.json"), text.as_bytes())
}
