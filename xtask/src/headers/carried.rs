//! The headers of xtask/include. They go with this program's generated text and not with a tree's
//! sources, so it carries them itself.

use crate::files::{self, Files};

const ALL: &[(&str, &str)] = &files::carry![
    "xtask/include":
    "cgpu-inline/amd_operations.h",
    "cgpu-inline/clang_operations.h",
    "cgpu-inline/clang_overloads.h",
    "cgpu-inline/code.h",
    "cgpu-inline/div.h",
    "cgpu-inline/guard.h",
    "cgpu-inline/host_operations.h",
    "cgpu-inline/language.h",
    "cgpu-inline/nvcc_variadics.h",
    "cgpu-inline/nvidia_operations.h",
    "cgpu-inline/operations.h",
    "cgpu-inline/portable_code.h",
    "cgpu-inline/real_arithmetic.h",
    "cgpu-inline/real_ptx.h",
    "cgpu-inline/reals.h",
    "cgpu-inline/translation.h",
    "cgpu-nvrtc/float.h",
    "cgpu-nvrtc/limits.h",
    "cgpu-nvrtc/math.h",
    "cgpu-nvrtc/stdarg.h",
    "cgpu-nvrtc/stdbool.h",
    "cgpu-nvrtc/stddef.h",
    "cgpu-nvrtc/stdint.h",
    "cgpu-support/arguments.h",
    "cgpu-support/clang_calls.h",
    "cgpu-support/nvcc_calls.h",
    "cgpu-support/nvcc_errno.h",
    "cgpu-support/nvcc_heap.h",
    "cgpu-support/nvcc_hide_copies.h",
    "cgpu-support/nvcc_hide_vprintf.h",
    "cgpu-support/nvcc_late.h",
    "cgpu-support/nvcc_printf.h",
    "cgpu-support/nvcc_user_library.h",
    "cgpu-support/nvrtc.h",
    "cgpu-support/wavefront.h",
    "cmath",
    "math.h",
    "utility",
];

pub(super) fn is_of_linked_recipes(name: &str) -> bool {
    is_of_inline_recipe(name) && !name.starts_with("cgpu-inline/")
}

pub(super) fn is_of_inline_recipe(name: &str) -> bool {
    !name.starts_with("cgpu-nvrtc/")
}

/// What other compilers bring with them, by its path in a package. It has a folder of its own,
/// which those compilers never search.
pub fn for_nvrtc() -> Files {
    let all = files(|name| !is_of_inline_recipe(name));
    all.into_iter().map(|(name, text)| (format!("include/{name}"), text)).collect()
}

pub(super) fn files(is_wanted: fn(&str) -> bool) -> Files {
    let wanted = ALL.iter().filter(|(name, _)| is_wanted(name));
    wanted.map(|(name, text)| ((*name).to_owned(), files::bytes(text))).collect()
}

pub(super) fn text(name: &str) -> &'static str {
    ALL.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).expect("a carried header")
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|(name, _)| *name)
}
