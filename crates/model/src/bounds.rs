//! Bounds on an expression, from bounds on its operands.

use crate::{Expr, ExprId, Interval, Whole};

impl Expr {
    /// An interval that holds its value wherever it has one, given such an interval `of` each operand.
    /// `None` if there is no rule for it, an operand has none, or an end does not fit.
    ///
    /// This is one step. The caller walks the expression, since it knows what a cell may hold, what
    /// a walk may cost, and which operations it wants to look into. A condition is just 0 or 1. The bounds
    /// given for the condition of an `If` must hold 0 unless it is sure to be defined.
    #[inline]
    pub fn bounds<N: Whole>(&self, of: impl Fn(ExprId) -> Option<Interval<N>>) -> Option<Interval<N>> {
        let positive = |id: ExprId| of(id).filter(|divisor| divisor.low > N::ZERO);
        match self {
            Self::Constant(value) => match N::from_fraction(value) {
                Some(whole) => Some(Interval::only(whole)),
                None => Interval::from_ints(&value.floor(), &value.ceil()),
            },
            Self::Cell(_) => None,
            Self::Negate(a) => of(*a)?.try_negated(),
            Self::Abs(a) => of(*a)?.try_sizes(),
            Self::Sum(items) => {
                items.iter().try_fold(Interval::only(N::ZERO), |sum, item| sum.try_plus(&of(*item)?))
            }
            Self::Product(items) => {
                items.iter().try_fold(Interval::only(N::ONE), |product, item| product.try_times(&of(*item)?))
            }
            Self::Numeral { base, digits } => {
                let base = N::from_int(&(*base).into())?;
                let mut numeral = Interval::only(N::ZERO);
                for digit in digits {
                    numeral = numeral.try_scaled(&base)?.try_plus(&of(*digit)?)?;
                }
                Some(numeral)
            }
            Self::Divide(a, b) => {
                let dividend = of(*a)?;
                let divisor = positive(*b)?;
                let rounded_down = dividend.floor_quotients(&divisor)?;
                let rounded_up = dividend.try_negated()?.floor_quotients(&divisor)?.try_negated()?;
                Some(rounded_down.hull(rounded_up))
            }
            Self::FloorDivide(a, b) => of(*a)?.floor_quotients(&positive(*b)?),
            Self::Modulo(_, b) => Some(of(*b).filter(|divisor| divisor.low >= N::ZERO)?.remainders()),
            Self::Power(base, exponent) => of(*base)?.powers(&of(*exponent)?),
            Self::Min(items) => combined(items, of, Interval::lesser),
            Self::Max(items) => combined(items, of, Interval::greater),
            Self::Element { items, .. } => combined(items, of, Interval::hull),
            Self::If { condition, then, otherwise } => {
                let truth = of(*condition)?;
                if truth == Interval::only(N::ONE) {
                    of(*then)
                } else if truth == Interval::only(N::ZERO) {
                    of(*otherwise)
                } else {
                    Some(of(*then)?.hull(of(*otherwise)?))
                }
            }
            _ => Some(Interval { low: N::ZERO, high: N::ONE }),
        }
    }
}

/// `None` if there are no items, or one has no bounds.
fn combined<N>(
    items: &[ExprId],
    of: impl Fn(ExprId) -> Option<Interval<N>>,
    combine: impl Fn(Interval<N>, Interval<N>) -> Interval<N>,
) -> Option<Interval<N>> {
    let (first, others) = items.split_first()?;
    others.iter().try_fold(of(*first)?, |so_far, item| Some(combine(so_far, of(*item)?)))
}

#[cfg(test)]
mod tests {
    use crate::{CellId, Comparison, Expr, Exprs, Int, Interval, Rational};

    /// Every interval within `-3..=3`.
    fn intervals() -> impl Iterator<Item = Interval<i64>> {
        (-3..=3).flat_map(|low| (low..=3).map(move |high| Interval { low, high }))
    }

    fn fillings(a: Interval<i64>, b: Interval<i64>) -> impl Iterator<Item = [Int; 2]> {
        (a.low..=a.high).flat_map(move |x| (b.low..=b.high).map(move |y| [x.into(), y.into()]))
    }

    #[test]
    fn bounds_hold_every_value() {
        let mut exprs = Exprs::default();
        let [x, y] = [0, 1].map(|cell| exprs.add(Expr::Cell(CellId(cell))));
        for expr in [
            Expr::Constant(Rational::from(-7) / Rational::from(2)),
            Expr::Negate(x),
            Expr::Abs(x),
            Expr::Sum(vec![x, y]),
            Expr::Product(vec![x, y]),
            Expr::Numeral { base: 10, digits: vec![x, y] },
            Expr::Divide(x, y),
            Expr::FloorDivide(x, y),
            Expr::Modulo(x, y),
            Expr::Power(x, y),
            Expr::Min(vec![x, y]),
            Expr::Max(vec![x, y]),
            Expr::Element { index: x, items: vec![y, x] },
            Expr::If { condition: x, then: y, otherwise: x },
        ] {
            let id = exprs.add(expr.clone());
            let mut checked = 0;
            for (a, b) in intervals().flat_map(|a| intervals().map(move |b| (a, b))) {
                let Some(bounds) = expr.bounds(|id| Some(if id == x { a } else { b })) else { continue };
                for value in fillings(a, b).filter_map(|filling| exprs.value(id, &filling)) {
                    assert!(bounds.widened::<Rational>().contains(&value), "{expr:?} on {a:?} and {b:?}");
                    checked += 1;
                }
            }
            assert!(checked > 0, "{expr:?} never had bounds");
        }
    }

    #[test]
    fn a_comparison_is_settled_just_when_all_values_agree() {
        use Comparison::*;
        for comparison in [Equal, NotEqual, Less, LessOrEqual] {
            for (a, b) in intervals().flat_map(|a| intervals().map(move |b| (a, b))) {
                let is_always = |truth| fillings(a, b).all(|[x, y]| comparison.holds(&x, &y) == truth);
                let settled = [false, true].into_iter().find(|&truth| is_always(truth));
                assert_eq!(a.compare(comparison, &b), settled, "{a:?} {comparison:?} {b:?}");
            }
        }
    }
}
