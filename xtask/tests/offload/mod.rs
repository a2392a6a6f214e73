//! Packages as OpenMP, CUDA, HIP and nvcc programs use them.

mod build;
mod clang_link;
mod code;
mod crossing;
mod entrypoints;
mod examples;
mod faults;
mod guards;
mod heaps;
mod kept;
mod links;
mod packages;
mod running;
mod services;
