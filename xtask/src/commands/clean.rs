use anyhow::Result;

use crate::report::Reporter;
use crate::tree::Folders;

pub fn run(folders: &Folders, reporter: &Reporter) -> Result<()> {
    if folders.cache.exists() {
        let _lock = folders.lock(reporter)?;
        folders.remove_cache()?;
    }
    reporter.status("Removed", folders.cache.display());
    Ok(())
}
