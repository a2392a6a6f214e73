//! Device declarations for nvcc. It has no overloading by side and ignores assembler names, but a
//! second declaration adds the device side to the system's, and the device's pass can define it.

use super::wrappers::{is_routed, stands_beside_the_vendors};
use super::{Function, Recipe, forms_of, inline, only_if};
use crate::config::{Entrypoint, Header, Parameter, Signature, VendorForm};

/// The statement by which a file that allocates gets the default heap of nvcc_heap.h.
const BRING_HEAP: &str = "  __cgpu_bring_heap<__cgpu_region>();\n";

/// The functions that nvcc_printf.h gives to the device.
const OF_NVCC_PRINTF_H: [&str; 2] = ["printf", "vprintf"];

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

/// What comes before every inclusion of a header with these functions.
pub(super) fn opening(functions: &[Function]) -> &'static str {
    let prints = functions.iter().any(|(entrypoint, _)| entrypoint.name == "vprintf");
    if prints { "#include <cgpu-support/nvcc_hide_vprintf.h>\n" } else { "" }
}

/// What follows every inclusion of the header.
pub(super) fn closing(header: &Header) -> String {
    let is_the_last_before_the_copies = header.name == "time.h";
    let include = "#include <cgpu-support/nvcc_hide_copies.h>\n";
    if is_the_last_before_the_copies { include } else { "" }.to_owned()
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

/// The text for one header, by where it goes.
#[derive(Default)]
struct Parts {
    both_passes: String,
    host_pass: String,
    device_pass: String,
    /// Statements of the function that is instantiated at the end of the file.
    late: String,
}

pub(super) fn declarations(header: &Header, functions: &[Function], recipe: Recipe) -> String {
    let mut parts = Parts::default();
    for function @ (entrypoint, signature) in functions {
        if recipe == Recipe::Linked && (has_body(entrypoint) || is_guest(header, entrypoint)) {
            let callee = packed(signature).declare(&ptx_name(entrypoint));
            parts.both_passes +=
                &format!("namespace __cgpu {{ extern \"C\" __CGPU_BOTH_SIDES {callee}; }}\n");
        }
        if entrypoint.vendor == Some(VendorForm::Replace) {
            parts.device_pass += &format!("#define __CGPU_REPLACES_{}\n", entrypoint.name);
        }
        for (index, form) in forms_of(function).iter().enumerate() {
            let class = format!("__cgpu_friend_{}_{index}", entrypoint.name);
            parts.add(header, &Form { entrypoint, signature: form, recipe, class });
        }
    }
    let Parts { both_passes, host_pass, mut device_pass, late } = parts;
    if !late.is_empty() {
        device_pass += &format!("__CGPU_LATE(__cgpu_befriend_{}) {{\n{late}}}\n", header.stem());
    }
    format!(
        "#include <cgpu-support/nvcc.h>\n#include <cgpu-support/nvcc_late.h>\n{}\
         __CGPU_BEGIN_REDECLARING\nextern \"C++\" {{\n{both_passes}\
         #if __CGPU_DEVICE_PASS\n{device_pass}#else\n{host_pass}#endif\n\
         }}\n__CGPU_END_REDECLARING\n",
        match recipe {
            Recipe::Linked =>
                "#include <cgpu-support/nvcc_calls.h>\n#include <cgpu-support/nvcc_heap.h>\n",
            Recipe::Inline => "#include <cgpu-inline/nvcc_variadics.h>\n",
        }
    )
}

/// Whether a linked program needs more than a declaration to call it.
fn has_body(entrypoint: &Entrypoint) -> bool {
    !has_c_linkage(entrypoint) || is_routed(entrypoint) || ptx_name(entrypoint) != entrypoint.name
}

/// glibc gives `at_quick_exit` C++ linkage too.
fn has_c_linkage(entrypoint: &Entrypoint) -> bool {
    !entrypoint.const_overloads && entrypoint.name != "at_quick_exit"
}

/// Whether, like `strlcpy`, only some systems have it in that header, so that programs bring their own.
fn is_guest(header: &Header, entrypoint: &Entrypoint) -> bool {
    header.in_glibc && !entrypoint.in_glibc
}

/// One overload of a function.
struct Form<'a> {
    entrypoint: &'a Entrypoint,
    signature: &'a Signature,
    recipe: Recipe,
    /// The class of nvcc_late.h that has it as a friend.
    class: String,
}

impl Form<'_> {
    /// It matches the system's declaration, if there `is_one`.
    fn head(&self, is_one: bool) -> String {
        let (name, arguments) = (&self.entrypoint.name, self.signature.arguments());
        let head = format!("__CGPU_BOTH_SIDES {}", self.signature.declare(&format!("({name})")));
        if is_one { format!("{head} __CGPU_THROWS_AS((::{name})({arguments}))") } else { head }
    }

    fn body(&self) -> String {
        format!(" {{\n{}}}\n", body(self.entrypoint, self.signature, self.recipe))
    }

    /// The class, in which `ending` follows the head.
    fn friend(&self, ending: &str) -> String {
        let mark = if self.signature.variadic { "__CGPU_MARK_OURS " } else { "" };
        format!("__CGPU_FRIENDS({}) {{\nfriend {mark}{}{ending}}};\n", self.class, self.head(true))
    }

    /// Declares, in a block, the one overload of this type.
    fn picked(&self) -> String {
        let (signature, name) = (self.signature, &self.entrypoint.name);
        format!(
            "extern {} __CGPU_THROWS_AS((::{name})({}));",
            Signature { noreturn: false, ..signature.clone() }.declare(&format!("({name})")),
            signature.arguments()
        )
    }

    /// The template of nvcc_variadics.h that takes the calls of a variadic function.
    fn counted(&self) -> String {
        let (Self { entrypoint, signature, .. }, name) = (self, &self.entrypoint.name);
        let mut vague = (*signature).clone();
        for Parameter { declaration, name } in &mut vague.parameters {
            let ty = declaration.replace(&**name, "").replace("__restrict", "");
            *declaration = format!("__CGPU_NOT_DEDUCED({ty}) {name}");
        }
        format!(
            "__CGPU_FOR_PACKABLE static inline __CGPU_BOTH_SIDES {} noexcept {{\n  {}\n  \
             if (__CGPU_IS_THE_PROGRAMS({name}))\n    return ({name})({}, __all...);\n{}}}\n",
            vague.declare(&format!("({name})")).replace(", ...", ", __All... __all"),
            self.picked(),
            signature.arguments(),
            inline::packing_statements(entrypoint, signature, inline::Arguments::Pack)
        )
    }

    /// The statement that defines the friend unless the program has given the device its own.
    fn befriend(&self, condition: &str) -> String {
        let (class, name) = (&self.class, &self.entrypoint.name);
        format!(
            "  {{\n    {}\n    \
             __CGPU_BEFRIEND_LATE({class}, {condition}!__CGPU_IS_ON_DEVICE({name}))\n  }}\n",
            self.picked()
        )
    }
}

impl Parts {
    fn add(&mut self, header: &Header, form: &Form) {
        let Form { entrypoint, recipe, .. } = *form;
        let name = &entrypoint.name;
        if is_guest(header, entrypoint) {
            return self.add_guest(form);
        }
        // glibc's own names come and go, as `__assert_fail` does with NDEBUG.
        let is_declared = entrypoint.in_glibc && !name.starts_with("__");
        let linkage = if has_c_linkage(entrypoint) { "extern \"C\" " } else { "" };
        let declaration = format!("{linkage}{};\n", form.head(is_declared));
        self.host_pass += &declaration;
        if recipe == Recipe::Linked && !has_body(entrypoint) {
            self.device_pass += &declaration;
        } else if is_declared && entrypoint.symbol == *name {
            self.device_pass += &form.friend(&form.body());
            self.late += &form.befriend("");
            if recipe == Recipe::Inline && form.signature.variadic {
                self.device_pass += &only_if("__CGPU_VARIADICS_LACK_STACK", form.counted());
            }
        } else if !OF_NVCC_PRINTF_H.contains(&name.as_str()) {
            // Out of line, it would take the place of the driver's function of that name.
            let always =
                if entrypoint.symbol == *name { "" } else { " __attribute__((always_inline))" };
            let defined =
                format!("{linkage}inline{always} {}{}", form.head(is_declared), form.body());
            self.device_pass += &defined;
            if stands_beside_the_vendors(entrypoint) {
                // `new` and `delete` call the symbol, which the form of `first_declaration` lacks.
                // A virtual destructor calls `delete` even in a program that never allocates.
                let again = if name == "free" { defined.replace(BRING_HEAP, "") } else { defined };
                let again = format!("namespace __cgpu {{\n{again}}}\n");
                self.device_pass += &only_if(&format!("defined(__CGPU_STATIC_{name})"), again);
            }
        }
    }

    /// A template gives way to a function of the program's. It also gives way to the system's, if
    /// there is one, which then gets the device side in the usual way.
    fn add_guest(&mut self, form: &Form) {
        let Form { entrypoint, signature, recipe, class } = form;
        let name = &entrypoint.name;
        let guest = format!("__CGPU_GUEST static inline {}", form.head(false));
        self.both_passes += &match recipe {
            Recipe::Linked => guest + &form.body(),
            Recipe::Inline => format!(
                "{}\n#if __CGPU_DEVICE_PASS\n{}#else\n;\n#endif\n",
                guest.replace("__CGPU_BOTH_SIDES", "__CGPU_DEVICE"),
                form.body()
            ),
        };
        let any = vec!["__cgpu::__any()"; signature.parameters.len()].join(", ");
        self.both_passes +=
            &format!("enum {{ {class}_is_known = __CGPU_IS_THE_SYSTEMS((::{name})({any})) }};\n");
        let declared =
            form.friend(";\n") + &format!("__CGPU_BEFRIEND({class}, {class}_is_known)\n");
        self.host_pass += &declared;
        match recipe {
            Recipe::Linked => self.device_pass += &declared,
            Recipe::Inline => {
                self.device_pass += &form.friend(&form.body());
                self.late += &form.befriend(&format!("{class}_is_known && "));
            }
        }
    }
}

/// The type of the library's function as PTX has it: a pointer stands for the variable arguments.
fn packed(signature: &Signature) -> Signature {
    let mut callee = Signature { variadic: false, ..signature.clone() };
    if signature.variadic || signature.takes_va_list() {
        callee.parameters.pop_if(|_| !signature.variadic);
        let (declaration, name) = ("void *__packed".to_owned(), "__packed".to_owned());
        callee.parameters.push(Parameter { declaration, name });
    }
    callee
}

/// The statements that call the library.
pub(super) fn body(entrypoint: &Entrypoint, signature: &Signature, recipe: Recipe) -> String {
    let mut body = String::new();
    let last = signature.parameters.last().map_or("", |last| &last.name);
    if signature.variadic {
        body += &format!("  va_list __list;\n  va_start(__list, {last});\n");
        body += "  void *__packed = __cgpu::__packed_arguments(__list);\n  va_end(__list);\n";
    } else if signature.takes_va_list() {
        body += &format!("  void *__packed = __cgpu::__packed_arguments({last});\n");
    }
    let callee = packed(signature);
    let arguments = callee.arguments();
    if stands_beside_the_vendors(entrypoint) {
        body += BRING_HEAP;
    }
    if let Some(limit) = entrypoint.inline_bytes {
        let local = super::any_pointer(signature, |name| format!("__cgpu::__is_local({name})"));
        let rule = format!("__cgpu::__stays_in_place({last}, {limit}, {local})");
        let rule = if recipe == Recipe::Linked {
            format!("{rule} || __cgpu::__is_too_short_to_call({last})")
        } else {
            rule
        };
        body += &format!(
            "  if ({rule})\n    return __cgpu::__in_place::{}({arguments});\n",
            entrypoint.name
        );
    }
    let keyword = if signature.noreturn { "" } else { "return " };
    body + &match recipe {
        Recipe::Linked => format!("  {keyword}__cgpu::{}({arguments});\n", ptx_name(entrypoint)),
        Recipe::Inline => format!("  {keyword}{};\n", inline::call(entrypoint, &callee, &[])),
    }
}
