//! Folders that hold programs, their launcher and a `run` script, for `--emit` and for local runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::files::{self, Bytes, Files};
use crate::report::Reporter;
use crate::wording;

/// A script that runs `program` from its own folder, with `words` and then its own arguments.
/// A word that starts with `./` names a file in that folder.
pub fn script(program: &str, words: &[OsString], literal: &[OsString]) -> Bytes {
    let own = |word: &OsString| match word.to_str().and_then(|word| word.strip_prefix("./")) {
        Some(name) => format!("\"$here\"/{}", wording::shell_line([name])),
        None => wording::shell_line([word]),
    };
    let words: Vec<_> = words.iter().map(own).collect();
    files::bytes(format!(
        "#!/bin/sh\nhere=$(dirname -- \"$(readlink -f -- \"$0\")\")\nexec \"$here\"/{program} {} {} \"$@\"\n",
        words.join(" "),
        wording::shell_line(literal)
    ))
}

/// This very program, which reads results and prints summaries on the other machine too.
pub fn this_tool() -> Result<Bytes> {
    Ok(fs_err::read("/proc/self/exe")?.into())
}

/// Many programs as one file, a fraction of their size.
pub fn pack(programs: &Files) -> Result<Bytes> {
    let encoder = GzEncoder::new(Vec::new(), Compression::default());
    Ok(files::tar(encoder, programs, 0)?.finish()?.into())
}

/// Into the system's temporary folder, since an emitted one may be read-only.
pub fn unpack(packed: &Path) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let mut archive = tar::Archive::new(GzDecoder::new(fs_err::File::open(packed)?));
    archive.unpack(folder.path()).with_context(|| format!("cannot unpack {}", packed.display()))?;
    Ok(folder)
}

pub fn write(folder: &Path, contents: &Files, reporter: &Reporter) -> Result<()> {
    files::write_owned(folder, contents)?;
    let megabytes = contents.values().map(|content| content.len()).sum::<usize>() as f64 / 1e6;
    reporter.status("Emitted", format!("{} ({megabytes:.1} MB)", folder.join("run").display()));
    reporter.event(serde_json::json!({"reason": "emitted", "path": folder.to_string_lossy()}));
    Ok(())
}

/// The same, in a folder that goes when it is dropped. It is under the target folder, because
/// programs may not be allowed to run from the system's temporary one.
pub fn write_temporary(cache: &Path, contents: &Files) -> Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("launch-").tempdir_in(cache)?;
    files::mirror(folder.path(), contents)?;
    Ok(folder)
}

/// The same, for a program that outlives this process. A later run removes the folder, long after
/// the launcher has read it.
pub fn write_lasting(cache: &Path, contents: &Files) -> Result<PathBuf> {
    const KEPT_FOR: Duration = Duration::from_secs(600);
    let runs = cache.join("runs");
    fs_err::create_dir_all(&runs)?;
    for entry in fs_err::read_dir(&runs)? {
        let entry = entry?;
        // Another run may be removing it too.
        let written = entry.metadata().and_then(|it| it.modified());
        if written.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = files::remove_folder(&entry.path());
        }
    }
    let folder = tempfile::tempdir_in(runs)?.keep();
    files::mirror(&folder, contents)?;
    Ok(folder)
}
