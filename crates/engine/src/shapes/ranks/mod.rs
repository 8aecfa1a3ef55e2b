//! Different numbers under rules that only compare them, restated by rank (a Lehmer code).
//!
//! Each cell in turn holds its rank among the numbers that are still unused. Any ranks will do, so the pool is
//! gone, and a sweep need not remember which numbers are used. `marks` says what a comparison becomes, and
//! `rules` reads the rules as comparisons.

mod marks;
mod rules;

use crate::problem::{Constraint, Problem, ValueSet, Var};
use crate::shapes::pool::Pool;
use loshu_model::Int;

const FEWEST_CELLS: usize = 3;
const MOST_RANKS: u64 = 1 << 12;

pub struct Ranks {
    /// Its searched variables have the numbers that they had.
    pub problem: Problem,
    /// The pool's cells, in their turns.
    pub cells: Vec<Var>,
    /// Where no rule tells the numbers apart, only as many as there are cells are ranked. This is the ways to
    /// choose those.
    pub factor: Int,
}

impl Ranks {
    pub fn of(problem: &Problem) -> Option<Self> {
        let is_a_pool = |constraint: &&Constraint| {
            matches!(constraint, Constraint::Distinct(_) | Constraint::Pool { .. })
        };
        if problem.infeasible || problem.constraints.iter().filter(is_a_pool).count() != 1 {
            return None;
        }
        let Pool { constraint, vars: mut cells } = Pool::largest(problem)?;
        cells.sort_unstable();
        let numbers = problem.union_of_domains(&cells);
        let count = cells.len() as u64;
        if !(FEWEST_CELLS as u64..=MOST_RANKS.min(numbers.size())).contains(&count)
            || numbers.ranges().len() as u64 > MOST_RANKS
            || cells.iter().any(|&cell| problem.is_defined(cell))
        {
            return None;
        }

        if let Some(ranked) = rules::restated(problem, constraint, &cells, &numbers, count) {
            return Some(Self { problem: ranked, factor: choices(&numbers, count), cells });
        }
        if numbers.size() == count || numbers.size() > MOST_RANKS {
            return None;
        }
        let ranked = rules::restated(problem, constraint, &cells, &numbers, numbers.size())?;
        Some(Self { problem: ranked, factor: Int::ONE, cells })
    }
}

fn choices(numbers: &ValueSet, chosen: u64) -> Int {
    (0..chosen).fold(Int::ONE, |ways, taken| ways * (numbers.size() - taken) / (taken + 1))
}
