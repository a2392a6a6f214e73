//! The headers of a user's library: its own, unchanged, and before each public one a wrapper that
//! makes what it declares callable in device code.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::templates::render;
use crate::config::{Define, Header};
use crate::files::{self, Files};
use crate::formats::declarations::{self, Function};
use crate::formats::symbols::Module;
use crate::formats::{c_text, statics};

/// Beside the wrappers, under a name that no `#include` has by chance.
const ORIGINALS: &str = "cgpu-originals";

/// By custom, the end of the macro that has a single-header library define its functions.
const IMPLEMENTATION: &str = "_IMPLEMENTATION";

#[derive(Hash)]
pub struct PublicHeaders {
    pub library: String,
    /// By the name that a program includes.
    pub listed: BTreeMap<String, PublicHeader>,
    /// The paths of the files that they find through an include folder, by the name that they use.
    pub searched: BTreeMap<String, String>,
    /// The listed ones, and all that they may include.
    pub files: Files,
    pub defines: Vec<Define>,
}

#[derive(Hash)]
pub struct PublicHeader {
    pub path: String,
    /// Itself and all that it may include.
    pub reaches: BTreeSet<String>,
}

/// What the wrappers are made from besides.
pub struct Compiled<'a> {
    /// The listed headers, through the preprocessor.
    pub preprocessed: &'a str,
    /// One of the library's images.
    pub module: &'a Module,
    pub allocates: bool,
}

impl PublicHeaders {
    /// Every word that they have, in any branch, or that their macros make.
    pub fn words(&self, preprocessed: &str) -> BTreeSet<String> {
        let texts = self.texts().chain([declarations::own_part(preprocessed)]);
        texts.flat_map(|text| Vec::from_iter(c_text::words(&text).map(str::to_owned))).collect()
    }

    /// Those that they define, and those that they declare and `module` defines.
    pub fn functions(&self, preprocessed: &str, module: &Module) -> BTreeMap<String, Function> {
        let compiled: BTreeSet<_> =
            module.defined().filter(|it| it.function).map(|it| &it.name).collect();
        let mut all = declarations::functions(&declarations::own_part(preprocessed));
        all.retain(|name, function| function.has_body || compiled.contains(name));
        // A program may turn on a branch that the preprocessor left out.
        for (name, function) in self.texts().flat_map(|text| declarations::functions(&text)) {
            if compiled.contains(&name) {
                all.entry(name).or_insert(function);
            }
        }
        all
    }

    /// The files of the library's folder of headers. `ours` are cgpu's headers.
    pub fn with_wrappers(&self, ours: &[Header], compiled: &Compiled) -> Result<Files> {
        let Compiled { preprocessed, module, allocates } = *compiled;
        let original = |name: &str, path: &str| {
            format!("{}{ORIGINALS}/{path}", "../".repeat(name.matches('/').count()))
        };
        let mut all: Files = self
            .files
            .iter()
            .map(|(path, it)| (format!("{ORIGINALS}/{path}"), it.clone()))
            .collect();
        for (name, path) in &self.searched {
            if let Some(name) = c_text::join("", name) {
                let line = format!("#include \"{}\"\n", original(&name, path));
                all.insert(name, files::bytes(line));
            }
        }

        let own = declarations::own_part(preprocessed);
        let mut variables = statics::declared_with("extern", &own);
        variables.retain(|it| module.defined().any(|symbol| symbol.name == it.name));
        variables.extend(statics::variables(&own).into_iter().filter(|it| !it.in_function));
        let functions: Vec<_> = self.functions(preprocessed, module).into_keys().collect();
        let words = self.words("");
        let implementation_macros: Vec<_> =
            words.iter().filter(|it| it.ends_with(IMPLEMENTATION)).collect();
        for (name, header) in &self.listed {
            let mut included = self.outside_names(header);
            let has_intrinsics = included.iter().any(|it| it.ends_with("intrin.h"));
            included.retain(|name| {
                name == "malloc.h" || ours.iter().any(|it| it.name == *name && it.in_glibc)
            });
            let variables = variables.iter().filter(|it| header.reaches.contains(&it.file));
            let has_c_linkage = self.knows_cplusplus(header);
            let values = context! {
                name, library => &self.library, original => original(name, &header.path),
                has_c_linkage, has_restrict => words.contains("restrict"), allocates,
                defines => Serde(&self.defines),
                implementation_macros => Serde(&implementation_macros),
                included => Serde(included), has_intrinsics, functions => Serde(&functions),
                variables => Serde(BTreeSet::from_iter(variables.map(|it| &it.name))),
            };
            all.insert(name.clone(), render("linked/user_header.h.jinja", values)?);
        }
        Ok(all)
    }

    /// The names that it may include, and that are not the library's.
    fn outside_names(&self, header: &PublicHeader) -> BTreeSet<String> {
        let texts = header.reaches.iter().map(|it| String::from_utf8_lossy(&self.files[it]));
        let names = texts.flat_map(|it| c_text::file_names(&it)).map(|(name, _)| name);
        names
            .filter(|it| !self.searched.contains_key(it) && !self.listed.contains_key(it))
            .collect()
    }

    /// Whether it must not be read inside `extern "C"`. To read one there that says so itself does no
    /// harm, unless it has C++ of its own.
    fn knows_cplusplus(&self, header: &PublicHeader) -> bool {
        let has = |path: &String, word: &str| {
            c_text::words(&String::from_utf8_lossy(&self.files[path])).any(|it| it == word)
        };
        let reaches = |word| header.reaches.iter().any(|path| has(path, word));
        reaches("\"C\"") && (has(&header.path, "__cplusplus") || reaches("template"))
    }

    fn texts(&self) -> impl Iterator<Item = String> {
        self.files.values().map(|it| String::from_utf8_lossy(it).into_owned())
    }
}
