//! The least and the greatest of some items.
//!
//! Of cells that must hold each of their values once, both are constants. Of a list that includes another,
//! each follows from the other's, so that the maxima of all the prefixes of a row are one running value.

use super::translate::{Number, Translator, undefined};
use super::wide::{self, TooLarge};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Definition, Linear, Rewriting};
use loshu_model::{CellId, Domain, Expr, ExprId, Model};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// Shorter lists stay whole, which lets a search take their cells in any order.
const SHORTEST_SHARED: usize = 10;
/// A cell starts only a few nests of lists: its row, its column and its diagonals.
const LISTS_TRIED_AN_ITEM: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extreme {
    Least,
    Greatest,
}

#[derive(Default)]
pub struct Extremes {
    distinct_sets: OnceCell<BTreeSet<Vec<CellId>>>,
    /// The long lists so far, the longest last, each under its first item.
    lists: FxHashMap<(Extreme, Linear), Vec<List>>,
}

struct List {
    items: Vec<Linear>,
    extreme: Linear,
}

impl Extremes {
    /// The values that the items hold in every solution, if they are cells that differ and have none to spare.
    fn used_up_by(&self, model: &Model, items: &[ExprId]) -> Option<Domain> {
        let mut cells = model.exprs.as_cells(items)?;
        let mut domains: Vec<&Domain> = cells.iter().map(|cell| &model.cells[cell.index()].domain).collect();
        domains.dedup();
        let values = Domain::from_ranges(domains.iter().flat_map(|domain| domain.ranges().iter().cloned()));
        if values.size() != cells.len().into() {
            return None;
        }
        cells.sort();
        let distinct_sets = self.distinct_sets.get_or_init(|| model.distinct_sets());
        if distinct_sets.contains(&cells) { Some(values) } else { None }
    }

    /// The same items, with the longest known list among them replaced by its extreme. `None` if there is none.
    fn shortened(&self, extreme: Extreme, items: &[Linear]) -> Option<Vec<Linear>> {
        let mut left: FxHashSet<&Linear> = items.iter().collect();
        let starting = items.iter().filter_map(|item| self.lists.get(&(extreme, item.clone())));
        let mut lists: Vec<&List> =
            starting.flat_map(|lists| lists.iter().rev().take(LISTS_TRIED_AN_ITEM)).collect();
        lists.order_by_key(|list| std::cmp::Reverse(list.items.len()));
        let inner = lists.into_iter().find(|list| list.items.iter().all(|item| left.contains(item)))?;

        for item in &inner.items {
            left.remove(item);
        }
        let others = items.iter().filter(|item| left.contains(item));
        Some(std::iter::once(&inner.extreme).chain(others).cloned().collect())
    }
}

impl Translator<'_> {
    /// Translates the long lists from the shortest up, so that each finds those that it includes.
    pub fn translate_long_extremes(&mut self) {
        let exprs = &self.model.exprs;
        let mut lists = Vec::new();
        for id in exprs.ids() {
            if let Expr::Min(items) | Expr::Max(items) = &exprs[id]
                && items.len() >= SHORTEST_SHARED
            {
                lists.push((items.len(), id));
            }
        }
        lists.sort_unstable();
        for (_, id) in lists {
            // One that is too large fails again in its own rule.
            let _ = self.number(id);
        }
    }

    pub(super) fn extreme(&mut self, extreme: Extreme, items: &[ExprId]) -> Result<Number, TooLarge> {
        if items.is_empty() {
            return Ok(undefined());
        }
        if let Some(values) = self.extremes.used_up_by(self.model, items)
            && let Some((least, greatest)) = values.bounds()
        {
            let value = match extreme {
                Extreme::Least => least,
                Extreme::Greatest => greatest,
            };
            return Ok(Number::whole(wide::constant(value.clone()), Vec::new()));
        }

        let mut guards = Vec::new();
        let (numerators, denominator) = self.over_one_denominator(items, &mut guards)?;
        let items = self.narrow_all(&numerators)?;
        let operands = self.extremes.shortened(extreme, &items);
        if operands.is_some() {
            self.problem.rewritings.insert(Rewriting::RunningExtreme);
        }
        let numerator = match (operands.unwrap_or_else(|| items.clone()), extreme) {
            (operands, _) if operands.len() == 1 => operands[0].widened(),
            (operands, Extreme::Least) => self.define(Definition::Min(operands))?,
            (operands, Extreme::Greatest) => self.define(Definition::Max(operands))?,
        };
        if items.len() >= SHORTEST_SHARED {
            let key = (extreme, items[0].clone());
            let list = List { items, extreme: self.narrow(&numerator)? };
            self.extremes.lists.entry(key).or_default().push(list);
        }
        Ok(Number { numerator, denominator, guards })
    }
}
