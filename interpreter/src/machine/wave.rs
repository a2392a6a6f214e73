//! A wave: up to 64 threads, called lanes, that execute each instruction together.

use std::fmt::Display;

use super::instruction::Instruction;
use super::memory::{Region, View};
use super::registers::{EXEC, Lanes, Operand, Registers};
use super::stack::Stack;
use super::value::{KEEPS_DENORMAL_RESULTS, KEEPS_DENORMAL_SOURCES, Type, Value};
use crate::object::kernel::Kernel;
use crate::object::listing::Listing;
use crate::stop::{stop, stop_at_memory_fault};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Running,
    /// It waits for something, and gives up the rest of its turn.
    Sleeping,
    AtBarrier,
    Ended,
}

/// The code that a wave runs.
#[derive(Clone, Copy)]
pub struct Code {
    pub listing: &'static Listing,
    /// Where the code object is loaded.
    pub base: u64,
}

/// Which wave this is, for messages.
#[derive(Clone, Copy)]
pub struct Identity {
    pub kernel: &'static Kernel,
    pub block: [u32; 3],
    pub first_thread: usize,
}

pub struct Wave {
    pub registers: Registers,
    /// The scalar condition code, SCC.
    pub condition: bool,
    /// The MODE register, which governs floating point.
    pub mode: u32,
    /// Which operands of `v_mov_b32` are indexed by M0, after `s_set_gpr_idx_on`.
    pub indexed_operands: u32,
    /// 32 or 64.
    pub width: usize,
    /// The index of the line to execute next.
    pub next: usize,
    /// The steps that come before that line, if a turn ended in the middle of a run.
    pub pending: &'static [Instruction],
    pub state: State,
    pub stack: Stack,
    /// The block's LDS.
    pub shared: Region,
    pub global: View,
    pub code: Code,
    pub identity: Identity,
}

impl Wave {
    /// EXEC: the mask of the lanes that execute vector instructions.
    #[inline(always)]
    pub fn exec(&self) -> u64 {
        self.mask(&Operand::scalar(EXEC))
    }

    #[inline(always)]
    pub fn set_exec(&mut self, mask: u64) {
        self.set_mask(&Operand::scalar(EXEC), mask);
    }

    #[inline(always)]
    pub fn active_lanes(&self) -> Lanes {
        Lanes(self.exec())
    }

    /// A mask takes as many registers as the wave's width needs, whatever the listing shows.
    #[inline(always)]
    pub fn mask(&self, operand: &Operand) -> u64 {
        match self.width {
            64 => self.registers.pair(operand, 0),
            _ => self.registers.word(operand, 0).into(),
        }
    }

    #[inline(always)]
    pub fn set_mask(&mut self, operand: &Operand, mask: u64) {
        match self.width {
            64 => self.registers.set_pair(operand, 0, mask),
            _ => self.registers.set_word(operand, 0, mask as u32),
        }
    }

    #[inline(always)]
    pub fn read<T: Value>(&self, operand: &Operand, lane: usize) -> T {
        self.read_unflushed::<T>(operand, lane).under_mode(self.mode, KEEPS_DENORMAL_SOURCES)
    }

    #[inline(always)]
    pub fn read_unflushed<T: Value>(&self, operand: &Operand, lane: usize) -> T {
        T::from_raw(if const { matches!(T::TYPE, Type::Mask) } {
            self.registers.pair(operand, 0) >> lane
        } else if const { T::TYPE.bits() == 64 } {
            self.registers.pair(operand, lane)
        } else {
            self.registers.word(operand, lane).into()
        })
    }

    #[inline(always)]
    pub fn write<T: Value>(&mut self, operand: &Operand, lane: usize, value: T) {
        let bits = value.under_mode(self.mode, KEEPS_DENORMAL_RESULTS).raw();
        if const { T::TYPE.bits() == 64 } {
            self.registers.set_pair(operand, lane, bits);
        } else if const { T::TYPE.bits() == 16 } && operand.keeps_high_half {
            let high_half = self.registers.word(operand, lane) & 0xffff_0000;
            self.registers.set_word(operand, lane, high_half | bits as u32);
        } else {
            self.registers.set_word(operand, lane, bits as u32);
        }
    }

    /// The address that follows the current instruction.
    pub fn return_address(&self) -> u64 {
        self.code.base + u64::from(self.code.listing.lines[self.next - 1].end)
    }

    pub fn jump(&mut self, address: u64) {
        match self.code.listing.find(address.wrapping_sub(self.code.base)) {
            Some(line) => self.next = line,
            None => self.fail(format!("a jump to {address:#x}, where no instruction starts")),
        }
    }

    /// Ends the run, naming the current instruction and the first active lane.
    #[cold]
    pub fn fail(&self, what: impl Display) -> ! {
        self.fail_in_lane(self.active_lanes().next().unwrap_or(0), &what)
    }

    #[cold]
    pub fn fail_in_lane(&self, lane: usize, what: &dyn Display) -> ! {
        stop(self.with_place(lane, what))
    }

    #[cold]
    pub fn fault_in_lane(&self, lane: usize, what: &dyn Display) -> ! {
        stop_at_memory_fault(self.with_place(lane, what))
    }

    fn with_place(&self, lane: usize, what: &dyn Display) -> String {
        let Identity { kernel, block: [x, y, z], first_thread } = self.identity;
        format!(
            "{what}\n  {}\n  in thread {} of block ({x}, {y}, {z}) of the kernel {}",
            self.code.listing.describe(self.next - 1),
            first_thread + lane,
            kernel.name
        )
    }
}
