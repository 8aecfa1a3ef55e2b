//! The meaning of each kind of expression, written as plainly as it can be.

use crate::number::Number::{self, Small};
use loshu_model::{Comparison, Domain, Expr, ExprId, Exprs};

/// Expressions under one filling.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub exprs: &'a Exprs,
    pub filling: &'a [Number],
}

impl Evaluator<'_> {
    pub fn holds(self, id: ExprId) -> bool {
        self.value(id).is_some_and(|value| value != Small(0))
    }

    /// `None` where the value is undefined.
    pub fn value(self, id: ExprId) -> Option<Number> {
        match &self.exprs[id] {
            Expr::Constant(constant) => Some(constant.into()),
            Expr::Cell(cell) => Some(self.filling[cell.index()].clone()),
            Expr::Negate(a) => Some(self.value(*a)?.negated()),
            Expr::Sum(items) => self.fold(items, 0, |sum, item| sum.plus(item)),
            Expr::Product(items) => self.fold(items, 1, |product, item| product.times(item)),
            Expr::Divide(a, b) => self.value(*a)?.over(&self.value(*b)?),
            Expr::FloorDivide(a, b) => self.whole(*a)?.floor_over(&self.whole(*b)?),
            Expr::Modulo(a, b) => self.whole(*a)?.modulo(&self.whole(*b)?),
            Expr::Power(a, b) => self.value(*a)?.power(&self.whole(*b)?),
            Expr::Abs(a) => self.value(*a).map(|value| value.negated().max(value)),
            Expr::Min(items) => self.values(items)?.into_iter().min(),
            Expr::Max(items) => self.values(items)?.into_iter().max(),
            Expr::Numeral { base, digits } => {
                self.fold(digits, 0, |high, digit| high.times(&Small((*base).into())).plus(digit))
            }
            Expr::Element { index, items } => {
                let index = self.value(*index)?;
                let (_, item) = (1..).zip(items).find(|(place, _)| Small(*place) == index)?;
                self.value(*item)
            }
            Expr::If { condition, then, .. } if self.holds(*condition) => self.value(*then),
            Expr::If { otherwise, .. } => self.value(*otherwise),

            Expr::Truth(truth) => verdict(*truth),
            Expr::Compare(comparison, a, b) => verdict(self.compares(*comparison, *a, *b)),
            Expr::Not(a) => verdict(!self.holds(*a)),
            Expr::And(items) => verdict(items.iter().all(|item| self.holds(*item))),
            Expr::Or(items) => verdict(items.iter().any(|item| self.holds(*item))),
            Expr::Connected { inside, edges } => verdict(self.is_connected(inside, edges)),

            // A test of anything undefined is false.
            Expr::In(a, set) => verdict(self.whole(*a).is_some_and(|value| is_in(&value, set))),
            Expr::Distinct(items) => verdict(self.different_values(items) == Some(items.len())),
            Expr::Same(items) => verdict(self.different_values(items).is_some_and(|count| count <= 1)),
            Expr::Consecutive(items) => verdict(self.values(items).is_some_and(|all| are_consecutive(&all))),
            Expr::Prime(a) => verdict(self.whole(*a).is_some_and(|value| value.is_prime())),
            Expr::Square(a) => verdict(self.whole(*a).is_some_and(|value| value.is_square())),
        }
    }

    pub fn compares(self, comparison: Comparison, a: ExprId, b: ExprId) -> bool {
        self.value(a).zip(self.value(b)).is_some_and(|(a, b)| match comparison {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
        })
    }

    fn whole(self, id: ExprId) -> Option<Number> {
        self.value(id).filter(Number::is_whole)
    }

    fn values(self, items: &[ExprId]) -> Option<Vec<Number>> {
        items.iter().map(|item| self.value(*item)).collect()
    }

    fn fold(self, items: &[ExprId], start: i64, step: impl Fn(&Number, &Number) -> Number) -> Option<Number> {
        items.iter().try_fold(Small(start), |so_far, item| Some(step(&so_far, &self.value(*item)?)))
    }

    fn different_values(self, items: &[ExprId]) -> Option<usize> {
        let values = self.values(items)?;
        Some((0..values.len()).filter(|&at| !values[..at].contains(&values[at])).count())
    }

    /// Floods from one marked place, and sees whether any is left dry.
    fn is_connected(self, inside: &[ExprId], edges: &[(usize, usize)]) -> bool {
        let mut dry: Vec<usize> = (0..inside.len()).filter(|&place| self.holds(inside[place])).collect();
        let mut wet: Vec<usize> = dry.pop().into_iter().collect();
        while let Some(from) = wet.pop() {
            wet.extend(dry.extract_if(.., |to| edges.contains(&(from, *to)) || edges.contains(&(*to, from))));
        }
        dry.is_empty()
    }
}

/// A condition's value, which is never undefined.
fn verdict(holds: bool) -> Option<Number> {
    Some(Small(holds.into()))
}

fn is_in(value: &Number, set: &Domain) -> bool {
    set.ranges().iter().any(|(low, high)| (Number::from(low)..=Number::from(high)).contains(value))
}

fn are_consecutive(values: &[Number]) -> bool {
    let Some(least) = values.iter().min() else { return true };
    least.is_whole() && (0..values.len()).all(|step| values.contains(&least.plus(&Small(step as i64))))
}
