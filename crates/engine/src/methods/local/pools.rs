//! Who holds which entry of each pool. Moves only exchange entries, so no pool is ever overdrawn.

use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Problem, Var};
use crate::shapes::pool::distinct_vars;
use fastrand::Rng;
use std::ops::Range;

const MOST_ENTRIES: u64 = 1 << 20;

#[derive(Default)]
pub struct Pools {
    /// The entries of all the pools, each pool's ascending, and who holds them.
    pub entries: Vec<i64>,
    pub holders: Vec<Option<Var>>,
    /// For a variable in a pool, that pool's entries; else nothing.
    pub ranges: Vec<Range<usize>>,
    /// For a variable in a pool, its entry.
    pub held: Vec<usize>,
    /// The constraints that these pools stand for.
    pub constraints: Vec<usize>,
}

/// The variables and entries of a constraint that is a pool.
fn as_pool(constraint: &Constraint, problem: &Problem) -> Option<(Vec<Var>, Vec<i64>)> {
    let (vars, entries) = match constraint {
        Constraint::Distinct(_) => {
            let vars = distinct_vars(constraint)?;
            let values = problem.union_of_domains(&vars);
            if values.size() > MOST_ENTRIES {
                return None;
            }
            (vars, values.values().collect())
        }
        Constraint::Pool { vars, copies } => {
            let entries =
                copies.iter().flat_map(|&(value, count)| vec![value; vars.len().min(count as usize)]);
            (vars.clone(), entries.take(MOST_ENTRIES as usize).collect())
        }
        _ => return None,
    };
    let are_plain = constraint.vars().len() == vars.len()
        && vars.iter().all(|&var| problem.vars[var].definition.is_none());
    if are_plain { Some((vars, entries)) } else { None }
}

impl Pools {
    /// Takes the largest pools that share no variable, and deals their entries at random.
    pub fn deal(problem: &Problem, rng: &mut Rng) -> Option<Self> {
        let count = problem.vars.len();
        let mut pools = Self { ranges: vec![0..0; count], held: vec![0; count], ..Self::default() };
        let mut by_size: Vec<_> = problem.constraints.iter().map(Constraint::vars).enumerate().collect();
        by_size.order_by_key(|(_, vars)| std::cmp::Reverse(vars.len()));
        for (id, vars) in by_size {
            if vars.iter().any(|&var| pools.has(var)) {
                continue;
            }
            let Some((vars, entries)) = as_pool(&problem.constraints[id], problem) else { continue };
            let range = pools.entries.len()..pools.entries.len() + entries.len();
            pools.entries.extend(entries);
            pools.holders.resize(range.end, None);
            for &var in &vars {
                pools.ranges[var] = range.clone();
            }
            pools.constraints.push(id);
            pools.seat(vars, problem, rng)?;
        }
        Some(pools)
    }

    #[inline]
    pub fn has(&self, var: Var) -> bool {
        !self.ranges[var].is_empty()
    }

    /// The choosiest go first. One that finds no free entry takes another's, who must look again.
    /// `None` if that goes on for too long.
    fn seat(&mut self, mut waiting: Vec<Var>, problem: &Problem, rng: &mut Rng) -> Option<()> {
        rng.shuffle(&mut waiting);
        waiting.order_by_key(|&var| std::cmp::Reverse(problem.domain(var).size()));
        let mut evictions_left = 100 + 20 * waiting.len();
        while let Some(var) = waiting.pop() {
            let range = self.ranges[var].clone();
            if range.is_empty() {
                return None;
            }
            // Once round the pool, from a random entry.
            let start = rng.usize(range.clone());
            let mut round = (start..range.end).chain(range.start..start);
            let fits = |entry: usize| problem.domain(var).contains(self.entries[entry]);
            let entry = match round.clone().find(|&entry| self.holders[entry].is_none() && fits(entry)) {
                Some(free) => free,
                None if evictions_left == 0 => return None,
                None => round.find(|&entry| fits(entry))?,
            };
            if let Some(evicted) = self.holders[entry] {
                evictions_left -= 1;
                waiting.push(evicted);
            }
            self.holders[entry] = Some(var);
            self.held[var] = entry;
        }
        Some(())
    }

    /// The entry of `var`'s pool that is nearest above `value`, or else its last.
    pub fn nearest(&self, var: Var, value: i64) -> usize {
        let range = self.ranges[var].clone();
        // Most pools are runs of consecutive numbers.
        let guess =
            range.start.saturating_add_signed((value.saturating_sub(self.entries[range.start])) as isize);
        if range.contains(&guess) && self.entries[guess] == value {
            return guess;
        }
        (range.start + self.entries[range.clone()].partition_point(|&entry| entry < value)).min(range.end - 1)
    }

    /// Gives `entry` to `var`, whose own goes to whoever held that.
    pub fn exchange(&mut self, var: Var, entry: usize) {
        let own = std::mem::replace(&mut self.held[var], entry);
        self.holders.swap(own, entry);
        if let Some(other) = self.holders[own] {
            self.held[other] = own;
        }
    }
}
