//! Hands programs to `cargo xtask test`, which runs them on a GPU or in the interpreter, or emits them.
//! xtask/src/suite/launches.rs reads what is written here.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::{Llvm, Run};

pub const PROCESSOR: &str = "sm_90";
pub const INTERPRETED: [&str; 3] = ["gfx90a", "gfx942", "gfx1100"];

/// What any machine with the GPU has.
const SYSTEMS_OWN: [&str; 7] =
    ["libc.", "libm.", "libdl.", "librt.", "libpthread.", "libgcc_s.", "libcuda."];

/// How a program is run. It passes with status 0.
#[derive(Default)]
pub struct Trial<'a> {
    /// The command, in the program's folder, if it is not `./program`.
    pub words: &'a [&'a str],
    /// What its standard output must hold.
    pub prints: &'a [&'a str],
    /// Files and folders to put beside it.
    pub files: &'a [PathBuf],
    /// Shared libraries that it opens by name. Those that it is linked to need no mention.
    pub libraries: &'a [PathBuf],
}

/// Whether the programs that are kept for `processor` will run, here or from an emitted folder.
pub fn will_run(processor: &str) -> bool {
    std::env::var("CGPU_TEST_PROCESSORS")
        .is_ok_and(|list| list.split(' ').any(|it| it == processor))
}

/// Keeps `program` of the folder `built`, once it is seen to fail with no GPU.
#[track_caller]
pub fn keep(built: &Path, processor: &str, site: &str, name: &str, trial: &Trial) {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let words = if trial.words.is_empty() { &["./program"] } else { trial.words };
    trial.files.iter().for_each(|file| copy(file, built));
    let mut alone = Command::new("env");
    alone.args(words).current_dir(built);
    alone.envs(["CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"].map(|name| (name, "-1")));
    let ran = alone.env("OMP_TARGET_OFFLOAD", "MANDATORY").ran();
    assert!(!matches!(ran.code, Some(126 | 127)), "{name} does not start: {ran}");
    assert!(ran.code != Some(0), "{name} passes though no device code ran: {ran}");

    let Some(list) = std::env::var_os("CGPU_TEST_PROGRAMS") else { return };
    let folder = format!("{:03}", COUNT.fetch_add(1, Ordering::Relaxed));
    let (own, mut libraries): (Vec<_>, Vec<_>) =
        linked_libraries(built).into_iter().partition(|path| path.starts_with(built));
    libraries.extend_from_slice(trial.libraries);
    if let Some(top) = std::env::var_os("CGPU_TEST_FILES").filter(|_| will_run(processor)) {
        let place = Path::new(&top).join(&folder);
        std::fs::create_dir(&place).unwrap();
        trial.files.iter().chain(&own).for_each(|file| copy(file, &place));
        let mut strip = Llvm::pinned().command("llvm-strip");
        strip.arg(built.join("program")).arg("-o").arg(place.join("program")).succeeds();
    }
    let record = json!({
        "name": name, "site": site, "processor": processor, "folder": folder, "words": words,
        "prints": trial.prints, "libraries": libraries,
    });
    let mut list = std::fs::File::options().append(true).open(list).unwrap();
    list.write_all(format!("{record}\n").as_bytes()).unwrap();
}

fn copy(file: &Path, folder: &Path) {
    if file.parent().map(Path::components).is_none_or(|parent| !parent.eq(folder.components())) {
        // Through `cp`: a file that this process has open while another test forks cannot be run.
        Command::new("cp").arg("-RL").arg(file).arg(folder).succeeds();
    }
}

fn linked_libraries(built: &Path) -> Vec<PathBuf> {
    let listing = Command::new("ldd").arg(built.join("program")).succeeds().stdout;
    let libraries = listing.lines().filter_map(|line| line.trim().split_once(" => "));
    libraries
        .filter(|(name, _)| !SYSTEMS_OWN.iter().any(|own| name.starts_with(own)))
        .filter_map(|(_, place)| Some(place.rsplit_once(" (")?.0.into()))
        .collect()
}
