//! The steps that compile a user's library. Each source is compiled alone, once for a class of
//! processors, so its `static` names and its macros are its own.

use super::contents::UserLibrary;
use super::{fitness, links};
use crate::config::Matrix;
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
use crate::formats::linkage;
use crate::library::checks::{CODE, generate_code, tried_processors};
use crate::library::flags::{self, NO_OPTIMISER};
use crate::library::mends;
use crate::library::plan::{LibraryPlan, image_name};
use crate::select::{Class, Target};

/// Where a step has our files, beside the user's.
const OUR_HEADERS: &str = ".cgpu/include";
const OUR_IMAGE: &str = ".cgpu/image";
const ALL_HEADERS: &str = ".cgpu/headers.c";

/// So that a source which records when it was built gives the same bytes each time.
const FIXED_TIME: [&str; 4] = [
    "-Wno-builtin-macro-redefined",
    "-D__DATE__=\"Jan  1 2000\"",
    "-D__TIME__=\"00:00:00\"",
    "-D__TIMESTAMP__=\"Sat Jan  1 00:00:00 2000\"",
];

/// For a GPU, Clang inlines functions eleven times as large as for a CPU, and for AMD any that is given
/// a local variable's address. A library would grow several times over, so it gets about a CPU's limits.
const LESS_INLINING: &str = "-mllvm -inline-threshold=20 -mllvm -amdgpu-inline-arg-alloca-cost=0";

/// Each method adds steps to a graph.
#[derive(Clone, Copy)]
pub struct UserPlan<'a> {
    pub base: LibraryPlan<'a>,
    pub library: &'a UserLibrary,
}

impl UserPlan<'_> {
    /// The whole library for `target`: bitcode for a GPU, and an object for the host.
    pub fn image(&self, graph: &mut Graph, target: &Target) -> StepId {
        let generic = self.generic_image(graph, &target.class());
        let image = match target {
            Target::Exact { .. } => {
                self.base.link(graph, target, &self.library.label(target), &[generic])
            }
            Target::Any(_) => generic,
        };
        graph.artifact(image)
    }

    /// Generates each source's machine code, as `check_code` does for our components.
    pub fn check_code(&self, graph: &mut Graph, targets: &[Target], matrix: &Matrix) {
        for (target, processor) in tried_processors(self.base.toolchain, targets, matrix, false) {
            let class = target.class();
            for (path, bitcode) in self.sources(graph, &class) {
                // The check of the sources comes first, since it has the plainer words for a fault.
                let inputs = Inputs::default().output("checked", self.check_sources(graph, &class));
                let name = self.name(&class, &format!("code/{}/{path}.s", target.label()));
                let (what, inputs) =
                    (format!("{path} of {}", self.library.name), inputs.output(CODE, bitcode));
                // At -O0, AMD's back end fails on code that any link compiles, such as an array of three.
                graph.add(generate_code(
                    self.base.toolchain,
                    &processor,
                    "-O1",
                    name,
                    &what,
                    inputs,
                ));
            }
        }
    }

    /// The public headers, preprocessed as a program for `class` would see them.
    pub fn declarations(&self, graph: &mut Graph, class: &Class) -> StepId {
        let headers = &self.library.headers;
        let includes = headers
            .listed
            .values()
            .flat_map(|it| ["-include".to_owned(), format!("./{}", it.path)]);
        let preprocess = self.clang(class).args(includes).flags("-w -E").arg(ALL_HEADERS).output();
        let inputs = self.inputs(graph, &headers.files).file(ALL_HEADERS, files::bytes(""));
        let label = format!("the headers of {}", self.library.name);
        let step = Step::commands(self.name(class, "headers.i"), label, inputs, vec![preprocess]);
        graph.add(step.verb("Scanning"))
    }

    /// What the public headers name is weak and hidden, as in our images. The rest is internal, so
    /// that it can clash with nothing.
    fn generic_image(&self, graph: &mut Graph, class: &Class) -> StepId {
        let target = Target::Any(class.clone());
        let label = self.library.label(&target);
        if let Some(image) = graph.find(&image_name(&target, &label)) {
            return image;
        }
        let parts: Vec<_> = self.sources(graph, class).into_iter().map(|(_, it)| it).collect();
        let (link, inputs) = self.base.linking(&target, &parts);
        let inputs = inputs.output("checked", self.check_sources(graph, class));
        let link = link.flags("-emit-llvm -S").output();
        let linked = Step::commands(self.name(class, "linked.ll"), &label, inputs, vec![link]);
        let inputs = Inputs::default()
            .output("linked.ll", graph.add(linked.verb("Linking")))
            .output("headers.i", self.declarations(graph, class));
        let restricted = graph.add(Step::function(
            self.name(class, "restricted.ll"),
            format!("the symbols of {label}"),
            inputs,
            self.library.headers.clone(),
            |headers, files| {
                let public = headers.words(&String::from_utf8_lossy(&files["headers.i"]));
                let module = std::str::from_utf8(&files["linked.ll"])?;
                Ok(files::bytes(linkage::restrict(module, |name| public.contains(name))))
            },
        ));
        graph.add(self.assemble(class, image_name(&target, &label), &label, restricted))
    }

    /// The optimised bitcode of each.
    fn sources(&self, graph: &mut Graph, class: &Class) -> Vec<(&str, StepId)> {
        let sources = self.library.sources.iter();
        sources.map(|(path, files)| (&**path, self.source(graph, class, path, files))).collect()
    }

    /// For a GPU it goes by way of text, which is checked and mended.
    fn source(&self, graph: &mut Graph, class: &Class, path: &str, files: &Files) -> StepId {
        let name = |ending| self.name(class, &format!("sources/{path}.{ending}"));
        if let Some(step) = graph.find(&name("bc")) {
            return step;
        }
        let label = format!("{path} of {} for {}", self.library.name, class.folder());
        let inputs = self.inputs(graph, files);
        let compile = |ending, clang: Command| {
            let clang = clang.args(&self.library.flags).flags("-emit-llvm -x c");
            let clang = clang.arg(format!("./{path}")).output().cacheable();
            Step::commands(name(ending), &label, inputs, vec![clang])
        };
        let Some(vendor) = class.vendor() else {
            return graph.add(compile("bc", self.clang(class).arg("-c")));
        };
        let clang = self.clang(class).args(fitness::marks()).flags(LESS_INLINING).arg("-S");
        let inputs = Inputs::default().output("text", graph.add(compile("ll", clang)));
        let settings = (path.to_owned(), vendor);
        let mend =
            Step::function(name("mended"), &label, inputs, settings, |(path, vendor), it| {
                let module = std::str::from_utf8(&it["text"])?;
                fitness::check(path, module, *vendor)?;
                Ok(files::bytes(mends::apply(module, *vendor)))
            });
        let mended = graph.add(mend.verb("Checking"));
        graph.add(self.assemble(class, name("bc"), &label, mended).verb("Writing"))
    }

    /// From textual IR to bitcode for a GPU, or to an object for the host.
    fn assemble(&self, class: &Class, name: String, label: &str, text: StepId) -> Step {
        let write = flags::for_target(self.base.toolchain, &Target::Any(class.clone()));
        let write = write.flags(NO_OPTIMISER).flags("-Wno-unused-command-line-argument -c text.ll");
        Step::commands(name, label, Inputs::default().output("text.ll", text), vec![write.output()])
    }

    fn check_sources(&self, graph: &mut Graph, class: &Class) -> StepId {
        let name = self.name(class, "checked");
        graph.find(&name).unwrap_or_else(|| {
            let base = self.base.image(graph, &Target::Any(class.clone()));
            let sources = self.sources(graph, class).into_iter();
            let inputs = sources.fold(Inputs::default(), |all, (path, it)| all.output(path, it));
            let label = format!("{} for {}", self.library.name, class.folder());
            let check =
                Step::function(name, label, inputs.output(OUR_IMAGE, base), (), |(), files| {
                    let mut sources = files.clone();
                    sources.remove(OUR_IMAGE);
                    links::check(&sources, &files[OUR_IMAGE])
                });
            graph.add(check.verb("Checking"))
        })
    }

    fn clang(&self, class: &Class) -> Command {
        flags::for_target(self.base.toolchain, &Target::Any(class.clone()))
            .flags("-fvisibility=hidden -ffile-compilation-dir=. -nostdlibinc")
            .args(["-isystem", OUR_HEADERS])
            .args(FIXED_TIME)
            .args(&self.library.public_flags)
            .tracks_includes()
    }

    fn inputs(&self, graph: &mut Graph, files: &Files) -> Inputs {
        Inputs::of(files.clone()).output(OUR_HEADERS, self.base.headers(graph))
    }

    fn name(&self, class: &Class, file: &str) -> String {
        format!("libraries/{}/{}/{file}", self.library.name, class.folder())
    }
}
