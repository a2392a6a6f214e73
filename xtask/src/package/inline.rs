//! The steps that turn the library into the headers of `cgpu-inline`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::{RECIPES, Vendor};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files::{self, Bytes, Files};
use crate::library::{Interface, LibraryPlan};
use crate::select::Platform;
use crate::{headers, inline};

pub struct InlinePlan {
    pub files: Inputs,
    /// For `notes`, once they are built.
    pub notes: Inputs,
}

/// What the translation of one vendor's image gives.
#[derive(Serialize, Deserialize)]
struct Translated {
    vendor: Vendor,
    code: String,
    offered: Vec<String>,
    notes: Vec<String>,
}

/// `images` has the generic image of each platform.
pub fn plan(graph: &mut Graph, plan: LibraryPlan, images: &[(Platform, StepId)]) -> InlinePlan {
    let interface = &plan.library.interface;
    let mut translations = Inputs::default();
    for (platform, image) in images {
        let Platform::Gpu { vendor, triple } = platform else { continue };
        let print = plan.toolchain.bare_clang().arg(format!("--target={triple}"));
        let print = print.flags("-nogpulib -S -emit-llvm -Xclang -disable-llvm-passes image.bc");
        let text = Step::commands(
            format!("inline/{triple}.ll"),
            format!("IR for {triple}"),
            Inputs::default().output("image.bc", *image),
            vec![print.output()],
        );
        let translation = Step::function(
            format!("inline/{triple}.json"),
            format!("C++ for {triple}"),
            Inputs::default().output("image.ll", graph.add(text.verb("Printing"))),
            (interface.clone(), *vendor, triple.clone()),
            |(interface, vendor, triple), files| {
                translate(interface, *vendor, triple, &files["image.ll"])
            },
        );
        translations = translations.output(triple, graph.add(translation));
    }
    let headers = Step::function(
        "inline/headers",
        "the headers of cgpu-inline",
        translations.clone(),
        interface.clone(),
        |interface, translations| write_headers(interface, translations),
    );
    InlinePlan { files: Inputs::default().output("", graph.add(headers)), notes: translations }
}

/// A line for each function that the headers should have and lack.
pub fn notes(translations: &Files) -> Vec<String> {
    read(translations).into_iter().flatten().flat_map(|it| it.notes).collect()
}

fn translate(interface: &Interface, vendor: Vendor, triple: &str, text: &[u8]) -> Result<Bytes> {
    let wanted: Vec<_> = interface.entrypoints.iter().filter(|it| inline::is_wanted(it)).collect();
    let translation = inline::translate(
        std::str::from_utf8(text)?,
        &headers::operations(vendor),
        &wanted,
        &interface.linked_only_symbols,
    );
    let note = |(name, reason): &(String, String)| {
        format!(
            "cgpu-inline lacks `{name}`, since for {triple} {reason}. The other recipes have it"
        )
    };
    let notes = translation.refused.iter().map(note).collect();
    let translated =
        Translated { vendor, code: translation.text, offered: translation.offered, notes };
    Ok(files::bytes(serde_json::to_vec(&translated)?))
}

/// They offer the functions that every vendor's translation has.
fn write_headers(interface: &Interface, translations: &Files) -> Result<Files> {
    let (mut offered, mut code) = (interface.functions(), BTreeMap::new());
    for translated in read(translations)? {
        offered.retain(|entrypoint| translated.offered.contains(&entrypoint.name));
        code.insert(translated.vendor, translated.code);
    }
    let folder = &RECIPES.get("cgpu-inline").include;
    headers::inline(folder, &interface.headers, &offered, &code, &interface.by_hand)
}

fn read(translations: &Files) -> Result<Vec<Translated>> {
    translations.values().map(|text| Ok(serde_json::from_slice(text)?)).collect()
}
