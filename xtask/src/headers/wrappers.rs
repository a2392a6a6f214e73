//! The headers that stand before the system's in offloading programs. Each includes the system's
//! own, and then makes the library's functions callable in device code.

use super::{banner, clang, direct, nvcc, only_if, paragraphs, routing_macro, with_c_linkage};
use crate::config::{Entrypoint, Header, Signature, VendorForm};
use crate::files::{self, Files};

/// The C headers that C++ also has as `<cname>`, with their functions in `std`.
const IN_CPLUSPLUS: [&str; 15] = [
    "assert", "ctype", "errno", "fenv", "inttypes", "locale", "math", "setjmp", "signal", "stdio",
    "stdlib", "string", "time", "wchar", "wctype",
];

const OPENING: &str = "#pragma GCC system_header\n#include <cgpu-support/language.h>\n";

/// Functions, and the support header that follows their declarations if the library has them all.
const SUPPLEMENTS: [(&[&str], &str); 8] = [
    (&["__assert_fail"], "hip_assert.h"),
    (&["aligned_alloc", "free"], "nvcc_aligned_new.h"),
    (&["cgpu_heap_contains"], "heap.h"),
    (&["div"], "div.h"),
    (&["errno"], "nvcc_errno.h"),
    (&["malloc"], "clang_new.h"),
    (&["malloc"], "nvcc_new.h"),
    (&["printf"], "hip_printf.h"),
];

/// The headers that go with this program's library for nvcc, for a tree that lacks them.
const CARRIED: [(&str, &str); 2] = [
    ("cgpu-support/nvcc_errno.h", include_str!("../../../libc/include/cgpu-support/nvcc_errno.h")),
    ("cgpu-support/nvcc_heap.h", include_str!("../../../libc/include/cgpu-support/nvcc_heap.h")),
];

pub(super) type Function<'a> = (&'a Entrypoint, &'a Signature);

/// The wrappers, and beside them the headers that are written `by_hand`, all under `folder`.
pub fn wrappers(
    folder: &str,
    headers: &[Header],
    entrypoints: &[&Entrypoint],
    by_hand: &Files,
) -> Files {
    let mut texts = Vec::new();
    for header in headers.iter().filter(|header| header.wrapped) {
        let own = super::entrypoints_of(header, entrypoints);
        let functions = own.iter().filter_map(|it| Some((*it, it.signature.as_ref()?)));
        let (accessors, functions): (Vec<_>, Vec<_>) =
            functions.partition(|(entrypoint, _)| object_macro(header, entrypoint).is_some());
        let additions = additions(header, &functions, &accessors);
        texts.push((format!("cgpu-support/device/{}", header.name), additions));
        texts.push((header.name.clone(), c_form(header, &functions)));
        if IN_CPLUSPLUS.contains(&header.stem()) {
            texts.push((format!("c{}", header.stem()), cplusplus_form(header, &functions)));
        }
        if header.name == "stdlib.h" {
            texts.extend(other_ways_to_the_heap(&functions));
        }
    }
    let generated = texts.into_iter().map(|(name, text)| (name, files::bytes(text)));
    let carried = CARRIED.map(|(name, text)| (name.to_owned(), files::bytes(text)));
    let all = carried.into_iter().chain(by_hand.clone()).chain(generated);
    all.map(|(name, text)| (format!("{folder}/{name}"), text)).collect()
}

/// It has no include guard, since the system's header may be meant to be read twice.
fn c_form(header: &Header, functions: &[Function]) -> String {
    let name = &header.name;
    let mut system = format!("#include_next <{name}>\n");
    if !header.in_glibc {
        let own = paragraphs([direct::types(header), direct::macros(header)]);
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
    paragraphs([
        banner(name, &header.about),
        OPENING.to_owned(),
        prelude(functions),
        system,
        closing(header, functions),
    ])
}

/// libstdc++'s `<cstdlib>` goes straight to the system's `<stdlib.h>`, past the wrapper, and a
/// using-declaration sees only the overloads that came before it.
fn cplusplus_form(header: &Header, functions: &[Function]) -> String {
    let name = format!("c{}", header.stem());
    let guard = format!("__CGPU_{}", name.to_uppercase());
    let standard = functions.iter().filter(|(entrypoint, _)| entrypoint.in_glibc);
    let names: String = standard.map(|(it, _)| format!("using ::{};\n", it.name)).collect();
    paragraphs([
        banner(&name, &header.about),
        OPENING.to_owned(),
        prelude(functions),
        format!("#include_next <{name}>\n"),
        closing(header, functions),
        only_if(
            &format!("__CGPU_CLANG_CUDA && !defined({guard})"),
            format!("#define {guard}\nnamespace std {{\n{names}}}\n"),
        ),
    ])
}

/// Wrappers of two more headers, which a file may read before `<stdlib.h>`.
fn other_ways_to_the_heap(functions: &[Function]) -> [(String, String); 2] {
    // HIP's `<cmath>` can read `<new>`, whose operators call the `malloc` that is declared by then.
    let in_hip = "__CGPU_DEVICE_PASS && defined(__CLANG_HIP_RUNTIME_WRAPPER_H__)";
    let stdlib = only_if(in_hip, "#include <cstdlib>\n".to_owned());
    [("malloc.h", prelude(functions)), ("new", stdlib)].map(|(name, first)| {
        let banner = banner(name, "keeps device code to the library's heap");
        let system = format!("#include_next <{name}>\n");
        (name.to_owned(), paragraphs([banner, OPENING.to_owned(), first, system]))
    })
}

/// Settles what the address of `malloc` and `free` is, which only their first declaration can.
fn prelude(functions: &[Function]) -> String {
    let settle = |(entrypoint, signature): &Function| {
        let Entrypoint { name, symbol, .. } = entrypoint;
        let guard = format!("__CGPU_SETTLED_{}", name.to_uppercase());
        let text = format!("#define {guard}\n")
            + &only_if("__CGPU_OPENMP", format!("#pragma redefine_extname {name} {symbol}\n"))
            + &nvcc::first_declaration(name, signature);
        only_if(&format!("__CGPU_DEVICE_PASS && !defined({name}) && !defined({guard})"), text)
    };
    functions.iter().filter(|(it, _)| stands_beside_the_vendors(it)).map(settle).collect()
}

fn closing(header: &Header, functions: &[Function]) -> String {
    let additions = format!("#include <cgpu-support/device/{}>\n", header.name);
    // Outside the include guard of the additions, because `<cstdio>` removes such macros.
    let macros = functions.iter().filter(|it| has_routing_macro(it)).map(|it| routing_macro(it.0));
    only_if("__CGPU_OFFLOADING", additions)
        + &only_if("__CGPU_DEVICE_PASS && !__CGPU_CLANG_CUDA", macros.collect())
}

fn additions(header: &Header, functions: &[Function], accessors: &[Function]) -> String {
    let guard = format!("__CGPU_DEVICE_{}_H", header.stem().to_uppercase());
    let ours = functions.iter().filter(|(it, _)| it.vendor != Some(VendorForm::Keep));
    let ours: Vec<_> = ours.copied().collect();
    // The host's variadic functions keep their macros, which are glibc's hardening.
    let fixed = functions.iter().filter(|(_, signature)| !signature.variadic);
    let unmasked = fixed.map(|(entrypoint, _)| format!("#undef {}\n", entrypoint.name));
    let is_ours = |name: &&str| ours.iter().chain(accessors).any(|(it, _)| it.name == *name);
    let supplements = SUPPLEMENTS.iter().filter(|(names, _)| names.iter().all(is_ours));
    paragraphs([
        banner(&header.name, "what device code gets from the library"),
        format!("#ifndef {guard}\n#define {guard}\n#pragma GCC system_header\n"),
        only_if("__CGPU_DEVICE_PASS || !__CGPU_OPENMP", unmasked.collect()),
        with_c_linkage(accessors.iter().map(|function| accessor(header, function)).collect()),
        only_if("__CGPU_OPENMP", clang::openmp(functions)),
        only_if("__CGPU_CLANG_CUDA", clang::cuda(&ours)),
        only_if("__CGPU_NVCC", nvcc::declarations(&ours)),
        supplements.map(|(_, file)| format!("#include <cgpu-support/{file}>\n")).collect(),
        "#endif\n".to_owned(),
    ])
}

/// The replacement of a name such as `errno`, which programs read and the library returns a pointer to.
fn object_macro<'a>(header: &'a Header, entrypoint: &Entrypoint) -> Option<&'a str> {
    let no_parameters = entrypoint.signature.as_ref()?.parameters.is_empty();
    let (_, value) = header.macros.iter().find(|(name, _)| *name == entrypoint.name)?;
    (no_parameters && value.contains(&format!("*{}(", entrypoint.symbol))).then_some(value)
}

/// Both passes must see one expression, so the host gets the function too, over the system's object.
fn accessor(header: &Header, (entrypoint, signature): &Function) -> String {
    let (name, prototype) = (&entrypoint.name, signature.declare(&entrypoint.symbol));
    format!(
        "#if __CGPU_DEVICE_PASS\n__CGPU_BOTH_SIDES {prototype};\n#else\n\
         extern __inline__ __attribute__((__gnu_inline__, __always_inline__))\n\
         __CGPU_BOTH_SIDES {prototype} {{ return &{name}; }}\n#endif\n\
         #undef {name}\n#define {name} {}\n",
        object_macro(header, entrypoint).unwrap_or_default()
    )
}

/// Whether calls must be steered away from the compiler's or the vendor's own form.
pub(super) fn is_routed(entrypoint: &Entrypoint) -> bool {
    entrypoint.inline_bytes.is_some()
        || entrypoint.vendor == Some(VendorForm::Replace)
        || entrypoint.symbol != entrypoint.name
}

/// Whether, like `malloc`, the vendor's function keeps the symbol, for the files that use that one.
pub(super) fn stands_beside_the_vendors(entrypoint: &Entrypoint) -> bool {
    entrypoint.vendor == Some(VendorForm::Replace) && entrypoint.symbol != entrypoint.name
}

/// Whether, like `printf`, it becomes the vendor's by its name alone, except as an overload.
pub(super) fn has_routing_macro((entrypoint, signature): &Function) -> bool {
    signature.variadic && is_routed(entrypoint)
}
