//! Different numbers under rules that only compare them, restated by rank (a Lehmer code).
//!
//! Each cell in turn holds its rank among the numbers that are still unused. Any ranks will do, so the pool is
//! gone, and a sweep need not remember which numbers are used. `marks` says what a comparison becomes, and
//! `rules` reads the rules as comparisons.

mod marks;
mod rules;

use crate::problem::{Constraint, Problem, ValueSet, Var};
use crate::shapes::pool::Pool;

const FEWEST_CELLS: usize = 3;
const MOST_RANKS: u64 = 1 << 12;

pub struct Ranks {
    /// Its searched variables have the numbers that they had.
    pub problem: Problem,
    /// The pool's cells, in their turns.
    pub cells: Vec<Var>,
    pub numbers: ValueSet,
    /// How many of those are ranked. Where no rule tells them apart, any choice of one for each cell will do.
    pub ranked: u64,
    /// The most numbers that a sweep must follow past one cell.
    pub followed: usize,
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

        let in_ranks = |ranked: u64| {
            let marks = rules::restated(problem, constraint, &cells, &numbers, ranked)?;
            let followed = marks.most_followed();
            Some(Self {
                problem: marks.problem,
                cells: cells.clone(),
                numbers: numbers.clone(),
                ranked,
                followed,
            })
        };
        let may_rank_all = (count + 1..=MOST_RANKS).contains(&numbers.size());
        in_ranks(count).or_else(|| if may_rank_all { in_ranks(numbers.size()) } else { None })
    }
}
