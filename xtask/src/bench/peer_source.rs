//! Fetches LLVM's sources, which serve only as the peer, from Debian's source packages.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::toolchain::{Toolbox, source_package};

/// The parts that building its libc reads.
const PARTS: [&str; 6] = ["libc", "runtimes", "cmake", "llvm/cmake", "llvm/utils", "third-party"];

/// The top of LLVM `major`'s tree. It is downloaded once, and only with `--install-tools`.
pub fn llvm(toolbox: &Toolbox, major: u32) -> Result<PathBuf> {
    let tree = toolbox.folder.join(format!("llvm-source-{major}"));
    if tree.exists() {
        return Ok(tree);
    }
    ensure!(
        toolbox.may_install,
        "the peer's sources, LLVM {major}'s, are missing\nhelp: run `{}`",
        toolbox.install_command
    );
    let package = format!("llvm-toolchain-{major}");
    toolbox.reporter.status("Downloading", format!("the source package {package}"));
    fs_err::create_dir_all(&toolbox.folder)?;
    let scratch = tempfile::tempdir_in(&toolbox.folder)?;
    let unpacked =
        source_package::from_debian(scratch.path(), &package, &PARTS).with_context(|| {
            format!("cannot get {package} with `apt-get source`; the peers need Debian 12")
        })?;
    fs_err::rename(unpacked, &tree)?;
    Ok(tree)
}
