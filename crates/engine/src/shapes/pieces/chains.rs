//! Parts that would share only the pool, but for chains such as `a < b < c` through one cell of each.

use crate::presolve::parts::{self, Part};
use crate::problem::{Constraint, Problem, Var};
use crate::shapes::chains::{Order, as_order};
use crate::shapes::pool::Pool;
use std::collections::BTreeMap;

pub struct OrderedParts {
    /// Without the pool and the chains.
    pub parts: Vec<Part>,
    /// Each from its least cell up. A part has at most one cell in them, which is its *leader*.
    pub chains: Vec<Vec<Var>>,
}

impl OrderedParts {
    /// `None` if there is no chain, or the orders between parts are more tangled than chains.
    pub fn find(problem: &Problem, pool: &Pool) -> Option<Self> {
        let order = |constraint: &Constraint| {
            let Order { less, more, is_plain } = as_order(constraint, problem)?;
            let is_in_pool = pool.vars.contains(&less) && pool.vars.contains(&more);
            if is_plain && is_in_pool { Some((less, more)) } else { None }
        };
        if !problem.constraints.iter().any(|constraint| order(constraint).is_some()) {
            return None;
        }

        // The parts are what holds together without the pool and the orders.
        let mut loose = problem.clone();
        loose.constraints.remove(pool.constraint);
        let orders: Vec<Constraint> =
            loose.constraints.extract_if(.., |constraint| order(constraint).is_some()).collect();
        let mut part_of = vec![0; problem.vars.len()];
        for (at, part) in parts::split(&loose, None).iter().enumerate() {
            for &var in &part.vars {
                part_of[var] = at;
            }
        }

        // An order within a part goes back to it. The others are the links of the chains.
        let mut next_greater = BTreeMap::new();
        for constraint in orders {
            let (less, more) = order(&constraint)?;
            if part_of[less] == part_of[more] {
                loose.constraints.push(constraint);
                continue;
            }
            let other_link = next_greater.insert(less, more);
            if other_link.is_some() {
                return None;
            }
        }
        let chains = follow_links(&next_greater, pool.vars.len());

        // Each link must be in just one chain, and no part may have two leaders.
        let mut led_parts: Vec<usize> = chains.iter().flatten().map(|&cell| part_of[cell]).collect();
        led_parts.sort_unstable();
        let has_each_link_once = led_parts.len() == next_greater.len() + chains.len();
        let has_two_leaders = led_parts.windows(2).any(|pair| pair[0] == pair[1]);
        if chains.is_empty() || !has_each_link_once || has_two_leaders {
            return None;
        }
        Some(Self { parts: parts::split(&loose, None), chains })
    }
}

/// A chain from each cell that no link leads to. One that runs into a cycle is cut off past `cells`.
fn follow_links(next_greater: &BTreeMap<Var, Var>, cells: usize) -> Vec<Vec<Var>> {
    let firsts = next_greater.keys().filter(|&cell| !next_greater.values().any(|more| more == cell));
    let chain = |&first: &Var| std::iter::successors(Some(first), |cell| next_greater.get(cell).copied());
    firsts.map(|first| chain(first).take(cells + 1).collect()).collect()
}
