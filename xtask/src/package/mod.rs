//! Assembles a package in memory. docs/packages.md describes the layout.

mod check;
mod clang;
mod compiled;
mod host;
mod inline;
pub mod manifest;
mod nvcc;
mod pkg_config;
mod publish;
pub mod share;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::archive::{self, Image};
use crate::files::{self, Files};
use crate::headers;
use crate::plan::library::Library;
use crate::plan::program::Runtime;
use crate::select::{Platform, Target};
pub use compiled::Compiled;
use manifest::Manifest;
pub use publish::Destination;

pub const FAT_LIBRARY: &str = "lib/libcgpu.a";

/// A folder of their own, so that only a program that asks for the wrappers gets them.
const WRAPPERS: &str = "include/cgpu";

pub struct Package {
    pub files: Files,
}

impl Package {
    /// Builds what is missing. The result has been read back and found whole.
    pub fn build(library: &Library, targets: &[Target]) -> Result<Self> {
        Self::assemble(library, targets, &Compiled::complete(library, targets, BTreeMap::new())?)
    }

    /// Reads a package, or an installed one, and holds it to its manifest.
    pub fn read(folder: &Path) -> Result<Self> {
        manifest::verified_files(folder).map(|files| Self { files })
    }

    /// Runs no tool.
    pub fn assemble(library: &Library, targets: &[Target], compiled: &Compiled) -> Result<Self> {
        let (config, entrypoints) = (&library.session.config, &library.entrypoints);
        let mut files = Files::new();
        for (platform, startup) in &compiled.startups {
            let folder = format!("include/{}", platform.folder());
            files.extend(headers::direct(&folder, &config.headers, entrypoints, &library.by_hand)?);
            let generic = compiled.image(&Target::Any(platform.clone()));
            let direct = archive::write(&[("libc".to_owned(), generic.to_vec())])?;
            files.insert(direct_library(platform), direct.into());
            files.insert(startup_object(platform), startup.clone());
        }
        let gpus: Vec<_> = targets.iter().filter(|target| !target.is_host()).collect();
        if !gpus.is_empty() {
            let images: Vec<_> = gpus.iter().map(|gpu| image(gpu, compiled.image(gpu))).collect();
            files.insert(FAT_LIBRARY.to_owned(), archive::write_fat(&images)?.into());
            files.extend(clang::files(&images)?);
            files.extend(headers::wrappers(
                WRAPPERS,
                &config.headers,
                entrypoints,
                &library.by_hand,
            )?);
            let (clang, nvcc) = (library.toolchain.version(), compiled.nvcc.is_some());
            let served = headers::Served { clang, targets: &gpus, nvcc };
            files.extend([headers::guard(WRAPPERS, &config.matrix, &served)?]);
            files.extend(pkg_config::files(nvcc, compiled.host_side.is_some()));
        }
        if !compiled.inline.is_empty() {
            files.extend(compiled.inline.clone());
            files.extend([pkg_config::inline()]);
        }
        if let Some(object) = &compiled.host_side {
            files.extend(host::files(library, object)?);
        }
        if let Some(nvcc) = &compiled.nvcc {
            files.extend(nvcc.files()?);
        }
        files.insert(
            "share/cgpu/LICENSE".to_owned(),
            files::bytes(include_bytes!("../../../LICENSE")),
        );
        check::read_back(&files, targets, &library.entrypoints)?;
        let manifest = Manifest::new(library, targets, &files);
        files.insert(manifest::FILE.to_owned(), files::bytes(manifest.text()?));
        Ok(Self { files })
    }

    /// The library's code for `target`, taken out of the archive that ships it.
    pub fn runtime(&self, target: &Target) -> Result<Runtime> {
        let found = if target.is_host() {
            archive::members(&self.files[&direct_library(&Platform::Host)])?
                .pop()
                .map(|(_, code)| code)
        } else {
            let images = archive::images(&self.files[FAT_LIBRARY])?;
            images.iter().find(|image| serves(image, target)).map(|image| image.content)
        };
        let image = found.with_context(|| format!("the package lacks {}", target.label()))?;
        let startup = self.files[&startup_object(&target.platform())].clone();
        Ok(Runtime { image: files::bytes(image), startup })
    }
}

fn image<'a>(target: &Target, content: &'a [u8]) -> Image<'a> {
    Image { triple: target.platform().folder().to_owned(), arch: target.arch().to_owned(), content }
}

fn serves(image: &Image, target: &Target) -> bool {
    image.arch == target.arch() && image.triple == target.platform().folder()
}

fn direct_library(platform: &Platform) -> String {
    format!("lib/{}/libc.a", platform.folder())
}

fn startup_object(platform: &Platform) -> String {
    format!("lib/{}/crt1.o", platform.folder())
}
