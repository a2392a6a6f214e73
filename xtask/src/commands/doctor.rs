use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::invocation::Invocation;
use crate::report;
use crate::toolchain::{Tool, Toolchain, install, sdk};

#[derive(Serialize)]
struct Finding {
    name: String,
    purpose: &'static str,
    /// A path, or the names of GPUs.
    found: Option<String>,
    cure: Option<String>,
}

/// Fails only when the library cannot be built.
pub fn run(invocation: &Invocation) -> Result<()> {
    let config = invocation.tree()?.config;
    let toolchain = invocation.toolchain(&config);
    let mut findings = Vec::new();
    let mut add = |name: &str, purpose, found: Result<String, String>| {
        let (cure, found) = (found.clone().err(), found.ok());
        findings.push(Finding { name: name.to_owned(), purpose, found, cure });
    };
    let shown = |path: &Path| path.to_string_lossy().into_owned();
    let install = format!("run `{}`", invocation.toolbox().install_command);

    let usable = toolchain.as_ref().ok();
    add(
        "clang",
        "builds the library",
        usable.map(|found| shown(&found.clang)).ok_or(install.clone()),
    );
    for tool in Tool::ALL {
        let found = usable.and_then(|toolchain| toolchain.tool(tool).ok());
        add(tool.name(), tool.purpose(), found.map(shown).ok_or(install.clone()));
    }
    let conda = install::conda_client().as_deref().map(shown);
    add(
        "conda",
        "installs what apt lacks",
        conda.ok_or("put micromamba, mamba or conda on PATH".into()),
    );
    if let Some(toolchain) = usable {
        for sdk in sdk::all(toolchain, &invocation.folders.tools) {
            add(sdk.name, sdk.purpose, sdk.find().map(shown).ok_or(sdk.cure()));
        }
    }
    add("gpu", "runs programs", usable.map_or(Err("looking for one needs Clang".into()), gpus));

    let cells = |finding: &Finding| {
        let state = if finding.found.is_some() { "found" } else { "missing" };
        let detail = finding.found.clone().or(finding.cure.clone()).unwrap_or_default();
        [finding.name.clone(), state.to_owned(), finding.purpose.to_owned(), detail]
    };
    let cells: Vec<_> = findings.iter().map(cells).collect();
    let table = report::table(["Tool", "State", "It", "Where, or the cure"], &cells);
    let text = format!("For Clang {}:\n{table}", invocation.llvm_version(&config));
    invocation
        .reporter
        .result(text, findings.iter().map(|tool| json!({"reason": "tool", "tool": tool})));
    toolchain.map(drop)
}

fn gpus(toolchain: &Toolchain) -> Result<String, String> {
    match toolchain.gpus() {
        Ok(names) if names.is_empty() => {
            Err("install its driver, or use `--emit` for a machine that has one".into())
        }
        Ok(names) => Ok(names.join(", ")),
        Err(error) => Err(error.to_string().replace("\nhelp:", ";")),
    }
}
