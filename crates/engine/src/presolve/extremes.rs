//! The least and the greatest of cells that must hold each of their values once. Both are constants.

use loshu_model::{CellId, Domain, ExprId, Model};
use std::cell::OnceCell;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Extremes {
    distinct_sets: OnceCell<BTreeSet<Vec<CellId>>>,
}

impl Extremes {
    /// The values that the items hold in every solution, if they are cells that differ and have none to spare.
    pub fn used_up_by(&self, model: &Model, items: &[ExprId]) -> Option<Domain> {
        let mut cells = model.exprs.as_cells(items)?;
        let ranges = cells.iter().flat_map(|cell| model.cells[cell.index()].domain.ranges().iter().cloned());
        let values = Domain::from_ranges(ranges);
        if values.size() != cells.len().into() {
            return None;
        }
        cells.sort();
        let distinct_sets = self.distinct_sets.get_or_init(|| model.distinct_sets());
        if distinct_sets.contains(&cells) { Some(values) } else { None }
    }
}
