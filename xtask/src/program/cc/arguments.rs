//! Sorts a C compiler's arguments into what Clang gets and what the link gets.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// Clang's options whose value is the next word.
const WITH_A_VALUE: &str = "-A -B -D -I -U -MF -MJ -MQ -MT -Xassembler -Xclang -Xpreprocessor \
    -idirafter -imacros -include -include-pch -iprefix -iquote -isysroot -isystem -iwithprefix \
    -iwithprefixbefore -mllvm -target --include --param --serialize-diagnostics --std --sysroot";
/// With one of these Clang writes no object, and is left to itself.
const FOR_CLANG_ALONE: &str = "-E -M -MM -S -### -emit-llvm -fsyntax-only --analyze --version \
    -dumpfullversion -dumpmachine -dumpversion";
/// They choose among ways to link, and a direct program has one.
const WITHOUT_MEANING: &str = "-ffat-lto-objects -no-pie -nodefaultlibs -nostartfiles -nostdlib \
    -pie -pthread -rdynamic -s -shared-libgcc -static -static-libgcc -static-pie";
const LINKER_WITH_A_VALUE: &str = "-h -m -z -Map -R -dependency-file -dynamic-list -exclude-libs \
    -plugin -plugin-opt -retain-symbols-file -rpath -rpath-link -soname -version-script";
/// To ignore one of these would change what the program does.
const LINKER_REFUSED: &str = "-T -defsym -e -entry -script -wrap";
const SOURCE_EXTENSIONS: &str = "c i h s S sx cc cpp cxx C ll";
const DEEPEST_RESPONSE_FILE: usize = 20;

#[derive(Default)]
pub struct Arguments {
    pub goal: Goal,
    pub output: Option<PathBuf>,
    /// For Clang.
    pub(super) flags: Vec<OsString>,
    pub(super) inputs: Vec<Input>,
    pub(super) library_folders: Vec<PathBuf>,
    /// Symbols to take from libraries even if nothing refers to them.
    pub(super) wanted: Vec<String>,
    /// Whether code that nothing reaches may refer to what nothing defines.
    pub drops_unused: bool,
}

/// Of two that are asked for, the later in this list counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    #[default]
    Program,
    /// `-shared`
    Library,
    /// `-r`
    JoinedObject,
    /// `-c`
    Objects,
    /// Whatever Clang prints or writes, as for `-E`.
    Text,
}

pub(super) enum Input {
    Source(Source),
    /// `is_whole` takes every member of an archive.
    File {
        path: PathBuf,
        is_whole: bool,
    },
    Library {
        name: OsString,
        is_whole: bool,
    },
}

pub(super) struct Source {
    pub path: PathBuf,
    /// What `-x` says, or `none`.
    pub language: OsString,
}

type Words = std::vec::IntoIter<OsString>;

/// What an option says of the inputs after it.
struct Modes {
    language: OsString,
    is_whole: bool,
    /// The linker's option whose value comes next.
    waiting: Option<String>,
}

impl Arguments {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let mut words = expanded(words, 0)?.into_iter();
        let mut modes = Modes { language: "none".into(), is_whole: false, waiting: None };
        let mut all = Self::default();
        while let Some(word) = words.next() {
            all.take(word, &mut words, &mut modes)?;
        }
        if all.inputs.is_empty() {
            all.goal = Goal::Text;
        }
        Ok(all)
    }

    /// The files that it names, for messages.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(Source { path, .. }) | Input::File { path, .. } => Some(path.as_path()),
            Input::Library { .. } => None,
        })
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(source) => Some(source),
            _ => None,
        })
    }

    pub(super) fn has_flag(&self, starts: &[&str]) -> bool {
        self.flags.iter().any(|flag| starts.iter().any(|it| after(flag, it).is_some()))
    }

    fn take(&mut self, word: OsString, rest: &mut Words, modes: &mut Modes) -> Result<()> {
        let text = word.to_string_lossy().into_owned();
        let mut next = || {
            rest.next().with_context(|| format!("`{text}` has no value\nhelp: give one after it"))
        };
        let mut value = || {
            if text.len() > 2 {
                Ok(OsStr::from_bytes(&word.as_bytes()[2..]).into())
            } else {
                next()
            }
        };
        match text.as_str() {
            "-c" => self.goal = self.goal.max(Goal::Objects),
            "-r" => self.goal = self.goal.max(Goal::JoinedObject),
            "-shared" => self.goal = self.goal.max(Goal::Library),
            "-Xlinker" => self.take_for_linker(&next()?, modes)?,
            "-z" => _ = next()?,
            "-undef" => self.flags.push(word),
            it if has(WITH_A_VALUE, it) => self.flags.extend([word, next()?]),
            it if has(FOR_CLANG_ALONE, it)
                || it.trim_start_matches('-').starts_with("print-") && it.starts_with('-') =>
            {
                self.goal = Goal::Text;
                self.flags.push(word);
            }
            it if has(WITHOUT_MEANING, it) || it.starts_with("-fuse-ld=") => {}
            it if it.starts_with("-Wl,") => {
                for part in word.as_bytes().split(|it| *it == b',').skip(1) {
                    self.take_for_linker(OsStr::from_bytes(part), modes)?;
                }
            }
            it if it.starts_with("-o") => self.output = Some(value()?.into()),
            it if it.starts_with("-x") => modes.language = value()?,
            it if ["-l", "-L", "-u", "-T"].iter().any(|start| it.starts_with(start)) => {
                self.take_value(&it[..2], &value()?, modes)?
            }
            it if it.starts_with('-') && it != "-" => self.flags.push(word),
            _ => {
                let path = PathBuf::from(word);
                let extension = path.extension().unwrap_or_default().to_string_lossy();
                let is_source =
                    modes.language != "none" || text == "-" || has(SOURCE_EXTENSIONS, &extension);
                self.inputs.push(match is_source {
                    true => Input::Source(Source { path, language: modes.language.clone() }),
                    false => Input::File { path, is_whole: modes.is_whole },
                });
            }
        }
        Ok(())
    }

    /// Most of a linker's options are about dynamic linking or the layout of a file, and are dropped.
    fn take_for_linker(&mut self, word: &OsStr, modes: &mut Modes) -> Result<()> {
        if let Some(option) = modes.waiting.take() {
            return self.take_value(&option, word, modes);
        }
        let text = word.to_string_lossy();
        let text = text.strip_prefix('-').filter(|it| it.starts_with('-')).unwrap_or(&text);
        match text {
            "" => {}
            "-whole-archive" | "-no-whole-archive" => modes.is_whole = text == "-whole-archive",
            "-gc-sections" | "-no-gc-sections" => self.drops_unused = text == "-gc-sections",
            it if [LINKER_WITH_A_VALUE, LINKER_REFUSED, "-l -L -u -undefined"]
                .iter()
                .any(|list| has(list, it)) =>
            {
                modes.waiting = Some(it.to_owned())
            }
            it if !it.starts_with('-') => {
                self.inputs.push(Input::File { path: word.into(), is_whole: modes.is_whole })
            }
            it => {
                let short = ["-l", "-L", "-T"].iter().find_map(|it| Some((*it, after(word, it)?)));
                let long = it.split_once('=').map(|(option, value)| (option, value.as_ref()));
                if let Some((option, value)) = short.or(long) {
                    self.take_value(option, value, modes)?;
                }
            }
        }
        Ok(())
    }

    fn take_value(&mut self, option: &str, value: &OsStr, modes: &Modes) -> Result<()> {
        match option {
            "-l" => {
                self.inputs.push(Input::Library { name: value.into(), is_whole: modes.is_whole })
            }
            "-L" => self.library_folders.push(value.into()),
            "-u" | "-undefined" => self.wanted.push(value.to_string_lossy().into_owned()),
            it if has(LINKER_REFUSED, it) => {
                bail!("the link of a direct program has no `{it}`\nhelp: leave that option out")
            }
            _ => {}
        }
        Ok(())
    }
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn after<'a>(word: &'a OsStr, start: &str) -> Option<&'a OsStr> {
    word.as_bytes().strip_prefix(start.as_bytes()).map(OsStr::from_bytes)
}

/// With the words of each `@file` in its place.
fn expanded(words: &[OsString], depth: usize) -> Result<Vec<OsString>> {
    let mut all = Vec::new();
    for word in words {
        let Some(path) = after(word, "@").map(Path::new).filter(|path| path.exists()) else {
            all.push(word.clone());
            continue;
        };
        let name = path.display();
        ensure!(depth < DEEPEST_RESPONSE_FILE, "{name} includes itself\nhelp: remove that `@`");
        let text = fs_err::read(path)?;
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
        let text: Vec<_> = text.iter().copied().filter(|it| *it != b'\r').collect();
        let inner = shlex::bytes::split(&text)
            .with_context(|| format!("{name} has a quote that does not end\nhelp: close it"))?;
        all.extend(expanded(
            &Vec::from_iter(inner.into_iter().map(OsString::from_vec)),
            depth + 1,
        )?);
    }
    Ok(all)
}
