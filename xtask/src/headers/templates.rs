//! The templates of xtask/templates, which this program carries, and their rendering.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};

use super::carried;
use crate::files::{self, Bytes};

const ALL: &[(&str, &str)] = &files::carry![
    "xtask/templates":
    "direct.h.jinja",
    "inline/clang_cuda.jinja",
    "inline/code.h.jinja",
    "inline/device.h.jinja",
    "inline/on_host.h.jinja",
    "inline/wrapper.h.jinja",
    "linked/clang_cuda.jinja",
    "linked/device.h.jinja",
    "linked/first_declarations.jinja",
    "linked/guard.h.jinja",
    "linked/heap_wrapper.h.jinja",
    "linked/on_host.h.jinja",
    "linked/openmp.jinja",
    "linked/user_header.h.jinja",
    "linked/wrapper.h.jinja",
    "numba.py.jinja",
    "nvrtc.h.jinja",
    "parts/clang_calls.jinja",
    "parts/common.jinja",
    "parts/definitions.jinja",
    "parts/nvcc.jinja",
    "parts/nvcc_calls.jinja",
    "parts/nvcc_forms.jinja",
    "parts/system_header.jinja",
    "parts/translated_calls.jinja",
    "parts/wrapper_end.jinja",
];

pub(super) fn render(template: &str, values: Value) -> Result<Bytes> {
    static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(environment);
    let text = ENVIRONMENT.get_template(template).and_then(|it| it.render(values));
    text.map(files::bytes).with_context(|| format!("cannot fill in the template {template}"))
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    environment.set_syntax(syntax.build().expect("the default delimiters"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // Without its last newline, a value of whole lines can stand on a line of its own.
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) => Ok(out.write_str(text.strip_suffix('\n').unwrap_or(text))?),
        None => minijinja::escape_formatter(out, state, value),
    });
    environment.add_function("carried", |name: &str| carried::text(name));
    // Each is compiled on first use: most commands need only the direct headers.
    environment.set_loader(|name| {
        Ok(ALL.iter().find(|(known, _)| *known == name).map(|(_, text)| (*text).to_owned()))
    });
    environment
}
