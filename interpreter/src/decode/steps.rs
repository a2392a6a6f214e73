//! Collects the steps of one instruction.

use super::syntax::Atom;
use crate::machine::instruction::{Instruction, action};
use crate::machine::registers::{FIRST_TEMPORARY, Operand};
use crate::machine::wave::Wave;

#[derive(Default)]
pub struct Steps {
    steps: Vec<Instruction>,
    temporaries: u16,
}

impl Steps {
    pub fn push(&mut self, step: Instruction) {
        self.steps.push(step);
    }

    pub fn add(
        &mut self,
        operands: &[Operand],
        body: impl Fn(&mut Wave, &Instruction) + Sync + 'static,
    ) {
        self.push(Instruction::new(action(body), operands));
    }

    /// A pair of vector registers that no program can name, and that no other step has.
    pub fn temporary(&mut self) -> Atom {
        self.temporaries += 1;
        Atom::Vector { first: FIRST_TEMPORARY + 2 * (self.temporaries - 1), count: 2 }
    }

    pub fn into_instruction(mut self) -> Instruction {
        if self.steps.len() == 1 {
            return self.steps.remove(0);
        }
        let in_turn = action(move |wave, _| self.steps.iter().for_each(|step| step.execute(wave)));
        Instruction::new(in_turn, &[])
    }
}
