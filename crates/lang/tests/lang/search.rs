//! The plainest search, so that these tests depend on no engine.

use loshu_model::{ExprId, Int, Model};
use std::collections::BTreeSet;

/// Every solution's shown values.
pub fn solutions(model: &Model) -> Vec<Vec<Int>> {
    // Helpers first: they leave one value for each cell that they define.
    let order: Vec<usize> = (model.shown()..model.cells.len()).chain(0..model.shown()).collect();
    let mut ready: Vec<Vec<ExprId>> = vec![Vec::new(); order.len()];
    for rule in &model.rules {
        let cells = model.exprs.cells(rule.condition);
        let last = order.iter().rposition(|at| cells.iter().any(|cell| cell.index() == *at));
        ready[last.unwrap_or(0)].push(rule.condition);
    }
    let mut search =
        Search { model, order, ready, filling: vec![Int::ZERO; model.cells.len()], found: Vec::new() };
    search.fill(0);
    search.found
}

/// How many classes the solutions fall into.
pub fn count(model: &Model) -> usize {
    let solutions = solutions(model);
    let Some(group) = &model.up_to else { return solutions.len() };
    let least = |solution: &Vec<Int>| {
        let images = group.elements().iter();
        images.map(|to| to.iter().map(|&at| solution[at as usize].clone()).collect::<Vec<_>>()).min()
    };
    solutions.iter().map(least).collect::<BTreeSet<_>>().len()
}

struct Search<'a> {
    model: &'a Model,
    order: Vec<usize>,
    /// The rules whose last cell is each one in the order.
    ready: Vec<Vec<ExprId>>,
    filling: Vec<Int>,
    found: Vec<Vec<Int>>,
}

impl Search<'_> {
    fn fill(&mut self, depth: usize) {
        let model = self.model;
        let Some(&cell) = self.order.get(depth) else {
            assert!(model.is_solution(&self.filling));
            self.found.push(self.filling[..model.shown()].to_vec());
            return;
        };
        for value in model.cells[cell].domain.values() {
            self.filling[cell] = value;
            if self.is_allowed(depth)
                && self.ready[depth].iter().all(|&rule| model.exprs.holds(rule, &self.filling))
            {
                self.fill(depth + 1);
            }
        }
    }

    fn is_allowed(&self, depth: usize) -> bool {
        let cell = self.order[depth];
        let value = &self.filling[cell];
        self.model.givens.iter().all(|given| given.cell.index() != cell || given.value == *value)
            && self.model.pool.as_ref().is_none_or(|pool| {
                let draws = |cell: usize| pool.cells.iter().any(|drawer| drawer.index() == cell);
                let used = self.order[..=depth]
                    .iter()
                    .filter(|&&at| self.filling[at] == *value && draws(at))
                    .count();
                !draws(cell)
                    || pool.entries.iter().any(|(entry, times)| entry == value && used <= *times as usize)
            })
    }
}
