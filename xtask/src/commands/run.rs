use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::invocation::Invocation;
use crate::config::VENDORS;
use crate::engine::Engine;
use crate::files::Files;
use crate::library::{Library, LibraryPlan};
use crate::program::{self, Interpreter, Program, Sysroot, amd_processors, emit};
use crate::select::{Class, Target};
use crate::toolchain::Toolchain;
use crate::tree::Tree;
use crate::{cli, wording};

const LAUNCHER: &str = "cgpu-launch";
const PROGRAM: &str = "program";

pub fn run(invocation: &Invocation, options: &cli::Run) -> Result<()> {
    let engine = invocation.engine()?;
    let tree = invocation.tree()?;
    let toolchain = invocation.toolchain(&tree.config)?;
    let mut contents = build(invocation, &engine, &tree, &toolchain, options)?;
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
    contents.insert("run".to_owned(), emit::script(LAUNCHER, &words, kept_arguments));
    if let Some(folder) = &options.emit {
        return emit::write(folder, &contents, invocation.reporter);
    }

    let script = emit::write_lasting(&invocation.folders.cache, &contents)?.join("run");
    let (mut command, files) = (Command::new(&script), wording::shell_line(&options.files));
    if let cli::Interpreting { interpret: true, seed } = options.interpreting {
        let processor = Interpreter::choose(&files, &amd_processors(&contents[PROGRAM]))?;
        let interpreter = Interpreter::new(&toolchain, &invocation.folders.cache, seed)?;
        command.envs(interpreter.environment(processor)?);
        invocation.reporter.status("Interpreting", format!("{files} on {processor}"));
    } else {
        invocation.reporter.status("Running", files);
    }
    // Other builds need not wait for the program.
    drop(engine);
    // The launcher takes this process's place, so that signals reach it.
    let error = command.args(&options.arguments).exec();
    Err(error).with_context(|| format!("cannot start {}", script.display()))
}

/// The launcher and the program.
fn build(
    invocation: &Invocation,
    engine: &Engine,
    tree: &Tree,
    toolchain: &Toolchain,
    options: &cli::Run,
) -> Result<Files> {
    let first = fs_err::read(&options.files[0])?;
    let library = Library::read(tree, &[], true)?;
    let plan = LibraryPlan { library: &library, toolchain };
    let mut graph = plan.new_graph(&invocation.folders.cache);
    let launcher = program::launcher(&mut graph, toolchain, tree, LAUNCHER, &[])?;

    let is_linked =
        first.starts_with(b"\x7fELF") || options.files[0].extension() == Some("ptx".as_ref());
    let mut linked = None;
    if is_linked && options.files.len() == 1 {
        program::check_resolved(&first)?;
    } else {
        let interprets = options.interpreting.interpret;
        let default = if interprets { &VENDORS.interpreted[0] } else { "native" };
        let arch = options.arch.as_deref().unwrap_or(default);
        let targets = invocation.targets(&[arch.to_owned()], &tree.config, toolchain)?;
        let [target @ (Target::Exact { .. } | Target::Any(Class::Host))] = targets.as_slice()
        else {
            bail!(
                "a program runs on one processor, and `{arch}` is not one\nhelp: try `--arch sm_90` or `--arch host`"
            );
        };
        if interprets {
            Interpreter::choose("--arch", &[target.processor_name()])?;
        }
        let (program, sysroot) = (user_program(options)?, Sysroot::new(&mut graph, plan, target));
        linked = Some(program::direct(&mut graph, toolchain, &program, target, sysroot)?);
    }
    let built = engine.run(&graph)?;
    let image = linked.map_or(first.into(), |id| built.file(id));
    Ok(Files::from([(LAUNCHER.to_owned(), built.file(launcher)), (PROGRAM.to_owned(), image)]))
}

fn user_program(options: &cli::Run) -> Result<Program> {
    // The compiler runs in another folder. `__FILE__` should still read as the user wrote it.
    let here = std::env::current_dir()?;
    let prefix_map = ["-fmacro-prefix-map=".as_ref(), here.as_os_str(), "/=".as_ref()];
    let mut flags: Vec<OsString> = vec![prefix_map.into_iter().collect()];
    flags.extend(options.defines.iter().flat_map(|define| ["-D".into(), define.clone()]));
    flags.extend(
        options.include_folders.iter().flat_map(|folder| ["-I".into(), here.join(folder).into()]),
    );
    let mut sources = Vec::new();
    for file in &options.files {
        ensure!(
            fs_err::metadata(file)?.is_file() && file.extension() == Some("c".as_ref()),
            "{} is not a C source\nhelp: give files that end in .c, and put the program's arguments after `--`",
            file.display()
        );
        sources.push(here.join(file).into());
    }
    Ok(Program { name: "program".to_owned(), files: Files::new(), sources, flags })
}
