//! The headers of `cgpu-inline`. Like the other wrappers they stand before the system's, but they
//! define the functions too, by calls into the translated library.

use std::collections::BTreeMap;

use super::forms::{Wrapping, cplusplus_name};
use super::{
    Function, Recipe, accessor, banner, carried, clang, functions_of, nvcc, nvrtc, only_if,
    paragraphs, with_c_linkage,
};
use crate::config::{Entrypoint, Header, Signature, Vendor};
use crate::files::{self, Files};
use crate::inline::function_name;

/// The headers of a tree's libc/include that serve this recipe too.
const BY_HAND: [&str; 5] = [
    "cgpu-support/div.h",
    "cgpu-support/language.h",
    "cgpu-support/nvcc.h",
    "ext/string_conversions.h",
    "features.h",
];

/// The headers that define the operations of a vendor's translation.
pub fn operations(vendor: Vendor) -> [&'static str; 2] {
    ["operations", &format!("{}_operations", stem(vendor))]
        .map(|name| carried::text(&format!("cgpu-inline/{name}.h")))
}

fn stem(vendor: Vendor) -> &'static str {
    match vendor {
        Vendor::Amd => "amd",
        Vendor::Nvidia => "nvidia",
    }
}

/// Everything under `folder`. Each vendor's `code` defines the `offered` functions.
pub fn inline(
    folder: &str,
    headers: &[Header],
    offered: &[&Entrypoint],
    code: &BTreeMap<Vendor, String>,
    by_hand: &Files,
) -> Files {
    let mut texts =
        vec![("cgpu-support/guard.h".to_owned(), carried::text("cgpu-inline/guard.h").to_owned())];
    for vendor in [Vendor::Amd, Vendor::Nvidia] {
        let name = format!("cgpu-inline/{}_code.h", stem(vendor));
        texts.push((name.clone(), code_file(&name, vendor, code.get(&vendor))));
    }
    for header in headers.iter().filter(|header| header.wrapped) {
        texts.extend(wrappers(header, offered));
    }
    let mut all: Files = texts.into_iter().map(|(name, text)| (name, files::bytes(text))).collect();
    all.extend(carried::files(""));
    all.remove("cgpu-inline/guard.h");
    all.extend(
        BY_HAND.iter().filter_map(|name| Some((name.to_string(), by_hand.get(*name)?.clone()))),
    );
    all.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)).collect()
}

fn code_file(name: &str, vendor: Vendor, code: Option<&String>) -> String {
    let example = if vendor == Vendor::Amd { "gfx90a" } else { "sm_90" };
    let lacking = format!(
        "#error \"cgpu: this package has no code for this vendor's GPUs. \
         Build one that has with: cargo xtask package --arch {example}\"\n"
    );
    paragraphs([
        banner(name, "the library, translated from its optimised IR"),
        only_if("!defined(__CUDACC_RTC__)", "#pragma GCC system_header\n".to_owned()),
        code.cloned().unwrap_or(lacking),
    ])
}

fn wrappers(header: &Header, offered: &[&Entrypoint]) -> Vec<(String, String)> {
    let (functions, accessors) = functions_of(header, offered);
    let [added, alone] = ["device", "nvrtc"].map(|it| format!("cgpu-inline/{it}/{}", header.name));
    let wrapping = Wrapping {
        header,
        functions: &functions,
        is_active: "__CGPU_FROM_HEADERS",
        before: "#pragma GCC system_header\n#include <cgpu-inline/language.h>\n".to_owned(),
        after: format!("#include <{added}>\n") + &nvcc::closing(header),
    };
    let file = |name: &str, in_nvrtc: &str, elsewhere: String| {
        let choice = format!(
            "#ifdef __CUDACC_RTC__\n#include <{alone}>\n{in_nvrtc}#else\n{elsewhere}#endif\n"
        );
        (name.to_owned(), paragraphs([banner(name, &header.about), choice]))
    };
    let mut texts = vec![file(&header.name, "", wrapping.c_form())];
    texts.extend(cplusplus_name(header).map(|name| {
        file(&name, &super::forms::in_std(&functions), wrapping.cplusplus_form(&name))
    }));
    texts.push((added, additions(header, &functions, &accessors)));
    texts.push((alone, nvrtc::header(header, &functions, &accessors)));
    texts
}

fn additions(header: &Header, functions: &[Function], accessors: &[Function]) -> String {
    let guard = format!("__CGPU_INLINE_{}_H", header.stem().to_uppercase());
    let has = |name: &str| functions.iter().any(|(it, _)| it.name == name);
    let define = |function @ (entrypoint, signature): &Function| {
        let prototype = signature.declare(&entrypoint.symbol);
        let body = statement(entrypoint, signature, &[]);
        let in_device_pass = format!("static inline __CGPU_BOTH_SIDES {prototype} {{\n{body}}}\n");
        accessor(header, function, &in_device_pass)
    };
    let has_content = !functions.is_empty() || !accessors.is_empty();
    let content = paragraphs([
        only_if("__CGPU_DEVICE_PASS", "#include <cgpu-inline/code.h>\n".to_owned()),
        super::unmasked(functions),
        with_c_linkage(accessors.iter().map(define).collect()),
        only_if("__CGPU_CLANG_CUDA", clang::definitions(functions)),
        only_if("__CGPU_NVCC", nvcc::declarations(header, functions, Recipe::Inline)),
        match ["div", "ldiv", "lldiv"].into_iter().all(has) {
            true => "#include <cgpu-inline/div.h>\n".to_owned(),
            false => String::new(),
        },
    ]);
    paragraphs([
        banner(&header.name, "what device code gets from the library"),
        format!("#ifndef {guard}\n#define {guard}\n#pragma GCC system_header\n"),
        if has_content { content } else { String::new() },
        "#endif\n".to_owned(),
    ])
}

/// A call of the translated function, with the parameters of `signature` and then `more`.
pub(super) fn call(entrypoint: &Entrypoint, signature: &Signature, more: &[&str]) -> String {
    let names = signature.parameters.iter().map(|parameter| &*parameter.name);
    let arguments: Vec<_> = names
        .chain(more.iter().copied())
        .map(|it| format!("__cgpu_inline::__plain({it})"))
        .collect();
    let call =
        format!("__cgpu_inline::{}({})", function_name(&entrypoint.symbol), arguments.join(", "));
    match &*signature.result {
        "void" => call,
        result => format!("__cgpu_inline::__typed<{result}>({call})"),
    }
}

pub(super) fn statement(entrypoint: &Entrypoint, signature: &Signature, more: &[&str]) -> String {
    format!("  return {};\n", call(entrypoint, signature, more))
}

/// The variable arguments of a function that is not variadic.
pub(super) enum Arguments {
    /// The parameters of `__CGPU_SLOTS`.
    Slots,
    /// A template's pack `__all`, of the types `__All`.
    Pack,
}

/// The statements that pack them, and call the translated function.
pub(super) fn packing_statements(
    entrypoint: &Entrypoint,
    signature: &Signature,
    arguments: Arguments,
) -> String {
    let (count, names) = match arguments {
        Arguments::Slots => ("32", "__CGPU_SLOT_NAMES"),
        Arguments::Pack => ("sizeof...(__All)", "__all..."),
    };
    format!("  __cgpu_inline::__packed_arguments<{count}> __packed({names});\n")
        + &statement(entrypoint, signature, &["__packed.__bytes"])
}
