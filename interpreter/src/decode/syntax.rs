//! Splits the text of one instruction into its opcode, operands and modifiers.

use crate::machine::float::{Float, Half};
use crate::machine::memory::{SHARED_APERTURE, STACK_APERTURE};
use crate::machine::registers::{DISCARDED, EXEC, FIRST_ACCUMULATOR, M0, Operand, VCC};
use crate::machine::value::{Type, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement<'text> {
    /// The opcode's name in the table.
    pub name: String,
    pub terms: Vec<Term>,
    /// Those that have not been dealt with yet, such as `glc` and `offset:4`.
    pub modifiers: Vec<&'text str>,
}

/// An operand as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub atom: Atom,
    /// The part of the register that is meant, if not all of it.
    pub field: Option<Field>,
    pub extends_sign: bool,
    pub is_absolute: bool,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Atom {
    Scalar(u16),
    Vector {
        first: u16,
        count: u16,
    },
    /// `null` or `off`.
    Nothing,
    /// The same bits in every type.
    Integer(i64),
    /// 32 bits that follow the instruction, which each 64-bit type widens in its own way.
    Literal(u32),
    Real(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub offset: u32,
    pub width: u32,
}

impl Field {
    pub const LOW_HALF: Self = Self { offset: 0, width: 16 };
    pub const HIGH_HALF: Self = Self { offset: 16, width: 16 };
}

impl<'text> Statement<'text> {
    /// `first_word` is the start of the encoding, which holds what some operands spell as names.
    pub fn parse(text: &'text str, first_word: u32) -> Self {
        let mut words = split_words(text);
        let name = plain_name(words.next().unwrap_or_default());
        let mut statement = Self::new(&name, &[]);
        for word in words {
            if ["hwreg(", "sendmsg(", "gpr_idx("].iter().any(|start| word.starts_with(start)) {
                statement.terms.push(Atom::Literal(first_word & 0xffff).into());
            } else if let Some(term) = Term::parse(word) {
                statement.terms.push(term);
            } else {
                statement.modifiers.push(word);
            }
        }
        statement
    }

    pub fn new(name: &str, terms: &[Term]) -> Self {
        Self { name: name.to_owned(), terms: terms.to_vec(), modifiers: Vec::new() }
    }

    /// Removes the modifier `key` or `key:value`, and gives its value.
    pub fn take(&mut self, key: &str) -> Option<&'text str> {
        let index = self.modifiers.iter().position(|word| word.split(':').next() == Some(key))?;
        Some(self.modifiers.remove(index).split_once(':').map_or("", |(_, value)| value))
    }

    pub fn take_number(&mut self, key: &str) -> Option<i64> {
        self.take_parsed(key, parse_integer)
    }

    /// For a value like `[0,1,1]`.
    pub fn take_list(&mut self, key: &str) -> Option<Vec<usize>> {
        self.take_parsed(key, |value| {
            let items = value.strip_prefix('[')?.strip_suffix(']')?.split(',');
            items.map(|item| item.parse().ok()).collect()
        })
    }

    /// A modifier whose value makes no sense stays, and so is reported.
    pub fn take_parsed<T>(&mut self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut values = self.modifiers.iter().filter_map(|word| word.split_once(':'));
        let parsed = parse(values.find(|(name, _)| *name == key)?.1)?;
        self.take(key);
        Some(parsed)
    }
}

/// Splits at the commas and spaces that are outside brackets.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_word = move |letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && ", ".contains(letter)
    };
    text.split(ends_word).filter(|word| !word.is_empty())
}

/// Drops what names only an encoding, and gfx11's mark for "no carry".
fn plain_name(mut name: &str) -> String {
    for suffix in ["_dpp", "_sdwa", "_e32", "_e64"] {
        name = name.strip_suffix(suffix).unwrap_or(name);
    }
    name.replace("_nc_", "_").replace("v_dual_", "v_")
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Self {
        Self { atom, field: None, extends_sign: false, is_absolute: false, is_negated: false }
    }
}

impl Term {
    fn parse(word: &str) -> Option<Self> {
        let inside = |start, end| word.strip_prefix(start)?.strip_suffix(end);
        if let Some(atom) = Atom::parse(word) {
            Some(atom.into())
        } else if let Some(rest) = inside("-", "").or(inside("neg(", ")")) {
            Some(Self { is_negated: true, ..Self::parse(rest)? })
        } else if let Some(rest) = inside("|", "|") {
            Some(Self { is_absolute: true, ..Self::parse(rest)? })
        } else if let Some(rest) = inside("sext(", ")") {
            Some(Self { extends_sign: true, ..Self::parse(rest)? })
        } else if let Some(rest) = inside("", ".h") {
            Some(Self { field: Some(Field::HIGH_HALF), ..Self::parse(rest)? })
        } else {
            Self::parse(inside("", ".l").or(inside("lit(", ")"))?)
        }
    }
}

impl Atom {
    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "vcc" | "vcc_lo" => Self::Scalar(VCC),
            "vcc_hi" => Self::Scalar(VCC + 1),
            "exec" | "exec_lo" => Self::Scalar(EXEC),
            "exec_hi" => Self::Scalar(EXEC + 1),
            "m0" => Self::Scalar(M0),
            "flat_scratch" | "flat_scratch_lo" => Self::Scalar(102),
            "flat_scratch_hi" => Self::Scalar(103),
            "null" | "off" => Self::Nothing,
            "src_shared_base" => Self::Integer((SHARED_APERTURE << 32) as i64),
            "src_private_base" => Self::Integer((STACK_APERTURE << 32) as i64),
            _ => return Self::parse_register(word).or_else(|| Self::parse_constant(word)),
        })
    }

    fn parse_register(word: &str) -> Option<Self> {
        let (kind, numbers) = word.split_at_checked(1)?;
        let range = numbers.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.split_once(':'));
        let (first, last) = range.unwrap_or((numbers, numbers));
        let first = u16::from(first.parse::<u8>().ok()?);
        let count = (u16::from(last.parse::<u8>().ok()?) + 1).checked_sub(first)?;
        match kind {
            "s" => Some(Self::Scalar(first)),
            "v" => Some(Self::Vector { first, count }),
            "a" => Some(Self::Vector { first: FIRST_ACCUMULATOR + first, count }),
            _ => None,
        }
    }

    fn parse_constant(word: &str) -> Option<Self> {
        if word.contains('.') {
            return word.parse().ok().map(Self::Real);
        }
        let value = parse_integer(word)?;
        let literal = u32::try_from(value).ok().filter(|_| word.starts_with("0x"));
        Some(literal.map_or(Self::Integer(value), Self::Literal))
    }

    pub fn as_source(self, kind: Type) -> Operand {
        match self {
            Self::Scalar(number) => Operand::scalar(number),
            Self::Vector { first, count } => Operand::vector(first, count),
            Self::Nothing => Operand::constant(0),
            Self::Integer(value) => Operand::constant(value as u64),
            Self::Literal(bits) => Operand::constant(match kind {
                Type::Float64 => u64::from(bits) << 32,
                Type::Signed64 => bits as i32 as u64,
                _ => bits.into(),
            }),
            Self::Real(value) => Operand::constant(match kind {
                Type::Float16 => Half::narrow(value).raw(),
                _ if kind.bits() == 64 => value.raw(),
                _ => (value as f32).raw(),
            }),
        }
    }

    pub fn as_destination(self) -> Operand {
        match self {
            Self::Scalar(_) | Self::Vector { .. } => self.as_source(Type::Integer32),
            _ => Operand::scalar(DISCARDED),
        }
    }
}

fn parse_integer(word: &str) -> Option<i64> {
    if let Some(magnitude) = word.strip_prefix('-') {
        return parse_integer(magnitude).map(i64::wrapping_neg);
    }
    match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(|value| value as i64),
        None => word.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_and_modifiers_are_told_apart() {
        let mut statement = Statement::parse("global_load_b64 a[2:3], v7, s[4:5] offset:-8 glc", 0);
        let atoms: Vec<_> = statement.terms.iter().map(|term| term.atom).collect();
        let vector = |first, count| Atom::Vector { first, count };
        assert_eq!(atoms, [vector(258, 2), vector(7, 1), Atom::Scalar(4)]);
        assert_eq!(statement.take_number("offset"), Some(-8));
        assert_eq!(statement.modifiers, ["glc"]);
    }

    #[test]
    fn marks_on_an_operand_nest() {
        let statement = Statement::parse("v_add_nc_u16_e64_dpp -|v1.h|, sext(s2), -4.0, neg(2)", 0);
        let [first, second, third, fourth] = statement.terms[..] else { panic!("{statement:?}") };
        assert_eq!(statement.name, "v_add_u16");
        assert!(first.is_negated && first.is_absolute && first.field == Some(Field::HIGH_HALF));
        assert!(second.extends_sign);
        assert_eq!(third, Atom::Real(-4.0).into());
        assert_eq!(fourth, Term { is_negated: true, ..Atom::Integer(2).into() });
    }

    #[test]
    fn a_constant_takes_its_bits_from_the_type() {
        let cases = [
            ("1.0", Type::Float16, 0x3c00),
            ("1.0", Type::Integer32, 0x3f80_0000),
            ("0.15915494309189532", Type::Float64, 0x3fc4_5f30_6dc9_c882),
            ("-1", Type::Float64, u64::MAX),
            ("0xc0080000", Type::Float64, 0xc008_0000 << 32),
            ("0x80000000", Type::Integer64, 0x8000_0000),
            ("lit(0x80000000)", Type::Signed64, 0xffff_ffff_8000_0000),
        ];
        for (word, kind, bits) in cases {
            assert_eq!(Term::parse(word).unwrap().atom.as_source(kind).constant, bits, "{word}");
        }
    }

    #[test]
    fn a_modifier_with_a_strange_value_stays() {
        let mut statement = Statement::parse("v_mad_u16 op_sel:[0,x] neg_lo:[1,0]", 0);
        assert_eq!(statement.take_list("op_sel"), None);
        assert_eq!(statement.take_list("neg_lo"), Some(vec![1, 0]));
        assert_eq!(statement.modifiers, ["op_sel:[0,x]"]);
    }
}
