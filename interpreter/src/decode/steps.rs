//! Collects the steps of one instruction.

use super::syntax::Atom;
use crate::machine::instruction::{Instruction, action, lane_action};
use crate::machine::registers::{FIRST_TEMPORARY, Operand};
use crate::machine::wave::Wave;

#[derive(Default)]
pub struct Steps {
    pub list: Vec<Instruction>,
    temporaries: u16,
}

impl Steps {
    pub fn push(&mut self, step: Instruction) {
        self.list.push(step);
    }

    pub fn add(
        &mut self,
        operands: &[Operand],
        body: impl Fn(&mut Wave, &Instruction) + Sync + 'static,
    ) {
        self.push(Instruction::new(action(body), operands));
    }

    pub fn add_for_each_lane(
        &mut self,
        operands: &[Operand],
        body: impl Fn(&mut Wave, &Instruction, usize) + Copy + Sync + 'static,
    ) {
        self.push(Instruction::new(lane_action(body), operands));
    }

    /// A pair of vector registers that no program can name, and that no other step has.
    pub fn temporary(&mut self) -> Atom {
        self.temporaries += 1;
        Atom::Vector { first: FIRST_TEMPORARY + 2 * (self.temporaries - 1), count: 2 }
    }
}
