//! The headers of `cgpu-inline` for NVRTC, which has no system's headers for them to add to.

use super::{Function, Recipe, banner, direct, inline, nvcc, object_macro, paragraphs};
use crate::config::{Entrypoint, Header, Signature, VendorForm};

/// The includes of a header that are the compiler's own. nvrtc.h stands for them.
const OF_THE_COMPILER: [&str; 4] = ["stdarg.h", "stdbool.h", "stddef.h", "stdint.h"];

pub(super) fn header(header: &Header, functions: &[Function], accessors: &[Function]) -> String {
    let guard = format!("__CGPU_NVRTC_{}_H", header.stem().to_uppercase());
    let includes = header.includes.iter().filter(|name| !OF_THE_COMPILER.contains(&name.as_str()));
    let includes: String = includes.map(|name| format!("#include <{name}>\n")).collect();
    let accessor = |(entrypoint, signature): &Function| {
        let (prototype, name) = (signature.declare(&entrypoint.symbol), &entrypoint.name);
        let body = inline::statement(entrypoint, signature, &[]);
        let value = object_macro(header, entrypoint).unwrap_or_default();
        format!("static inline __device__ {prototype} {{\n{body}}}\n#define {name} {value}\n")
    };
    // The others need Clang's own macros, or a function of the linked library.
    let macros = header.macros.iter().filter(|(_, value)| !value.contains("__"));
    paragraphs([
        banner(&header.name, &header.about),
        format!("#ifndef {guard}\n#define {guard}\n#include <cgpu-inline/nvrtc.h>\n{includes}"),
        direct::own_types(header),
        accessors.iter().map(accessor).collect(),
        functions.iter().map(definitions).collect(),
        macros
            .map(|(name, value)| format!("#ifndef {name}\n#define {name} {value}\n#endif\n"))
            .collect(),
        "#endif\n".to_owned(),
    ])
}

fn definitions(function @ (entrypoint, _): &Function) -> String {
    let name = &entrypoint.name;
    let define = |form: &Signature| {
        if form.variadic {
            return variadic(entrypoint, form);
        }
        let body = nvcc::body(entrypoint, form, Recipe::Inline);
        if entrypoint.vendor != Some(VendorForm::Replace) {
            let head = form.declare(name).replace("__builtin_va_list", "va_list");
            return format!("static inline __device__ {head} {{\n{body}}}\n");
        }
        // NVRTC's own cannot be replaced. This overload is closer for every pointer but `void *`.
        let mut closer = form.clone();
        let first = &mut closer.parameters[0].declaration;
        *first = first.replacen("void", "__Target", 1);
        format!(
            "template <class __Target> static inline __device__ {} {{\n{body}}}\n",
            closer.declare(name)
        )
    };
    super::forms_of(function).iter().map(define).collect()
}

/// A template, which unlike a variadic function is inlined, and has its stack counted.
fn variadic(entrypoint: &Entrypoint, signature: &Signature) -> String {
    format!(
        "template <class... __All> static inline __device__ {} {{\n{}}}\n",
        signature.declare(&entrypoint.name).replace("...", "__All... __all"),
        inline::packing_statements(entrypoint, signature, inline::Arguments::Pack)
    )
}
