//! The command lines of docs/offloading.md, with this machine's compilers and SDKs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::kept::{self, Trial};
use super::packages;
use crate::support::{CLANG_19, CLANG_22, Llvm, Run, checkout, tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    OpenMpC,
    OpenMp,
    Cuda,
    Hip,
    Nvcc,
}

impl Language {
    pub fn is_openmp(self) -> bool {
        matches!(self, Self::OpenMpC | Self::OpenMp)
    }

    /// The words under `key` in its linked recipe.
    fn own(self, key: &str) -> Vec<String> {
        let all: toml::Table = include_str!("../../data/recipes.toml").parse().unwrap();
        let name = Recipe::Linked.module(self).unwrap();
        all["recipes"][name].get(key).map(|it| words(it.as_str().unwrap())).unwrap_or_default()
    }
}

/// What a build takes from the package.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    /// The language's own pkg-config file.
    Linked,
    /// `cgpu-inline`.
    Inline,
    /// Nothing.
    Without,
}

impl Recipe {
    pub fn module(self, language: Language) -> Option<&'static str> {
        match (self, language) {
            (Self::Without, _) => None,
            (Self::Inline, _) => Some("cgpu-inline"),
            (_, Language::OpenMpC | Language::OpenMp) => Some("cgpu-openmp"),
            (_, Language::Cuda) => Some("cgpu-cuda"),
            (_, Language::Hip) => Some("cgpu-hip"),
            (_, Language::Nvcc) => Some("cgpu-nvcc"),
        }
    }
}

pub struct Build {
    pub language: Language,
    recipe: Recipe,
    pub llvm: Llvm,
    /// The compiler, with the language's own switches and the processors.
    compiler: Vec<String>,
    /// The language's own libraries.
    runtime: Vec<String>,
    pub cflags: Vec<String>,
    pub libs: Vec<String>,
    folder: tempfile::TempDir,
}

pub fn fixture(name: &str) -> PathBuf {
    checkout("xtask/tests/fixtures/offload").join(name)
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Build {
    /// With the shared package of that Clang. `processors` are separated by spaces.
    pub fn new(language: Language, clang: &'static str, processors: &str) -> Option<Self> {
        let llvm = Llvm::find(clang)?;
        Self::with_package(language, &llvm, processors, packages::shared(&llvm))
    }

    /// The same, with `cgpu-inline` in place of the language's own file.
    pub fn inline(language: Language, clang: &'static str, processors: &str) -> Option<Self> {
        let build = Self::without(language, clang, processors)?;
        let package = packages::shared(&build.llvm);
        build.adopt(Recipe::Inline, package)
    }

    /// With none of our flags.
    pub fn without(language: Language, clang: &'static str, processors: &str) -> Option<Self> {
        Self::plain(language, &Llvm::find(clang)?, processors)
    }

    pub fn with_package(
        language: Language,
        llvm: &Llvm,
        processors: &str,
        package: &Path,
    ) -> Option<Self> {
        Self::plain(language, llvm, processors)?.adopt(Recipe::Linked, package)
    }

    /// With the pkg-config file of a user's library in `package`, and no other.
    pub fn with_library(self, name: &str, package: &Path) -> Option<Self> {
        let module = self.recipe.module(self.language)?.replacen("cgpu", name, 1);
        let cflags = packages::flags(package, &module, "--cflags")?;
        Some(Self { cflags, libs: packages::flags(package, &module, "--libs")?, ..self })
    }

    fn adopt(self, recipe: Recipe, package: &Path) -> Option<Self> {
        let Some(module) = recipe.module(self.language) else { return Some(self) };
        let cflags = packages::flags(package, module, "--cflags")?;
        Some(Self { recipe, cflags, libs: packages::flags(package, module, "--libs")?, ..self })
    }

    fn plain(language: Language, llvm: &Llvm, processors: &str) -> Option<Self> {
        let sdk = |name| tool(llvm.version, name).map(|path| path.display().to_string());
        let (driver, source, libraries) = match language {
            Language::OpenMpC => ("clang", "-x c", "-lm"),
            Language::OpenMp => ("clang++", "-x c++", ""),
            Language::Cuda | Language::Hip => ("clang++", "", ""),
            Language::Nvcc => ("nvcc", "", ""),
        };
        let mut compiler = [language.own("language-flags"), words(source)].concat();
        let mut runtime = [language.own("language-libraries"), words(libraries)].concat();
        if language == Language::Nvcc {
            sdk("g++")?;
            compiler.insert(0, format!("{}/bin/{driver}", sdk("nvcc")?));
            let code =
                |name: &str| format!("-gencode=arch={},code={name}", name.replace("sm", "compute"));
            compiler.extend(processors.split(' ').map(code));
        } else {
            compiler.insert(0, llvm.bin.join(driver).display().to_string());
            compiler.extend(processors.split(' ').map(|name| format!("--offload-arch={name}")));
            compiler.extend(words("-Wall -Wextra -Wno-unknown-cuda-version"));
            if processors.contains("sm_") {
                compiler.push(format!("--cuda-path={}", sdk("cuda")?));
                runtime.push(format!("-L{}/lib64", sdk("cuda")?));
            }
            if processors.contains("gfx") {
                let libraries = sdk("rocm-device-libs")?;
                compiler.push(format!("--rocm-device-lib-path={libraries}/lib/amdgcn/bitcode"));
            }
        }
        if language.is_openmp() {
            runtime.push(format!("-Wl,-rpath,{}", sdk("openmp")?));
        } else if language == Language::Hip {
            compiler.push(format!("--rocm-path={}", sdk("hip")?));
            // HIP 5.2's headers need a macro that this Clang no longer defines.
            compiler
                .extend((llvm.version == CLANG_22).then(|| "-D__AMDGCN_WAVEFRONT_SIZE=64".into()));
        }
        Some(Self {
            language,
            recipe: Recipe::Without,
            llvm: llvm.clone(),
            compiler,
            runtime,
            cflags: Vec::new(),
            libs: Vec::new(),
            folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        })
    }

    pub fn with_libcxx(mut self) -> Option<Self> {
        let top = tool(CLANG_19, "libc++")?.display().to_string();
        self.compiler.extend(["-stdlib++-isystem".to_owned(), format!("{top}/include/c++/v1")]);
        // CUDA's headers refuse libc++ without this.
        self.compiler.push("-D_ALLOW_UNSUPPORTED_LIBCPP".to_owned());
        self.runtime.extend(["-stdlib=libc++".to_owned(), format!("-L{top}/lib")]);
        self.runtime.push(format!("-Wl,-rpath,{top}/lib"));
        Some(self)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The compiler alone, in this build's folder.
    pub fn bare(&self, flags: &str) -> Command {
        let mut command = Command::new(&self.compiler[0]);
        command.args(&self.compiler[1..]).args(words(flags)).current_dir(self.folder.path());
        command.env("TMPDIR", self.folder.path());
        command
    }

    pub fn compile(&self, flags: &str, source: &Path) -> Command {
        let mut command = self.bare(flags);
        command.args(&self.cflags).arg(source);
        command
    }

    /// Compiles and links, to `program`.
    pub fn link(&self, flags: &str, source: &Path) -> Command {
        let mut command = self.compile(flags, source);
        command.args(&self.libs).args(&self.runtime).args(["-o", "program"]);
        command
    }

    /// Links objects that `compile` made.
    pub fn link_objects(&self, flags: &str) -> Command {
        let mut command = Command::new(&self.compiler[0]);
        let is_for_sources =
            |word: &&String| ["-x", "c", "c++", "cu", "cuda", "hip"].contains(&&***word);
        command.args(self.compiler[1..].iter().filter(|word| !is_for_sources(word)));
        // With no CUDA source to compile, Clang does not pass this on to its linker.
        let cuda = self.compiler.iter().find(|word| word.starts_with("--cuda-path"));
        let links_device_code = self.recipe == Recipe::Linked
            || self.language.is_openmp()
            || flags.contains("--offload-new-driver");
        let cuda = cuda.filter(|_| links_device_code);
        command.args(cuda.map(|word| format!("-Wl,{word}")));
        let cuda = cuda.filter(|_| self.llvm.version == CLANG_22);
        command.args(cuda.map(|word| format!("-Wl,--device-compiler={word}")));
        command.args(words(flags)).args(&self.libs).args(&self.runtime);
        command.current_dir(self.folder.path()).env("TMPDIR", self.folder.path());
        command
    }

    /// Links a program written to language.h without a warning, and checks the host's half.
    #[track_caller]
    pub fn links(&self, flags: &str, source: &Path) {
        let ran = self.link(flags, source).succeeds();
        // Clang gives this one for any link with -mcode-object-version.
        assert!(ran.stderr.lines().all(|line| line.contains("--amdhsa-code-object")), "{ran}");
        self.check_host();
    }

    /// The same, and keeps it.
    #[track_caller]
    pub fn works(&self, flags: &str, source: &Path) {
        self.links(flags, source);
        self.keep(&format!("{} {flags}", source.file_name().unwrap().display()));
    }

    /// Checks the host's half of a `program` written to language.h, and keeps it.
    #[track_caller]
    pub fn check_program(&self, name: &str) {
        self.check_host();
        self.keep(name);
    }

    #[track_caller]
    fn check_host(&self) {
        Command::new(self.path("program")).arg("on the host alone").succeeds();
    }

    /// Has `program` run on a GPU, where it must give status 0. With none it must fail.
    #[track_caller]
    pub fn keep(&self, name: &str) {
        self.keep_for(name, &Trial::default());
    }

    /// The same, with more to say. An OpenMP program for AMD is only linked.
    #[track_caller]
    pub fn keep_for(&self, name: &str, trial: &Trial) {
        let is_hip = self.language == Language::Hip;
        let runnable: &[_] = if is_hip { &kept::INTERPRETED } else { &[kept::PROCESSOR] };
        for processor in runnable {
            let names_it = |word: &String| word.split(':').next().unwrap().ends_with(processor);
            if self.compiler.iter().any(names_it) {
                let site = if is_hip { format!("{self}, {processor}") } else { self.to_string() };
                kept::keep(self.folder.path(), processor, &site, name.trim(), trial);
            }
        }
    }
}

/// The recipe and the compiler.
impl std::fmt::Display for Build {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let module = self.recipe.module(self.language).unwrap_or("without cgpu");
        match self.language {
            Language::Nvcc => write!(out, "{module}, nvcc"),
            _ => write!(out, "{module}, Clang {}", self.llvm.version),
        }
    }
}
