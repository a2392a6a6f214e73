//! The headers that stand before the system's in the programs of the linked recipes.

use anyhow::Result;
use minijinja::context;

use super::carried;
use super::templates::render;
use super::view::{self, Programs};
use crate::config::{Entrypoint, Header};
use crate::files::Files;

/// The wrappers, and beside them the headers that are written `by_hand`, all under `folder`.
pub fn wrappers(
    folder: &str,
    headers: &[Header],
    entrypoints: &[&Entrypoint],
    by_hand: &Files,
) -> Result<Files> {
    let mut all = by_hand.clone();
    all.extend(carried::files(carried::is_of_linked_recipes));
    for view in view::headers(Programs::Offloading, headers, entrypoints, by_hand)? {
        let header = view.value();
        if view.on_host {
            all.insert(
                view.name.to_owned(),
                render("linked/on_host.h.jinja", context! { header })?,
            );
            continue;
        }
        for (name, is_cplusplus) in view.wrapper_names() {
            let values = context! { header => header.clone(), name, is_cplusplus };
            all.insert(name.to_owned(), render("linked/wrapper.h.jinja", values)?);
        }
        for name in view.heap_declared_in.iter().chain(view.heap_called_in) {
            let values = context! { header => header.clone(), name => name.as_str() };
            all.insert(name.clone(), render("linked/heap_wrapper.h.jinja", values)?);
        }
        for (kind, template) in [("device", "linked/device.h.jinja"), ("nvrtc", "nvrtc.h.jinja")] {
            let text = render(template, context! { header => header.clone(), is_linked => true })?;
            all.insert(format!("cgpu-support/{kind}/{}", view.name), text);
        }
    }
    Ok(all.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)).collect())
}
