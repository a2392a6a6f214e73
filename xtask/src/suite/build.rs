//! Builds each folder of tests for every place where it can run.

use std::collections::HashSet;
use std::ffi::OsString;

use anyhow::Result;
use object::{Object, ObjectSymbol};
use xshell::{Shell, cmd};

use super::discover::{DIFFERENTIAL, Groups, TestFile};
use super::launches::{Launch, Machine, Skip, Suite};
use crate::engine::{Graph, Inputs, Step, StepId};
use crate::files;
use crate::library::LibraryPlan;
use crate::program::{self, Interpreter, Program, Sysroot};
use crate::select::{Class, Target};
use crate::toolchain::{Tool, Toolchain, sdk};
use crate::tree::Tree;

/// Without builtins, every call reaches the library.
const FLAGS: &str =
    "-std=gnu17 -D_GNU_SOURCE -fno-builtin -Wall -Wextra -Werror -iquote libc/tests -iquote libc";
const RACE_CHECKS: [&str; 2] = ["-fsanitize=thread", "-gline-tables-only"];
const MEMORY_CHECKS: [&str; 4] = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // Otherwise the components' constructors share one section group, of which a link keeps one.
    "-fno-sanitize-address-globals-dead-stripping",
    "-gline-tables-only",
];
const GLIBC_SUPPORT: &str = "libc/tests/harness/glibc.c";
const SECONDS_ALLOWED: u32 = 120;

/// Blocks and threads. 77 leaves a partial warp in both wavefront sizes.
const CROWDED_SHAPES: [(u32, u32); 2] = [(1, 1), (3, 77)];
const QUICK_SHAPES: [(u32, u32); 2] = [(1, 1), (2, 2)];

/// In the interpreter, each thread of a crowd takes one case in this many of a sweep.
const INTERPRETED_STRIDE: u32 = 61;

/// Collects steps and their launches for one Clang.
pub struct Builder<'a> {
    pub graph: &'a mut Graph,
    pub plan: LibraryPlan<'a>,
    pub tree: &'a Tree,
    pub groups: &'a Groups,
    pub scale: u32,
    /// Leaves out the host's builds that check the sources rather than the compiler.
    pub is_brief: bool,
    /// Runs the programs of the processors that it knows.
    pub interpreter: Option<&'a Interpreter>,
    pub suite: &'a mut Suite,
    /// By their paths in the suite's folder.
    pub programs: Inputs,
}

impl Builder<'_> {
    /// Gives the programs. A generic image is linked for each of `tested` that it serves.
    pub fn add(mut self, targets: &[Target], tested: &[Target]) -> Result<Inputs> {
        self.add_launcher("launch", &[])?;
        for target in targets {
            let sysroot = Sysroot::new(self.graph, self.plan, target);
            match target {
                Target::Exact { id, .. } => {
                    self.add_direct(id, self.groups, target, sysroot, &[])?
                }
                Target::Any(Class::Host) => self.add_host(sysroot)?,
                Target::Any(class) => {
                    for exact in tested.iter().filter(|exact| exact.class() == *class) {
                        let site = format!("generic-as-{}", exact.arch());
                        self.add_direct(&site, self.groups, exact, sysroot, &[])?;
                    }
                }
            }
        }
        Ok(self.programs)
    }

    fn add_launcher(&mut self, name: &str, flags: &[&str]) -> Result<()> {
        let step = program::launcher(self.graph, self.plan.toolchain, self.tree, name, flags)?;
        self.keep(name, step);
        Ok(())
    }

    fn keep(&mut self, name: &str, step: StepId) {
        self.programs = std::mem::take(&mut self.programs).output(&self.path(name), step);
    }

    fn add_host(&mut self, sysroot: Sysroot) -> Result<()> {
        let host = Target::Any(Class::Host);
        self.add_direct("host", self.groups, &host, sysroot, &[])?;
        if self.is_brief {
            return Ok(());
        }
        self.add_glibc()?;
        self.add_differential("beside-glibc", sysroot.image, &[])?;

        let sanitizers = sdk::sanitizers(self.plan.toolchain);
        if sanitizers.find().is_none() {
            let reason = format!(
                "the sanitizers' run time is missing; install it with {}",
                sanitizers.cure()
            );
            let files: Vec<_> = self.groups.values().flatten().cloned().collect();
            self.skip("host-sanitized", &files, reason);
            return Ok(());
        }
        let sanitized =
            self.add_sanitized("host-sanitized", self.groups, sysroot, &MEMORY_CHECKS)?;
        self.add_differential("beside-glibc-sanitized", sanitized, &MEMORY_CHECKS)?;

        let mut shared = self.groups.clone();
        shared.retain(|_, files| {
            files.retain(|file| file.shares_state);
            !files.is_empty()
        });
        if !shared.is_empty() {
            self.add_sanitized("host-thread-sanitized", &shared, sysroot, &RACE_CHECKS)?;
        }
        Ok(())
    }

    /// Gives the library as it is built with these flags.
    fn add_sanitized(
        &mut self,
        site: &str,
        groups: &Groups,
        plain: Sysroot,
        flags: &[&str],
    ) -> Result<StepId> {
        let sysroot = Sysroot { image: self.plan.instrumented(self.graph, site, flags), ..plain };
        self.add_launcher(&format!("launch-{site}"), flags)?;
        self.add_direct(site, groups, &Target::Any(Class::Host), sysroot, flags)?;
        Ok(sysroot.image)
    }

    fn add_direct(
        &mut self,
        site: &str,
        groups: &Groups,
        target: &Target,
        sysroot: Sysroot,
        flags: &[&str],
    ) -> Result<()> {
        let launcher =
            if flags.is_empty() { "launch".to_owned() } else { format!("launch-{site}") };
        let (machine, environment) = self.machine_for(target)?;
        for (group, files) in groups.iter().filter(|(group, _)| !group.starts_with(DIFFERENTIAL)) {
            let program = self.program(site, group, files, flags, None)?;
            // Some races need far more threads than cores, which a sanitizer makes too slow.
            let is_crowded =
                !target.is_host() || flags.is_empty() && files.iter().all(|file| file.shares_state);
            for (blocks, threads) in if is_crowded { CROWDED_SHAPES } else { QUICK_SHAPES } {
                let is_thinned = machine == Machine::Interpreter && threads > 1;
                if is_thinned && files.iter().any(|file| file.is_slow_in_a_crowd) {
                    let reason = "the interpreter would take minutes with many threads";
                    self.skip(site, files, reason.to_owned());
                    continue;
                }
                let command = format!(
                    "./{} --blocks {blocks} --threads {threads} --timeout {} --guarded-memory",
                    self.path(&launcher),
                    self.seconds_allowed()
                );
                let name = format!("{group}, {blocks} by {threads} threads,");
                let mut command =
                    [environment.clone(), self.with_program(&command, &program)].concat();
                if is_thinned {
                    command.extend(["--stride".to_owned(), INTERPRETED_STRIDE.to_string()]);
                }
                self.launch(name, site, machine, command, files);
            }
            let step = program::direct(self.graph, self.plan, &program, target, sysroot)?;
            self.keep(&program.name, step);
        }
        Ok(())
    }

    /// What runs the programs of `target`, and the variables that this needs.
    fn machine_for(&self, target: &Target) -> Result<(Machine, Vec<String>)> {
        let processor = target.processor_name();
        Ok(match self.interpreter.filter(|_| Interpreter::knows(processor)) {
            Some(interpreter) => (Machine::Interpreter, interpreter.assignments(processor)?),
            None if target.is_host() => (Machine::Host, Vec::new()),
            None => (Machine::Gpu, Vec::new()),
        })
    }

    /// The same tests on the system's C library, which checks the tests.
    fn add_glibc(&mut self) -> Result<()> {
        let in_glibc = glibc_symbols(self.plan.toolchain)?;
        let entrypoints = &self.plan.library.interface.entrypoints;
        for (group, files) in
            self.groups.iter().filter(|(group, _)| !group.starts_with(DIFFERENTIAL))
        {
            let mut usable = Vec::new();
            for file in files {
                let covered =
                    entrypoints.iter().filter(|e| e.is_called() && file.covers.contains(&e.name));
                let lacking = covered.map(|e| &e.name).find(|name| !in_glibc.contains(*name));
                let lacking = lacking.map(|_| "this glibc lacks the function".to_owned());
                match file.not_on_glibc.clone().or(lacking) {
                    Some(reason) => self.skip("glibc", std::slice::from_ref(file), reason),
                    None => usable.push(file.clone()),
                }
            }
            if !usable.is_empty() {
                self.add_hosted("glibc", group, &usable, &[], None)?;
            }
        }
        Ok(())
    }

    /// Links our host form beside glibc, with `ours_` before each name.
    fn add_differential(&mut self, site: &str, image: StepId, flags: &[&str]) -> Result<()> {
        let entrypoints = self.plan.library.interface.entrypoints.iter();
        let entrypoints = entrypoints.filter(|e| e.same_as.is_none());
        let renames: String =
            entrypoints.map(|e| format!("{} ours_{}\n", e.symbol, e.name)).collect();
        let inputs =
            Inputs::default().file("renames", files::bytes(renames)).output("libc.o", image);
        let rename = self.plan.toolchain.command(Tool::Objcopy)?;
        let rename = rename.flags("--redefine-syms=renames libc.o").reads("");
        let (name, label) = (format!("images/{site}.o"), format!("the library {site}"));
        let ours = self.graph.add(Step::commands(name, label, inputs, vec![rename]));
        for (group, files) in
            self.groups.iter().filter(|(group, _)| group.starts_with(DIFFERENTIAL))
        {
            self.add_hosted(site, group, files, flags, Some(ours))?;
        }
        Ok(())
    }

    fn add_hosted(
        &mut self,
        site: &str,
        group: &str,
        files: &[TestFile],
        flags: &[&str],
        ours: Option<StepId>,
    ) -> Result<()> {
        let flags = [flags, &["-DTEST_ON_GLIBC"]].concat();
        let program = self.program(site, group, files, &flags, Some(GLIBC_SUPPORT))?;
        let command = self.with_program(&format!("timeout {}", self.seconds_allowed()), &program);
        self.launch(group.to_owned(), site, Machine::Host, command, files);
        let step = program::hosted(self.graph, self.plan.toolchain, &program, ours);
        self.keep(&program.name, step);
        Ok(())
    }

    fn program(
        &self,
        site: &str,
        group: &str,
        tests: &[TestFile],
        flags: &[&str],
        support: Option<&str>,
    ) -> Result<Program> {
        const MAIN: &str = "libc/tests/harness/main.h";
        let paths = || tests.iter().map(|file| file.path.as_str());
        let includes: String = paths().map(|path| format!("#include \"{path}\"\n")).collect();
        let list: String = names(tests).iter().map(|name| format!(" X({name})")).collect();
        let unit = format!("{includes}#define TEST_LIST(X){list}\n#include \"{MAIN}\"\n");
        let mut files = self.tree.sources.files(paths().chain([MAIN]).chain(support))?;
        files.insert("tests.c".to_owned(), files::bytes(unit));
        let exact = (!self.plan.library.read_ahead).then_some("-DCGPU_NO_READ_AHEAD");
        let flags = FLAGS.split(' ').chain(flags.iter().copied()).chain(exact);
        Ok(Program {
            name: format!("{group}-on-{site}"),
            files,
            sources: std::iter::once("tests.c").chain(support).map(OsString::from).collect(),
            flags: flags.map(OsString::from).collect(),
        })
    }

    /// The words of `command`, and then the program with its arguments.
    fn with_program(&self, command: &str, program: &Program) -> Vec<String> {
        let line = format!("{command} ./{} --scale {}", self.path(&program.name), self.scale);
        line.split(' ').map(str::to_owned).collect()
    }

    fn launch(
        &mut self,
        name: String,
        site: &str,
        machine: Machine,
        words: Vec<String>,
        files: &[TestFile],
    ) {
        let launch = Launch { name, site: self.site(site), machine, words, tests: names(files) };
        self.suite.launches.push(launch);
    }

    fn skip(&mut self, site: &str, files: &[TestFile], reason: String) {
        let skip = Skip { site: self.site(site), tests: names(files), reason };
        self.suite.skipped.push(skip);
    }

    fn seconds_allowed(&self) -> u32 {
        SECONDS_ALLOWED.saturating_mul(self.scale)
    }

    fn site(&self, site: &str) -> String {
        format!("{site}, Clang {}", self.plan.toolchain.version())
    }

    fn path(&self, name: &str) -> String {
        format!("clang-{}/{name}", self.plan.toolchain.version())
    }
}

fn names(files: &[TestFile]) -> Vec<String> {
    files.iter().flat_map(|file| file.tests.clone()).collect()
}

fn glibc_symbols(toolchain: &Toolchain) -> Result<HashSet<String>> {
    let (shell, clang) = (Shell::new()?, &toolchain.clang);
    let mut names = HashSet::new();
    for file in ["libc.so.6", "libm.so.6"] {
        let content = fs_err::read(cmd!(shell, "{clang} -print-file-name={file}").read()?)?;
        let object = object::File::parse(&*content)?;
        names.extend(
            object.dynamic_symbols().filter_map(|symbol| symbol.name().ok().map(str::to_owned)),
        );
    }
    Ok(names)
}
