//! The steps that turn the library into PTX and machine code, for the compilers that cannot read
//! LLVM bitcode.
//!
//! The files of libc/nvcc go with this program's way of packing, so it carries them itself.

use anyhow::Result;

use super::library::Library;
use super::{Command, Inputs, Step};
use crate::files::{self, Bytes, Files};
use crate::select::Target;
use crate::toolchain::Tool;
use crate::toolchain::ptxas::Ptxas;

/// What llc compiles for: the oldest processor that nvcc 12 does by default, and the version of PTX
/// that the library's warp instructions need. The result serves every later processor.
const LLC_FLAGS: &str = "-mcpu=sm_52 -mattr=+ptx63 --asm-verbose=false";

/// What each thread has under `__launch_bounds__(1024, 2)`. A kernel needs as many registers as the
/// hungriest function that it may call.
const MOST_REGISTERS: u32 = 32;

/// Where the lines that name its target lie in an entry of a fat binary.
pub struct Retargetable {
    pub entry: Vec<u8>,
    pub target: std::ops::Range<usize>,
}

/// For ptxas, whether it runs here, in nvlink or in the driver.
pub fn ptxas_options() -> String {
    format!("--compile-only -maxrregcount={MOST_REGISTERS}")
}

/// The library as it stands, for NVRTC. `generic` is NVIDIA's generic image.
pub fn whole_ptx(library: &Library, generic: &Bytes) -> Result<Step> {
    let files = Files::from([("libc.bc".to_owned(), generic.clone())]);
    Ok(Step {
        label: "PTX for NVRTC".to_owned(),
        inputs: Inputs::new(library.folder.join("inputs/nvrtc"), files),
        commands: vec![llc(library)?.arg("libc.bc").output()],
        kept: Some(library.folder.join("images/nvrtc.ptx")),
    })
}

/// The same without its heap and errno, for nvcc. `generic` is the image of `target`.
pub fn lean_ptx(library: &Library, target: &Target, generic: &Bytes) -> Result<Step> {
    let files = Files::from([
        ("libc.bc".to_owned(), generic.clone()),
        ("stand_ins.c".to_owned(), files::bytes(include_str!("../../../libc/nvcc/stand_ins.c"))),
    ]);
    let compile = library.compile(target).arg(format!("-DMOST_REGISTERS={MOST_REGISTERS}"));
    // The first of two weak functions stays, and what only the other one used is left behind.
    let link = Command::new(library.toolchain.tool(Tool::Link)?).reads(".own.bc").arg("libc.bc");
    Ok(Step {
        label: "PTX for nvcc".to_owned(),
        inputs: Inputs::new(library.folder.join("inputs/nvcc"), files),
        commands: vec![
            compile.flags("-fno-builtin -c stand_ins.c").writes(".own.bc"),
            link.writes(".bc"),
            llc(library)?.reads(".bc").output(),
        ],
        kept: Some(library.folder.join("images/nvcc.ptx")),
    })
}

/// Relocatable machine code, from `ptx` that has `processor` as its target.
pub fn cubin(library: &Library, ptxas: &Ptxas, processor: &str, ptx: String) -> Step {
    let files = Files::from([
        ("cgpu.ptx".to_owned(), files::bytes(ptx)),
        // Never read: it makes the step run again when another ptxas takes this one's path.
        ("ptxas-version".to_owned(), files::bytes(&ptxas.banner)),
    ]);
    let compile = Command::new(&ptxas.path).args(ptxas_options().split(' '));
    Step {
        label: format!("{processor} for nvcc"),
        inputs: Inputs::new(library.folder.join(format!("inputs/nvcc-{processor}")), files),
        commands: vec![compile.arg(format!("-arch={processor}")).arg("cgpu.ptx").output()],
        kept: Some(library.folder.join(format!("images/nvcc-{processor}.cubin"))),
    }
}

/// The host object that holds `fat_binary` for nvlink, and `ptx` for the driver.
pub fn object(library: &Library, fat_binary: Vec<u8>, ptx: Retargetable) -> Step {
    let sizes = [
        format!("-DENTRY_SIZE={}", ptx.entry.len()),
        format!("-DTARGET_AT={}", ptx.target.start),
        format!("-DTARGET_SIZE={}", ptx.target.len()),
    ];
    let files = Files::from([
        ("register.c".to_owned(), files::bytes(include_str!("../../../libc/nvcc/register.c"))),
        ("all.fatbin".to_owned(), fat_binary.into()),
        ("ptx.entry".to_owned(), ptx.entry.into()),
    ]);
    let compile = library.clang().flags("-O2 -Wall -Wextra -fPIC -ffreestanding -nostdlibinc");
    // A compiler cache does not see the files that the assembler reads.
    let inputs = Inputs::new(library.folder.join("inputs/nvcc-object"), files);
    let compile = compile.args(sizes).arg(format!("-frandom-seed={}", inputs.digest));
    Step {
        label: "the object for nvcc".to_owned(),
        inputs,
        commands: vec![compile.flags("-c register.c").output()],
        kept: Some(library.folder.join("images/nvcc.o")),
    }
}

fn llc(library: &Library) -> Result<Command> {
    Ok(Command::new(library.toolchain.tool(Tool::Llc)?).flags(LLC_FLAGS))
}
