//! The chosen functions with their sources, read into memory.

use std::sync::Arc;

use anyhow::Result;

use crate::config::{Entrypoint, Header};
use crate::files::{self, Files};
use crate::tree::Tree;
use crate::{headers, select};

pub const STARTUP_SOURCE: &str = "libc/startup/crt1.c";

pub struct Library {
    pub interface: Arc<Interface>,
    pub(super) unit: Files,
    /// The sources of crt1.o.
    pub(super) startup: Files,
    /// Whether a scan may read the whole aligned block that holds the end of a string.
    pub read_ahead: bool,
    pub(super) full_build: bool,
    /// A name for the choice of functions.
    pub(super) choice: String,
}

/// All that the headers are made from.
#[derive(Hash)]
pub struct Interface {
    pub headers: Vec<Header>,
    pub entrypoints: Vec<Entrypoint>,
    /// The headers of libc/include, which are not generated.
    pub by_hand: Files,
}

impl Library {
    /// `lists` name functions and headers. With none, the library is whole.
    pub fn read(tree: &Tree, lists: &[String], read_ahead: bool) -> Result<Self> {
        let Tree { config, sources, .. } = tree;
        let entrypoints = select::entrypoints(lists, config, sources)?;
        let interface = Interface {
            headers: config.headers.clone(),
            entrypoints: entrypoints.iter().copied().cloned().collect(),
            by_hand: sources.headers("libc/include")?,
        };
        let choice = if entrypoints.len() == config.entrypoints.len() {
            "all".to_owned()
        } else {
            files::short_checksum(interface.names().join(" ").as_bytes())
        };
        let mut unit = sources.files(entrypoints.iter().map(|e| e.source.as_str()))?;
        unit.insert("unit.c".to_owned(), files::bytes(unit_text(&entrypoints)));
        Ok(Self {
            interface: Arc::new(interface),
            unit,
            startup: sources.files([STARTUP_SOURCE])?,
            read_ahead,
            full_build: config.full_build_off.is_none(),
            choice,
        })
    }

    /// A checksum of all that its images are compiled from, which is the same on every machine.
    pub fn digest(&self) -> Result<String> {
        let text = format!("{:?}", (self.interface.direct_headers()?, &self.unit));
        Ok(files::checksum(text.as_bytes()))
    }
}

impl Interface {
    pub fn functions(&self) -> Vec<&Entrypoint> {
        self.entrypoints.iter().collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entrypoints.iter().map(|entrypoint| entrypoint.name.clone()).collect()
    }

    /// The headers of direct programs and of the library's own sources.
    pub(super) fn direct_headers(&self) -> Result<Files> {
        let all = headers::direct("", &self.headers, &self.functions(), &self.by_hand);
        Ok(all.into_iter().map(|(path, text)| (path[1..].to_owned(), text)).collect())
    }
}

/// All the sources as one translation unit: starting Clang costs more than compiling a function.
fn unit_text(entrypoints: &[&Entrypoint]) -> String {
    let lines = |line: &dyn Fn(&Entrypoint) -> String| -> String {
        let mut lines: Vec<_> = entrypoints.iter().map(|entrypoint| line(entrypoint)).collect();
        lines.dedup();
        lines.concat()
    };
    let headers = lines(&|entrypoint| format!("#include <{}>\n", entrypoint.header));
    let weak = lines(&|entrypoint| format!("#pragma weak {}\n", entrypoint.declared));
    let sources = lines(&|entrypoint| format!("#include \"{}\"\n", entrypoint.source));
    format!(
        "/* OpenMP makes a pass for the host first, which has nothing to compile. */\n\
         #if !defined(_OPENMP) || defined(__NVPTX__) || defined(__AMDGPU__)\n\
         #ifdef _OPENMP\n#pragma omp begin declare target device_type(nohost)\n#endif\n\
         #define __CGPU_LIBRARY\n\
         {headers}{weak}{sources}\
         #ifdef _OPENMP\n#pragma omp end declare target\n#endif\n\
         #endif\n"
    )
}
