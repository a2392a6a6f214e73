//! Reads a package's archives back, as a linker would find them.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::{FAT_LIBRARY, direct_library, serves};
use crate::archive::{self, symbols::Contents};
use crate::config::Entrypoint;
use crate::files::Files;
use crate::select::Target;

/// The prefix of the library's own symbols.
const PRIVATE_PREFIX: &str = "__cgpu_";

/// Symbols that a linker makes, or NVIDIA's driver.
const SUPPLIED: [&str; 3] = ["_GLOBAL_OFFSET_TABLE_", "vprintf", "__assertfail"];

pub fn read_back(files: &Files, targets: &[Target], entrypoints: &[&Entrypoint]) -> Result<()> {
    let unsound = |what: &str| format!("the library for {what} is not fit to ship");
    if let Some(fat) = files.get(FAT_LIBRARY) {
        for (name, member) in archive::members(fat)? {
            let symbols = Contents::of(member)?.unwrap_or_default().symbols;
            ensure!(
                symbols.is_empty(),
                "{name} in {FAT_LIBRARY} has a host symbol, `{}`",
                symbols[0].name
            );
        }
        let images = archive::images(fat)?;
        for target in targets.iter().filter(|target| !target.is_host()) {
            let image = images.iter().find(|image| serves(image, target));
            let image = image.with_context(|| format!("{FAT_LIBRARY} lacks {}", target.label()))?;
            check_image(image.content, entrypoints).with_context(|| unsound(&target.label()))?;
        }
    }
    for platform in targets.iter().map(Target::platform).collect::<BTreeSet<_>>() {
        for (_, image) in archive::members(&files[&direct_library(&platform)])? {
            check_image(image, entrypoints).with_context(|| unsound(platform.folder()))?;
        }
    }
    Ok(())
}

fn check_image(image: &[u8], entrypoints: &[&Entrypoint]) -> Result<()> {
    let contents =
        Contents::of(image)?.context("the compiler wrote neither bitcode nor an object")?;
    let defined: HashSet<_> = contents.defined().map(|symbol| symbol.name.as_str()).collect();
    if let Some(lost) = entrypoints.iter().find(|e| !defined.contains(e.symbol.as_str())) {
        bail!("it lacks `{}`\nhelp: define it in {}, for every target", lost.symbol, lost.source);
    }
    let variables = entrypoints.iter().filter(|it| it.variable).map(|it| it.name.as_str());
    let public: HashSet<_> =
        entrypoints.iter().map(|it| it.symbol.as_str()).chain(variables).collect();
    for symbol in contents.symbols.iter().filter(|symbol| !SUPPLIED.contains(&symbol.name.as_str()))
    {
        let name = symbol.name.as_str();
        ensure!(
            symbol.defined,
            "`{name}` is unresolved\nhelp: make it an entrypoint, or define it in a header that its users include"
        );
        ensure!(
            public.contains(name) || name.starts_with(PRIVATE_PREFIX),
            "`{name}` is not an entrypoint, and could clash with a program's own\nhelp: make it static"
        );
        ensure!(
            symbol.weak && symbol.hidden,
            "`{name}` would clash with itself when the library is linked twice\nhelp: make it weak and hidden"
        );
    }
    Ok(())
}
