//! Mends what a GPU's compiler would get wrong in the textual IR of a user's source.

use crate::config::Vendor;

/// On AMD, LLVM 19's optimiser for OpenMP makes a zero of this, which is the first variable's address.
const NULL_ON_THE_STACK: &str = "addrspacecast (ptr null to ptr addrspace(5))";
const ITS_VALUE: &str = "inttoptr (i32 -1 to ptr addrspace(5))";

/// What comes before the constraints of an `asm` with no instruction.
const EMPTY_ASSEMBLY: &str = " \"\", \"";

pub fn apply(module: &str, vendor: Vendor) -> String {
    let line = |line: &str| widen_barrier(line, vendor).unwrap_or_else(|| line.to_owned());
    let module: String = module.split_inclusive('\n').map(line).collect();
    module.replace(NULL_ON_THE_STACK, ITS_VALUE)
}

/// Portable C hides a value from the optimiser with `asm("" : "+r"(value))`. For NVIDIA `r` keeps only
/// 32 bits of it, and for AMD it is one register for all lanes. This asks for a register that will do.
fn widen_barrier(line: &str, vendor: Vendor) -> Option<String> {
    let (before, rest) = line.split_once(EMPTY_ASSEMBLY).filter(|it| it.0.contains(" asm"))?;
    let (constraints, after) = rest.split_once('"')?;
    let register = if vendor == Vendor::Amd { "v" } else { "l" };
    let widen = |it: &str| if it.contains('{') { it.to_owned() } else { it.replace('r', register) };
    let constraints = Vec::from_iter(constraints.split(',').map(widen)).join(",");
    Some(format!("{before}{EMPTY_ASSEMBLY}{constraints}\"{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_asm_gets_other_registers() {
        let call = |text: &str, register: &str| {
            format!(
                "  %2 = call i64 asm sideeffect \"{text}\", \"={register},0,~{{memory}}\"(i64 %1)\n"
            )
        };
        assert_eq!(apply(&call("", "r"), Vendor::Nvidia), call("", "l"));
        assert_eq!(apply(&call("", "r"), Vendor::Amd), call("", "v"));
        let instruction = call("mov.u32 $0, %laneid;", "r");
        assert_eq!(apply(&instruction, Vendor::Nvidia), instruction);
    }
}
