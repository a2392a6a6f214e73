//! Types, and how they lie in memory on both vendors' GPUs.

use std::rc::Rc;

use anyhow::{Context, Result, bail};

use super::tokens::Tokens;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    #[default]
    Void,
    Integer(u32),
    Float,
    Double,
    /// With its address space.
    Pointer(u32),
    Vector(u64, Rc<Type>),
    Array(u64, Rc<Type>),
    Structure {
        fields: Rc<[Type]>,
        is_packed: bool,
    },
}

impl Type {
    pub const BOOL: Self = Self::Integer(1);

    pub(super) fn begins(token: &str) -> bool {
        match token.as_bytes() {
            [b'i', b'1'..=b'9', ..] | [b'%' | b'<' | b'[' | b'{', ..] => true,
            _ => matches!(token, "ptr" | "void" | "float" | "double" | "half" | "bfloat" | "fp128"),
        }
    }

    pub(super) fn parse(tokens: &mut Tokens) -> Result<Self> {
        let token = tokens.take();
        let structure = |tokens: &mut Tokens, is_packed| -> Result<Self> {
            Ok(Self::Structure { fields: tokens.list("}", Self::parse)?.into(), is_packed })
        };
        Ok(match token {
            "void" => Self::Void,
            "float" => Self::Float,
            "double" => Self::Double,
            "ptr" => Self::Pointer(address_space(tokens)?),
            "{" => structure(tokens, false)?,
            "<" if tokens.accept("{") => {
                let packed = structure(tokens, true)?;
                tokens.expect(">")?;
                packed
            }
            "<" | "[" => {
                let count = tokens.number()?;
                tokens.expect("x")?;
                let element = Rc::new(Self::parse(tokens)?);
                let is_vector = tokens.take() == ">";
                if is_vector { Self::Vector(count, element) } else { Self::Array(count, element) }
            }
            _ => match tokens.named_types.get(token) {
                Some(text) => Self::parse(&mut Tokens::new(text, tokens.named_types))?,
                None => {
                    let width = token.strip_prefix('i').and_then(|width| width.parse().ok());
                    Self::Integer(width.with_context(|| format!("it uses the type `{token}`"))?)
                }
            },
        })
    }

    /// The direct parts of a vector, an array or a structure.
    pub fn members(&self) -> Option<Vec<&Self>> {
        match self {
            Self::Vector(count, element) | Self::Array(count, element) => {
                Some(vec![&**element; *count as usize])
            }
            Self::Structure { fields, .. } => Some(fields.iter().collect()),
            _ => None,
        }
    }

    /// The numbers and pointers that a value is made of, in order.
    pub fn scalars(&self) -> Vec<&Self> {
        match self.members() {
            Some(members) => members.into_iter().flat_map(Self::scalars).collect(),
            None if *self == Self::Void => Vec::new(),
            None => vec![self],
        }
    }

    /// The type itself, unless it is a vector.
    pub fn lane(&self) -> &Self {
        if let Self::Vector(_, element) = self { element } else { self }
    }

    pub fn width(&self) -> Result<u32> {
        Ok(match self {
            Self::Integer(width) => *width,
            Self::Float => 32,
            Self::Double | Self::Pointer(0 | 1 | 4) => 64,
            // The translation has generic pointers only, which are wider than these may be.
            Self::Pointer(space) => bail!("it needs the bits of a pointer into space {space}"),
            _ => bail!("it uses an aggregate as a number"),
        })
    }

    /// The distance between two elements of an array.
    pub fn size(&self) -> Result<u64> {
        let bytes = match self {
            Self::Vector(count, element) | Self::Array(count, element) => count * element.size()?,
            Self::Structure { fields, .. } => self.offset(fields.len())?,
            _ => self.width()?.div_ceil(8).into(),
        };
        Ok(bytes.next_multiple_of(self.align()?))
    }

    pub fn align(&self) -> Result<u64> {
        match self {
            Self::Vector(count, element) => Ok((count * element.size()?).next_power_of_two()),
            Self::Array(_, element) => element.align(),
            Self::Structure { is_packed: true, .. } => Ok(1),
            Self::Structure { fields, .. } => {
                fields.iter().try_fold(1, |most, field| Ok(field.align()?.max(most)))
            }
            Self::Integer(65..) => bail!("it keeps a 128-bit integer in memory"),
            _ => Ok(u64::from(self.width()?.div_ceil(8)).next_power_of_two()),
        }
    }

    /// Where a member begins, or for one past the last, where the members end.
    pub fn offset(&self, member: usize) -> Result<u64> {
        let (fields, is_packed) = match self {
            Self::Structure { fields, is_packed } => (fields, *is_packed),
            Self::Vector(_, element) | Self::Array(_, element) => {
                return Ok(member as u64 * element.size()?);
            }
            _ => bail!("it takes a member of a number"),
        };
        let mut offset: u64 = 0;
        for (index, field) in fields.iter().enumerate() {
            offset = offset.next_multiple_of(if is_packed { 1 } else { field.align()? });
            if index == member {
                break;
            }
            offset += field.size()?;
        }
        Ok(offset)
    }
}

/// Reads `addrspace(N)` if it is next.
pub(super) fn address_space(tokens: &mut Tokens) -> Result<u32> {
    if !tokens.accept("addrspace") {
        return Ok(0);
    }
    tokens.expect("(")?;
    let space = tokens.number()?;
    tokens.expect(")")?;
    Ok(u32::try_from(space)?)
}
