//! The steps that turn the library into the headers of `cgpu-inline`.

use std::collections::HashSet;

use anyhow::Result;

use crate::config::{Entrypoint, RECIPES, Vendor};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Files};
use crate::library::{Interface, LibraryPlan, NO_OPTIMISER};
use crate::select::Class;
use crate::{headers, inline};

/// The two headers of a translation, each with whether the host has its functions too.
const CODE_PARTS: [(&str, bool); 2] = [("code", false), ("portable code", true)];

pub struct InlinePlan {
    pub files: Inputs,
    /// Files with a line for each function that the headers should have and lack.
    pub notes: Inputs,
    /// The lists that `offered` reads.
    pub lists: Inputs,
}

/// `images` has the generic image of each class.
pub fn add_steps(graph: &mut Graph, plan: LibraryPlan, images: &[(Class, StepId)]) -> InlinePlan {
    let (interface, folder) = (&plan.library.interface, &RECIPES.get("cgpu-inline").include);
    let [mut code, mut lists, mut notes] = [(); 3].map(|()| Inputs::default());
    let mut vendors = Vec::new();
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
        for (part, on_host) in CODE_PARTS {
            let path = headers::inline_code_path(*vendor, on_host);
            code = code.part(&format!("{folder}/{path}"), translation, part);
        }
        vendors.push(*vendor);
        lists = lists.part(triple, translation, "offered");
        notes = notes.part(triple, translation, "notes");
    }
    let headers = Step::function(
        "inline/headers",
        "the headers of cgpu-inline",
        lists.clone(),
        (interface.clone(), folder, vendors),
        |(interface, folder, vendors), lists| {
            let offered = offered(interface, lists)?;
            headers::inline(folder, &interface.headers, &offered, vendors, &interface.by_hand)
        },
    );
    InlinePlan { files: Inputs::default().output("", graph.add(headers)).and(code), notes, lists }
}

/// The functions that host code gets too have their own header, which few programs read.
fn translate(interface: &Interface, vendor: Vendor, triple: &str, text: &[u8]) -> Result<Files> {
    let source = inline::read(std::str::from_utf8(text)?, &headers::operations(vendor));
    let note = |(name, reason): &(String, String)| {
        format!(
            "cgpu-inline lacks `{name}`, since for {triple} {reason}. The other recipes have it\n"
        )
    };
    let (mut parts, mut offered, mut notes) = (Files::new(), Vec::new(), String::new());
    for (part, on_host) in CODE_PARTS {
        let mut wanted = interface.functions();
        wanted.retain(|it| it.on_host == on_host && inline::is_wanted(it, &interface.headers));
        let translation = inline::translate(&source, &wanted, &interface.linked_only_symbols);
        let code = headers::inline_code(vendor, on_host, Some(&translation.text))?;
        parts.insert(part.to_owned(), code);
        offered.extend(translation.offered);
        notes.extend(translation.refused.iter().map(note));
    }
    parts.insert("offered".to_owned(), files::bytes(offered.join("\n")));
    parts.insert("notes".to_owned(), files::bytes(notes));
    Ok(parts)
}

/// The functions that the headers have, which are those in every vendor's list.
pub fn offered<'a>(interface: &'a Interface, lists: &Files) -> Result<Vec<&'a Entrypoint>> {
    let mut offered = interface.functions();
    for list in lists.values() {
        let names: HashSet<_> = std::str::from_utf8(list)?.lines().collect();
        offered.retain(|entrypoint| names.contains(&*entrypoint.name));
    }
    Ok(offered)
}
