//! The header that stops a compile which the package cannot serve, before the linker would.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::templates::render;
use crate::config::{Matrix, VENDORS, Vendor};
use crate::files::Bytes;
use crate::select::{Class, Target};
use crate::version::{OLDEST_MAJOR, Version};

const NAME: &str = "cgpu-support/guard.h";

/// What a package was built with, and for.
pub struct Served<'a> {
    pub clang: Version,
    /// Those of the fat library.
    pub targets: &'a [&'a Target],
    pub nvcc: bool,
    /// The names of the users' libraries.
    pub libraries: &'a [String],
}

/// What the template knows of a target. For a generic one, that is only the vendor.
#[derive(Default, Serialize)]
struct TargetView<'a> {
    is_nvidia: bool,
    id: &'a str,
    processor: &'a str,
    /// The digits of the ID.
    number: String,
    /// The features that the ID switches, each followed by its sign.
    settings: Vec<&'a str>,
    /// The first Clang that knows it.
    first_major: u32,
}

pub fn guard(folder: &str, matrix: &Matrix, served: &Served) -> Result<(String, Bytes)> {
    let Served { clang, targets, nvcc, libraries } = *served;
    let mut for_nvcc = names(targets, matrix, clang.major);
    if targets.iter().all(|target| target.class().vendor() != Some(Vendor::Nvidia)) {
        for_nvcc.push("generic");
    }
    let newest = matrix.newest_clang().max(OLDEST_MAJOR);
    let mut names_by_major: Vec<_> =
        (OLDEST_MAJOR..=newest).map(|major| (major, names(targets, matrix, major))).collect();
    names_by_major.dedup_by(|later, earlier| later.1 == earlier.1);
    names_by_major.reverse();

    let snapshots = &VENDORS.snapshots;
    let targets: Vec<_> = targets.iter().map(|target| view(target)).collect();
    let known: Vec<_> = matrix.processors.iter().map(|it| view(&Target::exact(it))).collect();
    let values = context! {
        name => NAME, clang => clang.to_string(), clang_major => clang.major,
        oldest_major => OLDEST_MAJOR,
        is_ahead_of_snapshots => !clang.is_snapshot() && clang.major >= snapshots.first_behind,
        for_snapshots => snapshots.readable.to_string(),
        for_snapshots_major => snapshots.readable.major,
        names_by_major => Serde(names_by_major), for_nvcc => Serde(for_nvcc),
        nvcc, targets, known, libraries => Serde(libraries),
    };
    Ok((format!("{folder}/{NAME}"), render("linked/guard.h.jinja", values)?))
}

/// The words for `--arch` with which Clang `major` serves `targets`. The generic image takes the
/// place of a processor that it does not know.
fn names<'a>(targets: &[&'a Target], matrix: &Matrix, major: u32) -> Vec<&'a str> {
    let mut names = Vec::new();
    for target in targets {
        let name = match target {
            Target::Exact { processor, .. } if !matrix.known(processor, major) => "generic",
            _ => target.arch(),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn view(target: &Target) -> Value {
    let is_nvidia = matches!(target.class(), Class::Gpu { vendor: Vendor::Nvidia, .. });
    Value::from(Serde(match target {
        Target::Any(_) => TargetView { is_nvidia, ..TargetView::default() },
        Target::Exact { id, processor } => TargetView {
            is_nvidia,
            id,
            processor: &processor.name,
            number: id.matches(|c: char| c.is_ascii_digit()).collect(),
            settings: id.split(':').skip(1).collect(),
            first_major: processor.clang.iter().copied().min().unwrap_or_default(),
        },
    }))
}
