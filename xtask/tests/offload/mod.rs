//! Packages as OpenMP, CUDA, HIP and nvcc programs use them.

pub mod build;
mod clang_link;
mod cmake;
mod code;
mod cooperative;
mod corpus;
mod corpus_rules;
mod crossing;
mod entrypoints;
mod examples;
mod faults;
mod footprint;
mod guards;
mod heaps;
mod inline;
mod kept;
mod links;
mod math;
mod newest_library;
mod nvcc_link;
mod own_libraries;
pub mod packages;
mod running;
mod services;
mod wavefronts;
