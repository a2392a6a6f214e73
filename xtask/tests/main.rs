//! Tests that use `cgpu` and its packages as a user does, with real compilers.

mod bench_device;
mod classes;
mod components;
mod config;
mod device_code;
mod direct;
mod docs;
mod engines;
mod guards;
mod incremental;
mod inspect;
mod install;
mod install_tools;
mod launcher;
mod layers;
mod matrix;
mod offload;
mod output;
mod package;
mod released;
mod reproducible;
mod run;
mod selection;
mod shards;
mod suite;
mod support;
