//! Which of a header's hand-written supplements apply, and whether their files exist.

use std::collections::HashSet;

use anyhow::Result;
use serde::Serialize;

use super::carried;
use crate::config::{Entrypoint, Header, Supplement, SupplementPlace, VendorForm};
use crate::files::Files;
use crate::wording;

/// The files of those that apply, by their place.
#[derive(Default, Serialize)]
pub(super) struct Supplements<'a> {
    pub direct: Vec<&'a str>,
    pub before: Vec<&'a str>,
    pub after: Vec<&'a str>,
    pub linked: Vec<&'a str>,
    pub inline: Vec<&'a str>,
}

impl<'a> Supplements<'a> {
    /// `entrypoints` are those of the header's that the library has.
    pub fn new(header: &'a Header, entrypoints: &[&Entrypoint], by_hand: &Files) -> Result<Self> {
        let ours = entrypoints.iter().filter(|it| it.vendor != Some(VendorForm::Keep));
        let ours: HashSet<_> = ours.map(|it| &it.name).collect();
        let mut all = Self::default();
        for supplement in &header.supplements {
            check_file(supplement, by_hand)?;
            let files = match supplement.place {
                SupplementPlace::Direct => &mut all.direct,
                SupplementPlace::Before => &mut all.before,
                SupplementPlace::After => &mut all.after,
                SupplementPlace::Linked => &mut all.linked,
                SupplementPlace::Inline => &mut all.inline,
            };
            if supplement.needs.iter().all(|name| ours.contains(name)) {
                files.push(&supplement.file);
            }
        }
        Ok(all)
    }
}

fn check_file(supplement: &Supplement, by_hand: &Files) -> Result<()> {
    let Supplement { file, place, written: Some(written), .. } = supplement else { return Ok(()) };
    let in_reach = carried::names().filter(|name| match place {
        SupplementPlace::Direct => false,
        SupplementPlace::Inline => carried::is_of_inline_recipe(name),
        _ => carried::is_of_linked_recipes(name),
    });
    let mut known: Vec<&str> = by_hand.keys().map(String::as_str).collect();
    known.extend(in_reach.map(|name| -> &str { name }));
    if known.contains(&file.as_str()) {
        return Ok(());
    }
    let cure = wording::closest(file, known, "write that file, or remove the supplement");
    Err(written.error(format!("libc/include/{file} does not exist"), cure))
}
