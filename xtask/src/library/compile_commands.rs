//! compile_commands.json, for editors and clang-tidy.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::contents::STARTUP_SOURCE;
use super::plan::LibraryPlan;
use crate::engine::{Command, Graph};
use crate::files;
use crate::select::Target;
use crate::tree::Folders;

/// Lists a command for each source file on each platform. They need no unit around them.
pub fn write(
    plan: LibraryPlan,
    graph: &mut Graph,
    targets: &[Target],
    folders: &Folders,
) -> Result<()> {
    let entry = |folder: &Path, file: &str, command: Command| {
        let words = command.args(["-c", file]).fixed_words();
        let arguments: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        json!({"directory": folder.to_string_lossy(), "file": file, "arguments": arguments})
            .to_string()
    };
    let headers = plan.headers(graph);
    let mut entries = Vec::new();
    for platform in targets.iter().map(Target::platform).collect::<BTreeSet<_>>() {
        let command = plan.compile(&Target::Any(platform)).arg("-isystem");
        let command = command.arg(graph.output_path(headers));
        let sources = plan.library.interface.entrypoints.iter().map(|it| it.source.as_str());
        entries.extend(
            sources.chain([STARTUP_SOURCE]).map(|file| entry(&folders.root, file, command.clone())),
        );
    }
    let text = format!("[\n{}\n]\n", entries.join(",\n"));
    files::replace(&folders.cache.join("compile_commands.json"), text.as_bytes())
}
