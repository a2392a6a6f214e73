//! A variable, as a static one in a function that returns its address. So it exists only in the
//! files that use it, and the host's pass need not know of it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::source::{Definition, Source, variable_name};
use crate::inline::ir::{Operand, Type, Value, Variable};

/// The address space of shared memory, for both vendors.
const SHARED: u32 = 3;
const WORD: usize = 8;

#[derive(Default)]
struct Content<'a> {
    bytes: Vec<u8>,
    /// By their place: another variable, and an offset in it.
    pointers: BTreeMap<usize, (&'a str, i64)>,
}

pub fn translate(name: &str, variable: &Variable, source: &Source) -> Result<Definition> {
    if variable.space == SHARED {
        return shared(name, variable);
    }
    let kind = if variable.is_constant { "__CGPU_CODE_IN_PLACE" } else { "__CGPU_CODE_OF_PROGRAM" };
    let head = format!("{kind} __address {}()", variable_name(name));
    let statements = statements("__data", variable, source)?;
    Ok(Definition {
        declaration: format!("{head};\n"),
        text: format!("{head} {{\n{statements}  return __address(__data);\n}}\n"),
    })
}

/// nvcc drops shared memory that is never read, as `errno`'s mostly is, but only if it is indexed
/// by its own type and not returned by the function that holds it. So this one takes an index.
fn shared(name: &str, variable: &Variable) -> Result<Definition> {
    let (name, Variable { content, align, .. }) = (variable_name(name), variable);
    let unit = content.ty.align()?;
    let (ty, count) = (format!("__u{}", 8 * unit), content.ty.size()? / unit);
    let head = format!("__CGPU_CODE_IN_PLACE __address {name}(__u64 __index");
    let text = format!(
        "__CGPU_CODE_OF_PROGRAM void {name}({ty} **__start) {{\n  \
         alignas({}) static __CGPU_SHARED {ty} __data[{count}];\n  *__start = __data;\n}}\n\n\
         {head}) {{\n  {ty} *__start;\n  {name}(&__start);\n  \
         return __address(__start + __index);\n}}\n",
        unit.max(*align)
    );
    Ok(Definition { declaration: format!("{head} = 0);\n"), text })
}

/// If `operand` is the start of a shared variable: its function, and the size that its index counts.
pub fn as_shared(operand: &Operand, source: &Source) -> Option<(String, u64)> {
    let (name, 0) = target(operand).ok()? else { return None };
    let variable = source.module.variables.get(name)?.as_ref().ok()?;
    (variable.space == SHARED).then_some((variable_name(name), variable.content.ty.align().ok()?))
}

fn statements(name: &str, variable: &Variable, source: &Source) -> Result<String> {
    let align = variable.align.max(WORD as u64);
    let mut content = Content::default();
    content.add(&variable.content)?;
    content.bytes.resize(content.bytes.len().max(1).next_multiple_of(WORD), 0);
    // An address must be a constant here, so what it points to is defined here too.
    let mut text = String::new();
    for target in content.pointers.values().map(|(target, _)| *target).collect::<BTreeSet<_>>() {
        let found = source.module.variables.get(target).and_then(|it| it.as_ref().ok());
        let found = found.filter(|it| it.is_constant && name == "__data");
        let found =
            found.with_context(|| format!("it keeps the address of `{target}` in a table"))?;
        text += &statements(&variable_name(target), found, source)?;
    }
    let word = |(index, bytes): (usize, &[u8])| {
        let number = bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte));
        match content.pointers.get(&(index * WORD)) {
            Some((target, offset)) => format!("__address({}) + {offset}", variable_name(target)),
            None => format!("{number:#x}"),
        }
    };
    let mut words: Vec<_> = content.bytes.chunks(WORD).enumerate().map(word).collect();
    let count = words.len();
    while words.pop_if(|word| word == "0x0").is_some() {}
    let constant = if variable.is_constant { "const " } else { "" };
    // NVRTC takes neither a number for a constant address, nor the reverse.
    let field = |index| match content.pointers.contains_key(&(index * WORD)) {
        true => format!("__address __word{index}; "),
        false => format!("__u64 __word{index}; "),
    };
    let declaration = match content.pointers.is_empty() {
        true => format!("__u64 {name}[{count}]"),
        false => format!("struct {{ {}}} {name}[1]", (0..count).map(field).collect::<String>()),
    };
    let words = words.join(", ");
    Ok(text + &format!("  alignas({align}) static {constant}{declaration} = {{{words}}};\n"))
}

impl<'a> Content<'a> {
    fn add(&mut self, operand: &Operand<'a>) -> Result<()> {
        let start = self.bytes.len();
        let end = start + operand.ty.size()? as usize;
        match (&operand.value, &operand.ty) {
            (Value::Zero, _) => {}
            (Value::Bits(bits), Type::Float) => {
                self.bytes.extend((f64::from_bits(*bits as u64) as f32).to_le_bytes());
            }
            (Value::Bits(bits), _) => self.bytes.extend(bits.to_le_bytes()),
            (Value::Elements(elements), ty) => {
                for (index, element) in elements.iter().enumerate() {
                    self.bytes.resize(start + ty.offset(index)? as usize, 0);
                    self.add(element)?;
                }
            }
            (Value::Expression(cast), _) if cast.code == "inttoptr" => {
                self.add(&cast.operands[0])?
            }
            _ => {
                ensure!(start.is_multiple_of(WORD), "it keeps an address in a packed table");
                self.pointers.insert(start, target(operand)?);
            }
        }
        self.bytes.resize(end, 0);
        Ok(())
    }
}

fn target<'a>(operand: &Operand<'a>) -> Result<(&'a str, i64)> {
    match &operand.value {
        Value::Global(name) => Ok((name, 0)),
        Value::Expression(it) if it.code == "addrspacecast" => target(&it.operands[0]),
        Value::Expression(it) if it.code == "getelementptr" => {
            let (name, offset) = target(&it.operands[0])?;
            Ok((name, offset + it.steps()?.0))
        }
        _ => bail!("it keeps a computed address in a table"),
    }
}
