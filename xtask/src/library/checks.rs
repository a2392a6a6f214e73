//! Checks that the library is fit to ship: each image stands alone and can clash with nothing, and
//! a back end can compile its code.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::contents::Library;
use super::flags::NO_OPTIMISER;
use super::plan::LibraryPlan;
use crate::config::{Entrypoint, Matrix, Processor, VENDORS};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::formats::symbols::Module;
use crate::select::{self, Target};
use crate::toolchain::Toolchain;

/// The prefix of the library's own symbols.
const PRIVATE_PREFIX: &str = "__cgpu_";

pub(super) const CODE: &str = "component.bc";

pub fn check_symbols(graph: &mut Graph, library: &Library, target: &Target, image: StepId) {
    let label = target.label();
    let step = Step::function(
        format!("checks/symbols/{label}"),
        format!("the symbols of {label}"),
        Inputs::default().output("image", image),
        (label, library.interface.clone()),
        |(label, interface), files| {
            check_image(&files["image"], &interface.entrypoints)
                .with_context(|| format!("the library for {label} is not fit to ship"))
        },
    );
    graph.add(step.verb("Checking"));
}

/// Generates machine code, which fails on an intrinsic that the back end cannot select.
pub fn check_code(graph: &mut Graph, plan: LibraryPlan, targets: &[Target], matrix: &Matrix) {
    for unit in &plan.library.units {
        for (target, processor) in
            tried_processors(plan.toolchain, targets, matrix, unit.per_processor)
        {
            let name = format!("checks/code/{}/{}.s", target.label(), unit.name);
            let inputs = Inputs::default().output(CODE, plan.component(graph, unit, target));
            graph.add(generate_code(plan.toolchain, &processor, "-O0", name, &unit.name, inputs));
        }
    }
}

/// The targets whose machine code is generated, each with the ID and the processor to do it for.
/// Processors gain and lose instructions, so code that a class shares is tried on its first and its last.
pub(super) fn tried_processors<'a>(
    toolchain: &Toolchain,
    targets: &'a [Target],
    matrix: &Matrix,
    per_processor: bool,
) -> Vec<(&'a Target, (String, Processor))> {
    let major = toolchain.version().major;
    let known = matrix.processors.iter().filter(|it| matrix.known(it, major)).map(Target::exact);
    let (known, mut tried): (Vec<_>, _) = (known.collect(), Vec::new());
    for class in select::classes(targets) {
        let own: Vec<_> = targets.iter().filter(|it| it.class() == class).collect();
        let mut processors = own.iter().filter(|it| matches!(it, Target::Exact { .. }));
        let ends = [own.first(), processors.next_back()].into_iter().flatten().copied();
        for target in if per_processor { own.clone() } else { ends.collect() } {
            // A generic image is tried on the class's oldest processor.
            let mut candidates = [target].into_iter().chain(&known);
            if let Some(Target::Exact { id, processor }) =
                candidates.find(|it| matches!(it, Target::Exact { .. }) && it.class() == class)
            {
                tried.push((target, (id.clone(), processor.clone())));
            }
        }
    }
    tried
}

/// `inputs` have the bitcode of `what` at `CODE`.
pub(super) fn generate_code(
    toolchain: &Toolchain,
    (id, processor): &(String, Processor),
    level: &str,
    name: String,
    what: &str,
    inputs: Inputs,
) -> Step {
    let generate = toolchain.bare_clang().args(processor.clang_flags(id));
    let generate = generate.arg(level).flags("-w -fno-crash-diagnostics -fno-verbose-asm -S");
    let generate = generate.flags(NO_OPTIMISER).arg(CODE).output();
    let label = format!("the machine code of {what} for {id}");
    Step::commands(name, label, inputs, vec![generate]).verb("Checking")
}

fn check_image(image: &[u8], entrypoints: &[Entrypoint]) -> Result<()> {
    let contents =
        Module::of(image)?.context("the compiler wrote neither bitcode nor an object")?;
    let defined: HashSet<_> = contents.defined().map(|symbol| symbol.name.as_str()).collect();
    if let Some(lost) = entrypoints.iter().find(|e| !defined.contains(e.symbol.as_str())) {
        bail!("it lacks `{}`\nhelp: define it in {}, for every target", lost.symbol, lost.source);
    }
    let variables = entrypoints.iter().filter(|it| it.variable).map(|it| it.name.as_str());
    let public: HashSet<_> =
        entrypoints.iter().map(|it| it.symbol.as_str()).chain(variables).collect();
    for symbol in contents
        .symbols
        .iter()
        .filter(|symbol| !VENDORS.supplied_to_the_library.contains(&symbol.name))
    {
        let name = symbol.name.as_str();
        ensure!(
            symbol.defined,
            "`{name}` is unresolved\nhelp: make it an entrypoint, or define it in a header that its users include"
        );
        ensure!(
            public.contains(name) || name.starts_with(PRIVATE_PREFIX),
            "`{name}` is not an entrypoint, and could clash with a program's own\nhelp: make it static"
        );
        ensure!(
            symbol.weak && symbol.hidden,
            "`{name}` would clash with itself when the library is linked twice\nhelp: make it weak and hidden"
        );
    }
    Ok(())
}
