//! Gives the cells of an `all_different` one domain again.
//!
//! The compiler narrows each variable's domain on its own. The engine numbers a cell's values by its
//! domain, and sees a pool only where cells are numbered alike.

use loshu_model::{CellId, Domain, Expr, Model};
use rustc_hash::FxHashMap;

/// Groups with more values than this are left alone.
const MOST_VALUES: u32 = 4096;

pub fn restore(model: &mut Model) {
    let cell = |id: &_| if let Expr::Cell(cell) = model.exprs[*id] { Some(cell) } else { None };
    let mut groups: Vec<Vec<CellId>> = (model.rules.iter())
        .filter_map(|rule| match &model.exprs[rule.condition] {
            Expr::Distinct(items) => Some(items.iter().filter_map(cell).collect()),
            _ => None,
        })
        .collect();
    let mut groups_of: FxHashMap<CellId, Vec<usize>> = FxHashMap::default();
    for (at, group) in groups.iter().enumerate() {
        for &cell in group {
            groups_of.entry(cell).or_default().push(at);
        }
    }
    for first in 0..groups.len() {
        // Groups that overlap, as a sudoku's do, share one domain.
        let mut cells = Vec::new();
        let mut open = vec![first];
        while let Some(at) = open.pop() {
            for cell in std::mem::take(&mut groups[at]) {
                if let Some(others) = groups_of.remove(&cell) {
                    cells.push(cell);
                    open.extend(others);
                }
            }
        }
        share_domain(model, &cells);
    }
}

/// What a cell's own domain said becomes a rule.
fn share_domain(model: &mut Model, cells: &[CellId]) {
    let all =
        Domain::from_ranges(cells.iter().flat_map(|cell| model.cells[cell.index()].domain.ranges().to_vec()));
    if all.size() > MOST_VALUES.into() {
        return;
    }
    for cell in cells {
        let own = std::mem::replace(&mut model.cells[cell.index()].domain, all.clone());
        if own != all {
            let value = model.exprs.add(Expr::Cell(*cell));
            model.require(Expr::In(value, own));
        }
    }
}
