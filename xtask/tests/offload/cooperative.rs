//! The cooperative forms of <cgpu.h>, in a program with shared memory.

use super::build::Language::*;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, Run, briefly};

#[test]
fn a_block_and_its_last_warp_stage_text_together() {
    let builds = [
        Build::inline(Nvcc, CLANG_19, "sm_90"),
        Build::inline(Hip, CLANG_19, "gfx1100"),
        Build::new(Nvcc, CLANG_19, "sm_90"),
        Build::new(Cuda, CLANG_19, "sm_90"),
        Build::new(Hip, CLANG_19, "gfx90a"),
    ];
    for build in briefly(3, builds) {
        let build = need!(build);
        assert_eq!(build.link("-O2", &fixture("cooperative.cu")).succeeds().stderr, "");
        build.keep("cooperative.cu");
    }
}
