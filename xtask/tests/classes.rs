//! Classes: the library is optimised once for a vendor, and each processor still gets its own member.

use std::collections::BTreeMap;
use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, briefly, sample, scale, tool};

/// The processors that `build` made images for, and the paths of those.
fn images(build: &mut Command) -> Vec<(String, String)> {
    let artifacts = build.arg("--message-format=json").succeeds().events("artifact");
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    artifacts.iter().map(|it| (text(&it["step"]), text(&it["path"]))).collect()
}

#[test]
fn a_class_is_optimised_once() {
    let ran = Tree::small().cgpu("build -v --arch hopper,gfx90a,gfx1100").succeeds();
    let lines = |part: &str| ran.stderr.lines().filter(|line| line.contains(part)).count();
    assert_eq!((lines("unit.c -emit-llvm"), lines("--offload-arch=")), (2, 4), "{ran}");
}

#[test]
fn a_component_that_asks_for_its_processor_is_compiled_for_each() {
    for llvm in need!(Llvm::both()) {
        let tree = Tree::small().with(&llvm);
        tree.write("config/components.toml", "[components.ends]\nfunctions = [\"last\"]\n");
        let code = "#if __CUDA_ARCH__ == 900 || defined(__gfx1100__)\n#define VALUE 11\n#else\n\
                    #define VALUE 22\n#endif\nchar last(const char *text) { return VALUE; }\n";
        tree.write("libc/src/text/last.c", code);
        let all = images(&mut tree.cgpu("build --arch sm_80,sm_90,gfx90a,gfx1100,generic"));
        assert_eq!(all.len(), 6);
        for (name, path) in all {
            let value = if ["sm_90", "gfx1100"].contains(&&*name) { 11 } else { 22 };
            let text = tree.tool("llvm-dis", "-o -").arg(path).succeeds();
            text.prints(&[&format!("ret i8 {value}"), "@is_digit("]);
        }
        let ran = tree.cgpu("package --arch sm_70,sm_75").succeeds();
        assert!(!ran.stderr.contains("Compiling others"), "{ran}");
        ran.says(&["code of ends for sm_70", "code of ends for sm_75"]);
    }
}

#[test]
fn a_processor_is_also_seen_in_a_flag_a_header_or_a_reflection() {
    let last = |value: &str| format!("char last(const char *text) {{ return {value}; }}\n");
    let ways = [
        ("config/components.toml", "[components.others]\nflags = [\"-DARCH=__CUDA_ARCH__\"]\n"),
        (
            "config/gpu/headers.toml",
            "[headers.\"arch.h\"]\nabout = \"x\"\nmacros.ARCH = \"__CUDA_ARCH__\"\n",
        ),
        ("libc/internal/arch.h", "#define ARCH __nvvm_reflect(\"__CUDA_ARCH\")\n"),
    ];
    for (file, text) in ways {
        let tree = Tree::small();
        let old = std::fs::read_to_string(tree.path(file)).unwrap_or_default();
        tree.write(file, old + text);
        let include = match file {
            "config/gpu/headers.toml" => "#include <arch.h>\n",
            "libc/internal/arch.h" => "#include \"internal/arch.h\"\n",
            _ => "",
        };
        tree.write("libc/src/text/last.c", include.to_owned() + &last("ARCH / 10"));
        let (_, path) = &images(&mut tree.cgpu("build --arch sm_90"))[0];
        tree.tool("llvm-dis", "-o -").arg(path).succeeds().prints(&["ret i8 90"]);
    }
}

#[test]
fn an_instruction_that_later_processors_have_lost_is_caught() {
    let tree = Tree::small();
    let code = "char last(const char *text) { return __nvvm_shfl_idx_i32(*text, 0, 31); }\n";
    tree.write("libc/src/text/last.c", code);
    tree.cgpu("package --arch sm_60").succeeds();
    tree.cgpu("package --arch sm_60,sm_90").fails(&["Cannot select", "for sm_90"]);
}

#[test]
fn a_component_may_be_marked_as_one_for_each_processor() {
    let tree = Tree::small();
    // The builtin needs a later processor than the oldest.
    let code = "char last(const char *text) { return text[__builtin_amdgcn_s_memrealtime()]; }\n";
    tree.write("libc/src/text/last.c", code);
    tree.cgpu("build --arch gfx90a").fails(&["needs target feature"]);
    tree.write("config/components.toml", "[components.others]\nper-processor = true\n");
    tree.cgpu("build --arch gfx90a").succeeds();
}

#[test]
fn the_whole_library_is_packaged_for_every_processor_by_default() {
    for llvm in briefly(1, need!(Llvm::both())) {
        let tree = Tree::of_programs().with(&llvm);
        tree.real("package --out out").succeeds();
        tree.bare("inspect out/lib/libcgpu.a").succeeds().prints(&["sm_35", "gfx12-generic"]);
        tree.real("run --arch gfx11-generic status.c --emit program").succeeds();
    }
    let tree = Tree::of_programs().with(&need!(Llvm::newest()));
    tree.real("package --out out").succeeds();
    let listed = tree.bare("inspect out/lib/libcgpu.a").succeeds();
    listed.prints(&["sm_100f", "gfx1170", "gfx1250", "23.1.3"]);
}

/// These lean most on the instructions of a vendor, so every processor gets them.
const CLOSE_TO_THE_MACHINE: &str =
    "strlen,memcpy,__cgpu_malloc,fwrite,clock,nanosleep,cr_pow,cr_sinf";

/// The other functions are dealt out to this many processors. `--scale` deals to fewer.
const HANDS: usize = 6;

/// No processor is named to `llc` but the member's own. Each vendor gets every function.
#[test]
fn every_member_of_the_library_gives_valid_code_for_its_processor() {
    let (tree, cuda) = (Tree::of_programs(), need!(tool(CLANG_19, "cuda")));
    let matrix: toml::Table = include_str!("../../arch-matrix.toml").parse().unwrap();
    let ptxas = || Command::new(cuda.join("bin/ptxas"));
    let known_to_ptxas = ptxas().arg("--help").succeeds().stdout;
    let all = images(&mut tree.real("build --arch all"));
    assert!(all.len() >= 64);
    let nm = tree.tool("llvm-nm", "--defined-only --extern-only -j").arg(&all[0].1).succeeds();
    let hands = HANDS.div_ceil(scale() as usize);
    let mut dealt = BTreeMap::new();
    for (name, whole) in sample(3, all) {
        let turn: &mut usize = dealt.entry(name.starts_with("sm_")).or_default();
        let hand = nm.stdout.lines().skip(*turn % hands).step_by(hands);
        *turn += 1;
        let kept = Vec::from_iter(hand.chain([CLOSE_TO_THE_MACHINE])).join(",");
        let (mut opt, path) = (tree.tool("opt", "-passes=internalize,globaldce -o hand"), "hand");
        opt.arg(format!("-internalize-public-api-list={kept}")).arg(whole).succeeds();
        let mut llc = tree.tool("llc", &format!("-mcpu={name} -o code"));
        if let Some(ptx) = matrix["processors"][&name].get("ptx") {
            let version = ptx.as_str().unwrap().replace('.', "");
            llc.arg(format!("-mattr=+ptx{version}")).arg(path).succeeds();
            assert!(tree.read("code").contains(&format!(".target {name}\n")));
            // CUDA 12 has dropped sm_35 and sm_37, and assembles their PTX for a later processor.
            let arch = if known_to_ptxas.contains(&format!("'{name}'")) { &name } else { "sm_50" };
            let options = ["-O0", "--compile-only", "code", "-o", "cubin", "-arch", arch];
            ptxas().args(options).current_dir(&tree.root).succeeds();
        } else {
            // The generic processors came with version 6 of the code object.
            let ran =
                llc.args(["-filetype=obj", "--amdhsa-code-object-version=6"]).arg(path).succeeds();
            assert!(!ran.stderr.contains("error"), "{ran}");
            tree.tool("llvm-nm", "code").succeeds().prints(&[" strlen\n", " __cgpu_malloc\n"]);
            // LLVM has no disassembler for gfx7.
            if !name.starts_with("gfx7") {
                let code = tree.tool("llvm-objdump", "--disassemble code").succeeds();
                assert!(!code.stdout.contains(".long"), "{name} has words that are no instruction");
            }
            tree.tool("llvm-readelf", "--file-header code").succeeds().prints(&[&name]);
        }
    }
    assert!(dealt.values().all(|turns| *turns >= hands), "{dealt:?}");
}
