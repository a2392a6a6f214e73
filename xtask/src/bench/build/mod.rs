//! `bench build`. docs/build-speed.md has the method and the figures.

mod edits;
mod ours;
mod peers;
mod timing;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use crate::commands::Invocation;
use crate::toolchain::Toolchain;
use crate::{cli, report};
use edits::EDITS;
use ours::Ours;
use peers::Peers;
use timing::{median, median_of};

#[derive(Serialize)]
struct Row {
    case: String,
    unit: &'static str,
    ours: f64,
    peer: Option<f64>,
    target: Target,
}

#[derive(Serialize, Clone, Copy)]
#[serde(rename_all = "kebab-case")]
enum Target {
    /// The peer's figure over ours.
    TimesBetter(f64),
    AtMost(f64),
}

pub fn run(invocation: &Invocation, options: &cli::BenchBuild) -> Result<()> {
    let (config, toolbox) = (invocation.tree()?.config, invocation.toolbox());
    let (folders, jobs) = (&invocation.folders, invocation.options.jobs());
    let toolchain = invocation.toolchain(&config)?;
    let cuda = toolbox.cuda()?;
    let newest = config.tested_llvm_versions.iter().max();
    let linker = toolbox.toolchain(*newest.unwrap_or(&toolchain.version()))?;
    let peers = Peers::find(&toolbox, jobs)?;
    let mut runs = Vec::new();
    for run in 1..=options.runs.get() {
        invocation
            .reporter
            .status("Measuring", format!("run {run} of {}, which takes minutes", options.runs));
        let folder = tempfile::tempdir_in(&folders.cache)?;
        let ours = Ours::copy(&folders.root, &toolchain, jobs, folder.path().join("ours"))?;
        runs.push(measure(&ours, &peers, config.entrypoints.len(), &linker, &cuda, folder.path())?);
    }

    let mut rows = runs.remove(0);
    for (index, row) in rows.iter_mut().enumerate() {
        let others = || runs.iter().map(|rows| &rows[index]);
        row.ours = median(others().map(|row| row.ours).chain([row.ours]).collect());
        row.peer = row
            .peer
            .map(|peer| median(others().filter_map(|row| row.peer).chain([peer]).collect()));
    }
    let cells: Vec<_> = rows.iter().map(Row::cells).collect();
    let table = report::table(["Case", "cgpu", "Peer", "Ratio", "Target", ""], &cells);
    invocation.reporter.result(
        table,
        rows.iter().map(|row| json!({"reason": "benchmark", "row": row, "met": row.met()})),
    );
    Ok(())
}

/// `count` is the number of the library's functions.
fn measure(
    ours: &Ours,
    peers: &Peers,
    count: usize,
    linker: &Toolchain,
    cuda: &Path,
    folder: &Path,
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let mut against = |case: &str, ours, peer, times| {
        rows.push(Row {
            case: case.to_owned(),
            unit: "s",
            ours,
            peer: Some(peer),
            target: Target::TimesBetter(times),
        });
    };

    let (peer, processors) = peers.build_16(&folder.join("16"))?;
    let list = Vec::from_iter(processors);
    let first =
        ours.cold(&["build", "--arch", &list.join(","), "--entrypoints", peers::FUNCTIONS_OF_16])?;
    against(
        &format!("LLVM libc 16's functions for its {} processors, cold", list.len()),
        first.seconds,
        peer,
        15.0,
    );

    let peer = peers.build_19(&folder.join("19"))?;
    against(
        "package --arch generic, cold",
        ours.cold(&["package", "--arch=generic"])?.seconds,
        peer.cold,
        5.0,
    );
    let one = ["package", "--arch=gfx90a"];
    against("package --arch gfx90a, cold", ours.cold(&one)?.seconds, peer.cold, 10.0);
    let mut edited = Vec::new();
    for (edit, peer) in EDITS.iter().zip(&peer.edited) {
        for command in ["build", "package"] {
            let case = format!("{command} --arch gfx90a, after an edit to {}", edit.function);
            let seconds = ours.after_an_edit(edit, &[command, one[1]])?;
            against(&case, seconds, *peer, 1.0);
            edited.push((case, seconds));
        }
    }
    let all = ours.cold(&["package"])?;
    against("package, every processor, cold", all.seconds, peer.cold, 5.0);
    against(
        "build, nothing to do",
        median_of(7, || Ok(ours.again(&["build"])?.seconds))?,
        peer.idle,
        2.0,
    );
    if let Some(seconds) = ours.again_through_cargo(&["build"])? {
        against("The same, with the start of `cargo xtask`", seconds, peer.idle, 2.0);
    }

    let mut within = |case: &str, unit, ours, most| {
        rows.push(Row {
            case: case.to_owned(),
            unit,
            ours,
            peer: None,
            target: Target::AtMost(most),
        });
    };
    edited.iter().for_each(|(case, seconds)| within(case, "s", *seconds, 0.5));
    within("cgpu's own peak memory, every processor", "MB", all.own_megabytes, 200.0);
    let link = format!("Added to a CUDA link by Clang {}", linker.version());
    within(&link, "s", ours.added_link_seconds(linker, cuda)?, 1.0);
    let generated =
        |count| ours.generate(count).and_then(|()| ours.cold(&["build", "--arch=sm_90,gfx90a"]));
    let (few, many) = (generated(count)?, generated(10 * count)?);
    let growth = format!("From {count} to {} generated functions", 10 * count);
    within(&format!("{growth}: time"), "times", many.seconds / few.seconds, 10.0);
    within(&format!("{growth}: memory"), "times", many.most_megabytes / few.most_megabytes, 10.0);
    Ok(rows)
}

impl Row {
    fn ratio(&self) -> Option<f64> {
        self.peer.map(|peer| peer / self.ours)
    }

    fn met(&self) -> bool {
        match self.target {
            Target::TimesBetter(times) => self.ratio().is_some_and(|ratio| ratio >= times),
            Target::AtMost(most) => self.ours <= most,
        }
    }

    fn cells(&self) -> [String; 6] {
        let figure =
            |value: f64| format!("{value:.*} {}", if value < 1.0 { 3 } else { 1 }, self.unit);
        let target = match self.target {
            Target::TimesBetter(times) => format!("at least {times}"),
            Target::AtMost(most) => format!("at most {most} {}", self.unit),
        };
        let ratio = self.ratio().map(|ratio| format!("{ratio:.1}")).unwrap_or_default();
        let verdict = if self.met() { "met" } else { "MISSED" };
        [
            self.case.clone(),
            figure(self.ours),
            self.peer.map(figure).unwrap_or_default(),
            ratio,
            target,
            verdict.to_owned(),
        ]
    }
}
