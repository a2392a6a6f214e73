//! The work, as plain data. One description of a step gives what runs, its cache key and the reason
//! that it reruns.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;

use anyhow::Result;

use super::command::Command;
use super::content::{Contents, Output, checksum_of};
use crate::files::{Bytes, Files};

/// A step can name only steps that were added before it, so there can be no circle.
pub struct Graph {
    folder: PathBuf,
    pub(super) steps: Vec<Step>,
    by_name: HashMap<String, StepId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub(super) usize);

pub struct Step {
    /// The path of its output in the graph's folder.
    pub(super) name: String,
    /// What progress and errors call it.
    pub(super) label: String,
    pub(super) verb: &'static str,
    pub(super) inputs: Inputs,
    pub(super) action: Action,
    pub(super) is_kept: bool,
    pub(super) is_artifact: bool,
}

pub(super) enum Action {
    Commands(Vec<Command>),
    Function { settings: blake3::Hash, work: Work },
}

type Work = Box<dyn Fn(&Files) -> Result<Output> + Send + Sync>;

/// All that a step may read of the project. Its commands run in a folder that holds these files and
/// no others, so an input that was missed fails the build, and cannot make it stale.
#[derive(Clone, Default)]
pub struct Inputs {
    given: Contents,
    /// Of two that go to one path, the later stays.
    built: Vec<Placed>,
}

/// Another step's output, or one file of it, and where that goes.
#[derive(Clone)]
struct Placed {
    place: String,
    step: StepId,
    part: Option<&'static str>,
}

impl Graph {
    /// `folder` keeps the outputs from one build to the next.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, steps: Vec::new(), by_name: HashMap::new() }
    }

    /// A name stands for one piece of work, so a second step of a name is the first one.
    pub fn add(&mut self, step: Step) -> StepId {
        *self.by_name.entry(step.name.clone()).or_insert_with(|| {
            self.steps.push(step);
            StepId(self.steps.len() - 1)
        })
    }

    /// Saves the planning of a step that is there already.
    pub fn find(&self, name: &str) -> Option<StepId> {
        self.by_name.get(name).copied()
    }

    /// Marks an output that users may want, which `--message-format json` then tells them of.
    pub fn artifact(&mut self, id: StepId) -> StepId {
        self.steps[id.0].is_artifact = true;
        id
    }

    pub fn add_artifact(&mut self, step: Step) -> StepId {
        let id = self.add(step);
        self.artifact(id)
    }

    pub fn output_path(&self, id: StepId) -> PathBuf {
        self.folder.join(&self.steps[id.0].name)
    }

    /// Where the step's commands run.
    pub fn inputs_folder(&self, id: StepId) -> PathBuf {
        self.folder.join("inputs").join(&self.steps[id.0].name)
    }

    pub(super) fn record_path(&self, id: StepId) -> PathBuf {
        self.folder.join(format!("records/{}.record", self.steps[id.0].name))
    }
}

impl Step {
    /// Commands that run in turn. The last writes the output, which is one file.
    pub fn commands(
        name: impl Into<String>,
        label: impl Into<String>,
        inputs: Inputs,
        commands: Vec<Command>,
    ) -> Self {
        Self::new(name.into(), label.into(), inputs, Action::Commands(commands))
    }

    /// Work that this program does itself. `work` is no closure, so it can use nothing but the
    /// inputs and `settings`, and both are in the key. It gives `Bytes`, `Files` or nothing.
    pub fn function<S: Hash + Send + Sync + 'static, O: Into<Output> + 'static>(
        name: impl Into<String>,
        label: impl Into<String>,
        inputs: Inputs,
        settings: S,
        work: fn(&S, &Files) -> Result<O>,
    ) -> Self {
        let action = Action::Function {
            settings: checksum_of(&settings),
            work: Box::new(move |files| work(&settings, files).map(Into::into)),
        };
        Self::new(name.into(), label.into(), inputs, action).verb("Making")
    }

    /// A file that was made elsewhere.
    pub fn given(name: &str, bytes: Bytes) -> Self {
        let inputs = Inputs::default().file("file", bytes);
        Self::function(name, name, inputs, (), |(), files| Ok(files["file"].clone())).never_kept()
    }

    /// The word before its label in the progress.
    pub fn verb(self, verb: &'static str) -> Self {
        Self { verb, ..self }
    }

    /// For a step that must run every time.
    pub fn never_kept(self) -> Self {
        Self { is_kept: false, ..self }
    }

    fn new(name: String, label: String, inputs: Inputs, action: Action) -> Self {
        Self { name, label, verb: "Compiling", inputs, action, is_kept: true, is_artifact: false }
    }
}

impl Inputs {
    pub fn of(files: Files) -> Self {
        Self::default().files(files)
    }

    pub fn file(self, path: &str, bytes: Bytes) -> Self {
        self.files([(path.to_owned(), bytes)])
    }

    pub fn files(mut self, files: impl IntoIterator<Item = (String, Bytes)>) -> Self {
        self.given.extend(files.into_iter().map(|(path, bytes)| (path, bytes.into())));
        self
    }

    /// Puts the file or the folder that `step` gives at `place`. A folder may go at "", the top.
    pub fn output(mut self, place: &str, step: StepId) -> Self {
        self.built.push(Placed { place: place.to_owned(), step, part: None });
        self
    }

    /// Puts one file of the folder that `step` gives at `path`.
    pub fn part(mut self, path: &str, step: StepId, name: &'static str) -> Self {
        self.built.push(Placed { place: path.to_owned(), step, part: Some(name) });
        self
    }

    pub fn and(mut self, others: Self) -> Self {
        self.given.extend(others.given);
        self.built.extend(others.built);
        self
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = StepId> {
        self.built.iter().map(|placed| placed.step)
    }

    /// `outputs` must have those of the steps that are named here.
    pub(super) fn gather(&self, outputs: &[Option<Output>]) -> Contents {
        let mut contents = self.given.clone();
        for Placed { place, step, part } in &self.built {
            match (outputs[step.0].as_ref().expect("the step has finished"), part) {
                (Output::Folder(all), Some(name)) => {
                    _ = contents.insert(place.clone(), all[*name].clone())
                }
                (output, _) => contents.extend(output.at(place)),
            }
        }
        contents
    }
}
