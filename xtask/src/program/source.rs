//! What a program is compiled from.

use std::ffi::OsString;

use crate::engine::{Command, Graph, Inputs, Step, StepId};
use crate::files::Files;

pub struct Program {
    /// Unique within a graph.
    pub name: String,
    /// The tree's files that it is compiled from. If there are none, the sources are a user's own.
    pub files: Files,
    pub sources: Vec<OsString>,
    pub flags: Vec<OsString>,
}

impl Program {
    /// Commands that compile each source with `clang`, and `link` with their objects added.
    pub(super) fn compile_each(
        &self,
        clang: &Command,
        mut link: Command,
    ) -> (Vec<Command>, Command) {
        let mut commands = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            let object = format!(".{index}.o");
            commands.push(clang.clone().arg("-c").arg(source).writes(&object).cacheable());
            link = link.reads(&object);
        }
        (commands, link)
    }

    /// A user's own sources are no inputs, so that program is built every time.
    pub(super) fn step(&self, graph: &mut Graph, inputs: Inputs, commands: Vec<Command>) -> StepId {
        let (name, inputs) = (format!("programs/{}", self.name), inputs.files(self.files.clone()));
        let step = Step::commands(name, &self.name, inputs, commands);
        let id = graph.add(if self.files.is_empty() { step.never_kept() } else { step });
        graph.artifact(id)
    }
}
