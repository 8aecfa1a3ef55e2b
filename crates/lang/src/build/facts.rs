//! What is known of every expression, cheaply: enough to keep the limits on size.

use super::{Builder, Value};
use crate::error::Result;
use crate::limits;
use dashu_base::{Abs, BitTest};
use loshu_model::{Expr, ExprId, Int};

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// As a tree.
    pub size: u32,
    depth: u16,
    /// Whether it is defined under every filling.
    pub total: bool,
    /// At least log₂ of the numerator's size, and of the denominator's, which is 0 for a whole number.
    pub above: f32,
    pub below: f32,
}

fn log2(value: &Int) -> f64 {
    // Rounding the leading bits up keeps it a bound, and close enough that a number at the limit is let through.
    let dropped = value.bit_len().saturating_sub(f64::MANTISSA_DIGITS as usize);
    let leading = (value.clone().abs() >> dropped) + u8::from(dropped > 0);
    leading.to_f64().value().max(1.0).log2() + dropped as f64
}

/// At least log₂ of a fraction's numerator and of its denominator, in size.
#[derive(Clone, Copy, Default)]
struct Bits {
    above: f64,
    below: f64,
}

impl Bits {
    fn whole(above: f64) -> Self {
        Self { above, below: 0.0 }
    }

    fn max(self, other: Self) -> Self {
        Self { above: self.above.max(other.above), below: self.below.max(other.below) }
    }

    fn times(self, other: Self) -> Self {
        Self { above: self.above + other.above, below: self.below + other.below }
    }

    fn inverse(self) -> Self {
        Self { above: self.below, below: self.above }
    }

    /// For exponents from 0 up to this one.
    fn power(self, exponent: Int) -> Self {
        let exponent = exponent.max(Int::ZERO).to_f64().value();
        // The exponent may be too large for a float, and 0 × ∞ is no number.
        let raised = |bits: f64| if bits == 0.0 { 0.0 } else { bits * exponent };
        Self { above: raised(self.above), below: raised(self.below) }
    }
}

impl Builder {
    /// The facts of an expression that is about to be added; an error if it goes over a limit.
    pub(super) fn facts_of(&mut self, expr: &Expr) -> Result<Facts> {
        let operands = expr.operands();
        self.spend(1 + operands.len())?;
        let facts = || operands.iter().map(|id| self.facts[id.index()]);
        let own_size = match expr {
            Expr::In(_, set) => {
                set.ranges().iter().map(|(low, high)| 2 + (low.bit_len() + high.bit_len()) / 64).sum()
            }
            Expr::Connected { edges, .. } => edges.len(),
            _ => 0,
        };
        let size = 1 + own_size + facts().map(|facts| facts.size as usize).sum::<usize>();
        let depth = 1 + facts().map(|facts| facts.depth).max().unwrap_or(0);
        let has_total_operands = facts().all(|facts| facts.total);
        limits::TREE.check(size)?;
        limits::DEPTH.check(depth.into())?;
        let Bits { above, below } = self.magnitude(expr, &operands)?;
        limits::BITS.check(above.max(below).ceil() as usize)?;
        self.spend(own_size + if operands.is_empty() { (above + below) as usize / 64 } else { 0 })?;
        let total = expr.is_condition() || (has_total_operands && self.is_total_operation(expr));
        // Rounding up keeps these bounds true.
        let up = |bits: f64| if bits > 0.0 { (bits as f32).next_up() } else { 0.0 };
        Ok(Facts { size: size as u32, depth, total, above: up(above), below: up(below) })
    }

    fn magnitude(&mut self, expr: &Expr, operands: &[ExprId]) -> Result<Bits> {
        let of = |id: &ExprId| {
            let Facts { above, below, .. } = self.facts[id.index()];
            Bits { above: above.into(), below: below.into() }
        };
        let greatest = |ids: &[ExprId]| ids.iter().map(of).fold(Bits::default(), Bits::max);
        let product = || operands.iter().map(of).fold(Bits::default(), Bits::times);
        // Over a common denominator, and with `growth` bits more for the adding.
        let sum = |growth: f64| {
            let below = product().below;
            Bits { above: greatest(operands).above + below + growth, below }
        };
        Ok(match expr {
            Expr::Constant(value) => {
                Bits { above: log2(value.numerator()), below: log2(&value.denominator().clone().into()) }
            }
            Expr::Cell(cell) => {
                let bounds = self.model.cells[cell.index()].domain.bounds();
                Bits::whole(bounds.map_or(0.0, |(low, high)| log2(low).max(log2(high))))
            }
            Expr::Sum(items) => sum((items.len().max(1) as f64).log2()),
            Expr::Numeral { base, digits } => sum(f64::from(*base).log2() * digits.len() as f64),
            Expr::Product(_) => product(),
            Expr::Divide(a, b) => of(a).times(of(b).inverse()),
            Expr::FloorDivide(a, _) => Bits::whole(of(a).above),
            Expr::Modulo(_, b) => Bits::whole(of(b).above),
            Expr::Element { items, .. } => greatest(items),
            Expr::Power(base, exponent) => {
                let base = of(base);
                let (low, high) = self.bounds(*exponent)?;
                base.power(high).max(base.inverse().power(-low))
            }
            Expr::Prime(tested) => {
                // The cheap bound is loose, so near the limit the true one is worked out.
                if of(tested).above >= limits::PRIME_BITS.most as f64 - 1.0 {
                    let (_, high) = self.bounds(*tested)?;
                    limits::PRIME_BITS.check(high.max(Int::ZERO).bit_len())?;
                }
                Bits::default()
            }
            _ if expr.is_condition() => Bits::default(),
            _ => greatest(operands),
        })
    }

    /// Whether it is defined wherever its operands are.
    fn is_total_operation(&self, expr: &Expr) -> bool {
        let is_whole = |id: &ExprId| self.facts[id.index()].below == 0.0;
        let constant = |id: &ExprId| match &self.model.exprs[*id] {
            Expr::Constant(value) => Some(value.numerator()),
            _ => None,
        };
        let is_divisor = |id| constant(id).is_some_and(|value| !value.is_zero());
        match expr {
            Expr::Divide(_, b) => is_divisor(b),
            Expr::FloorDivide(a, b) | Expr::Modulo(a, b) => is_whole(a) && is_whole(b) && is_divisor(b),
            Expr::Power(_, b) => {
                is_whole(b) && constant(b).is_some_and(|value| value.clone().abs() == *value)
            }
            Expr::Element { .. } => false,
            _ => true,
        }
    }

    /// About how many steps it takes to work out an operation on constants.
    pub(super) fn folding_cost(&self, id: ExprId) -> usize {
        let words = |id: &ExprId| (self.facts[id.index()].above + self.facts[id.index()].below) as usize / 64;
        let expr = &self.model.exprs[id];
        let operands = expr.operands();
        let longest = operands.iter().chain([&id]).map(words).max().unwrap_or(0);
        match expr {
            Expr::Prime(tested) => (self.facts[tested.index()].above as usize).pow(2) / 60 * (1 + longest),
            _ => operands.len() * (1 + longest + longest * longest / 64),
        }
    }

    /// A new choice on a sum counts as one operation, so that long lines have their chains. Stacks have room for that.
    pub(super) fn count_as_one_level(&mut self, choice: &Value) {
        if let Some(id) = choice.id() {
            self.facts[id.index()].depth -= 1;
        }
    }

    pub fn is_total(&self, value: &Value) -> bool {
        value.id().is_none_or(|id| self.facts[id.index()].total)
    }

    /// Whether it is a whole number wherever it is defined.
    pub fn is_whole(&self, value: &Value) -> bool {
        value.id().map_or_else(|| value.integer().is_some(), |id| self.facts[id.index()].below == 0.0)
    }
}
