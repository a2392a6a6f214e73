//! The outputs of the compiler that a package is made from.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::nvcc::NvccLibrary;
use super::{host, inline};
use crate::config::Vendor;
use crate::execute;
use crate::files::{Bytes, Files};
use crate::plan::library::Library;
use crate::select::{Platform, Target};

pub struct Compiled {
    /// By the target's label. Every platform has a generic image too, for direct programs.
    pub images: BTreeMap<String, Bytes>,
    pub startups: BTreeMap<Platform, Bytes>,
    pub nvcc: Option<NvccLibrary>,
    /// The headers of `cgpu-inline`.
    pub inline: Files,
    /// The object that serves the host services in offloading programs.
    pub host_side: Option<Bytes>,
}

impl Compiled {
    /// Compiles what `images` lacks.
    pub fn complete(
        library: &Library,
        targets: &[Target],
        mut images: BTreeMap<String, Bytes>,
    ) -> Result<Self> {
        let platforms: BTreeSet<_> = targets.iter().map(Target::platform).collect();
        let exact = targets.iter().filter(|target| matches!(target, Target::Exact { .. }));
        let all = exact.cloned().chain(platforms.iter().cloned().map(Target::Any));
        let lacking: Vec<_> = all.filter(|target| !images.contains_key(&target.label())).collect();
        let mut steps: Vec<_> = lacking.iter().map(|target| library.image(target)).collect();
        for platform in &platforms {
            steps.push(library.startup(platform)?);
        }
        let has_host_side = host::is_needed(library) && targets.iter().any(|it| !it.is_host());
        steps.extend(has_host_side.then(|| host::object(library)).transpose()?);
        let mut outputs = execute::run(library.session, library.toolchain, &steps)?;
        let host_side = outputs.pop_if(|_| has_host_side);
        let startups = outputs.split_off(lacking.len());
        images.extend(lacking.iter().map(Target::label).zip(outputs));
        Ok(Self {
            images,
            startups: platforms.into_iter().zip(startups).collect(),
            nvcc: None,
            inline: Files::new(),
            host_side,
        })
    }

    pub fn add_inline(&mut self, library: &Library) -> Result<()> {
        let gpus = self.startups.keys().filter(|platform| **platform != Platform::Host);
        let images: Vec<_> =
            gpus.map(|it| (it.clone(), self.image(&Target::Any(it.clone())))).collect();
        if !images.is_empty() {
            self.inline = inline::files(library, &images)?;
        }
        Ok(())
    }

    pub fn add_nvcc(
        &mut self,
        library: &Library,
        targets: &[Target],
        generic: &Target,
    ) -> Result<()> {
        self.nvcc = Some(NvccLibrary::build(library, targets, generic, self.image(generic))?);
        Ok(())
    }

    /// The generic image that `--nvcc` is made from.
    pub fn nvcc_source(targets: &[Target]) -> Result<Target> {
        let is_nvidia = |it: &Platform| matches!(it, Platform::Gpu { vendor: Vendor::Nvidia, .. });
        targets.iter().map(Target::platform).find(is_nvidia).map(Target::Any).context(
            "--nvcc needs an NVIDIA processor, and --arch names none\n\
             help: add one, as in `--arch sm_90`",
        )
    }

    pub fn image(&self, target: &Target) -> &Bytes {
        &self.images[&target.label()]
    }
}
