//! Refuses `static` variables that would not mean what their authors meant.
//!
//! The files of a component are compiled as one, so C would take two variables of one name for the
//! same. And each component that includes a header gets its own copy of the header's variables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use crate::files::{self, Bytes, Files};
use crate::formats::statics::{self, Static};

/// Checks one component, and lists its variables for `check_library`.
/// Files that one source includes `together` mean one variable by a name, as C says.
pub fn check_component(preprocessed: &[u8], together: &[BTreeSet<String>]) -> Result<Bytes> {
    let variables = statics::variables(&String::from_utf8_lossy(preprocessed));
    let mut files_by_name = BTreeMap::<_, Vec<&String>>::new();
    for Static { name, file, .. } in variables.iter().filter(|it| !it.in_function) {
        let earlier = files_by_name.entry(name).or_default();
        let is_apart = |other: &String| {
            other != file && !together.iter().any(|it| it.contains(other) && it.contains(file))
        };
        if let Some(other) = earlier.iter().find(|other| is_apart(other)) {
            bail!(
                "{other} and {file} both have a static `{name}`, and they are compiled as one file\n\
                 help: rename one, or give them different components in config/components.toml"
            );
        }
        earlier.push(file);
    }
    Ok(files::bytes(serde_json::to_vec(&variables)?))
}

/// `lists` has what `check_component` gave, by component.
pub fn check_library(lists: &Files) -> Result<()> {
    let mut owners = BTreeMap::new();
    for (component, list) in lists {
        let variables: BTreeSet<Static> = serde_json::from_slice(list)?;
        for Static { name, file, .. } in variables.into_iter().filter(|it| !it.is_const) {
            let other = owners.insert((name.clone(), file.clone()), component);
            if let Some(other) = other.filter(|other| *other != component) {
                bail!(
                    "the components `{other}` and `{component}` would each have their own `{name}`, \
                     which is static in {file}\n\
                     help: in config/components.toml, put the functions that include it in one component"
                );
            }
        }
    }
    Ok(())
}
