use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::build::{self, Choice};
use super::invocation::Invocation;
use crate::cli;
use crate::files::Files;
use crate::library::{UserLibrary, compile_commands};
use crate::package::shard::{self, Origin, ShardFolder};
use crate::package::{self, Destination, Ingredients, NvccRequest, PackagePlan, tarball, wheel};
use crate::select::Shard;

/// Where a package goes.
pub enum Delivery<'a> {
    /// To a folder, with its tarball beside it, and perhaps its wheel.
    Published {
        destination: Destination,
        with_wheel: bool,
    },
    Handed(&'a dyn Fn(Files) -> Result<()>),
}

pub fn run(invocation: &Invocation, options: &cli::Package) -> Result<()> {
    if let (Some(shard), Some(out)) = (options.shard, &options.out) {
        return write_shard(invocation, &options.contents, shard, out);
    }
    let destination = Destination::new(options.out.as_deref(), &invocation.folders.cache)?;
    let shards = ShardFolder::read_set(&options.from)?;
    let merged =
        shards.first().map(|shard| contents_of(&shard.origin, &options.contents.libraries));
    let contents = merged.as_ref().unwrap_or(&options.contents);
    make(
        invocation,
        contents,
        &shards,
        &Delivery::Published { destination, with_wheel: options.wheel },
    )
}

/// Makes a package. Its images come from `shards`, if there are any.
pub fn make(
    invocation: &Invocation,
    contents: &cli::PackageOptions,
    shards: &[ShardFolder],
    delivery: &Delivery,
) -> Result<()> {
    let (clang, reporter) = (shards.first().map(|it| it.origin.clang_version), invocation.reporter);
    let choice = Choice::read(invocation, &contents.build, clang)?;
    let (Choice { tree, targets, engine, .. }, plan) = (&choice, choice.plan());
    let (matrix, libraries) = (&tree.config.matrix, &UserLibrary::read_all(&contents.libraries)?);
    let with_wheel = matches!(delivery, Delivery::Published { with_wheel: true, .. });
    let option = if with_wheel { "--wheel" } else { "--nvcc" };
    let nvcc = (contents.nvcc || with_wheel)
        .then(|| NvccRequest::new(targets, option, matrix, || invocation.toolbox().assemblers()))
        .transpose()?;
    nvcc.iter().flat_map(|nvcc| &nvcc.notes).for_each(|note| reporter.note(note));

    let mut graph = plan.new_graph(&invocation.folders.cache);
    let images = match shards {
        [] => package::compile_images(&mut graph, plan, libraries, targets, matrix),
        _ => {
            let here = Origin::new(plan, libraries, targets, contents.nvcc)?;
            shard::merge(&mut graph, shards, &here, libraries, targets)?
        }
    };
    let ingredients = Ingredients { targets, libraries, images, nvcc };
    let package = PackagePlan::new(&mut graph, plan, tree, &ingredients)?;
    compile_commands::write(plan, &mut graph, targets, &invocation.folders)?;

    let built = match delivery {
        Delivery::Published { destination, .. } => {
            let tarball = tarball::add_step(&mut graph, package.files.clone())?;
            let wheel = with_wheel.then(|| wheel::add_steps(&mut graph, plan, tree, &package));
            let wheel = wheel.transpose()?.unwrap_or_default();
            let built = engine.run(&graph)?;
            let is_new = destination.publish(&built.files(&package.files), &built.file(tarball))?;
            report_published(invocation, destination, is_new);
            for (name, content) in built.files(&wheel) {
                report_wheel(invocation, &destination.publish_wheel(&name, &content)?);
            }
            built
        }
        Delivery::Handed(take) => {
            let built = engine.run(&graph)?;
            take(built.files(&package.files))?;
            built
        }
    };
    package.notes(&built).iter().for_each(|note| reporter.note(note));
    build::finished(invocation, plan, targets);
    Ok(())
}

fn write_shard(
    invocation: &Invocation,
    contents: &cli::PackageOptions,
    shard: Shard,
    out: &Path,
) -> Result<()> {
    shard::check_destination(out)?;
    let choice = Choice::read(invocation, &contents.build, None)?;
    let (Choice { tree, targets, engine, .. }, plan) = (&choice, choice.plan());
    contents.nvcc.then(|| NvccRequest::source(targets, "--nvcc")).transpose()?;

    let (own, libraries) = (shard.of(targets), &UserLibrary::read_all(&contents.libraries)?);
    let mut graph = plan.new_graph(&invocation.folders.cache);
    let images = package::compile_images(&mut graph, plan, libraries, &own, &tree.config.matrix);
    let built = engine.run(&graph)?;
    let origin = Origin::new(plan, libraries, targets, contents.nvcc)?;
    shard::write(out, shard, origin, images.values().map(|id| built.file(*id)).collect())?;

    invocation.reporter.status("Packaged", format!("shard {shard} in {}", out.display()));
    let event =
        json!({"reason": "share", "path": out.to_string_lossy(), "shard": shard.to_string()});
    invocation.reporter.event(event);
    build::finished(invocation, plan, &own);
    Ok(())
}

/// The options that shards were built with. `named` are descriptions that have moved since.
fn contents_of(origin: &Origin, named: &[PathBuf]) -> cli::PackageOptions {
    let (arch, entrypoints) = (origin.arch.clone(), origin.entrypoints.clone());
    let build = cli::Build { arch, entrypoints, no_read_ahead: !origin.read_ahead };
    let libraries = if named.is_empty() { &origin.descriptions } else { named }.to_vec();
    cli::PackageOptions { build, nvcc: origin.nvcc, libraries }
}

fn report_published(invocation: &Invocation, destination: &Destination, is_new: bool) {
    let [folder, tarball] =
        [&destination.folder, &destination.tarball].map(|it| it.to_string_lossy());
    let verb = if is_new { "Packaged" } else { "Fresh" };
    invocation.reporter.status(verb, format!("{folder} and {tarball}"));
    let event = json!({"reason": "package", "path": folder, "tarball": tarball, "fresh": !is_new});
    invocation.reporter.event(event);
}

fn report_wheel(invocation: &Invocation, path: &Path) {
    invocation.reporter.status("Packaged", path.display().to_string());
    invocation.reporter.event(json!({"reason": "wheel", "path": path.to_string_lossy()}));
}
