//! Sets each of our measurements beside those of its peers.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::groups::{CGPU, Compiler, Side};
use crate::report;

/// What a program with any recipe of ours calls its own cases.
const OURS: &str = "cgpu";

/// The least ratio to a side's rival: at most 10% more time.
const RIVAL_TARGET: f64 = 1.0 / 1.1;

/// A line that bench/record.h writes.
#[derive(Deserialize)]
pub struct Measurement {
    card: String,
    function: String,
    shape: String,
    side: String,
    rate: f64,
    unit: String,
    /// Zero where no kernel ran.
    registers: u32,
    /// A tree from an earlier release gives none.
    spread: Option<f64>,
    pub wrong: u64,
    comparisons: Vec<Comparison>,
}

/// A measurement, and the side whose program made it.
pub type Measured = (&'static Side, Measurement);

#[derive(Deserialize)]
struct Comparison {
    peer: String,
    /// Zero for none.
    target: f64,
    /// A tree from an earlier release has no limits.
    #[serde(default)]
    limit: bool,
}

/// The reason for each program that gave no timings.
#[derive(Default, Serialize)]
pub struct Absent {
    pub skipped: BTreeMap<String, String>,
    pub failed: BTreeMap<String, String>,
}

impl Absent {
    pub fn contains(&self, program: &str) -> bool {
        self.skipped.contains_key(program) || self.failed.contains_key(program)
    }
}

#[derive(Serialize)]
pub struct Results<'a> {
    pub card: &'a str,
    /// Of the side `cgpu` alone, so that a reader who knows of no sides finds each case once.
    rows: Vec<Row<'a>>,
    other_rows: Vec<Row<'a>>,
    #[serde(flatten)]
    absent: &'a Absent,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub side: &'a str,
    pub compiler: &'a str,
    pub recipe: &'a str,
    pub function: &'a str,
    pub shape: &'a str,
    pub unit: &'a str,
    pub rate: f64,
    pub spread: Option<f64>,
    pub registers: u32,
    pub peer: Option<Peer<'a>>,
}

#[derive(Serialize)]
pub struct Peer<'a> {
    pub name: &'a str,
    pub compiler: &'a str,
    pub rate: f64,
    pub spread: Option<f64>,
    pub registers: u32,
    pub ratio: f64,
    pub target: Option<f64>,
    pub met: Option<bool>,
    /// Whether it is the fastest that the card can move the bytes, and `ratio` a share of that.
    pub limit: bool,
}

impl<'a> Results<'a> {
    pub fn new(all: &'a [Measured], absent: &'a Absent) -> Result<Self> {
        let mut rows = Vec::new();
        for (side, ours) in all.iter().filter(|(_, it)| it.side == OURS) {
            let Measurement { function, shape, unit, .. } = ours;
            let row = |peer| Row {
                side: side.name,
                compiler: side.compiler.name(),
                recipe: side.recipe().unwrap_or_default(),
                function,
                shape,
                unit,
                rate: ours.rate,
                spread: ours.spread,
                registers: ours.registers,
                peer,
            };
            let peers = ours.peers(side, all)?;
            if peers.is_empty() {
                rows.push(row(None));
            }
            rows.extend(peers.into_iter().map(|peer| row(Some(peer))));
        }
        let (rows, other_rows) = rows.into_iter().partition(|row| row.side == CGPU.name);
        // An OpenMP program cannot ask for the card's name.
        let in_cuda = all.iter().find(|(side, _)| side.compiler != Compiler::OpenMp);
        let card = in_cuda.or(all.first()).map_or("", |(_, it)| &it.card);
        Ok(Self { card, rows, other_rows, absent })
    }

    /// The rows of each of our sides, none of them empty.
    pub fn sides(&self) -> Vec<Vec<&Row<'a>>> {
        let mut sides: Vec<Vec<&Row>> = Vec::new();
        for row in self.rows.iter().chain(&self.other_rows) {
            match sides.iter_mut().find(|rows| rows[0].side == row.side) {
                Some(rows) => rows.push(row),
                None => sides.push(vec![row]),
            }
        }
        sides
    }

    /// One for each side.
    pub fn tables(&self) -> String {
        let heading = [
            "Function",
            "Case",
            "cgpu",
            "Unit",
            "Peer",
            "Its compiler",
            "Its rate",
            "Ratio",
            "Target",
            "Result",
            "Registers",
            "Spread",
        ];
        let table = |rows: &Vec<&Row>| {
            let cells: Vec<_> = rows.iter().map(|row| row.cells()).collect();
            let title = format!("Side {} ({})", rows[0].side, rows[0].built_with());
            format!("{title}: {}\n\n{}\n\n", tally(rows), report::table(heading, &cells))
        };
        let sides = self.sides();
        let tables: String = sides.iter().map(table).collect();
        format!("{tables}{}: {}", self.card, tally(&sides.concat()))
    }

    pub fn events(&self) -> impl Iterator<Item = Value> {
        let kinds = [("device-speed", &self.rows), ("device-speed-other", &self.other_rows)];
        kinds.into_iter().flat_map(move |(reason, rows)| {
            rows.iter().map(move |row| json!({"reason": reason, "card": self.card, "row": row}))
        })
    }
}

fn tally(rows: &[&Row]) -> String {
    let count = |met| rows.iter().flat_map(|row| &row.peer).filter(|it| it.met == met).count();
    format!("{} targets met, {} missed", count(Some(true)), count(Some(false)))
}

impl Measurement {
    pub fn name(&self) -> String {
        format!("{} {}", self.function, self.shape)
    }

    /// A case's peer is in a peer's program or in this one, never in another of ours.
    fn peers<'a>(&self, own: &Side, all: &'a [Measured]) -> Result<Vec<Peer<'a>>> {
        let find = |name: &str, is_it: &dyn Fn(&Side, &Self) -> bool| {
            let found = all.iter().find(|(side, it)| is_it(side, it) && it.name() == self.name());
            found.with_context(|| format!("{name} did not measure {}", self.name()))
        };
        let mut peers = Vec::new();
        for Comparison { peer: name, target, limit } in &self.comparisons {
            let peer = find(name, &|side, it| {
                it.side == *name && (side.name == own.name || side.recipe().is_none())
            })?;
            peers.push(Peer { limit: *limit, ..self.beside(peer, *target) });
        }
        if let Some(rival) = own.rival {
            let peer = find(rival.name, &|side, it| side.name == rival.name && it.side == OURS)?;
            peers.push(self.beside(peer, RIVAL_TARGET));
        }
        Ok(peers)
    }

    fn beside<'a>(&self, (side, peer): &'a Measured, target: f64) -> Peer<'a> {
        let ratio = self.rate / peer.rate;
        let target = Some(target).filter(|target| *target > 0.0);
        let met = target.map(|target| ratio >= target);
        let Self { rate, spread, registers, .. } = *peer;
        let compiler = side.compiler.name();
        Peer {
            name: &peer.side,
            compiler,
            rate,
            spread,
            registers,
            ratio,
            target,
            met,
            limit: false,
        }
    }
}

impl Peer<'_> {
    fn show(&self, ratio: f64) -> String {
        if self.limit { format!("{}%", figure(100.0 * ratio)) } else { figure(ratio) }
    }
}

impl Row<'_> {
    pub fn built_with(&self) -> String {
        format!("{}, {}", self.compiler, self.recipe)
    }

    fn cells(&self) -> [String; 12] {
        let peer = self.peer.as_ref();
        let of_peer =
            |cell: &dyn Fn(&Peer) -> Option<String>| peer.and_then(cell).unwrap_or_default();
        let registers = |count: u32| (count > 0).then(|| count.to_string());
        let percent = |spread: Option<f64>| spread.map(|it| format!("{:.1}%", 100.0 * it));
        let both =
            |cells: [Option<String>; 2]| Vec::from_iter(cells.into_iter().flatten()).join(" / ");
        [
            self.function.to_owned(),
            self.shape.to_owned(),
            figure(self.rate),
            self.unit.to_owned(),
            of_peer(&|it| Some(it.name.to_owned())),
            of_peer(&|it| Some(it.compiler.to_owned())),
            of_peer(&|it| Some(figure(it.rate))),
            of_peer(&|it| Some(it.show(it.ratio))),
            of_peer(&|it| it.target.map(|target| it.show(target))),
            of_peer(&|it| it.met.map(|met| if met { "met" } else { "MISSED" }.to_owned())),
            both([registers(self.registers), peer.and_then(|it| registers(it.registers))]),
            both([percent(self.spread), peer.and_then(|it| percent(it.spread))]),
        ]
    }
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|bound| value < **bound).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
pub mod tests {
    use super::super::groups::{CUDA, NVCC_BESIDE_CLANG, NVCC_LINKED};
    use super::*;

    pub static NONE: Absent = Absent { skipped: BTreeMap::new(), failed: BTreeMap::new() };

    /// What the program of `side` writes under the name `name`.
    fn line(side: &'static Side, name: &str, rate: f64, peers: &[(&str, f64)]) -> Measured {
        let peers = peers.iter().map(
            |(peer, target)| json!({"peer": peer, "target": target, "limit": *peer == "limit"}),
        );
        let line = json!({
            "card": "a card", "function": "memcpy", "shape": "aligned 4096", "side": name,
            "rate": rate, "unit": "GB/s", "spread": 0.004, "registers": 32, "wrong": 0,
            "comparisons": peers.collect::<Vec<_>>(),
        });
        (side, serde_json::from_value(line).unwrap())
    }

    pub fn three_sides() -> [Measured; 4] {
        let peers = &[("CUDA", 5.0)];
        [
            line(&CGPU, OURS, 100.0, peers),
            line(&NVCC_BESIDE_CLANG, OURS, 92.0, peers),
            line(&NVCC_LINKED, OURS, 40.0, peers),
            line(&CUDA, "CUDA", 10.0, peers),
        ]
    }

    pub fn beside_a_limit() -> [Measured; 3] {
        [
            line(&CGPU, OURS, 139.8, &[("limit", 0.7), ("CUDA", 5.0)]),
            line(&CGPU, "limit", 200.0, &[]),
            line(&CUDA, "CUDA", 10.0, &[]),
        ]
    }

    fn verdicts(all: &[Measured]) -> Vec<String> {
        let verdict = |row: &Row| {
            let peer = row.peer.as_ref().unwrap();
            format!("{} / {} = {} {:?}", row.side, peer.name, peer.ratio, peer.met)
        };
        let results = Results::new(all, &NONE).unwrap();
        results.sides().concat().into_iter().map(verdict).collect()
    }

    #[test]
    fn each_ratio_is_held_to_its_own_target() {
        let all = [
            line(&CGPU, OURS, 100.0, &[("CUDA", 5.0), ("ceiling", 0.75), ("CUDA", 0.0)]),
            line(&CUDA, "CUDA", 20.0, &[]),
            line(&CUDA, "ceiling", 200.0, &[]),
        ];
        assert_eq!(
            verdicts(&all),
            [
                "cgpu / CUDA = 5 Some(true)",
                "cgpu / ceiling = 0.5 Some(false)",
                "cgpu / CUDA = 5 None"
            ]
        );
        let tables = Results::new(&all, &NONE).unwrap().tables();
        assert!(tables.ends_with("a card: 1 targets met, 1 missed"));
    }

    #[test]
    fn a_side_may_take_a_tenth_longer_than_its_rival() {
        for (rate, verdict) in [(91.0, "0.91 Some(true)"), (90.0, "0.9 Some(false)")] {
            let all = [line(&NVCC_BESIDE_CLANG, OURS, rate, &[]), line(&CGPU, OURS, 100.0, &[])];
            let results = Results::new(&all, &NONE).unwrap();
            let peer = results.other_rows[0].peer.as_ref().unwrap();
            assert_eq!((peer.name, peer.compiler), ("cgpu", "Clang with LTO"));
            assert_eq!(format!("{} {:?}", peer.ratio, peer.met), verdict);
        }
    }

    #[test]
    fn a_side_is_compared_with_its_own_shorter_case() {
        let all = [
            line(&CGPU, OURS, 100.0, &[("shorter", 0.5)]),
            line(&CGPU, "shorter", 100.0, &[]),
            line(&NVCC_LINKED, OURS, 10.0, &[("shorter", 0.5)]),
            line(&NVCC_LINKED, "shorter", 5.0, &[]),
        ];
        assert_eq!(
            verdicts(&all),
            ["cgpu / shorter = 1 Some(true)", "nvcc-linked / shorter = 2 Some(true)"]
        );
    }

    #[test]
    fn each_side_has_a_table_that_names_its_compiler_and_recipe() {
        let tables = Results::new(&three_sides(), &NONE).unwrap().tables();
        assert_eq!(
            tables.lines().filter(|line| line.contains("targets")).collect::<Vec<_>>(),
            [
                "Side cgpu (Clang with LTO, cgpu-cuda): 1 targets met, 0 missed",
                "Side nvcc-inline (nvcc, cgpu-inline): 2 targets met, 0 missed",
                "Side nvcc-linked (nvcc, cgpu-nvcc): 0 targets met, 1 missed",
                "a card: 3 targets met, 1 missed"
            ]
        );
    }

    #[test]
    fn the_other_sides_stay_out_of_the_rows_and_events_of_cgpu() {
        let all = three_sides();
        let results = Results::new(&all, &NONE).unwrap();
        let row = json!({
            "side": "cgpu", "compiler": "Clang with LTO", "recipe": "cgpu-cuda",
            "function": "memcpy", "shape": "aligned 4096", "unit": "GB/s", "rate": 100.0,
            "spread": 0.004, "registers": 32,
            "peer": {
                "name": "CUDA", "compiler": "nvcc", "rate": 10.0, "spread": 0.004, "registers": 32,
                "ratio": 10.0, "target": 5.0, "met": true, "limit": false,
            },
        });
        let file = json!(results);
        assert_eq!(file["rows"], json!([row]));
        assert_eq!(file["other_rows"][2]["recipe"], "cgpu-nvcc");
        let (own, other): (Vec<_>, Vec<_>) =
            results.events().partition(|event| event["reason"] == "device-speed");
        assert_eq!(own, [json!({"reason": "device-speed", "card": "a card", "row": row})]);
        assert_eq!(other.len(), 3);
    }

    #[test]
    fn a_row_shows_a_ratio_closely_enough_to_tell_a_miss() {
        let all =
            [line(&CGPU, OURS, 96.9, &[("CUDA", 1.0 / 1.03)]), line(&CUDA, "CUDA", 100.0, &[])];
        assert_eq!(
            Results::new(&all, &NONE).unwrap().rows[0].cells()[2..].join("|"),
            "96.9|GB/s|CUDA|nvcc|100|0.969|0.971|MISSED|32 / 32|0.4% / 0.4%"
        );
    }

    #[test]
    fn a_row_gives_its_share_of_a_limit_in_percent() {
        let all = beside_a_limit();
        let rows = Results::new(&all, &NONE).unwrap().rows;
        assert_eq!(rows[0].cells()[6..10].join("|"), "200|69.9%|70.0%|MISSED");
        assert_eq!(rows[1].cells()[6..10].join("|"), "10.0|14.0|5.00|met");
    }

    #[test]
    fn a_missing_peer_is_an_error() {
        let error = |all: &[Measured]| Results::new(all, &NONE).err().unwrap().to_string();
        let all = three_sides();
        assert_eq!(error(&all[..3]), "CUDA did not measure memcpy aligned 4096");
        assert_eq!(error(&all[1..]), "cgpu did not measure memcpy aligned 4096");
    }
}
