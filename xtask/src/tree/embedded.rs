//! The library's sources and config, carried by an installed `cgpu` so that it works anywhere.
//! `cargo xtask` leaves them out: it would have to be compiled again after every edit to them.

use std::path::Path;

use anyhow::Result;

use crate::files::{self, Files};

/// Writes the tree into `folder`.
pub fn write(folder: &Path) -> Result<()> {
    tree()?.iter().try_for_each(|(path, content)| files::replace(&folder.join(path), content))
}

/// A folder name that is this tree's alone, so that two releases can share a cache.
#[cfg(feature = "embedded")]
pub fn name() -> Option<String> {
    let mut hasher = blake3::Hasher::new();
    for (path, content) in tree().ok()? {
        hasher.update(path.as_bytes()).update(&content);
    }
    Some(format!("tree-{:.16}", hasher.finalize().to_string()))
}

#[cfg(feature = "embedded")]
fn tree() -> Result<Files> {
    use include_dir::{Dir, include_dir};

    static CONFIG: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");
    static LIBC: Dir = include_dir!("$CARGO_MANIFEST_DIR/libc");
    static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/runtime");
    static BENCH: Dir = include_dir!("$CARGO_MANIFEST_DIR/bench");
    let matrix = files::bytes(include_str!("../../../arch-matrix.toml"));
    let mut tree = Files::from([(crate::config::MATRIX_FILE.to_owned(), matrix)]);
    let mut pending =
        vec![("config", &CONFIG), ("libc", &LIBC), ("runtime", &RUNTIME), ("bench", &BENCH)];
    while let Some((top, folder)) = pending.pop() {
        pending.extend(folder.dirs().map(|inner| (top, inner)));
        let files = folder.files();
        tree.extend(
            files.map(|file| (format!("{top}/{}", file.path().display()), file.contents().into())),
        );
    }
    Ok(tree)
}

#[cfg(not(feature = "embedded"))]
pub fn name() -> Option<String> {
    None
}

#[cfg(not(feature = "embedded"))]
fn tree() -> Result<Files> {
    anyhow::bail!(
        "this build of cgpu carries no sources\nhelp: copy the checkout, or run `cargo install --path .` and use that `cgpu`"
    )
}
