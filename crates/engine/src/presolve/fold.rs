//! What a definition can reach, and simpler ways to say it.

use super::wide;
use crate::problem::{Definition, Linear, Problem, ValueSet};
use loshu_model::Interval;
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
    // A product of constants may saturate, and its bounds say so exactly.
    let is_constant = definition.operands().iter().all(|form| form.terms.is_empty());
    if is_constant && !matches!(definition, Definition::Product(..)) {
        return Interval::only(definition.value(&[])).into();
    }
    bounds(definition, problem).into()
}

fn bounds(definition: &Definition, problem: &Problem) -> Interval<i128> {
    let of = |form: &Linear| Interval::from(problem.bounds(form)).widened::<i128>();
    let zero = Interval::only(0);
    match definition {
        Definition::Product(a, b) => {
            let products = of(a).times(&of(b));
            if a == b { products.greater(zero) } else { products }
        }
        Definition::Quotient(a, b) => {
            let quotients = of(a).floor_quotients(&of(b)).unwrap_or(zero);
            if of(b).contains(&0) { quotients.hull(zero) } else { quotients }
        }
        Definition::Remainder(a, b) => {
            let dividend = of(a);
            let remainders = of(b).remainders();
            if dividend.low >= 0 {
                Interval { high: remainders.high.min(dividend.high), ..remainders }
            } else {
                remainders
            }
        }
        Definition::Abs(a) => of(a).sizes(),
        Definition::Min(items) => items.iter().map(of).reduce(Interval::lesser).unwrap_or(zero),
        Definition::Max(items) => items.iter().map(of).reduce(Interval::greater).unwrap_or(zero),
        Definition::Element { index, items } => {
            let (first, last) = problem.bounds(index);
            let at = |index: i64| index.clamp(0, items.len() as i64 - 1) as usize;
            items[at(first)..=at(last)].iter().map(of).reduce(Interval::hull).unwrap_or(zero)
        }
        Definition::Member(a, set) => {
            let (low, high) = problem.bounds(a);
            let is_sure = set.covers(low, high);
            let is_possible = !set.between(low, high).is_empty();
            Interval::new(is_sure, is_possible)
        }
        Definition::Has(..) => Interval::new(0, 1),
    }
}

/// The linear form that the definition has come down to, if it has.
pub fn as_linear(definition: &Definition, problem: &Problem) -> Option<Linear> {
    match definition {
        Definition::Product(a, b) => {
            let (scale, form) = match a.as_constant() {
                Some(scale) => (scale, b),
                None => (b.as_constant()?, a),
            };
            wide::narrow(&form.widened().times(scale.into()), problem).ok()
        }
        Definition::Abs(a) => match problem.bounds(a) {
            (0.., _) => Some(a.clone()),
            (_, ..=0) => Some(a.negated()),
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
    let has_other_forms = || operands.iter().any(|other| *other != form && !other.terms.is_empty());
    let (low, high) = problem.bounds(form);
    let allowed = match definition {
        Definition::Abs(_) => {
            let sizes = results.between(0, i64::MAX - 1);
            sizes.union(&sizes.negated())
        }
        Definition::Member(_, set) if results.single() == Some(1) => set.clone(),
        Definition::Member(_, set) if results.single() == Some(0) => set.complement(low, high),
        _ if high - low >= MOST_LISTED || has_other_forms() => return None,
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
        *allowed = allowed.shifted(-form.constant);
        form.constant = 0;
    }
    let common = form.common_factor();
    if common != 1 {
        form.divide_factors(&common);
        *allowed = allowed.divided(common);
    }
}
