//! `find_package(cgpu CONFIG)`, with each compiler.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::build::Language::{self, *};
use super::build::{Build, fixture};
use super::kept::Trial;
use super::packages;
use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout, tool};

const FIELDS: &str = "Oslo\nSantiago de Compostela\nKyoto\n";

/// A build folder, and the compilers of one language.
struct Project {
    build: Build,
    cmake: PathBuf,
    settings: Vec<String>,
}

impl Project {
    fn new(language: Language) -> Option<Self> {
        let build =
            Build::new(language, CLANG_19, if language == Hip { "gfx90a" } else { "sm_90" })?;
        let path = |name| tool(CLANG_19, name).map(|it| it.display().to_string());
        let (clang, cuda) = (build.llvm.bin.display().to_string(), path("cuda")?);
        path("make")?;
        let mut settings = match language {
            Nvcc => vec![format!("CMAKE_CUDA_COMPILER={}/bin/nvcc", path("nvcc")?)],
            Cuda => {
                // CMake asks nvcc where the toolkit is, and conda-forge's names a folder within it.
                let root = build.path("toolkit");
                std::fs::create_dir_all(root.join("targets")).unwrap();
                symlink(&cuda, root.join("targets/x86_64-linux")).unwrap();
                symlink(format!("{cuda}/bin"), root.join("bin")).unwrap();
                vec![
                    format!("CMAKE_CUDA_COMPILER={clang}/clang++"),
                    format!("CUDAToolkit_ROOT={}", root.display()),
                    "CMAKE_CUDA_FLAGS=-Wno-unknown-cuda-version".to_owned(),
                ]
            }
            Hip => {
                let (root, libraries) = (fixture("cmake/rocm"), path("rocm-device-libs")?);
                let libraries = format!("--rocm-device-lib-path={libraries}/lib/amdgcn/bitcode");
                vec![
                    format!("CMAKE_HIP_COMPILER={clang}/clang++"),
                    format!("CMAKE_HIP_COMPILER_ROCM_ROOT={}", root.display()),
                    format!("CMAKE_HIP_FLAGS=--rocm-path={} {libraries}", path("hip")?),
                ]
            }
            OpenMpC | OpenMp => vec![
                format!("CMAKE_C_COMPILER={clang}/clang"),
                format!("CMAKE_C_FLAGS='--cuda-path={cuda}'"),
                format!("CMAKE_EXE_LINKER_FLAGS='-Wl,-rpath,{}'", path("openmp")?),
            ],
        };
        settings.extend([
            format!("CMAKE_CXX_COMPILER={}/g++", path("g++")?),
            format!("CMAKE_PREFIX_PATH={}", packages::shared(&build.llvm).display()),
            "CMAKE_CUDA_ARCHITECTURES=90".to_owned(),
            "CMAKE_HIP_ARCHITECTURES=gfx90a".to_owned(),
        ]);
        Some(Self { build, cmake: tool(CLANG_19, "cmake")?.join("cmake"), settings })
    }

    /// `more` are settings too.
    fn configure(&self, source: &Path, more: &[&str]) -> Command {
        let mut command = Command::new(&self.cmake);
        command.args(["-Werror=dev", "--no-warn-unused-cli", "-S"]).arg(source);
        let settings = self.settings.iter().map(String::as_str).chain(more.iter().copied());
        command.arg("-B").arg(self.build.path("")).args(settings.map(|it| format!("-D{it}")));
        command
    }

    /// The fixture, with an example's kernels in its static library.
    fn configure_archive(&self, example: &str, more: &[&str]) -> Command {
        let language = if self.build.language == Hip { "LANGUAGE=HIP" } else { "LANGUAGE=CUDA" };
        let source = format!("SOURCE={}", checkout("examples").join(example).display());
        self.configure(&fixture("cmake"), &[&[language, &source], more].concat())
    }

    #[track_caller]
    fn make(&self) {
        let ran = Command::new(&self.cmake).arg("--build").arg(self.build.path("")).succeeds();
        assert_eq!(ran.stderr, "");
    }

    #[track_caller]
    fn keep(&self, program: &str, name: &str, output: &str) {
        std::fs::rename(self.build.path(program), self.build.path("program")).unwrap();
        self.build.keep_for(name, &Trial { prints: &[output], ..Trial::default() });
    }
}

#[test]
fn the_cuda_example_builds_with_nvcc_and_with_clang() {
    for language in [Nvcc, Cuda] {
        let project = need!(Project::new(language));
        project.configure(&checkout("examples/nvcc"), &[]).succeeds();
        project.make();
        for program in ["fields", "fields-linked"] {
            project.keep(program, &format!("examples/nvcc by CMake: {program}"), FIELDS);
        }
    }
}

#[test]
fn the_openmp_example_builds() {
    let project = need!(Project::new(OpenMpC));
    let example = checkout("examples/cmake");
    let cure = "--arch sm_80,sm_90,gfx90a,gfx942,gfx1100,sm_70";
    project.configure(&example, &["GPU=sm_70"]).fails(&["ranks on sm_70", cure]);
    project.configure(&example, &["GPU=sm_90"]).succeeds();
    sorts_words(&project, "examples/cmake");
}

/// The first release had no other way.
#[test]
fn so_it_does_through_pkg_config() {
    let project = need!(Project::new(OpenMpC));
    let source = format!("SOURCE={}", checkout("examples/cmake/main.c").display());
    let mut configure = project.configure(&fixture("cmake/pkg-config"), &[&source]);
    let package = packages::shared(&project.build.llvm);
    configure.env("PKG_CONFIG_PATH", package.join("lib/pkgconfig")).succeeds();
    sorts_words(&project, "examples/cmake through pkg-config");
}

#[track_caller]
fn sorts_words(project: &Project, name: &str) {
    project.make();
    let sorted = "block\nblock\ngrid\nlane\nwarp\n";
    let mut on_host = Command::new(project.build.path("ranks"));
    on_host.env("OMP_TARGET_OFFLOAD", "DISABLED").succeeds().prints(&[sorted]);
    project.keep("ranks", name, sorted);
}

#[test]
fn kernels_in_a_static_library_reach_a_program_in_plain_cplusplus() {
    for (language, example, output, lacking) in [
        (Nvcc, "nvcc/main.cu", FIELDS, None),
        (Cuda, "nvcc/main.cu", FIELDS, Some("CMAKE_CUDA_ARCHITECTURES=90;70-real")),
        (Hip, "hip/main.hip", "accept\nuser-agent\n", Some("CMAKE_HIP_ARCHITECTURES=gfx1030")),
    ] {
        let project = need!(Project::new(language));
        project.configure_archive(example, &[]).succeeds();
        project.make();
        project.keep("program", &format!("examples/{example} in CMake's archive"), output);
        if let Some(setting) = lacking {
            let refusal = ["the target kernels on", "no code for this processor"];
            project.configure_archive(example, &[setting]).fails(&refusal);
        }
    }
}

#[test]
fn so_do_those_that_nvcc_compiles_into_an_object_library() {
    let project = need!(Project::new(Nvcc));
    project.configure_archive("nvcc/main.cu", &["KIND=OBJECT"]).succeeds();
    project.make();
    project.keep("program", "examples/nvcc/main.cu in CMake's object library", FIELDS);
}

#[test]
fn a_package_that_cannot_serve_nvcc_says_so_when_cmake_configures() {
    let (project, tree) = (need!(Project::new(Nvcc)), Tree::small_for_offloading());
    tree.cgpu("package --arch gfx90a --out out").succeeds();
    let prefix = format!("CMAKE_PREFIX_PATH={}", tree.path("out").display());
    let causes = ["no library for nvcc", "--nvcc", "no code for this vendor", "--arch sm_90"];
    project.configure(&checkout("examples/nvcc"), &[&prefix]).fails(&causes);
}

#[test]
fn a_release_serves_those_who_ask_for_it_or_an_earlier_one() {
    let (cmake, tree) = (need!(tool(CLANG_19, "cmake")).join("cmake"), Tree::of_programs());
    let (package, release) = (packages::shared(&Llvm::pinned()), env!("CARGO_PKG_VERSION"));
    let (exact, below) = (format!("{release} EXACT"), format!("0.1...<{release}"));
    let requests = [("", 1), ("0.1", 1), (&exact, 1), ("0.1...99", 1), (&below, 0), ("99", 0)];
    let mut text = "cmake_minimum_required(VERSION 3.21)\nproject(asks NONE)\n".to_owned();
    let mut expected = String::new();
    for (request, found) in requests {
        text += &format!("find_package(cgpu {request} CONFIG QUIET)\n");
        text += &format!("message(\"{request}: ${{cgpu_FOUND}}\")\n");
        expected += &format!("{request}: {found}\n");
    }
    tree.write("CMakeLists.txt", text);
    let mut configure = Command::new(cmake);
    configure.args(["-B", "build"]).current_dir(&tree.root).env("CMAKE_PREFIX_PATH", package);
    assert_eq!(configure.succeeds().stderr, expected);
}
