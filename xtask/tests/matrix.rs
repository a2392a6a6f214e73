//! Holds arch-matrix.toml against each installed Clang.

use std::collections::BTreeMap;
use std::process::Command;

use serde::Deserialize;

use crate::need;
use crate::support::{CLANG_19, CLANG_22, Llvm, Run, Tree, checkout};

#[derive(Deserialize)]
struct Matrix {
    processors: BTreeMap<String, Processor>,
}

#[derive(Deserialize)]
struct Processor {
    triple: String,
    wavefront: u32,
    ptx: Option<String>,
    clang: Vec<u32>,
    #[serde(default)]
    features: Vec<String>,
}

/// Before the first processors that CUDA and ROCm still serve.
const TOO_OLD: [&str; 7] = ["sm_20", "sm_21", "sm_30", "sm_32", "gfx600", "gfx601", "gfx602"];

/// Features that a Clang lacks for a processor that it knows, and a later one has.
const LATE_FEATURES: [(u32, &str); 2] = [(22, "gfx1250:sramecc+"), (22, "gfx1251:sramecc+")];

#[test]
fn the_matrix_is_true_of_clang_19() {
    check(&need!(Llvm::find(CLANG_19)));
}

#[test]
fn the_matrix_is_true_of_every_later_clang_installed() {
    check(&need!(Llvm::find(CLANG_22)));
    check(&need!(Llvm::newest()));
    for clang in ["clang-20", "clang-21"].into_iter().filter_map(|name| which::which(name).ok()) {
        let version = Command::new(&clang).arg("-dumpversion").succeeds().stdout;
        check(&Llvm::at(version.leak().trim(), clang));
    }
}

fn check(llvm: &Llvm) {
    let text = std::fs::read_to_string(checkout("arch-matrix.toml")).unwrap();
    let processors = toml::from_str::<Matrix>(&text).unwrap().processors;
    let major: u32 = llvm.version.split('.').next().unwrap().parse().unwrap();
    let accepts = |id: &str| {
        let options = "-### -fopenmp --offload-device-only -nogpulib -nogpuinc -c -xc /dev/null";
        llvm.command("clang")
            .args(options.split(' '))
            .arg(format!("--offload-arch={id}"))
            .ran()
            .code
            == Some(0)
    };

    for triple in ["nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"] {
        let options = [&format!("--target={triple}"), "-nogpulib", "--print-supported-cpus"];
        let ran = llvm.command("clang").args(options).ran();
        let names = ran.stderr.lines().filter_map(|line| line.split_whitespace().next());
        let names: Vec<_> =
            names.filter(|name| name.starts_with("sm_") || name.starts_with("gfx")).collect();
        assert!(names.len() > 15, "{ran}");
        for name in names.iter().filter(|name| !TOO_OLD.contains(name)) {
            assert!(processors.contains_key(*name) || !accepts(name), "the matrix lacks {name}");
        }
    }

    // Each image says which processor and features it was really compiled for.
    let tree = Tree::small().with(llvm);
    tree.cgpu("build").succeeds();
    tree.write("kernel.c", "__attribute__((amdgpu_kernel)) void kernel(void) {}\n");
    for (name, processor) in &processors {
        let image = tree.path(format!("target/cgpu/clang-{}-all/images/{name}.bc", llvm.version));
        if !processor.clang.contains(&major) {
            assert!(!accepts(name) && !image.exists(), "Clang {major} knows {name}");
            continue;
        }
        let print = format!("--target={} -nogpulib -w -S -emit-llvm -o -", processor.triple);
        let code = tree.tool("clang", &print).arg(&image).succeeds();
        let code = code.prints(&[&format!("\"target-cpu\"=\"{name}\"")]);
        if let Some(ptx) = &processor.ptx {
            code.prints(&[&format!("+ptx{}", ptx.replace('.', ""))]);
            continue;
        }
        let generate = "-nogpulib -mcode-object-version=6 -S -o - kernel.c";
        let generate = format!("--target={} -mcpu={name} {generate}", processor.triple);
        let width = format!(".wavefront_size: {}", processor.wavefront);
        tree.tool("clang", &generate).succeeds().prints(&[&width]);
        for feature in ["sramecc", "xnack"] {
            let id = format!("{name}:{feature}+");
            let listed = processor.features.iter().any(|listed| listed == feature);
            assert_eq!(accepts(&id), listed && !LATE_FEATURES.contains(&(major, &id)), "{id}");
        }
    }
}
