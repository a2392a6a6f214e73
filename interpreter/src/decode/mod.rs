//! Turns a line of the listing into instructions.
//!
//! The table's opcodes know nothing of modifiers. An instruction that has some becomes several
//! *steps*: those that prepare its sources in temporary registers, the plain opcode, and those
//! that put its result in place.

mod compound;
mod modifiers;
mod other_lanes;
mod steps;
mod syntax;

use crate::machine::instruction::Instruction;
use crate::machine::registers::EXEC;
use crate::object::listing::{Line, Listing};
use crate::opcodes::OPCODES;
use crate::opcodes::table::{Form, Opcode};
use crate::settings::Family;
use steps::Steps;
use syntax::{Atom, Statement};

/// Why an instruction cannot be executed.
pub type Refusal = String;

/// Modifiers that change nothing here: hints for caches, and the mark of a vector address.
const IGNORED_MODIFIERS: [&str; 8] = ["glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "offen"];

struct Decoder<'a> {
    listing: &'a Listing,
    line: Line,
    family: Family,
    steps: Steps,
    ends_run: bool,
}

pub struct Decoded {
    pub steps: Vec<Instruction>,
    /// Whether the next line may not be the next to execute, or not at once.
    pub ends_run: bool,
}

pub fn decode(listing: &Listing, index: usize, family: Family) -> Result<Decoded, Refusal> {
    let line = listing.lines[index];
    let mut decoder = Decoder { listing, line, family, steps: Steps::default(), ends_run: false };
    let statements: Vec<_> =
        line.text.split(" :: ").map(|text| Statement::parse(text, line.first_word)).collect();
    for statement in compound::expand(statements, &mut decoder.steps)? {
        decoder.add(statement)?;
    }
    Ok(Decoded { steps: decoder.steps.list, ends_run: decoder.ends_run })
}

impl Decoder<'_> {
    fn add(&mut self, mut statement: Statement) -> Result<(), Refusal> {
        let opcode = find_opcode(&mut statement)?;
        self.ends_run |= opcode.ends_run;
        match opcode.form {
            Form::Idle => {}
            Form::Bare => self.steps.push(Instruction::new(opcode.action, &[])),
            _ => self.add_with_operands(&mut statement, opcode)?,
        }
        Ok(())
    }

    fn add_with_operands(
        &mut self,
        statement: &mut Statement,
        opcode: &Opcode,
    ) -> Result<(), Refusal> {
        if opcode.form == Form::ComparingToExec && self.family == Family::Gfx11 {
            statement.terms.insert(0, Atom::Scalar(EXEC).into());
        }
        let unused_bits = modifiers::select_fields(statement, opcode);
        self.complete_terms(statement, opcode)?;
        let offset = self.take_offset(statement);
        let narrows_exec = opcode.form != Form::ComparingToExec
            && other_lanes::add_steps(statement, opcode.destinations, &mut self.steps);

        let (destinations, sources) = statement.terms.split_at(opcode.destinations);
        let mut operands: Vec<_> = destinations.iter().map(|it| it.atom.as_destination()).collect();
        for (term, &kind) in sources.iter().zip(&opcode.types[opcode.destinations..]) {
            operands.push(modifiers::prepare_source(term, kind, &mut self.steps));
        }
        let field = destinations.first().and_then(|term| term.field);
        let merge = field.map(|field| (field, operands[0]));
        if merge.is_some() {
            operands[0] = self.steps.temporary().as_destination();
        } else if opcode.destinations > 0 {
            operands[0].keeps_high_half = self.keeps_high_half(&statement.name, opcode);
        }

        self.steps.push(Instruction { offset, ..Instruction::new(opcode.action, &operands) });
        if opcode.destinations > 0 {
            modifiers::clamp(statement, opcode.types[0], operands[0], &mut self.steps);
        }
        if let Some((field, destination)) = merge {
            modifiers::merge(destination, operands[0], field, unused_bits, &mut self.steps);
        }
        if narrows_exec {
            other_lanes::restore_exec(&mut self.steps);
        }
        if opcode.form == Form::ComparingToExec && self.family == Family::Gfx9 {
            self.steps.add(&operands, |wave, step| wave.set_exec(wave.mask(&step.operands[0])));
        }
        match statement.modifiers.iter().find(|word| !IGNORED_MODIFIERS.contains(word)) {
            Some(word) => Err(format!("unknown modifier or operand {word}")),
            None => Ok(()),
        }
    }

    /// Makes the terms those that the opcode's action expects.
    fn complete_terms(&self, statement: &mut Statement, opcode: &Opcode) -> Result<(), Refusal> {
        let terms = &mut statement.terms;
        match (opcode.form, terms.first().copied()) {
            (Form::Accumulating, Some(destination)) => terms.push(destination),
            (Form::Updating, Some(destination)) => terms.insert(1, destination),
            (Form::Branching, _) => {
                let distance = 4 * i64::from(self.line.first_word as i16);
                let target = self.listing.find((i64::from(self.line.end) + distance) as u64);
                let line = target.ok_or("a branch to where no instruction starts")?;
                *terms = vec![Atom::Integer(line as i64).into()];
            }
            _ => {}
        }
        if (opcode.destinations..=opcode.types.len()).contains(&terms.len()) {
            Ok(())
        } else {
            Err(format!("unknown form of {}, with {} operands", statement.name, terms.len()))
        }
    }

    fn take_offset(&self, statement: &mut Statement) -> i32 {
        // The listing spells this opcode's pattern in several ways.
        if statement.name == "ds_swizzle_b32" {
            statement.take("offset");
            return (self.line.first_word & 0xffff) as i32;
        }
        let mut take = |key| statement.take_number(key).unwrap_or(0) as i32;
        take("offset") + take("offset0") + (take("offset1") << 8)
    }

    /// On gfx9, the 16-bit opcodes that gfx8 already had clear the register's other half.
    fn keeps_high_half(&self, name: &str, opcode: &Opcode) -> bool {
        let is_old =
            ["legacy", "v_mac_", "v_madmk_", "v_madak_"].iter().any(|it| name.contains(it));
        let is_new =
            opcode.types.len() == 4 && !is_old || ["v_add_i16", "v_sub_i16"].contains(&name);
        self.family == Family::Gfx11 || is_new
    }
}

/// Finds the variant that one of the modifiers selects, or else the plain opcode.
fn find_opcode(statement: &mut Statement) -> Result<&'static Opcode, Refusal> {
    for (index, modifier) in statement.modifiers.iter().enumerate() {
        if let Some(variant) = OPCODES.get(&format!("{}+{modifier}", statement.name)) {
            statement.modifiers.remove(index);
            return Ok(variant);
        }
    }
    OPCODES.get(&statement.name).ok_or_else(|| format!("unknown opcode {}", statement.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> Option<Refusal> {
        let listing = Listing::parse(format!("\t{text} // 000000001000: BF820040").leak());
        decode(&listing, 0, Family::Gfx9).err()
    }

    #[test]
    fn what_is_not_modelled_is_refused_by_name() {
        for (text, expected) in [
            ("v_cubeid_f32 v0, v1, v2, v3", "unknown opcode v_cubeid_f32"),
            ("v_add_f32_e64 v0, v1, v2 mul:2", "unknown modifier or operand mul:2"),
            ("v_mul_u32_u24_e64 v0, v1, v2 clamp", "unknown modifier or operand clamp"),
            ("v_pk_mul_lo_u16 v0, v1, v2 clamp", "unknown modifier or operand clamp"),
            ("s_mov_b32 s0, ttmp2", "unknown modifier or operand ttmp2"),
            ("buffer_load_dword v0, v1, s[0:3], 0 idxen", "unknown modifier or operand idxen"),
            ("v_not_b32_e32 v0, v1, v2", "unknown form of v_not_b32, with 3 operands"),
            ("s_branch 64", "a branch to where no instruction starts"),
        ] {
            assert_eq!(refusal(text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!(refusal("v_add_u32_e64 v0, v1, v2 clamp"), None);
    }
}
