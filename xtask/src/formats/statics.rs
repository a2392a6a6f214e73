//! Finds the `static` variables in preprocessed C.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::c_text;

const TYPES: &str = "void char short int long float double signed unsigned _Bool bool _Complex \
    __int128 _Float16 __bf16 __signed__";
const QUALIFIERS: &str = "static extern const __const __const__ constexpr volatile __volatile__ restrict \
    __restrict __restrict__ inline __inline __inline__ _Noreturn _Thread_local thread_local __thread \
    __extension__ _Atomic";
/// Each is followed by parentheses, which hold no part of a declarator.
const NOTES: &str = "__attribute__ __attribute __asm__ __asm asm _Alignas alignas";
const TYPE_OPERATORS: &str =
    "typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ _Atomic _BitInt";

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Static {
    pub name: String,
    pub file: String,
    pub in_function: bool,
    pub is_const: bool,
}

pub fn variables(preprocessed: &str) -> BTreeSet<Static> {
    declared_with("static", preprocessed)
}

/// The variables whose declarations have this storage class.
pub fn declared_with(storage: &str, preprocessed: &str) -> BTreeSet<Static> {
    let (mut words, mut files, mut file) = (Vec::new(), Vec::new(), "");
    for line in preprocessed.lines() {
        if let Some(marker) = line.strip_prefix("# ") {
            file = marker.split('"').nth(1).unwrap_or_default();
        } else if !line.trim_start().starts_with('#') {
            words.extend(c_text::words(line));
            files.resize(words.len(), file);
        }
    }
    let (mut found, mut depth, mut start) = (BTreeSet::new(), 0, 0);
    for (at, word) in words.iter().enumerate() {
        match *word {
            "{" | "}" | ";" => {
                depth += i32::from(*word == "{") - i32::from(*word == "}");
                start = at + 1;
            }
            // In a parameter's brackets it is a promise about a length.
            _ if *word == storage && words[at.saturating_sub(1)] != "[" => {
                found.extend(declared(&words[start..]).into_iter().map(|(name, is_const)| {
                    Static {
                        name: name.to_owned(),
                        file: c_text::join("", files[at]).unwrap_or_else(|| files[at].to_owned()),
                        in_function: depth > 0,
                        is_const,
                    }
                }));
            }
            _ => {}
        }
    }
    found
}

/// The variables of the declaration that `rest` begins with, and whether each is constant.
fn declared<'a>(mut rest: &[&'a str]) -> Vec<(&'a str, bool)> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let (mut variables, mut has_type) = (Vec::new(), false);
    // Of the type that all the declarators share, and of the last `*` in this one.
    let (mut type_is_const, mut pointer_is_const, mut previous) = (false, None, "");
    while let [word, after @ ..] = rest {
        rest = after;
        let next = rest.first().copied();
        let (opens, next_is_in) =
            (next == Some("("), |list| next.is_some_and(|it| is_in(list, it)));
        match *word {
            ";" => break,
            "*" => pointer_is_const = Some(false),
            "," => pointer_is_const = None,
            "const" | "__const" | "__const__" | "constexpr" => {
                *pointer_is_const.as_mut().unwrap_or(&mut type_is_const) = true;
            }
            "[" => rest = after_group(rest),
            _ if opens && (is_in(NOTES, word) || is_in(TYPE_OPERATORS, word)) => {
                has_type |= is_in(TYPE_OPERATORS, word);
                rest = after_group(&rest[1..]);
            }
            "struct" | "union" | "enum" => has_type = false,
            "{" => (has_type, rest) = (true, after_group(rest)),
            _ if is_in(QUALIFIERS, word) || !word.starts_with(c_text::in_word) => {}
            // The first other word is a tag or the name of a type, unless the type came before a `}`.
            _ if is_in(TYPES, word) || !has_type && !next_is_in("; , = [") => has_type = true,
            // A qualifier that is not listed, such as `_Nullable`.
            _ if next.is_some_and(|it| {
                it == "*" || it.starts_with(c_text::in_word) && !is_in(NOTES, it)
            }) => {}
            name => {
                let is_function = opens || previous == "(" && rest.starts_with(&[")", "("]);
                if !is_function {
                    variables.push((name, pointer_is_const.unwrap_or(type_is_const)));
                }
                let ends: &[&str] = if is_function { &[",", ";", "{"] } else { &[",", ";"] };
                rest = until(rest, ends);
                if rest.first() == Some(&"{") {
                    break;
                }
            }
        }
        previous = word;
    }
    variables
}

/// What follows the bracket that closes one which has just been opened.
pub(super) fn after_group<'a, 'b>(words: &'b [&'a str]) -> &'b [&'a str] {
    until(words, &[")", "]", "}"]).get(1..).unwrap_or_default()
}

/// From the first of `ends` that is outside the brackets which open in `words`.
pub(super) fn until<'a, 'b>(words: &'b [&'a str], ends: &[&str]) -> &'b [&'a str] {
    let mut depth = 0usize;
    let is_end = |word: &&str| {
        let found = depth == 0 && ends.contains(word);
        match *word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        found
    };
    &words[words.iter().position(is_end).unwrap_or(words.len())..]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `expected`, `!` follows a constant and `()` a function's own variable.
    #[test]
    fn finds_every_form_of_declaration() {
        let cases = [
            ("static int count;", "count"),
            ("unsigned static long a, *b = 0, c[2] = {1, 2}, f(int x, int y), d;", "a b c d"),
            ("static size_t a; static struct tag b; static struct { int x; } c = {0};", "a b c"),
            ("static struct place { long x, y; } all[4]; static enum { A, B } e;", "all e"),
            (
                "enum m { A, B } static mode, other; struct { int x; } static all[2];",
                "all mode other",
            ),
            ("static char *_Nullable a, *_Nonnull *b; static _Complex _Float128 c;", "a b c"),
            ("static int (*hook)(int a), (*table[2])(void);", "hook table"),
            ("static __typeof__(char *) __attribute__((x(3))) (own)[8] __attribute__((y));", "own"),
            ("static _Atomic(int) a; static _Atomic int b; [[x]] static _Alignas(8) T c;", "a b c"),
            ("const static int a = 1, *b; static char *const c; static T const d;", "a! b c! d!"),
            ("static int f(void); static inline T (g)(void) { return 0; } int shared;", ""),
            (
                "static void (*f(int a))(int) { static int calls; } void g(int p[static 2]);",
                "calls()",
            ),
            ("char *text = \"static int x;\";\n#pragma static int y;\nstatic", ""),
        ];
        for (text, expected) in cases {
            let shown = |it: Static| {
                let marks = [(it.is_const, "!"), (it.in_function, "()")];
                marks.iter().filter(|(on, _)| *on).fold(it.name, |name, (_, mark)| name + mark)
            };
            assert_eq!(
                variables(text).into_iter().map(shown).collect::<Vec<_>>().join(" "),
                expected
            );
        }
    }

    #[test]
    fn a_file_has_one_name_however_it_is_included() {
        let found = variables("# 1 \"./libc/src/../internal/a.h\" 1\nstatic int x;\n");
        assert_eq!(found.first().unwrap().file, "libc/internal/a.h");
    }
}
