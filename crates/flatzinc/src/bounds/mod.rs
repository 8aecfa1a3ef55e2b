//! Ranges for variables that were declared with wide ones or none. All of them follow from the rules.

mod elimination;
mod narrowing;
mod ranges;

pub use loshu_model::End;
pub use ranges::form_range;

use crate::flat::{Flat, Relation, Var, Variable};
use std::collections::VecDeque;

/// A range of whole numbers, which may have no end.
pub type Interval = loshu_model::Interval<End>;

/// A declared range up to this wide is used as it stands.
pub const MODEST_SPAN: u64 = 1 << 16;
/// The widest range that a cell may have.
pub const WIDEST_SPAN: u64 = 1_000_000_000_000_000_000;
/// Bounds can creep for ever (`x < y`, `y < x`), so each relation has only so many turns.
const TURNS: usize = 30;
/// The variables that all the trials of clauses may visit.
const TRIAL_BUDGET: usize = 2_000_000;

/// The rules have no solution.
pub struct Impossible;

/// Narrows ranges by a program's rules.
pub struct Narrower {
    flat: Flat,
    mentions: Vec<Vec<usize>>,
}

/// A range for each variable that holds its value in every solution.
pub fn infer(flat: &Flat) -> Result<Vec<Interval>, Impossible> {
    let mut ranges: Vec<_> = flat.variables.iter().map(Variable::declared_range).collect();
    if ranges.iter().any(Interval::is_empty) {
        return Err(Impossible);
    }
    if ranges.iter().all(|range| range.spans_at_most(MODEST_SPAN)) {
        return Ok(ranges);
    }
    let mut narrower = Narrower::new(flat.clone());
    narrower.narrow(&mut ranges)?;
    if ranges.iter().any(is_open) {
        narrower.try_clauses(&mut ranges)?;
        elimination::add_consequences(&mut narrower.flat, &ranges);
        Narrower::new(narrower.flat).narrow(&mut ranges)?;
    }
    Ok(ranges)
}

/// Whether a range is too wide for a cell.
pub fn is_open(range: &Interval) -> bool {
    !range.spans_at_most(WIDEST_SPAN)
}

impl Narrower {
    pub fn new(flat: Flat) -> Self {
        Self { mentions: flat.mentions(), flat }
    }

    pub fn narrow(&self, ranges: &mut [Interval]) -> Result<(), Impossible> {
        let mut budget = usize::MAX;
        self.narrow_from((0..self.flat.relations.len()).collect(), ranges, &mut budget)
    }

    /// Follows the relations in `queue`, and those that their changes wake, while the `budget` of visits lasts.
    fn narrow_from(
        &self,
        mut queue: VecDeque<usize>,
        ranges: &mut [Interval],
        budget: &mut usize,
    ) -> Result<(), Impossible> {
        let relations = &self.flat.relations;
        let mut is_queued = vec![false; relations.len()];
        for &at in &queue {
            is_queued[at] = true;
        }

        for _ in 0..TURNS * relations.len() + 1000 {
            if *budget == 0 {
                break;
            }
            let Some(at) = queue.pop_front() else { break };
            is_queued[at] = false;
            for (var, range) in narrowing::consequences(&relations[at], ranges) {
                *budget = budget.saturating_sub(1);
                let narrowed = ranges[var].meet(&ranges::tamed(range));
                if narrowed.is_empty() {
                    return Err(Impossible);
                }
                if narrowed == ranges[var] {
                    continue;
                }
                ranges[var] = narrowed;
                for &user in &self.mentions[var] {
                    if !is_queued[user] {
                        is_queued[user] = true;
                        queue.push_back(user);
                    }
                }
            }
            if !narrowing::may_hold(&relations[at], ranges) {
                return Err(Impossible);
            }
        }
        Ok(())
    }

    /// One literal of each clause holds, so what follows from each of them alike is true.
    fn try_clauses(&self, ranges: &mut Vec<Interval>) -> Result<(), Impossible> {
        let mut budget = TRIAL_BUDGET;
        let clause = |relation: &Relation| relation.clause(&self.flat.variables);
        for literals in self.flat.relations.iter().filter_map(clause) {
            if budget == 0 || !ranges.iter().any(is_open) {
                break;
            }
            let mut in_some_case = None;
            for (var, truth) in literals {
                let Some(in_this_case) = self.suppose(var, truth, ranges, &mut budget) else { continue };
                in_some_case = Some(match in_some_case {
                    Some(so_far) => hulls(so_far, in_this_case),
                    None => in_this_case,
                });
            }
            *ranges = in_some_case.ok_or(Impossible)?;
        }
        Ok(())
    }

    /// The ranges if a Boolean has this truth; `None` if it cannot.
    fn suppose(
        &self,
        var: Var,
        truth: bool,
        ranges: &[Interval],
        budget: &mut usize,
    ) -> Option<Vec<Interval>> {
        *budget = budget.saturating_sub(ranges.len());
        let mut ranges = ranges.to_vec();
        ranges[var] = ranges[var].meet(&Interval::only(truth));
        if ranges[var].is_empty() {
            return None;
        }
        self.narrow_from(self.mentions[var].iter().copied().collect(), &mut ranges, budget).ok()?;
        Some(ranges)
    }
}

fn hulls(a: Vec<Interval>, b: Vec<Interval>) -> Vec<Interval> {
    a.into_iter().zip(b).map(|(a, b)| a.hull(b)).collect()
}
