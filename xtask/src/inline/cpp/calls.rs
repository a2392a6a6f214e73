//! Calls of functions and of intrinsics, and inline assembly.

use anyhow::{Context, Result, bail, ensure};

use super::body::Body;
use super::scalars::type_name;
use super::source::function_name;
use crate::inline::ir::{Operand, Operation, Type, Value, unquote};

/// The last parameter of a variadic function: the address of the arguments, each aligned as the
/// vendor's `va_arg` expects.
pub const PACKED_ARGUMENTS: &str = "__packed";

/// Intrinsics that only tell the optimiser something.
const HINTS: [&str; 5] = ["lifetime", "assume", "experimental", "va_end", "dbg"];

/// A function returns several scalars as nested pairs.
pub fn result_type(scalars: &[&Type]) -> Result<String> {
    Ok(match scalars {
        [] => "void".to_owned(),
        [only] => type_name(only)?.to_owned(),
        [first, rest @ ..] => format!("__pair<{}, {}>", type_name(first)?, result_type(rest)?),
    })
}

impl<'a> Body<'a> {
    /// Makes a call, and keeps its result as `name`.
    pub fn keep(&mut self, name: &str, ty: &Type, call: &str) -> Result<()> {
        let variables = if name.is_empty() { Vec::new() } else { self.declare(name, ty)? };
        let statement = match &variables[..] {
            [] => format!("{call};"),
            [only] => format!("{only} = {call};"),
            all => {
                let copy = |(index, variable)| {
                    let last = if index + 1 < all.len() { ".__first" } else { "" };
                    format!("{variable} = __t{}{last}; ", ".__second".repeat(index))
                };
                let copies: String = all.iter().enumerate().map(copy).collect();
                format!("{{ auto __t = {call}; {copies}}}")
            }
        };
        self.line(&statement);
        Ok(())
    }

    pub fn call(&mut self, name: &str, operation: &Operation<'a>) -> Result<()> {
        let (callee, arguments) = operation.operands.split_first().context("no callee")?;
        let function = match callee.value {
            Value::Global(symbol) => {
                if let Some(intrinsic) = symbol.strip_prefix("llvm.") {
                    return self.intrinsic(name, intrinsic, arguments, &operation.result);
                }
                function_name(symbol)
            }
            _ => {
                let result = result_type(&operation.result.scalars())?;
                let types = arguments.iter().map(|it| type_name(&it.ty));
                let types = types.collect::<Result<Vec<_>>>()?.join(", ");
                format!("(({result} (*)({types})){})", self.scalar(callee)?)
            }
        };
        let call = format!("{function}({})", self.all_values(arguments)?.join(", "));
        self.keep(name, &operation.result, &call)
    }

    fn intrinsic(
        &mut self,
        name: &str,
        intrinsic: &str,
        arguments: &[Operand<'a>],
        result: &Type,
    ) -> Result<()> {
        let names_a_type = |word: &&str| word.chars().nth(1).is_some_and(|it| it.is_ascii_digit());
        let words: Vec<_> = intrinsic.split('.').filter(|word| !names_a_type(word)).collect();
        if HINTS.contains(&words[0]) {
            return Ok(());
        }
        let mut function = self.support(&words)?;
        for argument in arguments {
            if let Type::Integer(width) = argument.ty.lane() {
                ensure!(matches!(width, 1 | 8 | 16 | 32 | 64), "it uses `llvm.{intrinsic}`");
            }
        }
        let mut values = arguments.iter().map(|it| self.values(it)).collect::<Result<Vec<_>>>()?;
        match words[0] {
            "va_start" => values.push(vec![PACKED_ARGUMENTS.to_owned()]),
            "memcpy" | "memset" => {
                let pointers = arguments.iter().filter(|it| matches!(it.ty, Type::Pointer(_)));
                function += &format!("<{}>", pointers.map(|it| it.align.max(1)).min().unwrap_or(1));
            }
            _ => {}
        }
        let call = |lane: usize| {
            let list: Vec<_> = values.iter().map(|lanes| &*lanes[lane % lanes.len()]).collect();
            format!("{function}({})", list.join(", "))
        };
        match result {
            Type::Vector(count, _) => {
                self.assign(name, result, &(0..*count as usize).map(call).collect::<Vec<_>>())
            }
            _ => self.keep(name, result, &call(0)),
        }
    }

    pub fn assembly(&mut self, name: &str, operation: &Operation<'a>) -> Result<()> {
        let [flags @ .., text, constraints] = &operation.words[..] else {
            bail!("its assembly has no text");
        };
        let results =
            if name.is_empty() { Vec::new() } else { self.declare(name, &operation.result)? };
        // Assembly takes the compiler's own floating-point types.
        let plain = |(text, ty): (&String, &Type)| match ty {
            Type::Float | Type::Double => format!("__as_operand({text})"),
            _ => text.clone(),
        };
        let results: Vec<_> = results.iter().zip(operation.result.scalars()).map(plain).collect();
        let types = operation.operands.iter().flat_map(|it| it.ty.scalars());
        let arguments = self.all_values(&operation.operands)?;
        let mut arguments = arguments.iter().zip(types).map(plain);
        let [mut outputs, mut inputs, mut clobbers] = [const { Vec::new() }; 3];
        for constraint in constraints.trim_matches('"').split(',').filter(|it| !it.is_empty()) {
            if let Some(clobber) = constraint.strip_prefix('~') {
                clobbers.push(format!("\"{}\"", clobber.trim_matches(['{', '}'])));
            } else if constraint.starts_with('=') {
                let variable = results.get(outputs.len()).context("its assembly writes memory")?;
                outputs.push(format!("\"{constraint}\"({variable})"));
            } else {
                let value = arguments.next().context("its assembly lacks an operand")?;
                // LLVM lists last the inputs that share the register of an output.
                if let Ok(output) = constraint.parse::<usize>() {
                    self.line(&format!("{} = {value};", results[output]));
                    outputs[output] = outputs[output].replacen('=', "+", 1);
                } else {
                    inputs.push(format!("\"{constraint}\"({value})"));
                }
            }
        }
        let text = String::from_utf8(unquote(text)?)?.replace('%', "%%");
        let text = text.split("$$").map(|it| it.replace('$', "%")).collect::<Vec<_>>().join("$");
        let volatile = if flags.contains(&"sideeffect") { " volatile" } else { "" };
        let mut lists = [outputs, inputs, clobbers].map(|list| list.join(", ")).to_vec();
        lists.pop_if(|clobbers| clobbers.is_empty());
        self.line(&format!("asm{volatile}({text:?} : {});", lists.join(" : ")));
        Ok(())
    }
}
