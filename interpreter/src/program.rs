//! A code object's instructions. They are decoded in *runs*: from a line that a wave has reached,
//! up to the next that may jump or wait.

use std::collections::BTreeSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use crate::decode::{Decoded, Refusal, decode};
use crate::machine::instruction::{Instruction, action};
use crate::machine::wave::{Code, State, Wave};
use crate::settings::SETTINGS;
use crate::stop::stop;

pub struct Program {
    pub code: Code,
    /// The run that starts at each line, and at the end of the listing.
    runs: Vec<OnceLock<&'static [Instruction]>>,
}

impl Program {
    pub fn new(code: Code) -> Self {
        Self { code, runs: vec![OnceLock::new(); code.listing.lines.len() + 1] }
    }

    /// Executes at most `budget` steps, and fewer if the wave must wait or ends.
    #[inline(never)]
    pub fn run(&self, wave: &mut Wave, mut budget: usize) {
        let mut steps = std::mem::take(&mut wave.pending);
        loop {
            if steps.len() > budget {
                (steps, wave.pending) = steps.split_at(budget);
            }
            steps.iter().for_each(|step| step.execute(wave));
            budget -= steps.len();
            if budget == 0 || wave.state != State::Running {
                return;
            }
            steps = self.runs[wave.next].get_or_init(|| self.decode_run(wave.next));
        }
    }

    #[cold]
    fn decode_run(&self, first_line: usize) -> &'static [Instruction] {
        let listing = self.code.listing;
        let mut run = Vec::new();
        let mut add = |steps: Vec<Instruction>, next_line: usize| {
            run.extend(
                steps.into_iter().map(|step| Instruction { next_line: next_line as u32, ..step }),
            );
        };
        for index in first_line..listing.lines.len() {
            trace_opcodes(listing.lines[index].text);
            let decoded = decode(listing, index, SETTINGS.processor.family).unwrap_or_else(failure);
            add(decoded.steps, index + 1);
            if decoded.ends_run {
                return run.leak();
            }
        }
        add(failure("the wave ran past the last instruction".into()).steps, listing.lines.len());
        run.leak()
    }
}

/// What cannot be executed stops the program only when a wave reaches it.
fn failure(refusal: Refusal) -> Decoded {
    let fail = action(move |wave, _| wave.fail(&refusal));
    Decoded { steps: vec![Instruction::new(fail, &[])], ends_run: true }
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
