//! Numbers that are too large or too small for a rule, whatever its other cells hold.

use super::Meter;
use crate::deduction::{Deduction, Look};
use crate::rules::{ConstraintId, Demand, Origin, Sum, TestKind, Var};
use crate::sheet::Sheet;
use loshu_model::{Comparison, Expr, ExprId, Interval};

const MOST_CELLS: usize = 32;
const LARGEST_EXPONENT: i64 = 63;

pub fn looks(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let applies = match sheet.rules.constraints[id].demand {
        Demand::Group(_) | Demand::Sum(_, Origin::Addition | Origin::Group(_)) => false,
        Demand::Sum(_, Origin::Line(total)) => sheet.known(total).is_some(),
        Demand::Sum(..) => true,
        Demand::Test(_, TestKind::Ending(_) | TestKind::Multiple(_)) => false,
        Demand::Test(condition, _) => match sheet.rules.exprs[condition] {
            Expr::Compare(comparison, ..) => comparison != Comparison::NotEqual,
            _ => false,
        },
    };
    if !applies || sheet.rules.is_covered(id) || sheet.open(id).nth(MOST_CELLS).is_some() {
        return Vec::new();
    }
    sheet.open(id).map(|var| Look::Size(id, var)).collect()
}

pub fn deduce(sheet: &Sheet, id: ConstraintId, var: Var, meter: &Meter) -> Option<Deduction> {
    if sheet.known(var).is_some() {
        return None;
    }
    let choices = sheet.choices(var)?;
    let kept = match &sheet.rules.constraints[id].demand {
        Demand::Sum(sum, _) => {
            let rest = sheet.remainder(sum);
            let factor = rest.factor(var);
            let others = others_reach(sheet, &rest, var);
            trimmed(choices, |value| others.contains(&(rest.total() - factor * i128::from(value))))
        }
        Demand::Test(condition, _) => trimmed(choices, |value| {
            meter.spend(10);
            Trial { sheet, var, value }.truth(*condition) != Some(false)
        }),
        Demand::Group(_) => return None,
    };
    if kept.len() == choices.len() {
        return None;
    }
    Some(Deduction::leaving(Look::Size(id, var), var, kept.to_vec()))
}

/// From the first value that fits to the last.
fn trimmed(values: &[i64], fits: impl Fn(i64) -> bool) -> &[i64] {
    let start = values.iter().position(|&value| fits(value)).unwrap_or(values.len());
    let rest = &values[start..];
    let length = rest.iter().rposition(|&value| fits(value)).map_or(0, |last| last + 1);
    &rest[..length]
}

/// What the terms of a sum other than `var` can add up to.
pub fn others_reach(sheet: &Sheet, rest: &Sum, var: Var) -> Interval<i128> {
    let terms = rest.terms.iter().copied().filter(|&(other, _)| other != var);
    let others = Sum { terms: terms.collect(), constant: 0 };
    let one_by_one = others.bounds(|other| sheet.bounds(other).widened());

    // Cells that differ cannot all be small, or all be large.
    let cells: Vec<Var> = others.vars().collect();
    let are_different = rest.is_plain() && sheet.rules.shared_groups(&cells).next().is_some();
    if are_different && let Some(values) = sheet.all_choices(&cells) {
        let values = values.iter().map(|&value| i128::from(value));
        let low = values.clone().take(cells.len()).sum();
        let high = values.rev().take(cells.len()).sum();
        return one_by_one.meet(&Interval { low, high });
    }
    one_by_one
}

/// A sheet with one more number in mind.
struct Trial<'a> {
    sheet: &'a Sheet<'a>,
    var: Var,
    value: i64,
}

impl Trial<'_> {
    /// Whether a comparison holds, if the sizes of its sides settle that.
    fn truth(&self, condition: ExprId) -> Option<bool> {
        let Expr::Compare(comparison, left, right) = self.sheet.rules.exprs[condition] else { return None };
        self.bounds(left)?.compare(comparison, &self.bounds(right)?)
    }

    /// `None` unless the bounds follow by a pupil's arithmetic. To look into more would change grades.
    fn bounds(&self, id: ExprId) -> Option<Interval<i128>> {
        let rules = self.sheet.rules;
        let expr = &rules.exprs[id];
        match *expr {
            Expr::Constant(_) => rules.constant(id).map(Interval::only),
            Expr::Cell(cell) if cell.index() == self.var => Some(Interval::only(self.value)),
            Expr::Cell(cell) => Some(self.sheet.bounds(cell.index()).widened()),
            Expr::Negate(_) | Expr::Sum(_) | Expr::Product(_) | Expr::Numeral { .. } => {
                expr.bounds(|operand| self.bounds(operand))
            }
            Expr::Power(_, exponent) if rules.constant(exponent)? <= LARGEST_EXPONENT => {
                expr.bounds(|operand| self.bounds(operand))
            }
            Expr::Divide(..) => expr.bounds(|operand| self.bounds(operand).filter(|range| range.low >= 0)),
            _ => None,
        }
    }
}
