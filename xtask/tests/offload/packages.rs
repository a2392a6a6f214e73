//! One package of the real library for each Clang, shared by the tests. Its path has a space.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::support::{CGPU, CLANG_19, Llvm, Run, checkout, tool};

/// Made by the pinned Clang, it has the library for nvcc too.
pub fn shared(llvm: &Llvm) -> &'static Path {
    static PACKAGES: [OnceLock<PathBuf>; 2] = [OnceLock::new(), OnceLock::new()];
    let pinned = llvm.version == CLANG_19;
    PACKAGES[usize::from(pinned)].get_or_init(|| {
        let work = Path::new(env!("CARGO_TARGET_TMPDIR")).join("offload");
        let package = work.join(format!("package {}", llvm.version));
        let mut command = Command::new(CGPU);
        command.args([
            "package",
            "--arch",
            "sm_80,sm_90,gfx90a,gfx942,gfx1100",
            "--llvm-version",
            llvm.version,
        ]);
        command.args(pinned.then_some("--nvcc")).arg("--clang").arg(llvm.bin.join("clang"));
        if let Some(cuda) = tool(CLANG_19, "cuda").filter(|_| pinned) {
            command.arg("--ptxas").arg(cuda.join("bin/ptxas"));
        }
        command.arg("--target-dir").arg(&work).arg("--out").arg(&package);
        command.current_dir(checkout("")).succeeds();
        package
    })
}

/// The words that pkg-config prints for `question`, which is `--cflags` or `--libs`.
pub fn flags(package: &Path, module: &str, question: &str) -> Option<Vec<String>> {
    let mut command = Command::new(tool(CLANG_19, "pkg-config")?.join("pkg-config"));
    command.args([question, module]).env("PKG_CONFIG_PATH", package.join("lib/pkgconfig"));
    // It escapes each byte of a letter that is not ASCII.
    let words = shlex::bytes::split(&command.bytes()).unwrap();
    Some(words.into_iter().map(|word| String::from_utf8(word).unwrap()).collect())
}
