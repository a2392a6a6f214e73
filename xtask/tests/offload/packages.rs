//! One package of the real library for each Clang, shared by the tests. Its path has a space.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::support::{CGPU, CLANG_19, Llvm, Run, checkout, shared_target, tool};

/// Made by the pinned Clang, it has the library for nvcc too.
pub fn shared(llvm: &Llvm) -> &'static Path {
    static PACKAGES: [OnceLock<PathBuf>; 2] = [OnceLock::new(), OnceLock::new()];
    PACKAGES[usize::from(llvm.version == CLANG_19)].get_or_init(|| {
        let package = work().join(format!("package {}", llvm.version));
        command(llvm, "sm_80,sm_90,gfx90a,gfx942,gfx1100", &package).succeeds();
        package
    })
}

/// It holds the packages.
pub fn work() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("offload")
}

pub fn command(llvm: &Llvm, processors: &str, package: &Path) -> Command {
    let (mut command, pinned) = (Command::new(CGPU), llvm.version == CLANG_19);
    command.args(["package", "--arch", processors, "--llvm-version", llvm.version]);
    command.args(pinned.then_some("--nvcc")).arg("--clang").arg(&llvm.clang);
    if let Some(cuda) = tool(CLANG_19, "cuda").filter(|_| pinned) {
        command.arg("--ptxas").arg(cuda.join("bin/ptxas"));
    }
    command
        .arg("--target-dir")
        .arg(shared_target())
        .arg("--out")
        .arg(package)
        .current_dir(checkout(""));
    command
}

/// The words that pkg-config prints for `question`, which is `--cflags` or `--libs`.
pub fn flags(package: &Path, module: &str, question: &str) -> Option<Vec<String>> {
    let mut command = Command::new(tool(CLANG_19, "pkg-config")?.join("pkg-config"));
    command.args([question, module]).env("PKG_CONFIG_PATH", package.join("lib/pkgconfig"));
    // It escapes each byte of a letter that is not ASCII.
    let words = shlex::bytes::split(&command.bytes()).unwrap();
    Some(words.into_iter().map(|word| String::from_utf8(word).unwrap()).collect())
}
