//! The solutions that one exchange leaves unchanged, as a smaller puzzle: the first cell of a cycle decides the rest.

use super::conjugacy::Cycle;
use super::rewriting::{Numbers, Reading, Rewriter, Substitution, composed, with_rules};
use crate::presolve::parts::product;
use loshu_model::{Cell, CellId, Comparison, Domain, Expr, Int, Model, Permutation, Pool, Values};
use rustc_hash::{FxHashMap, FxHashSet};

pub enum Unchanged {
    Known(Int),
    SolutionsOf(Box<Model>),
}

/// One exchange and a model with even domains.
pub struct Term<'a> {
    pub model: &'a Model,
    pub values: &'a Values,
    pub numbers: &'a Numbers,
    /// Of all the shown cells.
    pub cell_cycles: &'a [Cycle],
    /// Of the places of those numbers that can stand in any cycle of cells.
    pub value_cycles: &'a [Cycle],
}

impl Term<'_> {
    pub fn is_identity(&self) -> bool {
        self.cell_cycles.len() == self.model.shown() && self.value_cycles.len() == self.numbers.all.len()
    }

    pub fn unchanged(&self) -> Unchanged {
        let Model { rules, pool, helpers, .. } = self.model;
        if rules.is_empty() && pool.is_none() && *helpers == 0 {
            return Unchanged::Known(product(self.cell_cycles.iter().map(|it| self.choices(it)).collect()));
        }
        match self.smaller_model() {
            Some(model) => Unchanged::SolutionsOf(Box::new(model)),
            None => Unchanged::Known(Int::ZERO),
        }
    }

    /// The cycles of values that fit round a cycle of cells.
    fn fitting(&self, cells: &Cycle) -> impl Iterator<Item = &Cycle> {
        self.value_cycles.iter().filter(|values| cells.len().is_multiple_of(values.len()))
    }

    /// The ways to fill a cycle, if nothing limits it.
    fn choices(&self, cells: &Cycle) -> Int {
        let first = cells[0] as usize;
        if self.values.reach(first) {
            return self.fitting(cells).map(Vec::len).sum::<usize>().into();
        }
        self.model.cells[first].domain.size()
    }

    /// What the cells of a cycle may hold. `pool` is there if they draw from one that runs out.
    fn domain(&self, cells: &Cycle, pool: Option<&Pool>) -> Domain {
        let first = cells[0] as usize;
        if self.values.reach(first) {
            let number = |place: &u32| self.numbers.all[*place as usize].clone();
            let has_enough = |values: &&Cycle| {
                pool.is_none_or(|pool| pool.copies(&number(&values[0])) * values.len() >= cells.len())
            };
            return self.fitting(cells).filter(has_enough).flatten().map(number).collect();
        }
        let own = &self.model.cells[first].domain;
        match pool {
            Some(pool) if cells.len() > 1 => {
                let plentiful = pool.entries.iter().filter(|(_, copies)| *copies as usize >= cells.len());
                plentiful.map(|(number, _)| number.clone()).filter(|number| own.contains(number)).collect()
            }
            _ => own.clone(),
        }
    }

    /// The powers of the relabelling, until they repeat or are enough for any cycle of cells.
    fn relabellings(&self) -> Vec<Permutation> {
        let mut step = self.numbers.unmoved();
        for cycle in self.value_cycles {
            for (at, &from) in cycle.iter().enumerate() {
                step[from as usize] = cycle[(at + 1) % cycle.len()];
            }
        }
        let mut powers = vec![self.numbers.unmoved()];
        for _ in 1..self.cell_cycles.iter().map(Vec::len).max().unwrap_or(0) {
            let next = composed(&powers[powers.len() - 1], &step);
            if next == powers[0] {
                break;
            }
            powers.push(next);
        }
        powers
    }

    /// `None` if it plainly has no solution.
    fn smaller_model(&self) -> Option<Model> {
        let model = self.model;
        let drawers: FxHashSet<u32> = model.pool.iter().flat_map(|pool| &pool.cells).map(|it| it.0).collect();
        let relabellings = self.relabellings();
        let mut readings = vec![Reading { cell: CellId(0), relabelling: None }; model.cells.len()];
        let mut frame = Model { helpers: model.helpers, ..Model::default() };
        let mut pool_cells = Vec::new();
        // The other cells of a cycle stay only to take their numbers from the pool.
        let mut followers = Vec::new();
        let mut domains: FxHashMap<(usize, bool, &Domain), Domain> = FxHashMap::default();

        let helpers: Vec<Cycle> = (model.shown()..model.cells.len()).map(|cell| vec![cell as u32]).collect();
        for cycle in self.cell_cycles.iter().chain(&helpers) {
            let Cell { domain: own, .. } = &model.cells[cycle[0] as usize];
            let pool = model.pool.as_ref().filter(|_| drawers.contains(&cycle[0]));
            let is_relabelled = self.values.reach(cycle[0] as usize);
            let key = (cycle.len(), is_relabelled || pool.is_some(), own);
            let domain = domains.entry(key).or_insert_with(|| self.domain(cycle, pool));
            if domain.is_empty() {
                return None;
            }

            let leader = frame.add_cell("", domain.clone());
            pool_cells.extend(pool.map(|_| leader));
            for (steps, &cell) in cycle.iter().enumerate() {
                let relabelling = Some(steps % relabellings.len()).filter(|_| is_relabelled);
                readings[cell as usize] = Reading { cell: leader, relabelling };
                if pool.is_some() && steps > 0 {
                    let follower = frame.add_cell("", domain.clone());
                    pool_cells.push(follower);
                    followers.push((follower, readings[cell as usize]));
                }
            }
        }
        frame.pool =
            model.pool.as_ref().map(|pool| Pool { cells: pool_cells, entries: pool.entries.clone() });

        let substitution = Substitution { readings, relabellings };
        let mut rewriter = Rewriter::new(model, self.numbers);
        let mut rules = rewriter.rules(&substitution);
        if rules.contains(&rewriter.add(Expr::Truth(false))) {
            return None;
        }
        for (follower, reading) in followers {
            let follower = rewriter.add(Expr::Cell(follower));
            let value = rewriter.read(reading, &substitution);
            rules.push(rewriter.add(Expr::Compare(Comparison::Equal, follower, value)));
        }
        let mut seen = FxHashSet::default();
        rules.retain(|&rule| seen.insert(rule));
        Some(with_rules(&frame, rewriter.exprs, rules))
    }
}
