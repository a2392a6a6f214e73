//! The files that a user's library adds to a package, and the step that makes each.

use anyhow::Result;

use super::nvcc::{self, NvccRequest};
use super::{archives, pkg_config};
use crate::config::{Entrypoint, VendorForm};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::formats::symbols::Module;
use crate::headers::Compiled;
use crate::library::UserPlan;
use crate::select::{self, Target};

/// `image_of` gives the step of an image, ours or the library's, by its label.
pub fn add_steps(
    graph: &mut Graph,
    plan: UserPlan,
    targets: &[Target],
    nvcc: Option<&NvccRequest>,
    image_of: impl Fn(String) -> StepId,
) -> Result<Inputs> {
    let (name, own) = (&plan.library.name, |target: &Target| image_of(plan.library.label(target)));
    let include = format!("include/cgpu-libraries/{name}");
    let first = Target::Any(targets[0].class());
    let mut files = Inputs::default().output(&include, headers(graph, plan, &first, own(&first)));

    // For direct programs.
    for class in select::classes(targets) {
        let path = format!("lib/{}/lib{name}.a", class.folder());
        files = files.and(archives::plain(graph, &path, &[(name, own(&Target::Any(class)))]));
    }

    // For offloading programs. No archive has the name of the host's own copy of the library.
    let members: Vec<_> =
        targets.iter().filter(|it| !it.is_host()).map(|it| (it, own(it))).collect();
    if !members.is_empty() {
        files = files
            .and(archives::fat(graph, &format!("lib/lib{name}-gpu.a"), &members))
            .files(pkg_config::of_user_library(plan.library, &include, nvcc.is_some()));
    }
    if let Some(request) = nvcc {
        let (image, base) = (own(&request.generic), image_of(request.generic.label()));
        files = files.and(nvcc::add_user_steps(graph, plan, request, image, base)?);
    }
    Ok(files)
}

fn headers(graph: &mut Graph, plan: UserPlan, target: &Target, image: StepId) -> StepId {
    let declarations = plan.declarations(graph, &target.class());
    graph.add(Step::function(
        format!("libraries/{}/include", plan.library.name),
        format!("the wrappers of {}", plan.library.name),
        Inputs::default().output("image", image).output("headers.i", declarations),
        (plan.library.headers.clone(), plan.base.library.interface.clone()),
        |(headers, interface), files| {
            let module = &Module::of(&files["image"])?.unwrap_or_default();
            let is_called =
                |it: &Entrypoint| module.symbols.iter().any(|own| own.name == it.symbol);
            let allocates = interface.entrypoints.iter().filter(|it| allocates(it)).any(is_called);
            let preprocessed = &String::from_utf8_lossy(&files["headers.i"]);
            headers.with_wrappers(&interface.headers, &Compiled { preprocessed, module, allocates })
        },
    ))
}

/// Whether, under nvcc, a file that calls it gets the default heap.
fn allocates(it: &Entrypoint) -> bool {
    it.vendor == Some(VendorForm::Replace) && it.symbol != it.name && !it.only_releases
}
