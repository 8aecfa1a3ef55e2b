//! Sums of cells in machine integers, and the range that their empty cells can still reach.

use loshu_model::number::whole;
use loshu_model::{ExprId, Int, Model, Rational};
use std::cmp::Reverse;

/// With no value over this size, and factors that add up to no more, a sum stays within an `i128`.
const LARGEST: i128 = 1 << 61;

/// The value, if it is small enough for a [`Sum`].
pub(super) fn small(value: &Int) -> Option<i128> {
    i128::try_from(value).ok().filter(|value| (-LARGEST..=LARGEST).contains(value))
}

/// `constant + Σ factor × cell`, with the largest factors first.
#[derive(Clone)]
pub(super) struct Sum {
    pub terms: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Sum {
    /// `a - b`, if that is a sum.
    pub fn of_difference(model: &Model, a: ExprId, b: ExprId) -> Option<Self> {
        let form = model.exprs.linear_difference(a, b, &|_| None)?;
        let term = |&(cell, ref factor): &(usize, Rational)| {
            let (low, high) = model.cells[cell].domain.bounds()?;
            small(low).and(small(high)).and(small(whole(factor)?)).map(|factor| (cell, factor))
        };
        let mut terms: Vec<_> = form.terms.iter().map(term).collect::<Option<_>>()?;
        let constant = i128::try_from(whole(&form.constant)?).ok()?;
        terms.sort_by_key(|term| Reverse(term.1.abs()));
        let factors: i128 = terms.iter().map(|term| term.1.abs()).sum();
        let fits = factors <= LARGEST && constant.unsigned_abs() <= 1 << 122;
        fits.then_some(Self { terms, constant })
    }
}

/// The pool's numbers, with how many copies of each are still free.
#[derive(Default)]
pub(super) struct Stock {
    pub numbers: Vec<Int>,
    /// The same, for sums. Those that are not small stand at the limit, which keeps every bound true.
    pub small: Vec<i128>,
    pub left: Vec<u32>,
}

impl Stock {
    pub fn of(model: &Model) -> Self {
        let entries = model.pool.iter().flat_map(|pool| &pool.entries);
        let (numbers, left): (Vec<Int>, _) = entries.cloned().unzip();
        let clamped = |number: &Int| {
            small(number).unwrap_or(if *number < Int::ZERO { -LARGEST - 1 } else { LARGEST + 1 })
        };
        Self { small: numbers.iter().map(clamped).collect(), numbers, left }
    }

    /// The least and the greatest that cells can add up to, given their factors of one sign, largest first.
    pub fn reach(&self, factors: impl Iterator<Item = i128> + Clone) -> (i128, i128) {
        let free = || {
            self.small.iter().zip(&self.left).flat_map(|(&it, &left)| std::iter::repeat_n(it, left as usize))
        };
        let with_least: i128 = factors.clone().zip(free()).map(|(factor, number)| factor * number).sum();
        let with_greatest: i128 = factors.zip(free().rev()).map(|(factor, number)| factor * number).sum();
        (with_least.min(with_greatest), with_least.max(with_greatest))
    }
}
