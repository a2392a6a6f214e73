//! `--entrypoints`: the named functions and headers, and all that their sources define or call.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use crate::config::{Config, Entrypoint};
use crate::tree::Sources;
use crate::wording;

/// The chosen entrypoints in the config's order; all of them when `lists` is empty.
pub fn entrypoints<'a>(
    lists: &[String],
    config: &'a Config,
    sources: &Sources,
) -> Result<Vec<&'a Entrypoint>> {
    let all = &config.entrypoints;
    if let Some(lost) = all.iter().find(|entrypoint| !sources.exists(&entrypoint.source)) {
        return Err(no_source(lost, sources));
    }
    ensure!(!all.is_empty(), "there is nothing to build\nhelp: add a function to entrypoints.toml");
    if lists.is_empty() {
        return Ok(all.iter().collect());
    }

    let by_name: HashMap<&str, usize> =
        all.iter().enumerate().map(|(i, e)| (&*e.name, i)).collect();
    let mut pending = Vec::new();
    for item in super::lists::items(lists).map(|item| item.trim_matches(['<', '>'])) {
        let names_header = |header: &str| header == item || header.strip_suffix(".h") == Some(item);
        if let Some(index) = by_name.get(item) {
            pending.push(*index);
        } else if item == "all" || config.headers.iter().any(|header| names_header(&header.name)) {
            pending
                .extend((0..all.len()).filter(|i| item == "all" || names_header(&all[*i].header)));
        } else {
            let headers = config.headers.iter().map(|header| header.name.as_str());
            let known = all.iter().map(|entrypoint| entrypoint.name.as_str()).chain(headers);
            let cure = wording::closest(item, known, "config/gpu/entrypoints.toml lists them");
            bail!("unknown function or header `{item}` in --entrypoints\nhelp: {cure}");
        }
    }
    ensure!(
        !pending.is_empty(),
        "--entrypoints names no function\nhelp: name some, as in `--entrypoints strlen,ctype.h`"
    );

    let mut by_source = HashMap::<&str, Vec<usize>>::new();
    for (index, entrypoint) in all.iter().enumerate() {
        by_source.entry(&entrypoint.source).or_default().push(index);
    }
    let mut chosen = BTreeSet::new();
    let mut scanned = HashSet::new();
    while let Some(index) = pending.pop() {
        if !chosen.insert(index) {
            continue;
        }
        pending.extend(by_source.remove(&*all[index].source).unwrap_or_default());
        for source in sources.with_includes([all[index].source.as_str()])? {
            if scanned.insert(source.path.clone()) {
                let named = source.identifiers().filter_map(|name| by_name.get(name).copied());
                pending.extend(named.filter(|i| source.uses(&all[*i].name, all[*i].is_called())));
            }
        }
    }
    Ok(chosen.into_iter().map(|index| &all[index]).collect())
}

fn no_source(entrypoint: &Entrypoint, sources: &Sources) -> anyhow::Error {
    let Entrypoint { name, source, place, .. } = entrypoint;
    let present = sources.list("libc/src").unwrap_or_default();
    let stems = present.iter().filter_map(|path| path.rsplit('/').next()?.strip_suffix(".c"));
    let cure = match present.iter().find(|path| path.ends_with(&format!("/{name}.c"))) {
        Some(elsewhere) => format!("move {elsewhere} there, or list `{name}` under its header"),
        None => wording::closest(name, stems, "write that file, or remove the entrypoint"),
    };
    place.error(format!("`{name}` has no source: {source} does not exist"), cure)
}
