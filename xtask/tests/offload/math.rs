//! The correctly rounded functions, in every language and with flags that bend arithmetic.

use super::build::Language::*;
use super::build::{Build, fixture};
use super::kept::Trial;
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run, briefly, checkout, tool};

/// Reordering, contraction, approximate division and roots, and subnormal numbers as zero.
const CLANG_FAST: &str = "-O2 -ffast-math -ffp-contract=fast -fgpu-flush-denormals-to-zero";
const OPENMP_FAST: &str = "-O2 -ffast-math -ffp-contract=fast -fdenormal-fp-math=preserve-sign";
const NVCC_FAST: &str = "-O2 --use_fast_math -Xcompiler=-ffast-math";

#[test]
fn no_flag_changes_a_linked_function() {
    for (language, clang, processor, flags) in briefly(
        2,
        [
            (Hip, CLANG_22, "gfx90a", CLANG_FAST),
            (Cuda, CLANG_19, "sm_90", CLANG_FAST),
            (OpenMpC, CLANG_19, "sm_90", OPENMP_FAST),
        ],
    ) {
        need!(Build::new(language, clang, processor)).works(flags, &fixture("rounded.c"));
    }
}

/// nvcc has these under its linked recipe too.
#[test]
fn no_flag_changes_an_inline_function() {
    for (language, clang, processor, flags) in
        briefly(1, [(Nvcc, CLANG_19, "sm_90", NVCC_FAST), (Cuda, CLANG_19, "sm_90", CLANG_FAST)])
    {
        need!(Build::inline(language, clang, processor)).works(flags, &fixture("rounded.c"));
    }
}

#[test]
fn exact_math_takes_the_standard_names_in_device_code() {
    for (build, first) in [
        (Build::new(OpenMpC, CLANG_19, "sm_90"), ""),
        (Build::new(Cuda, CLANG_19, "sm_90"), "-include cgpu_math.h"),
        (Build::inline(Hip, CLANG_22, "gfx90a"), ""),
        (Build::inline(Nvcc, CLANG_19, "sm_90"), "--extended-lambda"),
    ] {
        need!(build).works(&format!("-O2 -DCGPU_EXACT_MATH {first}"), &fixture("exact_math.c"));
    }
}

#[test]
fn under_nvcc_the_macro_alone_decides() {
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    let source = build.path("sine.cu");
    let text = "__global__ void sine(double *at) { *at = sin(*at); }\n";
    std::fs::write(&source, text).unwrap();
    for (flags, is_ours) in [("", false), ("-DCGPU_EXACT_MATH", true)] {
        build.compile(&format!("{flags} -ptx -o sine.ptx"), &source).succeeds();
        let code = std::fs::read_to_string(build.path("sine.ptx")).unwrap();
        assert_eq!(code.contains("sin_settle"), is_ours, "{code}");
    }
}

/// It is kept with a stride, since the host takes minutes over all the floats.
#[test]
fn floats_agree_with_an_oracle_and_with_the_host() {
    need!(tool(CLANG_19, "mpfr"));
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    let mut link = build.link("-O2 -l:libmpfr.a -l:libgmp.a", &fixture("all_floats.cu"));
    assert_eq!(link.arg("-I").arg(checkout("libc")).succeeds().stderr, "");
    let trial = Trial {
        words: &["./program", "1009"],
        prints: &["0 functions failed"],
        ..Trial::default()
    };
    build.keep_for("all_floats.cu", &trial);
}
