//! The part of a package that Python programs use, as a wheel. docs/python.md describes it.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use memchr::memmem;
use serde_json::json;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::plan::PackagePlan;
use super::{inline, manifest, server};
use crate::engine::{Graph, Inputs, Step};
use crate::files::{self, Bytes, Files};
use crate::headers;
use crate::library::LibraryPlan;
use crate::tree::Tree;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SERVER: &str = "cgpu/lib/libcgpu-server.so";
/// It tells Python of the package, and marks the wheel as ours.
const FACTS: &str = "cgpu/build.json";

/// What it takes from the package: the paths that begin with one of these.
const TAKEN: [&str; 4] =
    ["include/cgpu/", "include/cgpu-inline/", "include/cgpu-nvrtc/", "lib/libcgpu-nvcc.a"];

/// The minor version of the oldest glibc that pip knows on every machine.
const OLDEST_GLIBC: u32 = 17;

/// The wheel of a `package` that has the library for nvcc, under its file name.
pub fn add_steps(
    graph: &mut Graph,
    plan: LibraryPlan,
    tree: &Tree,
    package: &PackagePlan,
) -> Result<Inputs> {
    let modules = files::carry![
        "python/cgpu":
        "__init__.py",
        "__main__.py",
        "_numba.py",
        "_package.py",
        "_services.py",
        "cupy.py",
        "linking.py",
        "module.h",
        "py.typed",
    ];
    let numba = graph.add(Step::function(
        "wheel/numba.py",
        "the declarations for Numba",
        package.inline_lists.clone(),
        plan.library.interface.clone(),
        |it, lists| headers::numba_module(&it.headers, &inline::offered(it, lists)?, &it.by_hand),
    ));
    let mut inputs = (package.files.clone().output("cgpu/numba.py", numba))
        .files(modules.map(|(name, text)| (format!("cgpu/{name}"), files::bytes(text))));
    if server::is_needed(&plan.library.interface) {
        inputs = inputs.output(SERVER, server::add_shared(graph, plan.toolchain, tree)?);
    }
    let wheel = Step::function("wheel/packed", "the wheel", inputs, (), |(), all| pack(all));
    Ok(Inputs::default().output("", graph.add(wheel)))
}

pub(super) fn is_ours(path: &Path) -> bool {
    let archive = std::fs::File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name(FACTS).is_some())
}

/// `all` has the package's files, and the Python package's own under `cgpu/`.
fn pack(all: &Files) -> Result<Files> {
    let place = |(path, content): (&String, &Bytes)| match path {
        _ if path.starts_with("cgpu/") => Some((path.clone(), content.clone())),
        _ if TAKEN.iter().any(|start| path.starts_with(start)) => {
            Some((format!("cgpu/{path}"), content.clone()))
        }
        _ => None,
    };
    let mut entries = Vec::from_iter(all.iter().filter_map(place));
    let facts =
        json!({"version": VERSION, "checksum": files::short_checksum(&all[manifest::FILE])});
    entries.push((FACTS.to_owned(), files::bytes(facts.to_string())));

    let glibc = all.get(SERVER).map_or(OLDEST_GLIBC, |library| needed_glibc(library));
    let tag = format!("py3-none-manylinux_2_{glibc}_{}", std::env::consts::ARCH);
    let about = |name: &str| format!("cgpu-{VERSION}.dist-info/{name}");
    let metadata = include_str!("../../../python/METADATA.in")
        .replace("@VERSION@", VERSION)
        .replace("@LICENSE@", env!("CARGO_PKG_LICENSE"));
    let format =
        format!("Wheel-Version: 1.0\nGenerator: cgpu\nRoot-Is-Purelib: false\nTag: {tag}\n");
    entries.push((about("licenses/LICENSE"), all["share/cgpu/LICENSE"].clone()));
    entries.push((about("METADATA"), files::bytes(metadata)));
    entries.push((about("WHEEL"), files::bytes(format)));
    let record: String = entries.iter().map(|(path, content)| record(path, content)).collect();
    entries.push((about("RECORD"), files::bytes(record + &about("RECORD") + ",,\n")));
    Ok(Files::from([(format!("cgpu-{VERSION}-{tag}.whl"), zip(&entries)?)]))
}

/// The latest minor version that the shared library's symbols name.
fn needed_glibc(library: &[u8]) -> u32 {
    const START: &str = "GLIBC_2.";
    let minor = |at: usize| {
        let digits = library[at + START.len()..].split(|byte| !byte.is_ascii_digit()).next()?;
        std::str::from_utf8(digits).ok()?.parse().ok()
    };
    memmem::find_iter(library, START).filter_map(minor).fold(OLDEST_GLIBC, u32::max)
}

fn record(path: &str, content: &[u8]) -> String {
    let checksum = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(content));
    format!("\"{}\",sha256={checksum},{}\n", path.replace('"', "\"\""), content.len())
}

/// Every entry has the format's first date, so that the bytes depend on the contents alone.
fn zip(entries: &[(String, Bytes)]) -> Result<Bytes> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for (path, content) in entries {
        writer.start_file(path, options.unix_permissions(files::mode(content)))?;
        writer.write_all(content)?;
    }
    Ok(writer.finish()?.into_inner().into())
}
