//! The steps from a user's library to its own archive for nvcc, which nvlink joins to ours.

use std::collections::BTreeMap;

use anyhow::Result;

use super::request::NvccRequest;
use super::steps::{archive, llc, math, ptx_names};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};
use crate::formats::symbols::Module;
use crate::formats::{ptx, ptx_adapter};
use crate::headers::PublicHeaders;
use crate::library::UserPlan;
use crate::toolchain::Tool;

/// `image` is the library's for `request.generic`, and `base` is ours.
pub fn add_user_steps(
    graph: &mut Graph,
    plan: UserPlan,
    request: &NvccRequest,
    image: StepId,
    base: StepId,
) -> Result<Inputs> {
    let (name, toolchain) = (&plan.library.name, plan.base.toolchain);
    // Our archive lacks the math functions, so it takes its own copy of those that it calls.
    let link = toolchain.command(Tool::Link)?.flags("--only-needed --internalize image math.bc");
    let inline = toolchain.command(Tool::Opt)?.arg("-passes=cgscc(inline),globaldce");
    let commands = vec![
        link.writes(".linked.bc"),
        inline.reads(".linked.bc").writes(".bc"),
        llc(toolchain)?.reads(".bc").output(),
    ];
    let inputs = Inputs::default().output("image", image);
    let math = math_alone(graph, plan, base)?;
    let generated = graph.add(Step::commands(
        format!("libraries/{name}/nvcc/generated.ptx"),
        format!("PTX of {name} for nvcc"),
        inputs.clone().output("math.bc", math),
        commands,
    ));
    let declarations = plan.declarations(graph, &request.generic.class());
    let adapted = graph.add(Step::function(
        format!("libraries/{name}/nvcc/adapted.ptx"),
        format!("the names in the PTX of {name}"),
        inputs.output("ptx", generated).output("headers.i", declarations),
        (plan.library.headers.clone(), ptx_names(plan.base)),
        |(headers, names), files| adapt(headers, names.clone(), files),
    ));
    Ok(archive(graph, toolchain, request, name, adapted))
}

fn math_alone(graph: &mut Graph, plan: UserPlan, base: StepId) -> Result<StepId> {
    let list: String = math(plan.base).iter().map(|name| format!("{name}\n")).collect();
    let inputs = Inputs::default().output("whole.bc", base).file("kept", files::bytes(list));
    let trim = plan.base.toolchain.command(Tool::Opt)?;
    let trim = trim.flags("-passes=internalize,globaldce -internalize-public-api-file=kept");
    let trim = trim.arg("whole.bc").output();
    Ok(graph.add(Step::commands("nvcc/math.bc", "the math for nvcc", inputs, vec![trim])))
}

/// Gives our functions the `names` that they have in our archive, and puts an adapter before each of
/// the library's that nvcc calls in another way than LLVM does.
fn adapt(
    headers: &PublicHeaders,
    mut names: BTreeMap<String, String>,
    files: &Files,
) -> Result<Bytes> {
    let module = Module::of(&files["image"])?.unwrap_or_default();
    let mut adapted = headers.functions(&String::from_utf8_lossy(&files["headers.i"]), &module);
    adapted.retain(|_, function| function.is_variadic || !function.lists.is_empty());
    adapted.retain(|name, _| module.defined().any(|it| it.name == *name));
    names.extend(adapted.keys().map(|name| (name.clone(), format!("__cgpu_packed_{name}"))));
    let mut ptx = ptx::finish(std::str::from_utf8(&files["ptx"])?, &names);
    for (name, function) in &adapted {
        ptx += &ptx_adapter::adapter(&ptx, name, &names[name], function)?;
    }
    Ok(files::bytes(ptx))
}
