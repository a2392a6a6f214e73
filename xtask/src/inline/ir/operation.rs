//! Reads operands and operations.

use std::rc::Rc;

use anyhow::{Context, Result, bail};

use super::model::{Operand, Operation, Value};
use super::tokens::{Tokens, unquote};
use super::types::Type;

const NAMED_CONSTANTS: [&str; 7] =
    ["null", "true", "false", "undef", "poison", "zeroinitializer", "splat"];
const CONSTANT_EXPRESSIONS: [&str; 5] =
    ["getelementptr", "addrspacecast", "bitcast", "inttoptr", "ptrtoint"];

impl<'a> Operand<'a> {
    /// A type, any attributes, and a value.
    pub(super) fn parse(tokens: &mut Tokens<'a, '_>) -> Result<Self> {
        let mut operand = Self::new(Type::parse(tokens)?, Value::Zero);
        while !begins_value(tokens.next) {
            if tokens.accept("align") {
                operand.align = tokens.number()?;
            } else if tokens.accept("byval") {
                tokens.expect("(")?;
                operand.by_value = tokens.list(")", Type::parse)?.pop();
            } else {
                tokens.word()?;
            }
        }
        operand.value = Self::of_type(&operand.ty, tokens)?.value;
        Ok(operand)
    }

    fn of_type(ty: &Type, tokens: &mut Tokens<'a, '_>) -> Result<Self> {
        if CONSTANT_EXPRESSIONS.contains(&tokens.next) {
            return Ok(Self::new(ty.clone(), Value::Expression(Operation::parse(tokens)?.into())));
        }
        let token = tokens.take();
        let value = match token {
            "true" => Value::Bits(1),
            "false" | "null" | "undef" | "poison" | "zeroinitializer" => Value::Zero,
            "splat" => {
                tokens.expect("(")?;
                let lane = tokens.list(")", Self::parse)?;
                Value::Elements(lane.into_iter().cycle().take(ty.scalars().len()).collect())
            }
            "<" if tokens.accept("{") => {
                let fields = tokens.list("}", Self::parse)?;
                tokens.expect(">")?;
                Value::Elements(fields)
            }
            "<" => Value::Elements(tokens.list(">", Self::parse)?),
            "[" => Value::Elements(tokens.list("]", Self::parse)?),
            "{" => Value::Elements(tokens.list("}", Self::parse)?),
            _ => match token.split_at_checked(1).context("a value is missing")? {
                ("%", name) => Value::Local(name),
                ("@", name) => Value::Global(name),
                ("c", _) => {
                    let byte = |byte: u8| Self::new(Type::Integer(8), Value::Bits(byte.into()));
                    Value::Elements(unquote(token)?.into_iter().map(byte).collect())
                }
                _ => Value::Bits(bits(token, ty).with_context(|| format!("it uses `{token}`"))?),
            },
        };
        Ok(Self::new(ty.clone(), value))
    }
}

fn begins_value(token: &str) -> bool {
    matches!(
        token.as_bytes(),
        [b'%' | b'@' | b'-' | b'0'..=b'9' | b'<' | b'[' | b'{', ..] | [b'c', b'"', ..]
    ) || NAMED_CONSTANTS.contains(&token)
        || CONSTANT_EXPRESSIONS.contains(&token)
}

fn bits(token: &str, ty: &Type) -> Option<u128> {
    match (token.strip_prefix("0x"), ty) {
        (Some(digits), _) => u128::from_str_radix(digits, 16).ok(),
        (None, Type::Integer(_)) => token.parse::<i128>().ok().map(|number| number as u128),
        (None, _) => token.parse::<f64>().ok().map(|number| number.to_bits().into()),
    }
}

impl<'a> Operation<'a> {
    pub(super) fn parse(tokens: &mut Tokens<'a, '_>) -> Result<Self> {
        let _ = tokens.accept("tail") || tokens.accept("notail");
        let mut this = Self { code: tokens.take(), ..Self::default() };
        match this.code {
            "call" => this.call(tokens)?,
            "phi" => this.phi(tokens)?,
            _ => this.listed(tokens)?,
        }
        this.result = this.result_type().with_context(|| format!("it uses `{}`", this.code))?;
        Ok(this)
    }

    fn words_before_type(&mut self, tokens: &mut Tokens<'a, '_>) -> Result<()> {
        while !Type::begins(tokens.next) {
            self.words.push(tokens.word()?);
        }
        self.result = Type::parse(tokens)?;
        Ok(())
    }

    fn call(&mut self, tokens: &mut Tokens<'a, '_>) -> Result<()> {
        self.words_before_type(tokens)?;
        if tokens.next == "(" {
            bail!("it calls a variadic function");
        } else if tokens.accept("asm") {
            self.code = "asm";
            while tokens.next != "(" && !tokens.next.is_empty() {
                self.words.extend(Some(tokens.take()).filter(|word| *word != ","));
            }
        } else {
            self.operands.push(Operand::of_type(&Type::Pointer(0), tokens)?);
        }
        tokens.expect("(")?;
        self.operands.extend(tokens.list(")", Operand::parse)?);
        Ok(())
    }

    fn phi(&mut self, tokens: &mut Tokens<'a, '_>) -> Result<()> {
        self.words_before_type(tokens)?;
        while tokens.accept("[") {
            self.operands.push(Operand::of_type(&self.result, tokens)?);
            tokens.expect(",")?;
            self.labels.push(tokens.take().trim_start_matches('%'));
            tokens.expect("]")?;
            tokens.accept(",");
        }
        Ok(())
    }

    /// Every other operation is a list of words, types, operands and labels.
    fn listed(&mut self, tokens: &mut Tokens<'a, '_>) -> Result<()> {
        let mut wants_subject = matches!(self.code, "alloca" | "load" | "getelementptr");
        let mut after_comma = false;
        while !tokens.next.is_empty() && !tokens.accept(")") {
            let is_case_list = self.code == "switch" && tokens.next == "[";
            if is_case_list || matches!(tokens.next, "," | "(" | "]" | "void") {
                after_comma = tokens.take() == ",";
                continue;
            }
            let has_no_type = after_comma && self.operands.len() == 1 && self.takes_one_type();
            if has_no_type {
                self.operands.push(Operand::of_type(&self.operands[0].ty, tokens)?);
            } else if tokens.accept("label") {
                self.labels.push(tokens.take().trim_start_matches('%'));
            } else if tokens.accept("align") {
                self.align = tokens.number()?;
            } else if tokens.accept("to") {
                self.result = Type::parse(tokens)?;
            } else if tokens.next.as_bytes()[0].is_ascii_digit() {
                self.operands.push(Operand::of_type(&Type::Integer(32), tokens)?);
            } else if tokens.next == "addrspace" {
                tokens.word()?;
            } else if tokens.accept("syncscope") {
                tokens.expect("(")?;
                self.words.extend(tokens.list(")", |it| Ok(it.take().trim_matches('"')))?);
            } else if !Type::begins(tokens.next) {
                self.words.push(tokens.take());
            } else if std::mem::take(&mut wants_subject) {
                self.subject = Type::parse(tokens)?;
            } else {
                self.operands.push(Operand::parse(tokens)?);
            }
        }
        Ok(())
    }

    /// Whether it has two operands, with the type written once.
    fn takes_one_type(&self) -> bool {
        self.is_arithmetic() || matches!(self.code, "icmp" | "fcmp")
    }

    #[rustfmt::skip]
    pub fn is_arithmetic(&self) -> bool {
        matches!(
            self.code,
            "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr"
                | "and" | "or" | "xor" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem"
        )
    }

    fn result_type(&self) -> Option<Type> {
        let operand = |index: usize| self.operands.get(index).map(|operand| operand.ty.clone());
        let lanes_as = |model: Type, lane: Type| match model {
            Type::Vector(count, _) => Type::Vector(count, Rc::new(lane)),
            _ => lane,
        };
        match self.code {
            "icmp" | "fcmp" => Some(lanes_as(operand(1)?, Type::BOOL)),
            "shufflevector" => Some(lanes_as(operand(2)?, operand(0)?.lane().clone())),
            "extractelement" => Some(operand(0)?.lane().clone()),
            "extractvalue" => self.operands[1..].iter().try_fold(operand(0)?, |ty, index| {
                Some((*ty.members()?.get(index.number()? as usize)?).clone())
            }),
            "cmpxchg" => {
                Some(Type::Structure { fields: [operand(1)?, Type::BOOL].into(), is_packed: false })
            }
            "load" => Some(self.subject.clone()),
            "alloca" => Some(Type::Pointer(0)),
            "select" | "atomicrmw" => operand(1),
            "getelementptr" | "insertelement" | "insertvalue" | "freeze" | "fneg" => operand(0),
            _ if self.is_arithmetic() => operand(1),
            _ => Some(self.result.clone()),
        }
    }

    /// What a `getelementptr` adds: a number of bytes, and each other index times a size.
    pub fn steps(&self) -> Result<(i64, Vec<(&Operand<'a>, u64)>)> {
        let mut ty = &Type::Array(0, self.subject.clone().into());
        let (mut fixed, mut steps) = (0i64, Vec::new());
        for index in &self.operands[1..] {
            ty = match (ty, index.number()) {
                (Type::Structure { fields, .. }, Some(field)) => {
                    fixed += ty.offset(field as usize)? as i64;
                    &fields[field as usize]
                }
                (Type::Array(_, element) | Type::Vector(_, element), number) => {
                    match number {
                        Some(count) => fixed += count.wrapping_mul(element.size()? as i64),
                        None => steps.push((index, element.size()?)),
                    }
                    element
                }
                _ => bail!("it indexes a number"),
            };
        }
        Ok((fixed, steps))
    }
}
