//! The processors that the archive has code for, and the ptxas that compiles ahead for each.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::config::{Matrix, Processor, Vendor};
use crate::select::{Platform, Target};
use crate::session::Session;
use crate::suggest;
use crate::toolchain::install::Installer;
use crate::toolchain::ptxas::{PORTABLE, Ptxas};
use crate::toolchain::sdk;

/// A processor as a fat binary names it. The code for sm_90 serves sm_90a too.
#[derive(Clone, Copy)]
pub struct Sm {
    pub number: u32,
    /// The major and minor version of the first PTX that knows it.
    pub version: (u16, u16),
}

impl Sm {
    /// Every NVIDIA processor of the matrix, oldest first.
    pub fn all(matrix: &Matrix) -> Vec<Self> {
        let mut all = BTreeMap::<_, Self>::new();
        for sm in matrix.processors.iter().filter_map(Self::of) {
            let known = all.entry(sm.number).or_insert(sm);
            known.version = known.version.min(sm.version);
        }
        all.into_values().collect()
    }

    pub fn name(self) -> String {
        format!("sm_{}", self.number)
    }

    /// The lines that PTX for it begins with.
    pub fn target_lines(self) -> String {
        format!(".version {}.{}\n.target {}\n", self.version.0, self.version.1, self.name())
    }

    fn of(processor: &Processor) -> Option<Self> {
        let number = processor.name.strip_prefix("sm_")?.trim_end_matches(char::is_alphabetic);
        let version: u16 = processor.ptx.as_ref()?.parse().ok()?;
        Some(Self { number: number.parse().ok()?, version: (version / 10, version % 10) })
    }

    fn is_asked_for_by(self, target: &Target) -> bool {
        match target {
            Target::Exact { processor, .. } => {
                Self::of(processor).is_some_and(|sm| sm.number == self.number)
            }
            Target::Any(platform) => {
                matches!(platform, Platform::Gpu { vendor: Vendor::Nvidia, .. })
            }
        }
    }
}

/// The assemblers to choose from, oldest first.
pub fn assemblers(session: &Session) -> Result<Vec<Ptxas>> {
    let (options, tools) = (session.options, &session.folders.tools);
    match options.ptxas.as_deref() {
        Some(name) if name.as_os_str() == "none" => return Ok(Vec::new()),
        Some(name) => return Ok(vec![Ptxas::named(name)?]),
        None => {}
    }
    let suffices = |all: &[Ptxas]| all.first().is_some_and(|oldest| oldest.release <= PORTABLE);
    let found = Ptxas::all(tools);
    if suffices(&found) || !options.install_tools {
        return Ok(found);
    }
    let installer = Installer::new(tools, session.reporter)?;
    // Another process may have installed it while this one waited.
    if !suffices(&Ptxas::all(tools)) {
        sdk::cuda(tools).install(&installer)?;
    }
    Ok(Ptxas::all(tools))
}

/// Those of `all` that `targets` name and an assembler knows. Notes what the choice costs.
pub fn to_compile_ahead<'a>(
    session: &Session,
    all: &[Sm],
    targets: &[Target],
    assemblers: &'a [Ptxas],
) -> Vec<(Sm, &'a Ptxas)> {
    let (mut chosen, mut left) = (Vec::new(), Vec::new());
    for sm in all.iter().filter(|sm| targets.iter().any(|target| sm.is_asked_for_by(target))) {
        match assemblers.iter().find(|ptxas| ptxas.knows(&sm.name())) {
            Some(ptxas) => chosen.push((*sm, ptxas)),
            None => left.push(sm.name()),
        }
    }
    let cost = "nvlink will compile the whole library in each link, which takes seconds";
    let install = format!("`{} package --nvcc --install-tools`", suggest::program());
    let Some(oldest) = assemblers.first() else {
        session.reporter.note(format!(
            "without CUDA's ptxas, the library for nvcc is PTX alone: {cost}. \
             To compile it ahead, set CUDA_PATH or run {install}"
        ));
        return chosen;
    };
    if !left.is_empty() {
        session
            .reporter
            .note(format!("no ptxas that was found knows {}. For those, {cost}", left.join(", ")));
    }
    if oldest.release > PORTABLE && !chosen.is_empty() {
        session.reporter.note(format!(
            "the library for nvcc is compiled by CUDA {}, and no earlier nvcc links that code. \
             For a package that nvcc {PORTABLE} links too, run {install}, or add `--ptxas none`",
            oldest.release
        ));
    }
    chosen
}
