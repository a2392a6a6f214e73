//! A function's prototype taken apart, so that headers can declare it again in other forms.

const QUALIFIERS: [&str; 6] = ["const", "volatile", "restrict", "struct", "union", "enum"];
const TYPE_WORDS: [&str; 10] =
    ["void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool"];

#[derive(Clone, Debug, Hash)]
pub struct Signature {
    pub result: String,
    /// If the result is written around the function's name, as that of `signal` is, `result` is a
    /// new name for its type, and this is the declaration for the `typedef`.
    pub result_type: Option<String>,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub noreturn: bool,
}

#[derive(Clone, Debug, Hash)]
pub struct Parameter {
    /// Valid in C and in C++.
    pub declaration: String,
    /// Begins with two underscores, so that no macro of a program's can replace it.
    pub name: String,
}

impl Signature {
    /// `None` unless the prototype declares a function called `symbol`, and nothing else.
    pub fn parse(prototype: &str, symbol: &str) -> Option<Self> {
        let (head, rest) = prototype.match_indices(symbol).find_map(|(at, _)| {
            let rest = prototype[at + symbol.len()..].trim_start().strip_prefix('(')?;
            prototype[..at].ends_with([' ', '*']).then_some((prototype[..at].trim(), rest))
        })?;
        let (texts, tail) = split_list(rest)?;
        let before = head.trim_start_matches("_Noreturn ");
        let (result, result_type) = if tail.is_empty() && !head.contains(['(', ')']) {
            (before.to_owned(), None)
        } else if surrounds_a_name(before, tail) {
            let name = format!("__cgpu_result_of_{symbol}");
            let space = if before.ends_with('*') { "" } else { " " };
            let declaration = respelled(&format!("{before}{space}{name}{tail}"));
            (name, Some(declaration))
        } else {
            return None;
        };
        let named = texts.iter().filter(|text| !["", "void", "..."].contains(text));
        Some(Self {
            noreturn: before != head,
            result,
            result_type,
            parameters: named.enumerate().map(|(at, text)| Parameter::parse(text, at)).collect(),
            variadic: texts.contains(&"..."),
        })
    }

    /// What stands between the parentheses of its prototype.
    pub fn list(&self) -> String {
        let declarations = self.parameters.iter().map(|parameter| &*parameter.declaration);
        let list: Vec<_> = declarations.chain(self.variadic.then_some("...")).collect();
        if list.is_empty() { "void".to_owned() } else { list.join(", ") }
    }

    /// The parameters, as the arguments of a call that passes them on.
    pub fn arguments(&self) -> String {
        self.parameters.iter().map(|parameter| &*parameter.name).collect::<Vec<_>>().join(", ")
    }

    /// C++'s two forms of a function that returns a pointer into its first, constant, argument.
    pub fn const_overloads(&self) -> Option<[Self; 2]> {
        let mut mutable = self.clone();
        let first = &mut mutable.parameters.first_mut()?.declaration;
        *first = first.strip_prefix("const ")?.to_owned();
        let constant = Self { result: format!("const {}", self.result), ..self.clone() };
        (self.result.ends_with('*') && first.starts_with(&self.result))
            .then_some([constant, mutable])
    }

    pub fn takes_va_list(&self) -> bool {
        self.parameters.last().is_some_and(|last| last.declaration.contains("va_list "))
    }
}

impl Parameter {
    fn parse(text: &str, position: usize) -> Self {
        // A pointer to a function has its name before the first `)`, and an array before the `[`.
        let (declarator, suffix) = text.split_at(text.find([')', '[']).unwrap_or(text.len()));
        let before = declarator.trim_end().trim_end_matches(in_word);
        let last = &declarator.trim_end()[before.len()..];
        let is_type = |word: &str| !word.is_empty() && !QUALIFIERS.contains(&word);
        let is_name = is_type(last)
            && !TYPE_WORDS.contains(&last)
            && before.split(|c| !in_word(c)).any(is_type);
        let (before, name) = match is_name {
            true => (before.to_owned(), format!("__{last}")),
            false => (format!("{declarator} "), format!("__argument{position}")),
        };
        Self { declaration: respelled(&format!("{before}{name}{suffix}")), name }
    }
}

/// The items of a list whose `(` came before `text`, and what follows its `)`.
fn split_list(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        match character {
            ',' | ')' if depth == 0 => {
                items.push(text[start..at].trim());
                start = at + 1;
                if character == ')' {
                    return Some((items, text[start..].trim()));
                }
            }
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Whether a name between these is declared as a pointer to a function or to an array.
fn surrounds_a_name(before: &str, mut after: &str) -> bool {
    let mut pieces = before.split('(');
    if pieces.next().is_none_or(str::is_empty) || before.contains([')', ',']) {
        return false;
    }
    for piece in pieces {
        let closed = after.strip_prefix(')').filter(|_| piece.trim_start().starts_with('*'));
        let rest = closed.map(str::trim_start).and_then(|suffix| match suffix.strip_prefix('(') {
            Some(list) => Some(split_list(list)?.1),
            None => after_bounds(suffix),
        });
        let Some(rest) = rest else { return false };
        after = rest;
    }
    after.is_empty()
}

/// What follows the one or more bounds of an array with which `text` begins.
fn after_bounds(text: &str) -> Option<&str> {
    let bound = |text| Some(str::strip_prefix(text, '[')?.split_once(']')?.1.trim_start());
    std::iter::successors(bound(text), |rest| bound(rest)).last()
}

/// C++ and C89 have only the underscored `restrict`, and glibc hides `va_list` at times.
fn respelled(declaration: &str) -> String {
    let respell = |piece: &str| match piece.trim_end_matches(|c| !in_word(c)) {
        "restrict" => format!("__{piece}"),
        "va_list" => format!("__builtin_{piece}"),
        _ => piece.to_owned(),
    };
    declaration.split_inclusive(|c| !in_word(c)).map(respell).collect()
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_gets_a_reserved_name() {
        let cases = [
            ("int f(void)", "int|void", ""),
            ("_Noreturn void f(void)", "noreturn void|void", ""),
            ("char *f(char *restrict to, ...)", "char *|char *__restrict __to, ...", "__to"),
            (
                "void f(int (*compare)(void *, void *), va_list rest)",
                "void|int (*__compare)(void *, void *), __builtin_va_list __rest",
                "__compare, __rest",
            ),
            (
                "int f(unsigned long, const struct tm, int pair[2])",
                "int|unsigned long __argument0, const struct tm __argument1, int __pair[2]",
                "__argument0, __argument1, __pair",
            ),
        ];
        for (prototype, declared, arguments) in cases {
            let signature = Signature::parse(prototype, "f").unwrap();
            let mark = if signature.noreturn { "noreturn " } else { "" };
            let parts = format!("{mark}{}|{}", signature.result, signature.list());
            assert_eq!((&*parts, &*signature.arguments()), (declared, arguments));
        }
        assert!(Signature::parse("int f(int a), g(int b)", "f").is_none());
    }

    #[test]
    fn a_result_around_the_name_gets_a_name_of_its_own() {
        let cases = [
            ("void (*f(int n, void (*h)(int)))(int)", Some("void (*R)(int)")),
            ("int (*f(void))[2][3]", Some("int (*R)[2][3]")),
            ("int (*(*f(void))(char *restrict))(int)", Some("int (*(*R)(char *__restrict))(int)")),
            ("void (*f(int n))", None),
            ("void (*f(int n))(int", None),
            ("void (*f(int n))(int), g(int)", None),
            ("void g(int (*f(int n))(int))", None),
            ("void (*f)(int)", None),
            ("int f(int n)(int)", None),
        ];
        for (prototype, expected) in cases {
            let found = Signature::parse(prototype, "f");
            let found = found.map(|it| it.result_type.unwrap().replace(&it.result, "R"));
            assert_eq!(found.as_deref(), expected, "{prototype}");
        }
    }
}
