//! C++ for numbers and pointers. Every expression has exactly the type that its IR has, and needs
//! no more parentheses. Integers are unsigned, and the bits above their width are zero.

use anyhow::{Result, bail, ensure};

use crate::inline::ir::Type;

/// A name that no macro of a program's can have.
pub fn identifier(kind: &str, name: &str) -> String {
    let mut text = format!("__{kind}");
    for character in name.chars() {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => text.push(character),
            _ => text += &format!("_{:x}_", u32::from(character)),
        }
    }
    text
}

pub fn type_name(ty: &Type) -> Result<&'static str> {
    Ok(match ty {
        Type::Void => "void",
        Type::Integer(1) => "bool",
        Type::Integer(..=8) => "__u8",
        Type::Integer(..=16) => "__u16",
        Type::Integer(..=32) => "__u32",
        Type::Integer(..=64) => "__u64",
        Type::Integer(..=128) => "__u128",
        Type::Float => "__f32",
        Type::Double => "__f64",
        Type::Pointer(_) => "__address",
        _ => bail!("it uses the type {ty:?} as a number"),
    })
}

/// `bits` is cut to the type's width. Those of a `float` are given as a `double`'s.
pub fn literal(ty: &Type, bits: u128) -> Result<String> {
    let name = type_name(ty)?;
    let Type::Integer(width) = *ty else {
        return Ok(match (ty, bits) {
            (Type::Float, _) => {
                format!("__bits<__f32>({:#x}u)", (f64::from_bits(bits as u64) as f32).to_bits())
            }
            (Type::Pointer(_), 0) => format!("{name}(0)"),
            _ => format!("__bits<{name}>({bits:#x}ull)"),
        });
    };
    let bits = bits & (u128::MAX >> (128 - width));
    Ok(match width {
        1 => (bits != 0).to_string(),
        17..=32 => format!("{bits}u"),
        33..=64 => format!("{bits}ull"),
        65.. => format!("__u128({}ull, {}ull)", bits as u64, bits >> 64),
        _ => format!("{name}({bits})"),
    })
}

/// The value of any integer expression, cut to `ty`.
fn cut(ty: &Type, text: &str) -> Result<String> {
    let name = type_name(ty)?;
    Ok(match ty.width()? {
        1 => format!("bool(__u8({text}) & 1)"),
        8 | 16 | 32 | 64 | 128 => format!("{name}({text})"),
        _ => format!("{name}({name}({text}) & {})", literal(ty, u128::MAX)?),
    })
}

fn signed(ty: &Type, text: &str) -> Result<String> {
    Ok(match ty.width()? {
        width @ (8 | 16 | 32 | 64) => format!("__s{width}({text})"),
        width @ ..64 => format!("(__s64(__u64({text}) << {0}) >> {0})", 64 - width),
        _ => bail!("it uses a signed 128-bit integer"),
    })
}

pub fn arithmetic(code: &str, ty: &Type, left: &str, right: &str) -> Result<String> {
    let operator = match code {
        "add" | "fadd" => "+",
        "sub" | "fsub" => "-",
        "mul" | "fmul" => "*",
        "udiv" | "sdiv" | "fdiv" => "/",
        "urem" | "srem" => "%",
        "shl" => "<<",
        "lshr" | "ashr" => ">>",
        "and" => "&",
        "or" => "|",
        "xor" => "^",
        _ => bail!("it uses `{code}`"),
    };
    let width = ty.width()?;
    ensure!(width <= 64 || !matches!(operator, "/" | "%"), "it divides 128-bit integers");
    match (code, width) {
        ("sdiv" | "srem", _) => {
            cut(ty, &format!("{} {operator} {}", signed(ty, left)?, signed(ty, right)?))
        }
        ("ashr", 128) => {
            let sign = literal(ty, 1 << 127)?;
            Ok(format!("((({left} ^ {sign}) >> {right}) - ({sign} >> {right}))"))
        }
        ("ashr", _) => cut(ty, &format!("{} >> {right}", signed(ty, left)?)),
        ("and" | "or" | "xor", 1) => Ok(format!("bool({left} {operator} {right})")),
        (_, 32 | 64 | 128) => Ok(format!("({left} {operator} {right})")),
        // C++ would compute these as `int`, which can overflow.
        (_, ..=16) => cut(ty, &format!("__u32({left}) {operator} {right}")),
        _ => cut(ty, &format!("{left} {operator} {right}")),
    }
}

pub fn comparison(predicate: &str, ty: &Type, left: &str, right: &str) -> Result<String> {
    let operator = |relation| match relation {
        "eq" => Ok("=="),
        "ne" => Ok("!="),
        "lt" => Ok("<"),
        "le" => Ok("<="),
        "gt" => Ok(">"),
        "ge" => Ok(">="),
        _ => Err(anyhow::anyhow!("it compares with `{predicate}`")),
    };
    let (kind, relation) = predicate.split_at(predicate.len().saturating_sub(2));
    let is_floating = matches!(ty, Type::Float | Type::Double);
    let unordered = format!("__are_unordered({left}, {right})");
    Ok(match (kind, relation) {
        ("u", "no") => unordered,
        ("o", "rd") => format!("(!{unordered})"),
        ("o", "ne") => format!("bool(({left} < {right}) | ({left} > {right}))"),
        ("u", _) if is_floating => {
            format!("(!{})", comparison(opposite(relation), ty, left, right)?)
        }
        ("s", _) if ty.width()? == 128 => {
            let sign = literal(ty, 1 << 127)?;
            format!("(({left} ^ {sign}) {} ({right} ^ {sign}))", operator(relation)?)
        }
        ("s", _) => {
            format!("({} {} {})", signed(ty, left)?, operator(relation)?, signed(ty, right)?)
        }
        _ => format!("({left} {} {right})", operator(relation)?),
    })
}

/// The ordered comparison that is false just where the unordered one of this relation is true.
fn opposite(relation: &str) -> &'static str {
    match relation {
        "eq" => "one",
        "ne" => "oeq",
        "lt" => "oge",
        "le" => "ogt",
        "gt" => "ole",
        _ => "olt",
    }
}

pub fn conversion(code: &str, from: &Type, to: &Type, text: &str) -> Result<String> {
    let name = type_name(to)?;
    match code {
        "freeze" | "addrspacecast" => Ok(text.to_owned()),
        "fneg" => Ok(format!("(-{text})")),
        "zext" => Ok(format!("{name}({text})")),
        "fpext" | "fptrunc" => Ok(format!("__converted({text})")),
        "fptoui" => Ok(format!("{name}(__number({text}))")),
        "uitofp" => Ok(format!("__from_integer<{name}>({text})")),
        "trunc" => cut(to, text),
        "sext" if to.width()? > 64 => cut(to, &format!("__extended({})", signed(from, text)?)),
        "sext" => cut(to, &signed(from, text)?),
        "fptosi" => {
            cut(to, &format!("__s{}(__number({text}))", if to.width()? > 32 { 64 } else { 32 }))
        }
        "sitofp" => Ok(format!("__from_integer<{name}>({})", signed(from, text)?)),
        "ptrtoint" => from.width().and_then(|_| cut(to, &format!("__u64({text})"))),
        "inttoptr" => to.width().map(|_| format!("__address(__u64({text}))")),
        _ => bail!("it uses `{code}`"),
    }
}

/// The lanes of `to` that have the bits of these lanes of `from`. The first lane has the lowest.
pub fn regrouped(from: &Type, to: &Type, lanes: &[String]) -> Result<Vec<String>> {
    let (old_width, new_width) = (from.lane().width()?, to.lane().width()?);
    let (old, new) = (Type::Integer(old_width), Type::Integer(new_width));
    if let (Type::Integer(32), Type::Double, [bottom, top]) = (from.lane(), to, lanes) {
        return Ok(vec![format!("__joined({bottom}, {top})")]);
    }
    let retype = |text: &str, from: &Type, to: &Type| -> Result<String> {
        Ok(if from == to { text.to_owned() } else { format!("__bits<{}>({text})", type_name(to)?) })
    };
    let shifted = |code, ty, text: String, count: u32| match count {
        0 => Ok(text),
        _ => arithmetic(code, ty, &text, &literal(ty, count.into())?),
    };
    let lane = |start: u32| {
        let mut whole: Option<String> = None;
        for index in start / old_width..=(start + new_width - 1) / old_width {
            let place = index * old_width;
            let piece = retype(&lanes[index as usize], from.lane(), &old)?;
            let piece = cut(&new, &shifted("lshr", &old, piece, start.saturating_sub(place))?)?;
            let piece = shifted("shl", &new, piece, place.saturating_sub(start))?;
            whole =
                Some(whole.map_or(Ok(piece.clone()), |it| arithmetic("or", &new, &it, &piece))?);
        }
        retype(&whole.unwrap_or_default(), &new, to.lane())
    };
    (0..to.scalars().len() as u32).map(|index| lane(index * new_width)).collect()
}
