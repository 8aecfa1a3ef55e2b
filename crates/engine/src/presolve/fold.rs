//! What a definition can reach, and simpler ways to say it.

use crate::problem::{Definition, Linear, Problem, ValueSet};
use rustc_hash::FxHashMap;

/// A form with at most this many values is tried on each of them.
const MOST_LISTED: i64 = 1 << 14;

/// What functions of one form allow, as found by trying each value. Rules of one shape share their list.
#[derive(Default)]
pub struct Listings {
    known: FxHashMap<Listing, ValueSet>,
    /// The values that have been tried since this was last taken.
    pub tried: usize,
}

/// The values in `low..=high` for which a function of variable 0 gives one of `results`.
#[derive(PartialEq, Eq, Hash)]
struct Listing {
    function: Definition,
    low: i64,
    high: i64,
    results: ValueSet,
}

impl Listings {
    fn of(&mut self, listing: Listing) -> ValueSet {
        let list = |Listing { function, low, high, results }: &Listing| {
            self.tried += (high - low) as usize;
            (*low..=*high).filter(|&value| results.contains(function.value(&[value]))).collect()
        };
        self.known.entry(listing).or_insert_with_key(list).clone()
    }
}

/// Bounds on the definition's value while its operands stay in their domains.
pub fn natural_range(definition: &Definition, problem: &Problem) -> (i128, i128) {
    let bounds = |form: &Linear| {
        let (low, high) = problem.bounds(form);
        (i128::from(low), i128::from(high))
    };
    if definition.operands().iter().all(|form| form.terms.is_empty())
        && !matches!(definition, Definition::Product(..))
    {
        let value = definition.value(&[]).into();
        return (value, value);
    }
    match definition {
        Definition::Product(a, b) => {
            let ((p, q), (r, s)) = (bounds(a), bounds(b));
            let (low, high) = hull([p * r, p * s, q * r, q * s]);
            (if a == b { low.max(0) } else { low }, high)
        }
        Definition::Quotient(a, b) => {
            let ((p, q), (r, s)) = (bounds(a), bounds(b));
            let divisors = [r, s, -1, 0, 1].into_iter().filter(|divisor| (r..=s).contains(divisor));
            let floor = |a: i128, b: i128| if b == 0 { 0 } else { (a * b.signum()).div_euclid(b.abs()) };
            hull(divisors.flat_map(|divisor| [floor(p, divisor), floor(q, divisor)]))
        }
        Definition::Remainder(a, b) => {
            let ((p, q), (r, s)) = (bounds(a), bounds(b));
            ((r + 1).min(0), if p >= 0 { (s - 1).min(q).max(0) } else { (s - 1).max(0) })
        }
        Definition::Abs(a) => {
            let (low, high) = bounds(a);
            (low.max(-high).max(0), high.max(-low))
        }
        Definition::Min(items) => {
            items.iter().map(bounds).fold((i128::MAX, i128::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)))
        }
        Definition::Max(items) => {
            items.iter().map(bounds).fold((i128::MIN, i128::MIN), |a, b| (a.0.max(b.0), a.1.max(b.1)))
        }
        Definition::Element { index, items } => {
            let (first, last) = problem.bounds(index);
            let at = |index: i64| index.clamp(0, items.len() as i64 - 1) as usize;
            hull(items[at(first)..=at(last)].iter().map(bounds).flat_map(|(low, high)| [low, high]))
        }
        Definition::Member(a, set) => {
            let (low, high) = problem.bounds(a);
            (set.covers(low, high).into(), (!set.between(low, high).is_empty()).into())
        }
        Definition::Has(..) => (0, 1),
    }
}

fn hull(values: impl IntoIterator<Item = i128>) -> (i128, i128) {
    values.into_iter().fold((i128::MAX, i128::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// The linear form that the definition has come down to, if it has.
pub fn as_linear(definition: &Definition, problem: &Problem) -> Option<Linear> {
    match definition {
        Definition::Product(a, b) => {
            let (scale, form) =
                a.as_constant().map(|scale| (scale, b)).or(b.as_constant().map(|scale| (scale, a)))?;
            let fits = super::wide::Wide::from(form).times(&scale.into());
            fits.narrow(problem).ok()
        }
        Definition::Abs(a) => match problem.bounds(a) {
            (0.., _) => Some(a.clone()),
            (_, ..=0) => Some(a.times(-1)),
            _ => None,
        },
        Definition::Min(items) | Definition::Max(items) if items.len() == 1 => Some(items[0].clone()),
        Definition::Element { index, items } => {
            Some(items[index.as_constant()?.clamp(0, items.len() as i64 - 1) as usize].clone())
        }
        _ => None,
    }
}

/// For a function of one form: that form, and the values of it for which the result is in `results`.
pub fn preimage(
    definition: &Definition,
    results: &ValueSet,
    problem: &Problem,
    listings: &mut Listings,
) -> Option<(Linear, ValueSet)> {
    let operands = definition.operands();
    let form = *operands.iter().find(|form| !form.terms.is_empty())?;
    let (low, high) = problem.bounds(form);
    let allowed = match definition {
        Definition::Abs(_) => {
            let sizes = results.between(0, i64::MAX - 1);
            sizes.union(&sizes.negated())
        }
        Definition::Member(_, set) if results.single() == Some(1) => set.clone(),
        Definition::Member(_, set) if results.single() == Some(0) => set.complement(low, high),
        _ if high - low >= MOST_LISTED
            || operands.iter().any(|other| *other != form && !other.terms.is_empty()) =>
        {
            return None;
        }
        _ => {
            let mut of_one_var = definition.clone();
            for operand in of_one_var.operands_mut().into_iter().filter(|operand| !operand.terms.is_empty()) {
                *operand = Linear::var(0);
            }
            listings.of(Listing { function: of_one_var, low, high, results: results.clone() })
        }
    };
    Some((form.clone(), allowed))
}

/// Rewrites a definition into the one of its equivalent forms that the rest of the engine expects.
pub fn canonical(definition: &mut Definition, problem: &Problem, listings: &mut Listings) {
    if let Definition::Has(..) = definition
        && let Some((form, set)) = preimage(definition, &ValueSet::only(1), problem, listings)
    {
        *definition = Definition::Member(form, set);
    }
    if let Definition::Member(form, set) = definition {
        canonical_test(form, set, problem);
    }
}

/// The same test with no constant, no common factor, a positive first factor and no unreachable end.
pub fn canonical_test(form: &mut Linear, allowed: &mut ValueSet, problem: &Problem) {
    let (low, high) = problem.bounds(form);
    if allowed.min() < low || allowed.max() > high {
        *allowed = allowed.between(low, high);
    }
    if form.constant != 0 {
        *allowed = allowed.shifted(-std::mem::take(&mut form.constant));
    }
    let common = form.common_factor();
    if common != 1 {
        form.terms.iter_mut().for_each(|(_, factor)| *factor /= common);
        *allowed = allowed.divided(common);
    }
}
