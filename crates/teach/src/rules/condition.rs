//! A clue's condition, worked out on ranges of numbers. That shows early that a partial filling is hopeless.

use super::Var;
use loshu_model::{CellId, Comparison, Domain, Expr, ExprId, Exprs, Int, Interval, Whole};
use std::collections::HashMap;

/// Bounds on a number that is surely whole and defined; `None` for one that may be anything, or undefined.
/// A condition's are 0 to 0, 1 to 1, or 0 to 1 while it is open.
pub type Bounds = Option<Interval<i64>>;

const FALSE: Interval<i64> = Interval { low: 0, high: 0 };
const TRUE: Interval<i64> = Interval { low: 1, high: 1 };
const OPEN: Interval<i64> = Interval { low: 0, high: 1 };

/// A copy of a condition, apart from its model.
#[derive(Debug)]
pub struct Condition {
    /// Each part once, and the whole last. Clues of one kind and label have equal parts, wherever they lie.
    pub parts: Exprs,
    whole: ExprId,
    /// The cells, in the order in which the condition meets them. `parts` knows them by their places here.
    pub cells: Vec<Var>,
}

#[derive(Default)]
struct Copier {
    parts: Exprs,
    ids: HashMap<Expr, ExprId>,
    cells: Vec<Var>,
}

impl Copier {
    fn copy(&mut self, exprs: &Exprs, id: ExprId) -> ExprId {
        let mut part = exprs[id].clone();
        if let Expr::Cell(cell) = &mut part {
            *cell = self.place_of(cell.index());
        }
        for operand in part.operands_mut() {
            *operand = self.copy(exprs, *operand);
        }
        *self.ids.entry(part).or_insert_with_key(|part| self.parts.add(part.clone()))
    }

    fn place_of(&mut self, var: Var) -> CellId {
        let place = self.cells.iter().position(|&cell| cell == var).unwrap_or(self.cells.len());
        if place == self.cells.len() {
            self.cells.push(var);
        }
        CellId(place as u32)
    }
}

impl Condition {
    /// Whether some part of it counts how often one number is less than another.
    pub fn counts_by_size(&self) -> bool {
        let is_by_size = |term: &ExprId| match self.parts[*term] {
            Expr::Compare(Comparison::Less | Comparison::LessOrEqual, a, b) => {
                ![a, b].iter().any(|&side| matches!(self.parts[side], Expr::Constant(_)))
            }
            _ => false,
        };
        self.parts
            .as_slice()
            .iter()
            .any(|part| matches!(part, Expr::Sum(terms) if terms.iter().any(is_by_size)))
    }

    pub fn new(exprs: &Exprs, id: ExprId) -> Self {
        let mut copier = Copier::default();
        let whole = copier.copy(exprs, id);
        Self { parts: copier.parts, whole, cells: copier.cells }
    }

    /// Whether it holds, with a value for each of its `cells`.
    pub fn holds(&self, values: &[Int]) -> bool {
        self.parts.holds(self.whole, values)
    }

    /// Whether it holds, if that is plainly the same for all values in the cells' ranges.
    pub fn decide(&self, cells: &[Interval<i64>], scratch: &mut Vec<Bounds>) -> Option<bool> {
        scratch.clear();
        for part in self.parts.as_slice() {
            scratch.push(work_out(part, scratch, cells));
        }
        let truth = scratch[self.whole.index()]?;
        if truth.is_single() { Some(truth != FALSE) } else { None }
    }
}

fn work_out(part: &Expr, earlier: &[Bounds], cells: &[Interval<i64>]) -> Bounds {
    let of = |id: ExprId| earlier[id.index()];
    match part {
        Expr::Cell(cell) => Some(cells[cell.index()]),
        Expr::Constant(value) => i64::from_fraction(value).map(Interval::only),
        // These are whole and defined wherever their operands are.
        Expr::Negate(_) | Expr::Sum(_) | Expr::Product(_) | Expr::Numeral { .. } => part.bounds(of),
        Expr::Abs(_) | Expr::Min(_) | Expr::Max(_) | Expr::If { .. } => part.bounds(of),

        Expr::Truth(truth) => Some(Interval::only(*truth)),
        Expr::Compare(comparison, a, b) => {
            Some(of(*a)?.compare(*comparison, &of(*b)?).map_or(OPEN, Interval::only))
        }
        Expr::In(item, set) => membership(of(*item)?, set),
        Expr::Not(item) => {
            let truth = of(*item)?;
            Some(Interval::new(truth.high == 0, truth.low == 0))
        }
        Expr::And(items) => {
            let truths = items.iter().map(|&item| of(item).unwrap_or(OPEN));
            Some(truths.fold(TRUE, Interval::lesser))
        }
        Expr::Or(items) => {
            let truths = items.iter().map(|&item| of(item).unwrap_or(OPEN));
            Some(truths.fold(FALSE, Interval::greater))
        }
        Expr::Distinct(items) => all_differ(items, earlier),
        Expr::Consecutive(items) => are_consecutive(items, earlier),
        // The rest are left to `holds`, once every cell is filled.
        _ => None,
    }
}

fn membership(range: Interval<i64>, set: &Domain) -> Bounds {
    let mut truth = FALSE;
    for (low, high) in set.ranges() {
        let members = Interval::from_ints(low, high)?.meet(&range);
        if members == range {
            return Some(TRUE);
        }
        if !members.is_empty() {
            truth = OPEN;
        }
    }
    Some(truth)
}

fn all_differ(items: &[ExprId], earlier: &[Bounds]) -> Bounds {
    let mut truth = TRUE;
    for (at, item) in items.iter().enumerate() {
        let own = earlier[item.index()]?;
        if !own.is_single() {
            truth = OPEN;
        } else if items[..at].iter().any(|other| earlier[other.index()] == Some(own)) {
            return Some(FALSE);
        }
    }
    Some(truth)
}

/// Numbers are consecutive if they differ, and lie less far apart than there are numbers.
fn are_consecutive(items: &[ExprId], earlier: &[Bounds]) -> Bounds {
    let differ = all_differ(items, earlier)?;
    let mut lowest_high = i64::MAX;
    let mut highest_low = i64::MIN;
    for range in items.iter().filter_map(|item| earlier[item.index()]) {
        lowest_high = lowest_high.min(range.high);
        highest_low = highest_low.max(range.low);
    }
    let may_be_close = highest_low.saturating_sub(lowest_high) < items.len() as i64;
    Some(if may_be_close { differ } else { FALSE })
}
