//! Finds the tests in libc/tests, and the entrypoints that have none.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use crate::config::Entrypoint;
use crate::tree::Sources;

pub const FOLDER: &str = "libc/tests";
/// Its tests call glibc's functions and ours side by side.
pub const DIFFERENTIAL: &str = "differential";

#[derive(Clone)]
pub struct TestFile {
    pub path: String,
    pub tests: Vec<String>,
    /// Its own name, and those on its `// Covers:` lines.
    pub covers: Vec<String>,
    /// From a `// Not on glibc:` line.
    pub not_on_glibc: Option<String>,
    /// From a `// Shared state:` line, which asks for a run under ThreadSanitizer.
    pub shares_state: bool,
    /// From a `// Slow in a crowd:` line, for which the interpreter gives its program one thread.
    pub is_slow_in_a_crowd: bool,
}

impl TestFile {
    /// A header's name stands for all of its entrypoints.
    fn claims(&self, entrypoint: &Entrypoint) -> bool {
        self.covers.iter().any(|it| *it == entrypoint.name || *it == entrypoint.header)
    }
}

/// The files by folder. Each folder is one program.
pub type Groups = BTreeMap<String, Vec<TestFile>>;

pub fn all(sources: &Sources) -> Result<Groups> {
    let mut groups = Groups::new();
    for path in sources.list(FOLDER)? {
        let Some((group, name)) = path[FOLDER.len() + 1..].rsplit_once('/') else { continue };
        let source = sources.get(&path)?;
        let text = String::from_utf8_lossy(&source.content);
        let after =
            |mark: &'static str| text.lines().filter_map(move |line| line.strip_prefix(mark));
        let tests =
            after("TEST(").filter_map(|rest| Some(rest.split_once(')')?.0.trim().to_owned()));
        let covers =
            after("// Covers:").flat_map(str::split_whitespace).chain(name.strip_suffix(".c"));
        let file = TestFile {
            tests: tests.collect(),
            covers: covers.map(str::to_owned).collect(),
            not_on_glibc: after("// Not on glibc:").next().map(|reason| reason.trim().to_owned()),
            shares_state: after("// Shared state:").next().is_some(),
            is_slow_in_a_crowd: after("// Slow in a crowd:").next().is_some(),
            path: path.clone(),
        };
        if !file.tests.is_empty() {
            groups.entry(group.replace('/', "-")).or_default().push(file);
        }
    }
    Ok(groups)
}

pub fn matching(mut groups: Groups, filter: &str) -> Groups {
    for files in groups.values_mut() {
        for file in files.iter_mut().filter(|file| !file.path[FOLDER.len()..].contains(filter)) {
            file.tests.retain(|test| test.contains(filter));
        }
        files.retain(|file| !file.tests.is_empty());
    }
    groups.retain(|_, files| !files.is_empty());
    groups
}

/// The entrypoints that no test file claims and, itself or in a helper, uses. Differential tests do not count, since
/// they never reach a GPU.
pub fn untested<'a>(
    groups: &Groups,
    entrypoints: &'a [Entrypoint],
    sources: &Sources,
) -> Result<Vec<&'a Entrypoint>> {
    let mut tested = HashSet::new();
    for file in groups
        .iter()
        .filter(|(name, _)| !name.starts_with(DIFFERENTIAL))
        .flat_map(|(_, files)| files)
    {
        let mut own = sources.with_includes([file.path.as_str()])?;
        own.retain(|source| source.path.starts_with(FOLDER) && !source.path.contains("/harness/"));
        let claimed = entrypoints.iter().filter(|it| file.claims(it)).map(|it| &it.name);
        tested.extend(claimed.filter(|name| own.iter().any(|source| source.uses(name, false))));
    }
    Ok(entrypoints.iter().filter(|entrypoint| !tested.contains(&entrypoint.name)).collect())
}
