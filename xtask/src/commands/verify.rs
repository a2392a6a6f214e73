use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::package::stored;
use crate::report::Reporter;
use crate::wording;

pub fn run(path: &Path, reporter: &Reporter) -> Result<()> {
    let files = stored::verified(path, reporter)?.len() - 1;
    reporter.status("Verified", format!("{} in {}", wording::count(files, "file"), path.display()));
    reporter.event(json!({"reason": "verified", "path": path.to_string_lossy(), "files": files}));
    Ok(())
}
