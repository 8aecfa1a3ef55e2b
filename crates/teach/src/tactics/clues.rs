//! What one clue allows: the numbers that its cells have in some way of filling it.

use super::{Meter, ways};
use crate::deduction::{Deduction, Effect, Look, Ways};
use crate::rules::clue::{Clue, FEW_FILLINGS, Masks};
use crate::rules::{ConstraintId, Demand, TestKind};
use crate::sheet::Sheet;

/// The orders of so many cells are seen at a glance.
const FEW_EMPTY: usize = 2;

/// A clue that has an empty cell, with what its cells may hold.
pub fn open<'a>(sheet: &Sheet<'a>, id: ConstraintId) -> Option<(&'a Clue, Masks)> {
    let is_clue = matches!(sheet.rules.constraints[id].demand, Demand::Test(_, TestKind::Clue));
    if !is_clue || sheet.open(id).next().is_none() {
        return None;
    }
    let clue = sheet.rules.clue(id)?;
    let masks = clue.cells().iter().map(|&var| Some(clue.mask(sheet.choices(var)?)));
    Some((clue, masks.collect::<Option<_>>()?))
}

pub fn glances(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let is_clue = matches!(sheet.rules.constraints[id].demand, Demand::Test(_, TestKind::Clue));
    if is_clue { vec![Look::Glance(id)] } else { Vec::new() }
}

/// What is seen without matching numbers to cells. A number goes if no filling uses it anywhere, or if it is too
/// large or too small for its cell even were the others free between their least and greatest numbers.
///
/// A count of the cells that exceed others, such as a skyscraper's, is harder to see through. Only the numbers that are
/// written in bear on it, and until few cells are empty it shows only what is too large, and where the
/// largest must be. The rest means trying orders.
pub fn glance(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    let (clue, masks) = open(sheet, id)?;
    let empty: Vec<usize> = (0..masks.len()).filter(|&at| sheet.known(clue.cells()[at]).is_none()).collect();
    let mut spans: Masks = masks.iter().map(|&mask| span(mask)).collect();
    if clue.counts_by_size {
        for &at in &empty {
            spans[at] = clue.start[at];
        }
    }
    if !clue.is_tabled && clue.reckon(&spans) > FEW_FILLINGS {
        return None;
    }

    let mut used_anywhere = 0;
    let mut used_within_spans = vec![0u64; masks.len()];
    let work = clue.fillings(sheet.rules, &spans, |row| {
        for (used, value) in used_within_spans.iter_mut().zip(row) {
            *used |= 1 << value;
        }
        if empty.iter().all(|&at| masks[at] >> row[at] & 1 == 1) {
            used_anywhere |= empty.iter().fold(0, |all, &at| all | 1 << row[at]);
        }
    });
    meter.spend(work);

    let mut effects = Vec::new();
    let shows_too_small = !clue.counts_by_size || empty.len() <= FEW_EMPTY;
    let largest = 1 << (clue.values.len() - 1);
    for at in empty {
        let used = used_within_spans[at];
        let range = if shows_too_small || used == largest { span(used) } else { span(used | 1) };
        let kept = masks[at] & used_anywhere & range;
        if kept != masks[at] {
            effects.push(Effect { var: clue.cells()[at], values: clue.values_in(kept) });
        }
    }
    effects.sort();
    Deduction::new(Look::Glance(id), effects)
}

/// All the bits from the lowest of `mask` to its highest.
fn span(mask: u64) -> u64 {
    if mask == 0 {
        return 0;
    }
    u64::MAX >> mask.leading_zeros() & u64::MAX << mask.trailing_zeros()
}

pub fn with_few_fillings(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    match open(sheet, id) {
        Some((clue, masks)) if clue.reckon(&masks) <= FEW_FILLINGS => vec![Look::Clue(id)],
        _ => Vec::new(),
    }
}

pub fn with_many_fillings(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    match open(sheet, id) {
        Some((clue, masks)) if clue.is_tabled && clue.reckon(&masks) > FEW_FILLINGS => vec![Look::Clue(id)],
        _ => Vec::new(),
    }
}

pub fn deduce(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    let (clue, masks) = open(sheet, id)?;
    if !clue.is_tabled && clue.reckon(&masks) > FEW_FILLINGS {
        return None;
    }
    let empty: Vec<usize> = (0..masks.len()).filter(|&at| sheet.known(clue.cells()[at]).is_none()).collect();

    // The numbers that some filling gives each cell, and those that every filling puts in an empty one.
    let mut used = vec![0u64; masks.len()];
    let mut needed = u64::MAX;
    let work = clue.fillings(sheet.rules, &masks, |row| {
        for (used, value) in used.iter_mut().zip(row) {
            *used |= 1 << value;
        }
        needed &= empty.iter().fold(0, |all, &at| all | 1 << row[at]);
    });
    meter.spend(work);

    let news = empty.iter().filter(|&&at| used[at] != masks[at] || used[at].count_ones() <= 1);
    let effects = news.map(|&at| Effect { var: clue.cells()[at], values: clue.values_in(used[at]) });
    let mut effects: Vec<Effect> = effects.collect();
    effects.sort();
    let mut ways = Ways { vars: sheet.open(id).collect(), ..Ways::default() };
    if effects.iter().all(Effect::only_narrows) {
        let elsewhere = ways::claim(sheet, &mut ways, clue.values_in(needed));
        effects.extend(elsewhere);
    }
    Some(Deduction { ways, ..Deduction::new(Look::Clue(id), effects)? })
}
