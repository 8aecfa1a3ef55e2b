//! Numbers that are tied to a few cells of a group: in sudoku, locked candidates, pairs and triples.

use crate::deduction::{Effect, Look};
use crate::rules::{ConstraintId, Var};
use crate::sheet::Sheet;

const LARGEST_SET: usize = 3;
/// How many cells or numbers of a group are looked through for sets.
const MOST_MEMBERS: usize = 32;
/// Nobody lists the places of every number in a group with more empty cells, and that takes quadratic memory.
const MOST_EMPTY_CELLS: usize = 256;

/// The numbers that a house still lacks, each with its places.
fn lacking(sheet: &Sheet, id: ConstraintId) -> Vec<(i64, Vec<Var>)> {
    if sheet.open(id).count() > MOST_EMPTY_CELLS {
        return Vec::new();
    }
    let Some(house) = sheet.rules.group(id).filter(|group| group.is_house()) else { return Vec::new() };
    let lacking = house.numbers().filter(|&value| sheet.spare(id, value) > 0);
    lacking.map(|value| (value, sheet.places(id, value).collect())).collect()
}

pub fn confined_numbers(sheet: &Sheet, from: ConstraintId) -> Vec<Look> {
    let mut looks = Vec::new();
    for (value, places) in lacking(sheet, from) {
        let others = sheet.rules.shared_groups(&places).filter(|&to| to != from);
        looks.extend(others.map(|to| Look::Confined { from, to, value }));
    }
    looks
}

/// A number that one group needs, and has only within another, is nowhere else in that other.
pub fn confine(sheet: &Sheet, from: ConstraintId, to: ConstraintId, value: i64) -> Option<Vec<Effect>> {
    let places: Vec<Var> = sheet.places(from, value).collect();
    if sheet.spare(from, value) == 0 || !sheet.rules.shared_groups(&places).any(|id| id == to) {
        return None;
    }
    Some(sheet.without(sheet.open(to).filter(|var| !places.contains(var)), &[value]))
}

pub fn small_sets(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    if sheet.rules.group(id).is_none_or(|group| group.has_repeats) {
        return Vec::new();
    }
    let cells: Vec<_> = sheet.open(id).filter_map(|var| Some((var, sheet.choices(var)?))).collect();
    let numbers = lacking(sheet, id);
    let mut looks = Vec::new();
    for size in (2..=LARGEST_SET).filter(|&size| size < cells.len()) {
        looks.extend(tight_sets(&cells, size).into_iter().map(|set| Look::FewNumbers(id, set)));
        looks.extend(tight_sets(&numbers, size).into_iter().map(|set| Look::FewPlaces(id, set)));
    }
    looks
}

/// Some members, and all the options that they have among them.
struct Set<M, O> {
    members: Vec<M>,
    options: Vec<O>,
}

/// The sets of `size` members that have only `size` options among them. Each member comes with its options.
pub fn tight_sets<M: Copy, O: Copy + Ord>(members: &[(M, impl AsRef<[O]>)], size: usize) -> Vec<Vec<M>> {
    let with_few_options = members.iter().filter(|(_, options)| options.as_ref().len() <= size);
    let mut sets: Vec<Set<M, O>> = vec![Set { members: Vec::new(), options: Vec::new() }];
    for (member, options) in with_few_options.take(MOST_MEMBERS) {
        // Each set so far is kept, and also tried with this member.
        for at in 0..sets.len() {
            let set = &sets[at];
            let more = options.as_ref().iter().filter(|option| !set.options.contains(option));
            if set.members.len() < size && set.options.len() + more.clone().count() <= size {
                let members = [&set.members[..], &[*member]].concat();
                let options = set.options.iter().chain(more).copied().collect();
                sets.push(Set { members, options });
            }
        }
    }
    sets.into_iter().map(|set| set.members).filter(|members| members.len() == size).collect()
}

/// Cells with only as many numbers use them up, so the rest of the group loses them.
pub fn few_numbers(sheet: &Sheet, id: ConstraintId, cells: &[Var]) -> Option<Vec<Effect>> {
    let values = sheet.all_choices(cells)?;
    if values.len() != cells.len() || cells.iter().any(|&var| sheet.known(var).is_some()) {
        return None;
    }
    Some(sheet.without(sheet.open(id).filter(|var| !cells.contains(var)), &values))
}

/// Numbers with only as many places fill them, so those cells lose every other number.
pub fn few_places(sheet: &Sheet, id: ConstraintId, values: &[i64]) -> Option<Vec<Effect>> {
    let allowed = |var: Var| values.iter().copied().filter(move |&value| sheet.allows(var, value));
    let places: Vec<Var> = sheet.open(id).filter(|&var| allowed(var).next().is_some()).collect();
    if places.len() != values.len() || values.iter().any(|&value| sheet.spare(id, value) == 0) {
        return None;
    }
    let effects = places.into_iter().map(|var| Effect { var, values: allowed(var).collect() });
    Some(effects.filter(|effect| sheet.choices(effect.var) != Some(&effect.values)).collect())
}
