//! The headers beside libstdc++ 16, which has a <stdbit.h> of its own and more that is constexpr.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run, tool};

/// Under C++26, Clang's own <new> and so all of HIP clash with this libstdc++, without cgpu too.
#[test]
fn what_compiles_with_older_ones_compiles_with_it() {
    let top = need!(tool(CLANG_19, "libstdc++")).join("lib/gcc/x86_64-conda-linux-gnu");
    let headers = top.read_dir().unwrap().next().unwrap().unwrap().path().join("include/c++");
    for (build, standard) in [
        (Build::new(Cuda, CLANG_22, "sm_90"), 17),
        (Build::new(Cuda, CLANG_22, "sm_90"), 26),
        (Build::inline(Cuda, CLANG_22, "sm_90"), 26),
        (Build::inline(Hip, CLANG_22, "gfx90a"), 20),
        (Build::new(OpenMp, CLANG_19, "sm_90"), 20),
        (Build::new(OpenMp, CLANG_19, "sm_90"), 26),
    ] {
        let (build, flags) = (need!(build), format!("-std=c++{standard} -Werror -fsyntax-only"));
        let mut compile = build.compile(&flags, &fixture("bit_counts.cpp"));
        for folder in [headers.clone(), headers.join("x86_64-conda-linux-gnu")] {
            compile.arg("-stdlib++-isystem").arg(folder);
        }
        compile.arg("-Wno-unused-command-line-argument").succeeds();
    }
}
