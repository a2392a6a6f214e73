//! A kit is a folder with all that `cc` needs for one target, and a record of what it was made from.
//! A compile only checks the record: it reads no config, plans nothing and takes no lock.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Inputs};
use crate::files::{self, Bytes};
use crate::library::{Library, LibraryPlan};
use crate::program::direct::Sysroot;
use crate::program::hosted::{launcher, launcher_object};
use crate::program::names::Names;
use crate::select::Target;
use crate::toolchain::{Tool, Toolchain};
use crate::tree::{Folders, Tree};

#[derive(Serialize, Deserialize)]
pub struct Kit {
    pub toolchain: Toolchain,
    pub target: Target,
    /// It stays the same when the library changes, because users' depfiles name its headers.
    folder: PathBuf,
    /// Those of the tree's files and of the folder's.
    stamps: [String; 2],
}

impl Kit {
    pub const LAUNCHER: &str = "cgpu-launch";

    /// The kit that `build` saved for this `choice` of options, unless anything has changed since.
    pub fn saved(folders: &Folders, choice: &str) -> Option<Self> {
        let text = std::fs::read_to_string(record(folders, choice)).ok()?;
        let (seal, text) = text.split_once('\n')?;
        let kit: Self =
            (seal == files::checksum(text.as_bytes())).then(|| serde_json::from_str(text))?.ok()?;
        let stamps = [folders.stamp_of_tree(), files::stamp_of_all([&kit.folder])];
        (kit.toolchain.about.is_current() && kit.stamps == stamps).then_some(kit)
    }

    /// `tree_stamp` must have been taken before the tree was read.
    pub fn build(
        engine: &Engine,
        folders: &Folders,
        (tree, tree_stamp): (&Tree, String),
        toolchain: Toolchain,
        target: Target,
    ) -> Result<Self> {
        // A missing tool is named before the wait for the library.
        let linkers = [Tool::Link, Tool::Opt, Tool::Llc].into_iter().filter(|_| !target.is_host());
        linkers.map(|tool| toolchain.tool(tool)).try_for_each(|found| found.map(drop))?;
        let library = Library::read(tree, &[], true)?;
        let plan = LibraryPlan { library: &library, toolchain: &toolchain };
        let mut graph = plan.new_graph(&folders.cache);
        let Sysroot { headers, image, startup } = Sysroot::new(&mut graph, plan, &target);
        let names = Names::new(&library.interface.entrypoints, &target.class());
        let name = Self::LAUNCHER;
        let contents = Inputs::default()
            .output("include", headers)
            .output("libc.o", image)
            .output("crt1.o", startup)
            .output("launcher.o", launcher_object(&mut graph, &toolchain, tree, name, &[])?)
            .output(name, launcher(&mut graph, &toolchain, tree, name, &[])?)
            .file("names.json", serde_json::to_vec(&names)?.into());
        let makers =
            files::short_checksum(format!("{:?}", (&folders.root, &toolchain.clang)).as_bytes());
        // To `make`, a colon ends a target.
        let folder = format!("kits/{}-{makers}", target.arch().replace(':', "_"));
        let folder = folders.cache.join(folder);
        files::mirror(&folder, &engine.run(&graph)?.files(&contents))?;
        let stamps = [tree_stamp, files::stamp_of_all([&folder])];
        Ok(Self { toolchain, target, folder, stamps })
    }

    pub fn save(&self, folders: &Folders, choice: &str) -> Result<()> {
        // JSON cannot hold a path that is not UTF-8. The next run is then only slower.
        let Ok(text) = serde_json::to_string(self) else { return Ok(()) };
        let sealed = format!("{}\n{text}", files::checksum(text.as_bytes()));
        files::replace(&record(folders, choice), sealed.as_bytes())
    }

    pub fn file(&self, name: &str) -> Result<Bytes> {
        Ok(fs_err::read(self.path(name))?.into())
    }

    pub(super) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }

    pub(super) fn names(&self) -> Result<Names> {
        Ok(serde_json::from_slice(&self.file("names.json")?)?)
    }
}

fn record(folders: &Folders, choice: &str) -> PathBuf {
    // These decide which tools are found.
    let variables = ["PATH", "LD_LIBRARY_PATH", "CONDA_PREFIX", "ROCM_PATH"].map(std::env::var_os);
    let this_program = files::stamp("/proc/self/exe".as_ref());
    let key = format!("{:?}", (choice, &folders.root, variables, this_program));
    folders.cache.join("kits/records").join(files::short_checksum(key.as_bytes()))
}
