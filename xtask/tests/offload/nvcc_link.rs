//! What the archive for nvcc brings into a link, as docs/nvcc-link.md says.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::build::Language::Nvcc;
use super::build::{Build, fixture};
use super::packages;
use crate::need;
use crate::support::{CLANG_19, Run, Tree, tool};

const MIB: u64 = 1 << 20;
const DEFAULT_HEAP: u64 = 64 * MIB;

/// More than the library's tables and other variables take.
const OWN_VARIABLES: u64 = MIB / 4;

fn source(name: &str) -> PathBuf {
    fixture("nvcc_link").join(name)
}

fn cuobjdump(option: &str, file: &Path) -> String {
    let cuobjdump = tool(CLANG_19, "nvcc").unwrap().join("bin/cuobjdump");
    Command::new(cuobjdump).arg(option).arg(file).succeeds().stdout
}

/// Every figure of one kind, such as `REG`, in the device code of `file`.
fn usage(kind: &str, file: &Path) -> Vec<u64> {
    let listing = cuobjdump("-res-usage", file);
    let figures = listing.split_whitespace().filter_map(|word| word.strip_prefix(kind));
    let figures: Vec<_> = figures.filter_map(|it| it.strip_prefix(':')?.parse().ok()).collect();
    assert!(!figures.is_empty(), "no {kind} in {listing}");
    figures
}

fn most(kind: &str, file: &Path) -> u64 {
    usage(kind, file).into_iter().max().unwrap()
}

fn link_full_grid(build: &Build, flags: &str) {
    let mut link = build.link(flags, &source("full_grid.cu"));
    assert_eq!(link.arg(source("other_file.cu")).succeeds().stderr, "");
}

/// The shared package has machine code for sm_90, and only PTX for sm_70.
#[test]
fn a_program_keeps_its_target_and_its_full_blocks() {
    for processor in ["90", "70"] {
        let build = need!(Build::new(Nvcc, CLANG_19, &format!("sm_{processor}")));
        link_full_grid(&build, "-O2");
        let program = build.path("program");
        let image = cuobjdump("-elf", &program);
        let header = image.lines().find(|line| line.starts_with("64bit elf")).unwrap();
        let flags = header.rsplit_once("0x").unwrap().1.trim();
        let target = u32::from_str_radix(flags, 16).unwrap() >> 16 & 0xff;
        assert_eq!(target.to_string(), processor, "{header}");
        assert_eq!(most("GLOBAL", &program) / DEFAULT_HEAP, 1, "two files share one heap");
        build.keep("full_grid.cu");
    }
}

/// On an sm_90 GPU the driver compiles and links this program's PTX, and ours.
#[test]
fn a_program_for_an_earlier_processor_carries_the_library_as_ptx() {
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_80"));
    link_full_grid(&build, "-O2 -gencode=arch=compute_80,code=compute_80");
    let keeper = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    std::fs::rename(build.path("program"), keeper.path("program")).unwrap();
    keeper.keep("full_grid.cu from PTX");
}

#[test]
fn no_function_needs_more_than_32_registers() {
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    let archive = packages::shared(&build.llvm).join("lib/libcgpu-nvcc.a");
    let listing = cuobjdump("-elf", &archive);
    let counts = listing.lines().filter_map(|line| line.split_once("register count: "));
    let registers: Vec<u64> = counts.map(|(_, count)| count.trim().parse().unwrap()).collect();
    assert!(registers.len() > 200, "the archive lacks machine code: {registers:?}");
    assert_eq!(registers.into_iter().max(), Some(32));
}

#[test]
fn only_a_program_that_uses_errno_or_the_heap_has_them() {
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    let parses = "*number = strtol(*text, text, 10)";
    let allocates = "*text = (char *)malloc(*number)";
    for (flags, statement, has_errno, heap) in [
        ("-O2", &*format!("{parses}; puts(*text)"), false, 0),
        ("-O2", &format!("{parses} + errno"), true, 0),
        ("-O2", allocates, false, DEFAULT_HEAP),
        ("-O2", "*text = new char", false, DEFAULT_HEAP),
        ("-O2 -DOWN_HEAP=1048576", allocates, false, MIB),
        ("-G", parses, false, 0),
        ("-G", &format!("{allocates} + errno"), true, DEFAULT_HEAP),
    ] {
        let header = build.path("statement.h");
        std::fs::write(&header, format!("#define STATEMENT {statement}\n")).unwrap();
        build.link(&format!("{flags} -include statement.h"), &source("costs.cu")).succeeds();
        let program = build.path("program");
        let (shared, global) = (most("SHARED", &program), most("GLOBAL", &program));
        assert_eq!(shared > 0, has_errno, "{flags} {statement}: {shared} bytes of shared memory");
        assert!((heap..heap + OWN_VARIABLES).contains(&global), "{flags} {statement}: {global}");
    }
}

#[test]
fn a_program_that_brings_no_heap_borrows_one() {
    let build = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    build.bare("-O2 -dc -o own.o").arg(source("borrowed_heap.cu")).succeeds();
    build.link_objects("own.o -o program").succeeds();
    assert!(most("GLOBAL", &build.path("program")) < OWN_VARIABLES);
    build.keep("borrowed_heap.cu");
}

#[test]
fn a_link_that_calls_nothing_adds_little() {
    let ours = need!(Build::new(Nvcc, CLANG_19, "sm_90"));
    let plain = need!(Build::without(Nvcc, CLANG_19, "sm_90"));
    let [with, without] = [&ours, &plain].map(|build| {
        let idle = build.path("idle.cu");
        std::fs::write(&idle, "__global__ void idle() {}\nint main() { idle<<<1, 1>>>(); }\n")
            .unwrap();
        build.link("-O2", &idle).succeeds();
        build.path("program").metadata().unwrap().len()
    });
    assert!(with < without + MIB / 4, "{with} bytes against {without}");
    assert!(most("GLOBAL", &ours.path("program")) < OWN_VARIABLES);
    assert!(usage("REG", &ours.path("program")).len() < 4, "functions that nothing calls stay");
}

#[test]
fn with_or_without_ptxas_a_program_reaches_functions_and_variables() {
    let ptxas = need!(tool(CLANG_19, "cuda")).join("bin/ptxas");
    let tree = Tree::small_for_offloading();
    let variables = "#define SHARED __attribute__((weak, visibility(\"hidden\")))\n\
        SHARED int __cgpu_first = 7;\nSHARED int *__cgpu_chosen = &__cgpu_first;\nint is_digit";
    tree.edit("libc/src/digit/is_digit.c", "int is_digit", variables);
    tree.write(
        "user.cu",
        "#include <digit.h>\nextern \"C\" { extern __device__ int *__cgpu_chosen; }\n\
         __global__ void use(int *out) { *out = is_digit(*__cgpu_chosen); }\n\
         int main() { use<<<1, 1>>>(0); }\n",
    );
    for (ptxas, is_compiled) in [(Path::new("none"), false), (&ptxas, true)] {
        let mut package = tree.cgpu("package --nvcc --arch sm_90 --out out --ptxas");
        let ran = package.arg(ptxas).succeeds();
        let cost = "nvlink will compile the whole library in each link";
        assert_eq!(ran.stderr.contains(cost), !is_compiled, "{ran}");
        let code = cuobjdump("-lelf", &tree.path("out/lib/libcgpu-nvcc.a"));
        assert_eq!(code.contains("sm_90.cubin"), is_compiled, "{code}");
        assert!(tree.read("out/lib/cgpu.ptx").contains(" __cgpu_chosen = generic(__cgpu_first);"));
        let build = need!(Build::with_package(Nvcc, &tree.llvm, "sm_90", &tree.path("out")));
        build.link("", &tree.path("user.cu")).succeeds();
    }
}

#[test]
fn package_says_what_its_ptxas_cannot_do() {
    let real = need!(tool(CLANG_19, "cuda")).join("bin/ptxas");
    let tree = Tree::small();
    let package = |processors: &str, ptxas: &Path| {
        let mut command = tree.cgpu(&format!("package --nvcc --arch {processors} --ptxas"));
        command.arg(ptxas);
        command
    };
    let other = tree.script("other", "echo something else");
    package("sm_90", &other).fails(&["is not NVIDIA's assembler", "or `none`"]);
    let later = format!(
        "case $1 in\n--version) echo 'ptxas, release 99.1, V99';;\n--help) echo \"'sm_90'\";;\n\
         *) exec '{}' \"$@\";;\nesac",
        real.display()
    );
    package("sm_80,sm_90", &tree.script("later", &later))
        .succeeds()
        .says(&["no ptxas that was found knows sm_80.", "CUDA 99.1, and no earlier nvcc links"]);
}
