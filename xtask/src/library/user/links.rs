//! Checks that a user's sources link with one another and with our library, and names the file if not.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use crate::config::VENDORS;
use crate::files::Files;
use crate::formats::symbols::Module;

/// A long list of missing names is cut to this.
const MOST_SHOWN: usize = 20;

/// `sources` has the bitcode of each, by its path, and `base` is an image of our library.
pub fn check(sources: &Files, base: &[u8]) -> Result<()> {
    let base = Module::of(base)?.unwrap_or_default();
    let mut defined: BTreeSet<_> = base.defined().map(|it| it.name.clone()).collect();
    defined.extend(VENDORS.supplied_to_the_library.iter().cloned());
    let (mut strong, mut needed) = (BTreeMap::new(), Vec::new());
    for (path, bitcode) in sources {
        for symbol in Module::of(bitcode)?.unwrap_or_default().symbols {
            let name = symbol.name;
            if !symbol.defined {
                needed.push((path, name));
                continue;
            }
            if !symbol.weak
                && let Some(first) = strong.insert(name.clone(), path)
            {
                bail!(
                    "{first} and {path} both define `{name}`\nhelp: make it static, or leave one file out with `exclude`"
                );
            }
            defined.insert(name);
        }
    }
    needed.retain(|(_, name)| !defined.contains(name));
    let line = |(path, name): &(_, String)| format!("\n  {path} needs `{name}`");
    let mut lines: String = needed.iter().take(MOST_SHOWN).map(line).collect();
    if needed.len() > MOST_SHOWN {
        lines += &format!("\n  and {} more", needed.len() - MOST_SHOWN);
    }
    ensure!(
        needed.is_empty(),
        "neither its sources nor cgpu define these:{lines}\n\
         help: add the file that does to `sources`, or turn that code off in `defines`. A function of \
         cgpu's must be declared by its header, and be among any --entrypoints"
    );
    Ok(())
}
