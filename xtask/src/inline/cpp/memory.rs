//! Loads, stores, atomic operations and objects on the stack.

use anyhow::{Context, Result, ensure};

use super::body::Body;
use super::scalars::{identifier, type_name};
use crate::inline::ir::{Operation, Type};

/// The widest access that a GPU makes, in bytes.
const WIDEST: u64 = 16;

/// Scalars that one access moves: `lanes` of them, or one.
struct Place {
    /// An lvalue.
    text: String,
    lanes: Option<usize>,
}

impl<'a> Body<'a> {
    pub fn alloca(&mut self, name: &'a str, operation: &Operation<'a>) -> Result<()> {
        let count = operation.operands.first().map_or(Some(1), |count| count.number());
        let size = operation.subject.size()? * count.context("its stack has no fixed size")? as u64;
        self.object(name, size, operation.align);
        Ok(())
    }

    /// Makes the value `name` the address of a new object on the stack.
    pub fn object(&mut self, name: &'a str, size: u64, align: u64) {
        let array = identifier("o", name);
        let ty = format!("alignas({align}) char");
        self.variables.entry(ty).or_default().push(format!("{array}[{}]", size.max(1)));
        self.folded.insert(name, vec![format!("__address({array})")]);
    }

    pub fn load(&mut self, name: &str, operation: &Operation<'a>) -> Result<()> {
        let address = self.scalar(&operation.operands[0])?;
        let variables = self.declare(name, &operation.result)?;
        let mut variables = variables.iter();
        for Place { text, lanes } in places(&operation.result, &address, 0, operation)? {
            let statement = match lanes {
                None => format!("{} = {text};", variables.next().context("a load is too long")?),
                Some(count) => {
                    let lanes = variables.by_ref().take(count).enumerate();
                    let copies: String =
                        lanes.map(|(at, it)| format!("{it} = __t.__at[{at}]; ")).collect();
                    format!("{{ auto __t = {text}; {copies}}}")
                }
            };
            self.line(&statement);
        }
        Ok(())
    }

    pub fn store(&mut self, operation: &Operation<'a>) -> Result<()> {
        let (value, address) = (&operation.operands[0], self.scalar(&operation.operands[1])?);
        let mut values = self.values(value)?.into_iter();
        for Place { text, lanes } in places(&value.ty, &address, 0, operation)? {
            let list = values.by_ref().take(lanes.unwrap_or(1)).collect::<Vec<_>>().join(", ");
            let value = if lanes.is_some() { format!("{{{{{list}}}}}") } else { list };
            self.line(&format!("{text} = {value};"));
        }
        Ok(())
    }

    /// The support header has a function for each operation, scope and ordering that is in use.
    pub fn atomic(&mut self, name: &str, operation: &Operation<'a>) -> Result<()> {
        let Operation { code, words, operands, result, .. } = operation;
        let words = words.iter().filter(|word| **word != "atomic");
        let mut function =
            self.support(&[code].into_iter().chain(words).copied().collect::<Vec<_>>())?;
        if *code == "load" {
            function += &format!("<{}>", type_name(result)?);
        }
        let call = format!("{function}({})", self.all_values(operands)?.join(", "));
        self.keep(name, result, &call)
    }
}

/// The accesses that move a `ty` at `address + offset`.
fn places(ty: &Type, address: &str, offset: u64, access: &Operation) -> Result<Vec<Place>> {
    let align = 1 << (access.align | offset).trailing_zeros();
    let qualifier = if access.words.contains(&"volatile") { "volatile " } else { "" };
    let at = if offset == 0 { address.to_owned() } else { format!("({address} + {offset})") };
    let place = |name: String, lanes| Place { text: format!("*({qualifier}{name} *){at}"), lanes };
    let size = ty.size()?;
    if let Type::Vector(count @ (2 | 4 | 8 | 16), lane) = ty
        && size <= align.min(WIDEST)
        && qualifier.is_empty()
    {
        let name = format!("__lanes<{}, {count}>", stored_name(lane)?);
        return Ok(vec![place(name, Some(*count as usize))]);
    }
    let Some(members) = ty.members() else {
        let name = stored_name(ty)?;
        return Ok(vec![match align >= size {
            true => {
                place(format!("{}_in_memory", identifier("", name.trim_start_matches('_'))), None)
            }
            false => place(format!("__unaligned<{name}>"), None),
        }]);
    };
    let member = |(index, member)| places(member, address, offset + ty.offset(index)?, access);
    let lists = members.into_iter().enumerate().map(member).collect::<Result<Vec<_>>>()?;
    Ok(lists.into_iter().flatten().collect())
}

fn stored_name(ty: &Type) -> Result<&'static str> {
    let width = ty.width()?;
    ensure!(matches!(width, 1 | 8 | 16 | 32 | 64), "it keeps a {width}-bit integer in memory");
    type_name(ty)
}
