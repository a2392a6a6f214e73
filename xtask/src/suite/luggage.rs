//! Takes the offload programs, and the shared libraries that they need, to another machine.
//! Each program holds a copy of CUDA's runtime, which xz stores once and gzip cannot.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::launches::OffloadProgram;
use super::offload::LIBRARIES;
use crate::files::{self, Bytes, Files};

const PROGRAMS: &str = "offload.tar.xz";

/// `top` holds the programs' folders. Compressed libraries are kept in `cache`.
pub fn pack(programs: &[OffloadProgram], top: &Path, cache: &Path, jobs: usize) -> Result<Files> {
    if programs.is_empty() {
        return Ok(Files::new());
    }
    let mut contents = Files::new();
    for path in files::list(top)? {
        contents.insert(path.clone(), fs_err::read(top.join(&path))?.into());
    }
    let archive = tempfile::NamedTempFile::new()?;
    files::tar(archive.as_file(), &contents, 0)?;
    let mut packed = Files::from([(PROGRAMS.to_owned(), compress(jobs, archive.path())?)]);

    let needed = programs.iter().flat_map(|program| &program.libraries);
    let by_name: BTreeMap<_, &PathBuf> =
        needed.filter_map(|path| Some((path.file_name()?.to_string_lossy(), path))).collect();
    for (name, path) in by_name {
        // LLVM's takes a minute, and seldom changes.
        let checksum = files::short_checksum(&fs_err::read(path)?);
        let saved = cache.join(LIBRARIES).join(format!("{checksum}.xz"));
        if !saved.exists() {
            files::replace(&saved, &compress(jobs, path)?)?;
        }
        packed.insert(format!("{LIBRARIES}/{name}.xz"), fs_err::read(saved)?.into());
    }
    Ok(packed)
}

/// Into the system's temporary folder, since an emitted one may be read-only.
pub fn unpack(emitted: &Path) -> Result<tempfile::TempDir> {
    let top = tempfile::tempdir()?;
    tar::Archive::new(&*xz(&["--decompress"], &emitted.join(PROGRAMS))?).unpack(top.path())?;
    for name in files::list(emitted)?.iter().filter(|name| name.starts_with(LIBRARIES)) {
        if let Some(plain) = name.strip_suffix(".xz") {
            files::replace(&top.path().join(plain), &xz(&["--decompress"], &emitted.join(name))?)?;
        }
    }
    Ok(top)
}

/// Why programs can be neither packed nor unpacked here, if so.
pub fn obstacle() -> Option<String> {
    which::which("xz").is_err().then(|| "xz is missing; `apt-get install xz-utils`".to_owned())
}

fn compress(jobs: usize, file: &Path) -> Result<Bytes> {
    Ok(xz(&[&format!("--threads={jobs}")], file)?.into())
}

fn xz(options: &[&str], file: &Path) -> Result<Vec<u8>> {
    let input = fs_err::File::open(file)?.into_file();
    let output =
        Command::new("xz").args(options).stdin(input).output().context("cannot start xz")?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "xz failed on {}: {}", file.display(), message.trim());
    Ok(output.stdout)
}
