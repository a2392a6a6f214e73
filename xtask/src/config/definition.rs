//! The text of a type or a macro, which may depend on the target.

use anyhow::Result;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use super::document::Text;

#[derive(Clone, Hash, Serialize)]
#[serde(untagged)]
pub enum Definition {
    Everywhere(String),
    ByTarget { nvidia: String, amd: String, host: String },
}

/// A definition as the file has it.
pub(super) enum Written {
    Everywhere(String),
    ByTarget(Targets),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Targets {
    nvidia: Text,
    amd: Text,
    host: Text,
}

impl Definition {
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Everywhere(text) => vec![text],
            Self::ByTarget { nvidia, amd, host } => vec![nvidia, amd, host],
        }
    }

    /// With what `check` makes of each of its texts.
    pub(super) fn checked(
        written: &Spanned<Written>,
        check: impl Fn(&Text) -> Result<String>,
    ) -> Result<Self> {
        Ok(match written.get_ref() {
            Written::Everywhere(text) => {
                Self::Everywhere(check(&Spanned::new(written.span(), text.clone()))?)
            }
            Written::ByTarget(Targets { nvidia, amd, host }) => {
                Self::ByTarget { nvidia: check(nvidia)?, amd: check(amd)?, host: check(host)? }
            }
        })
    }
}

/// By hand, since an untagged enum would lose the lines and the names of mistaken keys.
impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrTable)
    }
}

struct TextOrTable;

impl<'de> Visitor<'de> for TextOrTable {
    type Value = Written;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a string, or a table of strings for `nvidia`, `amd` and `host`")
    }

    fn visit_str<E>(self, text: &str) -> Result<Written, E> {
        Ok(Written::Everywhere(text.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Written, A::Error> {
        Targets::deserialize(MapAccessDeserializer::new(map)).map(Written::ByTarget)
    }
}
