//! A program that builds and runs without our flags builds, runs and is no slower with them.

use super::build::Language::*;
use super::corpus_rules::{Case, Compiler, Layout, Uses};
use crate::need;
use crate::support::{CLANG_19, CLANG_22, briefly, tool};

const NVCC: Compiler = (Nvcc, CLANG_19, "sm_90");
const CUDA: Compiler = (Cuda, CLANG_19, "sm_90");
const CUDA_22: Compiler = (Cuda, CLANG_22, "sm_90");
const HIP: Compiler = (Hip, CLANG_19, "gfx90a");
const HIP_22: Compiler = (Hip, CLANG_22, "gfx90a");
const OPENMP: Compiler = (OpenMp, CLANG_19, "sm_90");

const NOTHING: Case = Case::new("nothing.cpp", "-O2", Uses::Nothing);

#[test]
fn a_program_that_calls_nothing_gains_nothing() {
    NOTHING.check(&[NVCC, CUDA, HIP, OPENMP]);
}

#[test]
fn small_copies_and_rare_calls_cost_what_they_did() {
    Case::new("idioms.cpp", "-O2", Uses::Functions)
        .check(&briefly(4, [NVCC, CUDA, HIP, OPENMP, CUDA_22]));
}

#[test]
fn full_blocks_launch() {
    Case::new("full_blocks.cpp", "-O2", Uses::Heap).check(&[NVCC, CUDA, HIP, OPENMP]);
}

#[test]
fn calls_fit_under_launch_bounds_and_beside_full_shared_memory() {
    Case::new("full_blocks.cpp", "-O2 -DAT_THE_LIMITS", Uses::Heap).check(&[NVCC, CUDA, HIP]);
}

#[test]
fn kernels_in_an_archive_reach_the_program() {
    // OpenMP has none from an archive even without our flags.
    Case { layout: Layout::Archive, ..NOTHING }
        .check(&briefly(3, [NVCC, CUDA, HIP_22, CUDA_22, HIP]));
}

#[test]
fn hidden_kernels_stay() {
    Case::new("hidden_kernels.cu", "-O2", Uses::Nothing)
        .check(&briefly(3, [NVCC, CUDA_22, HIP, CUDA]));
}

#[test]
fn the_host_can_name_a_static_table() {
    Case { source: "static_table.cu", ..NOTHING }.check(&[NVCC, CUDA, HIP]);
}

#[test]
fn host_code_keeps_its_names() {
    Case { source: "host_names.cpp", ..NOTHING }.check(&[NVCC, CUDA, HIP, OPENMP]);
}

#[test]
fn a_program_keeps_its_own_device_functions() {
    Case { source: "own_functions.cu", ..NOTHING }.check(&[NVCC, CUDA, HIP]);
}

#[test]
fn a_debug_build_links() {
    Case { flags: "-O0", ..NOTHING }.check(&briefly(2, [CUDA, HIP, HIP_22]));
}

#[test]
fn cudas_headers_may_come_before_ours() {
    let flags = format!("-O2 -I{}/include", need!(tool(CLANG_19, "cuda")).display());
    Case::new("idioms.cpp", &flags, Uses::Functions).check(&[NVCC]);
}

#[test]
fn our_headers_may_be_system_headers() {
    let case = Case::new("idioms.cpp", "-O2", Uses::Functions);
    Case { layout: Layout::SystemHeaders, ..case }.check(&briefly(2, [NVCC, CUDA, HIP]));
}

#[test]
fn thrust_and_cub_are_unharmed_under_nvcc() {
    Case::new("thrust_and_cub.cu", "-O2", Uses::Thrust).check(&[NVCC]);
}

#[test]
fn thrust_and_cub_are_unharmed_under_clang() {
    Case::new("thrust_and_cub.cu", "-O2", Uses::Thrust).check(&[CUDA]);
}

#[test]
fn cooperative_groups_are_unharmed() {
    Case::new("groups.cu", "-O2 -DNDEBUG", Uses::Nothing).check(&[NVCC, CUDA]);
}

#[test]
fn fmt_is_unharmed() {
    need!(tool(CLANG_19, "fmt"));
    // OpenMP for NVIDIA refuses fmt's headers even without our flags.
    Case::new("fmt.cpp", "-O1", Uses::Nothing).check(&briefly(2, [NVCC, HIP, CUDA]));
}

#[test]
fn eigen_is_unharmed() {
    let flags = format!("-O2 -DNDEBUG -isystem {}", need!(tool(CLANG_19, "eigen")).display());
    Case::new("eigen.cpp", &flags, Uses::Nothing).check(&briefly(2, [NVCC, CUDA, HIP, OPENMP]));
}
