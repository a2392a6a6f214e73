//! Puts a package under a prefix that others use too.

use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, ensure};

use super::manifest::{self, Manifest};
use crate::files::{self, Files};

/// Touches only what an earlier install put there and nobody has changed since. Every file is
/// checked before the first is written.
pub fn install(prefix: &Path, mut files: Files) -> Result<()> {
    let record = prefix.join(manifest::INSTALLED_FILE);
    let earlier = record.exists().then(|| Manifest::read(&record)).transpose()?;
    let earlier = earlier.map(|manifest| manifest.checksums).unwrap_or_default();
    let is_ours = |path: &String, wanted: Option<&[u8]>| {
        let file = prefix.join(path);
        let found = std::fs::read(&file).ok().filter(|_| !file.is_symlink());
        // An install that was cut short has left files that are new but not yet recorded.
        found.is_some_and(|found| {
            earlier.get(path) == Some(&files::checksum(&found)) || wanted == Some(&found)
        })
    };

    let manifest = files.remove(manifest::FILE).unwrap_or_default();
    for (path, content) in &files {
        let file = prefix.join(path);
        let is_free =
            file.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        ensure!(
            is_free || is_ours(path, Some(content)),
            "refusing to write over {}: it, or a file in its path, is not as cgpu installed it\n\
             help: give another --prefix, such as /opt/cgpu, or move that file away",
            file.display()
        );
    }
    for (path, content) in &files {
        create_parents(&prefix.join(path))?;
        files::replace(&prefix.join(path), content)?;
    }
    for path in earlier.keys().filter(|path| !files.contains_key(*path) && is_ours(path, None)) {
        fs_err::remove_file(prefix.join(path))?;
    }
    files::replace(&record, &manifest)
}

/// New folders are readable by all, whatever the umask.
fn create_parents(path: &Path) -> Result<()> {
    if let Some(folder) =
        path.parent().filter(|folder| !folder.exists() && *folder != Path::new(""))
    {
        create_parents(folder)?;
        fs_err::create_dir_all(folder)?;
        fs_err::set_permissions(folder, std::fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}
