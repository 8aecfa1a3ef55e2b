//! A numbering as a row of places, with its left-over rules tied to that row.

use super::Route;
use crate::presolve::parts::Part;
use crate::presolve::renumber;
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use crate::shapes::indices::Indices;

/// In all the tables of a row, and in all its domains, which keeps it to some tens of megabytes.
const MOST_ROWS: usize = 1 << 21;

impl Route {
    /// A problem with the same solutions as the numbering `problem`, in which variable `i` is the place that is
    /// visited at turn `i`. `None` if it would be too large.
    pub fn as_row(&self, problem: &Problem) -> Option<Problem> {
        let holders = self.holders()?;
        let mut row = Problem::default();
        for places in &holders {
            row.infeasible |= places.is_empty();
            row.add_var(places.iter().map(|place| place as i64).collect(), None);
        }
        row.constraints.push(Constraint::Distinct((0..holders.len()).map(Linear::var).collect()));

        let mut links = Vec::new();
        for (stretch, start) in self.course.stretches.iter().zip(self.course.starts()) {
            links.extend((start + 1..start + stretch.length).map(|turn| [turn - 1, turn]));
        }
        if self.is_closed {
            links.push([holders.len() - 1, 0]);
        }
        let mut size = 0;
        for [from, to] in links {
            let mut pairs = Vec::new();
            for place in holders[from].iter() {
                let nexts = self.course.steps[place].iter().filter(|&next| holders[to].contains(next));
                pairs.extend(nexts.map(|next| if from < to { [place, next] } else { [next, place] }));
            }
            size += pairs.len();
            if size > MOST_ROWS {
                return None;
            }
            pairs.sort_unstable();
            let rows = pairs.iter().flatten().map(|&place| place as i64).collect();
            row.infeasible |= pairs.is_empty();
            row.constraints.push(Constraint::Table { vars: vec![from.min(to), from.max(to)], rows });
        }
        self.carry_left_over(problem, &mut row)?;
        Some(row)
    }

    /// The variable of [`as_row`](Self::as_row) and the value that say that `cell` holds `number`.
    pub fn given_in_row(&self, cell: Var, number: i64) -> Option<(Var, i64)> {
        let turn = self.numbers.iter().position(|&other| other == number)?;
        Some((turn, self.cells.binary_search(&cell).ok()? as i64))
    }

    /// Gives the numbering's searched variables their values, from those of [`as_row`](Self::as_row).
    pub fn fill_from_row(&self, row: &[i64], values: &mut [i64]) {
        let (order, carried) = row.split_at(self.cells.len());
        for (var, &value) in self.left_over.vars().into_iter().zip(carried) {
            values[var] = value;
        }
        self.fill(&order.iter().map(|&place| place as usize).collect::<Vec<_>>(), values);
    }

    /// For each turn, the places that may be visited then.
    fn holders(&self) -> Option<Vec<Indices>> {
        let mut holders = vec![Vec::new(); self.course.places()];
        let mut size = 0;
        for (place, spans) in self.course.reach().into_iter().enumerate() {
            for turn in spans.into_iter().flat_map(|span| span.turns()) {
                if self.turns[place].contains(turn) {
                    holders[turn].push(place);
                }
                size += 1;
            }
            if size > MOST_ROWS {
                return None;
            }
        }
        let mut holders: Vec<Indices> = holders.into_iter().map(Indices::from_iter).collect();
        for (stretch, start) in self.course.stretches.iter().zip(self.course.starts()) {
            let end = start + stretch.length - 1;
            holders[start] = holders[start].intersect(&stretch.firsts);
            holders[end] = holders[end].intersect(&stretch.lasts);
        }
        Some(holders)
    }

    /// Adds the left-over rules on copies of their variables. The row has each cell's place at the turn of its number.
    fn carry_left_over(&self, problem: &Problem, row: &mut Problem) -> Option<()> {
        if self.left_over.is_empty() {
            return Some(());
        }
        let least = *self.numbers.iter().min()?;
        let spread = usize::try_from(self.numbers.iter().max()? - least + 1).ok()?;
        if spread.checked_mul(self.left_over.cells.len())? > MOST_ROWS {
            return None;
        }
        // No place has a number that lies in a gap.
        let mut by_number = vec![Linear::constant(-1); spread];
        for (turn, &number) in self.numbers.iter().enumerate() {
            by_number[(number - least) as usize] = Linear::var(turn);
        }

        let Part { problem: mut rules, vars } = self.left_over.part(problem);
        let first_copy = row.vars.len();
        renumber(&mut rules, |var| first_copy + var);
        row.vars.extend(rules.vars);
        row.constraints.extend(rules.constraints);
        for (copy, var) in (first_copy..).zip(vars) {
            if let Ok(place) = self.cells.binary_search(&var) {
                let index = Linear::var(copy).shifted(-least);
                let holder = Definition::Element { index, items: by_number.clone() };
                row.add_var(ValueSet::only(place as i64), Some(holder));
            }
        }
        Some(())
    }
}
