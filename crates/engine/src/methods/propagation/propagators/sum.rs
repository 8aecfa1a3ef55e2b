//! `constant + Σ factor × variable` is in a set.

use super::combinations::{Combinations, Term};
use super::{Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::{FixedSet, Linear, Var};
use dashu_base::Gcd;
use std::sync::Arc;

#[derive(Clone)]
pub struct Sum {
    form: Linear,
    allowed: Arc<FixedSet>,
    /// Another constraint makes its variables differ.
    all_differ: bool,
    /// It is an equation that defines the variable of its last term, whose factor is -1.
    defining: bool,
    /// Bounds alone could creep for ever towards an equation that divisibility rules out.
    checks_divisors: bool,
    /// Scratch: the terms whose variables are not fixed.
    open: Vec<Term>,
}

/// What a form can still come to.
pub struct Reach {
    pub low: i64,
    pub high: i64,
    /// The constant and the fixed terms.
    pub fixed: i64,
}

impl Sum {
    pub fn new(form: Linear, allowed: Arc<FixedSet>, all_differ: bool, store: &Store) -> Self {
        let is_equation = allowed.set().single().is_some();
        let creeping = form.terms.iter().filter(|&&(var, factor)| factor.abs() > 1 && store.size(var) > 256);
        let checks_divisors = is_equation && creeping.count() > 1;
        let open = Vec::with_capacity(form.terms.len());
        Self { form, allowed, all_differ, defining: false, checks_divisors, open }
    }

    pub fn defining(self) -> Self {
        Self { defining: true, ..self }
    }

    pub fn allowed(&self) -> &FixedSet {
        &self.allowed
    }

    /// Also gathers the open terms.
    #[inline]
    pub fn reach(&mut self, store: &mut Store) -> Reach {
        // No partial sum of a form leaves the problem's limit, so nothing here wraps.
        let mut low = 0i64;
        let mut high = 0i64;
        let mut fixed = self.form.constant;
        self.open.clear();
        for &(var, factor) in &self.form.terms {
            let at_low = factor.wrapping_mul(store.low(var));
            let at_high = factor.wrapping_mul(store.high(var));
            if at_low == at_high {
                fixed = fixed.wrapping_add(at_low);
            } else {
                let term = Term { var, factor, low: at_low.min(at_high), high: at_low.max(at_high) };
                low = low.wrapping_add(term.low);
                high = high.wrapping_add(term.high);
                self.open.push(term);
            }
        }
        store.spend(10 + 3 * self.form.terms.len());
        Reach { low: low + fixed, high: high + fixed, fixed }
    }

    /// The only open term's variable and factor, as of the last `reach`.
    pub fn sole_open(&self) -> Option<(Var, i64)> {
        match self.open[..] {
            [Term { var, factor, .. }] => Some((var, factor)),
            _ => None,
        }
    }

    /// No term may rise over its least by more than `rise`, or fall under its greatest by more than `fall`.
    fn tighten(&self, store: &mut Store, rise: i64, fall: i64) -> Outcome {
        for term in self.open.iter().filter(|term| term.high - term.low > rise.min(fall)) {
            let step = term.factor.abs();
            let (rise, fall) = if step == 1 { (rise, fall) } else { (rise / step, fall / step) };
            let (up, down) = if term.factor > 0 { (rise, fall) } else { (fall, rise) };
            let (low, high) = store.bounds(term.var);
            store.clamp(term.var, high.saturating_sub(down), low.saturating_add(up))?;
        }
        Ok(())
    }

    /// Different values add up to at least the smallest few on offer, and at most the largest few.
    fn tighten_different(&self, store: &mut Store, least: i64, most: i64) -> Outcome {
        let from = self.open.iter().map(|term| term.low).min().unwrap_or(0);
        let fits_a_word =
            |term: &Term| term.factor == 1 && term.high - from < 64 && store.is_narrow(term.var);
        if !self.open.iter().all(fits_a_word) {
            return Ok(());
        }
        let offered = self.open.iter().fold(0, |all, term| all | store.window(term.var, from));
        if (offered.count_ones() as usize) < self.open.len() {
            return Err(Conflict);
        }

        // The least and the most that all the terms but one can come to.
        let mut smallest = 0;
        let mut largest = 0;
        let mut upwards = offered;
        let mut downwards = offered;
        for _ in 1..self.open.len() {
            smallest += from + i64::from(upwards.trailing_zeros());
            largest += from + i64::from(downwards.ilog2());
            upwards &= upwards - 1;
            downwards ^= 1 << downwards.ilog2();
        }
        store.spend(6 * self.open.len());
        for term in &self.open {
            store.clamp(term.var, least - largest, most - smallest)?;
        }
        Ok(())
    }
}

impl Propagator for Sum {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Reach { low, high, fixed } = self.reach(store);
        if self.allowed.set().covers(low, high) {
            return Ok(Status::Entailed);
        }
        let least = self.allowed.at_least(low).filter(|&least| least <= high).ok_or(Conflict)?;
        let most = self.allowed.at_most(high).ok_or(Conflict)?;
        if self.checks_divisors {
            let divisor = self.open.iter().map(|term| term.factor.unsigned_abs()).reduce(Gcd::gcd);
            if !least.abs_diff(fixed).is_multiple_of(divisor.unwrap_or(1)) {
                return Err(Conflict);
            }
        }

        // Each step is dearer than the last, and is taken only if that changed nothing.
        let before = store.changes;
        self.tighten(store, most - low, high - least)?;
        if self.all_differ && self.open.len() > 2 && store.changes == before {
            self.tighten_different(store, least - fixed, most - fixed)?;
        }
        if store.changes != before {
            return Ok(Status::Unstable);
        }
        let combinations = Combinations { allowed: &self.allowed, least, most, all_differ: self.all_differ };
        combinations.keep_useful(store, &mut self.open, fixed)
    }

    fn is_harmless(&self, store: &Store) -> bool {
        if !self.defining {
            return false;
        }
        let Some((&(result, _), operands)) = self.form.terms.split_last() else { return false };
        let mut low = self.form.constant;
        let mut high = self.form.constant;
        for &(var, factor) in operands {
            let at_low = factor * store.low(var);
            let at_high = factor * store.high(var);
            low += at_low.min(at_high);
            high += at_low.max(at_high);
        }
        store.covers(result, low, high)
    }
}
