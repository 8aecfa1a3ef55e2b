//! Sudoku's fish: X-wing and swordfish.

use super::subsets::tight_sets;
use crate::deduction::{Effect, Look};
use crate::rules::{ConstraintId, Group, Rules, Var};
use crate::sheet::Sheet;

/// A larger puzzle is not searched for patterns.
const MOST_GROUPS: usize = 128;

/// Families of full groups that do not meet each other: the rows, the columns, the boxes.
fn families(rules: &Rules) -> Vec<Vec<ConstraintId>> {
    let is_house = |id: &ConstraintId| rules.group(*id).is_some_and(Group::is_house);
    let mut families: Vec<Vec<ConstraintId>> = Vec::new();
    for id in (0..rules.constraints.len()).filter(is_house).take(MOST_GROUPS) {
        match families.iter_mut().find(|family| family.iter().all(|&other| shared(rules, id, other) == 0)) {
            Some(family) => family.push(id),
            None => families.push(vec![id]),
        }
    }
    families
}

/// How many cells two groups have in common.
fn shared(rules: &Rules, a: ConstraintId, b: ConstraintId) -> usize {
    rules.constraints[a].vars.iter().filter(|&&var| rules.unknowns[var].groups.contains(&b)).count()
}

pub fn fish(sheet: &Sheet) -> Vec<Look> {
    let rules = sheet.rules;
    let families = families(rules);
    let mut looks = Vec::new();
    for bases in &families {
        for covers in &families {
            let do_cross = bases != covers && shared(rules, bases[0], covers[0]) == 1;
            if !do_cross {
                continue;
            }
            for value in rules.group(bases[0]).into_iter().flat_map(Group::numbers) {
                looks.extend(fish_of_value(sheet, value, bases, covers));
            }
        }
    }
    looks
}

/// Two or three of `bases` that have their places for `value` in as many of `covers`.
fn fish_of_value(sheet: &Sheet, value: i64, bases: &[ConstraintId], covers: &[ConstraintId]) -> Vec<Look> {
    let cover_of = |var: Var| covers.iter().copied().find(|id| sheet.rules.unknowns[var].groups.contains(id));
    let mut crossings: Vec<(ConstraintId, Vec<ConstraintId>)> = Vec::new();
    for &base in bases {
        let crossed: Option<Vec<_>> = sheet.places(base, value).map(cover_of).collect();
        if let Some(crossed) = crossed
            && crossed.len() > 1
        {
            crossings.push((base, crossed));
        }
    }

    let mut looks = Vec::new();
    for bases in (2..=3).flat_map(|size| tight_sets(&crossings, size)) {
        let is_crossed = |cover: &ConstraintId| {
            crossings.iter().any(|(base, crossed)| bases.contains(base) && crossed.contains(cover))
        };
        let covers = covers.iter().copied().filter(is_crossed).collect();
        looks.push(Look::Fish { value, bases, covers });
    }
    looks
}

/// Each base needs the number and has it in a cover, so the covers have it nowhere else.
pub fn catch(
    sheet: &Sheet,
    value: i64,
    bases: &[ConstraintId],
    covers: &[ConstraintId],
) -> Option<Vec<Effect>> {
    let is_in = |groups: &[ConstraintId], var: Var| {
        sheet.rules.unknowns[var].groups.iter().any(|id| groups.contains(id))
    };
    let is_covered = |&id: &ConstraintId| {
        sheet.spare(id, value) > 0 && sheet.places(id, value).all(|var| is_in(covers, var))
    };
    if bases.len() != covers.len() || !bases.iter().all(is_covered) {
        return None;
    }
    let others = covers.iter().flat_map(|&id| sheet.open(id)).filter(|&var| !is_in(bases, var));
    Some(sheet.without(others, &[value]))
}
