//! Builds a group's source once for each side, as separate programs: all sides use the same names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::groups::{Compiler, Libc, Program};
use crate::archive::{self, Image};
use crate::bench::{self, peer_source};
use crate::config::{Processor, Vendor};
use crate::execute;
use crate::files::Files;
use crate::package::{Compiled, Package};
use crate::plan::library::Library;
use crate::plan::{Command, Inputs, Step};
use crate::select::Target;
use crate::session::Session;
use crate::toolchain::{Tool, Toolchain, sdk};

const CUDA_LIBRARIES: &str = "-lcudart_static -ldl -lrt -lpthread";

const PEER_MAJOR: u32 = 19;

/// Those of its own release build for NVIDIA, less the warnings.
const PEER_FLAGS: &str = "-std=gnu++17 -O3 -DNDEBUG -DLIBC_NAMESPACE=__llvm_libc \
    -DLIBC_COPT_PUBLIC_PACKAGING -DLIBC_FULL_BUILD -nostdlibinc -fpie -fno-exceptions -fno-rtti \
    -fno-lax-vector-conversions -ftrivial-auto-var-init=pattern -nogpulib -fvisibility=hidden \
    -fconvergent-functions -flto --cuda-feature=+ptx63 --cuda-path=none \
    -DLIBC_ERRNO_MODE=LIBC_ERRNO_MODE_SHARED -DLIBC_COPT_PRINTF_DISABLE_FLOAT \
    -DLIBC_COPT_PRINTF_DISABLE_INDEX_MODE -DLIBC_COPT_PRINTF_DISABLE_WRITE_INT";

struct Builder<'a> {
    library: &'a Library<'a>,
    package: Package,
    cuda: &'a Path,
    processor: &'a Processor,
    /// The folder of OpenMP's runtime, or why there is none.
    openmp: Result<PathBuf, String>,
}

/// The programs by name, and the reason for each that this tree or this machine cannot give.
pub fn build(
    session: &Session,
    arch: &str,
    programs: &[Program],
) -> Result<(Files, BTreeMap<String, String>)> {
    let toolchain = session.toolchain()?;
    let targets = session.targets(&[arch.to_owned()], &toolchain)?;
    let [Target::Exact { processor: processor @ Processor { vendor: Vendor::Nvidia, .. }, .. }] =
        targets.as_slice()
    else {
        bail!(
            "the benchmark runs on one NVIDIA processor, and `{arch}` is not one\nhelp: try `--arch sm_90`"
        );
    };
    let cuda = &bench::cuda(session)?;

    let library = Library::whole(session, &toolchain)?;
    let mut compiled = Compiled::complete(&library, &targets, BTreeMap::new())?;
    compiled.add_inline(&library)?;
    if programs.iter().any(|program| program.side.recipe() == Some("cgpu-nvcc")) {
        compiled.add_nvcc(&library, &targets, &Compiled::nvcc_source(&targets)?)?;
    }
    let package = Package::assemble(&library, &targets, &compiled)?;
    let openmp = openmp_runtime(session, &toolchain);
    let builder = Builder { library: &library, package, cuda, processor, openmp };
    let (mut steps, mut skipped) = (Vec::new(), BTreeMap::new());
    for program in programs {
        match builder.obstacle(program) {
            Some(reason) => _ = skipped.insert(program.name(), reason),
            None => steps.push(builder.program(program)?),
        }
    }
    let outputs = execute::run(session, &toolchain, &steps)?;
    Ok((steps.into_iter().map(|step| step.label).zip(outputs).collect(), skipped))
}

fn openmp_runtime(session: &Session, toolchain: &Toolchain) -> Result<PathBuf, String> {
    let sdks = sdk::all(toolchain, &session.folders.tools);
    let Some(runtime) = sdks.iter().find(|it| it.name == "openmp") else {
        return Err(format!("Clang {} has no OpenMP runtime for GPUs", toolchain.version()));
    };
    let missing = || format!("OpenMP's runtime is missing; run {}", runtime.cure());
    runtime.find().map(Path::to_owned).ok_or_else(missing)
}

impl Builder<'_> {
    /// A tree from an earlier release has fewer groups and recipes.
    fn obstacle(&self, program: &Program) -> Option<String> {
        let lacks = |recipe: &&str| !self.package.files.contains_key(&pkg_config_file(recipe));
        if !self.library.session.sources.exists(&program.source()) {
            return Some(format!("this tree has no {}", program.source()));
        }
        if let Some(recipe) = program.side.recipe().filter(lacks) {
            return Some(format!("this tree's package has no {recipe}"));
        }
        self.openmp.clone().err().filter(|_| program.side.compiler == Compiler::OpenMp)
    }

    fn program(&self, program: &Program) -> Result<Step> {
        let source = program.source();
        let mut files = self.library.session.sources.files([source.as_str()])?;
        let command = self.compiler(program.side.compiler).flags("-std=c++17 -O3").arg(&source);
        let command = match program.side.library {
            Libc::Recipe(recipe) => {
                files.extend(self.package.files.clone());
                command.arg("-DBENCH_OURS").args(self.public_flags(recipe)?)
            }
            Libc::Vendor => command.arg("-DBENCH_CUDA"),
            Libc::Llvm(sources) => {
                let peer = self.llvm_libc(program.group, sources)?;
                files.insert("libpeer.a".to_owned(), peer.into());
                command
                    .flags("-DBENCH_LLVM -L. -lpeer")
                    .flags("--offload-new-driver -fgpu-rdc -Xclang=-fcuda-allow-variadic-functions")
            }
        };
        let command = match (program.side.compiler, &self.openmp) {
            (Compiler::OpenMp, Ok(runtime)) => command.flags("-rpath").arg(runtime),
            _ => command.arg("-L").arg(self.cuda.join("lib64")).flags(CUDA_LIBRARIES),
        };
        Ok(self.step(program.name(), files, vec![command.flags("-Xlinker -s").output()]))
    }

    fn compiler(&self, compiler: Compiler) -> Command {
        let clang = Command::new(&self.library.toolchain.clang)
            .flags("--driver-mode=g++ -Wall -Wextra -Wno-unknown-cuda-version")
            .arg(format!("--cuda-path={}", self.cuda.display()))
            .arg(format!("--offload-arch={}", self.processor.name));
        match compiler {
            Compiler::Nvcc => Command::new(&self.cuda.join("bin/nvcc"))
                .arg(format!("-arch={}", self.processor.name)),
            Compiler::Clang => clang,
            Compiler::ClangLto => clang.flags("-foffload-lto"),
            Compiler::OpenMp => clang.flags("-foffload-lto -fopenmp -fopenmp-offload-mandatory"),
        }
    }

    /// What `pkg-config --cflags --libs RECIPE` gives for a package in the current folder.
    fn public_flags(&self, recipe: &str) -> Result<Vec<String>> {
        let text = std::str::from_utf8(&self.package.files[&pkg_config_file(recipe)])?;
        let text = text.replace("${prefix}", ".").replace("${libdir}", "lib");
        let lines =
            text.lines().filter_map(|it| it.strip_prefix("Cflags:").or(it.strip_prefix("Libs:")));
        Ok(lines.flat_map(str::split_whitespace).map(str::to_owned).collect())
    }

    /// A fat library. The peer's build generates its public headers, so ours stand in for them.
    fn llvm_libc(&self, group: &str, sources: &str) -> Result<Vec<u8>> {
        let Library { session, toolchain, headers, .. } = self.library;
        let tree = peer_source::llvm(session, PEER_MAJOR)?.join("libc");
        let mut commands = Vec::new();
        let mut link = Command::new(toolchain.tool(Tool::Link)?);
        for (index, source) in sources.split_whitespace().enumerate() {
            let object = format!(".{index}.bc");
            let clang = self.library.clang().arg(format!("--target={}", self.processor.triple));
            let clang = clang.flags(PEER_FLAGS).flags("-isystem include -I").arg(&tree);
            let clang = clang.arg("-idirafter").arg(tree.join("include"));
            commands
                .push(clang.arg("-c").arg(tree.join(format!("src/{source}.cpp"))).writes(&object));
            link = link.reads(&object);
        }
        commands.push(link.output());
        let step = self.step(format!("{group}-llvm-libc.bc"), headers.clone(), commands);
        let bitcode = execute::run(session, toolchain, &[step])?.remove(0);
        let Processor { triple, name, .. } = self.processor;
        archive::write_fat(&[Image {
            triple: triple.clone(),
            arch: name.clone(),
            content: &bitcode,
        }])
    }

    fn step(&self, label: String, files: Files, commands: Vec<Command>) -> Step {
        let folder = &self.library.folder;
        Step {
            inputs: Inputs::new(folder.join("inputs/bench").join(&label), files),
            commands,
            kept: Some(folder.join("bench").join(&label)),
            label,
        }
    }
}

fn pkg_config_file(recipe: &str) -> String {
    format!("lib/pkgconfig/{recipe}.pc")
}
