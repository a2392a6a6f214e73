use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectKind};

use super::cc;
use super::invocation::Invocation;
use crate::config::VENDORS;
use crate::files::{Bytes, Files};
use crate::library::{Library, LibraryPlan};
use crate::program::cc::{Arguments, Goal, Kit};
use crate::program::{self, Interpreter, amd_processors, emit};
use crate::select::Target;
use crate::toolchain::Toolchain;
use crate::{cli, wording};

const PROGRAM: &str = "program";

/// A program and its launcher.
struct Built {
    toolchain: Toolchain,
    launcher: Bytes,
    image: Bytes,
}

pub fn run(invocation: &Invocation, options: &cli::Run) -> Result<()> {
    let mut arguments = Arguments::parse(&options.words)?;
    // No probe of `configure` depends on this link.
    arguments.drops_unused = true;
    ensure!(
        arguments.goal == Goal::Program && arguments.output.is_none(),
        "`run` takes the files of a whole program, and writes none\n\
         help: name them; for `-c`, `-E` or `-o`, use `cgpu cc`"
    );
    let Built { toolchain, launcher, image } = match linked(&arguments) {
        Some(image) => with_launcher(invocation, image)?,
        None => build(invocation, options, &arguments)?,
    };
    let mut contents =
        Files::from([(Kit::LAUNCHER.to_owned(), launcher), (PROGRAM.to_owned(), image)]);
    let mut words = Vec::new();
    let settings = [
        ("--threads", Some(options.threads.to_string())),
        ("--blocks", Some(options.blocks.to_string())),
        ("--timeout", Some(options.timeout.to_string())),
        ("--stack", options.stack.map(|bytes| bytes.to_string())),
    ];
    for (option, value) in settings {
        words.extend(value.into_iter().flat_map(|value| [option.into(), value.into()]));
    }
    words.extend(["--".to_owned(), format!("./{PROGRAM}")].map(OsString::from));
    let kept_arguments = if options.emit.is_some() { &options.arguments[..] } else { &[] };
    contents.insert("run".to_owned(), emit::script(Kit::LAUNCHER, &words, kept_arguments));
    if let Some(folder) = &options.emit {
        return emit::write(folder, &contents, invocation.reporter);
    }

    let script = emit::write_lasting(&invocation.folders.cache, &contents)?.join("run");
    let (mut command, files) = (Command::new(&script), wording::shell_line(arguments.files()));
    if let cli::Interpreting { interpret: true, seed } = options.interpreting {
        let processor = Interpreter::choose(&files, &amd_processors(&contents[PROGRAM]))?;
        let interpreter = Interpreter::new(&toolchain, &invocation.folders.cache, seed)?;
        command.envs(interpreter.environment(processor)?);
        invocation.reporter.status("Interpreting", format!("{files} on {processor}"));
    } else {
        invocation.reporter.status("Running", files);
    }
    // The launcher takes this process's place, so that signals reach it.
    let error = command.args(&options.arguments).exec();
    Err(error).with_context(|| format!("cannot start {}", script.display()))
}

/// The one file that is named, if it is a program already.
fn linked(arguments: &Arguments) -> Option<Bytes> {
    let [path] = Vec::from_iter(arguments.files().filter(|it| it.is_file()))[..] else {
        return None;
    };
    let file = std::fs::read(path).ok().filter(|_| arguments.files().count() == 1)?;
    let is_object =
        object::File::parse(&*file).is_ok_and(|it| it.kind() == ObjectKind::Relocatable);
    let is_ptx = path.extension() == Some("ptx".as_ref());
    (is_ptx || file.starts_with(b"\x7fELF") && !is_object).then(|| file.into())
}

fn with_launcher(invocation: &Invocation, image: Bytes) -> Result<Built> {
    program::check_resolved(&image)?;
    let engine = invocation.engine()?;
    let tree = invocation.tree()?;
    let toolchain = invocation.toolchain(&tree.config)?;
    let library = Library::read(&tree, &[], true)?;
    let plan = LibraryPlan { library: &library, toolchain: &toolchain };
    let mut graph = plan.new_graph(&invocation.folders.cache);
    let launcher = program::launcher(&mut graph, &toolchain, &tree, Kit::LAUNCHER, &[])?;
    Ok(Built { launcher: engine.run(&graph)?.file(launcher), toolchain, image })
}

fn build(invocation: &Invocation, options: &cli::Run, arguments: &Arguments) -> Result<Built> {
    let interprets = options.interpreting.interpret;
    let default = if interprets { &VENDORS.interpreted[0] } else { "native" };
    let check = |target: &Target| match interprets {
        true => Interpreter::choose("--arch", &[target.processor_name()]).map(drop),
        false => Ok(()),
    };
    let kit = cc::kit(invocation, options.arch.as_deref().unwrap_or(default), check)?;
    let image = cc::compiler(invocation, &kit, arguments).image(PROGRAM)?;
    Ok(Built { launcher: kit.file(Kit::LAUNCHER)?, toolchain: kit.toolchain, image })
}
