//! Finds the functions that C text declares at file scope.

use std::collections::BTreeMap;

use super::c_text;
use super::statics::{after_group, until};

/// Each is followed by parentheses, which declare nothing.
const OPERATORS: &str = "__attribute__ __attribute __asm__ __asm asm _Alignas alignas typeof __typeof \
    __typeof__ _Atomic _BitInt _Static_assert static_assert sizeof";
const LISTS: [&str; 3] = ["va_list", "__gnuc_va_list", "__builtin_va_list"];

#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub struct Function {
    pub has_body: bool,
    pub is_variadic: bool,
    /// The positions of the parameters that are a `va_list`.
    pub lists: Vec<usize>,
}

/// In text that is not preprocessed, it reads every branch, and takes macros' calls for functions.
pub fn functions(text: &str) -> BTreeMap<String, Function> {
    let code = c_text::lines(text).filter(|line| !c_text::is_directive(line));
    let code = code.collect::<Vec<_>>().join("\n");
    let words: Vec<_> = c_text::words(&code).collect();
    let mut found = BTreeMap::<_, Function>::new();
    let (mut rest, mut previous, mut first) = (&words[..], "", None);
    while let [word, after @ ..] = rest {
        rest = after;
        match *word {
            ";" => first = None,
            "{" if previous != "\"C\"" => {
                if let Some(name) = first.take().filter(|_| previous == ")") {
                    found.entry(name).and_modify(|it| it.has_body = true);
                }
                rest = after_group(rest);
            }
            _ if OPERATORS.split(' ').any(|it| it == *word) && rest.first() == Some(&"(") => {
                rest = after_group(&rest[1..]);
                continue;
            }
            _ if word.starts_with(c_text::in_word) => {
                if let Some(list) = parameters(previous, rest) {
                    found.entry(word.to_string()).or_insert_with(|| function(list));
                    first.get_or_insert(word.to_string());
                }
            }
            _ => {}
        }
        previous = word;
    }
    found
}

/// Preprocessed text without what came from the system's headers.
pub fn own_part(preprocessed: &str) -> String {
    let mut is_own = true;
    let own = preprocessed.lines().filter(|line| {
        if let Some((_, flags)) = line.strip_prefix("# ").and_then(|it| it.rsplit_once('"')) {
            is_own = !flags.contains('3');
        }
        is_own
    });
    own.flat_map(|line| [line, "\n"]).collect()
}

/// The words of the parameters, if the word between `previous` and `rest` names a function.
fn parameters<'a, 'b>(previous: &str, rest: &'b [&'a str]) -> Option<&'b [&'a str]> {
    let inside = match (previous, rest) {
        ("(", [")", "(", inside @ ..]) | (_, ["(", inside @ ..]) => inside,
        _ => return None,
    };
    // A type stands before `(*pointer)` and `(name)(…)`.
    let after = until(inside, &[")"]);
    let is_declarator = inside.first() == Some(&"*") || after.get(1) == Some(&"(");
    (!is_declarator).then(|| &inside[..inside.len() - after.len()])
}

fn function(mut list: &[&str]) -> Function {
    let mut function = Function::default();
    for position in 0.. {
        let after = until(list, &[","]);
        let parameter = &list[..list.len() - after.len()];
        let has = |words: &[&str]| parameter.iter().any(|word| words.contains(word));
        function.is_variadic = parameter.first() == Some(&".");
        function.lists.extend((has(&LISTS) && !has(&["*", "(", "["])).then_some(position));
        let Some(next) = after.get(1..) else { break };
        list = next;
    }
    function
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `expected`, `{}` marks a body, `...` variable arguments, and a number a `va_list`.
    #[test]
    fn finds_every_form_of_function() {
        let cases = [
            ("int a(void); char *b(int, ...), (c)(int x, va_list y);", "a b... c1"),
            ("extern \"C\" { static inline int a(int x) { if (x) { return b(x); } } }", "a{}"),
            ("void (*a(int n))(int) { return 0; } int (*pointer)(int);", "a{}"),
            ("__attribute__((cold(1))) T (a)(void) __attribute__((pure)) {}", "a{}"),
            (
                "struct s { int (*a)(int); }; typedef struct __attribute__((packed)) { int b; } t;",
                "",
            ),
            ("int a(void (*f)(int, va_list, ...), va_list *p, __gnuc_va_list q);", "a2"),
            (
                "#define a(...) \\\n b(__VA_ARGS__)\nint a(int); /* int c(void);\n# */ int d();",
                "a d",
            ),
            ("int a(int); int a(int x) { return x; } int unclosed(int", "a{} unclosed"),
        ];
        for (text, expected) in cases {
            let shown = |(name, it): (String, Function)| {
                let lists: String = it.lists.iter().map(usize::to_string).collect();
                let marks = [(it.is_variadic, "..."), (it.has_body, "{}")];
                marks.iter().filter(|(on, _)| *on).fold(name + &lists, |all, (_, mark)| all + mark)
            };
            let found: Vec<_> = functions(text).into_iter().map(shown).collect();
            assert_eq!(found.join(" "), expected, "{text}");
        }
    }
}
