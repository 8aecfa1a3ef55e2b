//! A rule that does not suit machine integers, left to the model's own exact arithmetic.

use super::{Conflict, Domains, Filter, GlobalRule};
use crate::problem::Coding;
use loshu_model::{ExprId, Exprs, Int};
use std::sync::Arc;

/// The last open cell is tried value by value if it has at most so many.
const MOST_TRIES: u64 = 64;

#[derive(Debug)]
pub struct Exact {
    /// The model's cell at each place, ascending.
    pub cells: Vec<usize>,
    pub condition: ExprId,
    pub exprs: Arc<Exprs>,
    pub codings: Arc<[Coding]>,
    /// Whether some cells choose its arithmetic, as blanks for signs do.
    pub has_choices: bool,
}

impl GlobalRule for Exact {
    fn holds(&self, values: &[i64]) -> bool {
        let mut filling = vec![Int::ZERO; self.cells.last().map_or(0, |last| last + 1)];
        for (&cell, &code) in self.cells.iter().zip(values) {
            filling[cell] = self.codings[cell].decode(code);
        }
        self.exprs.holds(self.condition, &filling)
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        Box::new(self)
    }

    fn as_exact(&self) -> Option<&Exact> {
        Some(self)
    }
}

impl Filter for Arc<Exact> {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let places = self.cells.len();
        domains.spend(3 * places);
        let mut open = (0..places).filter(|&place| domains.size(place) > 1);
        let last = open.next();
        if open.next().is_some() {
            return Ok(false);
        }

        let mut values: Vec<i64> =
            (0..places).filter_map(|place| domains.at_least(place, i64::MIN)).collect();
        let holds = |values: &[i64], domains: &mut dyn Domains| {
            domains.spend(2000 + 200 * places);
            self.holds(values)
        };
        let Some(last) = last else {
            return if holds(&values, domains) { Ok(true) } else { Err(Conflict) };
        };
        if domains.size(last) > MOST_TRIES {
            return Ok(false);
        }

        let mut is_entailed = true;
        let mut next = Some(values[last]);
        while let Some(value) = next {
            values[last] = value;
            if !holds(&values, domains) {
                domains.remove(last, value)?;
                is_entailed &= !domains.contains(last, value);
            }
            next = domains.at_least(last, value + 1);
        }
        Ok(is_entailed)
    }
}
