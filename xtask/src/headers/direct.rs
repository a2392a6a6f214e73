//! The headers of direct programs and of the library's own sources.

use anyhow::Result;
use minijinja::context;

use super::templates::render;
use super::view::{self, HeaderView, Programs};
use crate::config::{Entrypoint, Header};
use crate::files::Files;

/// Every header by its name, declaring those of `entrypoints` that belong to it.
pub fn direct(headers: &[Header], entrypoints: &[&Entrypoint], by_hand: &Files) -> Result<Files> {
    let file = |view: &HeaderView| {
        let endings = view.supplements.direct.iter().filter_map(|file| by_hand.get(*file));
        let endings: Vec<_> = endings.map(|it| String::from_utf8_lossy(it).into_owned()).collect();
        let text = render("direct.h.jinja", context! { header => view.value(), endings })?;
        Ok((view.name.to_string(), text))
    };
    view::headers(Programs::Direct, headers, entrypoints, by_hand)?.iter().map(file).collect()
}
