//! Decides which step of a graph runs next, and tells the user of it.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Error, Result};
use serde_json::json;

use super::content::{Output, without_checksums};
use super::graph::{Action, Graph, Inputs, StepId};
use super::pool::{self, Queue, Task};
use super::record::Record;
use super::timings::Timings;
use super::worker::Job;
use crate::files::{self, Bytes, Files};
use crate::report::{Progress, Reporter};

pub struct Settings {
    pub jobs: usize,
    /// A folder for temporary files, which each run empties.
    pub scratch: PathBuf,
    /// The path of a program such as sccache.
    pub compiler_cache: Option<OsString>,
    /// Where to write a trace of the steps.
    pub timings: Option<PathBuf>,
    /// When the trace begins.
    pub started: Instant,
}

pub struct Engine<'a> {
    settings: Settings,
    reporter: &'a Reporter,
    timings: RefCell<Timings>,
    _lock: std::fs::File,
}

/// The output of every step of a graph.
pub struct Built(Vec<Option<Output>>);

/// One run of a graph.
struct Run<'a> {
    engine: &'a Engine<'a>,
    graph: &'a Graph,
    outputs: Vec<Option<Output>>,
    /// For each step, how many others it still waits for, and which wait for it.
    waits: Vec<usize>,
    dependents: Vec<Vec<StepId>>,
    /// For each step, the longest chain of others that wait for it.
    chains: Vec<usize>,
    /// The steps that wait for nothing, and have not been looked at.
    ready: BTreeSet<StepId>,
    /// Those found not to be fresh. The longest chain starts first, and then the one added first.
    dirty: BTreeMap<(Reverse<usize>, StepId), Job<'a>>,
    progress: Progress<'a>,
    printed: HashSet<String>,
    failure: Option<Error>,
}

struct Done {
    id: StepId,
    messages: String,
    result: Result<Output>,
    span: Range<Instant>,
}

impl<'a> Engine<'a> {
    /// `lock` keeps other processes out of the graphs' folders for as long as the engine lives.
    pub fn new(settings: Settings, lock: std::fs::File, reporter: &'a Reporter) -> Self {
        Self { settings, reporter, timings: RefCell::default(), _lock: lock }
    }

    /// Runs every step that is not fresh. After a failure, no more are started.
    pub fn run(&self, graph: &Graph) -> Result<Built> {
        // Compilers that outlived a killed build may still write here, under that build's names.
        let _ = files::remove_folder(&self.settings.scratch);
        fs_err::create_dir_all(&self.settings.scratch)?;
        let mut run = Run::new(self, graph);
        pool::drain(&mut run, self.settings.jobs);
        run.failure.map_or(Ok(Built(run.outputs)), Err)
    }

    fn write_timings(&self, path: &Path) -> Result<()> {
        let trace = self.timings.take().trace(self.settings.started);
        files::replace(path, trace.as_bytes())?;
        self.reporter.status("Timed", format!("{}; ui.perfetto.dev opens it", path.display()));
        Ok(())
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.settings.timings.as_ref().map(|it| self.write_timings(it)) {
            self.reporter.note(format!("{error:#}"));
        }
    }
}

impl Built {
    /// The output of a step that gives one file.
    pub fn file(&self, id: StepId) -> Bytes {
        self.files(&Inputs::default().output("file", id))["file"].clone()
    }

    /// The files that a step with these inputs would see.
    pub fn files(&self, inputs: &Inputs) -> Files {
        without_checksums(&inputs.gather(&self.0))
    }
}

impl<'a> Run<'a> {
    fn new(engine: &'a Engine<'a>, graph: &'a Graph) -> Self {
        let count = graph.steps.len();
        let mut dependents = vec![Vec::new(); count];
        for (index, step) in graph.steps.iter().enumerate() {
            step.inputs.steps().for_each(|it| dependents[it.0].push(StepId(index)));
        }
        let waits: Vec<_> = graph.steps.iter().map(|step| step.inputs.steps().count()).collect();
        let mut chains = vec![0; count];
        for index in (0..count).rev() {
            chains[index] = dependents[index].iter().map(|it| chains[it.0] + 1).max().unwrap_or(0);
        }
        Self {
            engine,
            graph,
            outputs: vec![None; count],
            ready: (0..count).filter(|index| waits[*index] == 0).map(StepId).collect(),
            waits,
            dependents,
            chains,
            dirty: BTreeMap::new(),
            progress: engine.reporter.progress("Building", count),
            printed: HashSet::new(),
            failure: None,
        }
    }

    /// Takes the step's kept output, or else makes a job of it.
    fn look_at(&mut self, id: StepId) {
        let (step, settings) = (&self.graph.steps[id.0], &self.engine.settings);
        let inputs = step.inputs.gather(&self.outputs);
        let record = step.is_kept.then(|| Record::new(self.graph, id, &inputs));
        if let Some(output) = record.as_ref().and_then(Record::fresh_output) {
            self.engine.reporter.detail("Fresh", &step.label);
            self.progress.skipped();
            return self.accept(id, output, true);
        }
        let folder = self.graph.inputs_folder(id);
        let scratch = settings.scratch.join(format!("{}-{}", std::process::id(), id.0));
        let compiler_cache = settings.compiler_cache.clone();
        self.dirty.insert(
            (Reverse(self.chains[id.0]), id),
            Job { step, inputs, record, folder, scratch, compiler_cache },
        );
    }

    fn accept(&mut self, id: StepId, output: Output, fresh: bool) {
        let step = &self.graph.steps[id.0];
        if step.is_artifact {
            let path = self.graph.output_path(id);
            let path = step.is_kept.then(|| path.to_string_lossy());
            let event =
                json!({"reason": "artifact", "step": step.label, "path": path, "fresh": fresh});
            self.engine.reporter.event(event);
        }
        self.outputs[id.0] = Some(output);
        for dependent in &self.dependents[id.0] {
            self.waits[dependent.0] -= 1;
            if self.waits[dependent.0] == 0 {
                self.ready.insert(*dependent);
            }
        }
    }

    fn announce(&self, job: &Job) {
        let (reporter, step) = (self.engine.reporter, job.step);
        if matches!(step.action, Action::Commands(_)) || reporter.verbose {
            self.progress.started(step.verb, &step.label);
        }
        if reporter.verbose {
            let reason = job.record.as_ref().map_or("it is never kept".to_owned(), Record::reason);
            reporter.detail("Dirty", format!("{}: {reason}", step.label));
            job.pasteable().iter().for_each(|line| reporter.detail("Running", line));
        }
    }
}

impl<'a> Queue<'a> for Run<'a> {
    type Done = Done;

    fn has_task(&mut self) -> bool {
        while let Some(id) = self.ready.pop_first().filter(|_| self.failure.is_none()) {
            self.look_at(id);
        }
        self.failure.is_none() && !self.dirty.is_empty()
    }

    fn start(&mut self) -> Task<'a, Done> {
        let ((_, id), job) = self.dirty.pop_first().expect("there is a task");
        self.announce(&job);
        Box::new(move || {
            let (mut messages, started) = (String::new(), Instant::now());
            let result = job.run(&mut messages);
            Done { id, messages, result, span: started..Instant::now() }
        })
    }

    fn finish(&mut self, Done { id, messages, result, span }: Done) {
        let label = &self.graph.steps[id.0].label;
        self.engine.timings.borrow_mut().add(label, span);
        // Several steps may have the same to say about one source.
        let is_new = !messages.is_empty() && self.printed.insert(messages.clone());
        self.progress.finished(|| {
            if is_new {
                self.engine.reporter.tool_output(label, &messages);
            }
        });
        match result.with_context(|| format!("could not build {label}")) {
            Ok(output) => self.accept(id, output, false),
            Err(error) => _ = self.failure.get_or_insert(error),
        }
    }
}
