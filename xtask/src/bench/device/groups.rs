//! The groups of cases, the sides that each is built for, and the choice among them.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

/// One way to build a group's source.
pub struct Side {
    /// What `--side` takes, and the end of the program's name.
    pub name: &'static str,
    pub compiler: Compiler,
    pub library: Libc,
    /// Another side of ours, which may be at most 10% faster than this one in every case.
    pub rival: Option<&'static Side>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Compiler {
    Nvcc,
    Clang,
    ClangLto,
    /// Clang with link-time optimisation, on the group's OpenMP source.
    OpenMp,
}

pub enum Libc {
    /// Ours, with the flags of this recipe.
    Recipe(&'static str),
    /// What the compiler comes with.
    Vendor,
    /// These files of LLVM libc's `src/`, separated by spaces.
    Llvm(&'static str),
}

pub const CGPU: Side = side("cgpu", Compiler::ClangLto, Libc::Recipe("cgpu-cuda"));
const CLANG_NO_LTO: Side = side("clang-no-lto", Compiler::Clang, Libc::Recipe("cgpu-cuda"));
const CLANG_INLINE: Side = side("clang-inline", Compiler::Clang, Libc::Recipe("cgpu-inline"));
const NVCC_INLINE: Side = side("nvcc-inline", Compiler::Nvcc, Libc::Recipe("cgpu-inline"));
pub const NVCC_BESIDE_CLANG: Side = Side { rival: Some(&CGPU), ..NVCC_INLINE };
pub const NVCC_LINKED: Side = side("nvcc-linked", Compiler::Nvcc, Libc::Recipe("cgpu-nvcc"));
const OPENMP: Side = side("openmp", Compiler::OpenMp, Libc::Recipe("cgpu-openmp"));

pub const CUDA: Side = side("cuda", Compiler::Nvcc, Libc::Vendor);
const PLAIN_CLANG: Side = side("plain-clang", Compiler::Clang, Libc::Vendor);
const PLAIN_OPENMP: Side = side("plain-openmp", Compiler::OpenMp, Libc::Vendor);

const LLVM_STRINGS: Side = llvm_libc(
    "string/memchr string/memcmp string/strchr string/strcmp string/strcpy string/strlen \
     string/strncmp string/strnlen string/strrchr",
);
const LLVM_NUMBERS: Side = llvm_libc(
    "stdlib/strtod stdlib/strtol errno/libc_errno stdio/snprintf stdio/printf_core/converter \
     stdio/printf_core/printf_main stdio/printf_core/writer",
);

const ALL_LIBRARIES: &[Side] = &[CGPU, NVCC_BESIDE_CLANG, NVCC_LINKED];
/// With `cgpu-inline`, the heap and `printf` stay the vendor's.
const LINKED_LIBRARIES: &[Side] = &[CGPU, NVCC_LINKED];

/// A group, sides of ours, and their peer. A rival comes before the side that it is set against.
const GROUPS: &[(&str, &[Side], Option<Side>)] = &[
    ("copies", ALL_LIBRARIES, Some(CUDA)),
    ("scans", ALL_LIBRARIES, Some(LLVM_STRINGS)),
    ("substrings", ALL_LIBRARIES, None),
    ("divergence", ALL_LIBRARIES, Some(CUDA)),
    ("cooperative", ALL_LIBRARIES, Some(CUDA)),
    ("csv", ALL_LIBRARIES, Some(CUDA)),
    ("records", ALL_LIBRARIES, Some(CUDA)),
    ("numbers", ALL_LIBRARIES, Some(LLVM_NUMBERS)),
    ("heap", LINKED_LIBRARIES, Some(CUDA)),
    ("printing", LINKED_LIBRARIES, Some(CUDA)),
    ("sorting", ALL_LIBRARIES, Some(llvm_libc("stdlib/qsort"))),
    ("math", &[CGPU, NVCC_INLINE, NVCC_LINKED], Some(CUDA)),
    ("untouched", &[NVCC_INLINE, NVCC_LINKED], Some(CUDA)),
    ("untouched", &[CGPU, CLANG_NO_LTO, CLANG_INLINE], Some(PLAIN_CLANG)),
    ("untouched", &[OPENMP], Some(PLAIN_OPENMP)),
];

const fn side(name: &'static str, compiler: Compiler, library: Libc) -> Side {
    Side { name, compiler, library, rival: None }
}

const fn llvm_libc(sources: &'static str) -> Side {
    side("llvm-libc", Compiler::ClangLto, Libc::Llvm(sources))
}

impl Side {
    /// None for a peer.
    pub fn recipe(&self) -> Option<&'static str> {
        match self.library {
            Libc::Recipe(recipe) => Some(recipe),
            Libc::Vendor | Libc::Llvm(_) => None,
        }
    }
}

impl Compiler {
    pub fn name(self) -> &'static str {
        match self {
            Self::Nvcc => "nvcc",
            Self::Clang => "Clang",
            Self::ClangLto => "Clang with LTO",
            Self::OpenMp => "Clang's OpenMP with LTO",
        }
    }
}

/// A group, built for one side.
pub struct Program {
    pub group: &'static str,
    pub side: &'static Side,
    peer: Option<&'static Side>,
}

impl Program {
    pub fn name(&self) -> String {
        self.name_for(self.side)
    }

    /// The names of the programs that it is compared with.
    pub fn needs(&self) -> impl Iterator<Item = String> {
        self.peer.into_iter().chain(self.side.rival).map(|side| self.name_for(side))
    }

    fn name_for(&self, side: &Side) -> String {
        format!("{}-{}", self.group, side.name)
    }

    pub fn source(&self, folder: &str) -> String {
        let extension = if self.side.compiler == Compiler::OpenMp { "cpp" } else { "cu" };
        format!("{folder}/{}.{extension}", self.group)
    }
}

pub struct Choice<'a> {
    /// Each comes after those that it needs.
    pub programs: Vec<Program>,
    /// What the name of a case must contain.
    pub cases: &'a str,
}

/// No group or no side means all. A side brings its rival and its peer with it.
pub fn choose<'a>(filter: &'a [String], sides: &[String]) -> Result<Choice<'a>> {
    let (groups, cases): (Vec<_>, Vec<_>) =
        filter.iter().map(String::as_str).partition(|word| names().contains(word));
    if let [first, second, ..] = cases[..] {
        bail!(
            "neither `{first}` nor `{second}` is a group\n\
             help: give part of a case's name as one word, in quotes, and any of the groups: {}",
            names().join(", ")
        );
    }
    let known = our_sides();
    for side in sides {
        ensure!(
            known.contains(&side.as_str()),
            "there is no side `{side}`\nhelp: the sides are {}",
            known.join(", ")
        );
    }

    let is_named = |side: &Side| sides.is_empty() || sides.iter().any(|name| name == side.name);
    let mut programs = Vec::new();
    for (group, all, peer) in GROUPS.iter().filter(|it| groups.is_empty() || groups.contains(&it.0))
    {
        let rivals = || all.iter().filter(|side| is_named(side)).filter_map(|side| side.rival);
        let is_needed = |side: &&Side| is_named(side) || rivals().any(|it| it.name == side.name);
        let (ours, peer): (Vec<_>, _) = (all.iter().filter(is_needed).collect(), peer.as_ref());
        if !ours.is_empty() {
            programs.extend(peer.map(|side| Program { group, side, peer: None }));
            programs.extend(ours.into_iter().map(|side| Program { group, side, peer }));
        }
    }
    ensure!(
        !programs.is_empty(),
        "{} is not built for {}\nhelp: leave out the group, or --side",
        groups.join(" or "),
        sides.join(" or ")
    );
    Ok(Choice { programs, cases: cases.first().unwrap_or(&"") })
}

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = GROUPS.iter().map(|(group, ..)| *group).collect();
    names.dedup();
    names
}

fn our_sides() -> Vec<&'static str> {
    let names = GROUPS.iter().flat_map(|(_, sides, _)| *sides).map(|side| side.name);
    BTreeSet::from_iter(names).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(filter: &[&str], sides: &[&str]) -> String {
        let owned = |words: &[&str]| words.iter().map(|it| it.to_string()).collect::<Vec<_>>();
        match choose(&owned(filter), &owned(sides)) {
            Ok(Choice { programs, cases }) => {
                let names: Vec<_> = programs.iter().map(Program::name).collect();
                format!("{} [{cases}]", names.join(" "))
            }
            Err(error) => error.to_string().lines().next().unwrap().to_owned(),
        }
    }

    #[test]
    fn groups_sides_and_cases_are_chosen_together() {
        let cases: [(&[&str], &[&str], &str); 9] = [
            (&["heap"], &[], "heap-cuda heap-cgpu heap-nvcc-linked []"),
            (
                &["heap", "64 b", "substrings"],
                &["cgpu"],
                "substrings-cgpu heap-cuda heap-cgpu [64 b]",
            ),
            (&["copies"], &["nvcc-inline"], "copies-cuda copies-cgpu copies-nvcc-inline []"),
            (&["untouched"], &["nvcc-inline"], "untouched-cuda untouched-nvcc-inline []"),
            (&["untouched"], &["cgpu"], "untouched-plain-clang untouched-cgpu []"),
            (&[], &["openmp"], "untouched-plain-openmp untouched-openmp []"),
            (&["heap"], &["nvcc-inline"], "heap is not built for nvcc-inline"),
            (&[], &["cuda"], "there is no side `cuda`"),
            (&["strlen", "aligned"], &[], "neither `strlen` nor `aligned` is a group"),
        ];
        for (filter, sides, expected) in cases {
            assert_eq!(chosen(filter, sides), expected);
        }
    }

    #[test]
    fn every_program_has_a_source_and_its_own_name_and_follows_those_it_needs() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut earlier = BTreeSet::new();
        for program in choose(&[], &[]).unwrap().programs {
            assert!(root.join(program.source("bench")).exists(), "{}", program.source("bench"));
            assert!(program.needs().all(|it| earlier.contains(&it)), "{}", program.name());
            assert!(earlier.insert(program.name()), "{}", program.name());
        }
    }
}
