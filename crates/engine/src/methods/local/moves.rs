//! Small changes to a full filling: proposing them, trying them, and keeping them or taking them back.

use super::pools::Pools;
use super::violations::Violations;
use crate::problem::{Definition, Problem, ValueSet, Var};
use fastrand::Rng;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Move {
    /// For a variable outside the pools.
    Set(Var, i64),
    /// Takes an entry of its pool, and leaves its own to whoever held that.
    Take(Var, usize),
    /// Reverses the values from one variable to another, which keeps most neighbours in a chain.
    Reverse(Var, Var),
}

/// A full filling that keeps its pools, but perhaps not its other rules.
pub struct Filling {
    problem: Arc<Problem>,
    pub violations: Violations,
    pools: Pools,
    /// What each defined variable is made from.
    operands: Vec<Vec<Var>>,
    /// Most rules are between one variable and the next.
    is_chain: bool,
    /// The variables that the move being tried has changed, with their old values.
    journal: Vec<(Var, i64)>,
}

/// Where a move takes its variable.
enum Target {
    /// To the value that would mend the rule.
    Mending(i64),
    /// A few values up or down, or in a pool, a few entries.
    Nearby(isize),
    Anywhere,
}

fn random_value(domain: &ValueSet, rng: &mut Rng) -> i64 {
    let (low, high) = domain.ranges()[rng.usize(..domain.ranges().len())];
    rng.i64(low..=high)
}

/// The pairs of variables that a reversal exchanges, from the ends inwards.
fn mirrored(first: Var, last: Var) -> impl Iterator<Item = (Var, Var)> {
    (first..last).zip((first..=last).rev()).take_while(|(a, b)| a < b)
}

impl Filling {
    /// A random filling. `None` if it finds no way to deal out the pools.
    pub fn new(problem: &Problem, rng: &mut Rng) -> Option<Self> {
        let problem = Arc::new(problem.clone());
        let pools = Pools::deal(&problem, rng)?;
        let mut values = Vec::new();
        for var in 0..problem.vars.len() {
            let is_in_pool = pools.has(var);
            values.push(if is_in_pool {
                pools.entries[pools.held[var]]
            } else {
                random_value(problem.domain(var), rng)
            });
        }
        let violations = Violations::new(problem.clone(), values, &pools.constraints);

        let links =
            violations.terms.iter().filter(|terms| matches!(terms[..], [(a, _), (b, _)] if b == a + 1));
        let is_chain = 4 * links.count() >= 3 * violations.terms.len();
        let operands =
            problem.vars.iter().map(|var| var.definition.as_ref().map(Definition::vars).unwrap_or_default());
        let operands = operands.collect();
        Some(Self { problem, violations, pools, operands, is_chain, journal: Vec::new() })
    }

    /// A random move of one of the rule's variables.
    #[inline]
    pub fn propose(&self, rule: usize, rng: &mut Rng) -> Option<Move> {
        let (var, factor) = self.pick_var(rule, rng)?;
        let value = self.violations.values[var];

        // Of ten rolls, five try to mend, two go anywhere and three go nearby. In a chain, the first seven reverse.
        let roll = rng.u8(..10);
        let target = if roll >= 7 {
            Target::Nearby([-3, -2, -1, -1, 1, 1, 2, 3][rng.usize(..8)])
        } else if roll < 5
            && factor != 0
            && let Some(shortfall) = self.violations.rules[rule].shortfall()
        {
            Target::Mending(value.saturating_add(if factor == 1 { shortfall } else { shortfall / factor }))
        } else {
            Target::Anywhere
        };

        let entries = self.pools.ranges[var].clone();
        if entries.is_empty() {
            let domain = self.problem.domain(var);
            let wanted = match target {
                Target::Mending(wanted) => wanted,
                Target::Nearby(step) => value + step as i64,
                Target::Anywhere => random_value(domain, rng),
            };
            return Some(Move::Set(var, wanted.clamp(domain.min(), domain.max())));
        }
        if self.is_chain && roll < 7 {
            let other = self.pools.holders[rng.usize(entries)]?;
            return Some(Move::Reverse(var.min(other), var.max(other)));
        }
        let entry = match target {
            Target::Mending(wanted) => self.pools.nearest(var, wanted),
            Target::Nearby(step) => self.pools.held[var].wrapping_add_signed(step),
            Target::Anywhere => rng.usize(entries.clone()),
        };
        if entries.contains(&entry) { Some(Move::Take(var, entry)) } else { None }
    }

    /// A random searched variable behind the rule, and its factor there; 0 if it acts through a definition.
    #[inline]
    fn pick_var(&self, rule: usize, rng: &mut Rng) -> Option<(Var, i64)> {
        let &(mut var, mut factor) = rng.choice(&self.violations.terms[rule])?;
        while let Some(&operand) = rng.choice(&self.operands[var]) {
            var = operand;
            factor = 0;
        }
        Some((var, factor))
    }

    /// Says how much the cost rose. `None` if the variable has that value already, or cannot take it.
    #[inline]
    fn assign(&mut self, var: Var, value: i64) -> Option<f32> {
        let old = self.violations.values[var];
        if value == old || !self.problem.domain(var).contains(value) {
            return None;
        }
        self.journal.push((var, old));
        Some(self.violations.set(var, value))
    }

    /// Makes a move that was proposed for `rule`, and says how much the cost rose; `None` if it is
    /// impossible or pointless. Either way, `keep` or `take_back` must follow.
    #[inline]
    pub fn attempt(&mut self, change: Move, rule: usize) -> Option<f32> {
        let rise = match change {
            Move::Set(var, value) => self.assign(var, value)?,
            Move::Take(var, entry) => {
                let old = self.violations.values[var];
                let mut rise = self.assign(var, self.pools.entries[entry])?;
                if let Some(holder) = self.pools.holders[entry] {
                    rise += self.assign(holder, old)?;
                }
                rise
            }
            Move::Reverse(first, last) => self.reverse(first, last, rule)?,
        };
        Some(rise + self.violations.refresh())
    }

    fn reverse(&mut self, first: Var, last: Var, rule: usize) -> Option<f32> {
        let mut rise = 0.0;
        let mut has_changed = false;
        for (a, b) in mirrored(first, last) {
            if self.pools.ranges[a] != self.pools.ranges[b] || !self.pools.has(a) {
                return None;
            }
            let of_a = self.violations.values[a];
            let of_b = self.violations.values[b];
            if of_a != of_b {
                rise += self.assign(a, of_b)? + self.assign(b, of_a)?;
                has_changed = true;
            }
            // Only the ends can mend the rule, so most reversals are given up here.
            if a == first && self.violations.is_broken(rule) {
                return None;
            }
        }
        if has_changed { Some(rise) } else { None }
    }

    #[inline]
    pub fn take_back(&mut self) {
        while let Some((var, value)) = self.journal.pop() {
            self.violations.set(var, value);
        }
        self.violations.refresh();
    }

    pub fn keep(&mut self, change: Move) {
        self.journal.clear();
        match change {
            Move::Set(..) => {}
            Move::Take(var, entry) => self.pools.exchange(var, entry),
            Move::Reverse(first, last) => {
                for (a, b) in mirrored(first, last) {
                    self.pools.exchange(a, self.pools.held[b]);
                }
            }
        }
    }
}
