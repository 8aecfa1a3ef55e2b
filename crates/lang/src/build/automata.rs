//! Tests on a list whose length depends on cells, where each item turns on one cell with few values.
//!
//! Such a list is read by an automaton, whose every state is looked up in a table by the state before and one
//! cell. That prunes all that the test can, and a sweep need remember only the state.

use super::{Builder, Item, Origin, Value, sure};
use crate::error::Result;
use loshu_model::{CellId, Domain, Int, Whole};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Each counts as one of the levels that an expression may have.
const MOST_STEPS: usize = 160;
const MOST_CASES: i64 = 128;
/// Of the table of one step.
const MOST_ENTRIES: usize = 4096;

/// What an item is for each value of its one cell.
struct Cases {
    cell: Value,
    /// The cell's least value.
    low: i64,
    /// For each value from there up; `None` where the item is not in the list.
    items: Vec<Option<i64>>,
}

/// How far a list has been matched with the numbers that are wanted of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    matched: usize,
    /// The sum of the run that is under way.
    run: Option<i64>,
}

impl Progress {
    fn after_item(self, item: i64, wanted: &[i64]) -> Option<Self> {
        if wanted.get(self.matched) != Some(&item) {
            return None;
        }
        Some(Self { matched: self.matched + 1, run: None })
    }

    /// Unless sums `may_fall`, one that has passed its mark is given up at once.
    fn after_term(self, term: i64, wanted: &[i64], may_fall: bool) -> Option<Self> {
        if term == 0 {
            return self.after_gap(wanted);
        }
        let mark = *wanted.get(self.matched)?;
        let sum = self.run.unwrap_or(0) + term;
        if sum > mark && !may_fall {
            return None;
        }
        Some(Self { run: Some(sum), ..self })
    }

    fn after_gap(self, wanted: &[i64]) -> Option<Self> {
        match self.run {
            Some(sum) => self.after_item(sum, wanted),
            None => Some(self),
        }
    }
}

/// The items, if they are all constants that no sum of an automaton can overflow with.
fn small_constants(items: &[Item]) -> Option<Vec<i64>> {
    sure(items)?.iter().map(|value| small(&value.integer()?)).collect()
}

fn small(number: &Int) -> Option<i64> {
    i32::try_from(number).ok().map(i64::from)
}

impl Builder {
    /// The condition that the list is these constants, if an automaton can tell.
    pub(super) fn spells(&mut self, list: &Value, constants: &[Item]) -> Result<Option<Value>> {
        let (Value::List(inner), Some(wanted)) = (list, small_constants(constants)) else { return Ok(None) };
        let (items, is_runs) = match &inner.origin {
            Origin::Runs(source) => (self.items(source)?, true),
            _ => (self.items(list)?, false),
        };
        let Some(steps) = self.cases_of_all(&items)? else { return Ok(None) };
        let may_fall = steps.iter().flat_map(|step| step.items.iter().flatten()).any(|&item| item < 0);
        let advance = |progress: Progress, item: Option<i64>| match item {
            None => Some(progress),
            Some(term) if is_runs => progress.after_term(term, &wanted, may_fall),
            Some(item) => progress.after_item(item, &wanted),
        };
        let is_complete =
            |last: &Progress| last.after_gap(&wanted).is_some_and(|it| it.matched == wanted.len());

        let Some(layers) = self.live_states(&steps, advance, is_complete)? else { return Ok(None) };
        let is_accepted = self.walk(&steps, &layers, advance)?;
        self.only_where(&list.definedness(), is_accepted).map(Some)
    }

    /// The states before each step and after the last that lie between the start and an end, ascending.
    /// `None` if they are too many.
    fn live_states(
        &mut self,
        steps: &[Cases],
        advance: impl Fn(Progress, Option<i64>) -> Option<Progress>,
        is_complete: impl Fn(&Progress) -> bool,
    ) -> Result<Option<Vec<Vec<Progress>>>> {
        if steps.len() > MOST_STEPS {
            return Ok(None);
        }
        let mut layers = vec![vec![Progress::default()]];
        for (at, step) in steps.iter().enumerate() {
            let entries = layers[at].len() * step.items.len();
            if entries > MOST_ENTRIES {
                return Ok(None);
            }
            self.spend(entries / 4)?;
            let mut reached = BTreeSet::new();
            for &state in &layers[at] {
                reached.extend(step.items.iter().filter_map(|&item| advance(state, item)));
            }
            layers.push(reached.into_iter().collect());
        }
        layers[steps.len()].retain(is_complete);
        for (at, step) in steps.iter().enumerate().rev() {
            let (before, after) = layers.split_at_mut(at + 1);
            let is_live = |next: Progress| after[0].binary_search(&next).is_ok();
            before[at]
                .retain(|&state| step.items.iter().any(|&item| advance(state, item).is_some_and(is_live)));
        }
        Ok(Some(layers))
    }

    /// The condition that the cells lead through the layers to the last.
    ///
    /// A step's table has a row for each state, after one for having failed. A state is written so that adding
    /// the cell's value to it gives their place in that table.
    fn walk(
        &mut self,
        steps: &[Cases],
        layers: &[Vec<Progress>],
        advance: impl Fn(Progress, Option<i64>) -> Option<Progress>,
    ) -> Result<Value> {
        let written = |at: usize, state: Option<Progress>| {
            let found = state.and_then(|state| layers[at].binary_search(&state).ok());
            let row = found.map_or(0, |place| place as i64 + 1);
            match steps.get(at) {
                Some(step) => row * step.items.len() as i64 + 1 - step.low,
                None => row.min(1),
            }
        };
        let mut constants = FxHashMap::default();
        let mut state = Value::Small(written(0, Some(Progress::default())));
        for (at, step) in steps.iter().enumerate() {
            let mut table = Vec::new();
            for from in [None].into_iter().chain(layers[at].iter().copied().map(Some)) {
                for &item in &step.items {
                    let entry = written(at + 1, from.and_then(|from| advance(from, item)));
                    let id = match constants.get(&entry) {
                        Some(&id) => id,
                        None => self.id(&Value::Small(entry))?,
                    };
                    constants.insert(entry, id);
                    table.push(Value::Term(id));
                }
            }
            let place = self.sum(vec![state, step.cell.clone()])?;
            state = self.element(&place, table)?;
            self.count_as_one_level(&state);
        }
        self.equal(&state, &Value::Small(1))
    }

    /// `distinct` as "no number is there twice", of which a search need remember only the numbers so far.
    pub(super) fn has_each_once(&mut self, items: &[Item]) -> Result<Option<Value>> {
        let Some(all_cases) = self.cases_of_all(items)? else { return Ok(None) };
        let mut holders: BTreeMap<i64, Vec<Value>> = BTreeMap::new();
        for Cases { cell, low, items } in all_cases {
            let mut giving: BTreeMap<i64, Vec<Int>> = BTreeMap::new();
            for (value, item) in (low..).zip(items) {
                if let Some(item) = item {
                    giving.entry(item).or_default().push(value.into());
                }
            }
            for (item, values) in giving {
                holders.entry(item).or_default().push(self.is_in(&cell, Domain::from_iter(values))?);
            }
        }
        let mut conditions = Vec::new();
        for conditions_to_hold in holders.into_values() {
            let count = self.sum(conditions_to_hold)?;
            conditions.push(self.at_most(&count, &Value::Small(1))?);
        }
        self.all(conditions).map(Some)
    }

    fn cases_of_all(&mut self, items: &[Item]) -> Result<Option<Vec<Cases>>> {
        let mut all = Vec::new();
        for item in items {
            let Some(cases) = self.cases(item)? else { return Ok(None) };
            all.push(cases);
        }
        Ok(Some(all))
    }

    /// `None` unless it turns on one cell with few values, and is a small whole number wherever it is there.
    fn cases(&mut self, item: &Item) -> Result<Option<Cases>> {
        if !self.has_domains || item.value.is_list() {
            return Ok(None);
        }
        let value = self.id(&item.value)?;
        let parts = || [value].into_iter().chain(item.present);
        let size: usize = parts().map(|id| self.facts[id.index()].size as usize).sum();
        self.spend(size)?;
        let cells: BTreeSet<CellId> = parts().flat_map(|id| self.model.exprs.cells(id)).collect();
        let [cell] = Vec::from_iter(cells)[..] else { return Ok(None) };
        let bounds = self.model.cells[cell.index()].domain.bounds();
        let Some((Some(low), Some(high))) = bounds.map(|(low, high)| (small(low), small(high))) else {
            return Ok(None);
        };
        if high - low >= MOST_CASES {
            return Ok(None);
        }

        self.spend(size * (high - low) as usize)?;
        self.scratch.resize(self.model.cells.len(), Int::ZERO);
        let exprs = &self.model.exprs;
        let mut items = Vec::new();
        for held in low..=high {
            self.scratch[cell.index()] = held.into();
            if item.present.is_some_and(|present| !exprs.holds(present, &self.scratch)) {
                items.push(None);
                continue;
            }
            let number = exprs.value(value, &self.scratch).and_then(|number| Int::from_fraction(&number));
            let Some(number) = number.as_ref().and_then(small) else { return Ok(None) };
            items.push(Some(number));
        }
        Ok(Some(Cases { cell: self.cell(cell)?, low, items }))
    }
}
