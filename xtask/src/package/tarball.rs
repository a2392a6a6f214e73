//! The package as one file, with the same bytes on every machine.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::manifest;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};

/// Its one folder. It is not named after `--out`, so that the bytes do not depend on that.
const FOLDER: &str = "cgpu";

/// The step that packs a package's `files`.
pub fn add_step(graph: &mut Graph, files: Inputs) -> Result<StepId> {
    Ok(graph.add(Step::function("package.tar.gz", "the tarball", files, entry_time()?, pack)))
}

pub(super) fn is_ours(path: &Path) -> bool {
    let mut start = [0; 100];
    let read = std::fs::File::open(path).and_then(|it| GzDecoder::new(it).read_exact(&mut start));
    read.is_ok() && start.starts_with(format!("{FOLDER}/{}\0", manifest::FILE).as_bytes())
}

/// The manifest comes first, which marks the tarball as ours.
fn pack(time: &u64, package: &Files) -> Result<Bytes> {
    let mut entries: Vec<_> = package.iter().collect();
    entries.sort_by_key(|(path, _)| *path != manifest::FILE);
    let in_folder = |(path, content)| (format!("{FOLDER}/{path}"), content);
    let encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    Ok(files::tar(encoder, entries.into_iter().map(in_folder), *time)?.finish()?.into())
}

/// SOURCE_DATE_EPOCH, or else the start of 2000, since tar warns of a date of zero.
fn entry_time() -> Result<u64> {
    let Some(text) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else {
        return Ok(946_684_800);
    };
    text.to_string_lossy().trim().parse().ok().with_context(|| {
        format!("SOURCE_DATE_EPOCH is {text:?}\nhelp: set it to a whole number of seconds since 1970, or unset it")
    })
}
