use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::invocation::Invocation;
use super::package::{self, Delivery};
use crate::cli;
use crate::package::{prefix, stored};
use crate::report::Reporter;

/// With `--package` it needs no tree, and so no `invocation`.
pub fn run<'a>(
    invocation: impl FnOnce() -> Result<Invocation<'a>>,
    reporter: &Reporter,
    options: &cli::Install,
) -> Result<()> {
    let mut prefix = std::path::absolute(&options.prefix)?;
    if let Some(staging) = std::env::var_os("DESTDIR").filter(|folder| !folder.is_empty()) {
        prefix = PathBuf::from(staging).join(prefix.strip_prefix("/")?);
    }
    let install = |files| {
        prefix::install(&prefix, files, reporter)?;
        reporter.status("Installed", prefix.display());
        reporter.event(json!({"reason": "installed", "path": prefix.to_string_lossy()}));
        Ok(())
    };
    match &options.package {
        Some(path) => install(stored::verified(path, reporter)?),
        None => package::make(&invocation()?, &options.contents, &[], &Delivery::Handed(&install)),
    }
}
