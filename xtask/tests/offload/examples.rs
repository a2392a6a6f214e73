//! The examples build as docs/offloading.md says.

use super::build::Language::*;
use super::build::{Build, Recipe};
use super::kept::Trial;
use super::packages;
use crate::need;
use crate::support::{CLANG_19, Llvm, Run, checkout};

#[test]
fn the_examples_link_without_a_warning() {
    link_examples("", |_, _| {});
}

/// A Makefile may have a copy of what pkg-config printed then.
#[test]
fn so_they_do_with_the_first_releases_flags() {
    let package = packages::shared(&Llvm::pinned()).display().to_string();
    link_examples(" with the first release's flags", |build, module| {
        let words = |key: &str| {
            let mut lines = include_str!("../fixtures/release-0.1.0/flags.txt").lines();
            let line = lines.find_map(|it| it.strip_prefix(&format!("{module} {key}: "))).unwrap();
            let line = line.replace("${libdir}", "${prefix}/lib");
            line.split(' ').map(|word| word.replace("${prefix}", &package)).collect()
        };
        (build.cflags, build.libs) = (words("Cflags"), words("Libs"));
    });
}

/// `adjust` is given each build, and the name of its recipe.
fn link_examples(remark: &str, adjust: impl Fn(&mut Build, &str)) {
    let lto = "-O2 -foffload-lto";
    let timeouts = "line 2: fetch: timed out after 30 s\nline 4: store: lock timed out\n";
    for (language, processor, flags, source, output) in [
        (OpenMpC, "sm_90", lto, "openmp/main.c", "12 accelerators\nmeasured on the GPU\n"),
        (OpenMpC, "sm_90", lto, "openmp/services.c", "99999 squared is 9999800001\n"),
        (Cuda, "sm_90", lto, "cuda/main.cu", timeouts),
        (Hip, "gfx90a", "-O2", "hip/main.hip", "content-type\naccept\nuser-agent\n"),
        (Nvcc, "sm_90", "-O2", "nvcc/main.cu", "Oslo\nSantiago de Compostela\nKyoto\n"),
    ] {
        let (mut build, source) =
            (need!(Build::new(language, CLANG_19, processor)), format!("examples/{source}"));
        adjust(&mut build, Recipe::Linked.module(language).unwrap());
        assert_eq!(build.link(flags, &checkout(&source)).succeeds().stderr, "");
        build.keep_for(&(source + remark), &Trial { prints: &[output], ..Trial::default() });
    }
}
