//! What is saved of a step, to tell whether it must run again.
//!
//! A record has three lines. The second has the checksums of the output and the stamps of the
//! outside files that the step read. The first is a checksum of that line and of the step's key, so
//! nothing can be cut short, swapped or half written without the step running again. The third only
//! serves to explain why it runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::content::{Content, Contents, Output, checksum_of, without_checksums};
use super::graph::{Action, Graph, StepId};
use crate::files;

static THIS_PROGRAM: LazyLock<String> = LazyLock::new(|| files::stamp("/proc/self/exe".as_ref()));

/// The stamps of files that are no part of the project, such as the system's headers, by path.
pub type Outside = BTreeMap<String, String>;

pub struct Record {
    path: PathBuf,
    output_path: PathBuf,
    /// All that decides the output, by the words that explain a rerun.
    key: BTreeMap<String, blake3::Hash>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    output: Checksums,
    outside: Outside,
}

#[derive(Serialize, Deserialize)]
enum Checksums {
    File(String),
    Folder(BTreeMap<String, String>),
}

impl Record {
    pub fn new(graph: &Graph, id: StepId, inputs: &Contents) -> Self {
        let mut key: BTreeMap<_, _> =
            inputs.iter().map(|(path, content)| (path.clone(), content.checksum)).collect();
        let action = match &graph.steps[id.0].action {
            Action::Commands(commands) => {
                let programs: Vec<_> = commands.iter().map(|it| &it.identity).collect();
                let lines: Vec<_> = commands.iter().map(|it| (&it.program, &it.words)).collect();
                [("the compiler", checksum_of(&programs)), ("the command", checksum_of(&lines))]
            }
            Action::Function { settings, .. } => {
                [("this program", checksum_of(&*THIS_PROGRAM)), ("a setting", *settings)]
            }
        };
        key.extend(action.map(|(name, checksum)| (name.to_owned(), checksum)));
        Self { path: graph.record_path(id), output_path: graph.output_path(id), key }
    }

    /// The kept output, if running the step would give the same.
    pub fn fresh_output(&self) -> Option<Output> {
        let text = std::fs::read_to_string(&self.path).ok()?;
        let mut lines = text.lines();
        let (seal, line) = (lines.next()?, lines.next()?);
        let saved: Saved = (seal == self.seal(line)).then(|| serde_json::from_str(line))?.ok()?;
        if changed(&saved.outside).next().is_some() {
            return None;
        }
        let read = |path: &Path, checksum: &str| {
            let content = Content::from(files::bytes(std::fs::read(path).ok()?));
            (content.checksum.to_hex().as_str() == checksum).then_some(content)
        };
        match saved.output {
            Checksums::File(checksum) => read(&self.output_path, &checksum).map(Output::File),
            Checksums::Folder(checksums) => {
                let file = |(path, checksum): (String, String)| {
                    read(&self.output_path.join(&path), &checksum).map(|content| (path, content))
                };
                checksums.into_iter().map(file).collect::<Option<_>>().map(Output::Folder)
            }
        }
    }

    pub fn save(&self, output: &Output, outside: Outside) -> Result<()> {
        let output = match output {
            Output::File(content) => {
                files::replace(&self.output_path, &content.bytes)?;
                Checksums::File(content.checksum.to_string())
            }
            Output::Folder(all) => {
                files::mirror(&self.output_path, &without_checksums(all))?;
                let checksums =
                    all.iter().map(|(path, it)| (path.clone(), it.checksum.to_string()));
                Checksums::Folder(checksums.collect())
            }
        };
        let line = serde_json::to_string(&Saved { output, outside })?;
        let key = serde_json::to_string(&self.key_as_text())?;
        files::replace(&self.path, format!("{}\n{line}\n{key}\n", self.seal(&line)).as_bytes())
    }

    /// Why the output is not fresh.
    pub fn reason(&self) -> String {
        let Ok(text) = std::fs::read_to_string(&self.path) else {
            return "it has not been built".to_owned();
        };
        let line = |index| text.lines().nth(index).unwrap_or_default();
        let before: BTreeMap<String, String> = serde_json::from_str(line(2)).unwrap_or_default();
        let outside = serde_json::from_str(line(1)).map(|it: Saved| it.outside).unwrap_or_default();
        let now = self.key_as_text();
        let names = now.keys().chain(before.keys()).filter(|it| now.get(*it) != before.get(*it));
        let names: BTreeSet<_> = names.chain(changed(&outside)).map(String::as_str).collect();
        let names = Vec::from_iter(names);
        match names.len() {
            0 => "its output is missing or damaged".to_owned(),
            1..=3 => format!("{} changed", names.join(", ")),
            count => format!("{} and {} more changed", names[..3].join(", "), count - 3),
        }
    }

    fn seal(&self, line: &str) -> String {
        checksum_of(&(&self.key, line)).to_string()
    }

    fn key_as_text(&self) -> BTreeMap<String, String> {
        self.key.iter().map(|(name, checksum)| (name.clone(), checksum.to_string())).collect()
    }
}

fn changed(outside: &Outside) -> impl Iterator<Item = &String> {
    outside.iter().filter(|(path, stamp)| files::stamp(path.as_ref()) != **stamp).map(|(it, _)| it)
}
