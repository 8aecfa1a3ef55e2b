//! Sums of cells in machine integers, and the range that their empty cells can still reach.

use loshu_model::{ExprId, Int, Interval, Linear, Model, Whole};

/// With no value over this size, and factors that add up to no more, a sum stays within an `i128`.
const LARGEST: i128 = 1 << 61;

/// The value, if it is small enough for a sum.
pub fn small(value: &Int) -> Option<i128> {
    i128::from_int(value).filter(|value| (-LARGEST..=LARGEST).contains(value))
}

/// The least and the greatest value of a cell, if both are small.
pub fn small_range(model: &Model, cell: usize) -> Option<Interval<i128>> {
    let (low, high) = model.cells[cell].domain.bounds()?;
    Some(Interval { low: small(low)?, high: small(high)? })
}

/// `a - b`, if that is a sum of cells with small numbers.
pub fn difference(model: &Model, a: ExprId, b: ExprId) -> Option<Linear<i128>> {
    let sum = model.exprs.linear_difference(a, b, &|_| None)?.converted(i128::from_fraction)?;
    let mut factors = 0u128;
    for &(cell, factor) in &sum.terms {
        small_range(model, cell)?;
        factors = factors.checked_add(factor.unsigned_abs())?;
    }
    let largest = LARGEST.unsigned_abs();
    let fits = factors <= largest && sum.constant.unsigned_abs() <= largest * largest;
    if fits { Some(sum) } else { None }
}

/// The pool's numbers, with how many copies of each are still free. An *entry* is an index into these lists.
pub struct Stock {
    pub numbers: Vec<Int>,
    /// The same, for sums. Those that are not small stand at the limit, which keeps every bound true.
    small: Vec<i128>,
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

    /// The entry of a number, if a copy of it is free.
    pub fn free_entry(&self, number: &Int) -> Option<usize> {
        self.numbers.binary_search(number).ok().filter(|&entry| self.left[entry] > 0)
    }

    /// The least and the greatest that cells can add up to, given their factors of one sign, largest first.
    pub fn reach(&self, factors: impl Iterator<Item = i128> + Clone) -> Interval<i128> {
        let entries = self.small.iter().zip(&self.left);
        let free = entries.flat_map(|(&number, &left)| std::iter::repeat_n(number, left as usize));
        let with_least = factors.clone().zip(free.clone()).map(|(factor, number)| factor * number).sum();
        let with_greatest = factors.zip(free.rev()).map(|(factor, number)| factor * number).sum();
        Interval::between(with_least, with_greatest)
    }
}
