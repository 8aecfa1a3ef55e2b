//! Adding lines together, or taking one from another, so that most of their empty cells cancel.

use super::{Meter, singles, ways};
use crate::deduction::{Deduction, Look};
use crate::rules::{ConstraintId, Origin, Portion, Recipe, Sum, upright};
use crate::sheet::Sheet;
use loshu_model::Whole;

/// How many empty cells may be left, and in how many ways they may be filled.
const MOST_LEFT: usize = 3;
const MOST_WAYS: usize = 4;
/// How often one line may be taken.
pub const MOST_TIMES: i128 = 4;
/// With more unfinished sums than this, only covers are tried.
const MOST_SUMS: usize = 96;

/// The sums that are not finished, each with what its empty cells must make.
pub fn unfinished(sheet: &Sheet) -> Vec<(ConstraintId, Sum)> {
    let mut sums = Vec::new();
    for id in 0..sheet.rules.constraints.len() {
        let rest = match sheet.rules.sum(id) {
            None | Some((_, Origin::Addition)) => continue,
            Some((sum, _)) => sheet.remainder(sum),
        };
        if !rest.terms.is_empty() {
            sums.push((id, rest));
        }
        if sums.len() > MOST_SUMS {
            return Vec::new();
        }
    }
    sums
}

pub fn covers(sheet: &Sheet) -> Vec<Look> {
    sheet.rules.covers.iter().cloned().map(Look::Add).collect()
}

/// Two sums that share an empty cell, or their total.
pub fn pairs(sheet: &Sheet) -> Vec<Look> {
    let sums = unfinished(sheet);
    let mut looks = Vec::new();
    for (at, (first, ours)) in sums.iter().enumerate() {
        for (second, theirs) in &sums[at + 1..] {
            for [ours_times, theirs_times] in cancelling_multiples(ours, theirs) {
                let recipe = vec![
                    Portion { sum: *first, times: ours_times },
                    Portion { sum: *second, times: theirs_times },
                ];
                looks.push(Look::Add(recipe));
            }
        }
    }
    looks
}

/// How often to take each of two sums so that an unknown cancels, if few could then be left.
fn cancelling_multiples(ours: &Sum, theirs: &Sum) -> Vec<[i128; 2]> {
    let both_factors = ours.terms.iter().map(|&(var, factor)| (factor, theirs.factor(var)));
    let shared: Vec<_> = both_factors.filter(|&(_, their_factor)| their_factor != 0).collect();
    if ours.terms.len() + theirs.terms.len() > MOST_LEFT + 2 * shared.len() {
        return Vec::new();
    }
    let mut multiples = Vec::new();
    for (a, b) in shared {
        let divisor = a.common_divisor(&b) * b.signum();
        let pair = [b / divisor, -a / divisor];
        if pair.iter().all(|times| times.abs() <= MOST_TIMES) && !multiples.contains(&pair) {
            multiples.push(pair);
        }
    }
    multiples
}

pub fn deduce(sheet: &Sheet, recipe: &Recipe, meter: &Meter) -> Option<Deduction> {
    meter.spend(10 * recipe.len());
    let rest = upright(sheet.remainder(&sheet.rules.combine(recipe))).in_lowest_terms();
    let look = Look::Add(recipe.clone());
    match rest.terms.len() {
        0 | 1 => singles::solve(sheet, &rest, look),
        2..=MOST_LEFT => ways::of_sum(sheet, &rest, MOST_WAYS, look, meter),
        _ => None,
    }
}
