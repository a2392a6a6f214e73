//! What the library compiles to on each vendor, and what its lanes do together.

use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Llvm, Run, Tree, checkout, tool};

/// The function that takes the long cases of each.
const SCANS: [&str; 9] = [
    "__cgpu_strlen_long",
    "__cgpu_strnlen_long",
    "__cgpu_memchr_long",
    "memrchr",
    "__cgpu_strchr_long",
    "__cgpu_strrchr_long",
    "__cgpu_memcmp_long",
    "__cgpu_strcmp_long",
    "__cgpu_strncmp_long",
];

/// Each processor, its load and its store of 16 bytes. Before gfx9, the compiler splits an access
/// that might be to the stack.
const PROCESSORS: [(&str, &str, &str); 4] = [
    ("sm_52", "ld.v4.", "st.v4."),
    ("sm_90", "ld.v4.", "st.v4."),
    ("gfx90a", "flat_load_dwordx4", "flat_store_dwordx4"),
    ("gfx1100", "flat_load_b128", "flat_store_b128"),
];

/// Builds the string functions with these options, and gives the path of one image.
fn image(tree: &Tree, options: &str, step: &str) -> String {
    let build = format!("build --message-format=json --entrypoints string.h {options}");
    let artifacts = tree.cgpu(&build).succeeds().events("artifact");
    let artifact = artifacts.iter().find(|it| it["step"].as_str().unwrap().starts_with(step));
    artifact.unwrap()["path"].as_str().unwrap().to_owned()
}

fn assembly(tree: &Tree, image: &str, processor: &str) -> String {
    let mut llc = tree.tool("llc", &format!("-mcpu={processor} -o -"));
    llc.args(processor.starts_with("sm_").then_some("-mattr=+ptx78"));
    llc.arg(image).succeeds().stdout
}

fn has(assembly: &str, function: &str, instruction: &str) -> bool {
    let (_, rest) = assembly.split_once(&format!("Begin function {function}\n")).expect(function);
    rest.split_once("End function").unwrap().0.contains(instruction)
}

#[test]
fn accesses_are_wide_in_exact_and_generic_images() {
    for llvm in need!(Llvm::both()) {
        let tree = Tree::whole().with(&llvm);
        for (processor, load, store) in PROCESSORS {
            let generic =
                if processor.starts_with("sm_") { "generic-nvptx" } else { "generic-amd" };
            for (arch, step) in [(processor, processor), ("generic", generic)] {
                let code =
                    assembly(&tree, &image(&tree, &format!("--arch {arch}"), step), processor);
                let copies = [("__cgpu_copy_long", load), ("__cgpu_copy_long", store)];
                // Teams share their code with the forms for a whole block, but not its barrier.
                assert!(!code.contains("barrier.sync") && !code.contains("s_barrier"), "{step}");
                let scans = SCANS.map(|scan| (scan, load));
                for (function, wide) in
                    [&copies[..], &[("__cgpu_fill_long", store)], &scans].concat()
                {
                    let place = format!("{step} as {processor}, Clang {}", llvm.version);
                    assert!(has(&code, function, wide), "{function} lacks {wide} in {place}");
                }
            }
        }
    }
}

#[test]
fn without_read_ahead_only_the_scans_are_narrow() {
    let tree = Tree::whole();
    for (processor, load, _) in PROCESSORS {
        let image = image(&tree, &format!("--no-read-ahead --arch {processor}"), processor);
        let code = assembly(&tree, &image, processor);
        assert!(has(&code, "__cgpu_copy_long", load), "{processor}");
        for long in SCANS {
            let scan = long.trim_start_matches("__cgpu_").trim_end_matches("_long");
            assert!(!has(&code, scan, load), "{scan} has {load} on {processor}");
            assert!(scan == long || !has(&code, scan, long), "{scan} calls {long} on {processor}");
        }
    }
}

/// Otherwise the optimiser may copy a warp instruction into branches that lanes take apart.
#[test]
fn warp_instructions_are_convergent() {
    for llvm in need!(Llvm::both()) {
        let tree = Tree::whole().with(&llvm);
        for (arch, step) in [("sm_90", "sm_90"), ("generic", "generic-nvptx")] {
            let image = image(&tree, &format!("--arch {arch}"), step);
            let text = tree.tool("opt", "-S").arg(image).succeeds().stdout;
            let is_warp_call = |line: &&str| line.contains("activemask.") || line.contains(".sync");
            let calls: Vec<_> = text.lines().filter(is_warp_call).collect();
            assert!(!calls.is_empty());
            for call in calls {
                let group = call.split([' ', ',']).rfind(|word| word.starts_with('#')).unwrap();
                let attributes = format!("attributes {group} = {{ convergent");
                assert!(text.contains(&attributes), "{step}, Clang {}: {call}", llvm.version);
            }
        }
    }
}

/// `BRA.DIV` goes to the slow form of a warp instruction if the lanes of one mask are not all there.
/// Unless a test of every lane's mask guards it, a lane of another group can slip through with them.
#[test]
fn ptxas_allows_for_groups_that_meet_at_a_warp_instruction() {
    let cuda = need!(tool(CLANG_19, "cuda")).join("bin");
    let tree = Tree::of_programs();
    for processor in ["sm_52", "sm_90"] {
        tree.real(&format!("run --arch {processor} crowd.c --emit {processor}")).succeeds();
        let (ptx, cubin) = (tree.path(processor).join("program"), tree.path("cubin"));
        Command::new(cuda.join("ptxas"))
            .args(["-arch=sm_90", "-o"])
            .args([&cubin, &ptx])
            .succeeds();
        let code = Command::new(cuda.join("nvdisasm")).arg(&cubin).succeeds().stdout;
        let branches: Vec<_> = code.lines().filter(|line| line.contains("BRA.DIV")).collect();
        assert!(!branches.is_empty() && code.contains("MATCH.ANY"), "{processor}");
        assert!(branches.iter().all(|line| line.contains('@')), "{processor}: {branches:#?}");
    }
}

/// The host form's warp has one lane, so only this runs the shared work without a GPU.
#[test]
fn lanes_share_work_rightly_in_simulated_warps() {
    let tree = Tree::of_programs();
    for (lanes, any) in [(32, 1), (32, 0), (64, 0)] {
        let flags = format!("-O2 -w -DWARP_LANES={lanes} -DREADS_ANY_LANE={any} -o warp -iquote");
        let source = checkout("xtask/tests/fixtures/warp/main.c");
        tree.tool("clang", &flags).arg(checkout("libc")).arg(source).succeeds();
        Command::new(tree.path("warp")).succeeds();
    }
}
