//! The steps that compile the library: each component once for a class of processors, and from
//! those an image for each target.

use std::path::Path;

use super::contents::{Library, STARTUP_SOURCE};
use super::flags::{self, NO_OPTIMISER};
use super::statics;
use super::units::{UNIT_SOURCE, Unit};
use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files;
use crate::select::{Class, Target};
use crate::toolchain::Toolchain;

/// The function of units/member.c, which is no part of the library.
pub const PROCESSOR_MARK: &str = "__cgpu_processor";

/// A library and the Clang that compiles it. Each method adds steps to a graph.
#[derive(Clone, Copy)]
pub struct LibraryPlan<'a> {
    pub library: &'a Library,
    pub toolchain: &'a Toolchain,
}

impl LibraryPlan<'_> {
    /// It has its own part of the cache, so that going back to another Clang or choice of functions
    /// rebuilds nothing.
    pub fn new_graph(&self, cache: &Path) -> Graph {
        let name = format!("clang-{}-{}", self.toolchain.version(), self.library.choice);
        Graph::new(cache.join(name))
    }

    /// Clang with every flag that the library's sources need for `target`.
    pub fn compile(&self, target: &Target) -> Command {
        flags::compile(self.library, self.toolchain, target)
    }

    /// A folder with the headers of direct programs and of the library's own sources.
    pub fn headers(&self, graph: &mut Graph) -> StepId {
        graph.find("include").unwrap_or_else(|| {
            graph.add(Step::function(
                "include",
                "the library's headers",
                Inputs::default(),
                self.library.interface.clone(),
                |interface, _| interface.direct_headers(),
            ))
        })
    }

    /// The whole library for `target`: bitcode for a GPU, and an object for the host.
    pub fn image(&self, graph: &mut Graph, target: &Target) -> StepId {
        let image = self.linked(graph, target);
        graph.artifact(image)
    }

    /// The host's image, built with more flags for a test.
    pub fn instrumented(&self, graph: &mut Graph, name: &str, more: &[&str]) -> StepId {
        let host = Target::Any(Class::Host);
        let compile = |unit| self.compile_unit(graph, unit, &host, name, more);
        let parts: Vec<_> = self.library.units.iter().map(compile).collect();
        self.link(graph, &host, name, &parts)
    }

    /// An object with the functions that the host code of offloading programs gets, if there are any.
    pub fn host_functions(&self, graph: &mut Graph) -> Option<StepId> {
        const NAME: &str = "host-code";
        let host = Target::Any(Class::Host);
        let compile = |unit| self.compile_unit(graph, unit, &host, NAME, &[]);
        let parts: Vec<_> = self.library.host_units.iter().map(compile).collect();
        let object = (!parts.is_empty()).then(|| self.link(graph, &host, NAME, &parts));
        object.map(|it| graph.artifact(it))
    }

    /// The crt1.o of direct programs.
    pub fn startup(&self, graph: &mut Graph, class: &Class) -> StepId {
        let inputs =
            Inputs::of(self.library.startup.clone()).output("include", self.headers(graph));
        let compile = self.compile(&Target::Any(class.clone())).tracks_includes();
        let compile = compile.args(flags::for_startup(class));
        let compile = compile.args(["-c", STARTUP_SOURCE]).output().cacheable();
        let folder = class.folder();
        let (name, label) = (format!("startup/{folder}.o"), format!("crt1.o for {folder}"));
        graph.add_artifact(Step::commands(name, label, inputs, vec![compile]))
    }

    /// The optimised bitcode of `unit` that goes into the image of `target`.
    pub(super) fn component(&self, graph: &mut Graph, unit: &Unit, target: &Target) -> StepId {
        let target = compiled_for(unit, target);
        self.compile_unit(graph, unit, &target, &short_name(&target), &[])
    }

    fn linked(&self, graph: &mut Graph, target: &Target) -> StepId {
        if let Some(image) = graph.find(&image_name(target, &target.label())) {
            return image;
        }
        let units = &self.library.units;
        let parts: Vec<_> = match target {
            // One file is read faster than its parts, and all of a class then share that link.
            Target::Exact { .. } if units.iter().all(|unit| !unit.per_processor) => {
                vec![self.linked(graph, &Target::Any(target.class()))]
            }
            _ => {
                let parts = units.iter().map(|unit| self.component(graph, unit, target)).collect();
                self.check_statics(graph, target);
                parts
            }
        };
        self.link(graph, target, &target.label(), &parts)
    }

    fn compile_unit(
        &self,
        graph: &mut Graph,
        unit: &Unit,
        target: &Target,
        short_name: &str,
        more: &[&str],
    ) -> StepId {
        let name = format!("components/{short_name}/{}.bc", unit.name);
        graph.find(&name).unwrap_or_else(|| {
            let compile = self.unit_command(unit, target).args(more).flags("-emit-llvm -c");
            let (label, inputs) =
                (format!("{} for {short_name}", unit.name), self.unit_inputs(graph, unit));
            graph.add(Step::commands(name, label, inputs, vec![compile.output().cacheable()]))
        })
    }

    pub(super) fn link(
        &self,
        graph: &mut Graph,
        target: &Target,
        label: &str,
        parts: &[StepId],
    ) -> StepId {
        let (command, inputs) = self.linking(target, parts);
        let command = command.arg("-c").output();
        graph.add(Step::commands(image_name(target, label), label, inputs, vec![command]))
    }

    /// A compiler cache must not answer this, since it does not see the bitcode that is linked in.
    pub(super) fn linking(&self, target: &Target, parts: &[StepId]) -> (Command, Inputs) {
        let start = match target {
            Target::Exact { .. } => include_str!("../../units/member.c"),
            Target::Any(_) => "",
        };
        let mut inputs = Inputs::default().file("cgpu.c", files::bytes(start));
        let mut command = flags::for_target(self.toolchain, target).flags(NO_OPTIMISER);
        for (index, part) in parts.iter().enumerate() {
            let file = format!("part-{index}.bc");
            command = command.args(flags::linking(target, &file));
            inputs = inputs.output(&file, *part);
        }
        (command.arg("cgpu.c"), inputs)
    }

    fn check_statics(&self, graph: &mut Graph, target: &Target) {
        let mut lists = Inputs::default();
        for unit in &self.library.units {
            lists =
                lists.output(&unit.name, self.statics_of(graph, unit, &compiled_for(unit, target)));
        }
        let short = short_name(target);
        let (name, label) =
            (format!("checks/statics/{short}"), format!("the variables for {short}"));
        let check = Step::function(name, label, lists, (), |(), it| statics::check_library(it));
        graph.add(check.verb("Checking"));
    }

    /// Macros and `#if` decide what is declared, so it reads the preprocessor's output.
    fn statics_of(&self, graph: &mut Graph, unit: &Unit, target: &Target) -> StepId {
        let short_name = short_name(target);
        let stem = format!("components/{short_name}/{}", unit.name);
        graph.find(&format!("{stem}.statics")).unwrap_or_else(|| {
            let label = format!("{} for {short_name}", unit.name);
            let preprocess = self.unit_command(unit, target).flags("-w -E").output();
            let inputs = self.unit_inputs(graph, unit);
            let text = Step::commands(format!("{stem}.i"), &label, inputs, vec![preprocess]);
            let inputs = Inputs::default().output("text", graph.add(text.verb("Scanning")));
            let check = Step::function(
                format!("{stem}.statics"),
                label,
                inputs,
                unit.seen_together.clone(),
                |together, files| statics::check_component(&files["text"], together),
            );
            graph.add(check.verb("Checking"))
        })
    }

    fn unit_command(&self, unit: &Unit, target: &Target) -> Command {
        self.compile(target).args(&unit.flags).tracks_includes().arg(UNIT_SOURCE)
    }

    fn unit_inputs(&self, graph: &mut Graph, unit: &Unit) -> Inputs {
        Inputs::of(unit.files.clone()).output("include", self.headers(graph))
    }
}

/// What `unit` is compiled for, to go into the image of `target`.
fn compiled_for(unit: &Unit, target: &Target) -> Target {
    if unit.per_processor { target.clone() } else { Target::Any(target.class()) }
}

/// A processor's name, or a class's.
fn short_name(target: &Target) -> String {
    match target {
        Target::Exact { id, .. } => id.clone(),
        Target::Any(class) => class.folder().to_owned(),
    }
}

pub(super) fn image_name(target: &Target, label: &str) -> String {
    format!("images/{label}.{}", if target.is_host() { "o" } else { "bc" })
}
