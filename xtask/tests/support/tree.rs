//! Copies of the project to build and to damage. Every path has a space and an accent in it.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{CGPU, Llvm, Run, checkout, shared_target};

const SMALL_ENTRYPOINTS: &str = r#"["text.h"]
length = { prototype = "size_t length(const char *text)" }
last = { prototype = "char last(const char *restrict text)" }

["digit.h"]
is_digit = { prototype = "int is_digit(int character)" }
"#;

const SMALL_HEADERS: &str = r#"[headers."text.h"]
about = "Text"
stddef = ["size_t"]

[headers."digit.h"]
about = "Digits"
macros = { BASE = "10" }
"#;

const SMALL_SOURCES: [(&str, &str); 5] = [
    (
        "libc/src/text/length.c",
        "#include <text.h>\nsize_t length(const char *text) { size_t n = 0; while (text[n]) n++; return n; }\n",
    ),
    (
        "libc/src/text/last.c",
        "#include <text.h>\nchar last(const char *restrict text) { return text[length(text) - 1]; }\n",
    ),
    (
        "libc/src/digit/is_digit.c",
        "#include \"internal/zero.h\"\n#include <digit.h>\nint is_digit(int c) { return c - ZERO < 0u + BASE; }\n",
    ),
    ("libc/internal/zero.h", "#define ZERO 48u\n"),
    ("libc/startup/crt1.c", "int __cgpu_start;\n"),
];

pub struct Tree {
    pub root: PathBuf,
    pub llvm: Llvm,
    _folder: tempfile::TempDir,
}

impl Tree {
    /// Three small functions, for tests of the orchestrator.
    pub fn small() -> Self {
        let tree = Self::copy_of(&["arch-matrix.toml", "config/build.toml", "libc/include"]);
        tree.write("config/gpu/entrypoints.toml", SMALL_ENTRYPOINTS);
        tree.write("config/gpu/headers.toml", SMALL_HEADERS);
        SMALL_SOURCES.iter().for_each(|(path, text)| tree.write(path, text));
        tree.copy_answers_of_compilers();
        tree
    }

    /// Asking a Clang and its tools what they are takes longer than most builds of a small tree.
    fn copy_answers_of_compilers(&self) {
        let cache = shared_target().join("cgpu");
        let answers = fs::read_dir(cache.join("compilers")).into_iter().flatten().flatten();
        let answers = answers.map(|entry| Path::new("compilers").join(entry.file_name()));
        for path in answers.chain(["CACHEDIR.TAG".into()]) {
            // Another test may be replacing it.
            if let Ok(content) = fs::read(cache.join(&path)) {
                self.write(Path::new("target/cgpu").join(path), content);
            }
        }
    }

    /// The same, with a <digit.h> that an offloading program can include: the system has none.
    pub fn small_for_offloading() -> Self {
        let (tree, about) = (Self::small(), "about = \"Digits\"");
        tree.edit("config/gpu/headers.toml", about, &format!("{about}\nin-glibc = false"));
        tree
    }

    /// The real library.
    pub fn whole() -> Self {
        Self::copy_of(&["arch-matrix.toml", "config", "libc", "runtime"])
    }

    fn copy_of(paths: &[&str]) -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let tree =
            Self { root: folder.path().join("my tree é"), llvm: Llvm::pinned(), _folder: folder };
        let entries = paths.iter().flat_map(|path| walkdir::WalkDir::new(checkout(path)));
        for entry in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let path = entry.path().strip_prefix(checkout("")).unwrap();
            tree.write(path, fs::read(entry.path()).unwrap());
        }
        tree
    }

    pub fn with(self, llvm: &Llvm) -> Self {
        Self { llvm: llvm.clone(), ..self }
    }

    /// `cgpu` with these arguments, split as a shell would, and this tree's Clang.
    pub fn cgpu(&self, arguments: &str) -> Command {
        let (subcommand, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let mut command = self.bare(subcommand);
        command.arg("--clang").arg(&self.llvm.clang).args(["--llvm-version", self.llvm.version]);
        command.args(shlex::split(rest).unwrap());
        command
    }

    /// The same on the checkout's own library, with a cache that all tests share.
    pub fn real(&self, arguments: &str) -> Command {
        let (subcommand, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let mut command = self.cgpu(subcommand);
        command.arg("--root").arg(checkout("")).arg("--target-dir").arg(shared_target());
        command.args(shlex::split(rest).unwrap());
        command
    }

    /// A program of this tree's LLVM, run in the tree, with arguments split as a shell would.
    pub fn tool(&self, name: &str, arguments: &str) -> Command {
        let mut command = self.llvm.command(name);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.root);
        command
    }

    /// An empty tree but for the direct programs of the fixtures.
    pub fn of_programs() -> Self {
        Self::of_fixtures("launcher/programs")
    }

    /// The same with the fixtures of `cc`.
    pub fn of_compiler() -> Self {
        Self::of_fixtures("cc")
    }

    /// A shell that stops at the first failure. Its `clang` is this tree's, and its `cgpu` is `real`.
    pub fn shell(&self, script: &str) -> Command {
        let bin = self.root.with_file_name("bin");
        if !bin.exists() {
            let real = self.real("cc");
            let words = [real.get_program()].into_iter().chain(real.get_args().skip(1));
            let line = shlex::try_join(words.map(|word| word.to_str().unwrap())).unwrap();
            self.script("../bin/cgpu", &format!("exec {line} \"$@\""));
            std::os::unix::fs::symlink(self.llvm.bin.join("clang"), bin.join("clang")).unwrap();
        }
        let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.root).env("PATH", path);
        shell
    }

    fn of_fixtures(folder: &str) -> Self {
        let tree = Self::copy_of(&[]);
        for entry in fs::read_dir(checkout("xtask/tests/fixtures").join(folder)).unwrap() {
            let entry = entry.unwrap();
            tree.write(entry.file_name(), fs::read(entry.path()).unwrap());
        }
        tree
    }

    /// `cgpu` with these arguments alone.
    pub fn bare(&self, arguments: &str) -> Command {
        let mut command = Command::new(CGPU);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.root);
        command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_TERM_COLOR");
        command
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes a shell script, and gives its path.
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        self.write(format!("{path}.text"), format!("#!/bin/sh\n{body}\n"));
        // Through `cp`: a file that this process has open while another test forks cannot be run.
        Command::new("cp").args([&format!("{path}.text"), path]).current_dir(&self.root).succeeds();
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(path)
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The checksum of every file under `folder`.
    pub fn snapshot(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let top = self.path(folder);
        let entries = walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap);
        let checksum = |path: &Path| blake3::hash(&fs::read(path).unwrap()).to_string();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| {
                (entry.path().strip_prefix(&top).unwrap().to_owned(), checksum(entry.path()))
            })
            .collect()
    }
}
