//! A decoded instruction: what to do, and to which operands.

use super::registers::{Lanes, Operand};
use super::wave::Wave;

pub struct Instruction {
    pub action: &'static dyn Action,
    /// In the listing's order, with destinations first. Those that it lacks are the constant 0.
    pub operands: [Operand; 5],
    /// What `offset:` adds to an address. `offset0:` and `offset1:` are its two low bytes.
    pub offset: i32,
    /// The index of the listing's line that follows its own.
    pub next_line: u32,
}

impl Instruction {
    pub fn new(action: &'static dyn Action, given: &[Operand]) -> Self {
        let mut operands = [Operand::constant(0); 5];
        operands[..given.len()].copy_from_slice(given);
        Self { action, operands, offset: 0, next_line: 0 }
    }

    #[inline(always)]
    pub fn execute(&self, wave: &mut Wave) {
        wave.next = self.next_line as usize;
        self.action.execute(wave, self);
    }
}

/// `dyn Fn` would do, but the compiler would then make three copies of every opcode.
pub trait Action: Sync {
    fn execute(&self, wave: &mut Wave, instruction: &Instruction);
}

impl<F: Fn(&mut Wave, &Instruction) + Sync> Action for F {
    fn execute(&self, wave: &mut Wave, instruction: &Instruction) {
        self(wave, instruction);
    }
}

/// Actions last as long as the process.
pub fn action(body: impl Fn(&mut Wave, &Instruction) + Sync + 'static) -> &'static dyn Action {
    Box::leak(Box::new(body))
}

/// Runs `body` for each active lane, and gives the mask of those for which it says true.
///
/// A lone first lane is common, and gets a copy of `body` that pays nothing to set up a loop.
#[inline(always)]
fn test_each_lane(
    wave: &mut Wave,
    instruction: &Instruction,
    body: impl Fn(&mut Wave, &Instruction, usize) -> bool,
) -> u64 {
    #[inline(never)]
    fn in_a_loop(
        wave: &mut Wave,
        instruction: &Instruction,
        body: impl Fn(&mut Wave, &Instruction, usize) -> bool,
    ) -> u64 {
        let mut mask = 0;
        for lane in Lanes(wave.exec()) {
            mask |= u64::from(body(wave, instruction, lane)) << lane;
        }
        mask
    }
    if wave.exec() == 1 {
        body(wave, instruction, 0).into()
    } else {
        in_a_loop(wave, instruction, body)
    }
}

#[inline(always)]
pub fn for_each_lane(
    wave: &mut Wave,
    instruction: &Instruction,
    body: impl Fn(&mut Wave, &Instruction, usize),
) {
    test_each_lane(
        wave,
        instruction,
        #[inline(always)]
        move |wave, instruction, lane| {
            body(wave, instruction, lane);
            false
        },
    );
}

/// An action that runs `body` for each active lane.
pub fn lane_action(
    body: impl Fn(&mut Wave, &Instruction, usize) + Copy + Sync + 'static,
) -> &'static dyn Action {
    action(move |wave, instruction| for_each_lane(wave, instruction, body))
}

/// The same, which puts the lanes' answers into the mask that is operand number `DESTINATION`.
pub fn mask_action<const DESTINATION: usize>(
    body: impl Fn(&mut Wave, &Instruction, usize) -> bool + Copy + Sync + 'static,
) -> &'static dyn Action {
    action(move |wave, instruction| {
        let mask = test_each_lane(wave, instruction, body);
        wave.set_mask(&instruction.operands[DESTINATION], mask);
    })
}
