//! What a module is made of.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::types::Type;

/// Definitions by name. One that cannot be read holds the reason, and spoils only its users.
pub struct Module<'a> {
    pub functions: BTreeMap<&'a str, Result<Function<'a>>>,
    pub variables: BTreeMap<&'a str, Result<Variable<'a>>>,
    /// The names, such as `!7`, of the loops that must not be unrolled.
    pub rolled_loops: BTreeSet<&'a str>,
    /// The text of each, in which the symbols that it names can be found even if it cannot be read.
    pub(super) texts: BTreeMap<&'a str, &'a str>,
}

pub struct Function<'a> {
    pub result: Type,
    pub parameters: Vec<Operand<'a>>,
    pub variadic: bool,
    /// Such as `noinline`.
    pub attributes: Vec<&'a str>,
    /// The first is the entry.
    pub blocks: Vec<Block<'a>>,
}

pub struct Block<'a> {
    pub label: &'a str,
    /// Each with the name of its result, which may be empty. The last one leaves the block.
    pub instructions: Vec<(&'a str, Operation<'a>)>,
    /// The loop that its branch repeats, if that has a name.
    pub repeats: Option<&'a str>,
}

pub struct Variable<'a> {
    pub content: Operand<'a>,
    pub is_constant: bool,
    pub space: u32,
    pub align: u64,
}

/// An instruction, or a constant expression.
#[derive(Clone, Default)]
pub struct Operation<'a> {
    pub code: &'a str,
    /// Its flags, predicate and ordering; for `asm`, then its text and constraints.
    pub words: Vec<&'a str>,
    pub result: Type,
    /// A call has its callee first.
    pub operands: Vec<Operand<'a>>,
    /// Where a branch goes, or where each operand of a `phi` comes from.
    pub labels: Vec<&'a str>,
    /// What an `alloca` holds, or a `getelementptr` steps through.
    pub subject: Type,
    pub align: u64,
}

#[derive(Clone)]
pub struct Operand<'a> {
    pub ty: Type,
    pub value: Value<'a>,
    /// What is known of a pointer that is passed to a function, or 0.
    pub align: u64,
    /// The type of the object, if the callee gets a copy of its own.
    pub by_value: Option<Type>,
}

#[derive(Clone)]
pub enum Value<'a> {
    Local(&'a str),
    Global(&'a str),
    /// An integer, or a floating-point number as the bits of a `double`.
    Bits(u128),
    /// All zeros, which also serves for an undefined value.
    Zero,
    Elements(Vec<Operand<'a>>),
    Expression(Box<Operation<'a>>),
}

impl<'a> Operand<'a> {
    pub fn new(ty: Type, value: Value<'a>) -> Self {
        Self { ty, value, align: 0, by_value: None }
    }

    /// A constant integer, with its sign.
    pub fn number(&self) -> Option<i64> {
        match (&self.value, &self.ty) {
            (Value::Zero, Type::Integer(_)) => Some(0),
            (Value::Bits(bits), Type::Integer(_)) => Some(*bits as i64),
            _ => None,
        }
    }
}

impl<'a> Block<'a> {
    pub fn successors(&self) -> &[&'a str] {
        self.instructions.last().map_or(&[], |(_, last)| &last.labels)
    }
}
