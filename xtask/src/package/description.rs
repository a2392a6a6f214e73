//! Checks what a manifest says of its package besides the checksums, such as its functions.

use std::collections::BTreeSet;

use anyhow::Result;

use super::manifest::{self, Manifest};
use crate::files::Files;
use crate::formats::{archive, c_text};

/// `text` is the manifest's, and `files` are as their checksums say.
pub fn untruths(manifest: &Manifest, text: &[u8], files: &Files) -> Result<Vec<String>> {
    match &manifest.description_checksum {
        Some(sum) if *sum == manifest::description_checksum(text)? => Ok(Vec::new()),
        Some(_) => Ok(vec!["what it says of the package has changed".to_owned()]),
        // The first release wrote none, so the files themselves must tell.
        None => Ok([of_functions(manifest, files), of_processors(manifest, files)?].concat()),
    }
}

/// The direct headers name every function.
fn of_functions(manifest: &Manifest, files: &Files) -> Vec<String> {
    let headers = files.iter().filter(|(path, _)| path.starts_with("include/"));
    let headers: Vec<_> = headers.map(|(_, text)| String::from_utf8_lossy(text)).collect();
    let named: BTreeSet<_> = headers.iter().flat_map(|text| c_text::words(text)).collect();
    let mut listed = BTreeSet::new();
    let untruth = |name: &String| match listed.insert(name.clone()) {
        false => Some(format!("it lists `{name}` twice")),
        true if named.is_empty() || named.contains(name.as_str()) => None,
        true => Some(format!("it lists `{name}`, which no header has")),
    };
    manifest.functions.iter().filter_map(untruth).collect()
}

fn of_processors(manifest: &Manifest, files: &Files) -> Result<Vec<String>> {
    let Some(library) = files.get("lib/libcgpu.a") else { return Ok(Vec::new()) };
    let mut built: BTreeSet<_> = archive::images(library)?.into_iter().map(|it| it.arch).collect();
    built.extend(files.contains_key("lib/host/libc.a").then(|| "host".to_owned()));
    let listed = BTreeSet::from_iter(manifest.processors.clone());
    let unbuilt = listed.difference(&built).map(|it| format!("it lists {it}, which was not built"));
    Ok(unbuilt.chain(built.difference(&listed).map(|it| format!("it lacks {it}"))).collect())
}
