//! The processors that the archive has code for, and the ptxas that compiles ahead for each.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::config::{Matrix, Processor, Vendor};
use crate::engine::Command;
use crate::formats::ptx::Sm;
use crate::select::{Class, Target};
use crate::toolchain::ptxas::{PORTABLE, Ptxas};
use crate::wording;

pub struct NvccRequest {
    /// The image that it is made from.
    pub generic: Target,
    /// Every NVIDIA processor of the matrix, oldest first. The archive has PTX for each.
    pub(super) all: Vec<Sm>,
    /// Those that get machine code too, each with its assembler.
    pub(super) ahead: Vec<(Sm, Command)>,
    /// What the choice of assemblers costs the user.
    pub notes: Vec<String>,
}

impl NvccRequest {
    /// NVIDIA's generic target, if `targets` have a processor of that vendor, as `option` needs.
    pub fn source(targets: &[Target], option: &str) -> Result<Target> {
        let is_nvidia = |class: &Class| class.vendor() == Some(Vendor::Nvidia);
        targets.iter().map(Target::class).find(is_nvidia).map(Target::Any).context(format!(
            "{option} needs an NVIDIA processor, and --arch names none\n\
             help: add one, as in `--arch sm_90`",
        ))
    }

    /// `assemblers` gives them oldest first, and is called only if `targets` have use for them.
    pub fn new(
        targets: &[Target],
        option: &str,
        matrix: &Matrix,
        assemblers: impl FnOnce() -> Result<Vec<Ptxas>>,
    ) -> Result<Self> {
        let (generic, all, assemblers) =
            (Self::source(targets, option)?, all_of(matrix), assemblers()?);
        ensure!(
            !all.is_empty(),
            "--nvcc needs a processor with a name like sm_90\nhelp: add one to arch-matrix.toml"
        );
        let (mut ahead, mut left) = (Vec::new(), Vec::new());
        for sm in all.iter().filter(|sm| targets.iter().any(|target| asks_for(target, **sm))) {
            match assemblers.iter().find(|ptxas| ptxas.knows(&sm.name())) {
                Some(ptxas) => ahead.push((*sm, ptxas.command())),
                None => left.push(sm.name()),
            }
        }
        let notes = costs(assemblers.first(), !ahead.is_empty(), &left);
        Ok(Self { generic, all, ahead, notes })
    }
}

fn all_of(matrix: &Matrix) -> Vec<Sm> {
    let mut all = BTreeMap::<_, Sm>::new();
    for sm in matrix.processors.iter().filter_map(sm_of) {
        let known = all.entry(sm.number).or_insert(sm);
        known.version = known.version.min(sm.version);
    }
    all.into_values().collect()
}

fn sm_of(processor: &Processor) -> Option<Sm> {
    let number = processor.name.strip_prefix("sm_")?.trim_end_matches(char::is_alphabetic);
    let version: u16 = processor.ptx.as_ref()?.parse().ok()?;
    Some(Sm { number: number.parse().ok()?, version: (version / 10, version % 10) })
}

fn asks_for(target: &Target, sm: Sm) -> bool {
    match target {
        Target::Exact { processor, .. } => {
            sm_of(processor).is_some_and(|it| it.number == sm.number)
        }
        Target::Any(class) => class.vendor() == Some(Vendor::Nvidia),
    }
}

/// `left` has the processors that no assembler knows.
fn costs(oldest: Option<&Ptxas>, has_machine_code: bool, left: &[String]) -> Vec<String> {
    let cost = "nvlink will compile the whole library in each link, which takes seconds";
    let install = format!("`{} package --nvcc --install-tools`", wording::program());
    let Some(oldest) = oldest else {
        return vec![format!(
            "without CUDA's ptxas, the library for nvcc is PTX alone: {cost}. \
             To compile it ahead, set CUDA_PATH or run {install}"
        )];
    };
    let mut notes = Vec::new();
    if !left.is_empty() {
        notes.push(format!("no ptxas that was found knows {}. For those, {cost}", left.join(", ")));
    }
    if oldest.release > PORTABLE && has_machine_code {
        notes.push(format!(
            "the library for nvcc is compiled by CUDA {}, and no earlier nvcc links that code. \
             For a package that nvcc {PORTABLE} links too, run {install}, or add `--ptxas none`",
            oldest.release
        ));
    }
    notes
}
