//! Adding lines together, or taking one from another, so that most of their empty cells cancel.

use super::{Meter, singles, ways};
use crate::deduction::{Deduction, Look};
use crate::rules::{ConstraintId, Origin, Portion, Recipe, Sum, Var, upright};
use crate::sheet::Sheet;
use loshu_model::Whole;

/// How many empty cells may be left, and in how many ways they may be filled.
const MOST_LEFT: usize = 3;
const MOST_WAYS: usize = 4;
/// How many cells of a house its cages may leave.
const MOST_LEFT_IN_HOUSE: usize = 4;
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

/// Each house less the cages whose empty cells lie in it, and also less one that holds all the cells that leaves.
pub fn leftovers(sheet: &Sheet) -> Vec<Look> {
    let rules = sheet.rules;
    let mut looks = Vec::new();
    for whole in (0..rules.constraints.len()).filter(|&id| rules.is_stated(id)) {
        let Some((_, &Origin::Group(house))) = rules.sum(whole) else { continue };
        let cages_at = |var: Var| {
            let is_cage = |&id: &ConstraintId| {
                matches!(rules.sum(id), Some((_, Origin::Equation))) && rules.line(id).is_some()
            };
            rules.unknowns[var].constraints.iter().copied().filter(is_cage)
        };
        // Among products and differences, as in a KenKen, a house's total is not the first thing to think of.
        let is_in_other_cage = |&var: &Var| {
            let is_clue = |&id: &ConstraintId| rules.clue(id).is_some();
            rules.unknowns[var].constraints.iter().any(is_clue) && cages_at(var).next().is_none()
        };
        if rules.constraints[house].vars.iter().any(is_in_other_cage) {
            continue;
        }
        let mut left: Vec<Var> = sheet.open(house).collect();
        let mut recipe = Recipe::new();
        for cage in sheet.open(house).flat_map(cages_at) {
            if sheet.open(cage).all(|var| left.contains(&var)) {
                left.retain(|var| !rules.constraints[cage].vars.contains(var));
                recipe.push(Portion { sum: cage, times: 1 });
            }
        }
        let Some(&first) = left.first() else { continue };
        recipe.push(Portion { sum: whole, times: -1 });
        let holds_the_rest =
            |&cage: &ConstraintId| left.iter().all(|var| rules.constraints[cage].vars.contains(var));
        if let Some(cage) = cages_at(first).find(holds_the_rest) {
            looks.push(Look::Leftover([&[Portion { sum: cage, times: 1 }], &recipe[..]].concat()));
        }
        if recipe.len() > 1 && left.len() <= MOST_LEFT_IN_HOUSE {
            looks.push(Look::Leftover(recipe));
        }
    }
    looks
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

pub fn deduce(sheet: &Sheet, recipe: &Recipe, look: Look, meter: &Meter) -> Option<Deduction> {
    meter.spend(10 * recipe.len());
    let rest = upright(sheet.remainder(&sheet.rules.combine(recipe))).in_lowest_terms();
    match rest.terms.len() {
        0 | 1 => singles::solve(sheet, &rest, look),
        2..=MOST_LEFT_IN_HOUSE if matches!(look, Look::Leftover(_)) => {
            ways::of_sum(sheet, &rest, ways::MOST_WAYS, look, meter)
        }
        2..=MOST_LEFT => ways::of_sum(sheet, &rest, MOST_WAYS, look, meter),
        _ => None,
    }
}
