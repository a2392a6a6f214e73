//! A user's library, read into memory. Its paths do not tell where on this machine it lies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::includes::{Reader, normal};
use crate::config::{Define, Description};
use crate::files::{self, Files};
use crate::headers::{PublicHeader, PublicHeaders};
use crate::select::Target;

pub struct UserLibrary {
    pub name: String,
    pub version: String,
    /// The file that describes it, as the user named that.
    pub description: PathBuf,
    pub headers: Arc<PublicHeaders>,
    /// Each source, with itself and all that it may include.
    pub(super) sources: Vec<(String, Files)>,
    /// For the sources and the headers.
    pub(super) public_flags: Vec<String>,
    /// For the sources, after those.
    pub(super) flags: Vec<String>,
}

impl UserLibrary {
    /// In the order of their names.
    pub fn read_all(descriptions: &[PathBuf]) -> Result<Vec<Self>> {
        let mut all = BTreeMap::new();
        for path in descriptions {
            let library = Self::read(path)?;
            if let Some(Self { name, description: first, .. }) =
                all.insert(library.name.clone(), library)
            {
                bail!(
                    "{} and {} both describe `{name}`\nhelp: give each library once, under a name of its own",
                    first.display(),
                    path.display()
                );
            }
        }
        Ok(all.into_values().collect())
    }

    /// A name for its image for `target`, which no other image has.
    pub fn label(&self, target: &Target) -> String {
        format!("{}/{}", self.name, target.label())
    }

    /// A checksum of all that its images are compiled from, which is the same on every machine.
    pub fn digest(&self) -> String {
        let sums = |files: &Files| -> Vec<_> {
            files.iter().map(|(path, it)| (path.clone(), files::checksum(it))).collect()
        };
        let sources: Vec<_> = self.sources.iter().map(|(path, all)| (path, sums(all))).collect();
        let parts = (sources, sums(&self.headers.files), &self.public_flags, &self.flags);
        files::checksum(format!("{parts:?}").as_bytes())
    }

    fn read(path: &Path) -> Result<Self> {
        let description = Description::read(path)?;
        let Description { name, version, defines, public_defines, .. } = &description;
        let mut reader = Reader::new(&description.include_folders);
        let mut reach = |paths: &[PathBuf], defines: &[Define]| {
            let macros = defines.iter().map(|(name, value)| format!("#define {name} {value}\n"));
            let macros: String = macros.collect();
            let paths = paths.iter().map(|path| normal(path));
            paths
                .map(|it| Ok((it.clone(), reader.reach(&it, &macros)?)))
                .collect::<Result<Vec<_>>>()
        };
        let sources = reach(&description.sources, &[&defines[..], public_defines].concat())?;
        let headers = reach(&description.headers, public_defines)?;

        let top = top_folder(&description.folder, &reader);
        let short = |path: &PathBuf| relative(path, &top);
        let files = |paths: &BTreeSet<PathBuf>| -> Files {
            paths.iter().map(|it| (short(it), reader.files[it].content.clone())).collect()
        };
        let mut listed = BTreeMap::new();
        for (path, reached) in &headers {
            let header =
                PublicHeader { path: short(path), reaches: reached.iter().map(short).collect() };
            let spelling = included_as(path, &reader.folders);
            if let Some(first) =
                listed.insert(spelling.clone(), header).filter(|it| it.path != short(path))
            {
                bail!(
                    "{} and {} of {name} would both be <{spelling}>\nhelp: put a folder above both first in `include-folders`",
                    first.path,
                    short(path)
                );
            }
        }
        let shipped: BTreeSet<_> = headers.iter().flat_map(|(_, all)| all.clone()).collect();
        let includes = shipped.iter().flat_map(|path| &reader.files[path].includes);
        let searched = includes.filter_map(|it| Some((it.searched_as.clone()?, short(&it.path))));

        let flag = |(name, value): &Define| format!("-D{name}={value}");
        let folders = reader.folders.iter().map(|it| format!("-I./{}", short(it)));
        Ok(Self {
            name: name.clone(),
            version: version.clone(),
            description: path.to_owned(),
            headers: Arc::new(PublicHeaders {
                library: name.clone(),
                listed,
                searched: searched.collect(),
                files: files(&shipped),
                defines: public_defines.clone(),
            }),
            sources: sources.iter().map(|(path, all)| (short(path), files(all))).collect(),
            public_flags: folders.chain(public_defines.iter().map(flag)).collect(),
            flags: defines.iter().map(flag).chain(description.flags.clone()).collect(),
        })
    }
}

/// The folder that the compiler sees as its own: the description's, if all that was read lies in it.
/// Otherwise it is the deepest that holds it all, so that the way there is no part of the build.
fn top_folder(described: &Path, reader: &Reader) -> PathBuf {
    let parents = reader.files.keys().filter_map(|path| path.parent());
    let all: Vec<_> = parents.chain(reader.folders.iter().map(PathBuf::as_path)).collect();
    let mut candidates = [described].into_iter().chain(all[0].ancestors());
    let top = candidates.find(|top| all.iter().all(|folder| folder.starts_with(top)));
    top.expect("the root holds every path").to_owned()
}

/// The name by which programs include a public header.
fn included_as(header: &Path, folders: &[PathBuf]) -> String {
    let folder = folders.iter().map(PathBuf::as_path).find(|it| header.starts_with(it));
    relative(header, folder.or(header.parent()).unwrap_or(header))
}

fn relative(path: &Path, folder: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned()
}
