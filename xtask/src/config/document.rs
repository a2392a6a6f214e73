//! One TOML file, and errors that point into it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml_parser::lexer::TokenKind;

use crate::wording;

const MAX_BYTES: u64 = 4 << 20;
/// Parsing takes about 100 bytes of memory for each token, and 1 KiB for each table.
const MAX_TOKENS: usize = 1_000_000;
const MAX_TABLES: usize = 50_000;
/// The parser limits how deep values are nested, but each dot in their keys is a level too.
const MAX_DOTS_IN_KEY: usize = 8;

pub type Text = Spanned<String>;

/// A table whose keys know their lines.
pub type Table<T> = BTreeMap<Text, T>;

pub struct Document {
    path: Arc<Path>,
    text: String,
    line_starts: Vec<usize>,
    /// The page of the manual that has its keys.
    page: &'static str,
}

/// A line of a config file.
#[derive(Clone, Hash)]
pub struct Place {
    path: Arc<Path>,
    line: usize,
}

impl Place {
    pub fn error(&self, cause: impl Display, cure: impl Display) -> Error {
        anyhow!("{self}: {cause}\nhelp: {cure}")
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", self.path.display(), self.line)
    }
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        fs_err::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_BYTES,
            "{} is over the limit of {} MiB\nhelp: check that it is the right file",
            path.display(),
            MAX_BYTES >> 20
        );
        let ends = bytes.iter().enumerate().filter(|(_, byte)| **byte == b'\n');
        let line_starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect();
        let page = "docs/configuration.md";
        let document = Self { path: path.into(), text: String::new(), line_starts, page };
        match String::from_utf8(bytes) {
            Ok(text) => Self { text, ..document }.within_limits(),
            Err(error) => Err(document
                .at(error.utf8_error().valid_up_to())
                .error("this is not UTF-8, which TOML must be", "save the file as UTF-8")),
        }
    }

    /// Counts without keeping anything, before the parser keeps everything.
    fn within_limits(self) -> Result<Self> {
        use TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket, Newline};
        let (mut tables, mut dots) = (0, 0);
        for (count, token) in toml_parser::Source::new(&self.text).lex().enumerate() {
            match token.kind() {
                Dot => (tables, dots) = (tables + 1, dots + 1),
                LeftCurlyBracket | LeftSquareBracket => tables += 1,
                Comma | Equals | Newline => dots = 0,
                _ => {}
            }
            let excess = if dots > MAX_DOTS_IN_KEY {
                format!("{MAX_DOTS_IN_KEY} dots in a key")
            } else if tables > MAX_TABLES {
                format!("{MAX_TABLES} tables, arrays and dots in keys")
            } else if count > MAX_TOKENS {
                format!("{MAX_TOKENS} tokens")
            } else {
                continue;
            };
            let cause = format!("there are more than {excess}, which is the limit");
            return Err(self
                .at(token.span().start())
                .error(cause, "check that it is the right file"));
        }
        Ok(self)
    }

    pub fn explained_in(self, page: &'static str) -> Self {
        Self { page, ..self }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let place = self.at(span.start);
            let message = error.message().trim();
            // serde quotes the unknown word first, and then the ones it knows.
            let mut quoted = message.split('`').skip(1).step_by(2);
            if message.starts_with("unknown ") {
                let typed = quoted.next().unwrap_or_default();
                let cure = wording::closest(typed, quoted, "remove it, or use one of those");
                place.error(message.replacen("field", "key", 1), cure)
            } else if message.starts_with("duplicate key") {
                let name = self.text.get(span).unwrap_or_default();
                place.error(format!("`{name}` is repeated"), "remove one of the two")
            } else if message.starts_with("missing field") {
                place.error(message.replacen("field", "key", 1), "add it")
            } else {
                let line = self.text.lines().nth(place.line - 1).unwrap_or_default().trim();
                let cure = format!("correct `{line:.120}`; {} has the format", self.page);
                place.error(message, cure)
            }
        })
    }

    pub fn place<T>(&self, value: &Spanned<T>) -> Place {
        self.at(value.span().start)
    }

    fn at(&self, offset: usize) -> Place {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        Place { path: self.path.clone(), line }
    }

    /// The value, if `valid` accepts it. `rule` says what is accepted.
    pub fn checked(
        &self,
        value: &Text,
        valid: impl Fn(&str) -> bool,
        rule: &str,
    ) -> Result<String> {
        let text = value.get_ref();
        if !valid(text) {
            return Err(self.place(value).error(format!("{text:?} is not allowed here"), rule));
        }
        Ok(text.clone())
    }

    /// Refuses `item` if `count` others came before it and that is the limit.
    pub fn limit<T>(
        &self,
        item: &Spanned<T>,
        count: usize,
        limit: usize,
        what: &str,
    ) -> Result<()> {
        if count >= limit {
            let cause = format!("there are more than {limit} {what}, which is the limit");
            return Err(self.place(item).error(cause, "remove some"));
        }
        Ok(())
    }
}

/// A table's rows in the order of the file.
pub fn in_order<T>(table: Table<T>) -> Vec<(Text, T)> {
    let mut rows: Vec<_> = table.into_iter().collect();
    rows.sort_by_key(|(key, _)| key.span().start);
    rows
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
