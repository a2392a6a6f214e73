//! The library runs with the width of wave that the program was compiled for.

use super::build::Language::Hip;
use super::build::{Build, fixture};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, Run};

const WIDE: &str = "-mwavefrontsize64";

#[test]
fn every_lane_of_either_width_gets_its_result() {
    for clang in [CLANG_19, CLANG_22] {
        for (build, flags) in [
            (Build::new(Hip, clang, "gfx942 gfx1100"), ""),
            (Build::new(Hip, clang, "gfx1100"), WIDE),
            (Build::inline(Hip, clang, "gfx1100"), WIDE),
        ] {
            let build = need!(build);
            build.link(&format!("-O2 {flags}"), &fixture("whole_waves.hip")).succeeds();
            build.keep(&format!("whole_waves.hip {flags}"));
        }
    }
}

#[test]
fn a_link_of_both_widths_is_refused() {
    let build = need!(Build::new(Hip, CLANG_22, "gfx1100"));
    std::fs::write(build.path("narrow"), "#include <string.h>\n").unwrap();
    build.compile("-c -o narrow.o", &build.path("narrow")).succeeds();
    build.compile(&format!("{WIDE} -c -o wide.o"), &fixture("whole_waves.hip")).succeeds();
    build.link_objects("wide.o narrow.o").fails(&["32 lanes and some for 64", WIDE]);
}
