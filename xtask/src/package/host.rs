//! The host's side of the host services, for OpenMP, CUDA, HIP and nvcc programs.

use anyhow::Result;

use super::WRAPPERS;
use crate::archive;
use crate::files::{self, Bytes, Files};
use crate::plan::library::Library;
use crate::plan::{Inputs, Step};

/// Only a library that can attach to a server has use for one.
pub fn is_needed(library: &Library) -> bool {
    library.entrypoints.iter().any(|entrypoint| entrypoint.needs_server)
}

/// An object names no version of a glibc symbol, so it links with whichever the user has.
pub fn object(library: &Library) -> Result<Step> {
    let tree = &library.session.sources;
    let paths = [tree.list("libc/host")?, tree.list("libc/server")?].concat();
    let unit: String = paths.iter().map(|path| format!("#include \"{path}\"\n")).collect();
    let mut sources = tree.files(paths.iter().map(String::as_str))?;
    sources.insert("unit.c".to_owned(), files::bytes(unit));
    let compile = library.clang().flags("-std=gnu17 -O2 -Wall -Wextra -fPIC -fvisibility=hidden");
    Ok(Step {
        label: "the host's side".to_owned(),
        inputs: Inputs::new(library.folder.join("inputs/host-side"), sources),
        commands: vec![compile.flags("-U_FORTIFY_SOURCE -c unit.c").output()],
        kept: Some(library.folder.join("images/host-side.o")),
    })
}

pub fn files(library: &Library, object: &Bytes) -> Result<Files> {
    let header = library.session.sources.get("libc/server/cgpu_server.h")?.content.clone();
    let archive = archive::write(&[("host".to_owned(), object.to_vec())])?;
    Ok(Files::from([
        (format!("{WRAPPERS}/cgpu_server.h"), header),
        ("lib/libcgpu-host.a".to_owned(), archive.into()),
    ]))
}
