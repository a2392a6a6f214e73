//! What a linked program's kernels take of the GPU, read from the device images inside it.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use object::LittleEndian as Little;
use object::elf::{EM_AMDGPU, EM_CUDA, ET_REL, FileHeader64, SHF_ALLOC};
use object::read::elf::{FileHeader, SectionHeader};

use super::build::Build;
use crate::support::{CLANG_19, Run, tool};

#[derive(Clone, Copy)]
pub struct Kernel {
    /// For each thread. On AMD, the vector ones.
    pub registers: u64,
    /// Bytes for each thread.
    pub stack: u64,
    /// Bytes for each block.
    pub shared: u64,
    /// How many threads the registers let one multiprocessor or compute unit hold.
    pub occupancy: u64,
}

impl std::fmt::Display for Kernel {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { registers, stack, shared, .. } = self;
        write!(out, "{registers} registers, {stack} of stack, {shared} shared")
    }
}

#[derive(Default)]
pub struct Footprint {
    pub kernels: BTreeMap<String, Kernel>,
    /// The bytes of code and data that loading it takes.
    pub memory: u64,
    /// The processor that NVIDIA's code was compiled for as PTX. CUB tunes itself by it.
    pub virtual_processor: u32,
}

/// Both sm_90 and gfx90a hold this many threads, and give out registers in eights.
const MOST_THREADS: u64 = 2048;
const REGISTER_STEP: u64 = 8;

impl Footprint {
    pub fn of(build: &Build) -> Self {
        let program = std::fs::read(build.path("program")).unwrap();
        let mut footprint = Self::default();
        for start in (0..program.len()).filter(|&at| program[at..].starts_with(b"\x7fELF")) {
            let rest = &program[start..];
            let Ok(header) = FileHeader64::<Little>::parse(rest) else { continue };
            let machine = header.e_machine(Little);
            if ![EM_CUDA, EM_AMDGPU].contains(&machine) || header.e_type(Little) == ET_REL {
                continue;
            }
            let sections = header.section_headers(Little, rest).unwrap().iter();
            let loaded = sections.filter(|it| it.sh_flags(Little).contains(SHF_ALLOC));
            footprint.memory += loaded.map(|it| it.sh_size(Little)).sum::<u64>();
            let image = build.path("image.cubin");
            std::fs::write(&image, rest).unwrap();
            if machine == EM_CUDA {
                let kernels = nvidia_kernels(&image);
                if !kernels.is_empty() {
                    footprint.virtual_processor = header.e_flags(Little).0 >> 16 & 0xff;
                }
                footprint.kernels.extend(kernels);
            } else {
                footprint.kernels.extend(amd_kernels(build, &image));
            }
        }
        footprint
    }
}

fn nvidia_kernels(image: &Path) -> Vec<(String, Kernel)> {
    let cuobjdump = tool(CLANG_19, "cuda").unwrap().join("bin/cuobjdump");
    let listing = Command::new(cuobjdump).arg("-res-usage").arg(image).succeeds().stdout;
    let functions = listing.split(" Function ").skip(1).filter_map(|it| it.split_once(":\n"));
    // Only a kernel has the constant bank of parameters.
    let kernels = functions.filter(|(_, usage)| usage.contains("CONSTANT[0]"));
    let keys = ["REG:", "STACK:", "SHARED:"];
    kernels.map(|(name, usage)| (plain_name(name), kernel(usage, keys, 1 << 16, 128))).collect()
}

fn amd_kernels(build: &Build, image: &Path) -> Vec<(String, Kernel)> {
    let notes = build.llvm.command("llvm-readelf").arg("--notes").arg(image).succeeds().stdout;
    let keys = [".vgpr_count:", ".private_segment_fixed_size:", ".group_segment_fixed_size:"];
    let read = |usage| {
        let name = value(usage, ".symbol:").trim_end_matches(".kd");
        (plain_name(name), kernel(usage, keys, 1 << 17, 256))
    };
    notes.split("\n  - ").filter(|usage| usage.contains(".symbol:")).map(read).collect()
}

fn value<'a>(usage: &'a str, key: &str) -> &'a str {
    let (_, rest) = usage.split_once(key).unwrap_or_else(|| panic!("no {key} in {usage}"));
    rest.split_whitespace().next().unwrap()
}

/// `step` is a warp for each of the four schedulers that share the `register_file`.
fn kernel(usage: &str, keys: [&str; 3], register_file: u64, step: u64) -> Kernel {
    let [registers, stack, shared] = keys.map(|key| match value(usage, key) {
        "UNKNOWN" => u64::MAX,
        number => number.parse().unwrap(),
    });
    let threads = register_file / registers.max(1).next_multiple_of(REGISTER_STEP);
    Kernel { registers, stack, shared, occupancy: (threads / step * step).min(MOST_THREADS) }
}

/// Without what relocatable code adds to make a `static` kernel's name unique.
fn plain_name(name: &str) -> String {
    let name =
        name.find("_Z").filter(|_| name.starts_with("__nv_static")).map_or(name, |at| &name[at..]);
    let ends = ["__intern__", ".intern."].iter().filter_map(|mark| name.find(mark));
    name[..ends.min().unwrap_or(name.len())].to_owned()
}
