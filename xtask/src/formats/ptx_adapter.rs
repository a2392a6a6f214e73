//! PTX that stands between nvcc's way of passing variable arguments and LLVM's.
//!
//! Both lay the arguments out alike. LLVM passes a generic pointer to them, in place of `...` and as a
//! `va_list`. nvcc passes an array for `...`, and its `va_list` points to their local address.

use anyhow::{Context, Result};

use super::declarations::Function;

/// One `.param` of a function's heading.
struct Parameter<'a> {
    /// Such as `.param .b32`.
    kind: &'a str,
    /// The bytes of a structure, which is an array.
    length: Option<usize>,
}

/// A function called `name` that nvcc can call, and that calls `inner`, which `ptx` defines.
pub fn adapter(ptx: &str, name: &str, inner: &str, function: &Function) -> Result<String> {
    let (result, parameters) =
        heading(ptx, inner).with_context(|| format!("the PTX does not define `{name}`"))?;
    let (mut own, mut arguments, mut body) = (Vec::new(), Vec::new(), String::new());
    for (position, parameter) in parameters.iter().enumerate() {
        let (from, to) = (format!("%given{position}"), format!("%passed{position}"));
        body += &format!("{};\n", parameter.declare(&to));
        let pass = format!("cvta.local.u64 %b64, %b64;\nst.param.b64 [{to}], %b64;\n");
        if function.is_variadic && position + 1 == parameters.len() {
            own.push(".param .align 8 .b8 %VAParam[]".to_owned());
            body += &format!("mov.u64 %b64, %VAParam;\n{pass}");
        } else if function.lists.contains(&position) {
            own.push(parameter.declare(&from));
            body += &format!("ld.param.b64 %b64, [{from}];\nld.b64 %b64, [%b64];\n{pass}");
        } else {
            own.push(parameter.declare(&from));
            body += &parameter.copy(&from, &to);
        }
        arguments.push(to);
    }
    let (own, arguments) = (own.join(", "), arguments.join(", "));
    let (returns, call) = match result {
        Some(it) => (
            format!("({})", it.declare("%result")),
            format!(
                "{};\ncall (%returned), {inner}, ({arguments});\n{}",
                it.declare("%returned"),
                it.copy("%returned", "%result")
            ),
        ),
        None => (String::new(), format!("call {inner}, ({arguments});\n")),
    };
    let registers = ".reg .b16 %b8, %b16;\n.reg .b32 %b32;\n.reg .b64 %b64;\n";
    Ok(format!(".weak .func {returns} {name}({own})\n{{\n{registers}{body}{call}ret;\n}}\n"))
}

/// The result and the parameters of a definition. A declaration has a line break before its `(`.
fn heading<'a>(ptx: &'a str, name: &str) -> Option<(Option<Parameter<'a>>, Vec<Parameter<'a>>)> {
    let (before, after) = ptx.split_once(&format!(" {name}(\n"))?;
    let result = before.rsplit('\n').next()?.split(['(', ')']).nth(1).and_then(Parameter::read);
    let parameters = after.split(')').next()?.split(',').map(Parameter::read);
    Some((result, parameters.collect::<Option<_>>()?))
}

impl<'a> Parameter<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (kind, name) = text.trim().rsplit_once(' ')?;
        let length = name.split(['[', ']']).nth(1).and_then(|it| it.parse().ok());
        Some(Self { kind, length })
    }

    fn declare(&self, name: &str) -> String {
        let length = self.length.map(|it| format!("[{it}]")).unwrap_or_default();
        format!("{} {name}{length}", self.kind)
    }

    fn copy(&self, from: &str, to: &str) -> String {
        let bits = self.kind.rsplit(char::is_alphabetic).next().unwrap_or_default();
        let one = |at| {
            format!(
                "ld.param.b{bits} %b{bits}, [{from}+{at}];\nst.param.b{bits} [{to}+{at}], %b{bits};\n"
            )
        };
        (0..self.length.unwrap_or(1)).map(one).collect()
    }
}
