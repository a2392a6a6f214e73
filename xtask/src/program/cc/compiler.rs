//! Does what a C compiler's arguments ask. Clang runs in the user's folder, and the link's steps in a
//! temporary one, so any number of these can run at once.

use std::ffi::{OsStr, OsString};
use std::ops::ControlFlow;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};

use super::arguments::{Arguments, Goal, Input, Source};
use super::executable;
use super::kit::Kit;
use super::machine_code::{self, LARGE_PTX_BYTES};
use super::objects::{self, Object};
use crate::config::{VENDORS, Vendor};
use crate::engine::pool::{self, Event};
use crate::engine::{Engine, Graph, Inputs, Settings, Step, StepId};
use crate::files::{self, Bytes};
use crate::formats::archive;
use crate::formats::symbols::{BITCODE_MAGIC, Module};
use crate::formats::wrapped_bitcode::{self, Wrapped};
use crate::program::direct::compile_flags;
use crate::program::link::Link;
use crate::report::Reporter;
use crate::toolchain::{IGNORED_VARIABLES, Tool, Toolbox};
use crate::wording;

/// They tune code for the host's processor, and makefiles give them without asking.
const HOST_TUNING: [&str; 4] = ["-march=", "-mcpu=", "-mfpmath=", "-mtune="];

pub struct Compiler<'a> {
    pub kit: &'a Kit,
    pub arguments: &'a Arguments,
    pub toolbox: Toolbox<'a>,
    pub jobs: usize,
    pub reporter: &'a Reporter,
}

impl Compiler<'_> {
    /// Writes what the arguments ask for. Where Clang has said why it failed, nothing is added.
    pub fn run(&self) -> Result<ExitCode> {
        let arguments = self.arguments;
        let output = arguments.output.as_deref().unwrap_or("a.out".as_ref());
        let real = output.canonicalize().ok().filter(|it| it.is_file());
        ensure!(
            real.is_none() || arguments.files().all(|input| input.canonicalize().ok() != real),
            "{} is both an input and the output\nhelp: give -o another name",
            output.display()
        );
        let name = output.file_name().unwrap_or("program".as_ref()).to_string_lossy();
        let content = match arguments.goal {
            Goal::Text => return Err(self.in_place().exec()).context("cannot start Clang"),
            Goal::Objects => return self.write_objects(),
            Goal::Program => {
                let image = self.image(&name)?;
                self.build(|graph| executable::add(graph, self.kit, &name, image))?
            }
            Goal::Library => self.library()?,
            Goal::JoinedObject => self.wrapped(&self.build(|graph| self.join(graph, &name))?)?,
        };
        files::write_output(output, &content, arguments.goal == Goal::Program)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The linked program, without a launcher.
    pub fn image(&self, name: &str) -> Result<Bytes> {
        let image = self.build(|graph| self.link(graph, name))?;
        let target = &self.kit.target;
        if target.class().vendor() != Some(Vendor::Nvidia) || image.len() < LARGE_PTX_BYTES {
            return Ok(image);
        }
        let assemblers = self.toolbox.assemblers()?;
        let Some(ptxas) = assemblers.iter().find(|it| it.knows(target.arch())) else {
            self.reporter.note("no ptxas is at hand, so the driver will compile this large program when it first runs");
            return Ok(image);
        };
        let both = self
            .build(|graph| Ok(machine_code::add(graph, ptxas, target.arch(), name, image.clone())));
        // The driver may be later than this ptxas, and know more.
        Ok(both.unwrap_or_else(|_| {
            self.reporter.note("ptxas failed, so the program is left for the driver to compile");
            image
        }))
    }

    fn clang<'s>(&self, sources: impl IntoIterator<Item = &'s Source>, more: &[&OsStr]) -> Command {
        let (kit, arguments) = (self.kit, self.arguments);
        let tunes = |flag: &OsString| {
            HOST_TUNING.iter().any(|it| flag.as_encoded_bytes().starts_with(it.as_bytes()))
        };
        let mut clang = Command::new(&kit.toolchain.clang);
        clang.args(["--no-default-config", "-O2"]);
        clang.args(arguments.flags.iter().filter(|it| kit.target.is_host() || !tunes(it)));
        // Under `-Werror`, a flag that means nothing on this target would stop the build.
        clang.args(["-Qunused-arguments", "-Wno-option-ignored", "-Wno-unsupported-target-opt"]);
        clang.args(compile_flags(&kit.target, &arguments.flags));
        // NVIDIA's driver takes more than lines only with code that is not optimised.
        let debug = arguments.flags.iter().rfind(|it| it.as_encoded_bytes().starts_with(b"-g"));
        if kit.target.class().vendor() == Some(Vendor::Nvidia)
            && debug.is_some_and(|it| it != "-g0")
        {
            clang.arg("-gline-directives-only");
        }
        clang.arg("-isystem").arg(kit.path("include")).args(more);
        for Source { path, language } in sources {
            clang.arg("-x").arg(language).arg(path);
        }
        let ignored = IGNORED_VARIABLES.iter().filter(|name| **name != "SOURCE_DATE_EPOCH");
        ignored.for_each(|name| _ = clang.env_remove(name));
        let words = [clang.get_program()].into_iter().chain(clang.get_args());
        self.reporter.detail("Running", wording::shell_line(words));
        clang
    }

    /// Clang on every source, writing where the user said.
    fn in_place(&self) -> Command {
        let Arguments { goal, output, .. } = self.arguments;
        let output = output.iter().flat_map(|path| ["-o".as_ref(), path.as_os_str()]);
        let has_sources = self.arguments.sources().next().is_some();
        let stop = has_sources
            && (*goal == Goal::Objects || self.arguments.has_flag(&["-emit-llvm", "-###"]));
        let more: Vec<_> = stop.then_some("-c".as_ref()).into_iter().chain(output).collect();
        self.clang(self.arguments.sources(), &more)
    }

    fn write_objects(&self) -> Result<ExitCode> {
        if !self.in_place().status().context("cannot start Clang")?.success() {
            return Ok(ExitCode::FAILURE);
        }
        for source in self.arguments.sources() {
            let own =
                files::with_suffix(source.path.file_stem().unwrap_or_default().as_ref(), ".o");
            let path = self.arguments.output.as_ref().unwrap_or(&own);
            // It may be a device, or a precompiled header.
            let code = if path.is_file() { fs_err::read(path)? } else { Vec::new() };
            if code.starts_with(BITCODE_MAGIC) {
                files::write_output(path, &self.wrapped(&code)?, false)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn wrapped(&self, code: &[u8]) -> Result<Bytes> {
        if self.kit.target.is_host() {
            return Ok(code.into());
        }
        Ok(wrapped_bitcode::write(Wrapped { arch: self.kit.target.arch(), bitcode: code })?.into())
    }

    /// The code of each source, in order.
    fn compile_sources(&self) -> Result<Vec<Vec<u8>>> {
        let (arguments, folder) = (self.arguments, tempfile::tempdir()?);
        let sources: Vec<_> = arguments.sources().collect();
        let object = |index| folder.path().join(format!("{index}.o"));
        let compile = |index: usize| {
            let mut more: Vec<OsString> = vec!["-c".into(), "-o".into(), object(index).into()];
            more.extend(self.depfile_flags(&sources[index].path));
            more.extend(crate::report::has_colour().then(|| "-fcolor-diagnostics".into()));
            let more: Vec<_> = more.iter().map(OsString::as_os_str).collect();
            self.clang([sources[index]], &more).stdin(Stdio::inherit()).output()
        };
        let mut failure = None;
        pool::run(sources.len(), self.jobs, compile, |event| {
            let Event::Finished(index, result) = event else { return ControlFlow::Continue(()) };
            let name = sources[index].path.to_string_lossy();
            let checked = result.context("cannot start Clang").and_then(|ended| {
                if !ended.stderr.is_empty() {
                    self.reporter.tool_output(&name, &String::from_utf8_lossy(&ended.stderr));
                }
                ensure!(ended.status.success(), "could not compile {name}");
                Ok(())
            });
            failure = failure.take().or(checked.err());
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failure.map_or(Ok(()), Err)?;
        Ok((0..sources.len()).map(|index| fs_err::read(object(index))).collect::<Result<_, _>>()?)
    }

    /// Clang would name the depfile and its target after the temporary object.
    fn depfile_flags(&self, source: &Path) -> Vec<OsString> {
        let arguments = self.arguments;
        let own = || PathBuf::from(source.file_name().unwrap_or_default()).with_extension("o");
        let target = arguments.output.clone().unwrap_or_else(own);
        let mut flags = Vec::new();
        if arguments.has_flag(&["-MD", "-MMD"]) {
            if !arguments.has_flag(&["-MF"]) {
                flags.extend(["-MF".into(), target.with_extension("d").into()]);
            }
            if !arguments.has_flag(&["-MT", "-MQ"]) {
                flags.extend(["-MQ".into(), target.into()]);
            }
        }
        flags
    }

    /// All that goes into the link, in the order of the command.
    fn objects(&self, entry: Option<&str>) -> Result<Vec<Object>> {
        let (arguments, target) = (self.arguments, &self.kit.target);
        let (mut compiled, mut all) = (self.compile_sources()?.into_iter(), Vec::new());
        for input in &arguments.inputs {
            match input {
                Input::Source(Source { path, .. }) => {
                    let code = compiled.next().expect("each source has its code");
                    all.push(Object::new(path.display().to_string(), &code, target)?);
                }
                Input::File { path, is_whole } => {
                    all.extend(objects::read(path, *is_whole, target)?)
                }
                Input::Library { name, is_whole } => {
                    if let Some(path) = objects::find_library(name, &arguments.library_folders)? {
                        all.extend(objects::read(&path, *is_whole, target)?);
                    }
                }
            }
        }
        let wanted: Vec<_> = arguments.wanted.iter().map(String::as_str).chain(entry).collect();
        Ok(objects::needed(all, &wanted))
    }

    /// A GPU loads no library while a program runs, so a shared one is an archive by another name.
    fn library(&self) -> Result<Bytes> {
        let objects = self.objects(None)?;
        let members = objects
            .iter()
            .enumerate()
            .map(|(index, it)| Ok((it.file_name(index), self.wrapped(&it.code)?)));
        Ok(archive::write(&members.collect::<Result<Vec<_>>>()?)?.into())
    }

    fn join(&self, graph: &mut Graph, name: &str) -> Result<StepId> {
        let objects = given(graph, &self.objects(None)?);
        let join = match self.kit.target.is_host() {
            true => self.kit.toolchain.command(Tool::Lld)?.arg("-r"),
            false => self.kit.toolchain.command(Tool::Link)?,
        };
        let join = join.args(objects.iter().map(|(file, _)| file)).output();
        let inputs =
            objects.iter().fold(Inputs::default(), |all, (file, it)| all.output(file, *it));
        Ok(graph.add(Step::commands("joined", name, inputs, vec![join]).verb("Linking")))
    }

    fn link(&self, graph: &mut Graph, name: &str) -> Result<StepId> {
        let Kit { toolchain, target, .. } = self.kit;
        let (objects, names) = (self.objects(Some("main"))?, &self.kit.names()?);
        let (image, startup) = (self.kit.file("libc.o")?, self.kit.file("crt1.o")?);
        // The host's linker makes this check itself. A GPU's link sees only what is reached.
        if !target.is_host() && !self.arguments.drops_unused {
            let library = Module::of(&image)?.unwrap_or_default();
            objects::check_defined(&objects, |name| {
                let symbol = names.symbol(name);
                VENDORS.supplied_to_programs.iter().any(|it| it == name)
                    || library.defined().any(|it| it.name == symbol)
            })?;
        }
        let objects = given(graph, &objects);
        let [image, startup] = [("libc.o", image), ("crt1.o", startup)]
            .map(|(name, it)| graph.add(Step::given(name, it)));
        Link { toolchain, target, name, objects, image, startup, names, is_sanitized: false }
            .add(graph)
    }

    /// Runs the steps that `plan` adds, and gives the output of the one that it names.
    fn build(&self, plan: impl FnOnce(&mut Graph) -> Result<StepId>) -> Result<Bytes> {
        // `-v` shows commands that can be run again in this folder.
        let mut folder = tempfile::Builder::new().prefix("cgpu-link-").tempdir()?;
        folder.disable_cleanup(self.reporter.verbose);
        let top = std::path::absolute(folder.path())?;
        let mut graph = Graph::new(top.clone());
        let last = plan(&mut graph)?;
        let settings = Settings {
            jobs: 1,
            scratch: top.join("scratch"),
            compiler_cache: None,
            timings: None,
            started: std::time::Instant::now(),
        };
        let engine = Engine::new(settings, files::lock(&top.join("lock"), drop)?, self.reporter);
        Ok(engine.run(&graph)?.file(last))
    }
}

fn given(graph: &mut Graph, objects: &[Object]) -> Vec<(String, StepId)> {
    let mut add = |(index, object): (usize, &Object)| {
        let file = format!("{}.o", object.file_name(index));
        (file.clone(), graph.add(Step::given(&file, object.code.clone())))
    };
    objects.iter().enumerate().map(&mut add).collect()
}
