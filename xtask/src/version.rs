//! LLVM release numbers, and how tools print them.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The first Clang that can build the library.
pub const OLDEST_MAJOR: u32 = 19;

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Version {
    pub major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    /// Whether it was taken from LLVM before the release of its major number.
    pub fn is_snapshot(self) -> bool {
        self.minor == 0
    }

    /// The number after the first of `markers` that a tool's `--version` text has.
    pub fn in_banner(text: &str, markers: &[&str]) -> Option<Self> {
        let (_, rest) = markers.iter().find_map(|marker| text.split_once(marker))?;
        rest.split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()
    }

    /// Apple numbers its Clang in its own way, and builds it without the GPU back ends.
    pub fn of_clang(text: &str) -> Option<Self> {
        Self::in_banner(text, &["clang version "]).filter(|_| !text.starts_with("Apple"))
    }

    pub fn of_tool(text: &str) -> Option<Self> {
        Self::in_banner(text, &["LLVM version ", "LLD ", " version "])
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Result<Vec<u32>, _> = text.trim().split('.').map(str::parse).collect();
        match parts.as_deref() {
            Ok(&[major, minor, patch]) => Ok(Self { major, minor, patch }),
            _ => Err(format!("`{text}` is not an LLVM release; give three numbers, as in 19.1.7")),
        }
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(version: Version) -> Self {
        version.to_string()
    }
}

impl Display for Version {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_vendors_banners() {
        let clangs = [
            ("Debian clang version 19.1.7 (3~deb12u1)\nTarget: x", Some("19.1.7")),
            ("Ubuntu clang version 19.1.1 (1ubuntu1~24.04.2)", Some("19.1.1")),
            ("clang version 20.1.8 (https://github.com/conda-forge/x 4bb8)", Some("20.1.8")),
            ("AMD clang version 19.0.0git (https://example.org roc-6.4.3 25224)", Some("19.0.0")),
            ("clang version 22.1.0-rc2", Some("22.1.0")),
            ("clang version 21.1.2+libcxx\n", Some("21.1.2")),
            ("Apple clang version 19.1.7 (clang-1900.0.1)", None),
            ("gcc (Debian 12.2.0-14) 12.2.0", None),
        ];
        for (banner, expected) in clangs {
            assert_eq!(Version::of_clang(banner), expected.map(|v| v.parse().unwrap()), "{banner}");
        }
        for banner in [
            "Debian LLVM version 19.1.7\n  Optimized build.",
            "LLVM (http://llvm.org/):\n  LLVM version 19.1.7git",
            "AMD LLD 19.1.7 (compatible with GNU linkers)",
        ] {
            assert_eq!(Version::of_tool(banner), "19.1.7".parse().ok(), "{banner}");
        }
    }
}
