//! This machine's compilers and SDKs, as `doctor` finds them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use serde_json::Value;

use super::{CGPU, Run, checkout};

pub const CLANG_19: &str = "19.1.7";
pub const CLANG_22: &str = "22.1.8";

/// Records that the calling test cannot run. In CI, where everything is installed, that is a failure.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "no test may be skipped in CI: {reason}");
    let thread = std::thread::current();
    let line = format!("{}\t{reason}\n", thread.name().unwrap_or("a test"));
    match std::env::var_os("CGPU_TEST_SKIPS") {
        Some(log) => {
            std::fs::File::options().append(true).open(log).unwrap().write_all(line.as_bytes())
        }
        // Straight to stderr, because libtest hides what a passing test prints.
        None => write!(std::io::stderr(), "skipped {line}"),
    }
    .unwrap();
}

/// Where `doctor` finds `name` for a Clang release. If it does not, the test is skipped.
pub fn tool(version: &str, name: &str) -> Option<PathBuf> {
    static FINDINGS: Mutex<BTreeMap<String, Vec<Value>>> = Mutex::new(BTreeMap::new());
    let ask = || {
        let options = ["doctor", "--message-format=json", "--llvm-version", version];
        Command::new(CGPU).args(options).current_dir(checkout("")).ran().events("tool")
    };
    let findings = FINDINGS.lock().unwrap().entry(version.to_owned()).or_insert_with(ask).clone();
    let finding = findings.iter().map(|event| &event["tool"]).find(|tool| tool["name"] == name);
    let found = finding.and_then(|tool| tool["found"].as_str());
    if found.is_none() {
        let cure = finding.and_then(|tool| tool["cure"].as_str()).unwrap_or("install that Clang");
        skip(&format!("{name} for Clang {version} is missing; {cure}"));
    }
    found.map(PathBuf::from)
}

/// One release of LLVM.
#[derive(Clone)]
pub struct Llvm {
    pub version: &'static str,
    /// By the name that `cargo xtask` finds it under. Under another, the shared cache would not serve.
    pub clang: PathBuf,
    pub bin: PathBuf,
}

impl Llvm {
    pub fn find(version: &'static str) -> Option<Self> {
        Some(Self::at(version, tool(version, "clang")?))
    }

    pub fn at(version: &'static str, clang: PathBuf) -> Self {
        Self { version, bin: clang.canonicalize().unwrap().parent().unwrap().to_owned(), clang }
    }

    /// The pinned release, without which nothing can be tested.
    pub fn pinned() -> Self {
        Self::find(CLANG_19).expect("run `cargo xtask test --install-tools`")
    }

    pub fn both() -> Option<[Self; 2]> {
        Some([Self::pinned(), Self::find(CLANG_22)?])
    }

    /// The latest release of the matrix. It is a Clang alone, with none of LLVM's other tools.
    pub fn newest() -> Option<Self> {
        Some(Self::at("23.1.3", tool(CLANG_19, "newest-clang")?.join("bin/clang")))
    }

    pub fn command(&self, name: &str) -> Command {
        Command::new(self.bin.join(name))
    }
}
