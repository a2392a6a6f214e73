//! The steps that turn the library into the headers of `cgpu-inline`.

use std::collections::HashSet;

use anyhow::Result;

use crate::config::{RECIPES, Vendor};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
use crate::library::{Interface, LibraryPlan, NO_OPTIMISER};
use crate::select::Class;
use crate::{headers, inline};

pub struct InlinePlan {
    pub files: Inputs,
    /// Files with a line for each function that the headers should have and lack.
    pub notes: Inputs,
}

/// `images` has the generic image of each class.
pub fn add_steps(graph: &mut Graph, plan: LibraryPlan, images: &[(Class, StepId)]) -> InlinePlan {
    let (interface, folder) = (&plan.library.interface, &RECIPES.get("cgpu-inline").include);
    let [mut code, mut offered, mut notes] = [(); 3].map(|()| Inputs::default());
    for (class, image) in images {
        let Class::Gpu { vendor, triple } = class else { continue };
        let print = plan.toolchain.bare_clang().arg(format!("--target={triple}"));
        let print = print.flags(NO_OPTIMISER).flags("-nogpulib -S -emit-llvm image.bc");
        let text = Step::commands(
            format!("inline/{triple}.ll"),
            format!("IR for {triple}"),
            Inputs::default().output("image.bc", *image),
            vec![print.output()],
        );
        let text = graph.add_artifact(text.verb("Printing"));
        let translation = Step::function(
            format!("inline/{triple}"),
            format!("C++ for {triple}"),
            Inputs::default().output("image.ll", text),
            (interface.clone(), *vendor, triple.clone()),
            |(interface, vendor, triple), files| {
                translate(interface, *vendor, triple, &files["image.ll"])
            },
        );
        let translation = graph.add(translation);
        code = code.part(
            &format!("{folder}/{}", headers::inline_code_path(*vendor)),
            translation,
            "code",
        );
        offered = offered.part(triple, translation, "offered");
        notes = notes.part(triple, translation, "notes");
    }
    let headers = Step::function(
        "inline/headers",
        "the headers of cgpu-inline",
        offered,
        (interface.clone(), folder),
        |(interface, folder), offered| write_headers(interface, folder, offered),
    );
    InlinePlan { files: Inputs::default().output("", graph.add(headers)).and(code), notes }
}

fn translate(interface: &Interface, vendor: Vendor, triple: &str, text: &[u8]) -> Result<Files> {
    let wanted: Vec<_> = interface.entrypoints.iter().filter(|it| inline::is_wanted(it)).collect();
    let translation = inline::translate(
        std::str::from_utf8(text)?,
        &headers::operations(vendor),
        &wanted,
        &interface.linked_only_symbols,
    );
    let note = |(name, reason): &(String, String)| {
        format!(
            "cgpu-inline lacks `{name}`, since for {triple} {reason}. The other recipes have it\n"
        )
    };
    let parts = [
        ("code", headers::inline_code(vendor, Some(&translation.text))?),
        ("offered", files::bytes(translation.offered.join("\n"))),
        ("notes", files::bytes(translation.refused.iter().map(note).collect::<String>())),
    ];
    Ok(parts.map(|(name, content)| (name.to_owned(), content)).into())
}

/// They have the functions that are in every vendor's list.
fn write_headers(interface: &Interface, folder: &str, lists: &Files) -> Result<Files> {
    let mut offered = interface.functions();
    for list in lists.values() {
        let names: HashSet<_> = std::str::from_utf8(list)?.lines().collect();
        offered.retain(|entrypoint| names.contains(&*entrypoint.name));
    }
    headers::inline(folder, &interface.headers, &offered, &interface.by_hand)
}
