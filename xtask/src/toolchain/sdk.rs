//! What the tests need besides Clang: where each is found, and how it is installed.
//! Building the library needs none of them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::install::{self, Installer};
use super::llvm::Toolchain;
use super::source_package;
use crate::files;

pub struct Sdk {
    /// Its name in `doctor`.
    pub name: &'static str,
    pub purpose: &'static str,
    /// The folders that may hold it, and a file that proves one does.
    places: Vec<PathBuf>,
    proof: String,
    source: Source,
}

enum Source {
    Apt(String),
    /// The second list is conda-forge's, for the last of the places, where apt cannot install it.
    AptOrConda(String, &'static str),
    /// Into the first of the places.
    Conda(&'static str),
    /// The same, and then laid out as NVIDIA's installer does it, which is what Clang expects.
    CondaCuda(&'static str),
    /// A source package of Debian's, unpacked into the first of the places.
    Debian(&'static str),
    /// The same for a folder of a crate.
    Crate {
        name: &'static str,
        version: &'static str,
        folder: &'static str,
    },
}

const CUDA_PACKAGES: &str = "cuda-version=12.4 cuda-nvcc-tools cuda-nvvm-impl cuda-nvvm-tools \
    cuda-cudart-dev cuda-cudart-static cuda-nvcc-dev_linux-64 cuda-crt-dev_linux-64 cuda-cccl \
    libcurand-dev cuda-cuobjdump cuda-nvdisasm cuda-driver-dev";

/// Later releases of the crate leave out zlib's `configure` and its programs.
const ZLIB: Source = Source::Crate { name: "libz-sys", version: "1.1.8", folder: "src/zlib" };

/// Later Debian releases of LLVM ship no OpenMP device runtime.
const OPENMP_MAJOR: u32 = 19;

const LIBCXX_MAJOR: u32 = 19;

pub fn all(toolchain: &Toolchain, tools_folder: &Path) -> Vec<Sdk> {
    let major = toolchain.version().major;
    let mut sdks = vec![
        cuda(tools_folder),
        // conda-forge's nvcc finds its parts only from its own layout.
        Sdk {
            name: "nvcc",
            purpose: "compiles CUDA as NVIDIA does",
            places: or_cuda_path(tools_folder.join("cuda-conda")),
            proof: "bin/nvcc".to_owned(),
            source: Source::CondaCuda(CUDA_PACKAGES),
        },
        Sdk {
            name: "nvrtc",
            purpose: "compiles CUDA at run time",
            places: or_cuda_path(tools_folder.join("nvrtc")),
            proof: "targets/x86_64-linux/include/nvrtc.h".to_owned(),
            source: Source::Conda("cuda-version=12.4 cuda-nvrtc-dev"),
        },
        Sdk {
            name: "hip",
            purpose: "declares HIP's API",
            places: vec!["/usr".into(), "/opt/rocm".into()],
            proof: "include/hip/hip_runtime_api.h".to_owned(),
            source: Source::Apt("libamdhip64-dev hipcc".to_owned()),
        },
        Sdk {
            name: "rocm-device-libs",
            purpose: "links AMD programs",
            places: vec![tools_folder.join("rocm-device-libs")],
            proof: "lib/amdgcn/bitcode/ockl.bc".to_owned(),
            source: Source::Conda("rocm-device-libs=6.4.3"),
        },
        // Debian's releases of libc++ conflict with one another, and later Clangs can use this one.
        Sdk {
            name: "libc++",
            purpose: "is the other C++ library",
            places: vec![
                format!("/usr/lib/llvm-{LIBCXX_MAJOR}").into(),
                tools_folder.join("libc++"),
            ],
            proof: "include/c++/v1/cstring".to_owned(),
            source: Source::AptOrConda(
                format!("libc++-{LIBCXX_MAJOR}-dev libc++abi-{LIBCXX_MAJOR}-dev"),
                "libcxx-devel=19.1.7",
            ),
        },
        Sdk {
            name: "libstdc++",
            purpose: "is GCC's latest C++ library",
            places: vec![tools_folder.join("libstdc++")],
            proof: "lib/gcc/x86_64-conda-linux-gnu".to_owned(),
            source: Source::Conda("libstdcxx-devel_linux-64=16"),
        },
        Sdk {
            name: "newest-clang",
            purpose: "checks the matrix's last processors",
            places: vec![tools_folder.join("llvm-23.1.3")],
            proof: "bin/clang".to_owned(),
            source: Source::Conda("clang=23.1.3"),
        },
        headers("fmt", "/usr/include", "fmt/format.h", "libfmt-dev"),
        headers("eigen", "/usr/include/eigen3", "Eigen/Dense", "libeigen3-dev"),
        Sdk {
            name: "mpfr",
            purpose: "checks the math functions",
            places: vec!["/usr/include".into()],
            proof: "mpfr.h".to_owned(),
            source: Source::Apt("libmpfr-dev".to_owned()),
        },
        Sdk {
            name: "unicode",
            purpose: "checks the tables of wide characters",
            places: vec!["/usr/share/unicode".into()],
            proof: "UnicodeData.txt".to_owned(),
            source: Source::Apt("unicode-data".to_owned()),
        },
        program("g++", "is nvcc's host compiler", "g++"),
        program("pkg-config", "reads a package's flags", "pkgconf"),
        program("cmake", "builds the CMake example", "cmake"),
        program("make", "runs what CMake writes", "make"),
        program("xz", "packs the offload programs", "xz-utils"),
        project(tools_folder, "zlib-source", "zlib.h", ZLIB),
        project(tools_folder, "lz4-source", "lib/lz4.h", Source::Debian("lz4")),
        project(tools_folder, "cjson-source", "cJSON.h", Source::Debian("cjson")),
        project(tools_folder, "lua-source", "src/lua.h", Source::Debian("lua5.4")),
        program("strace", "stops `install` at each write", "strace"),
        sanitizers(toolchain),
        Sdk {
            name: "sccache",
            purpose: "tests --compiler-cache",
            places: vec![tools_folder.join("sccache")],
            proof: "bin/sccache".to_owned(),
            source: Source::Conda("sccache>=0.11"),
        },
        Sdk {
            name: "redis",
            purpose: "tests --compiler-cache",
            // Debian's package would start a service.
            places: vec![tools_folder.join("redis"), "/usr".into()],
            proof: "bin/redis-server".to_owned(),
            source: Source::Conda("redis-server"),
        },
    ];
    if major == OPENMP_MAJOR {
        sdks.push(Sdk {
            name: "openmp",
            purpose: "links OpenMP programs",
            places: vec![toolchain.about.bin.with_file_name("lib")],
            proof: "libomptarget.devicertl.a".to_owned(),
            source: Source::Apt(format!("libomp-{major}-dev")),
        });
    }
    sdks
}

pub fn cuda(tools_folder: &Path) -> Sdk {
    Sdk {
        name: "cuda",
        purpose: "links NVIDIA programs",
        places: or_cuda_path(tools_folder.join("cuda")),
        proof: "bin/ptxas".to_owned(),
        source: Source::CondaCuda(CUDA_PACKAGES),
    }
}

fn or_cuda_path(own: PathBuf) -> Vec<PathBuf> {
    [own].into_iter().chain(std::env::var_os("CUDA_PATH").map(PathBuf::from)).collect()
}

/// A library of others. Its place is the folder for `-I`.
fn headers(name: &'static str, place: &str, header: &str, package: &str) -> Sdk {
    Sdk {
        name,
        purpose: "must still compile with our flags",
        places: vec![place.into()],
        proof: header.to_owned(),
        source: Source::Apt(package.to_owned()),
    }
}

/// The sources of another project.
fn project(tools_folder: &Path, name: &'static str, proof: &str, source: Source) -> Sdk {
    let places = vec![tools_folder.join(name)];
    Sdk { name, purpose: "must build with `cc`", places, proof: proof.to_owned(), source }
}

/// Its place is the folder on PATH that holds it.
fn program(name: &'static str, purpose: &'static str, package: &str) -> Sdk {
    Sdk {
        name,
        purpose,
        places: std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect(),
        proof: name.to_owned(),
        source: Source::Apt(package.to_owned()),
    }
}

pub fn sanitizers(toolchain: &Toolchain) -> Sdk {
    Sdk {
        name: "sanitizers",
        purpose: "checks the host form",
        places: vec![toolchain.about.resources.clone()],
        proof: "lib".to_owned(),
        source: Source::Apt(format!("libclang-rt-{}-dev", toolchain.version().major)),
    }
}

impl Sdk {
    pub fn find(&self) -> Option<&Path> {
        self.places.iter().map(PathBuf::as_path).find(|place| place.join(&self.proof).exists())
    }

    pub fn cure(&self) -> String {
        match &self.source {
            Source::Apt(packages) => {
                format!("`test --install-tools`, or `apt-get install {packages}`")
            }
            Source::Debian(_) => "`test --install-tools`, on Debian".to_owned(),
            Source::Crate { .. } => "`test --install-tools`".to_owned(),
            Source::AptOrConda(packages, _) => format!(
                "`test --install-tools`, with micromamba, mamba or conda on PATH, or `apt-get install {packages}`"
            ),
            _ => "`test --install-tools`, with micromamba, mamba or conda on PATH".to_owned(),
        }
    }

    /// Does nothing where this machine has no way to get it: its tests then say they are skipped.
    pub fn install(&self, installer: &Installer) -> Result<()> {
        let words = |list: &str| list.split(' ').map(str::to_owned).collect::<Vec<_>>();
        match &self.source {
            Source::Apt(packages) | Source::AptOrConda(packages, _)
                if self.apt_can_install(installer, &words(packages))? =>
            {
                installer.apt(&words(packages))
            }
            Source::AptOrConda(_, packages) if install::conda_client().is_some() => {
                installer.conda(&self.places[self.places.len() - 1], &words(packages))
            }
            Source::Conda(packages) if install::conda_client().is_some() => {
                installer.conda(&self.places[0], &words(packages))
            }
            Source::CondaCuda(packages) if install::conda_client().is_some() => {
                installer.conda(&installer.tools_folder.join("cuda-conda"), &words(packages))?;
                link_cuda(&installer.tools_folder.join("cuda"))
            }
            Source::Debian(package) if source_package::is_debian() => {
                installer.sources(&self.places[0], package, |scratch| {
                    source_package::from_debian(scratch, package, &[])
                })
            }
            Source::Crate { name, version, folder } => {
                installer.sources(&self.places[0], name, |scratch| {
                    Ok(source_package::from_cargo(scratch, name, version)?.join(folder))
                })
            }
            _ => Ok(()),
        }
    }

    /// Nothing is ever removed to make room.
    fn apt_can_install(&self, installer: &Installer, packages: &[String]) -> Result<bool> {
        if !installer.apt_offers(&packages[0], None)? {
            return Ok(false);
        }
        let conflicts = installer.apt_conflicts(packages)?;
        if !conflicts.is_empty() {
            installer.reporter.note(format!(
                "not installing {} with apt: `apt-get install {}` would remove {}",
                self.name,
                packages.join(" "),
                conflicts.join(" ")
            ));
        }
        Ok(conflicts.is_empty())
    }
}

fn link_cuda(folder: &Path) -> Result<()> {
    files::remove_folder(folder)?;
    fs_err::create_dir_all(folder)?;
    // `bin` holds the proof, so it comes last.
    let links = [
        ("include", "targets/x86_64-linux/include"),
        ("lib64", "targets/x86_64-linux/lib"),
        ("nvvm", "nvvm"),
        ("bin", "bin"),
    ];
    for (name, original) in links {
        fs_err::os::unix::fs::symlink(format!("../cuda-conda/{original}"), folder.join(name))?;
    }
    Ok(())
}
