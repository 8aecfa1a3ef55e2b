//! Numbers that are tied to a few cells of a group: in sudoku, locked candidates, pairs and triples.

use crate::deduction::Look;
use crate::rules::{ConstraintId, Var};
use crate::sheet::Sheet;

const LARGEST_SET: usize = 3;
/// How many cells or numbers of a group are looked through for sets.
const MOST_MEMBERS: usize = 32;
/// Nobody lists the places of every number in a group with more empty cells, and that takes quadratic memory.
const MOST_EMPTY_CELLS: usize = 256;

type Effects = Vec<(Var, Vec<i64>)>;

/// The numbers that a full group without repeats still lacks, each with its places.
fn lacking(sheet: &Sheet, id: ConstraintId) -> Vec<(i64, Vec<Var>)> {
    if sheet.open(id).count() > MOST_EMPTY_CELLS {
        return Vec::new();
    }
    let group = sheet.rules.group(id).filter(|group| group.is_full && !group.has_repeats);
    let values = group.into_iter().flat_map(|group| &group.supply).map(|entry| entry.0);
    values
        .filter(|&value| sheet.spare(id, value) > 0)
        .map(|it| (it, sheet.places(id, it).collect()))
        .collect()
}

pub fn confined_numbers(sheet: &Sheet, from: ConstraintId) -> Vec<Look> {
    let mut looks = Vec::new();
    for (value, places) in lacking(sheet, from) {
        let others = sheet.rules.shared_groups(&places).filter(|&to| to != from);
        looks.extend(others.map(|to| Look::Confined { from, to, value }));
    }
    looks
}

pub fn confine(sheet: &Sheet, from: ConstraintId, to: ConstraintId, value: i64) -> Option<Effects> {
    let places: Vec<Var> = sheet.places(from, value).collect();
    (sheet.spare(from, value) > 0 && sheet.rules.shared_groups(&places).any(|id| id == to))
        .then(|| sheet.without(sheet.open(to).filter(|var| !places.contains(var)), &[value]))
}

pub fn small_sets(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    if sheet.rules.group(id).is_none_or(|group| group.has_repeats) {
        return Vec::new();
    }
    let cells: Vec<_> = sheet.open(id).filter_map(|var| Some((var, sheet.choices(var)?))).collect();
    let numbers = lacking(sheet, id);
    let numbers: Vec<_> = numbers.iter().map(|(value, places)| (*value, &places[..])).collect();
    let mut looks = Vec::new();
    for size in (2..=LARGEST_SET).filter(|&size| size < cells.len()) {
        looks.extend(tight_sets(&cells, size).into_iter().map(|set| Look::FewNumbers(id, set)));
        looks.extend(tight_sets(&numbers, size).into_iter().map(|set| Look::FewPlaces(id, set)));
    }
    looks
}

/// The sets of `size` members that have only `size` options among them.
pub fn tight_sets<M: Copy, O: Copy + Ord>(members: &[(M, &[O])], size: usize) -> Vec<Vec<M>> {
    let mut partial: Vec<(Vec<M>, Vec<O>)> = vec![Default::default()];
    for &(member, options) in members.iter().filter(|member| member.1.len() <= size).take(MOST_MEMBERS) {
        for at in 0..partial.len() {
            let (set, theirs) = &partial[at];
            let more = options.iter().filter(|option| !theirs.contains(option));
            if set.len() < size && theirs.len() + more.clone().count() <= size {
                partial.push(([&set[..], &[member]].concat(), theirs.iter().chain(more).copied().collect()));
            }
        }
    }
    partial.into_iter().map(|(set, _)| set).filter(|set| set.len() == size).collect()
}

pub fn few_numbers(sheet: &Sheet, id: ConstraintId, cells: &[Var]) -> Option<Effects> {
    let values = sheet.all_choices(cells)?;
    (values.len() == cells.len() && cells.iter().all(|&var| sheet.known(var).is_none()))
        .then(|| sheet.without(sheet.open(id).filter(|var| !cells.contains(var)), &values))
}

pub fn few_places(sheet: &Sheet, id: ConstraintId, values: &[i64]) -> Option<Effects> {
    let places: Vec<Var> =
        sheet.open(id).filter(|&var| values.iter().any(|&it| sheet.allows(var, it))).collect();
    let kept =
        |var: Var| (var, values.iter().copied().filter(|&it| sheet.allows(var, it)).collect::<Vec<_>>());
    (places.len() == values.len() && values.iter().all(|&value| sheet.spare(id, value) > 0)).then(|| {
        places.into_iter().map(kept).filter(|(var, kept)| sheet.choices(*var) != Some(kept)).collect()
    })
}
