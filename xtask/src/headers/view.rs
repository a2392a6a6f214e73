//! What the templates know of a header and its functions.

use std::collections::HashMap;

use anyhow::Result;
use minijinja::Value;
use minijinja::value::Serde;
use serde::Serialize;

use super::supplements::Supplements;
use crate::config::{
    Contents, Definition, Entrypoint, Format, Header, Signature, Standard, VendorForm,
};
use crate::files::Files;
use crate::inline::function_name;

/// The fields without a comment are those of the config's [`Header`].
#[derive(Serialize)]
pub(super) struct HeaderView<'a> {
    pub name: &'a str,
    /// Stands for the name in guards and other identifiers. No two headers share one.
    identifier: String,
    pub cplusplus_name: Option<String>,
    about: &'a str,
    in_glibc: bool,
    pub on_host: bool,
    /// For a header that glibc may lack: the macro by which C says that a system's has its contents.
    version_macro: Option<&'a str>,
    /// The macro by which C++ says that it defines the header's functions itself.
    cplusplus_feature: String,
    #[serde(flatten)]
    contents: &'a Contents,
    pub heap_declared_in: &'a [String],
    pub heap_called_in: &'a [String],
    pub supplements: Supplements<'a>,
    /// Its functions, accessors and variables, each an [`EntrypointView`].
    entrypoints: Vec<Value>,
    /// Those that programs call.
    functions: Vec<Value>,
    /// Those behind a name such as `errno`, which programs read and the library returns a pointer to.
    accessors: Vec<Value>,
}

/// The fields without a comment are those of the config's [`Entrypoint`].
#[derive(Serialize)]
struct EntrypointView<'a> {
    name: &'a str,
    symbol: &'a str,
    declared: &'a str,
    prototype: &'a str,
    in_glibc: bool,
    const_overloads: bool,
    inline_bytes: Option<u32>,
    vendor: Option<VendorForm>,
    variable: bool,
    format: Option<Format>,
    reads_format: bool,
    feature_macro: Option<&'a str>,
    standard: Option<Standard>,
    only_releases: bool,
    nvcc_by_hand: bool,
    /// Whether it is another name for a function, with `long double` where that one has `double`.
    needs_short_long_double: bool,
    /// Its type in C, a [`Form`]. A variable has none.
    form: Option<Value>,
    /// Its types in C++.
    overloads: Vec<Value>,
    /// The text of an accessor's macro.
    replacement: Option<&'a str>,
    /// The symbol in the library's PTX.
    ptx_name: String,
    /// The name in the translated library.
    translated_name: String,
    /// Whether calls must be steered away from the compiler's or the vendor's own form.
    is_routed: bool,
    /// Whether, like `malloc`, the vendor's function keeps the symbol, for the files that use that one.
    stands_beside_the_vendors: bool,
    /// Whether, like `strlcpy`, only some systems have it in that header, so that programs bring their own.
    is_guest: bool,
    /// Whether the system declares it whatever the flags. Its reserved names come and go.
    is_always_declared: bool,
    /// Whether the system gives it C linkage in C++.
    has_c_linkage: bool,
    /// Whether a program that nvcc links needs more than a declaration to call it.
    needs_body: bool,
    /// Whether nvcc's definition of it can wait for the end of the file, as nvcc_late.h describes.
    can_be_a_friend: bool,
}

/// One type of a function. The fields without a comment are those of [`Signature`].
#[derive(Serialize)]
struct Form<'a> {
    /// Tells the overloads of one function apart.
    index: usize,
    result: &'a str,
    result_type: Option<&'a str>,
    noreturn: bool,
    variadic: bool,
    /// Of the parameters.
    declarations: Vec<&'a str>,
    /// Of the parameters.
    names: Vec<&'a str>,
    /// The names of the parameters that are pointers.
    pointers: Vec<&'a str>,
    /// What stands between the parentheses of its prototype.
    list: String,
    /// What stands between those of a call that passes the parameters on.
    arguments: String,
    /// Whether it has variable arguments, or a list of them, which PTX takes by one pointer.
    is_packed: bool,
    /// How many parameters come before those.
    fixed: usize,
}

/// Whose headers are being written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Programs {
    Direct,
    Offloading,
}

/// Each of `headers` that `programs` get, with those of `entrypoints` that they find in it.
pub(super) fn headers<'a>(
    programs: Programs,
    headers: &'a [Header],
    entrypoints: &[&Entrypoint],
    by_hand: &Files,
) -> Result<Vec<HeaderView<'a>>> {
    let mut by_header = HashMap::<&str, Vec<_>>::new();
    let is_direct = programs == Programs::Direct;
    for entrypoint in entrypoints.iter().filter(|it| is_direct || !it.direct_only) {
        by_header.entry(&entrypoint.header).or_default().push(*entrypoint);
    }
    let view = |header: &'a Header| {
        let contents = if is_direct { &header.direct_contents } else { &header.contents };
        let own = by_header.remove(&*header.name).unwrap_or_default();
        HeaderView::new(header, contents, &own, by_hand)
    };
    headers.iter().filter(|it| is_direct || it.wrapped).map(view).collect()
}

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

impl<'a> HeaderView<'a> {
    fn new(
        header: &'a Header,
        contents: &'a Contents,
        own: &[&Entrypoint],
        by_hand: &Files,
    ) -> Result<Self> {
        let macros: HashMap<_, _> = contents.macros.iter().map(|(name, it)| (name, it)).collect();
        let [mut entrypoints, mut functions, mut accessors] = [const { Vec::new() }; 3];
        for entrypoint in own {
            let replacement =
                macros.get(&entrypoint.name).and_then(|it| as_accessor(entrypoint, it));
            let value = Value::from(Serde(EntrypointView::new(header, entrypoint, replacement)));
            if replacement.is_some() {
                accessors.push(value.clone());
            } else if entrypoint.signature.is_some() {
                functions.push(value.clone());
            }
            entrypoints.push(value);
        }
        Ok(Self {
            name: &header.name,
            identifier: identifier(header.stem()),
            cplusplus_name: header.cplusplus_name(),
            about: &header.about,
            in_glibc: header.in_glibc,
            on_host: header.on_host,
            version_macro: contents
                .macros
                .iter()
                .map(|(name, _)| name.as_str())
                .find(|name| !header.in_glibc && name.starts_with("__STDC_VERSION_")),
            cplusplus_feature: format!("__cpp_lib_{}_h", identifier(header.stem())),
            contents,
            heap_declared_in: &header.heap_declared_in,
            heap_called_in: &header.heap_called_in,
            supplements: Supplements::new(header, own, by_hand)?,
            entrypoints,
            functions,
            accessors,
        })
    }

    pub fn value(&self) -> Value {
        Value::from(Serde(self))
    }

    /// The names of its wrappers, each with whether it is C++'s.
    pub fn wrapper_names(&self) -> impl Iterator<Item = (&str, bool)> {
        let in_cplusplus = self.cplusplus_name.as_deref().map(|name| (name, true));
        std::iter::once((self.name, false)).chain(in_cplusplus)
    }
}

/// In a path, each part follows its length. No part begins with a digit, so none can pass for that.
fn identifier(stem: &str) -> String {
    if !stem.contains('/') {
        return stem.to_owned();
    }
    stem.split('/').map(|part| format!("{}{part}", part.len())).collect()
}

/// The replacement of the macro that has the entrypoint's name, if it reads through the result.
fn as_accessor<'a>(entrypoint: &Entrypoint, definition: &'a Definition) -> Option<&'a str> {
    let Definition::Everywhere(text) = definition else { return None };
    let no_parameters = entrypoint.signature.as_ref()?.parameters.is_empty();
    (no_parameters && text.contains(&format!("*{}(", entrypoint.symbol))).then_some(text)
}

impl<'a> EntrypointView<'a> {
    fn new(header: &Header, it: &'a Entrypoint, replacement: Option<&'a str>) -> Self {
        let form = it.signature.as_ref().map(|signature| Form::value((0, signature)));
        let overloaded = it.signature.as_ref().filter(|_| it.const_overloads);
        let overloads = match overloaded.and_then(Signature::const_overloads) {
            Some(both) => both.iter().enumerate().map(Form::value).collect(),
            None => form.iter().cloned().collect(),
        };
        let is_renamed = it.symbol != it.name;
        let replaces = it.vendor == Some(VendorForm::Replace);
        let is_routed = it.inline_bytes.is_some() || replaces || is_renamed;
        let is_always_declared = it.in_glibc && !it.name.starts_with("__");
        let has_c_linkage = !it.const_overloads && !it.cplusplus_linkage;
        let ptx_name = ptx_name(it);
        Self {
            name: &it.name,
            symbol: &it.symbol,
            declared: &it.declared,
            prototype: &it.prototype,
            in_glibc: it.in_glibc,
            const_overloads: it.const_overloads,
            inline_bytes: it.inline_bytes,
            vendor: it.vendor,
            variable: it.variable,
            format: it.format,
            reads_format: it.reads_format,
            feature_macro: it.feature_macro.as_deref(),
            standard: it.standard,
            only_releases: it.only_releases,
            nvcc_by_hand: it.nvcc_by_hand,
            needs_short_long_double: it.needs_short_long_double(),
            form,
            overloads,
            replacement,
            translated_name: function_name(&it.symbol),
            is_routed,
            stands_beside_the_vendors: replaces && is_renamed,
            is_guest: header.in_glibc && !it.in_glibc,
            is_always_declared,
            has_c_linkage,
            needs_body: !has_c_linkage || is_routed || ptx_name != it.name,
            can_be_a_friend: is_always_declared && !is_renamed,
            ptx_name,
        }
    }
}

impl Form<'_> {
    fn value((index, signature): (usize, &Signature)) -> Value {
        let parameters = || signature.parameters.iter();
        let ends_in_a_list = !signature.variadic && signature.takes_va_list();
        let pointers = parameters().filter(|it| it.declaration.contains('*'));
        Value::from(Serde(Form {
            index,
            result: &signature.result,
            result_type: signature.result_type.as_deref(),
            noreturn: signature.noreturn,
            variadic: signature.variadic,
            declarations: parameters().map(|it| &*it.declaration).collect(),
            names: parameters().map(|it| &*it.name).collect(),
            pointers: pointers.map(|it| &*it.name).collect(),
            list: signature.list(),
            arguments: signature.arguments(),
            is_packed: signature.variadic || ends_in_a_list,
            fixed: signature.parameters.len() - usize::from(ends_in_a_list),
        }))
    }
}
