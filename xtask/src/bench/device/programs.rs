//! Builds a group's source once for each side, as separate programs: all sides use the same names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::groups::{Compiler, Libc, Program};
use crate::bench::peer_source;
use crate::commands::Invocation;
use crate::config::{Processor, RECIPES, Vendor};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files::{Bytes, Files};
use crate::formats::archive;
use crate::formats::container::Image;
use crate::library::{Library, LibraryPlan};
use crate::package::{self, Ingredients, NvccRequest, PackagePlan, pkg_config};
use crate::select::Target;
use crate::toolchain::{IGNORED_VARIABLES, Tool, Toolbox, Toolchain, sdk};
use crate::tree::Tree;

const PEER_MAJOR: u32 = 19;

/// Those of its own release build for NVIDIA, less the warnings.
const PEER_FLAGS: &str = "-std=gnu++17 -O3 -DNDEBUG -DLIBC_NAMESPACE=__llvm_libc \
    -DLIBC_COPT_PUBLIC_PACKAGING -DLIBC_FULL_BUILD -nostdlibinc -fpie -fno-exceptions -fno-rtti \
    -fno-lax-vector-conversions -ftrivial-auto-var-init=pattern -nogpulib -fvisibility=hidden \
    -fconvergent-functions -flto --cuda-feature=+ptx63 --cuda-path=none \
    -DLIBC_ERRNO_MODE=LIBC_ERRNO_MODE_SHARED -DLIBC_COPT_PRINTF_DISABLE_FLOAT \
    -DLIBC_COPT_PRINTF_DISABLE_INDEX_MODE -DLIBC_COPT_PRINTF_DISABLE_WRITE_INT";

struct Builder<'a> {
    plan: LibraryPlan<'a>,
    tree: &'a Tree,
    toolbox: &'a Toolbox<'a>,
    package: PackagePlan,
    cuda: &'a Path,
    processor: &'a Processor,
    /// The folder of OpenMP's runtime, or why there is none.
    openmp: Result<PathBuf, String>,
}

/// The programs by name, and the reason for each that this tree or this machine cannot give.
pub fn build(
    invocation: &Invocation,
    arch: &str,
    programs: &[Program],
) -> Result<(Files, BTreeMap<String, String>)> {
    let (tree, toolbox) = (&invocation.tree()?, &invocation.toolbox());
    let (toolchain, matrix) = (invocation.toolchain(&tree.config)?, &tree.config.matrix);
    let targets = invocation.targets(&[arch.to_owned()], &tree.config, &toolchain)?;
    let [Target::Exact { processor: processor @ Processor { vendor: Vendor::Nvidia, .. }, .. }] =
        targets.as_slice()
    else {
        bail!(
            "the benchmark runs on one NVIDIA processor, and `{arch}` is not one\nhelp: try `--arch sm_90`"
        );
    };
    let cuda = &toolbox.cuda()?;
    let has_nvcc = programs.iter().any(|program| program.side.recipe() == Some("cgpu-nvcc"));
    let nvcc = has_nvcc
        .then(|| NvccRequest::new(&targets, "--nvcc", matrix, || toolbox.assemblers()))
        .transpose()?;
    nvcc.iter().flat_map(|nvcc| &nvcc.notes).for_each(|note| invocation.reporter.note(note));
    let engine = invocation.engine()?;
    let library = Library::read(tree, &[], true)?;

    let plan = LibraryPlan { library: &library, toolchain: &toolchain };
    let mut graph = plan.new_graph(&invocation.folders.cache);
    let images = package::compile_images(&mut graph, plan, &[], &targets, matrix);
    let package = PackagePlan::new(
        &mut graph,
        plan,
        tree,
        &Ingredients { targets: &targets, libraries: &[], images, nvcc },
    )?;
    let openmp = openmp_runtime(&toolchain, &toolbox.folder);
    let builder = Builder { plan, tree, toolbox, package, cuda, processor, openmp };
    let (mut wanted, mut skipped) = (Inputs::default(), BTreeMap::new());
    for program in programs {
        match builder.obstacle(program) {
            Some(reason) => _ = skipped.insert(program.name(), reason),
            None => wanted = wanted.output(&program.name(), builder.program(&mut graph, program)?),
        }
    }
    Ok((engine.run(&graph)?.files(&wanted), skipped))
}

fn openmp_runtime(toolchain: &Toolchain, tools_folder: &Path) -> Result<PathBuf, String> {
    let sdks = sdk::all(toolchain, tools_folder);
    let Some(runtime) = sdks.iter().find(|it| it.name == "openmp") else {
        return Err(format!("Clang {} has no OpenMP runtime for GPUs", toolchain.version()));
    };
    let missing = || format!("OpenMP's runtime is missing; run {}", runtime.cure());
    runtime.find().map(Path::to_owned).ok_or_else(missing)
}

impl Builder<'_> {
    /// A tree from an earlier release has fewer groups.
    fn obstacle(&self, program: &Program) -> Option<String> {
        let source = program.source(self.tree.layout.benchmarks);
        if !self.tree.sources.exists(&source) {
            return Some(format!("this tree has no {source}"));
        }
        self.openmp.clone().err().filter(|_| program.side.compiler == Compiler::OpenMp)
    }

    fn program(&self, graph: &mut Graph, program: &Program) -> Result<StepId> {
        let source = program.source(self.tree.layout.benchmarks);
        let inputs = Inputs::of(self.tree.sources.files([source.as_str()])?);
        let command = self.compiler(program.side.compiler).flags("-std=c++17 -O3").arg(&source);
        let (command, inputs) = match program.side.library {
            Libc::Recipe(recipe) => (
                command.arg("-DBENCH_OURS").args(self.public_flags(recipe)),
                inputs.and(self.package.files.clone()),
            ),
            Libc::Vendor => (command.arg("-DBENCH_CUDA"), inputs),
            Libc::Llvm(sources) => (
                command.flags("-DBENCH_LLVM -L. -lpeer").flags(&RECIPES.get("cgpu-cuda").compile),
                inputs.output("libpeer.a", self.llvm_libc(graph, program.group, sources)?),
            ),
        };
        let command = match (program.side.compiler, &self.openmp) {
            (Compiler::OpenMp, Ok(runtime)) => command.flags("-rpath").arg(runtime),
            _ => command
                .arg("-L")
                .arg(self.cuda.join("lib64"))
                .flags(&RECIPES.get("cgpu-cuda").language_libraries),
        };
        let (name, command) = (program.name(), command.flags("-Xlinker -s").tracks_includes());
        Ok(graph.add(Step::commands(format!("bench/{name}"), name, inputs, vec![command.output()])))
    }

    fn compiler(&self, compiler: Compiler) -> Command {
        let clang = self
            .plan
            .toolchain
            .system_clang()
            .flags("--driver-mode=g++ -Wall -Wextra -Wno-unknown-cuda-version")
            .arg(format!("--cuda-path={}", self.cuda.display()))
            .arg(format!("--offload-arch={}", self.processor.name));
        match compiler {
            Compiler::Nvcc => Command::new(&self.cuda.join("bin/nvcc"))
                .ignoring(IGNORED_VARIABLES)
                .arg(format!("-arch={}", self.processor.name)),
            Compiler::Clang => clang,
            Compiler::ClangLto => clang.flags("-foffload-lto"),
            Compiler::OpenMp => clang
                .flags(&RECIPES.get("cgpu-openmp").language_flags)
                .flags("-foffload-lto -fopenmp-offload-mandatory"),
        }
    }

    /// What `pkg-config --cflags --libs` gives for a package in the current folder.
    fn public_flags(&self, recipe: &str) -> Vec<String> {
        let pkg_config::Flags { compile, link } =
            pkg_config::flags(recipe, self.package.has_host_library);
        let text =
            format!("{compile} {link}").replace("${prefix}", ".").replace("${libdir}", "lib");
        text.split_whitespace().map(str::to_owned).collect()
    }

    /// A fat library. The peer's build generates its public headers, so ours stand in for them.
    fn llvm_libc(&self, graph: &mut Graph, group: &str, sources: &str) -> Result<StepId> {
        let (toolchain, Processor { triple, name, .. }) = (self.plan.toolchain, self.processor);
        let tree = peer_source::llvm(self.toolbox, PEER_MAJOR)?.join("libc");
        let clang = toolchain.bare_clang().arg(format!("--target={triple}")).flags(PEER_FLAGS);
        let clang = clang
            .flags("-isystem include -I")
            .arg(&tree)
            .arg("-idirafter")
            .arg(tree.join("include"));
        let (mut commands, mut link) = (Vec::new(), toolchain.command(Tool::Link)?);
        for (index, source) in sources.split_whitespace().enumerate() {
            let (source, object) = (tree.join(format!("src/{source}.cpp")), format!(".{index}.bc"));
            commands.push(clang.clone().arg("-c").arg(source).tracks_includes().writes(&object));
            link = link.reads(&object);
        }
        commands.push(link.output());
        let label = format!("{group}-llvm-libc");
        let inputs = Inputs::default().output("include", self.plan.headers(graph));
        let bitcode = graph.add(Step::commands(
            format!("bench/{label}.bc"),
            format!("{label}.bc"),
            inputs,
            commands,
        ));
        Ok(graph.add(Step::function(
            format!("bench/{label}.a"),
            format!("{label}.a"),
            Inputs::default().output("image", bitcode),
            (triple.clone(), name.clone()),
            |(triple, arch), files| {
                let image =
                    Image { triple: triple.clone(), arch: arch.clone(), content: &files["image"] };
                archive::write_fat(&[image]).map(Bytes::from)
            },
        )))
    }
}
