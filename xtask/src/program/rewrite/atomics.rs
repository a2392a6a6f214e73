//! Turns an ordered atomic operation into a relaxed one between fences. NVIDIA's back end refuses
//! some orders, and ignores others.

use super::module::{Module, opcode};
use super::tokens;

/// A direct program shares its variables with no other device.
const FENCE: &str = "@llvm.nvvm.membar.gl";

pub fn rewrite(module: &mut Module) {
    let fence = format!("call void {FENCE}()");
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        let lines = std::mem::take(&mut block.lines);
        block.lines = lines.into_iter().flat_map(|line| fenced(line, &fence)).collect();
    }
    module.declare("void", FENCE, "");
}

fn fenced(line: String, fence: &str) -> Vec<String> {
    let opcode = opcode(&line);
    let is_access = matches!(opcode, "load" | "store") && line.contains(" atomic ");
    if opcode == "fence" {
        let is_for_the_compiler = line.contains("\"singlethread\"");
        let barrier = "call void asm sideeffect \"\", \"~{memory}\"()";
        return vec![if is_for_the_compiler { barrier } else { fence }.to_owned()];
    } else if !is_access && !matches!(opcode, "atomicrmw" | "cmpxchg") {
        return vec![line];
    }
    let (mut words, mut before, mut after) = (tokens::split(&line), false, false);
    for word in &mut words {
        let (releases, acquires) = match *word {
            "release" => (true, false),
            "acquire" => (false, true),
            "acq_rel" | "seq_cst" => (true, true),
            _ => continue,
        };
        (*word, before, after) = ("monotonic", before || releases, after || acquires);
    }
    let fence = |is_needed: bool| is_needed.then(|| fence.to_owned());
    [fence(before), Some(words.join(" ")), fence(after)].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fence_goes_before_a_release_and_after_an_acquire() {
        for (line, expected) in [
            ("%v = load atomic i8, ptr %p acquire", "%v = load atomic i8 , ptr %p monotonic; F"),
            ("store atomic i8 1, ptr %p release", "F; store atomic i8 1 , ptr %p monotonic"),
            (
                "%v = cmpxchg ptr %p seq_cst acquire",
                "F; %v = cmpxchg ptr %p monotonic monotonic; F",
            ),
            ("%v = atomicrmw add monotonic", "%v = atomicrmw add monotonic"),
            ("fence acquire", "F"),
        ] {
            assert_eq!(fenced(line.to_owned(), "F").join("; "), expected);
        }
    }
}
