//! A rule that lists what some cells may hold together: `x = 1 and y = 4 or x = 2 and y = 7 or …`.

use crate::problem::{Constraint, Problem};
use loshu_model::number::whole;
use loshu_model::{CellId, Comparison, Expr, ExprId, Exprs, Int};

/// The table, if each of the `rows` gives a value to the same cells.
pub fn listed(exprs: &Exprs, rows: &[ExprId], problem: &Problem) -> Option<Constraint> {
    let cells = |row: &[(CellId, &Int)]| row.iter().map(|(cell, _)| cell.index()).collect::<Vec<_>>();
    let vars = cells(&entries(exprs, *rows.first()?)?);
    if vars.is_empty() || vars.windows(2).any(|pair| pair[0] == pair[1]) {
        return None;
    }
    let mut coded: Vec<Vec<i64>> = Vec::new();
    for row in rows {
        let row = entries(exprs, *row).filter(|row| cells(row) == vars)?;
        // A row with a value that its cell cannot hold is left out.
        let codes: Option<Vec<i64>> = row.iter().map(|(cell, value)| problem.encode(*cell, value)).collect();
        if let Some(codes) = codes {
            coded.push(codes);
        }
    }
    coded.sort_unstable();
    coded.dedup();
    Some(Constraint::Table { vars, rows: coded.concat().into() })
}

/// Ascending by cell.
fn entries(exprs: &Exprs, row: ExprId) -> Option<Vec<(CellId, &Int)>> {
    let entry = |equation: ExprId| {
        let Expr::Compare(Comparison::Equal, a, b) = exprs[equation] else { return None };
        match (&exprs[a], &exprs[b]) {
            (Expr::Cell(cell), Expr::Constant(value)) | (Expr::Constant(value), Expr::Cell(cell)) => {
                Some((*cell, whole(value)?))
            }
            _ => None,
        }
    };
    let mut entries = Vec::new();
    let mut open = vec![row];
    while let Some(part) = open.pop() {
        match &exprs[part] {
            Expr::And(parts) => open.extend(parts),
            _ => entries.push(entry(part)?),
        }
    }
    entries.sort_unstable();
    Some(entries)
}
