//! How Clang is run on the library's sources. docs/architecture.md gives the reason for each flag.

use super::contents::Library;
use crate::config::Vendor;
use crate::engine::Command;
use crate::select::{Class, Target};
use crate::toolchain::Toolchain;

/// Leaves bitcode that is optimised already as it is.
pub const NO_OPTIMISER: &str = "-Xclang -disable-llvm-passes";

/// Clang with every flag that the library's sources need for `target`.
pub fn compile(library: &Library, toolchain: &Toolchain, target: &Target) -> Command {
    for_target(toolchain, target)
        .flags("-std=gnu17 -Wall -Wextra -Werror=date-time -fvisibility=hidden")
        .flags("-iquote libc -I include -ffile-compilation-dir=.")
        .args((!library.read_ahead).then_some("-DCGPU_NO_READ_AHEAD"))
        .args(library.full_build.then_some("-nostdlibinc"))
}

/// Clang that writes bitcode for a GPU, or an object for the host.
pub fn for_target(toolchain: &Toolchain, target: &Target) -> Command {
    let clang = toolchain.bare_clang().arg("-O2");
    let clang = match target {
        Target::Exact { id, processor } => clang
            .flags("-fopenmp -fopenmp-cuda-mode")
            .arg(format!("--offload-arch={id}"))
            .flags("-foffload-lto --offload-device-only -emit-llvm -nogpuinc")
            .flags("-mllvm -openmp-opt-disable")
            .args(processor.ptx.iter().map(|ptx| format!("--cuda-feature=+ptx{ptx}"))),
        Target::Any(Class::Gpu { triple, .. }) => {
            clang.arg(format!("--target={triple}")).flags("-flto -fconvergent-functions")
        }
        Target::Any(Class::Host) => {
            clang.flags("-ffreestanding -fno-stack-protector -fPIC").args(host_thread_local_flags())
        }
    };
    match target.class().vendor() {
        Some(Vendor::Nvidia) => clang.flags("-nogpulib --cuda-path=none"),
        Some(Vendor::Amd) => {
            clang.flags("-nogpulib -Xclang=-mcode-object-version=none -fno-optimize-sibling-calls")
        }
        None => clang,
    }
}

/// How the host's code reaches a thread's variables: by descriptors, which need no symbol of glibc.
/// A fixed offset would do for only a few hundred bytes, since the launcher loads a program late.
pub fn host_thread_local_flags() -> Vec<String> {
    let dialect = if cfg!(target_arch = "x86_64") { "gnu2" } else { "desc" };
    vec!["-ftls-model=global-dynamic".to_owned(), format!("-mtls-dialect={dialect}")]
}

/// What the kernels of a direct program are compiled with besides. They call through pointers, so
/// LLVM would take them to need AMD's own host calls and heap, for which ROCm demands PCIe atomics.
pub fn for_startup(class: &Class) -> Vec<String> {
    let unused = ["amdgpu-no-hostcall-ptr", "amdgpu-no-heap-ptr"];
    let words = unused.into_iter().flat_map(|name| ["-default-function-attr", name]);
    let is_amd = class.vendor() == Some(Vendor::Amd);
    words.filter(|_| is_amd).map(|word| format!("-Xclang={word}")).collect()
}

/// The words that link the bitcode in `file` into what `for_target` compiles.
pub fn linking(target: &Target, file: &str) -> Vec<String> {
    let words = ["-Xclang=-mlink-bitcode-file".to_owned(), format!("-Xclang={file}")];
    match target {
        // OpenMP's pass for the host must not get them.
        Target::Exact { processor, .. } => words
            .into_iter()
            .flat_map(|it| [format!("-Xopenmp-target={}", processor.triple), it])
            .collect(),
        Target::Any(_) => words.into(),
    }
}
