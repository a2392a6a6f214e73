//! The pkg-config files. docs/offloading.md gives the reason for each flag.

use crate::files::{self, Bytes, Files};

/// Clang links a library's device code only under its newer driver, and only if it is relocatable.
const CLANG_COMPILE: &str =
    " --offload-new-driver -fgpu-rdc -Xclang=-fcuda-allow-variadic-functions";

pub fn files(nvcc: bool, host_side: bool) -> Files {
    let host_side = if host_side { " -lcgpu-host -lpthread" } else { "" };
    let scripts = format!("${{prefix}}/{}", super::clang::FOLDER);
    // pkg-config and CMake drop a repeated word, so pairs of words go in a file.
    let [cuda, hip] = ["cuda", "hip"].map(|name| format!("{CLANG_COMPILE} @{scripts}/{name}.rsp"));
    let openmp = format!(" @{scripts}/openmp.rsp");
    let openmp_link = format!("-B{scripts} -lcgpu");
    let link = format!("{openmp_link} --offload-new-driver");
    let languages = [
        ("openmp", "OpenMP target regions", &*openmp, &*openmp_link),
        ("cuda", "CUDA, compiled by Clang", &cuda, &link),
        ("hip", "HIP", &hip, &link),
    ];
    let nvcc = nvcc.then_some(("nvcc", "CUDA, compiled by nvcc", " -rdc=true", "-lcgpu-nvcc"));
    let linked = |(name, users, compile, link)| {
        let flags = format!(
            "Cflags: -I${{prefix}}/{}{compile}\nLibs: -L${{libdir}} {link}{host_side}\n",
            super::WRAPPERS
        );
        file(name, users, &flags)
    };
    languages.into_iter().chain(nvcc).map(linked).collect()
}

pub fn inline() -> (String, Bytes) {
    let flags = format!("Cflags: -I${{prefix}}/{}\n", super::inline::INCLUDE);
    file("inline", "CUDA and HIP, from headers alone", &flags)
}

fn file(name: &str, users: &str, flags: &str) -> (String, Bytes) {
    // pkg-config escapes the spaces in `pcfiledir` itself, so quotes would double that.
    let text = format!(
        "prefix=${{pcfiledir}}/../..\n\
         libdir=${{prefix}}/lib\n\n\
         Name: cgpu-{name}\n\
         Description: The C library for device code in {users}\n\
         Version: {}\n{flags}",
        env!("CARGO_PKG_VERSION"),
    );
    (format!("lib/pkgconfig/cgpu-{name}.pc"), files::bytes(text))
}
