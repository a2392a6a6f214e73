use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::package::manifest;
use crate::report::Reporter;
use crate::wording;

pub fn run(folder: &Path, reporter: &Reporter) -> Result<()> {
    let files = manifest::verified_files(folder)?.len() - 1;
    reporter
        .status("Verified", format!("{} in {}", wording::count(files, "file"), folder.display()));
    reporter.event(json!({"reason": "verified", "path": folder.to_string_lossy(), "files": files}));
    Ok(())
}
