//! Counts results, keeping what ran apart from what was interpreted, only linked or skipped.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;

use super::launches::{Machine, Skip};
use super::outcome::Outcome;
use crate::report::{self, Reporter};

/// What the progress and the tally show of a command.
pub struct Job<'a> {
    pub name: &'a str,
    pub site: &'a str,
    pub words: &'a [String],
    pub machine: Machine,
}

#[derive(Default)]
pub struct Tally {
    sites: Vec<Site>,
    /// The tests skipped, by reason.
    skipped: BTreeMap<String, BTreeSet<String>>,
    /// Why programs were only linked.
    only_linked: BTreeSet<String>,
    pub ran_on_gpu: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Site {
    name: String,
    pub passed: usize,
    pub failed: usize,
    skipped: usize,
    only_linked: usize,
    /// Passed in the interpreter, which is not a GPU.
    interpreted: usize,
}

impl Site {
    /// In the order of the summary's columns.
    fn counts(&self) -> [usize; 5] {
        [self.passed, self.failed, self.only_linked, self.skipped, self.interpreted]
    }
}

impl Tally {
    pub fn site(&mut self, name: &str) -> &mut Site {
        let index = self.sites.iter().position(|site| site.name == name).unwrap_or_else(|| {
            self.sites.push(Site { name: name.to_owned(), ..Site::default() });
            self.sites.len() - 1
        });
        &mut self.sites[index]
    }

    pub fn skip(&mut self, skip: &Skip) {
        self.site(&skip.site).skipped += skip.tests.len();
        self.skipped.entry(skip.reason.clone()).or_default().extend(skip.tests.iter().cloned());
    }

    pub fn fail(&mut self, site: &str, tests: &[&str], details: &str, reporter: &Reporter) {
        self.site(site).failed += tests.len();
        let event =
            json!({"reason": "test-failed", "site": site, "tests": tests, "details": details});
        let details = details.trim_end().replace('\n', "\n    ");
        reporter.result(format!("FAILED {} ({site})\n    {details}", abridged(tests)), [event]);
    }

    pub fn only_linked(&mut self, site: &str, reason: String) {
        self.site(site).only_linked += 1;
        self.only_linked.insert(reason);
    }

    pub fn record(&mut self, job: &Job, outcomes: Vec<(&str, Outcome)>, reporter: &Reporter) {
        let site = job.site;
        let mut failures: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (test, outcome) in outcomes {
            self.ran_on_gpu |=
                job.machine == Machine::Gpu && !matches!(outcome, Outcome::OnlyLinked(_));
            match outcome {
                Outcome::Passed if job.machine == Machine::Interpreter => {
                    self.site(site).interpreted += 1;
                }
                Outcome::Passed => self.site(site).passed += 1,
                Outcome::Failed(details) => failures.entry(details).or_default().push(test),
                Outcome::Skipped(reason) => {
                    self.skip(&Skip {
                        site: site.to_owned(),
                        tests: vec![test.to_owned()],
                        reason,
                    });
                }
                Outcome::OnlyLinked(reason) => self.only_linked(site, reason),
            }
        }
        for (details, tests) in failures {
            self.fail(site, &tests, &format!("{details}\nfrom: {}", job.words.join(" ")), reporter);
        }
    }

    pub fn has_failures(&self) -> bool {
        self.sites.iter().any(|site| site.failed > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.sites.iter().all(|site| site.counts() == [0; 5])
    }

    /// Prints the summary, and tells whether nothing failed.
    pub fn summarise(&self, reporter: &Reporter) -> bool {
        let cells = |site: &Site| {
            let [passed, failed, linked, skipped, interpreted] =
                site.counts().map(|n| n.to_string());
            [site.name.clone(), passed, failed, linked, skipped, interpreted]
        };
        let rows: Vec<_> = self.sites.iter().map(cells).collect();
        let heading =
            ["Where", "Ran and passed", "Ran and failed", "Only linked", "Skipped", "Interpreted"];
        let mut lines = vec![report::table(heading, &rows), String::new()];
        lines
            .extend(self.only_linked.iter().map(|reason| format!("only linked, because {reason}")));
        for (reason, tests) in &self.skipped {
            let tests: Vec<_> = tests.iter().map(String::as_str).collect();
            lines.push(format!("skipped, because {reason}: {}", abridged(&tests)));
        }
        let total = |count: fn(&Site) -> usize| self.sites.iter().map(count).sum::<usize>();
        let (passed, failed, skipped) =
            (total(|s| s.passed), total(|s| s.failed), total(|s| s.skipped));
        let interpreted = total(|site| site.interpreted);
        let more =
            if interpreted > 0 { format!(", {interpreted} interpreted") } else { String::new() };
        lines.push(format!("{passed} passed, {failed} failed, {skipped} skipped{more}"));
        let event = json!({
            "reason": "test-summary", "passed": passed, "failed": failed, "skipped": skipped,
            "interpreted": interpreted, "sites": self.sites,
            "skipped-because": self.skipped, "only-linked-because": self.only_linked,
        });
        reporter.result(lines.join("\n"), [event]);
        failed == 0
    }
}

fn abridged(tests: &[&str]) -> String {
    const SHOWN: usize = 12;
    match tests.len().saturating_sub(SHOWN) {
        0 => tests.join(", "),
        more => format!("{} and {more} more", tests[..SHOWN].join(", ")),
    }
}
