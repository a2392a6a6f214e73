//! The pkg-config files. docs/offloading.md gives the reason for each flag.

use crate::files::{self, Files};

/// Clang links a library's device code only under its newer driver, and only if it is relocatable.
const CLANG_COMPILE: &str =
    " --offload-new-driver -fgpu-rdc -Xclang=-fcuda-allow-variadic-functions";

pub fn files(nvcc: bool, host_side: bool) -> Files {
    let host_side = if host_side { " -lcgpu-host -lpthread" } else { "" };
    let scripts = format!("${{prefix}}/{}", super::clang::FOLDER);
    // pkg-config and CMake drop a repeated word, so pairs of words go in a file.
    let [cuda, hip] = ["cuda", "hip"].map(|name| format!("{CLANG_COMPILE} @{scripts}/{name}.rsp"));
    let openmp_link = format!("-B{scripts} -lcgpu");
    let link = format!("{openmp_link} --offload-new-driver");
    let languages = [
        ("openmp", "OpenMP target regions", "", &*openmp_link),
        ("cuda", "CUDA, compiled by Clang", &cuda, &link),
        ("hip", "HIP", &hip, &link),
    ];
    let nvcc_compile = format!(" -I${{prefix}}/{} -rdc=true", super::nvcc::INCLUDE);
    let nvcc = nvcc.then_some(("nvcc", "CUDA, compiled by nvcc", &*nvcc_compile, "-lcgpu-nvcc"));
    let file = |(name, users, compile, link)| {
        // pkg-config escapes the spaces in `pcfiledir` itself, so quotes would double that.
        let text = format!(
            "prefix=${{pcfiledir}}/../..\n\
             libdir=${{prefix}}/lib\n\n\
             Name: cgpu-{name}\n\
             Description: The C library for device code in {users}\n\
             Version: {}\n\
             Cflags: -I${{prefix}}/{}{compile}\n\
             Libs: -L${{libdir}} {link}{host_side}\n",
            env!("CARGO_PKG_VERSION"),
            super::WRAPPERS,
        );
        (format!("lib/pkgconfig/cgpu-{name}.pc"), files::bytes(text))
    };
    languages.into_iter().chain(nvcc).map(file).collect()
}
