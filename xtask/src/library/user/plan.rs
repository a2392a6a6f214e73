//! The steps that compile a user's library. Each source is compiled alone, once for a class of
//! processors, so its `static` names and its macros are its own.

use super::contents::UserLibrary;
use super::{fitness, links};
use crate::config::{Matrix, Vendor};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
use crate::formats::linkage;
use crate::library::checks::{CODE, generate_code, tried_processors};
use crate::library::flags::{self, NO_OPTIMISER};
use crate::library::plan::{LibraryPlan, image_name};
use crate::select::{Class, Target};

/// Where a step has our files, beside the user's.
const OURS: &str = ".cgpu/";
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

/// On AMD, LLVM 19's optimiser for OpenMP makes a zero of this, which is the first variable's address.
const NULL_ON_THE_STACK: &str = "addrspacecast (ptr null to ptr addrspace(5))";
const ITS_VALUE: &str = "inttoptr (i32 -1 to ptr addrspace(5))";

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
                // Those checks come first, since they have the plainer words for a fault.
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
                let module = linkage::restrict(module, |name| public.contains(name));
                Ok(files::bytes(module.replace(NULL_ON_THE_STACK, ITS_VALUE)))
            },
        ));
        let write = flags::for_target(self.base.toolchain, &target).flags(NO_OPTIMISER);
        let write = write.flags("-Wno-unused-command-line-argument -c library.ll").output();
        let inputs = Inputs::default().output("library.ll", restricted);
        graph.add(Step::commands(image_name(&target, &label), label, inputs, vec![write]))
    }

    /// The optimised bitcode of each.
    fn sources(&self, graph: &mut Graph, class: &Class) -> Vec<(&str, StepId)> {
        let mut all = Vec::new();
        for (path, files) in &self.library.sources {
            let name = self.name(class, &format!("sources/{path}.bc"));
            let step = graph.find(&name).unwrap_or_else(|| {
                let marks = class.vendor().map(|_| fitness::marks()).unwrap_or_default();
                let compile = self.clang(class).args(marks).args(&self.library.flags);
                let compile = compile.flags("-emit-llvm -c -x c").arg(format!("./{path}"));
                let (label, inputs) = (self.label(class, path), self.inputs(graph, files));
                graph.add(Step::commands(name, label, inputs, vec![compile.output().cacheable()]))
            });
            all.push((path.as_str(), step));
        }
        all
    }

    fn check_sources(&self, graph: &mut Graph, class: &Class) -> StepId {
        let name = self.name(class, "checked");
        graph.find(&name).unwrap_or_else(|| {
            let base = self.base.image(graph, &Target::Any(class.clone()));
            let mut inputs = Inputs::default().output(OUR_IMAGE, base);
            for (path, bitcode) in self.sources(graph, class) {
                inputs = inputs.output(path, bitcode);
                if let Some(vendor) = class.vendor() {
                    let fit = self.check_fitness(graph, class, vendor, path, bitcode);
                    inputs = inputs.output(&format!("{OURS}fit/{path}"), fit);
                }
            }
            let check = Step::function(
                name,
                format!("{} for {}", self.library.name, class.folder()),
                inputs,
                (),
                |(), files| {
                    let mut sources = files.clone();
                    sources.retain(|path, _| !path.starts_with(OURS));
                    links::check(&sources, &files[OUR_IMAGE])
                },
            );
            graph.add(check.verb("Checking"))
        })
    }

    fn check_fitness(
        &self,
        graph: &mut Graph,
        class: &Class,
        vendor: Vendor,
        path: &str,
        bitcode: StepId,
    ) -> StepId {
        let print = flags::for_target(self.base.toolchain, &Target::Any(class.clone()));
        let print = print.flags(NO_OPTIMISER).flags("-w -emit-llvm -S").arg(CODE).output();
        let (name, label) = (self.name(class, &format!("sources/{path}")), self.label(class, path));
        let inputs = Inputs::default().output(CODE, bitcode);
        let text = Step::commands(format!("{name}.ll"), &label, inputs, vec![print]);
        let inputs = Inputs::default().output("text", graph.add(text.verb("Scanning")));
        let settings = (path.to_owned(), vendor);
        let check = Step::function(name + ".fit", label, inputs, settings, |(path, vendor), it| {
            fitness::check(path, std::str::from_utf8(&it["text"])?, *vendor)
        });
        graph.add(check.verb("Checking"))
    }

    fn clang(&self, class: &Class) -> Command {
        flags::for_target(self.base.toolchain, &Target::Any(class.clone()))
            .flags("-fvisibility=hidden -ffile-compilation-dir=. -nostdlibinc")
            .args(["-isystem", OUR_HEADERS])
            .args(FIXED_TIME)
            // LLVM 19's AMD back end fails on a tail call through a pointer that differs between lanes.
            .args((class.vendor() == Some(Vendor::Amd)).then_some("-fno-optimize-sibling-calls"))
            .args(&self.library.public_flags)
            .tracks_includes()
    }

    fn inputs(&self, graph: &mut Graph, files: &Files) -> Inputs {
        Inputs::of(files.clone()).output(OUR_HEADERS, self.base.headers(graph))
    }

    fn label(&self, class: &Class, path: &str) -> String {
        format!("{path} of {} for {}", self.library.name, class.folder())
    }

    fn name(&self, class: &Class, file: &str) -> String {
        format!("libraries/{}/{}/{file}", self.library.name, class.folder())
    }
}
