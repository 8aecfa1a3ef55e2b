//! Parts that share only the pool, such as separate equations, each listed as the sets of numbers that it can use.
//!
//! Parts that are put in order by one cell each, only to make them a set of sets, count as parts too:
//! `chains` finds those. `reader` lists the parts, and sorts them into kinds.

mod chains;
mod reader;

use super::placements;
use super::pool::Pool;
use crate::Feature;
use crate::presolve::parts;
use crate::problem::{Problem, Var};
use chains::OrderedParts;
use loshu_model::Int;
use reader::Reader;

const MOST_NUMBERS: u64 = 1024;

/// The places of some numbers in the pool, descending.
pub type Set = Box<[u16]>;
/// Each with the number of ways to use it.
pub type Sets = Vec<(Set, u64)>;

/// Parts that can use the same sets.
#[derive(Clone)]
pub struct Kind {
    pub sets: Sets,
    /// How many such parts there are, and so how many of the sets are chosen.
    pub quota: usize,
}

/// The count is `factor` times the ways to choose disjoint sets, so many of each kind, in no order.
#[derive(Clone)]
pub struct Pieces {
    /// The size of the pool, and whether the parts need all of it.
    pub numbers: usize,
    pub is_used_up: bool,
    pub kinds: Vec<Kind>,
    pub factor: Int,
    /// How the problem was read, if not plainly.
    pub reading: Option<Feature>,
}

/// A search, which a later stage lends.
pub trait PartLister {
    /// Shows `found` every solution, and says whether it did. It may give up, above all if `found` says no.
    fn list(&mut self, part: Problem, found: &mut dyn FnMut(&[i64]) -> bool) -> bool;
}

impl Pieces {
    /// `None` unless the problem has this shape, and its parts can be listed.
    pub fn of(problem: &Problem, lister: &mut dyn PartLister) -> Option<Self> {
        if let Some(pieces) = Self::of_placements(problem) {
            return Some(pieces);
        }
        let pool = Pool::largest(problem)?;
        let numbers = problem.union_of_domains(&pool.vars);
        let is_open =
            |&cell: &Var| problem.vars[cell].definition.is_none() && problem.domain(cell).size() > 1;
        if numbers.size() > MOST_NUMBERS || !pool.vars.iter().all(is_open) {
            return None;
        }

        let mut reader = Reader::new(&pool.vars, &numbers, lister);
        if let Some(OrderedParts { parts, chains }) = OrderedParts::find(problem, &pool)
            && let Some(pieces) = reader.read(parts, &chains)
        {
            return Some(pieces);
        }
        reader.read(parts::split(problem, Some(pool.constraint)), &[])
    }

    /// An exact cover. Here the cells are what is used once, and each value is a kind.
    fn of_placements(problem: &Problem) -> Option<Self> {
        let rules = placements::exact_cover(problem).filter(|cover| cover.left_over.is_empty())?.placements;
        let mut cells: Vec<Var> = rules.iter().flat_map(|(_, placements)| placements.concat()).collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.len() as u64 > MOST_NUMBERS {
            return None;
        }

        let place = |cell: &Var| cells.partition_point(|other| other < cell) as u16;
        let mut kinds = Vec::new();
        for (_, placements) in &rules {
            let sets = placements.iter().map(|placement| (placement.iter().rev().map(place).collect(), 1));
            kinds.push(Kind { sets: sets.collect(), quota: 1 });
        }
        let reading = Some(Feature::Placements);
        Some(Self { numbers: cells.len(), is_used_up: true, kinds, factor: Int::ONE, reading })
    }
}
