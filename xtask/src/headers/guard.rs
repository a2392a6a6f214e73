//! The header that stops a compile which the package cannot serve, before the linker would.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::templates::render;
use crate::config::{Matrix, Vendor};
use crate::files::Bytes;
use crate::select::{Class, Target};
use crate::version::Version;

const NAME: &str = "cgpu-support/guard.h";

/// What a package was built with, and for.
pub struct Served<'a> {
    pub clang: Version,
    /// Those of the fat library.
    pub targets: &'a [&'a Target],
    pub nvcc: bool,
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
}

pub fn guard(folder: &str, matrix: &Matrix, served: &Served) -> Result<(String, Bytes)> {
    let Served { clang, targets, nvcc } = *served;
    let mut names: Vec<_> = targets.iter().map(|target| target.arch().to_owned()).collect();
    names.dedup();
    let targets: Vec<_> = targets.iter().map(|target| view(target)).collect();
    let known: Vec<_> = matrix.processors.iter().map(|it| view(&Target::exact(it))).collect();
    let values = context! {
        name => NAME, clang => clang.to_string(), clang_major => clang.major,
        nvcc, names, targets, known,
    };
    Ok((format!("{folder}/{NAME}"), render("linked/guard.h.jinja", values)?))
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
        },
    }))
}
