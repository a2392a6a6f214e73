//! `test`, and the replay of a folder that `test --emit` wrote.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::build::Builder;
use super::discover::{self, Groups};
use super::launches::{self, Machine, Skip, Suite};
use super::tally::Tally;
use super::{jobs, luggage, offload, rust};
use crate::cli::{self, TestKind};
use crate::commands::Invocation;
use crate::config::{Config, VENDORS};
use crate::engine::Engine;
use crate::files::{self, Files};
use crate::library::{Library, LibraryPlan};
use crate::program::{Interpreter, emit};
use crate::report::Reporter;
use crate::select::Target;
use crate::toolchain::{Toolchain, sdk};
use crate::tree::Tree;
use crate::version::Version;
use crate::wording;

const PROGRAMS: &str = "programs.tar.gz";

pub fn run(invocation: &Invocation, options: &cli::Test) -> Result<ExitCode> {
    let (tree, reporter) = (invocation.tree()?, invocation.reporter);
    let mut tally = Tally::default();
    let mut suite = Suite::default();
    let toolchains = toolchains(invocation, &tree.config, &mut suite)?;
    let with_rust = takes_rust_tests(invocation, &tree.config, options, &toolchains[0])?;
    if invocation.options.install_tools {
        install_sdks(invocation, &tree.config, &toolchains, with_rust)?;
    }
    let filter = options.filter.as_deref();
    let no_match = || {
        format!(
            "no test matches `{}`\nhelp: give part of a test's name or file",
            filter.unwrap_or_default()
        )
    };

    let mut contents = Files::new();
    if options.only.is_none_or(|kind| {
        kind == TestKind::Libc || kind == TestKind::Rust && options.emit.is_some()
    }) {
        let engine = invocation.engine()?;
        let groups = discover::all(&tree.sources)?;
        if filter.is_none() {
            check_coverage(&tree, &groups, reporter, &mut tally)?;
        }
        let groups = discover::matching(groups, filter.unwrap_or_default());
        for (place, toolchain) in toolchains.iter().enumerate().filter(|_| !groups.is_empty()) {
            let is_brief = place > 0
                && options.scale.get() == 1
                && options.emit.is_none()
                && options.arch.is_empty();
            let round = Round { toolchain, is_brief, groups: &groups };
            contents.extend(build(invocation, &engine, &tree, round, options, &mut suite)?);
        }
    } else {
        suite.skipped.clear();
    }

    if let Some(folder) = &options.emit {
        let mut emitted = Files::from([(PROGRAMS.to_owned(), emit::pack(&contents)?)]);
        if with_rust {
            emitted.extend(pack_offload(invocation, filter, &mut suite, &mut tally)?);
        }
        let is_empty = contents.is_empty() && suite.offload.is_empty();
        ensure!(!is_empty || tally.has_failures(), no_match());
        write_folder(folder, &suite, emitted, reporter)?;
        return Ok(status(!tally.has_failures()));
    }
    if !contents.is_empty() {
        suite.skipped.iter().for_each(|skip| tally.skip(skip));
        let folder = emit::write_temporary(&invocation.folders.cache, &contents)?;
        jobs::run_libc(&suite, folder.path(), invocation.options.jobs(), reporter, &mut tally)?;
    }
    if with_rust {
        let cli::Interpreting { interpret, seed } = options.interpreting;
        let interpreter =
            interpret.then(|| invocation.interpreter(&tree.config, seed)).transpose()?;
        run_rust(invocation, options, interpreter.as_ref(), &mut tally)?;
    }
    ensure!(!tally.is_empty(), no_match());
    Ok(status(tally.summarise(invocation.reporter)))
}

/// A folder is carried to a machine for its GPU, so there it is a failure to run nothing on one.
pub fn replay(folder: &Path, jobs: usize, reporter: &Reporter) -> Result<ExitCode> {
    let path = folder.join(launches::FILE);
    let suite: Suite = serde_json::from_slice(&fs_err::read(&path)?)
        .with_context(|| format!("{} is damaged; emit the folder again", path.display()))?;
    let mut tally = Tally::default();
    suite.skipped.iter().for_each(|skip| tally.skip(skip));
    jobs::run_libc(
        &suite,
        emit::unpack(&folder.join(PROGRAMS))?.path(),
        jobs,
        reporter,
        &mut tally,
    )?;
    let mut is_complete =
        tally.ran_on_gpu || !suite.launches.iter().any(|launch| launch.machine == Machine::Gpu);
    if !suite.offload.is_empty() {
        if let Some(reason) = offload::obstacle().or_else(luggage::obstacle) {
            offload::count_as_linked(&suite.offload, &reason, &mut tally);
            is_complete = false;
        } else {
            let top = luggage::unpack(folder)?;
            offload::run(&suite.offload, None, top.path(), jobs, reporter, &mut tally)?;
        }
    }
    if !is_complete {
        tally.fail(
            "checks",
            &["a_gpu_ran_the_tests"],
            "no GPU here can run them; the reason is below",
            reporter,
        );
    }
    Ok(status(tally.summarise(reporter)))
}

/// For a folder they are run only to build the offload programs, which go with the pinned Clang
/// and with their own processor.
fn takes_rust_tests(
    invocation: &Invocation,
    config: &Config,
    options: &cli::Test,
    first: &Toolchain,
) -> Result<bool> {
    if options.only == Some(TestKind::Libc) {
        return Ok(false);
    }
    if !rust::exist(&invocation.folders) {
        invocation.reporter.note("this tree has no Rust tests, which build the offload programs");
        return Ok(false);
    }
    if options.emit.is_none() {
        return Ok(true);
    }
    let (pinned, processor) = (config.llvm_version, offload::PROCESSOR);
    let has_processor = options.arch.is_empty()
        || invocation
            .targets(&options.arch, config, first)?
            .iter()
            .any(|target| target.arch() == processor);
    let fits = has_processor && first.version() == pinned;
    let needs = format!("the offload programs go with {processor} and Clang {pinned}");
    ensure!(
        fits || options.only != Some(TestKind::Offload),
        "{needs}\nhelp: leave out --arch, --clang and --llvm-version"
    );
    if !fits {
        invocation.reporter.note(format!("{needs}, so this folder has none"));
    }
    Ok(fits)
}

/// The Rust tests, and then the programs that they built.
fn run_rust(
    invocation: &Invocation,
    options: &cli::Test,
    interpreter: Option<&Interpreter>,
    tally: &mut Tally,
) -> Result<()> {
    let (jobs, reporter, obstacle) =
        (invocation.options.jobs(), invocation.reporter, offload::obstacle());
    let interpreted = interpreter.into_iter().flat_map(|_| &VENDORS.interpreted);
    let on_gpu = obstacle.is_none().then_some(offload::PROCESSOR);
    let top = emit::write_temporary(&invocation.folders.cache, &Files::new())?;
    let request = rust::RustTests {
        folders: &invocation.folders,
        scale: options.scale.get(),
        jobs,
        filter: options.filter.as_deref(),
        only_offload: options.only == Some(TestKind::Offload),
        processors: &Vec::from_iter(interpreted.map(String::as_str).chain(on_gpu)),
        folder: top.path(),
        may_skip: false,
    };
    let rust::Harvest { programs, skipped } = rust::run(&request, reporter, tally)?;
    skipped.iter().for_each(|skip| tally.skip(skip));
    let (nvidia, amd): (Vec<_>, Vec<_>) =
        programs.into_iter().partition(|program| program.processor == offload::PROCESSOR);
    match obstacle {
        Some(reason) => offload::count_as_linked(&nvidia, &reason, tally),
        None => offload::run(&nvidia, None, top.path(), jobs, reporter, tally)?,
    }
    match interpreter {
        None => offload::count_as_linked(&amd, "HIP programs run only with --interpret", tally),
        Some(_) => offload::run(&amd, interpreter, top.path(), jobs, reporter, tally)?,
    }
    Ok(())
}

/// Adds the offload programs to `suite`, and gives their files.
fn pack_offload(
    invocation: &Invocation,
    filter: Option<&str>,
    suite: &mut Suite,
    tally: &mut Tally,
) -> Result<Files> {
    if let Some(reason) = luggage::obstacle().or_else(rust::obstacle) {
        invocation.reporter.note(format!("leaving out the offload programs, because {reason}"));
        let tests = vec!["the offload programs".to_owned()];
        suite.skipped.push(Skip { site: offload::PROCESSOR.to_owned(), tests, reason });
        return Ok(Files::new());
    }
    let top = emit::write_temporary(&invocation.folders.cache, &Files::new())?;
    let request = rust::RustTests {
        folders: &invocation.folders,
        jobs: invocation.options.jobs(),
        // A GPU is to run every row of their tables.
        scale: 2,
        filter,
        only_offload: true,
        processors: &[offload::PROCESSOR],
        folder: top.path(),
        may_skip: true,
    };
    let rust::Harvest { programs, skipped } = rust::run(&request, invocation.reporter, tally)?;
    for skip in &skipped {
        invocation.reporter.note(format!("skipped {}: {}", skip.tests.join(", "), skip.reason));
    }
    suite.skipped.extend(skipped);
    suite.offload = programs;
    suite.offload.retain(|program| program.processor == offload::PROCESSOR);
    invocation.reporter.status("Compressing", "the offload programs and their libraries");
    luggage::pack(&suite.offload, top.path(), &invocation.folders.cache, invocation.options.jobs())
}

fn write_folder(folder: &Path, suite: &Suite, mut all: Files, reporter: &Reporter) -> Result<()> {
    all.insert(launches::FILE.to_owned(), files::bytes(serde_json::to_string_pretty(suite)?));
    all.insert("cgpu".to_owned(), emit::this_tool()?);
    all.insert("run".to_owned(), emit::script("cgpu", &["replay".into(), "./".into()], &[]));
    emit::write(folder, &all, reporter)
}

fn status(success: bool) -> ExitCode {
    if success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The pinned Clang and, unless the options name one, the other tested releases.
fn toolchains(
    invocation: &Invocation,
    config: &Config,
    suite: &mut Suite,
) -> Result<Vec<Toolchain>> {
    let options = invocation.options;
    let mut toolchains = vec![invocation.toolchain(config)?];
    let named = options.clang.is_some() || options.llvm_version.is_some();
    let others = config.tested_llvm_versions.iter();
    for version in others.filter(|version| !named && **version != invocation.llvm_version(config)) {
        match invocation.toolbox().toolchain(*version) {
            Ok(toolchain) => toolchains.push(toolchain),
            Err(error) if options.install_tools => return Err(error),
            Err(_) => suite.skipped.push(Skip {
                site: format!("Clang {version}"),
                tests: vec!["the libc tests".to_owned()],
                reason: format!(
                    "Clang {version} is missing; `{} test --install-tools` installs it",
                    wording::program()
                ),
            }),
        }
    }
    Ok(toolchains)
}

fn install_sdks(
    invocation: &Invocation,
    config: &Config,
    chosen: &[Toolchain],
    with_rust: bool,
) -> Result<()> {
    // The Rust tests use every tested release, whichever the libc tests use.
    let is_lacking = |version: &&Version| chosen.iter().all(|it| it.version() != **version);
    let others = config.tested_llvm_versions.iter().filter(is_lacking);
    let others = others.filter(|_| with_rust && invocation.options.clang.is_none());
    let others: Vec<_> =
        others.map(|it| invocation.toolbox().toolchain(*it)).collect::<Result<_>>()?;
    let toolbox = invocation.toolbox();
    let installer = toolbox.installer()?;
    for toolchain in chosen.iter().chain(&others) {
        let sdks = if with_rust {
            sdk::all(toolchain, &invocation.folders.tools)
        } else {
            vec![sdk::sanitizers(toolchain)]
        };
        sdks.iter()
            .filter(|sdk| sdk.find().is_none())
            .try_for_each(|sdk| sdk.install(&installer))?;
    }
    Ok(())
}

fn check_coverage(
    tree: &Tree,
    groups: &Groups,
    reporter: &Reporter,
    tally: &mut Tally,
) -> Result<()> {
    let untested = discover::untested(groups, &tree.config.entrypoints, &tree.sources)?;
    let lines = untested.iter().map(|entrypoint| {
        let file = entrypoint.source.replacen("libc/src", discover::FOLDER, 1);
        format!(
            "{}: `{}` has no test; call it from a TEST in {file}\n",
            entrypoint.place, entrypoint.name
        )
    });
    if untested.is_empty() {
        tally.site("checks").passed += 1;
    } else {
        tally.fail(
            "checks",
            &["every_entrypoint_has_a_test"],
            &lines.collect::<String>(),
            reporter,
        );
    }
    Ok(())
}

/// The libc tests with one Clang.
struct Round<'a> {
    toolchain: &'a Toolchain,
    /// Whether it leaves out most processors, which an earlier round has had.
    is_brief: bool,
    groups: &'a Groups,
}

fn build(
    invocation: &Invocation,
    engine: &Engine,
    tree: &Tree,
    Round { toolchain, is_brief, groups }: Round,
    options: &cli::Test,
    suite: &mut Suite,
) -> Result<Files> {
    let cli::Interpreting { interpret, seed } = options.interpreting;
    let interpreter =
        interpret.then(|| Interpreter::new(toolchain, &invocation.folders.cache, seed));
    let interpreter = interpreter.transpose()?;
    let mut lists = options.arch.clone();
    if lists.is_empty() {
        let matrix = &tree.config.matrix;
        let known = |name: &String| {
            matrix.processor(name).is_some_and(|p| matrix.known(p, toolchain.version().major))
        };
        if is_brief && VENDORS.tested_briefly.iter().all(known) {
            lists.clone_from(&VENDORS.tested_briefly);
        } else {
            lists.push("tested".to_owned());
            lists
                .extend(interpreter.iter().flat_map(|_| VENDORS.interpreted.clone()).filter(known));
        }
        // The host's sanitized programs are large, and of no use on the machine with the GPU.
        lists.extend(options.emit.is_none().then(|| "host".to_owned()));
        lists.extend(toolchain.gpus().unwrap_or_default().into_iter().filter(known));
    }
    let targets = invocation.targets(&lists, &tree.config, toolchain)?;
    let has_generic = targets.iter().any(|it| matches!(it, Target::Any(_)) && !it.is_host());
    let tested = || invocation.targets(&["tested".to_owned()], &tree.config, toolchain);
    let tested = has_generic.then(tested).transpose()?.unwrap_or_default();
    if interpreter.is_some() {
        let names: Vec<_> = targets.iter().chain(&tested).map(Target::processor_name).collect();
        Interpreter::choose("--arch", &names)?;
    }
    let library = Library::read(tree, &[], !options.no_read_ahead)?;
    let plan = LibraryPlan { library: &library, toolchain };
    let mut graph = plan.new_graph(&invocation.folders.cache);
    let (scale, programs) = (options.scale.get(), Default::default());
    let interpreter = interpreter.as_ref();
    let builder = Builder {
        graph: &mut graph,
        plan,
        tree,
        groups,
        scale,
        is_brief,
        interpreter,
        suite,
        programs,
    };
    let programs = builder.add(&targets, &tested)?;
    Ok(engine.run(&graph)?.files(&programs))
}
