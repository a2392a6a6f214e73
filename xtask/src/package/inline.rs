//! The library as headers, for `cgpu-inline`.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::config::Vendor;
use crate::files::{Bytes, Files};
use crate::plan::library::Library;
use crate::select::Platform;
use crate::{execute, headers, inline};

pub const INCLUDE: &str = "include/cgpu-inline";

/// `images` has the generic image of each vendor's platform.
pub fn files(library: &Library, images: &[(Platform, &Bytes)]) -> Result<Files> {
    let session = library.session;
    let steps: Vec<_> = images.iter().map(|(platform, it)| library.as_text(platform, it)).collect();
    let texts = execute::run(session, library.toolchain, &steps)?;
    let mut offered: Vec<_> =
        library.entrypoints.iter().copied().filter(|it| inline::is_wanted(it)).collect();
    let mut code = BTreeMap::<Vendor, _>::new();
    for ((platform, _), text) in images.iter().zip(&texts) {
        let Platform::Gpu { vendor, .. } = *platform else { continue };
        let translation = inline::translate(
            std::str::from_utf8(text)?,
            &headers::operations(vendor),
            &offered,
            &session.config.linked_only_symbols,
        );
        for (name, reason) in &translation.refused {
            session.reporter.note(format!(
                "cgpu-inline lacks `{name}`, since for {} {reason}. The other recipes have it",
                platform.folder()
            ));
        }
        offered.retain(|entrypoint| translation.offered.contains(&entrypoint.name));
        code.insert(vendor, translation.text);
    }
    headers::inline(INCLUDE, &session.config.headers, &offered, &code, &library.by_hand)
}
