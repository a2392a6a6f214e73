//! A component as the compiler gets it: one translation unit, with every file that it includes.

use anyhow::Result;

use crate::config::{Component, Entrypoint, VENDORS};
use crate::files::{self, Files};
use crate::tree::Sources;

/// The file that is compiled.
pub const UNIT_SOURCE: &str = "unit.c";

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub files: Files,
    pub flags: Vec<String>,
    /// Whether its code may differ between the processors of a class.
    pub per_processor: bool,
    /// The source of each of its functions.
    pub sources: Vec<String>,
}

impl Unit {
    /// `own` are the component's functions, and `all` the library's.
    pub fn read(
        component: &Component,
        own: &[&Entrypoint],
        all: &[&Entrypoint],
        sources: &Sources,
    ) -> Result<Self> {
        let paths = || own.iter().map(|entrypoint| entrypoint.source.as_str());
        let included = sources.with_includes(paths())?;
        let asks = included.iter().any(|it| it.has_name_beginning(&VENDORS.processor_macros));
        let mut files = sources.files(paths())?;
        files.insert(UNIT_SOURCE.to_owned(), files::bytes(include_str!("../../units/component.c")));
        files.insert("sources.h".to_owned(), files::bytes(directives(own, all)));
        Ok(Self {
            name: component.name.clone(),
            files,
            flags: component.flags.clone(),
            per_processor: component.per_processor || asks,
            sources: paths().map(str::to_owned).collect(),
        })
    }
}

/// A source sees every header of the library. Only definitions are weak: Clang 19 would leave a
/// member out of a link for a weak reference.
fn directives(own: &[&Entrypoint], all: &[&Entrypoint]) -> String {
    let mut lines: Vec<_> = all.iter().map(|it| format!("#include <{}>\n", it.header)).collect();
    lines.dedup();
    lines.extend(own.iter().map(|it| format!("#pragma weak {}\n", it.declared)));
    lines.extend(own.iter().map(|it| format!("#include \"{}\"\n", it.source)));
    lines.concat()
}
