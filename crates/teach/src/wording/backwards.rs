//! Words for working back from a result, through the signs and brackets that make it.

use super::Narrator;
use super::arithmetic::trial;
use super::lists::number;
use crate::deduction::Deduction;
use crate::rules::{ConstraintId, Demand, TestKind};
use loshu_model::{Expr, ExprId, Exprs, Int, Whole};

/// An expression with all its cells filled.
struct Filled<'a> {
    exprs: &'a Exprs,
    filling: Vec<Int>,
}

impl Filled<'_> {
    /// The part that the signs and brackets choose.
    fn chosen(&self, id: ExprId) -> Option<ExprId> {
        match self.exprs[id] {
            Expr::Element { index, ref items } => {
                let index = i64::from_fraction(&self.exprs.value(index, &self.filling)?)?;
                self.chosen(*items.get(usize::try_from(index - 1).ok()?)?)
            }
            Expr::If { condition, then, otherwise } => {
                self.chosen(if self.exprs.holds(condition, &self.filling) { then } else { otherwise })
            }
            _ => Some(id),
        }
    }

    fn value(&self, id: ExprId) -> Option<String> {
        self.exprs.value(id, &self.filling).map(number)
    }

    /// Adds `24 = 8 ÷ (1/3)` for the last operation, and then the same for its operands.
    fn unfold(&self, id: ExprId, lines: &mut Vec<String>) -> Option<()> {
        let (sign, operands) = match self.exprs[self.chosen(id)?] {
            Expr::Sum(ref terms) => match terms[..] {
                [a, b] if let Expr::Negate(b) = self.exprs[b] => (" − ", vec![a, b]),
                _ => (" + ", terms.clone()),
            },
            Expr::Product(ref factors) => (" × ", factors.clone()),
            Expr::Divide(a, b) => (" ÷ ", vec![a, b]),
            _ => return Some(()),
        };
        let mut written = Vec::new();
        for &operand in &operands {
            let value = self.value(operand)?;
            written.push(if value.contains(['−', '/']) { format!("({value})") } else { value });
        }
        lines.push(format!("{} = {}", self.value(id)?, written.join(sign)));
        operands.into_iter().try_for_each(|operand| self.unfold(operand, lines))
    }
}

impl Narrator<'_> {
    pub(super) fn working_back(&self, id: ConstraintId, deduction: &Deduction) -> String {
        self.unfolded(id, deduction).unwrap_or_else(|| self.test(id, TestKind::Equation, deduction))
    }

    fn unfolded(&self, id: ConstraintId, deduction: &Deduction) -> Option<String> {
        let rules = self.sheet.rules;
        let Demand::Test(condition, _) = rules.constraints[id].demand else { return None };
        let Expr::Compare(_, left, right) = rules.exprs[condition] else { return None };
        let trial = trial(&deduction.ways.vars, deduction.ways.list.first()?);
        let mut filling: Vec<Int> =
            (0..rules.cells).map(|var| self.sheet.known(var).unwrap_or(0).into()).collect();
        for &(var, value) in &trial {
            filling[var] = value.into();
        }

        let filled = Filled { exprs: &rules.exprs, filling };
        let mut lines = Vec::new();
        filled.unfold(left, &mut lines)?;
        filled.unfold(right, &mut lines)?;
        let (last, earlier) = lines.split_first().filter(|(_, earlier)| !earlier.is_empty())?;
        let earlier = self.wording.clauses(earlier.to_vec());
        let equation = self.filled(self.written_equation(id)?, &trial);
        Some(say!(self.wording, work_back(filled.value(right)?, last, earlier, equation)))
    }
}
