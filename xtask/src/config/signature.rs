//! A function's prototype taken apart, so that headers can declare it again in other forms.

const QUALIFIERS: [&str; 6] = ["const", "volatile", "restrict", "struct", "union", "enum"];
const TYPE_WORDS: [&str; 10] =
    ["void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool"];

#[derive(Clone, Debug, Hash)]
pub struct Signature {
    pub result: String,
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
    /// `None` unless the prototype is a result type, `symbol`, and a list in parentheses.
    pub fn parse(prototype: &str, symbol: &str) -> Option<Self> {
        let (head, list) = prototype.strip_suffix(')')?.split_once('(')?;
        let head = head.trim_end().strip_suffix(symbol)?.trim();
        let result = head.trim_start_matches("_Noreturn ").to_owned();
        let mut depth = 0;
        let mut balanced = true;
        let ends_parameter = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            balanced &= depth >= 0;
            character == ',' && depth == 0
        };
        let texts: Vec<_> = list.split(ends_parameter).map(str::trim).collect();
        let named = texts.iter().filter(|text| !["", "void", "..."].contains(text));
        let parameters = named.enumerate().map(|(at, text)| Parameter::parse(text, at)).collect();
        (balanced && depth == 0).then(|| Self {
            noreturn: result != head,
            result,
            parameters,
            variadic: texts.contains(&"..."),
        })
    }

    /// The prototype of a function of this type, called `name`.
    pub fn declare(&self, name: &str) -> String {
        let declarations = self.parameters.iter().map(|parameter| &*parameter.declaration);
        let list: Vec<_> = declarations.chain(self.variadic.then_some("...")).collect();
        let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
        let space = if self.result.ends_with('*') { "" } else { " " };
        let attribute = if self.noreturn { "__attribute__((__noreturn__)) " } else { "" };
        format!("{attribute}{}{space}{name}({list})", self.result)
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
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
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
        // C++ and C89 have only the underscored `restrict`, and glibc hides `va_list` at times.
        let respell = |piece: &str| match piece.trim_end_matches(|c| !in_word(c)) {
            "restrict" => format!("__{piece}"),
            "va_list" => format!("__builtin_{piece}"),
            _ => piece.to_owned(),
        };
        let declaration = format!("{before}{name}{suffix}");
        Self {
            declaration: declaration.split_inclusive(|c| !in_word(c)).map(respell).collect(),
            name,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_gets_a_reserved_name() {
        let cases = [
            ("int f(void)", "int g(void)", ""),
            ("_Noreturn void f(void)", "__attribute__((__noreturn__)) void g(void)", ""),
            ("char *f(char *restrict to, ...)", "char *g(char *__restrict __to, ...)", "__to"),
            (
                "void f(int (*compare)(void *, void *), va_list rest)",
                "void g(int (*__compare)(void *, void *), __builtin_va_list __rest)",
                "__compare, __rest",
            ),
            (
                "int f(unsigned long, const struct tm, int pair[2])",
                "int g(unsigned long __argument0, const struct tm __argument1, int __pair[2])",
                "__argument0, __argument1, __pair",
            ),
        ];
        for (prototype, declared, arguments) in cases {
            let signature = Signature::parse(prototype, "f").unwrap();
            assert_eq!((&*signature.declare("g"), &*signature.arguments()), (declared, arguments));
        }
        assert!(Signature::parse("int f(int a), g(int b)", "f").is_none());
    }
}
