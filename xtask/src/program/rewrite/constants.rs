//! Turns the constants that hold a variable's address into instructions, once that address is known
//! only when the program runs.

use std::collections::HashMap;

use super::module::opcode;
use super::tokens::{self, items, nesting, type_length};

const FLAGS: [&str; 4] = ["inbounds", "nusw", "nuw", "nsw"];
/// Their instructions name the type once, and their constant expressions twice.
const ARITHMETIC: [&str; 5] = ["add", "sub", "mul", "xor", "shl"];
const OTHER_OPERATIONS: [&str; 10] = [
    "addrspacecast",
    "bitcast",
    "extractelement",
    "getelementptr",
    "insertelement",
    "inttoptr",
    "ptrtoaddr",
    "ptrtoint",
    "shufflevector",
    "trunc",
];

/// The instructions that one function gains. They have no effects, and go at its start.
#[derive(Default)]
pub struct Expansion {
    pub instructions: Vec<String>,
}

impl Expansion {
    /// Gives the name of the result.
    pub fn add(&mut self, instruction: &str) -> String {
        let name = format!("%cgpu.constant.{}", self.instructions.len());
        self.instructions.push(format!("{name} = {instruction}"));
        name
    }

    /// `line` with `values` in the place of the variables that they are listed under.
    pub fn replace(&mut self, line: &str, values: &HashMap<&str, String>) -> String {
        let mut done: Vec<String> = Vec::new();
        // Each bracket that is open, and whether it directly holds a value that is no longer constant.
        let mut open: Vec<(usize, bool)> = Vec::new();
        for token in tokens::split(line) {
            let value = values.get(token);
            let mut is_new_value = value.is_some();
            done.push(value.map_or(token, String::as_str).to_owned());
            if nesting(token) > 0 {
                open.push((done.len() - 1, false));
            } else if nesting(token) < 0
                && let Some((bracket, true)) = open.pop()
                && !(open.is_empty() && token == "]" && opcode(line) == "phi")
            {
                let words: Vec<_> = done.iter().map(String::as_str).collect();
                if let Some((start, name)) = self.compute(&words, bracket) {
                    done.splice(start.., [name]);
                    is_new_value = true;
                }
            }
            if let Some((_, holds_value)) = open.last_mut() {
                *holds_value |= is_new_value;
            }
        }
        done.join(" ")
    }

    /// Gives the start of the constant that `words` end with, and the value to put there. `None` if
    /// the brackets are those of a call.
    fn compute(&mut self, words: &[&str], bracket: usize) -> Option<(usize, String)> {
        let (before, parts) = (&words[..bracket], items(&words[bracket + 1..words.len() - 1]));
        match words[bracket] {
            "<" => Some((bracket, self.vector(&parts))),
            "(" if before.ends_with(&["splat"]) => {
                let lanes = words[..bracket].iter().rposition(|it| *it == "<")? + 1;
                Some((bracket - 1, self.vector(&vec![parts[0]; words[lanes].parse().ok()?])))
            }
            "(" => {
                let start = before.iter().rposition(|word| !FLAGS.contains(word))?;
                let mut parts = parts;
                if ARITHMETIC.contains(&words[start]) {
                    parts[1] = &parts[1][type_length(parts[1])..];
                } else if !OTHER_OPERATIONS.contains(&words[start]) {
                    return None;
                }
                let (operation, operands) = (before[start..].join(" "), parts.join(&",").join(" "));
                Some((start, self.add(&format!("{operation} {operands}"))))
            }
            _ => {
                // A `phi` names its type once, before all of its values.
                let whole = if before.ends_with(&["["]) {
                    words[3..3 + type_length(&words[3..])].join(" ")
                } else {
                    tokens::last_type(before)
                };
                Some((bracket, self.gather("insertvalue", &whole, &parts, "")))
            }
        }
    }

    fn vector(&mut self, lanes: &[&[&str]]) -> String {
        let whole = format!("<{} x {}>", lanes.len(), lanes[0][..type_length(lanes[0])].join(" "));
        self.gather("insertelement", &whole, lanes, "i32")
    }

    fn gather(&mut self, insert: &str, whole: &str, parts: &[&[&str]], index_type: &str) -> String {
        parts.iter().enumerate().fold("poison".to_owned(), |so_far, (index, part)| {
            self.add(&format!(
                "{insert} {whole} {so_far}, {}, {index_type} {index}",
                part.join(" ")
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_constant_becomes_instructions() {
        let cases: [(&str, &[&str]); 7] = [
            ("call void @f(ptr @x, ptr @y)", &["call void @f(ptr %x, ptr @y)"]),
            (
                "%v = phi ptr [ getelementptr inbounds nuw (i8, ptr @x, i64 4), %a ], [ @x, %b ]",
                &[
                    "%c0 = getelementptr inbounds nuw i8, ptr %x, i64 4",
                    "%v = phi ptr [ %c0, %a ], [ %x, %b ]",
                ],
            ),
            (
                "ret i64 sub (i64 0, i64 ptrtoint (ptr @x to i64))",
                &["%c0 = ptrtoint ptr %x to i64", "%c1 = sub i64 0, %c0", "ret i64 %c1"],
            ),
            (
                "%v = icmp eq <2 x ptr> %w, <ptr null, ptr @x>",
                &[
                    "%c0 = insertelement <2 x ptr> poison, ptr null, i32 0",
                    "%c1 = insertelement <2 x ptr> %c0, ptr %x, i32 1",
                    "%v = icmp eq <2 x ptr> %w, %c1",
                ],
            ),
            (
                "ret <1 x ptr> splat (ptr @x)",
                &["%c0 = insertelement <1 x ptr> poison, ptr %x, i32 0", "ret <1 x ptr> %c0"],
            ),
            (
                "ret <{ [1 x ptr] }> <{ [1 x ptr] [ptr @x] }>",
                &[
                    "%c0 = insertvalue [1 x ptr] poison, ptr %x, 0",
                    "%c1 = insertvalue <{ [1 x ptr] }> poison, [1 x ptr] %c0, 0",
                    "ret <{ [1 x ptr] }> %c1",
                ],
            ),
            (
                "%v = phi %pair [ { ptr @x }, %a ]",
                &["%c0 = insertvalue %pair poison, ptr %x, 0", "%v = phi %pair [ %c0, %a ]"],
            ),
        ];
        for (line, expected) in cases {
            let mut expansion = Expansion::default();
            let last = expansion.replace(line, &HashMap::from([("@x", "%x".to_owned())]));
            expansion.instructions.push(last);
            let found = expansion.instructions.join(" ").replace("%cgpu.constant.", "%c");
            assert_eq!(tokens::split(&found), tokens::split(&expected.join(" ")));
        }
    }
}
