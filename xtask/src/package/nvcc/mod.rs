//! The library as PTX, and as an archive that holds its code where nvlink looks for it.
//!
//! A linked image reports the oldest target of its parts, and libraries such as CUB launch their
//! kernels by that. So the archive has PTX for each processor, beside any machine code.

mod fat_binary;
mod processors;
mod ptx;

use anyhow::{Context, Result};

use crate::files::{self, Bytes, Files};
use crate::plan::library::Library;
use crate::select::Target;
use crate::{archive, execute, plan};
use processors::Sm;

/// The library for the compilers that cannot read LLVM bitcode.
pub struct NvccLibrary {
    ptx: Bytes,
    /// For the host, with the device's code inside.
    object: Bytes,
}

impl NvccLibrary {
    /// `image` is that of NVIDIA's `generic` target. It is compiled ahead for the `targets`.
    pub fn build(
        library: &Library,
        targets: &[Target],
        generic: &Target,
        image: &Bytes,
    ) -> Result<Self> {
        let session = library.session;
        let run = |steps: &[_]| execute::run(session, library.toolchain, steps);
        let assemblers = processors::assemblers(session)?;
        let texts = run(&[
            plan::nvcc::whole_ptx(library, image)?,
            plan::nvcc::lean_ptx(library, generic, image)?,
        ])?;
        let finish =
            |text| std::str::from_utf8(text).map(|text| ptx::finish(text, &library.entrypoints));
        let (whole, body) = (finish(&texts[0])?, ptx::body(&finish(&texts[1])?));

        let all = Sm::all(&session.config.matrix);
        let ahead = processors::to_compile_ahead(session, &all, targets, &assemblers);
        let steps = ahead.iter().map(|(sm, ptxas)| {
            plan::nvcc::cubin(library, ptxas, &sm.name(), sm.target_lines() + &body)
        });
        let cubins = run(&steps.collect::<Vec<_>>())?;

        let ptx = fat_binary::Ptx::new(&body)?;
        let cubins =
            ahead.iter().zip(cubins).map(|((sm, _), it)| fat_binary::cubin_entry(*sm, &it));
        let mut entries = cubins.collect::<Result<Vec<_>>>()?;
        entries.extend(all.iter().map(|sm| ptx.entry(*sm).entry));
        let oldest = all.first().context(
            "--nvcc needs a processor with a name like sm_90\nhelp: add one to arch-matrix.toml",
        )?;
        let object = plan::nvcc::object(library, fat_binary::join(&entries), ptx.entry(*oldest));
        Ok(Self { ptx: files::bytes(whole), object: run(&[object])?.remove(0) })
    }

    pub fn files(&self) -> Result<Files> {
        let library = archive::write(&[("cgpu".to_owned(), self.object.to_vec())])?;
        Ok(Files::from([
            ("lib/libcgpu-nvcc.a".to_owned(), library.into()),
            ("lib/cgpu.ptx".to_owned(), self.ptx.clone()),
        ]))
    }
}
