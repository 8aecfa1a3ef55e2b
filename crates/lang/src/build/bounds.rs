//! Whole numbers between which an expression lies. They cost a walk of its tree, so few operations ask.

use super::{Builder, Value};
use crate::error::Result;
use loshu_model::{Expr, ExprId, Int, Interval};
use std::collections::BTreeMap;

impl Builder {
    /// The least and greatest that it can be, or wider.
    pub fn value_bounds(&mut self, value: &Value) -> Result<(Int, Int)> {
        match value.integer() {
            Some(integer) => Ok((integer.clone(), integer)),
            None => self.id(value).and_then(|id| self.bounds(id)),
        }
    }

    /// Bounds that hold all the values; both are 0 if there are none.
    pub(super) fn bounds_of_all(&mut self, values: &[Value]) -> Result<(Int, Int)> {
        let mut each = Vec::new();
        for value in values {
            each.push(Interval::from(self.value_bounds(value)?));
        }
        Ok(each.into_iter().reduce(Interval::hull).unwrap_or(Interval::only(0)).into())
    }

    /// Whether 0 is among a cell's values, or within the bounds of anything else.
    pub fn can_be_zero(&mut self, value: &Value) -> bool {
        if let Some(cell) = self.as_cell(value) {
            return self.model.cells[cell.index()].domain.contains(&Int::ZERO);
        }
        self.value_bounds(value).is_ok_and(|(low, high)| low <= Int::ZERO && Int::ZERO <= high)
    }

    /// The least and greatest that it can be, or wider.
    pub(super) fn bounds(&mut self, id: ExprId) -> Result<(Int, Int)> {
        Ok(self.interval(id)?.into())
    }

    fn interval(&mut self, id: ExprId) -> Result<Interval<Int>> {
        let facts = self.facts[id.index()];
        let words = facts.above as usize / 64;
        self.spend(2 + words + words * words / 64)?;
        let expr = &self.model.exprs[id];
        if expr.is_condition() {
            return Ok(Interval::new(0, 1));
        }

        let mut operands = BTreeMap::new();
        for operand in expr.operands() {
            operands.insert(operand, self.interval(operand)?);
        }
        let by_size = Interval::within(Int::ONE << facts.above.ceil() as usize);
        Ok(match self.interval_from(id, &operands) {
            Some(interval) => interval.meet(&by_size),
            None => by_size,
        })
    }

    /// The bounds that follow from the operands' bounds; `None` where only its size is known.
    fn interval_from(&self, id: ExprId, operands: &BTreeMap<ExprId, Interval<Int>>) -> Option<Interval<Int>> {
        let is_natural = |id: &ExprId| self.facts[id.index()].below == 0.0 && operands[id].low >= Int::ZERO;
        match &self.model.exprs[id] {
            Expr::Cell(cell) => match self.model.cells[cell.index()].domain.bounds() {
                Some((low, high)) => Interval::from_ints(low, high),
                None => Some(Interval::only(0)),
            },
            // The limit on bits has shown that a power of a natural number is of a size to work out.
            Expr::Power(base, _) if !is_natural(base) => None,
            // Here any operand may be the one that is chosen.
            Expr::Min(_) | Expr::Max(_) => operands.values().cloned().reduce(Interval::hull),
            Expr::If { then, otherwise, .. } => {
                Some(operands[then].clone().hull(operands[otherwise].clone()))
            }
            expr => expr.bounds(|operand| operands.get(&operand).cloned()),
        }
    }
}
