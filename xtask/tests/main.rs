//! Tests that use `cgpu` and its packages as a user does, with real compilers.

mod bench_device;
mod config;
mod device_code;
mod direct;
mod docs;
mod engines;
mod guards;
mod headers;
mod incremental;
mod inspect;
mod install;
mod install_tools;
mod launcher;
mod matrix;
mod offload;
mod output;
mod package;
mod reproducible;
mod run;
mod selection;
mod shares;
mod suite;
mod support;
