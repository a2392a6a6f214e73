//! Device declarations for the languages that Clang compiles.

use super::wrappers::{is_routed, is_routed_variadic, stands_beside_the_vendors};
use super::{
    Function, format_check, forms_of, inline, linked_body, only_if, plain_declaration, plain_name,
    routing_body, stays_in_place, with_c_linkage,
};
use crate::config::{Signature, VendorForm};

const REFUSE_LONG_DOUBLE: &str = "#include <cgpu-support/long_double.h>\n";

/// A target region calls what the system's header declares, so most functions need nothing.
pub(super) fn openmp(functions: &[Function]) -> String {
    let [mut missing, mut plain, mut variants, mut refusals] = [const { String::new() }; 4];
    for (entrypoint, signature) in functions {
        let prototype = signature.declare(&entrypoint.name);
        if !entrypoint.in_glibc {
            missing += &format!("{prototype};\n");
        }
        if entrypoint.prototype.contains("long double") {
            let refusal =
                format!("__CGPU_INLINE {prototype} {{\n  __cgpu_refuse_long_double();\n}}\n");
            // Only then does glibc declare such a function, and the type with it.
            let is_gnu = prototype.contains("locale_t");
            refusals += &if is_gnu { only_if("defined(__USE_GNU)", refusal) } else { refusal };
        } else if is_routed_variadic(&(entrypoint, signature)) {
            plain += &plain_declaration(entrypoint, signature);
            plain += &format!(
                "#pragma omp declare variant({}) match(device = {{kind(gpu)}})\n{};\n",
                plain_name(entrypoint),
                signature.declare(&format!("({})", entrypoint.name))
            );
            plain += &refusal_by_format(&entrypoint.name, signature);
        } else if signature.variadic {
            plain += &refusal_by_format(&entrypoint.name, signature);
        } else if let Some(rule) = stays_in_place(entrypoint, signature) {
            // Other calls stay the builtin's, which knows the alignment of the arguments' types.
            let name = &entrypoint.name;
            plain += &plain_declaration(entrypoint, signature);
            let head = preferred(signature).declare(&format!("({name})"));
            let body = linked_body(entrypoint, signature);
            plain += &overload(name, &format!("__CGPU_INLINE {head} __CGPU_UNLESS({rule}) {body}"));
        } else if is_routed(entrypoint) {
            plain += &plain_declaration(entrypoint, signature);
            variants +=
                &format!("__CGPU_INLINE {prototype} {}", linked_body(entrypoint, signature));
        }
    }
    // For NVIDIA, Clang refuses the type itself.
    if !refusals.is_empty() {
        plain += REFUSE_LONG_DOUBLE;
        variants += &only_if("defined(__AMDGPU__)", refusals);
    }
    if !variants.is_empty() {
        variants = format!(
            "#pragma omp begin declare variant match(device = {{kind(gpu)}})\n\
             {variants}#pragma omp end declare variant\n"
        );
    }
    with_c_linkage(missing + &only_if("__CGPU_DEVICE_PASS", plain + &variants))
}

/// An overload that refuses a format with a `long double` in it.
fn refusal_by_format(name: &str, signature: &Signature) -> String {
    if signature.parameters.last().is_none_or(|last| last.name != "__format") {
        return String::new();
    }
    let definition = format!(
        "static __inline__ {} __CGPU_IF_LONG_DOUBLE_IN(__format) {{\n  \
         __CGPU_REFUSE_LONG_DOUBLE;\n}}\n",
        signature.declare(&format!("({name})"))
    );
    REFUSE_LONG_DOUBLE.to_owned() + &overload(name, &definition)
}

/// `std` gets every overload.
fn overload(name: &str, definition: &str) -> String {
    let in_std = only_if("defined(__cplusplus)", format!("namespace std {{ using ::{name}; }}\n"));
    format!("{definition}{in_std}")
}

/// CUDA and HIP let a device function overload the host's, whose declaration stays as it is.
/// A preferred overload is for both sides, so that `decltype(&name)` still has one best function.
pub(super) fn cuda(functions: &[Function]) -> String {
    let declarations: String = functions.iter().map(overloads).collect();
    format!("extern \"C++\" {{\n{declarations}}}\n")
}

fn overloads((entrypoint, signature): &Function) -> String {
    let (name, symbol) = (&entrypoint.name, &entrypoint.symbol);
    let prototype = signature.declare(name);
    let ordinary = format!("extern \"C\" __CGPU_DEVICE {prototype};\n");
    if let Some(forms) = signature.const_overloads().filter(|_| entrypoint.const_overloads) {
        // In a namespace and for both sides, they give way to a program's own, of either type.
        let form = |prototype| format!("__CGPU_BOTH_SIDES {prototype} __asm__(\"{symbol}\");\n");
        let forms = forms.map(|signature| form(signature.declare(name))).concat();
        format!("inline namespace __cgpu_overloads {{\n{forms}}}\n")
    } else if signature.variadic {
        let prototype = signature.declare(&format!("({name})"));
        let label = format!("__asm__(\"{symbol}\")");
        let declarations = if is_routed(entrypoint) {
            let check = format_check(entrypoint, signature);
            let preferred =
                format!("__CGPU_BOTH_SIDES {prototype} {label} __CGPU_PREFERRED{check};\n");
            format!("extern \"C\" __CGPU_DEVICE {prototype};\n")
                + &only_if("__CGPU_DEVICE_PASS", preferred)
        } else {
            format!("extern \"C\" __CGPU_DEVICE {prototype} {label};\n")
        };
        // A hardened host pass has macros that call `__name_chk`, in device functions as well.
        format!("{declarations}__CGPU_DEVICE {} __{name}_chk(...);\n", signature.result)
    } else if stands_beside_the_vendors(entrypoint) {
        // In this file the vendor's symbol is a static function, so every way to it leads to ours.
        let own = signature.declare(&format!("__cgpu_own_{name}"));
        only_if(
            "__CGPU_DEVICE_PASS",
            format!(
                "__CGPU_DEVICE {}__CGPU_DEVICE __CGPU_INLINE {own} __asm__(\"{name}\");\n\
                 __CGPU_DEVICE __CGPU_INLINE {own} {}",
                plain_declaration(entrypoint, signature),
                linked_body(entrypoint, signature)
            ),
        )
    } else if is_routed(entrypoint) {
        // A preferred overload would also win when host-device code on the host takes the address.
        // That pass only checks device code, so any declaration that fits the vendor's will do.
        let in_host_pass = match (entrypoint.vendor, entrypoint.inline_bytes) {
            (Some(_), Some(_)) => format!("__CGPU_DEVICE static inline {prototype};\n"),
            (Some(_), None) => String::new(),
            // One vendor may declare it, in a form of its own. This fits beside any.
            (None, _) if symbol != name => format!(
                "inline namespace __cgpu_overloads {{\n\
                 __CGPU_BOTH_SIDES {prototype} __asm__(\"{name}\");\n}}\n"
            ),
            (None, _) => ordinary,
        };
        // Host code may give this overload to a pointer of the system's function's type.
        let throws = if entrypoint.inline_bytes.is_some() { "__THROW " } else { "" };
        format!(
            "#if __CGPU_DEVICE_PASS\n\
             __CGPU_BOTH_SIDES {}__CGPU_BOTH_SIDES __CGPU_INLINE {prototype} {throws}__CGPU_PREFERRED {}\
             #else\n{in_host_pass}#endif\n",
            plain_declaration(entrypoint, signature),
            linked_body(entrypoint, signature)
        )
    } else {
        ordinary
    }
}

/// For `cgpu-inline`. In a namespace of their own, these overload the system's functions, and a
/// program's own device functions are better matches.
pub(super) fn definitions(functions: &[Function]) -> String {
    let definitions: String = functions.iter().map(inline_overloads).collect();
    format!(
        "#include <cgpu-inline/arguments.h>\n#include <cgpu-inline/clang_overloads.h>\n\
         #include <cgpu-support/clang_calls.h>\n\
         extern \"C++\" {{\ninline namespace __cgpu_overloads {{\n{definitions}}}\n}}\n"
    )
}

fn inline_overloads(function @ (entrypoint, signature): &Function) -> String {
    let name = format!("({})", entrypoint.name);
    if signature.variadic {
        let fixed = Signature { variadic: false, ..(*signature).clone() }.declare(&name);
        let head = format!(
            "__CGPU_DEVICE {}, __CGPU_SLOTS) __CGPU_SPARES_ADDRESS",
            fixed.trim_end_matches(')')
        );
        let body = inline::packing_statements(entrypoint, signature, inline::Arguments::Slots);
        // A hardened host pass has macros that call `__name_chk`, in device functions as well.
        return format!(
            "#if __CGPU_DEVICE_PASS\n__CGPU_INLINE {head} {{\n{body}}}\n\
             #else\n{head};\n\
             template <class... __All> __CGPU_DEVICE {} __{}_chk(__All...);\n#endif\n",
            signature.result, entrypoint.name
        );
    }
    let define = |form: &Signature| {
        let body = routing_body(entrypoint, form, &inline::call(entrypoint, form, &[]));
        if entrypoint.vendor == Some(VendorForm::Replace) {
            let head = preferred(form).declare(&name);
            let definition = format!("__CGPU_INLINE __CGPU_DEVICE {head} noexcept {body}");
            return only_if("__CGPU_DEVICE_PASS", definition);
        }
        let (kind, spares) = match entrypoint.in_glibc {
            true => ("__CGPU_OVERLOAD", " __CGPU_SPARES_ADDRESS"),
            false => ("template <int = 0> __CGPU_DEVICE", ""),
        };
        format!(
            "#if __CGPU_DEVICE_PASS\n{kind} __CGPU_IN_PLACE {0} noexcept{spares} {body}\
             #else\n{kind} {0} noexcept{spares};\n#endif\n",
            form.declare(&name)
        )
    };
    forms_of(function).iter().map(define).collect()
}

/// The same function as an overload that wins every call, and has no address to be ambiguous.
fn preferred(signature: &Signature) -> Signature {
    let mut preferred = signature.clone();
    let first = &mut preferred.parameters[0];
    let constant = first.declaration.replace(&first.name, &format!("const {}", first.name));
    first.declaration = constant + " __CGPU_WINS_CALLS";
    preferred
}
