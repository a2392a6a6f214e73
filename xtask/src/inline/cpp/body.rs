//! The statements of a function as they are written. A value is one expression for each scalar.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};

use super::scalars::{self, identifier, literal, type_name};
use super::source::{Source, function_name, variable_name};
use super::variable;
use crate::inline::ir::{Operand, Operation, Type, Value};

pub struct Body<'a> {
    pub source: &'a Source<'a>,
    /// Values that have no variable of their own.
    pub folded: HashMap<&'a str, Vec<String>>,
    /// The names of each type. They come first, since `goto` may not pass a declaration.
    pub variables: BTreeMap<String, Vec<String>>,
    pub text: String,
}

impl<'a> Body<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        let (folded, variables, text) = Default::default();
        Self { source, folded, variables, text }
    }

    pub fn line(&mut self, statement: &str) {
        self.text.extend(["  ", statement, "\n"]);
    }

    /// Gives the value its variables.
    pub fn declare(&mut self, name: &str, ty: &Type) -> Result<Vec<String>> {
        let names = local(name, ty);
        for (name, scalar) in names.iter().zip(ty.scalars()) {
            self.variables.entry(type_name(scalar)?.to_owned()).or_default().push(name.clone());
        }
        Ok(names)
    }

    pub fn assign(&mut self, name: &str, ty: &Type, values: &[String]) -> Result<()> {
        for (variable, value) in self.declare(name, ty)?.iter().zip(values) {
            self.line(&format!("{variable} = {value};"));
        }
        Ok(())
    }

    pub fn values(&mut self, operand: &Operand<'a>) -> Result<Vec<String>> {
        Ok(match &operand.value {
            Value::Local(name) => {
                self.folded.get(name).cloned().unwrap_or_else(|| local(name, &operand.ty))
            }
            Value::Global(name) => {
                vec![match self.source.module.functions.contains_key(name) {
                    true => format!("__address(&{})", function_name(name)),
                    false => format!("{}()", variable_name(name)),
                }]
            }
            Value::Bits(bits) => vec![literal(&operand.ty, *bits)?],
            Value::Zero => {
                operand.ty.scalars().into_iter().map(|ty| literal(ty, 0)).collect::<Result<_>>()?
            }
            Value::Elements(elements) => self.all_values(elements)?,
            Value::Expression(operation) => self.compute(operation)?,
        })
    }

    pub fn all_values(&mut self, operands: &[Operand<'a>]) -> Result<Vec<String>> {
        let lists = operands.iter().map(|operand| self.values(operand));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn scalar(&mut self, operand: &Operand<'a>) -> Result<String> {
        let mut values = self.values(operand)?;
        values.pop().filter(|_| values.is_empty()).context("it uses a vector as a number")
    }

    /// The result of an operation that has no effect, and reads no memory.
    pub fn compute(&mut self, operation: &Operation<'a>) -> Result<Vec<String>> {
        let Operation { code, operands, result, .. } = operation;
        if *code == "getelementptr" {
            return Ok(vec![self.address(operation)?]);
        }
        let inputs = operands.iter().map(|it| self.values(it)).collect::<Result<Vec<_>>>()?;
        let (first, ty) = (&inputs[0], &operands[0].ty);
        let each = |lane: &dyn Fn(usize) -> Result<String>| {
            (0..result.scalars().len()).map(lane).collect::<Result<Vec<_>>>()
        };
        match *code {
            "icmp" | "fcmp" => {
                let predicate = operation.words.last().context("a comparison has no predicate")?;
                each(&|at| scalars::comparison(predicate, ty.lane(), &first[at], &inputs[1][at]))
            }
            "select" => each(&|at| {
                Ok(format!("({} ? {} : {})", first[at % first.len()], inputs[1][at], inputs[2][at]))
            }),
            "bitcast" => scalars::regrouped(ty, result, first),
            "extractelement" => Ok(vec![match operands[1].number() {
                Some(index) => first[index as usize % first.len()].clone(),
                None => {
                    first.iter().enumerate().skip(1).fold(first[0].clone(), |rest, (at, it)| {
                        format!("({} == {at} ? {it} : {rest})", inputs[1][0])
                    })
                }
            }]),
            "insertelement" => each(&|at| {
                Ok(match operands[2].number() {
                    Some(index) if index as usize == at => inputs[1][0].clone(),
                    Some(_) => first[at].clone(),
                    None => {
                        format!("({} == {at} ? {} : {})", inputs[2][0], inputs[1][0], first[at])
                    }
                })
            }),
            "shufflevector" => each(&|at| {
                let index = match &operands[2].value {
                    Value::Elements(mask) => mask[at].number().unwrap_or(0) as usize,
                    _ => 0,
                };
                Ok(inputs[index / first.len()][index % first.len()].clone())
            }),
            "extractvalue" => {
                let start = first_scalar(ty, &operands[1..])?;
                each(&|at| Ok(first[start + at].clone()))
            }
            "insertvalue" => {
                let start = first_scalar(ty, &operands[2..])?;
                let replaced = |at: usize| inputs[1].get(at.checked_sub(start)?);
                each(&|at| Ok(replaced(at).unwrap_or(&first[at]).clone()))
            }
            "freeze" => Ok(first.clone()),
            _ if operation.is_arithmetic() => {
                each(&|at| scalars::arithmetic(code, ty.lane(), &first[at], &inputs[1][at]))
            }
            _ => each(&|at| scalars::conversion(code, ty.lane(), result.lane(), &first[at])),
        }
    }

    fn address(&mut self, operation: &Operation<'a>) -> Result<String> {
        let mut text = self.scalar(&operation.operands[0])?;
        let mut shared = variable::as_shared(&operation.operands[0], self.source);
        let (fixed, steps) = operation.steps()?;
        for (index, size) in steps {
            let wide = Type::Integer(64);
            let count = scalars::conversion("sext", &index.ty, &wide, &self.scalar(index)?)?;
            text = match shared.take() {
                Some((function, unit)) if unit == size => format!("{function}({count})"),
                _ if size == 1 => format!("{text} + {count}"),
                _ => format!("{text} + {count} * {size}"),
            };
        }
        Ok(if fixed == 0 { format!("({text})") } else { format!("({text} + {fixed}ll)") })
    }

    /// The name of a function of the support header, which must have it.
    pub fn support(&self, words: &[&str]) -> Result<String> {
        let name = format!("__llvm_{}", words.join("_").replace('-', "_"));
        ensure!(self.source.supports(&name), "it uses `{}`", words.join(" "));
        Ok(name)
    }
}

/// The variables of a value.
pub fn local(name: &str, ty: &Type) -> Vec<String> {
    let name = identifier("v", name);
    match ty.scalars().len() {
        1 => vec![name],
        count => (0..count).map(|index| format!("{name}_{index}")).collect(),
    }
}

/// Where among the scalars of an aggregate a member begins.
fn first_scalar(mut ty: &Type, indices: &[Operand]) -> Result<usize> {
    let mut start = 0;
    for index in indices {
        let members = ty.members().context("it takes a member of a number")?;
        let index = index.number().context("it takes a member that is not fixed")? as usize;
        start += members[..index].iter().map(|member| member.scalars().len()).sum::<usize>();
        ty = members[index];
    }
    Ok(start)
}
