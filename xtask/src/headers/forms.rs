//! The two forms of a wrapper, `<name.h>` and `<cname>`, which every recipe has.

use super::{Function, direct, only_if, paragraphs};
use crate::config::Header;

/// The C headers that C++ also has as `<cname>`, with their functions in `std`.
const IN_CPLUSPLUS: [&str; 15] = [
    "assert", "ctype", "errno", "fenv", "inttypes", "locale", "math", "setjmp", "signal", "stdio",
    "stdlib", "string", "time", "wchar", "wctype",
];

/// What a recipe puts around the system's header.
pub(super) struct Wrapping<'a> {
    pub header: &'a Header,
    pub functions: &'a [Function<'a>],
    /// The preprocessor's test of whether the recipe serves this compile.
    pub is_active: &'a str,
    pub before: String,
    pub after: String,
}

pub(super) fn cplusplus_name(header: &Header) -> Option<String> {
    IN_CPLUSPLUS.contains(&header.stem()).then(|| format!("c{}", header.stem()))
}

/// Brings the standard ones among `functions` into `std`.
pub(super) fn in_std(functions: &[Function]) -> String {
    let standard = functions.iter().filter(|(entrypoint, _)| entrypoint.in_glibc);
    let names: String = standard.map(|(it, _)| format!("using ::{};\n", it.name)).collect();
    format!("namespace std {{\n{names}}}\n")
}

impl Wrapping<'_> {
    /// It has no include guard, since the system's header may be meant to be read twice.
    pub fn c_form(&self) -> String {
        let Self { header, functions, is_active, before, after } = self;
        let name = &header.name;
        let mut system = format!("#include_next <{name}>\n");
        if !header.in_glibc {
            let own = paragraphs([direct::types(header), direct::macros(header)]);
            // The next one may be another recipe's, so the last supplies it for all.
            let condition = format!("__has_include_next(<{name}>) || !__CGPU_OFFLOADING");
            system = format!("#if {condition}\n{system}#else\n{own}#endif\n");
        }
        // In an optimised build glibc gives these functions bodies, where nvcc needs the library's.
        if functions.iter().any(|(entrypoint, _)| entrypoint.const_overloads) {
            system = format!(
                "#pragma push_macro(\"__OPTIMIZE__\")\n{}{system}#pragma pop_macro(\"__OPTIMIZE__\")\n",
                only_if("__CGPU_NVCC && __CGPU_DEVICE_PASS", "#undef __OPTIMIZE__\n".to_owned())
            );
        }
        paragraphs([before.clone(), system, only_if(is_active, after.clone())])
    }

    /// libstdc++'s `<cstdlib>` goes straight to the system's `<stdlib.h>`, past the wrapper, and a
    /// using-declaration sees only the overloads that came before it.
    pub fn cplusplus_form(&self, name: &str) -> String {
        let guard = format!("__CGPU_{}", name.to_uppercase());
        let using = only_if(
            &format!("__CGPU_CLANG_CUDA && !defined({guard})"),
            format!("#define {guard}\n{}", in_std(self.functions)),
        );
        paragraphs([
            self.before.clone(),
            format!("#include_next <{name}>\n"),
            only_if(self.is_active, self.after.clone() + &using),
        ])
    }
}
