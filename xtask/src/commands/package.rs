use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::build;
use crate::cli;
use crate::files::{self, Bytes};
use crate::package::share::{Origin, Shard, Share};
use crate::package::{Compiled, Destination, Package, manifest};
use crate::plan::library::Library;
use crate::select::Target;
use crate::session::Session;

pub fn run(session: &Session, options: &cli::Package) -> Result<()> {
    if let (Some(shard), Some(out)) = (options.shard, &options.out) {
        return write_share(session, &options.contents, shard, out);
    }
    let destination = Destination::new(options.out.as_deref(), &session.folders)?;
    let publish = |package: Package| {
        let written = destination.publish(&package)?;
        let (folder, tarball) =
            (destination.folder.to_string_lossy(), destination.tarball.to_string_lossy());
        session
            .reporter
            .status(if written { "Packaged" } else { "Fresh" }, format!("{folder} and {tarball}"));
        session.reporter.event(
            json!({"reason": "package", "path": folder, "tarball": tarball, "fresh": !written}),
        );
        Ok(())
    };
    if options.from.is_empty() {
        build_then(session, &options.contents, publish)
    } else {
        merge_then(session, &options.from, publish)
    }
}

/// Builds a package, and hands it to `deliver`.
pub fn build_then(
    session: &Session,
    contents: &cli::Contents,
    deliver: impl FnOnce(Package) -> Result<()>,
) -> Result<()> {
    let toolchain = session.toolchain()?;
    let (library, targets) = build::plan(session, &toolchain, &contents.build)?;
    deliver(assemble(&library, &targets, BTreeMap::new(), contents.nvcc)?)?;
    build::finished(&library, &targets);
    Ok(())
}

/// The same, with the settings and the images of shares.
fn merge_then(
    session: &Session,
    folders: &[PathBuf],
    deliver: impl FnOnce(Package) -> Result<()>,
) -> Result<()> {
    let shares = Share::read_set(folders)?;
    let origin = &shares[0].origin;
    let toolchain =
        session.toolchain_of(session.options.llvm_version.unwrap_or(origin.clang_version))?;
    let options = cli::Build {
        arch: origin.arch.clone(),
        entrypoints: origin.entrypoints.clone(),
        no_read_ahead: !origin.read_ahead,
    };
    let (library, targets) = build::plan(session, &toolchain, &options)?;
    let here = Origin::new(&library, &targets, origin.nvcc)?;
    let mut images = BTreeMap::new();
    for share in &shares {
        images.extend(share.images(&here, &targets)?);
    }
    deliver(assemble(&library, &targets, images, origin.nvcc)?)?;
    build::finished(&library, &targets);
    Ok(())
}

fn assemble(
    library: &Library,
    targets: &[Target],
    images: BTreeMap<String, Bytes>,
    nvcc: bool,
) -> Result<Package> {
    let nvcc = nvcc.then(|| Compiled::nvcc_source(targets)).transpose()?;
    let mut compiled = Compiled::complete(library, targets, images)?;
    compiled.add_inline(library)?;
    if let Some(generic) = &nvcc {
        compiled.add_nvcc(library, targets, generic)?;
    }
    Package::assemble(library, targets, &compiled)
}

fn write_share(
    session: &Session,
    contents: &cli::Contents,
    shard: Shard,
    out: &Path,
) -> Result<()> {
    let toolchain = session.toolchain()?;
    let (library, targets) = build::plan(session, &toolchain, &contents.build)?;
    contents.nvcc.then(|| Compiled::nvcc_source(&targets)).transpose()?;
    ensure!(
        !out.join(manifest::FILE).exists(),
        "{} is a package\nhelp: give each share a folder of its own",
        out.display()
    );
    files::write_owned(out, &Share::build(&library, &targets, shard, contents.nvcc)?)?;
    session.reporter.status("Packaged", format!("share {shard} in {}", out.display()));
    session.reporter.event(
        json!({"reason": "share", "path": out.to_string_lossy(), "shard": shard.to_string()}),
    );
    build::finished(&library, &shard.of(&targets).cloned().collect::<Vec<_>>());
    Ok(())
}
