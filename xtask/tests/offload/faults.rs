//! The faults that the wrappers end are real: each shows without them, and not with them.

use super::build::Build;
use super::build::Language::{self, *};
use crate::need;
use crate::support::{CLANG_19, Run};

const DEVICE_CODE: &str = "--offload-device-only -S -emit-llvm -o -";

/// The language, the flags, the headers, what a device function returns, and the sign of the
/// fault: an error, or a symbol that no GPU has.
const FAULTS: [(Language, &str, &str, &str, &str); 9] = [
    (Hip, "", "cstring", "std::strlen(text)", "reference to __host__ function 'strlen'"),
    (
        Hip,
        "",
        "cstring hip/hip_runtime.h",
        "*(char *)std::memcpy(text, text + 9, 4)",
        "reference to __host__ function 'memcpy'",
    ),
    (
        Hip,
        "-fno-builtin",
        "stdio.h hip/hip_runtime.h",
        r#"printf("%s", text)"#,
        "declare hidden i32 @printf",
    ),
    (
        Cuda,
        "-fno-builtin-printf",
        "stdio.h",
        r#"printf("%s", text)"#,
        "call i32 (ptr, ...) @printf",
    ),
    (OpenMpC, "-fno-builtin", "stdio.h", r#"printf("%s", text)"#, "@printf"),
    (OpenMpC, "", "ctype.h", "isalpha(*text)", "@__ctype_b_loc"),
    (OpenMpC, "-O2", "ctype.h", "(tolower)(*text)", "@__ctype_tolower_loc"),
    (
        OpenMpC,
        "-O2 -D_FORTIFY_SOURCE=2",
        "string.h",
        "*strcpy((char[8]){0}, text)",
        "@__strcpy_chk",
    ),
    (
        OpenMp,
        "-D_GLIBCXX_ASSERTIONS",
        "array",
        "std::array<int, 2>{}[*text]",
        "declare void @_ZSt21__glibcxx_assert_fail",
    ),
];

#[test]
fn each_fault_shows_only_without_the_wrappers() {
    for (language, flags, headers, call, sign) in FAULTS {
        let processor = if language == Hip { "gfx90a" } else { "sm_90" };
        let build = need!(Build::new(language, CLANG_19, processor));
        let includes: String =
            headers.split(' ').map(|name| format!("#include <{name}>\n")).collect();
        let function = format!("long call(char *text) {{ return {call}; }}\n");
        let function = match language {
            Cuda | Hip => format!("__device__ {function}"),
            _ => format!("{function}#pragma omp declare target to(call)\n"),
        };
        let source = build.path("fault");
        std::fs::write(&source, includes + &function).unwrap();

        let flags = format!("{flags} {DEVICE_CODE}");
        let without = build.bare(&flags).args(&build.cflags[1..]).arg(&source).ran();
        assert!(
            without.stdout.contains(sign) || without.stderr.contains(sign),
            "{sign}: {without}"
        );
        let with = build.compile(&flags, &source).succeeds();
        assert!(with.stdout.contains("call") && !with.stdout.contains(sign), "{sign}: {with}");
    }
}

#[test]
fn the_host_keeps_its_hardening() {
    // Clang reads <cstdio> before any CUDA source, which removes glibc's `printf` macro.
    for (language, printf) in [(OpenMpC, "__printf_chk"), (Cuda, "printf")] {
        let build = need!(Build::new(language, CLANG_19, "sm_90"));
        let source = build.path("host");
        let text = "#include <stdio.h>\n#include <string.h>\n\
                    int show(char *text) { char copy[8]; return printf(text, strcpy(copy, text)); }\n";
        std::fs::write(&source, text).unwrap();
        let flags = "-O2 -D_FORTIFY_SOURCE=2 --offload-host-only -S -o -";
        build.compile(flags, &source).succeeds().prints(&["__strcpy_chk", printf]);
    }
}
