//! A command line as plain data. The files that it writes get their paths only when it runs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::files;

#[derive(Clone)]
pub struct Command {
    pub(super) program: PathBuf,
    /// Changes whenever the program may give other results.
    pub(super) identity: String,
    pub(super) words: Vec<Word>,
    pub(super) ignored_variables: &'static [&'static str],
    pub(super) is_cacheable: bool,
}

#[derive(Clone, Hash)]
pub(super) enum Word {
    Text(OsString),
    /// The step's output, with this added to its name if it is an intermediate file.
    Output(String),
    /// An option, joined to the path of the command's depfile.
    Depfile(&'static str),
}

impl Command {
    pub fn new(program: &Path) -> Self {
        Self::identified(program, files::stamp(program))
    }

    /// For a program that is more than its own file.
    pub fn identified(program: &Path, identity: String) -> Self {
        let program = program.to_owned();
        Self { program, identity, words: Vec::new(), ignored_variables: &[], is_cacheable: false }
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args<S: AsRef<OsStr>>(mut self, words: impl IntoIterator<Item = S>) -> Self {
        self.words.extend(words.into_iter().map(|word| Word::Text(word.as_ref().to_owned())));
        self
    }

    /// Fixed flags, separated by spaces.
    pub fn flags(self, flags: &'static str) -> Self {
        self.args(flags.split_whitespace())
    }

    /// Names an intermediate file that an earlier command of the step wrote.
    pub fn reads(mut self, suffix: &str) -> Self {
        self.words.push(Word::Output(suffix.to_owned()));
        self
    }

    /// Adds `-o` and an intermediate file.
    pub fn writes(self, suffix: &str) -> Self {
        self.arg("-o").reads(suffix)
    }

    /// Adds `-o` and the step's output.
    pub fn output(self) -> Self {
        self.writes("")
    }

    /// Has a compiler list what it includes. The step then runs again when a listed file changes.
    pub fn tracks_includes(self) -> Self {
        self.flags("-MD -MF").depfile("")
    }

    /// The same for the objects and libraries that a compiler's link reads.
    pub fn tracks_libraries(self) -> Self {
        self.arg("-Xlinker").depfile("--dependency-file=")
    }

    /// Lets a compiler cache answer. It sees a source and its includes, and no other input.
    pub fn cacheable(self) -> Self {
        Self { is_cacheable: true, ..self }
    }

    /// Removes these from its environment.
    pub fn ignoring(self, ignored_variables: &'static [&'static str]) -> Self {
        Self { ignored_variables, ..self }
    }

    /// The program and its arguments, without the files that it writes.
    pub fn fixed_words(&self) -> Vec<OsString> {
        let texts = self.words.iter().filter_map(|word| match word {
            Word::Text(text) => Some(text.clone()),
            _ => None,
        });
        [self.program.clone().into()].into_iter().chain(texts).collect()
    }

    /// The program and its arguments, given the paths of the step's output and of the depfile.
    pub(super) fn line(&self, output: &Path, depfile: &Path) -> Vec<OsString> {
        let word = |word: &Word| match word {
            Word::Text(text) => text.clone(),
            Word::Output(suffix) => files::with_suffix(output, suffix).into(),
            Word::Depfile(option) => [option.as_ref(), depfile.as_os_str()].into_iter().collect(),
        };
        [self.program.clone().into()].into_iter().chain(self.words.iter().map(word)).collect()
    }

    pub(super) fn has_depfile(&self) -> bool {
        self.words.iter().any(|word| matches!(word, Word::Depfile(_)))
    }

    fn depfile(mut self, option: &'static str) -> Self {
        self.words.push(Word::Depfile(option));
        self
    }
}
