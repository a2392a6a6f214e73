//! A decoded instruction: what to do, and to which operands.

use super::registers::Operand;
use super::wave::Wave;

pub struct Instruction {
    pub action: &'static dyn Action,
    /// In the listing's order, with destinations first. Those that it lacks are the constant 0.
    pub operands: [Operand; 5],
    /// What `offset:` adds to an address. `offset0:` and `offset1:` are its two low bytes.
    pub offset: i32,
}

impl Instruction {
    pub fn new(action: &'static dyn Action, given: &[Operand]) -> Self {
        let mut operands = [Operand::constant(0); 5];
        operands[..given.len()].copy_from_slice(given);
        Self { action, operands, offset: 0 }
    }

    #[inline(always)]
    pub fn execute(&self, wave: &mut Wave) {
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
