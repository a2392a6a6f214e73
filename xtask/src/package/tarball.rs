//! The package as one file, with the same bytes on every machine.

use std::io::Read;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::manifest;
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};

/// Its one folder. It is not named after `--out`, so that the bytes do not depend on that.
const FOLDER: &str = "cgpu";

/// It is unpacked in memory.
const MOST_UNPACKED_BYTES: u64 = 1 << 30;

/// The step that packs a package's `files`.
pub fn add_step(graph: &mut Graph, files: Inputs) -> Result<StepId> {
    Ok(graph.add(Step::function("package.tar.gz", "the tarball", files, entry_time()?, pack)))
}

/// A pipe is not looked at, since that would use up its start.
pub fn is_compressed(path: &Path) -> bool {
    path.is_file()
        && std::fs::File::open(path).is_ok_and(|it| GzDecoder::new(it).header().is_some())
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

/// The files beside the manifest. Someone may have packed them again, in any order and any folder.
pub(super) fn unpack(path: &Path) -> Result<Files> {
    let unpacked = GzDecoder::new(std::fs::File::open(path)?).take(MOST_UNPACKED_BYTES);
    let mut archive = tar::Archive::new(unpacked);
    let damaged = "it is damaged, cut short or no .tar.gz";
    let mut all = Files::new();
    for entry in archive.entries()? {
        let mut entry = entry.ok().context(damaged)?;
        ensure!(
            entry.raw_file_position().saturating_add(entry.size()) < MOST_UNPACKED_BYTES,
            "it holds more than the limit of {} GiB, so unpack it first",
            MOST_UNPACKED_BYTES >> 30
        );
        let name = entry.path()?.into_owned();
        let name = name.strip_prefix(Component::CurDir).unwrap_or(&name).to_string_lossy();
        let kind = entry.header().entry_type();
        if !kind.is_dir() && !kind.is_pax_global_extensions() {
            ensure!(kind.is_file() && files::is_inside(&name), "{name} is no plain file within it");
            let mut content = Vec::new();
            entry.read_to_end(&mut content).context(damaged)?;
            all.insert(name.into_owned(), content.into());
        }
    }
    // The checksum of the whole is at its very end.
    std::io::copy(&mut archive.into_inner(), &mut std::io::sink()).context(damaged)?;

    let folders = all.keys().filter_map(|name| name.strip_suffix(manifest::FILE));
    let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
    let folder = folders.min_by_key(|folder| folder.len());
    let folder = folder.with_context(|| format!("it has no {}", manifest::FILE))?;
    let within = |(name, content): (&String, &Bytes)| {
        let inner = name.strip_prefix(folder).with_context(|| format!("{name} is not in {folder}"));
        Ok((inner?.to_owned(), content.clone()))
    };
    all.iter().map(within).collect()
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
