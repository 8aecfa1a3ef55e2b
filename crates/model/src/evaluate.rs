//! The exact value of an expression under a filling.
//!
//! One evaluator runs in two kinds of number. Machine integers go first, since batches check every
//! solution against the model, and fractions would cost more than the search. If a number on the way
//! does not fit, the whole expression is worked out again in fractions.

use crate::number::{floor_div_mod, is_prime, is_square, power, whole};
use crate::{Arithmetic, CellId, Comparison, Expr, ExprId, Exprs, Int, Partition, Rational, Whole};

impl Exprs {
    /// The value of `id` when cell `i` holds `filling[i]`; `None` where it is undefined.
    pub fn value(&self, id: ExprId, filling: &[Int]) -> Option<Rational> {
        match self.in_machine_integers(filling).value(id) {
            Ok(value) => Some(value.into()),
            Err(NoValue::Undefined) => None,
            Err(NoValue::DoesNotFit) => self.in_fractions(filling).value(id).ok(),
        }
    }

    /// Whether the condition `id` holds when cell `i` holds `filling[i]`.
    pub fn holds(&self, id: ExprId, filling: &[Int]) -> bool {
        match self.in_machine_integers(filling).holds(id) {
            Ok(truth) => truth,
            Err(_) => self.in_fractions(filling).holds(id) == Ok(true),
        }
    }

    /// The same, for a caller with many conditions who has turned all of `filling` into `words`.
    pub(crate) fn holds_for_words(&self, id: ExprId, words: &[i64], filling: &[Int]) -> bool {
        let evaluator = Evaluator { exprs: self, cell: |cell: CellId| Some(words[cell.index()]) };
        match evaluator.holds(id) {
            Ok(truth) => truth,
            Err(_) => self.in_fractions(filling).holds(id) == Ok(true),
        }
    }

    fn in_machine_integers(&self, filling: &[Int]) -> Evaluator<'_, impl Fn(CellId) -> Option<i64>> {
        Evaluator { exprs: self, cell: |cell: CellId| i64::from_int(&filling[cell.index()]) }
    }

    fn in_fractions(&self, filling: &[Int]) -> Evaluator<'_, impl Fn(CellId) -> Option<Rational>> {
        Evaluator { exprs: self, cell: |cell: CellId| Some(filling[cell.index()].clone().into()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NoValue {
    Undefined,
    /// It, or a number on the way to it, is a fraction or too large for a machine integer.
    DoesNotFit,
}

use NoValue::{DoesNotFit, Undefined};

type Outcome<T> = Result<T, NoValue>;

/// A kind of number that the evaluator runs in.
trait Value: Arithmetic + From<u32> + Into<Rational> {
    fn from_rational(value: &Rational) -> Outcome<Self>;
    fn from_integer(value: Int) -> Outcome<Self>;
    /// `None` unless it is whole.
    fn to_integer(&self) -> Option<Int>;
    fn power(&self, exponent: &Int) -> Outcome<Self>;
    /// The bit that stands for it in a set of small numbers, if it has one.
    fn bit(&self) -> Option<u64>;
}

impl Value for i64 {
    fn from_rational(value: &Rational) -> Outcome<Self> {
        Self::from_fraction(value).ok_or(DoesNotFit)
    }

    fn from_integer(value: Int) -> Outcome<Self> {
        Self::from_int(&value).ok_or(DoesNotFit)
    }

    fn to_integer(&self) -> Option<Int> {
        Some((*self).into())
    }

    fn power(&self, exponent: &Int) -> Outcome<Self> {
        let exponent = u32::try_from(exponent).map_err(|_| DoesNotFit)?;
        self.checked_pow(exponent).ok_or(DoesNotFit)
    }

    #[inline(always)]
    fn bit(&self) -> Option<u64> {
        if (0..64).contains(self) { Some(1 << self) } else { None }
    }
}

impl Value for Rational {
    fn from_rational(value: &Rational) -> Outcome<Self> {
        Ok(value.clone())
    }

    fn from_integer(value: Int) -> Outcome<Self> {
        Ok(value.into())
    }

    fn to_integer(&self) -> Option<Int> {
        whole(self).cloned()
    }

    fn power(&self, exponent: &Int) -> Outcome<Self> {
        power(self, exponent).ok_or(Undefined)
    }

    fn bit(&self) -> Option<u64> {
        None
    }
}

struct Evaluator<'a, F> {
    exprs: &'a Exprs,
    /// A cell's value; `None` if it does not fit.
    cell: F,
}

impl<N: Value, F: Fn(CellId) -> Option<N>> Evaluator<'_, F> {
    /// Most operands are cells, which are spared a call.
    #[inline(always)]
    fn value(&self, id: ExprId) -> Outcome<N> {
        match &self.exprs[id] {
            Expr::Cell(cell) => (self.cell)(*cell).ok_or(DoesNotFit),
            _ => self.compound_value(id),
        }
    }

    fn compound_value(&self, id: ExprId) -> Outcome<N> {
        match &self.exprs[id] {
            Expr::Constant(constant) => N::from_rational(constant),
            Expr::Negate(a) => self.value(*a)?.try_negated().ok_or(DoesNotFit),
            Expr::Sum(items) => self.fold(items, N::ZERO, |sum, item| sum.try_plus(&item)),
            Expr::Product(items) => self.fold(items, N::ONE, |product, item| product.try_times(&item)),
            Expr::Numeral { base, digits } => {
                let base = N::from(*base);
                self.fold(digits, N::ZERO, |higher, digit| higher.try_times(&base)?.try_plus(&digit))
            }
            Expr::Divide(a, b) => self.fraction(*a, *b),
            Expr::FloorDivide(a, b) => {
                let (quotient, _) = self.floor_div_mod(*a, *b)?;
                N::from_integer(quotient)
            }
            Expr::Modulo(a, b) => {
                let (_, remainder) = self.floor_div_mod(*a, *b)?;
                N::from_integer(remainder)
            }
            Expr::Power(base, exponent) => self.value(*base)?.power(&self.integer(*exponent)?),
            Expr::Abs(a) => {
                let value = self.value(*a)?;
                if value < N::ZERO { value.try_negated().ok_or(DoesNotFit) } else { Ok(value) }
            }
            Expr::Min(items) => self.extreme(items, N::min),
            Expr::Max(items) => self.extreme(items, N::max),
            Expr::Element { index, items } => {
                let place = usize::try_from(self.integer(*index)? - 1).map_err(|_| Undefined)?;
                self.value(*items.get(place).ok_or(Undefined)?)
            }
            Expr::If { condition, then, otherwise } => {
                let branch = if self.holds(*condition)? { then } else { otherwise };
                self.value(*branch)
            }
            _ => Ok(if self.holds(id)? { N::ONE } else { N::ZERO }),
        }
    }

    /// A test of an undefined number is false, so this is never `Undefined`.
    fn holds(&self, id: ExprId) -> Outcome<bool> {
        match self.test(id) {
            Err(Undefined) => Ok(false),
            outcome => outcome,
        }
    }

    fn test(&self, id: ExprId) -> Outcome<bool> {
        Ok(match &self.exprs[id] {
            Expr::Truth(truth) => *truth,
            Expr::Compare(comparison, a, b) => comparison.holds(&self.value(*a)?, &self.value(*b)?),
            Expr::In(a, set) => set.contains(&self.integer(*a)?),
            Expr::Not(a) => !self.holds(*a)?,
            Expr::And(items) => !self.any_is(false, items)?,
            Expr::Or(items) => self.any_is(true, items)?,
            Expr::Distinct(items) => self.all_differ(items)?,
            Expr::Same(items) => self.values(items)?.windows(2).all(|pair| pair[0] == pair[1]),
            Expr::Consecutive(items) => self.are_consecutive(items)?,
            Expr::Prime(a) => is_prime(&self.integer(*a)?),
            Expr::Square(a) => is_square(&self.integer(*a)?),
            Expr::Connected { inside, edges } => {
                let inside: Vec<bool> = inside.iter().map(|id| self.holds(*id)).collect::<Outcome<_>>()?;
                is_one_piece(&inside, edges)
            }
            // An `If` or an `Element` of conditions.
            _ => !self.value(id)?.is_zero(),
        })
    }

    /// Undefined unless the value is whole.
    fn integer(&self, id: ExprId) -> Outcome<Int> {
        self.value(id)?.to_integer().ok_or(Undefined)
    }

    fn values(&self, items: &[ExprId]) -> Outcome<Vec<N>> {
        items.iter().map(|item| self.value(*item)).collect()
    }

    /// `combine` gives `None` for a result that does not fit.
    #[inline(always)]
    fn fold(&self, items: &[ExprId], start: N, combine: impl Fn(N, N) -> Option<N>) -> Outcome<N> {
        let mut so_far = start;
        for item in items {
            so_far = combine(so_far, self.value(*item)?).ok_or(DoesNotFit)?;
        }
        Ok(so_far)
    }

    fn extreme(&self, items: &[ExprId], pick: impl Fn(N, N) -> N) -> Outcome<N> {
        let (first, others) = items.split_first().ok_or(Undefined)?;
        self.fold(others, self.value(*first)?, |a, b| Some(pick(a, b)))
    }

    fn fraction(&self, dividend: ExprId, divisor: ExprId) -> Outcome<N> {
        let dividend: Rational = self.value(dividend)?.into();
        let divisor: Rational = self.value(divisor)?.into();
        if divisor.is_zero() {
            return Err(Undefined);
        }
        N::from_rational(&(dividend / divisor))
    }

    fn floor_div_mod(&self, dividend: ExprId, divisor: ExprId) -> Outcome<(Int, Int)> {
        floor_div_mod(&self.integer(dividend)?, &self.integer(divisor)?).ok_or(Undefined)
    }

    fn any_is(&self, truth: bool, conditions: &[ExprId]) -> Outcome<bool> {
        for condition in conditions {
            if self.holds(*condition)? == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn all_differ(&self, items: &[ExprId]) -> Outcome<bool> {
        if let Some(different) = self.count_different_small_cells(items) {
            return Ok(different == items.len());
        }
        let mut values = self.values(items)?;
        values.sort_unstable();
        Ok(values.windows(2).all(|pair| pair[0] != pair[1]))
    }

    /// A short cut for the commonest `distinct`; `None` unless each item is a cell with a small number.
    #[inline(always)]
    fn count_different_small_cells(&self, items: &[ExprId]) -> Option<usize> {
        let mut seen = 0u64;
        for item in items {
            let Expr::Cell(cell) = self.exprs[*item] else { return None };
            seen |= (self.cell)(cell)?.bit()?;
        }
        Some(seen.count_ones() as usize)
    }

    fn are_consecutive(&self, items: &[ExprId]) -> Outcome<bool> {
        let mut values: Vec<Int> = items.iter().map(|item| self.integer(*item)).collect::<Outcome<_>>()?;
        values.sort();
        Ok(values.windows(2).all(|pair| &pair[0] + 1 == pair[1]))
    }
}

impl Comparison {
    /// Whether `left` compares so with `right`.
    #[inline]
    pub fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
        }
    }
}

/// Whether the places marked in `inside` form one piece, or none, through `edges`.
pub fn is_one_piece(inside: &[bool], edges: &[(usize, usize)]) -> bool {
    let mut partition = Partition::new(inside.len());
    for &(a, b) in edges {
        if inside[a] && inside[b] {
            partition.join(a, b);
        }
    }
    let pieces = (0..inside.len()).filter(|&place| inside[place] && partition.root(place) == place);
    pieces.count() <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_integers_agree_with_fractions_at_their_limits() {
        let mut exprs = Exprs::default();
        let [x, y] = [0, 1].map(|cell| exprs.add(Expr::Cell(CellId(cell))));
        let three = exprs.integer(3);
        let ids = [
            Expr::Negate(x),
            Expr::Abs(x),
            Expr::Sum(vec![x, y]),
            Expr::Product(vec![x, y]),
            Expr::Numeral { base: 10, digits: vec![x, y] },
            Expr::Divide(x, y),
            Expr::FloorDivide(x, y),
            Expr::Modulo(x, y),
            Expr::Power(x, three),
            Expr::Element { index: x, items: vec![y] },
            Expr::Distinct(vec![x, y, three]),
            Expr::Consecutive(vec![x, y]),
        ]
        .map(|expr| exprs.add(expr));

        let edges = [i64::MIN, -1, 0, 3, 63, i64::MAX].map(Int::from);
        let numbers: Vec<Int> = edges.iter().flat_map(|edge| [edge - 1, edge.clone(), edge + 1]).collect();
        for filling in numbers.iter().flat_map(|a| numbers.iter().map(move |b| [a.clone(), b.clone()])) {
            for id in ids {
                let exact = exprs.in_fractions(&filling).value(id).ok();
                assert_eq!(exprs.value(id, &filling), exact, "{:?} on {filling:?}", exprs[id]);
            }
        }
    }
}
