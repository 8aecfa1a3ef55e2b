//! A rule as the separate things that it states.
//!
//! The ladder, the lesson on pruning and the worksheet all start here.

use crate::rules::Var;
use loshu_model::{Comparison, Expr, ExprId, Exprs};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub enum Statement {
    Different(Vec<ExprId>),
    Same(Vec<ExprId>),
    Compare(Comparison, ExprId, ExprId),
    Other,
}

/// Each statement of a condition, after the expression that holds its cells. That is its own condition,
/// except for a side of a chain such as `a + b = b + c = 11`, which is compared with the constant.
pub fn statements(exprs: &Exprs, condition: ExprId) -> Vec<(ExprId, Statement)> {
    let only = match &exprs[condition] {
        Expr::And(parts) if let Some((sides, total)) = chain(exprs, parts) => {
            let equation = |side| (side, Statement::Compare(Comparison::Equal, side, total));
            return sides.into_iter().map(equation).collect();
        }
        Expr::And(parts) => return parts.iter().flat_map(|&part| statements(exprs, part)).collect(),
        Expr::Distinct(items) => Statement::Different(items.clone()),
        Expr::Same(items) => Statement::Same(items.clone()),
        Expr::Compare(comparison, left, right) => Statement::Compare(*comparison, *left, *right),
        _ => Statement::Other,
    };
    vec![(condition, only)]
}

/// The parts of `dividend ÷ divisor = quotient …… remainder`: its equation, and that the remainder is less.
pub fn division(exprs: &Exprs, condition: ExprId) -> Option<[ExprId; 2]> {
    let Expr::And(parts) = &exprs[condition] else { return None };
    let &[equation, bound, ..] = &parts[..] else { return None };
    let Expr::Compare(Comparison::Equal, ..) = exprs[equation] else { return None };
    let Expr::Compare(Comparison::Less, ..) = exprs[bound] else { return None };
    Some([equation, bound])
}

/// The other sides of `a = b = c = 11`, and the constant.
fn chain(exprs: &Exprs, parts: &[ExprId]) -> Option<(Vec<ExprId>, ExprId)> {
    let mut sides = Vec::new();
    for &part in parts {
        let Expr::Compare(Comparison::Equal, left, right) = exprs[part] else { return None };
        match sides.last() {
            None => sides.push(left),
            Some(&last) if last == left => {}
            Some(_) => return None,
        }
        sides.push(right);
    }
    let constant = sides.iter().position(|&side| matches!(exprs[side], Expr::Constant(_)))?;
    let total = sides.remove(constant);
    Some((sides, total))
}

/// The items in ascending order, if each is a cell and none stands twice.
pub fn different_cells(exprs: &Exprs, items: &[ExprId]) -> Option<Vec<Var>> {
    let cell = |id: &ExprId| if let Expr::Cell(cell) = exprs[*id] { Some(cell.index()) } else { None };
    let cells: BTreeSet<Var> = items.iter().map(cell).collect::<Option<_>>()?;
    if cells.len() < items.len() {
        return None;
    }
    Some(cells.into_iter().collect())
}
