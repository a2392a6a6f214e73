//! A component as the compiler gets it: one translation unit, with every file that it includes.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::config::{Component, Entrypoint, VENDORS};
use crate::files::{self, Files};
use crate::formats::c_text;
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
    /// The sources of its functions, each once.
    pub sources: Vec<String>,
    /// For each of those, itself and the files that it includes.
    pub seen_together: Vec<BTreeSet<String>>,
}

impl Unit {
    /// `own` are the component's functions, and `all` the library's.
    pub fn read(
        component: &Component,
        own: &[&Entrypoint],
        all: &[&Entrypoint],
        sources: &Sources,
    ) -> Result<Self> {
        let (mut flags, mut in_folders) = (component.flags.clone(), Vec::new());
        for (folder, place) in &component.include_folders {
            let cure = "make that folder, or remove it from `include-folders`";
            let paths =
                sources.all_under(folder).map_err(|error| place.error(format!("{error}"), cure))?;
            in_folders.extend(paths);
            flags.push(format!("-I./{folder}"));
        }
        let mut files = sources.files(in_folders.iter().map(String::as_str))?;
        let mut seen_together = Vec::new();
        let mut seen = BTreeSet::new();
        let paths = own.iter().map(|it| it.source.clone()).filter(|it| seen.insert(it.clone()));
        let paths: Vec<_> = paths.collect();
        for path in &paths {
            let found = sources.files([path.as_str()])?;
            seen_together.push(found.keys().cloned().collect());
            files.extend(found);
        }
        let asks = files.values().any(|it| asks_for_processor(it))
            || flags.iter().any(|it| asks_for_processor(it.trim_start_matches("-D").as_bytes()));
        files.insert(UNIT_SOURCE.to_owned(), files::bytes(include_str!("../../units/component.c")));
        files.insert("sources.h".to_owned(), files::bytes(directives(own, &paths, all)));
        Ok(Self {
            name: component.name.clone(),
            files,
            flags,
            per_processor: component.per_processor || asks,
            sources: paths,
            seen_together,
        })
    }
}

/// Whether C text, outside its comments, has a name that tells one processor from another.
pub fn asks_for_processor(text: &[u8]) -> bool {
    // Most files can be passed over without finding their words.
    let starts = VENDORS.processor_macros.iter();
    starts.filter(|start| memchr::memmem::find(text, start.as_bytes()).is_some()).any(|start| {
        c_text::words(&String::from_utf8_lossy(text)).any(|word| word.starts_with(start))
    })
}

/// A source sees every header of the library. Only definitions are weak: Clang 19 would leave a
/// member out of a link for a weak reference.
fn directives(own: &[&Entrypoint], paths: &[String], all: &[&Entrypoint]) -> String {
    let mut lines: Vec<_> = all.iter().map(|it| format!("#include <{}>\n", it.header)).collect();
    lines.dedup();
    lines.extend(own.iter().map(|it| format!("#pragma weak {}\n", it.declared)));
    lines.extend(paths.iter().map(|path| format!("#include \"{path}\"\n")));
    lines.concat()
}
