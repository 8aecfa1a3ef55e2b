//! Bounds on a sum whose variables must differ: it is greatest when the greatest factors meet the
//! greatest numbers on offer, and least the other way round.

use super::{Backoff, Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::Var;
use crate::problem::bits::ones;
use loshu_model::Interval;
use std::ops::RangeInclusive;

/// Terms whose narrow variables all differ, with values within 128 of `base`, ascending by factor.
#[derive(Clone)]
pub struct Bundle {
    pub terms: Vec<(Var, i64)>,
    pub base: i64,
}

#[derive(Clone)]
pub struct Rearranged {
    bundles: Vec<Bundle>,
    /// The terms that are in no bundle. Only these are narrowed.
    others: Vec<(Var, i64)>,
    /// What all the terms may add up to.
    allowed: RangeInclusive<i64>,
    backoff: Backoff,
}

/// The least and greatest that some terms can add up to. A number on offer may lie outside a variable's
/// own domain, so these may pass the usual limit.
type Reach = Interval<i128>;

/// As if the variables were free of each other.
fn plain_reach(terms: &[(Var, i64)], store: &Store) -> Reach {
    let mut reach = Reach::only(0);
    for &(var, factor) in terms {
        reach = reach.plus(&Interval::between(factor * store.low(var), factor * store.high(var)).widened());
    }
    reach
}

impl Bundle {
    fn reach(&self, store: &Store) -> Outcome<Reach> {
        let open = || self.terms.iter().filter(|&&(var, _)| store.size(var) > 1);

        // The numbers that any open variable can take, ascending.
        let mut numbers = [0i128; 128];
        let mut count = 0;
        for from in [self.base, self.base + 64] {
            for at in ones(open().fold(0, |word, &(var, _)| word | store.window(var, from))) {
                numbers[count] = i128::from(from) + at as i128;
                count += 1;
            }
        }
        let spare = count.checked_sub(open().count()).ok_or(Conflict)?;

        let fixed =
            self.terms.iter().filter_map(|&(var, factor)| Some(i128::from(factor * store.value(var)?))).sum();
        let mut reach = Reach { low: fixed, high: fixed };
        for (rank, &(_, factor)) in open().enumerate() {
            // The spare numbers are those between what the negative factors take and what the positive ones do.
            let rank = if factor < 0 { rank } else { rank + spare };
            reach.high += i128::from(factor) * numbers[rank];
            reach.low += i128::from(factor) * numbers[count - 1 - rank];
        }
        Ok(reach.meet(&plain_reach(&self.terms, store)))
    }
}

impl Rearranged {
    pub fn new(bundles: Vec<Bundle>, others: Vec<(Var, i64)>, allowed: RangeInclusive<i64>) -> Self {
        Self { bundles, others, allowed, backoff: Backoff::default() }
    }
}

impl Propagator for Rearranged {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Self { bundles, others, allowed, backoff } = self;
        backoff.run(store, |store| {
            let Reach { mut low, mut high } = plain_reach(others, store);
            for bundle in bundles.iter() {
                let reach = bundle.reach(store)?;
                low += reach.low;
                high += reach.high;
                store.spend(60 + 15 * bundle.terms.len());
            }

            // How far the sum may rise over its least, and fall under its greatest.
            let rise = i128::from(*allowed.end()) - low;
            let fall = high - i128::from(*allowed.start());
            if rise < 0 || fall < 0 {
                return Err(Conflict);
            }
            if rise.min(fall) >= high - low {
                return Ok(Status::Entailed);
            }
            for &(var, factor) in others.iter() {
                let steps = |room: i128| i64::try_from(room).unwrap_or(i64::MAX) / factor.abs();
                let (up, down) =
                    if factor > 0 { (steps(rise), steps(fall)) } else { (steps(fall), steps(rise)) };
                store.clamp(var, store.high(var).saturating_sub(down), store.low(var).saturating_add(up))?;
            }
            Ok(Status::Stable)
        })
    }

    fn is_harmless(&self, _: &Store) -> bool {
        true
    }
}
