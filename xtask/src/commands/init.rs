use std::path::Path;

use anyhow::{Result, ensure};

use crate::report::Reporter;
use crate::tree::embedded;
use crate::wording;

pub fn run(folder: &Path, reporter: &Reporter) -> Result<()> {
    ensure!(
        !folder.exists() || fs_err::read_dir(folder)?.next().is_none(),
        "{} is not empty\nhelp: give a new or empty folder",
        folder.display()
    );
    embedded::write(folder)?;
    let shown = wording::shell_line([folder]);
    reporter.status(
        "Created",
        format!("{shown}; `{} package --root {shown}` builds it", wording::program()),
    );
    Ok(())
}
