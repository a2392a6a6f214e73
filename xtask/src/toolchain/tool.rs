//! The LLVM programs besides Clang.

use serde::{Deserialize, Serialize};

/// They link programs. The library itself needs only Clang.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tool {
    Lld,
    Link,
    Opt,
    Llc,
    Objcopy,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Lld, Self::Link, Self::Opt, Self::Llc, Self::Objcopy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lld => "ld.lld",
            Self::Link => "llvm-link",
            Self::Opt => "opt",
            Self::Llc => "llc",
            Self::Objcopy => "llvm-objcopy",
        }
    }
}
