//! The headers that stand before the system's in offloading programs. Each includes the system's
//! own, and then makes the library's functions callable in device code.

use super::forms::{Wrapping, cplusplus_name};
use super::{
    Function, Recipe, accessor, banner, carried, clang, functions_of, nvcc, only_if, paragraphs,
    with_c_linkage,
};
use crate::config::{Entrypoint, Header, VendorForm};
use crate::files::{self, Files};

const OPENING: &str = "#pragma GCC system_header\n#include <cgpu-support/language.h>\n";

/// Functions, and the support header that follows their declarations if the library has them all.
const SUPPLEMENTS: [(&[&str], &str); 9] = [
    (&["__assert_fail"], "hip_assert.h"),
    (&["aligned_alloc", "free"], "nvcc_aligned_new.h"),
    (&["cgpu_heap_contains"], "heap.h"),
    (&["div"], "div.h"),
    (&["errno"], "nvcc_errno.h"),
    (&["malloc"], "clang_new.h"),
    (&["malloc"], "nvcc_new.h"),
    (&["printf"], "hip_printf.h"),
    (&["vprintf"], "nvcc_printf.h"),
];

/// The wrappers, and beside them the headers that are written `by_hand`, all under `folder`.
pub fn wrappers(
    folder: &str,
    headers: &[Header],
    entrypoints: &[&Entrypoint],
    by_hand: &Files,
) -> Files {
    let mut texts = Vec::new();
    for header in headers.iter().filter(|header| header.wrapped) {
        let (functions, accessors) = functions_of(header, entrypoints);
        let added = format!("cgpu-support/device/{}", header.name);
        let wrapping = Wrapping {
            header,
            functions: &functions,
            is_active: "__CGPU_OFFLOADING",
            before: OPENING.to_owned() + &prelude(&functions) + nvcc::opening(&functions),
            after: format!("#include <{added}>\n") + &nvcc::closing(header),
        };
        let file =
            |name: &str, text| (name.to_owned(), paragraphs([banner(name, &header.about), text]));
        texts.push(file(&header.name, wrapping.c_form()));
        texts
            .extend(cplusplus_name(header).map(|name| file(&name, wrapping.cplusplus_form(&name))));
        texts.push((added, additions(header, &functions, &accessors)));
        if header.name == "stdlib.h" {
            texts.extend(other_ways_to_the_heap(&functions));
        }
    }
    let generated = texts.into_iter().map(|(name, text)| (name, files::bytes(text)));
    let all = by_hand.clone().into_iter().chain(carried::files("cgpu-support/")).chain(generated);
    all.map(|(name, text)| (format!("{folder}/{name}"), text)).collect()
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

fn additions(header: &Header, functions: &[Function], accessors: &[Function]) -> String {
    let guard = format!("__CGPU_DEVICE_{}_H", header.stem().to_uppercase());
    let ours = functions.iter().filter(|(it, _)| it.vendor != Some(VendorForm::Keep));
    let ours: Vec<_> = ours.copied().collect();
    let declare = |function @ (entrypoint, signature): &Function| {
        if entrypoint.variable {
            return variable(function);
        }
        let prototype = signature.declare(&entrypoint.symbol);
        accessor(header, function, &format!("__CGPU_BOTH_SIDES {prototype};\n"))
    };
    let is_ours = |name: &&str| ours.iter().chain(accessors).any(|(it, _)| it.name == *name);
    let supplements = SUPPLEMENTS.iter().filter(|(names, _)| names.iter().all(is_ours));
    paragraphs([
        banner(&header.name, "what device code gets from the library"),
        format!("#ifndef {guard}\n#define {guard}\n#pragma GCC system_header\n"),
        only_if("__CGPU_DEVICE_PASS || !__CGPU_OPENMP", super::unmasked(functions)),
        with_c_linkage(accessors.iter().map(declare).collect()),
        "#include <cgpu-support/clang_calls.h>\n".to_owned(),
        only_if("__CGPU_OPENMP", clang::openmp(functions)),
        only_if("__CGPU_CLANG_CUDA", clang::cuda(&ours)),
        only_if("__CGPU_NVCC", nvcc::declarations(header, &ours, Recipe::Linked)),
        supplements.map(|(_, file)| format!("#include <cgpu-support/{file}>\n")).collect(),
        "#endif\n".to_owned(),
    ])
}

/// Makes the system's variable the device's too. OpenMP's passes must agree that it is.
fn variable((entrypoint, _): &Function) -> String {
    let name = &entrypoint.name;
    format!(
        "#if __CGPU_OPENMP\n#pragma omp declare target({name})\n\
         #elif __CGPU_DEVICE_PASS\nextern __CGPU_DEVICE __typeof__({name}) {name};\n#endif\n"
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

/// Whether, like `printf`, it is routed and no inline function can pass its arguments on.
pub(super) fn is_routed_variadic((entrypoint, signature): &Function) -> bool {
    signature.variadic && is_routed(entrypoint)
}
