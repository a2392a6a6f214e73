//! Device declarations for nvcc. It has no overloading by side and ignores assembler names, but a
//! second declaration adds the device side to the system's, and the device's pass can define it.

use super::wrappers::{Function, has_routing_macro, is_routed, stands_beside_the_vendors};
use super::{banner, only_if, paragraphs, plain_name};
use crate::config::{Entrypoint, Parameter, Signature};

/// The statement by which a file that allocates gets the default heap of nvcc_heap.h.
const BRING_HEAP: &str = "  __cgpu_bring_heap<__cgpu_region>();\n";

/// The symbol in the library's PTX. A function that nvcc knows, or calls in another way than LLVM
/// does, leaves its own name free for the inline form that calls it.
pub fn ptx_name(entrypoint: &Entrypoint) -> String {
    let Entrypoint { symbol, signature, .. } = entrypoint;
    let variadic = signature.as_ref().is_some_and(|it| it.variadic || it.takes_va_list());
    let known = entrypoint.inline_bytes.is_some() || entrypoint.vendor.is_some();
    if (variadic || known) && *symbol == entrypoint.name {
        return format!("__cgpu_{symbol}");
    }
    symbol.clone()
}

/// The wrapper of the header that nvcc reads first. One declaration in there would make `memcpy` a
/// builtin whatever its definition, so that part is read early, with other names.
pub fn cuda_runtime(entrypoints: &[&Entrypoint]) -> String {
    let names = || entrypoints.iter().filter(|it| is_routed(it)).map(|it| &it.name);
    let hide: String = names()
        .map(|name| {
            format!("#pragma push_macro(\"{name}\")\n#undef {name}\n#define {name} __cgpu_vendor_{name}\n")
        })
        .collect();
    let restore: String = names().map(|name| format!("#pragma pop_macro(\"{name}\")\n")).collect();
    let needed = [
        "crt/host_config.h",
        "builtin_types.h",
        "string.h",
        "time.h",
        "new",
        "stdio.h",
        "stdlib.h",
        "assert.h",
    ];
    let needed = needed.map(|name| format!("#include <{name}>\n")).concat();
    let internal = "__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__";
    let early = format!(
        "#pragma push_macro(\"{internal}\")\n#define {internal}\n\
         {needed}{hide}#include <crt/common_functions.h>\n{restore}\
         #pragma pop_macro(\"{internal}\")\n"
    );
    paragraphs([
        banner("cuda_runtime.h", "leaves nvcc's own copy and fill loops out of device code"),
        "#pragma GCC system_header\n".to_owned(),
        only_if("defined(__CUDA_ARCH__) && !defined(__COMMON_FUNCTIONS_H__)", early),
        "#include_next <cuda_runtime.h>\n".to_owned(),
    ])
}

/// Makes the inline form the file's own. Otherwise a file that takes its address would define the
/// vendor's symbol, for every file of the program.
/// C++03 is left out, since it refuses a static function as a template's argument.
pub(super) fn first_declaration(name: &str, signature: &Signature) -> String {
    let text = format!(
        "#define __CGPU_STATIC_{name}\n#include <features.h>\n#include <stddef.h>\n\
         extern \"C\" {{ static inline __CGPU_BOTH_SIDES {} __THROW; }}\n",
        signature.declare(name)
    );
    only_if("__CGPU_NVCC && __cplusplus >= 201103L", text)
}

pub(super) fn declarations(functions: &[Function]) -> String {
    let declarations: String = functions.iter().map(declaration).collect();
    format!(
        "#include <cgpu-support/nvcc.h>\n#include <cgpu-support/nvcc_heap.h>\n\
         __CGPU_BEGIN_REDECLARING\nextern \"C++\" {{\n{declarations}}}\n__CGPU_END_REDECLARING\n"
    )
}

fn declaration(function @ (entrypoint, signature): &Function) -> String {
    let name = &entrypoint.name;
    let (forms, linkage) = match signature.const_overloads() {
        Some(forms) if entrypoint.const_overloads => (forms.to_vec(), ""),
        // glibc gives this one C++ linkage too.
        _ if name == "at_quick_exit" => (vec![(*signature).clone()], ""),
        _ => (vec![(*signature).clone()], "extern \"C\" "),
    };
    // glibc's own names come and go, as `__assert_fail` does with NDEBUG.
    let is_declared = entrypoint.in_glibc && !name.starts_with("__");
    let head = |form: &Signature| {
        let head = format!("__CGPU_BOTH_SIDES {}", form.declare(&format!("({name})")));
        let like_the_systems = format!(" __CGPU_THROWS_AS((::{name})({}))", form.arguments());
        head + if is_declared { &like_the_systems } else { "" }
    };
    let declared: String = forms.iter().map(|form| format!("{linkage}{};\n", head(form))).collect();
    if !linkage.is_empty() && !is_routed(entrypoint) && ptx_name(entrypoint) == *name {
        return declared;
    }
    let (callee, body) = forwarding(function);
    let callee = callee.declare(&ptx_name(entrypoint));
    let definitions = if has_routing_macro(function) {
        let plain = plain_name(entrypoint);
        let head = signature.declare(&plain);
        format!(
            "inline __CGPU_BOTH_SIDES {head} {{\n{body}}}\nnamespace std {{ using ::{plain}; }}\n"
        )
    } else {
        // Out of line, it would take the place of the driver's function of that name.
        let always =
            if entrypoint.symbol == *name { "" } else { " __attribute__((always_inline))" };
        let define = |form| format!("{linkage}__CGPU_INLINE{always} {} {{\n{body}}}\n", head(form));
        let defined: String = forms.iter().map(define).collect();
        if stands_beside_the_vendors(entrypoint) {
            // `new` and `delete` call the symbol, which the form of `first_declaration` lacks.
            // A virtual destructor calls `delete` even in a program that never allocates.
            let form = if name == "free" { &defined.replace(BRING_HEAP, "") } else { &defined };
            let with_the_symbol = format!("namespace __cgpu {{\n{form}}}\n");
            defined + &only_if(&format!("defined(__CGPU_STATIC_{name})"), with_the_symbol)
        } else {
            defined
        }
    };
    format!(
        "#if __CGPU_DEVICE_PASS\n\
         namespace __cgpu {{ extern \"C\" __CGPU_BOTH_SIDES {callee}; }}\n\
         {definitions}#else\n{declared}#endif\n"
    )
}

/// The type of the library's function as PTX has it, and the statements that call it.
fn forwarding((entrypoint, signature): &Function) -> (Signature, String) {
    let mut callee = Signature { variadic: false, ..(*signature).clone() };
    let mut body = String::new();
    let last = signature.parameters.last().map_or("", |last| &last.name);
    let packed =
        Parameter { declaration: "void *__packed".to_owned(), name: "__packed".to_owned() };
    if signature.variadic {
        body += &format!("  va_list __list;\n  va_start(__list, {last});\n");
        body += "  void *__packed = __cgpu::packed_arguments(__list);\n  va_end(__list);\n";
        callee.parameters.push(packed);
    } else if signature.takes_va_list() {
        body += &format!("  void *__packed = __cgpu::packed_arguments({last});\n");
        callee.parameters.pop();
        callee.parameters.push(packed);
    }
    let arguments = callee.arguments();
    if stands_beside_the_vendors(entrypoint) {
        body += BRING_HEAP;
    }
    if entrypoint.inline_bytes.is_some() {
        let name = &entrypoint.name;
        // nvcc cannot tell whether a size is constant, so it is tested when the kernel runs.
        body += &format!("  if ({last} < 16)\n    return __cgpu::__small::{name}({arguments});\n");
    }
    let keyword = if signature.noreturn { "" } else { "return " };
    (callee, body + &format!("  {keyword}__cgpu::{}({arguments});\n", ptx_name(entrypoint)))
}
