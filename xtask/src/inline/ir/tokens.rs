//! One statement of IR, read a word at a time.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

/// The text of each named type.
pub type NamedTypes<'a> = BTreeMap<&'a str, &'a str>;

pub struct Tokens<'a, 'types> {
    rest: &'a str,
    /// The next token, which is empty at the end.
    pub next: &'a str,
    pub named_types: &'types NamedTypes<'a>,
}

impl<'a, 'types> Tokens<'a, 'types> {
    pub fn new(text: &'a str, named_types: &'types NamedTypes<'a>) -> Self {
        let mut tokens = Self { rest: text, next: "", named_types };
        tokens.take();
        tokens
    }

    /// Comments and metadata end a statement.
    pub fn take(&mut self) -> &'a str {
        let text = self.rest.trim_ascii_start();
        let bytes = text.as_bytes();
        let length = match bytes {
            [] | [b';' | b'!', ..] | [b',', b' ', b'!', ..] => 0,
            [b'"', ..] => quoted_length(bytes, 1),
            [b'%' | b'@' | b'c', b'"', ..] => quoted_length(bytes, 2),
            [first, ..] if is_punctuation(*first) => 1,
            _ => bytes.iter().position(|it| is_punctuation(*it)).unwrap_or(bytes.len()),
        };
        self.rest = &text[length..];
        std::mem::replace(&mut self.next, &text[..length])
    }

    /// Takes the next token if it is this one.
    pub fn accept(&mut self, token: &str) -> bool {
        let found = self.next == token;
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.accept(token), "`{}` stands where `{token}` should", self.next);
        Ok(())
    }

    pub fn number(&mut self) -> Result<u64> {
        let token = self.take();
        token.parse().with_context(|| format!("`{token}` stands where a number should"))
    }

    /// Takes a word, and what it has in parentheses.
    pub fn word(&mut self) -> Result<&'a str> {
        let word = self.take();
        ensure!(!word.is_empty(), "a statement ends early");
        let mut depth = usize::from(self.accept("("));
        while depth > 0 && !self.next.is_empty() {
            let token = self.take();
            depth = depth + usize::from(token == "(") - usize::from(token == ")");
        }
        Ok(word)
    }

    /// Items with commas between them, up to and with `end`.
    pub fn list<T>(
        &mut self,
        end: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(end) {
            items.push(item(self)?);
            self.accept(",");
        }
        Ok(items)
    }
}

fn is_punctuation(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\n' | b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>'
    )
}

fn quoted_length(bytes: &[u8], start: usize) -> usize {
    bytes[start..].iter().position(|it| *it == b'"').map_or(bytes.len(), |end| start + end + 1)
}

/// The bytes of a token such as `c"one\0A"`.
pub fn unquote(token: &str) -> Result<Vec<u8>> {
    let mut rest = token.trim_start_matches('c').trim_matches('"');
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (code, after) = match escape.strip_prefix('\\') {
            Some(after) => ("5C", after),
            None => escape.split_at_checked(2).context("a string ends in an escape")?,
        };
        bytes.push(u8::from_str_radix(code, 16)?);
        rest = after;
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}
