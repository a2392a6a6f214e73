use serde_json::json;

use crate::config::{Config, Entrypoint, Header};
use crate::report::Reporter;

/// Prints docs/functions.md.
pub fn run(config: &Config, reporter: &Reporter) {
    let mut page = format!(
        "# Functions\n\n\
         `cargo xtask functions` generates this page from `config/gpu/`. All {} names are there for \
         NVIDIA, AMD and\nthe host. [The library](library.md) has their limits, and \
         [Differences from glibc](differences.md) the rest.\n",
        config.entrypoints.len()
    );
    for header in &config.headers {
        page += &section(header, &config.entrypoints);
    }
    let event = |it: &Entrypoint| json!({"reason": "function", "name": it.name, "header": it.header, "prototype": it.prototype});
    reporter.result(page.trim_end(), config.entrypoints.iter().map(event));
}

fn section(header: &Header, entrypoints: &[Entrypoint]) -> String {
    let declaration = |it: &Entrypoint| {
        if it.prototype.contains(&format!("{}(", it.name)) {
            format!("{};\n", it.prototype)
        } else {
            format!("{}\n", it.name)
        }
    };
    let own = entrypoints.iter().filter(|entrypoint| entrypoint.header == header.name);
    let macros =
        header.direct_contents.macros.iter().filter_map(|(name, _)| Some(name.split_once('(')?.0));
    let macros: Vec<_> =
        macros.filter(|name| !name.starts_with("__")).map(|name| format!("`{name}`")).collect();
    let mut text = format!("\n## `<{}>`\n\n{}.\n", header.name, header.about);
    for (direct_only, heading) in [(false, ""), (true, "\nOnly in direct programs:\n")] {
        let listed = own.clone().filter(|it| it.direct_only == direct_only);
        let declarations: String = listed.map(declaration).collect();
        if !declarations.is_empty() {
            text += &format!("{heading}\n```c\n{declarations}```\n");
        }
    }
    if !macros.is_empty() {
        text += &format!("\nMacros: {}.\n", macros.join(", "));
    }
    text
}
