//! The LLVM programs besides Clang.

use serde::{Deserialize, Serialize};

/// They link programs, and list them for the interpreter. The library itself needs only Clang.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tool {
    Lld,
    Link,
    Opt,
    Llc,
    Objcopy,
    Objdump,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Lld, Self::Link, Self::Opt, Self::Llc, Self::Objcopy, Self::Objdump];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lld => "ld.lld",
            Self::Link => "llvm-link",
            Self::Opt => "opt",
            Self::Llc => "llc",
            Self::Objcopy => "llvm-objcopy",
            Self::Objdump => "llvm-objdump",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Objdump => "lists AMD code for the interpreter",
            _ => "links programs",
        }
    }
}
