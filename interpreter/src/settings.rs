//! What the environment asks for.

use std::env;
use std::ffi::OsString;
use std::sync::LazyLock;

use crate::stop::stop;

pub struct Settings {
    pub objdump: OsString,
    pub processor: Processor,
    /// Decides how waves interleave.
    pub seed: u64,
    /// A file that gets the name of each executed opcode.
    pub opcode_trace: Option<OsString>,
}

pub static SETTINGS: LazyLock<Settings> = LazyLock::new(|| Settings {
    objdump: variable("OBJDUMP").unwrap_or_else(|| "llvm-objdump".into()),
    processor: variable("PROCESSOR").map_or(PROCESSORS[0], |name| find_processor(&name)),
    seed: variable("SEED").map_or(1, |text| parse_seed(&text)),
    opcode_trace: variable("TRACE_OPCODES"),
});

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Gfx9,
    Gfx11,
}

#[derive(Clone, Copy)]
pub struct Processor {
    pub name: &'static str,
    pub family: Family,
    /// The low byte of `e_flags` in its code objects.
    pub elf_machine: u8,
    /// The width of a wave, unless a kernel asks for another.
    pub lanes: u32,
}

const PROCESSORS: [Processor; 3] = [
    Processor { name: "gfx90a", family: Family::Gfx9, elf_machine: 0x3f, lanes: 64 },
    Processor { name: "gfx942", family: Family::Gfx9, elf_machine: 0x4c, lanes: 64 },
    Processor { name: "gfx1100", family: Family::Gfx11, elf_machine: 0x41, lanes: 32 },
];

fn variable(name: &str) -> Option<OsString> {
    env::var_os(format!("CGPU_INTERPRETER_{name}")).filter(|value| !value.is_empty())
}

fn find_processor(name: &OsString) -> Processor {
    PROCESSORS.into_iter().find(|processor| name == processor.name).unwrap_or_else(|| {
        let known = PROCESSORS.map(|processor| processor.name).join(", ");
        stop(format!("CGPU_INTERPRETER_PROCESSOR is {}; choose one of {known}", name.display()))
    })
}

fn parse_seed(text: &OsString) -> u64 {
    text.to_string_lossy().parse().unwrap_or_else(|_| {
        stop(format!("CGPU_INTERPRETER_SEED is {}; give a whole number", text.display()))
    })
}
