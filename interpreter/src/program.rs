//! A code object's instructions. Each is decoded when a wave first reaches it.

use std::collections::BTreeSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use crate::decode::decode;
use crate::machine::instruction::Instruction;
use crate::machine::wave::{Code, State, Wave};
use crate::settings::SETTINGS;
use crate::stop::stop;

pub struct Program {
    pub code: Code,
    instructions: Vec<OnceLock<&'static Instruction>>,
}

impl Program {
    pub fn new(code: Code) -> Self {
        Self { code, instructions: vec![OnceLock::new(); code.listing.lines.len()] }
    }

    /// Executes at most `budget` instructions, and fewer if the wave must wait or ends.
    pub fn run(&self, wave: &mut Wave, budget: u64) {
        for _ in 0..budget {
            let Some(slot) = self.instructions.get(wave.next) else {
                wave.fail("the wave ran past the last instruction");
            };
            wave.next += 1;
            slot.get_or_init(|| decode_current(wave)).execute(wave);
            if wave.state != State::Running {
                break;
            }
        }
    }
}

#[cold]
fn decode_current(wave: &Wave) -> &'static Instruction {
    let (listing, index) = (wave.code.listing, wave.next - 1);
    trace_opcodes(listing.lines[index].text);
    match decode(listing, index, SETTINGS.processor.family) {
        Ok(instruction) => Box::leak(Box::new(instruction)),
        Err(refusal) => wave.fail(refusal),
    }
}

/// Appends each name once in a process, and at once, since the run may end in an abort.
fn trace_opcodes(text: &'static str) {
    static TRACED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let Some(path) = &SETTINGS.opcode_trace else { return };
    for name in text.split(" :: ").filter_map(|half| half.split(' ').next()) {
        if TRACED.lock().unwrap().insert(name) {
            let file = OpenOptions::new().append(true).create(true).open(path);
            if let Err(error) = file.and_then(|mut it| it.write_all(format!("{name}\n").as_bytes()))
            {
                stop(format!("cannot write {}: {error}", path.display()));
            }
        }
    }
}
