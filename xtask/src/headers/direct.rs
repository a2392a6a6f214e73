//! The headers of direct programs and of the library's own sources.

use super::wrappers::is_routed_variadic;
use super::{
    banner, carried, linked_body, only_if, paragraphs, plain_declaration, routing_macro,
    with_c_linkage,
};
use crate::config::{Entrypoint, Header};
use crate::files::{self, Files};

/// Headers, and the file of libc/include whose text follows their include guard.
const ENDINGS: [(&str, &str); 2] =
    [("assert.h", "cgpu-support/assert.h"), ("cgpu.h", "cgpu-support/heap.h")];

/// Every header, under `folder`, declaring those of `entrypoints` that belong to it.
pub fn direct(
    folder: &str,
    headers: &[Header],
    entrypoints: &[&Entrypoint],
    by_hand: &Files,
) -> Files {
    let file = |header: &Header| {
        let text = text(header, &super::entrypoints_of(header, entrypoints), by_hand);
        (format!("{folder}/{}", header.name), files::bytes(text))
    };
    headers.iter().map(file).collect()
}

fn text(header: &Header, entrypoints: &[&Entrypoint], by_hand: &Files) -> String {
    let ending = ENDINGS
        .iter()
        .find(|(name, _)| *name == header.name)
        .and_then(|(_, file)| by_hand.get(*file));
    let guard = format!("__CGPU_{}_H", header.stem().to_uppercase());
    let declarations = entrypoints.iter().map(|entrypoint| declaration(entrypoint)).collect();
    let has_copies = entrypoints.iter().any(|entrypoint| entrypoint.inline_bytes.is_some());
    let rule = has_copies.then(|| carried::text("cgpu-support/clang_calls.h").to_owned());
    let routes = only_if(
        "(defined(__NVPTX__) || defined(__AMDGPU__)) && !defined(__CGPU_LIBRARY)",
        rule.into_iter().chain(entrypoints.iter().filter_map(|it| route(it))).collect(),
    );
    paragraphs([
        banner(&header.name, &header.about),
        format!("#ifndef {guard}\n#define {guard}\n"),
        types(header),
        with_c_linkage(paragraphs([declarations, routes])),
        // Last, because a macro may have the name of a function.
        macros(header),
        "#endif\n".to_owned(),
        ending.map(|text| String::from_utf8_lossy(text).into_owned()).unwrap_or_default(),
    ])
}

/// The header's includes, and its own types.
pub(super) fn types(header: &Header) -> String {
    let from_stddef = header.stddef.iter().map(|name| format!("#define __need_{name}\n"));
    let stddef = (!header.stddef.is_empty()).then_some("stddef.h");
    let includes = stddef.into_iter().chain(header.includes.iter().map(String::as_str));
    paragraphs([
        from_stddef.chain(includes.map(|name| format!("#include <{name}>\n"))).collect(),
        own_types(header),
    ])
}

/// Guarded, because several headers may define one type.
pub(super) fn own_types(header: &Header) -> String {
    let definition = |(name, code): &(String, String)| {
        format!("#ifndef __CGPU_TYPE_{name}\n#define __CGPU_TYPE_{name}\n{code}\n#endif\n")
    };
    header.types.iter().map(definition).collect()
}

pub(super) fn macros(header: &Header) -> String {
    header.macros.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect()
}

fn declaration(entrypoint: &Entrypoint) -> String {
    let Entrypoint { symbol, declared, .. } = entrypoint;
    let label = if symbol == declared { String::new() } else { format!(" __asm__(\"{symbol}\")") };
    match &entrypoint.signature {
        Some(signature) => format!("extern {}{label};\n", signature.declare(declared)),
        None => format!("extern {};\n", entrypoint.prototype),
    }
}

/// Clang makes the vendor's call of `printf`, and a byte loop of `memcpy` unless it has an inline
/// definition to use. A program may still define the latter, or take the address of either.
fn route(entrypoint: &Entrypoint) -> Option<String> {
    let signature = entrypoint.signature.as_ref()?;
    if is_routed_variadic(&(entrypoint, signature)) {
        return Some(plain_declaration(entrypoint, signature) + &routing_macro(entrypoint));
    }
    entrypoint.inline_bytes?;
    Some(format!(
        "extern {}extern __inline__ __attribute__((__gnu_inline__, __always_inline__))\n{} {}",
        plain_declaration(entrypoint, signature),
        signature.declare(&entrypoint.declared),
        linked_body(entrypoint, signature)
    ))
}
