//! Rewrites an instruction that does two things, or mixes formats, as plain statements.

use super::Refusal;
use super::steps::Steps;
use super::syntax::{Atom, Field, Statement, Term};
use crate::machine::registers::VCC;

pub fn expand<'text>(
    mut statements: Vec<Statement<'text>>,
    steps: &mut Steps,
) -> Result<Vec<Statement<'text>>, Refusal> {
    if statements
        .iter()
        .any(|it| it.name.starts_with("v_") && it.name != "v_nop" && it.terms.is_empty())
    {
        return Err(format!("unknown form of {}", statements[0].name));
    }
    let name = &statements[0].name;
    Ok(if statements.len() == 2 {
        dual(statements, steps)
    } else if name.starts_with("v_pk_") {
        packed(statements.remove(0), steps)
    } else if name.starts_with("v_fma_mix") {
        mixed(statements.remove(0), steps)
    } else if name == "v_swap_b16" {
        swap_halves(&statements[0].terms, steps)
    } else {
        statements
    })
}

/// gfx11's two instructions in one, which both read before either writes.
fn dual<'text>(mut pair: Vec<Statement<'text>>, steps: &mut Steps) -> Vec<Statement<'text>> {
    for statement in pair.iter_mut().filter(|statement| statement.name == "v_cndmask_b32") {
        statement.terms.push(Atom::Scalar(VCC).into());
    }
    let overwritten = pair[0].terms[0];
    if pair[1].terms.contains(&overwritten) {
        let saved = steps.temporary().into();
        pair[1].terms.iter_mut().filter(|term| **term == overwritten).for_each(|it| *it = saved);
        pair.insert(0, Statement::new("v_mov_b32", &[saved, overwritten]));
    }
    pair
}

/// `v_pk_add_f16` is `v_add_f16` for each half of the result. Modifiers say which half of each
/// source serves each of them.
fn packed<'text>(mut statement: Statement<'text>, steps: &mut Steps) -> Vec<Statement<'text>> {
    if statement.name == "v_pk_fmac_f16" {
        statement.name = "v_pk_fma_f16".to_owned();
        statement.terms.push(statement.terms[0]);
    }
    let name = statement.name.replace("v_pk_", "v_");
    let has_words = name.ends_with("32");
    let mut list = |key, default| statement.take_list(key).unwrap_or(vec![default; 3]);
    let halves =
        [(list("op_sel", 0), list("neg_lo", 0)), (list("op_sel_hi", 1), list("neg_hi", 0))];
    let results: [Term; 2] = [steps.temporary().into(), steps.temporary().into()];
    let (destination, sources) = (statement.terms[0], &statement.terms[1..]);

    let mut statements = Vec::new();
    for (index, (picks, negations)) in halves.iter().enumerate() {
        let mut terms = vec![results[index]];
        if name == "v_mov_b32" {
            // Each half comes from a source of its own.
            terms.push(half_of(sources[index], halves[0].0[index], has_words));
        } else {
            for ((&source, &pick), &negation) in sources.iter().zip(picks).zip(negations) {
                terms.push(Term { is_negated: negation == 1, ..half_of(source, pick, has_words) });
            }
        }
        let modifiers = statement.modifiers.clone();
        statements.push(Statement { name: name.clone(), terms, modifiers });
    }
    for (index, result) in results.into_iter().enumerate() {
        statements
            .push(Statement::new("v_mov_b32", &[half_of(destination, index, has_words), result]));
    }
    statements
}

/// The low (0) or high (1) half of a register, or of a pair if the halves are words.
fn half_of(term: Term, index: usize, has_words: bool) -> Term {
    if !has_words {
        return Term { field: Some([Field::LOW_HALF, Field::HIGH_HALF][index]), ..term };
    }
    Term::from(match term.atom {
        Atom::Scalar(number) => Atom::Scalar(number + index as u16),
        Atom::Vector { first, .. } => Atom::Vector { first: first + index as u16, count: 1 },
        Atom::Integer(value) => Atom::Integer(value >> (32 * index)),
        constant if index == 0 => constant,
        _ => Atom::Integer(0),
    })
}

/// A fused multiply-add in `f32`, of which any source and the result may be `f16`.
fn mixed<'text>(mut statement: Statement<'text>, steps: &mut Steps) -> Vec<Statement<'text>> {
    let picks = statement.take_list("op_sel").unwrap_or(vec![0; 3]);
    let is_half = statement.take_list("op_sel_hi").unwrap_or(vec![0; 3]);
    let mut statements = Vec::new();
    for ((source, pick), is_half) in statement.terms[1..].iter_mut().zip(picks).zip(is_half) {
        if is_half == 1 {
            let wide = steps.temporary().into();
            statements
                .push(Statement::new("v_cvt_f32_f16", &[wide, half_of(*source, pick, false)]));
            *source = wide;
        }
    }
    let half = ["v_fma_mixlo_f16", "v_fma_mixhi_f16"].iter().position(|it| *it == statement.name);
    let narrowing = half.map(|index| {
        let wide = steps.temporary().into();
        let destination = std::mem::replace(&mut statement.terms[0], wide);
        Statement::new("v_cvt_f16_f32", &[half_of(destination, index, false), wide])
    });
    statements.push(Statement { name: "v_fma_f32".to_owned(), ..statement });
    statements.extend(narrowing);
    statements
}

fn swap_halves<'text>(terms: &[Term], steps: &mut Steps) -> Vec<Statement<'text>> {
    let saved = steps.temporary().into();
    let moves = [[saved, terms[0]], [terms[0], terms[1]], [terms[1], saved]];
    moves.iter().map(|terms| Statement::new("v_mov_b16", terms)).collect()
}
