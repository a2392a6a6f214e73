//! DPP: modifiers with which each lane takes its first source from another lane.

use super::steps::Steps;
use super::syntax::Statement;
use crate::machine::registers::{Lanes, Operand, SAVED_EXEC};
use crate::machine::value::Type;

/// The lanes of a row. A bank is a quarter of a row.
const ROW: usize = 16;

/// The lane that a lane reads, given a modifier's number.
type Rule = fn(usize, usize) -> Option<usize>;

const RULES: [(&str, Rule); 13] = [
    ("row_shl", |lane, count| (lane % ROW + count < ROW).then(|| lane + count)),
    ("row_shr", |lane, count| (lane % ROW >= count).then(|| lane - count)),
    ("row_ror", |lane, count| Some(lane / ROW * ROW + (lane + ROW - count) % ROW)),
    ("wave_shl", |lane, _| (lane < 63).then(|| lane + 1)),
    ("wave_shr", |lane, _| lane.checked_sub(1)),
    ("wave_rol", |lane, _| Some((lane + 1) % 64)),
    ("wave_ror", |lane, _| Some((lane + 63) % 64)),
    ("row_mirror", |lane, _| Some(lane ^ 15)),
    ("row_half_mirror", |lane, _| Some(lane ^ 7)),
    ("row_xmask", |lane, mask| Some(lane ^ mask)),
    ("row_share", |lane, seat| Some(lane / ROW * ROW + seat)),
    ("row_newbcast", |lane, seat| Some(lane / ROW * ROW + seat)),
    // The last lane of the previous row, or of the previous 32 lanes.
    ("row_bcast", |lane, last| (lane & !last).checked_sub(1)),
];

/// If the statement has such modifiers, adds a step that fetches its first source and that leaves
/// in EXEC only the lanes that are to be written. `restore_exec` must then follow the opcode.
pub fn add_steps(statement: &mut Statement, first_source: usize, steps: &mut Steps) -> bool {
    let is_dpp8 = statement.modifiers.iter().any(|word| word.starts_with("dpp8"));
    let Some(source_lanes) = take_source_lanes(statement) else { return false };
    let rows = statement.take_number("row_mask").unwrap_or(15);
    let banks = statement.take_number("bank_mask").unwrap_or(15);
    let is_enabled = |lane: &u32| rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 == 1;
    let enabled: u64 = (0..64).filter(is_enabled).map(|lane| 1 << lane).sum();
    let missing_is_zero = statement.take("bound_ctrl").is_some() || is_dpp8;
    let reads_inactive = statement.take_number("fi") == Some(1);

    let temporary = steps.temporary();
    let source = std::mem::replace(&mut statement.terms[first_source].atom, temporary);
    let operands = [temporary.as_destination(), source.as_source(Type::Integer64)];
    steps.add(&operands, move |wave, step| {
        let [temporary, source, ..] = &step.operands;
        let exec = wave.exec();
        let mut written = exec & enabled;
        for lane in Lanes(written) {
            match source_lanes[lane].filter(|other| reads_inactive || exec >> other & 1 == 1) {
                Some(other) => wave.write(temporary, lane, wave.read::<u64>(source, other)),
                None if missing_is_zero => wave.write(temporary, lane, 0u64),
                None => written &= !(1 << lane),
            }
        }
        wave.set_mask(&Operand::scalar(SAVED_EXEC), exec);
        wave.set_exec(written);
    });
    true
}

pub fn restore_exec(steps: &mut Steps) {
    steps.add(&[], |wave, _| wave.set_exec(wave.mask(&Operand::scalar(SAVED_EXEC))));
}

fn take_source_lanes(statement: &mut Statement) -> Option<Vec<Option<usize>>> {
    if let Some(seats) = statement.take_list("quad_perm").or_else(|| statement.take_list("dpp8")) {
        let group = seats.len();
        return Some(
            (0..64).map(|lane| Some(lane / group * group + seats[lane % group])).collect(),
        );
    }
    RULES.iter().find_map(|(key, rule)| {
        let number = statement.take(key)?.parse().unwrap_or(0);
        Some((0..64).map(|lane| rule(lane, number)).collect())
    })
}
