//! The table of opcodes, and the ways to add a regular one from a formula.
//!
//! `names` is a list with spaces between, since generations spell one opcode differently. A name
//! has no suffix for its encoding, such as `_e64`. `name+modifier` is the variant of an opcode
//! that a modifier selects, as in `v_add_u32+clamp`.

use std::collections::HashMap;

use crate::machine::instruction::{Action, Instruction, action, lane_action, mask_action};
use crate::machine::registers::Operand;
use crate::machine::value::{Type, Value};
use crate::machine::wave::Wave;

#[derive(Clone)]
pub struct Opcode {
    pub action: &'static dyn Action,
    /// The type of each operand, in the listing's order.
    pub types: Vec<Type>,
    /// How many of them, from the first, are destinations.
    pub destinations: usize,
    pub form: Form,
    /// Whether it may change the next line, or the wave's state.
    pub ends_run: bool,
}

/// How the listing's operands become the action's.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    /// The destination is also the last source, as in `v_fmac_f32`.
    Accumulating,
    /// The destination is also the first source, as in `s_addk_i32`.
    Updating,
    /// A comparison whose result goes to EXEC.
    ComparingToExec,
    /// A distance in words, for which the action gets the index of a line.
    Branching,
    /// They are ignored.
    Bare,
    /// The whole instruction is ignored.
    Idle,
}

#[derive(Default)]
pub struct Table(HashMap<String, Opcode>);

impl Table {
    pub fn get(&self, name: &str) -> Option<&Opcode> {
        self.0.get(name)
    }

    #[inline(never)]
    pub fn insert(
        &mut self,
        names: &str,
        destinations: &[Type],
        sources: &[Type],
        action: &'static dyn Action,
    ) {
        let types = [destinations, sources].concat();
        let opcode = Opcode {
            action,
            types,
            destinations: destinations.len(),
            form: Form::Plain,
            ends_run: false,
        };
        self.insert_opcode(names, &opcode);
    }

    /// An opcode whose operands say nothing that matters here.
    pub fn bare(&mut self, names: &str, action: &'static dyn Action) {
        self.insert(names, &[], &[], action);
        self.set_form(names, Form::Bare);
    }

    /// An opcode that does what `original` does, with its operands written in another form.
    pub fn derive(&mut self, names: &str, form: Form, original: &str) {
        self.insert_opcode(names, &Opcode { form, ..self.0[original].clone() });
    }

    /// Changes the form of opcodes that were just added.
    pub fn set_form(&mut self, names: &str, form: Form) {
        self.change(names, |opcode| opcode.form = form);
    }

    pub fn set_ends_run(&mut self, names: &str) {
        self.change(names, |opcode| opcode.ends_run = true);
    }

    fn change(&mut self, names: &str, change: impl Fn(&mut Opcode)) {
        for name in names.split_whitespace() {
            change(self.0.get_mut(name).expect("the opcode was added"));
        }
    }

    fn insert_opcode(&mut self, names: &str, opcode: &Opcode) {
        for name in names.split_whitespace() {
            assert!(self.0.insert(name.to_owned(), opcode.clone()).is_none(), "two of {name}");
        }
    }

    /// Each active lane gets the formula's result.
    pub fn vector<Sources, R: Value, F: Formula<Sources, R>>(&mut self, names: &str, formula: F) {
        let apply = lane_action(move |wave, instruction, lane| {
            let [destination, sources @ ..] = &instruction.operands;
            wave.write(destination, lane, formula.apply(wave, sources, lane));
        });
        self.insert(names, &[R::TYPE], F::SOURCES, apply);
    }

    /// The same, with a second destination that gets one bit from each lane, such as a carry.
    pub fn vector_with_mask<Sources, R: Value, F: Formula<Sources, (R, bool)>>(
        &mut self,
        names: &str,
        formula: F,
    ) {
        let apply = mask_action::<1>(move |wave, instruction, lane| {
            let [destination, _, sources @ ..] = &instruction.operands;
            let (result, bit) = formula.apply(wave, sources, lane);
            wave.write(destination, lane, result);
            bit
        });
        self.insert(names, &[R::TYPE, Type::Mask], F::SOURCES, apply);
    }

    /// A scalar opcode that leaves SCC alone.
    pub fn scalar<Sources, R: Value, F: Formula<Sources, R>>(&mut self, names: &str, formula: F) {
        let body = move |wave: &mut Wave, instruction: &Instruction| {
            let [destination, sources @ ..] = &instruction.operands;
            wave.write(destination, 0, formula.apply(wave, sources, 0));
        };
        self.insert(names, &[R::TYPE], F::SOURCES, action(body));
    }

    /// A scalar opcode that sets SCC if its result is not zero.
    pub fn scalar_testing<Sources, R: Value, F: Formula<Sources, R>>(
        &mut self,
        names: &str,
        formula: F,
    ) {
        let body = move |wave: &mut Wave, instruction: &Instruction| {
            let [destination, sources @ ..] = &instruction.operands;
            let result = formula.apply(wave, sources, 0);
            wave.write(destination, 0, result);
            wave.condition = result.raw() != 0;
        };
        self.insert(names, &[R::TYPE], F::SOURCES, action(body));
    }

    /// A scalar opcode whose formula takes SCC last, and gives its new value.
    pub fn scalar_with_condition<T: Value>(
        &mut self,
        names: &str,
        formula: impl Fn(T, T, bool) -> (T, bool) + Sync + 'static,
    ) {
        let body = move |wave: &mut Wave, instruction: &Instruction| {
            let [destination, left, right, ..] = &instruction.operands;
            let result;
            (result, wave.condition) =
                formula(wave.read(left, 0), wave.read(right, 0), wave.condition);
            wave.write(destination, 0, result);
        };
        self.insert(names, &[T::TYPE], &[T::TYPE; 2], action(body));
    }
}

/// A function of one, two or three sources. Its parameters' types say how to read them.
pub trait Formula<Sources, R>: Copy + Sync + 'static {
    const SOURCES: &'static [Type];
    fn apply(&self, wave: &Wave, sources: &[Operand], lane: usize) -> R;
}

impl<A: Value, R, F: Fn(A) -> R + Copy + Sync + 'static> Formula<(A,), R> for F {
    const SOURCES: &'static [Type] = &[A::TYPE];
    #[inline(always)]
    fn apply(&self, wave: &Wave, sources: &[Operand], lane: usize) -> R {
        self(wave.read(&sources[0], lane))
    }
}

impl<A: Value, B: Value, R, F: Fn(A, B) -> R + Copy + Sync + 'static> Formula<(A, B), R> for F {
    const SOURCES: &'static [Type] = &[A::TYPE, B::TYPE];
    #[inline(always)]
    fn apply(&self, wave: &Wave, sources: &[Operand], lane: usize) -> R {
        self(wave.read(&sources[0], lane), wave.read(&sources[1], lane))
    }
}

impl<A: Value, B: Value, C: Value, R, F> Formula<(A, B, C), R> for F
where
    F: Fn(A, B, C) -> R + Copy + Sync + 'static,
{
    const SOURCES: &'static [Type] = &[A::TYPE, B::TYPE, C::TYPE];
    #[inline(always)]
    fn apply(&self, wave: &Wave, sources: &[Operand], lane: usize) -> R {
        let third = wave.read(&sources[2], lane);
        self(wave.read(&sources[0], lane), wave.read(&sources[1], lane), third)
    }
}
