//! Rules that say which cell may hold the number after which, so that the numbers make a path.

use super::{ConstraintId, Demand, Role, Rules, Sum, TestKind, Var};
use loshu_model::{Comparison, Expr, ExprId, Int, Interval, Whole};
use std::collections::BTreeSet;

const MOST_CELLS: usize = 1024;

/// A house of consecutive numbers, with the steps that the rules allow from each to the next.
#[derive(Debug)]
pub struct Route {
    pub house: ConstraintId,
    pub numbers: Interval<i64>,
    /// By cell: the cells that may hold the next number, and those that may hold the one before.
    pub after: Vec<Vec<Var>>,
    pub before: Vec<Vec<Var>>,
    /// Where steps go one way only, there is an unknown for each cell: the cell that follows it. This is the first.
    pub first_link: Option<Var>,
}

/// A rule that one of `others` holds `step` more than `cell`.
struct Onward {
    cell: Var,
    step: i64,
    others: Vec<Var>,
    /// The last number in that direction, if the rule makes no exception for it.
    barred: Option<i64>,
}

/// The cells of an equation that makes the second 1 more than the first.
fn step_of(sum: &Sum) -> Option<(Var, Var)> {
    match (&sum.terms[..], sum.total()) {
        (&[(a, 1), (b, -1)], -1) | (&[(a, -1), (b, 1)], 1) => Some((a, b)),
        (&[(a, 1), (b, -1)], 1) | (&[(a, -1), (b, 1)], -1) => Some((b, a)),
        _ => None,
    }
}

impl Rules {
    /// Whether an equation says only that the route goes from one cell to another.
    pub fn is_step(&self, sum: &Sum) -> bool {
        self.route
            .as_ref()
            .zip(step_of(sum))
            .is_some_and(|(route, (from, to))| from.max(to) < route.after.len())
    }

    pub(super) fn read_route(&mut self) {
        let Some((house, numbers)) = self.house_of_all_cells() else { return };
        let cells = self.constraints[house].vars.len();
        let mut allowed: Vec<Vec<bool>> =
            (0..cells).map(|from| (0..cells).map(|to| to != from).collect()).collect();
        let mut onward_rules = Vec::new();
        let mut filling = vec![Int::ZERO; self.cells];
        for (id, constraint) in self.constraints.iter().enumerate() {
            let Demand::Test(condition, TestKind::Other) = constraint.demand else { continue };
            if constraint.vars.iter().any(|&var| var >= cells) {
                continue;
            }
            let read = |&cell: &Var| self.onward(condition, cell, numbers, &mut filling);
            if let Some(Onward { cell, step, others, barred }) = constraint.vars.iter().find_map(read) {
                for other in (0..cells).filter(|other| !others.contains(other)) {
                    let (from, to) = if step == 1 { (cell, other) } else { (other, cell) };
                    allowed[from][to] = false;
                }
                onward_rules.push((id, cell, barred));
            } else if let [a, b] = constraint.vars[..] {
                allowed[a][b] &= self.allows_step(condition, a, b, numbers, &mut filling);
                allowed[b][a] &= self.allows_step(condition, b, a, numbers, &mut filling);
            }
        }
        self.read_forced_steps(&mut allowed);

        let after: Vec<Vec<Var>> =
            (0..cells).map(|from| (0..cells).filter(|&to| allowed[from][to]).collect()).collect();
        let before: Vec<Vec<Var>> =
            (0..cells).map(|to| (0..cells).filter(|&from| allowed[from][to]).collect()).collect();
        // With most steps allowed, nobody would think of a path.
        let steps: usize = after.iter().map(Vec::len).sum();
        if 2 * onward_rules.len() < cells && (3 * steps > cells * cells || cells < 6) {
            return;
        }
        for (id, cell, barred) in onward_rules {
            if let Some(values) = &mut self.unknowns[cell].values {
                values.retain(|&value| Some(value) != barred);
            }
            if let Demand::Test(_, kind) = &mut self.constraints[id].demand {
                *kind = TestKind::Onward;
            }
        }
        let mut first_link = None;
        if after != before {
            first_link = Some(self.unknowns.len());
            for _ in 0..cells {
                self.add_unknown(Role::Link, Interval::new(0, cells as i64), None);
            }
        }
        self.route = Some(Route { house, numbers, after, before, first_link });
    }

    /// A house of consecutive numbers whose cells are the first so many, as a figure's are.
    fn house_of_all_cells(&self) -> Option<(ConstraintId, Interval<i64>)> {
        let is_whole = |&id: &ConstraintId| {
            let cells = &self.constraints[id].vars;
            cells.len() == self.shown.min(MOST_CELLS) && cells.iter().all(|&var| var < cells.len())
        };
        let house = (0..self.constraints.len())
            .filter(is_whole)
            .find(|&id| self.group(id).is_some_and(|group| group.is_house()))?;
        let values: Vec<i64> = self.group(house)?.numbers().collect();
        let are_pencilled =
            self.constraints[house].vars.iter().all(|&var| self.unknowns[var].values.is_some());
        if !are_pencilled || !values.is_sorted_by(|a, b| a + 1 == *b) {
            return None;
        }
        Some((house, Interval::new(*values.first()?, *values.last()?)))
    }

    /// The condition as a rule on the number after `cell`'s, or on the one before it.
    fn onward(
        &self,
        condition: ExprId,
        cell: Var,
        numbers: Interval<i64>,
        filling: &mut [Int],
    ) -> Option<Onward> {
        let mut steps = BTreeSet::new();
        let mut others = Vec::new();
        let mut exemptions = Vec::new();
        let mut alternatives = vec![condition];
        while let Some(alternative) = alternatives.pop() {
            match self.exprs[alternative] {
                Expr::Or(ref parts) => alternatives.extend(parts),
                Expr::Compare(Comparison::Equal, left, right)
                    if let Some((other, step)) = self.step_from(cell, left, right) =>
                {
                    steps.insert(step);
                    others.push(other);
                }
                _ if self.exprs.cells(alternative).iter().all(|own| own.index() == cell) => {
                    exemptions.push(alternative);
                }
                _ => return None,
            }
        }
        let step = steps.pop_first().filter(|_| steps.is_empty())?;
        let end = if step == 1 { numbers.high } else { numbers.low };
        let mut is_exempt = |value: i64| {
            filling[cell] = value.into();
            exemptions.iter().any(|&exemption| self.exprs.holds(exemption, filling))
        };
        if (numbers.low..=numbers.high).any(|value| value != end && is_exempt(value)) {
            return None;
        }
        let barred = if is_exempt(end) { None } else { Some(end) };
        Some(Onward { cell, step, others, barred })
    }

    /// If an equation says that another cell holds 1 or −1 more than `cell`: that cell, and which.
    fn step_from(&self, cell: Var, left: ExprId, right: ExprId) -> Option<(Var, i64)> {
        let form = self.exprs.linear_difference(left, right, &|_| None)?.converted(i128::from_fraction)?;
        let [(a, factor), (b, opposite)] = form.terms[..] else { return None };
        if factor.checked_neg()? != opposite || form.constant.unsigned_abs() != factor.unsigned_abs() {
            return None;
        }
        let a_less_b = if form.constant == factor { -1 } else { 1 };
        match cell {
            _ if cell == b => Some((a, a_less_b)),
            _ if cell == a => Some((b, -a_less_b)),
            _ => None,
        }
    }

    /// Whether a condition on two cells ever lets `to` hold the number after `from`'s.
    fn allows_step(
        &self,
        condition: ExprId,
        from: Var,
        to: Var,
        numbers: Interval<i64>,
        filling: &mut [Int],
    ) -> bool {
        (numbers.low..numbers.high).any(|value| {
            filling[from] = value.into();
            filling[to] = (value + 1).into();
            self.exprs.holds(condition, filling)
        })
    }

    /// An equation that makes one cell 1 more than another leaves no other step out of the one or into the other.
    fn read_forced_steps(&self, allowed: &mut [Vec<bool>]) {
        for (sum, _) in (0..self.constraints.len()).filter_map(|id| self.sum(id)) {
            let Some((from, to)) = step_of(sum).filter(|&(from, to)| from.max(to) < allowed.len()) else {
                continue;
            };
            for (other, is_allowed) in allowed[from].iter_mut().enumerate() {
                *is_allowed &= other == to;
            }
            for (other, steps) in allowed.iter_mut().enumerate() {
                steps[to] &= other == from;
            }
        }
    }
}
