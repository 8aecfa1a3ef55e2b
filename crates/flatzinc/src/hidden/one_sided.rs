//! Hidden variables that every rule pushes the same way, or that no rule mentions.
//!
//! If any value of such a variable serves, so does its furthest.

use crate::bounds::{End, Interval};
use crate::flat::{Flat, Term, Test, Var};
use loshu_model::{Domain, Int};

/// Fixes those of the `loose` variables that are one-sided, and says whether there were any.
pub fn settle(flat: &mut Flat, ranges: &mut [Interval], loose: &[Var]) -> bool {
    let mentions = flat.mentions();
    let mut settled = false;
    let mut is_met = vec![false; flat.relations.len()];
    for &var in loose.iter().filter(|&&var| flat.objective.is_none_or(|(_, goal)| goal != Term::Var(var))) {
        let is_held_down =
            |&at: &usize| Some(flat.relations[at].required_form(&Test::AtMostZero)?.factor(var) > Int::ZERO);
        let Some(pushes) = mentions[var].iter().map(is_held_down).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let declared = flat.variables[var].declared_range();
        let furthest = match (pushes.contains(&true), pushes.contains(&false)) {
            (true, true) => continue,
            (_, false) => declared.low,
            (false, true) => declared.high,
        };
        let value = match furthest {
            End::At(value) => value,
            // Far enough out it meets all of its rules, whatever the others are.
            _ => {
                for &at in &mentions[var] {
                    is_met[at] = true;
                }
                Int::ZERO
            }
        };
        flat.variables[var].domain = Some(Domain::range(value.clone(), value.clone()));
        ranges[var] = Interval::only(value);
        settled = true;
    }
    let relations = std::mem::take(&mut flat.relations).into_iter().zip(is_met);
    flat.relations = relations.filter(|(_, is_met)| !is_met).map(|(relation, _)| relation).collect();
    settled
}
