//! The steps that write static libraries. Each reads its archive back, as a linker would.

use anyhow::{Result, ensure};

use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{Bytes, Files};
use crate::formats::archive;
use crate::formats::container::Image;
use crate::formats::symbols::Module;
use crate::select::Target;

/// The library at `path` in a package. Each member has a name, and is the output of a step.
pub fn plain(graph: &mut Graph, path: &str, members: &[(&str, StepId)]) -> Inputs {
    let inputs = members.iter().fold(Inputs::default(), |all, (name, it)| all.output(name, *it));
    let step = Step::function(path, path, inputs, (), |(), files| {
        let members: Vec<_> = files.iter().map(|(name, it)| (name.clone(), &**it)).collect();
        let library = archive::write(&members)?;
        let found = archive::members(&library)?;
        let contents = members.iter().map(|(_, it)| *it);
        ensure!(found.iter().map(|(_, it)| *it).eq(contents), "it does not read back");
        Ok(Bytes::from(library))
    });
    Inputs::default().output(path, graph.add(step))
}

/// The fat library at `path`, with a member for each target's image.
pub fn fat(graph: &mut Graph, path: &str, members: &[(&Target, StepId)]) -> Inputs {
    let add =
        |inputs: Inputs, (target, image): &(&Target, _)| inputs.output(&target.label(), *image);
    let inputs = members.iter().fold(Inputs::default(), add);
    let targets: Vec<_> = members.iter().map(|(target, _)| (*target).clone()).collect();
    let step =
        Step::function(path, path, inputs, targets, |targets, files| write_fat(targets, files));
    Inputs::default().output(path, graph.add(step))
}

fn write_fat(targets: &[Target], files: &Files) -> Result<Bytes> {
    let image = |target: &Target| Image {
        triple: target.class().folder().to_owned(),
        arch: target.arch().to_owned(),
        content: &files[&target.label()],
    };
    let images: Vec<_> = targets.iter().map(image).collect();
    let library = archive::write_fat(&images)?;
    ensure!(archive::images(&library)? == images, "it does not read back");
    for (name, member) in archive::members(&library)? {
        let symbols = Module::of(member)?.unwrap_or_default().symbols;
        ensure!(symbols.is_empty(), "{name} in it has a host symbol, `{}`", symbols[0].name);
    }
    Ok(library.into())
}
