//! `result` is a function of one or two variables: by bounds, then value by value once few are left.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Outcome, Store};
use crate::problem::{Property, Var, floor_div_mod};
use loshu_model::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Product,
    Quotient,
    Remainder,
    Abs,
    Has(Property),
}

/// For a function of one variable, `y` is `x`.
#[derive(Clone)]
pub struct Arithmetic {
    pub operation: Operation,
    pub x: Var,
    pub y: Var,
    pub result: Var,
}

type Bounds = Interval<i64>;

fn bounds(var: Var, store: &Store) -> Bounds {
    store.bounds(var).into()
}

/// The narrowest that hold all of `values`.
fn around(values: impl IntoIterator<Item = i64>) -> Bounds {
    let empty = Bounds { low: i64::MAX, high: i64::MIN };
    values.into_iter().map(Bounds::only).fold(empty, Bounds::hull)
}

/// Bounds on the whole square roots, none of them negative.
fn roots(Bounds { low, high }: Bounds) -> Bounds {
    Bounds { low: if low > 0 { (low - 1).isqrt() + 1 } else { 0 }, high: high.max(0).isqrt() }
}

/// The ends of the negative part and of the positive part.
fn nonzero_ends(bounds: Bounds) -> impl Iterator<Item = i64> {
    [bounds.low, bounds.high, -1, 1].into_iter().filter(move |end| *end != 0 && bounds.contains(end))
}

/// Keeps the values of `var` that have one of these magnitudes, as far as bounds can.
fn clamp_magnitude(store: &mut Store, var: Var, magnitudes: Bounds) -> Outcome {
    let Bounds { low: least, high: most } = magnitudes;
    store.clamp(var, -most, most)?;
    let (low, high) = store.bounds(var);
    if low > -least {
        store.clamp(var, least, high)
    } else if high < least {
        store.clamp(var, low, -least)
    } else {
        Ok(())
    }
}

/// Narrows `factor`, given that `factor × other = product`.
fn divide_out(store: &mut Store, factor: Var, other: Var, product: Var) -> Outcome {
    if store.contains(other, 0) && store.contains(product, 0) {
        return Ok(());
    }
    let mut least = i64::MAX;
    let mut most = i64::MIN;
    for divisor in nonzero_ends(bounds(other, store)) {
        for dividend in [store.low(product), store.high(product)] {
            let (floor, remainder) = floor_div_mod(dividend, divisor);
            let ceiling = if remainder == 0 { floor } else { floor + 1 };
            least = least.min(ceiling);
            most = most.max(floor);
        }
    }
    store.clamp(factor, least, most)
}

fn quotient(dividend: i64, divisor: i64) -> i64 {
    let (quotient, _) = floor_div_mod(dividend, divisor);
    quotient
}

fn remainder(dividend: i64, divisor: i64) -> i64 {
    let (_, remainder) = floor_div_mod(dividend, divisor);
    remainder
}

impl Arithmetic {
    fn apply(&self, x: i64, y: i64) -> i64 {
        match self.operation {
            Operation::Product => x.saturating_mul(y),
            Operation::Quotient => quotient(x, y),
            Operation::Remainder => remainder(x, y),
            Operation::Abs => x.abs(),
            Operation::Has(property) => property.holds(x).into(),
        }
    }

    /// Bounds on what the function can come to. A product that overflows saturates, outside every domain.
    fn reach(&self, store: &Store) -> Bounds {
        let x = bounds(self.x, store);
        let y = bounds(self.y, store);
        let at_ends_of_x = |y: i64| [x.low, x.high].map(|x| self.apply(x, y));
        match self.operation {
            Operation::Product if self.x == self.y => {
                let Bounds { low, high } = x.sizes();
                Bounds { low: low.saturating_mul(low), high: high.saturating_mul(high) }
            }
            Operation::Product => around([y.low, y.high].into_iter().flat_map(at_ends_of_x)),
            Operation::Quotient => {
                let by_zero = if y.contains(&0) { Some(0) } else { None };
                around(nonzero_ends(y).flat_map(at_ends_of_x).chain(by_zero))
            }
            // Between two multiples of the divisor, the remainder rises with the dividend.
            Operation::Remainder if y.low == y.high && quotient(x.low, y.low) == quotient(x.high, y.low) => {
                around(at_ends_of_x(y.low))
            }
            Operation::Remainder => {
                let any = y.remainders();
                if x.low >= 0 { Bounds { high: any.high.min(x.high), ..any } } else { any }
            }
            Operation::Abs => x.sizes(),
            Operation::Has(_) => Bounds { low: 0, high: 1 },
        }
    }

    /// Narrows the operands by the bounds of the result.
    fn narrow_operands(&self, store: &mut Store) -> Outcome {
        let Self { x, y, result, .. } = *self;
        let results = bounds(result, store);
        match self.operation {
            Operation::Product if x == y => clamp_magnitude(store, x, roots(results)),
            Operation::Product => {
                divide_out(store, x, y, result)?;
                divide_out(store, y, x, result)
            }
            Operation::Quotient if store.low(y) > 0 => self.narrow_by_quotient(store, results),
            Operation::Remainder if store.low(y) > 0 => self.narrow_by_remainder(store, results),
            Operation::Abs => clamp_magnitude(store, x, results),
            Operation::Has(Property::Square) if results.low == 1 => {
                let Bounds { low, high } = roots(bounds(x, store));
                store.clamp(x, low * low, high * high)
            }
            Operation::Has(Property::Prime) if results.low == 1 => store.clamp(x, 2, i64::MAX),
            _ => Ok(()),
        }
    }

    /// For a positive y, `low × y <= x < (high + 1) × y`.
    fn narrow_by_quotient(&self, store: &mut Store, Bounds { low, high }: Bounds) -> Outcome {
        let Self { x, y, .. } = *self;
        let y_times = |by: i64| around([store.low(y), store.high(y)].map(|end| end.saturating_mul(by)));
        store.clamp(x, y_times(low).low, y_times(high + 1).high.saturating_sub(1))?;
        let least = if high >= 0 { store.low(x).max(0) / (high + 1) + 1 } else { 1 };
        let most = if low > 0 { store.high(x) / low } else { i64::MAX };
        store.clamp(y, least, most)
    }

    /// For a positive y.
    fn narrow_by_remainder(&self, store: &mut Store, Bounds { low, high }: Bounds) -> Outcome {
        let Self { x, y, result, .. } = *self;
        store.clamp(y, low + 1, i64::MAX)?;
        let Some(divisor) = store.value(y) else { return Ok(()) };
        if low < 0 {
            return Ok(());
        }
        // Moves each bound of x on to the nearest number with a possible remainder.
        let first = store.low(x).rem_euclid(divisor);
        let last = store.high(x).rem_euclid(divisor);
        let rise = store.at_least(result, first).unwrap_or(divisor + low) - first;
        let fall = last - if last < low { high - divisor } else { last.min(high) };
        store.clamp(x, store.low(x) + rise, store.high(x) - fall)
    }

    /// Keeps the values that occur in some combination.
    fn try_all(&self, store: &mut Store) -> Outcome<Status> {
        let Self { x, y, result, .. } = *self;
        for var in [x, y, result] {
            store.clear_marks(var);
        }
        let mut next_x = Some(store.low(x));
        while let Some(a) = next_x {
            next_x = store.at_least(x, a + 1);
            let mut next_y = Some(if x == y { a } else { store.low(y) });
            while let Some(b) = next_y {
                next_y = if x == y { None } else { store.at_least(y, b + 1) };
                let value = self.apply(a, b);
                if store.contains(result, value) {
                    store.mark(x, a);
                    store.mark(y, b);
                    store.mark(result, value);
                }
            }
        }
        for var in [x, y, result] {
            store.keep_marked(var)?;
        }

        let is_exact = |var: Var| store.size(var) == 1 || store.is_narrow(var);
        let one_open = x == y || store.size(x) == 1 || store.size(y) == 1;
        let entailed = store.size(result) == 1 && one_open && is_exact(x) && is_exact(y);
        Ok(if entailed { Status::Entailed } else { Status::Stable })
    }

    fn work_of_trying_all(&self, store: &Store) -> u64 {
        let values_of_y = if self.x == self.y { 1 } else { store.size(self.y) };
        let work_a_try = if self.operation == Operation::Has(Property::Prime) { 600 } else { 10 };
        store.size(self.x).saturating_mul(values_of_y).saturating_mul(work_a_try)
    }
}

impl Propagator for Arithmetic {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        const MOST_WORK: u64 = 2500;
        store.spend(60);
        let Bounds { low, high } = self.reach(store);
        store.clamp(self.result, low, high)?;
        if low == high {
            return Ok(Status::Entailed);
        }
        self.narrow_operands(store)?;

        let work = self.work_of_trying_all(store);
        if work > MOST_WORK {
            return Ok(Status::Unstable);
        }
        store.spend(work as usize);
        self.try_all(store)
    }

    fn is_harmless(&self, store: &Store) -> bool {
        let Bounds { low, high } = self.reach(store);
        store.covers(self.result, low, high)
    }
}
