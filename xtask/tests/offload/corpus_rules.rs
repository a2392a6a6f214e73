//! Builds a program without our flags and in each recipe, and lists the harm that a recipe does.
//! docs/testing.md gives the reason for each rule.

use std::process::Command;

use super::build::{Build, Language, Recipe, fixture};
use super::footprint::{Footprint, Kernel};
use crate::support::{CLANG_19, Ran, Run, tool};

/// A language, its Clang and its processor.
pub type Compiler = (Language, &'static str, &'static str);

const FULL_BLOCK: u64 = 1024;
/// The stack that `cgpu_start` reserves for every thread. A linked `printf` needs over half of it.
const RESERVED_STACK: u64 = 2048;

/// What a program's device code takes from a C library, which bounds what may be added to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Uses {
    Nothing,
    /// Nothing, but it meets two stated limits of relocatable code: its large kernels get other
    /// registers, and under nvcc its unreached calls of `malloc` bring the heap.
    Thrust,
    Functions,
    Heap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    OneCommand,
    /// Our `-I` becomes `-isystem`, as CMake has it.
    SystemHeaders,
    /// The source goes into a static library, and the host's compiler builds `main`.
    Archive,
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// A file of the fixtures' folder `corpus`.
    pub source: &'a str,
    pub flags: &'a str,
    pub uses: Uses,
    pub layout: Layout,
}

impl<'a> Case<'a> {
    pub const fn new(source: &'a str, flags: &'a str, uses: Uses) -> Self {
        Self { source, flags, uses, layout: Layout::OneCommand }
    }

    /// Fails with every harm that it finds.
    #[track_caller]
    pub fn check(&self, compilers: &[Compiler]) {
        let harms: Vec<_> = compilers.iter().map_while(|it| self.harms(*it)).flatten().collect();
        assert!(harms.is_empty(), "our flags harm {}:\n{}", self.name(), harms.join("\n"));
    }

    /// None if an SDK is missing.
    fn harms(&self, compiler @ (language, clang, processor): Compiler) -> Option<Vec<String>> {
        let plain = Build::without(language, clang, processor)?;
        tool(CLANG_19, "g++")?;
        let built = self.build(&plain);
        assert_eq!(built.code, Some(0), "the corpus must build without our flags: {built}");
        let before = Footprint::of(&plain);
        assert!(!before.kernels.is_empty(), "no kernel was found: {built}");
        plain.keep(&format!("{} as {language:?}", self.name()));

        let mut harms = Vec::new();
        let inline = (!language.is_openmp()).then_some(Recipe::Inline);
        for recipe in [Recipe::Linked].into_iter().chain(inline) {
            let build = self.adopt(compiler, recipe)?;
            let ran = self.build(&build);
            let mut found = Vec::new();
            if ran.code != Some(0) {
                found.push(format!("it does not build: {:.1500}", ran.stderr));
            } else {
                if built.stderr.is_empty() && !ran.stderr.is_empty() {
                    found.push(format!("it gains a warning: {:.1500}", ran.stderr));
                }
                found.extend(self.compare(language, recipe, &Footprint::of(&build), &before));
                build.keep(&self.name());
            }
            harms.extend(found.iter().map(|harm| format!("- {build}, {processor}: {harm}")));
        }
        Some(harms)
    }

    fn adopt(&self, (language, clang, processor): Compiler, recipe: Recipe) -> Option<Build> {
        let with = if recipe == Recipe::Inline { Build::inline } else { Build::new };
        let mut build = with(language, clang, processor)?;
        if self.layout == Layout::SystemHeaders {
            let as_system = |word: &String| match word.strip_prefix("-I") {
                Some(folder) => vec!["-isystem".to_owned(), folder.to_owned()],
                None => vec![word.clone()],
            };
            build.cflags = build.cflags.iter().flat_map(as_system).collect();
        }
        Some(build)
    }

    fn compare(
        &self,
        language: Language,
        recipe: Recipe,
        after: &Footprint,
        before: &Footprint,
    ) -> Vec<String> {
        let mut harms = Vec::new();
        let may_differ = (self.uses, recipe) == (Uses::Thrust, Recipe::Linked);
        for (name, old) in &before.kernels {
            match after.kernels.get(name) {
                None => harms.push(format!("the kernel {name:.80} is not in the program")),
                Some(new) if is_unharmed(name, recipe, new, old) => {}
                Some(new) if may_differ && new.shared <= old.shared && new.stack <= old.stack => {}
                Some(new) => harms.push(format!("{name:.80} takes {new}; without our flags {old}")),
            }
        }
        let allowed = match self.uses {
            // nvlink keeps every variable of a library.
            Uses::Nothing if (language, recipe) == (Language::Nvcc, Recipe::Linked) => 160 << 10,
            Uses::Thrust if (language, recipe) == (Language::Nvcc, Recipe::Linked) => 65 << 20,
            Uses::Nothing | Uses::Thrust => 4 << 10,
            Uses::Functions => 4 << 20,
            Uses::Heap => u64::MAX,
        };
        let added = after.memory.saturating_sub(before.memory);
        if added > allowed {
            harms.push(format!("it takes {added} more bytes of the GPU's memory"));
        }
        let (new, old) = (after.virtual_processor, before.virtual_processor);
        if new != old && !after.kernels.is_empty() {
            harms.push(format!("its code is said to be for compute_{new}, not compute_{old}"));
        }
        harms
    }

    /// To `program`. It gives the step that failed, or the last one with the messages of all.
    fn build(&self, build: &Build) -> Ran {
        let (flags, source) = (self.flags, fixture("corpus").join(self.source));
        if self.layout != Layout::Archive {
            return build.link(flags, &source).ran();
        }
        let compiled =
            build.compile(&format!("{flags} -Dmain=start -c -o kernels.o"), &source).ran();
        if compiled.code != Some(0) {
            return compiled;
        }
        let mut archive = build.llvm.command("llvm-ar");
        archive.args(["rc", "libkernels.a", "kernels.o"]).current_dir(build.path("")).succeeds();
        let mut host = Command::new(tool(CLANG_19, "g++").unwrap().join("g++"));
        host.arg("-c")
            .arg(fixture("corpus/archive_main.cpp"))
            .current_dir(build.path(""))
            .succeeds();
        let linked =
            build.link_objects(&format!("{flags} archive_main.o libkernels.a -o program")).ran();
        Ran { stderr: compiled.stderr + &linked.stderr, ..linked }
    }

    fn name(&self) -> String {
        let layout = match self.layout {
            Layout::OneCommand => "",
            Layout::SystemHeaders => "with -isystem",
            Layout::Archive => "in an archive",
        };
        let words = [self.source, self.flags, layout].into_iter().filter(|it| !it.is_empty());
        format!("corpus/{}", words.collect::<Vec<_>>().join(" "))
    }
}

/// A kernel's name tells whether it calls the library, and how much. The rare calls are of
/// `printf`, `assert` and `malloc`, which `cgpu-inline` leaves to the vendor.
fn is_unharmed(name: &str, recipe: Recipe, new: &Kernel, old: &Kernel) -> bool {
    let stack_fits = new.stack <= old.stack.max(RESERVED_STACK);
    new.shared <= old.shared
        && if name.contains("often_") {
            new.occupancy >= old.occupancy.min(FULL_BLOCK) && stack_fits
        } else if name.contains("rarely_") && recipe == Recipe::Linked {
            new.occupancy >= old.occupancy && stack_fits
        } else {
            new.registers <= old.registers && new.stack <= old.stack
        }
}
