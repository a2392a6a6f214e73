//! What the tests share: trees to build, the tools of this machine, and checks on commands.

mod deadline;
mod tools;
mod tree;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use deadline::Started;
pub use tools::{CLANG_19, CLANG_22, Llvm, tool};
pub use tree::Tree;

pub const CGPU: &str = env!("CARGO_BIN_EXE_cgpu");

/// A path in this checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Cargo's target folder. Builds of the real library share its cache, which the libc tests have filled.
pub fn shared_target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// What `test --scale` was given.
pub fn scale() -> u32 {
    std::env::var("CGPU_TEST_SCALE").map_or(1, |text| text.parse().unwrap())
}

/// The first `count` rows of a table, or with `--scale` all of them.
pub fn briefly<T>(count: usize, rows: impl IntoIterator<Item = T>) -> Vec<T> {
    rows.into_iter().take(if scale() > 1 { usize::MAX } else { count }).collect()
}

/// One row in `step`, or with `--scale` all of them.
pub fn sample<T>(step: usize, rows: impl IntoIterator<Item = T>) -> Vec<T> {
    rows.into_iter().step_by(if scale() > 1 { 1 } else { step }).collect()
}

/// The value in an `Option` that says why it is empty with `skip`, or else the end of the test.
#[macro_export]
macro_rules! need {
    ($found:expr) => {
        match $found {
            Some(found) => found,
            None => return,
        }
    };
}

pub struct Ran {
    pub command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub trait Run {
    fn ran(&mut self) -> Ran;

    /// What it prints, where that need not be UTF-8. It must succeed.
    fn bytes(&mut self) -> Vec<u8>;

    fn start(&mut self) -> Started;

    #[track_caller]
    fn succeeds(&mut self) -> Ran {
        let ran = self.ran();
        assert_eq!(ran.code, Some(0), "{ran}");
        ran
    }

    /// It must exit, not crash, and its messages must have all of `parts`.
    #[track_caller]
    fn fails(&mut self, parts: &[&str]) -> Ran {
        let ran = self.ran();
        assert!(
            ran.code.is_some_and(|code| code != 0) && !ran.stderr.contains("panicked"),
            "{ran}"
        );
        ran.says(parts)
    }
}

impl Run for Command {
    fn ran(&mut self) -> Ran {
        let output = deadline::output(self, deadline::allowance());
        Ran {
            command: format!("{self:?}"),
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    fn bytes(&mut self) -> Vec<u8> {
        let output = deadline::output(self, deadline::allowance());
        assert!(output.status.success(), "{self:?}: {output:?}");
        output.stdout
    }

    fn start(&mut self) -> Started {
        Started::new(self, deadline::allowance())
    }
}

impl Ran {
    /// Checks that stderr has all of `parts`.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stderr.contains(part), "stderr lacks {part:?}: {self}");
        }
        self
    }

    /// Checks that stdout has all of `parts`.
    #[track_caller]
    pub fn prints(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stdout.contains(part), "stdout lacks {part:?}: {self}");
        }
        self
    }

    /// The JSON lines with this reason. Every line of stdout must be JSON.
    pub fn events(&self, reason: &str) -> Vec<serde_json::Value> {
        let parse = |line| serde_json::from_str::<serde_json::Value>(line).expect(line);
        self.stdout.lines().map(parse).filter(|event| event["reason"] == reason).collect()
    }
}

impl std::fmt::Display for Ran {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { command, code, stdout, stderr } = self;
        write!(out, "{command}\nexit: {code:?}\nstdout:\n{stdout:.4000}\nstderr:\n{stderr:.4000}")
    }
}
