//! Rules whose cells choose the arithmetic itself, as blanks for signs do.
//!
//! Spelt out in whole numbers, such a rule has unreduced fractions and bounds that prune nothing. So it is
//! kept whole, and goes by the exact values of its parts.

use crate::problem::Problem;
use loshu_model::{CellId, Expr, ExprId, Exprs};
use rustc_hash::{FxHashMap, FxHashSet};

/// With fewer choices, or a cell with more values, it is better to make each choice a case of its own.
const FEWEST_CHOOSERS: usize = 3;
const MOST_VALUES: u64 = 1 << 10;

/// Whether any cell chooses a piece of arithmetic. It spares other puzzles a look at each rule.
pub fn are_in(exprs: &Exprs) -> bool {
    exprs.as_slice().iter().any(|expr| chooser(exprs, expr).is_some())
}

/// How much of a rule its choices are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// They are few, or do not build on each other.
    Slight,
    Some,
    /// They outweigh its other cells.
    Most,
}

pub fn share(exprs: &Exprs, rule: ExprId, problem: &Problem) -> Share {
    let mut survey =
        Survey { exprs, depths: FxHashMap::default(), choosers: FxHashSet::default(), has_ifs: false };
    if survey.depth(rule) < 2 || survey.choosers.len() < FEWEST_CHOOSERS {
        return Share::Slight;
    }
    let mut choices = 1.0;
    let mut fillings = 1.0;
    for cell in exprs.cells(rule) {
        let values = problem.domain(cell.index()).size();
        if values > MOST_VALUES {
            return Share::Some;
        }
        if survey.choosers.contains(&cell) {
            choices *= values as f64;
        } else {
            fillings *= values as f64;
        }
    }
    // Tables of parts absorb many other cells. A sweep tries each filling of them, which a plan does faster.
    let is_outweighed =
        if survey.has_ifs { fillings * fillings <= choices } else { fillings <= choices * choices };
    if is_outweighed { Share::Most } else { Share::Some }
}

/// The cell by which `expr` chooses among items that are not all plain cells and constants.
fn chooser(exprs: &Exprs, expr: &Expr) -> Option<CellId> {
    let Expr::Element { index, items } = expr else { return None };
    let Expr::Cell(cell) = exprs[*index] else { return None };
    let is_plain = |item: &ExprId| matches!(exprs[*item], Expr::Cell(_) | Expr::Constant(_));
    if items.iter().all(is_plain) { None } else { Some(cell) }
}

struct Survey<'a> {
    exprs: &'a Exprs,
    depths: FxHashMap<ExprId, usize>,
    choosers: FxHashSet<CellId>,
    /// Precedence needs them, and brackets do not.
    has_ifs: bool,
}

impl Survey<'_> {
    /// The most choices that lie one within another.
    fn depth(&mut self, id: ExprId) -> usize {
        if let Some(&depth) = self.depths.get(&id) {
            return depth;
        }
        let expr = &self.exprs[id];
        let mut depth = 0;
        for operand in expr.operands() {
            depth = depth.max(self.depth(operand));
        }
        if let Some(cell) = chooser(self.exprs, expr) {
            self.choosers.insert(cell);
            depth += 1;
        } else if matches!(expr, Expr::If { .. }) {
            self.has_ifs = true;
            depth += 1;
        }
        self.depths.insert(id, depth);
        depth
    }
}
