//! Whether the order of a clue's cells matters, where a picture does not show that order.
//!
//! The clue's condition is worked out on some random fillings, and again with the values moved. Its truth alone
//! would say little, since most clues fail on most fillings; so all the numbers that it tests are compared.
//! A clue that is symmetric only by algebra, such as `a = b + 1 or a = b - 1`, counts as ordered. That is safe.

use fastrand::Rng;
use loshu_lang::{Clue, ClueShape, Puzzle};
use loshu_model::{CellId, Comparison, Domain, Expr, ExprId, Exprs, Int, Model};
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const FILLINGS: usize = 12;

pub(super) struct OrderTest<'a> {
    model: Cow<'a, Model>,
    /// By its own condition, that of each line with `segments` when it is stated backwards. Its cuts depend on where
    /// its cells are, so moving their values would make another clue.
    backwards: HashMap<ExprId, ExprId>,
    /// Only the cells of the clue in hand mean anything.
    filling: Vec<Int>,
}

impl<'a> OrderTest<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut test =
            Self { model: Cow::Borrowed(&puzzle.model), backwards: HashMap::new(), filling: Vec::new() };
        let is_cut = |clue: &&Clue| clue.kind.shape == ClueShape::Line && clue.kind.has_segments();
        let lines: Vec<&Clue> = puzzle.clues.iter().filter(is_cut).collect();
        if lines.is_empty() {
            return test;
        }
        let with_both_ways = puzzle.with_clue_maker(&[], |maker| {
            for line in lines {
                let backwards = Clue { cells: line.cells.iter().rev().copied().collect(), ..line.clone() };
                let turned = maker.lowered(backwards).and_then(|clue| clue.condition);
                if let (Some(forwards), Some(turned)) = (line.condition, turned) {
                    test.backwards.insert(forwards, turned);
                }
            }
            maker.model([])
        });
        if let Ok(model) = with_both_ways {
            test.model = Cow::Owned(model);
        }
        test
    }

    /// Whether the clue might say something else with its cells in this `order`.
    pub fn differs(&mut self, clue: &Clue, order: &[CellId]) -> bool {
        let Some(condition) = clue.condition else { return false };
        if order == clue.cells {
            return false;
        }
        let exprs = &self.model.exprs;
        let domain = |cell: CellId| &self.model.cells[cell.index()].domain;
        let mentioned = [&exprs.cells(condition)[..], &clue.cells].concat();
        // A condition may be worked out only on values that its cells can take.
        if clue.cells.iter().any(|&cell| domain(cell) != domain(clue.cells[0])) {
            return true;
        }

        self.filling.resize(self.model.cells.len(), Int::ZERO);
        let mut rng = Rng::with_seed(0);
        for _ in 0..FILLINGS {
            for &cell in &mentioned {
                let Some(value) = random_value(domain(cell), &mut rng) else { return false };
                self.filling[cell.index()] = value;
            }
            let before = fingerprint(exprs, condition, &self.filling);
            let restated = self.backwards.get(&condition);
            if restated.is_none() {
                let moved: Vec<Int> = order.iter().map(|cell| self.filling[cell.index()].clone()).collect();
                for (cell, value) in clue.cells.iter().zip(moved) {
                    self.filling[cell.index()] = value;
                }
            }
            if fingerprint(exprs, *restated.unwrap_or(&condition), &self.filling) != before {
                return true;
            }
        }
        false
    }
}

fn random_value(domain: &Domain, rng: &mut Rng) -> Option<Int> {
    if domain.is_empty() {
        return None;
    }
    let (low, high) = &domain.ranges()[rng.u64(..domain.ranges().len() as u64) as usize];
    let most_above = u32::try_from(high - low).unwrap_or(u32::MAX);
    Some(low + Int::from(rng.u32(..=most_above)))
}

/// A hash of the numbers that a condition tests, which ignores their order wherever the test does.
fn fingerprint(exprs: &Exprs, id: ExprId, filling: &[Int]) -> u64 {
    let expr = &exprs[id];
    let mut hasher = DefaultHasher::new();
    exprs.value(id, filling).hash(&mut hasher);
    if expr.is_condition() {
        let mut parts: Vec<u64> =
            expr.operands().iter().map(|&part| fingerprint(exprs, part, filling)).collect();
        let is_ordered = matches!(
            expr,
            Expr::Compare(Comparison::Less | Comparison::LessOrEqual, ..) | Expr::Connected { .. }
        );
        if !is_ordered {
            parts.sort_unstable();
        }
        parts.hash(&mut hasher);
        std::mem::discriminant(expr).hash(&mut hasher);
        match expr {
            Expr::Compare(comparison, ..) => comparison.hash(&mut hasher),
            Expr::In(_, values) => values.hash(&mut hasher),
            _ => {}
        }
    }
    hasher.finish()
}
