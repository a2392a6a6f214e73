//! Reads what a test program printed. libc/tests/harness/main.h writes it.

use std::collections::HashMap;
use std::process::Output;

use super::launches::{Launch, Machine};

/// The launcher's status when nothing on this machine can run the program.
const NO_SUCH_GPU: i32 = 125;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Passed,
    Failed(String),
    Skipped(String),
    /// Why it could not run.
    OnlyLinked(String),
}

/// An outcome for each test that applies to this launch. A test passes only if it said that it
/// ran, and the program's status is explained.
pub fn read<'a>(launch: &'a Launch, output: &Output) -> Vec<(&'a str, Outcome)> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let tests = launch.tests.iter().map(String::as_str);
    if launch.machine == Machine::Gpu && output.status.code() == Some(NO_SUCH_GPU) {
        // "IMAGE needs PROCESSOR, but CAUSE; CURE"
        let reason = stderr.split_once(", but ").map_or(&*stderr, |(_, cause)| cause);
        let reason = reason.rsplit_once("; ").map_or(reason, |(cause, _)| cause).trim();
        return tests.map(|test| (test, Outcome::OnlyLinked(reason.to_owned()))).collect();
    }

    let mut counts = HashMap::new();
    stdout.lines().for_each(|line| *counts.entry(line).or_insert(0usize) += 1);
    let mut endings = HashMap::new();
    let mut failures: HashMap<&str, Vec<String>> = HashMap::new();
    let mut unmet = Vec::new();
    for line in stdout.lines() {
        let mut parts = line.splitn(3, ' ');
        let [word, subject, rest] = [(); 3].map(|()| parts.next().unwrap_or_default());
        match word {
            "FAIL" => failures.entry(subject).or_default().push(rest.to_owned()),
            "expect" => {
                let seen = counts.get(rest).copied().unwrap_or(0);
                if subject != seen.to_string() {
                    unmet.push(format!("expected {subject} lines of `{rest:.60}`, and saw {seen}"));
                }
            }
            "ran" | "skip" | "n/a" => {
                endings.insert(subject, (word, rest));
                if !unmet.is_empty() {
                    failures.entry(subject).or_default().append(&mut unmet);
                }
            }
            _ => {}
        }
    }
    let explained =
        output.status.success() || output.status.code() == Some(1) && !failures.is_empty();
    let crash = format!("the program ended with {}\n{}", output.status, stderr.trim());
    let finished = tests.clone().all(|test| endings.contains_key(test));

    let outcome = |test| match (failures.get(test), endings.get(test)) {
        (Some(lines), _) => Some(Outcome::Failed(lines.join("\n"))),
        (None, None) => Some(Outcome::Failed(format!("it did not finish: {crash}"))),
        // After the last test, any of them may be to blame.
        _ if finished && !(explained && unmet.is_empty()) => {
            Some(Outcome::Failed(unmet.first().unwrap_or(&crash).clone()))
        }
        (None, Some(("ran", _))) => Some(Outcome::Passed),
        (None, Some(("skip", reason))) => Some(Outcome::Skipped((*reason).to_owned())),
        _ => None,
    };
    tests.filter_map(|test| Some((test, outcome(test)?))).collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn only_a_clean_run_passes() {
        let cases = [
            (0, "ran a\nran b\n", "PP"),
            (0, "ran a\nskip b no pages\n", "PS"),
            (0, "n/a a\nran b\n", "P"),
            (0, "", "FF"),
            (0, "ran a\n", "PF"),
            (1, "ran a\nran b\nFAIL a x.c:1: late thread\n", "FP"),
            (0, "FAIL a x.c:1: status lost\nran a\nran b\n", "FP"),
            (1, "ran a\nran b\n", "FF"),
            (139, "ran a\nran b\n", "FF"),
            (139, "ran a\n", "PF"),
            (0, "hi\nhi\nexpect 2 hi\nran a\n\nexpect 1 \nran b\n", "PP"),
            (0, "hi\nexpect 2 hi\nran a\nran b\n", "FP"),
            (0, "ran a\nran b\nexpect 1 lost\n", "FF"),
            (125, "", "LL"),
            (126, "", "FF"),
        ];
        let tests = vec!["a".to_owned(), "b".to_owned()];
        let launch = Launch {
            name: String::new(),
            site: String::new(),
            machine: Machine::Gpu,
            words: Vec::new(),
            tests,
        };
        for (code, stdout, expected) in cases {
            let status = ExitStatusExt::from_raw(code << 8);
            let output = Output { status, stdout: stdout.into(), stderr: Vec::new() };
            let letter = |(_, outcome): (&str, Outcome)| match outcome {
                Outcome::Passed => 'P',
                Outcome::Failed(_) => 'F',
                Outcome::Skipped(_) => 'S',
                Outcome::OnlyLinked(_) => 'L',
            };
            let seen: String = read(&launch, &output).into_iter().map(letter).collect();
            assert_eq!(seen, expected, "{code} {stdout:?}");
        }
    }
}
