//! Which helper cells the rules leave a choice of.

use crate::{CellId, Comparison, Expr, ExprId, Exprs, Model};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

impl Model {
    /// The conditions that must all hold, with each `and` at the top of a rule taken apart.
    pub fn conjuncts(&self) -> Vec<ExprId> {
        let mut conjuncts = Vec::new();
        let mut open: Vec<ExprId> = self.rules.iter().rev().map(|rule| rule.condition).collect();
        while let Some(condition) = open.pop() {
            match &self.exprs[condition] {
                Expr::And(parts) => open.extend(parts.iter().rev()),
                _ => conjuncts.push(condition),
            }
        }
        conjuncts
    }

    /// Those of these cells that equations do not work out, one after another, from all the rest.
    pub fn undetermined(&self, cells: impl Iterator<Item = CellId>) -> BTreeSet<CellId> {
        let mut open: BTreeSet<CellId> =
            cells.filter(|cell| self.cells[cell.index()].domain.size() > 1.into()).collect();
        let mut equations = Vec::new();
        let mut equations_with: FxHashMap<CellId, Vec<usize>> = FxHashMap::default();
        for condition in self.conjuncts() {
            if let Expr::Compare(Comparison::Equal, ..) = self.exprs[condition] {
                let mut unknowns = self.exprs.cells(condition);
                unknowns.retain(|cell| open.contains(cell));
                for &cell in &unknowns {
                    equations_with.entry(cell).or_default().push(equations.len());
                }
                equations.push((condition, unknowns));
            }
        }

        let mut waiting: Vec<usize> = (0..equations.len()).collect();
        while let Some(at) = waiting.pop() {
            let (condition, unknowns) = &equations[at];
            let mut left = unknowns.iter().filter(|cell| open.contains(cell));
            let (Some(&cell), None) = (left.next(), left.next()) else { continue };
            let sides = self.exprs[*condition].operands();
            if self.exprs.only_user(&sides, cell).is_some_and(|side| self.exprs.is_one_to_one(side, cell)) {
                open.remove(&cell);
                waiting.extend(&equations_with[&cell]);
            }
        }
        open
    }
}

impl Exprs {
    /// The one of these expressions that mentions the cell, unless several do.
    fn only_user(&self, ids: &[ExprId], cell: CellId) -> Option<ExprId> {
        let mut users = ids.iter().filter(|&&id| self.cells(id).contains(&cell));
        let (Some(&user), None) = (users.next(), users.next()) else { return None };
        Some(user)
    }

    /// Whether an expression that mentions the cell plainly has another value for each of the cell's.
    fn is_one_to_one(&self, id: ExprId, cell: CellId) -> bool {
        let operands = self[id].operands();
        let Some(user) = self.only_user(&operands, cell) else { return self[id] == Expr::Cell(cell) };
        let is_scale = |id: &ExprId| matches!(&self[*id], Expr::Constant(factor) if !factor.is_zero());
        let keeps_apart = match &self[id] {
            Expr::Negate(_) | Expr::Sum(_) | Expr::Numeral { .. } => true,
            Expr::Product(factors) => factors.iter().all(|factor| *factor == user || is_scale(factor)),
            _ => false,
        };
        keeps_apart && self.is_one_to_one(user, cell)
    }
}
