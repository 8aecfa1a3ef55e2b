//! All the ways to fill one clue, whatever its kind.

use super::condition::{Bounds, Condition};
use super::{Rules, Var};
use loshu_model::{ExprId, Exprs, Int, Interval};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A clue with up to about this many fillings of its empty grid has them tried once, and kept.
const MOST_TABLED: u64 = 400_000;
/// Any other is looked at only once it has about this few left.
pub const FEW_FILLINGS: u64 = 6000;
/// So few are tried afresh, which is quicker than going through a table, unless that is short.
const TRIED_AFRESH: u64 = 100;
const MOST_CELLS: usize = 32;
const MOST_KEPT_BYTES: usize = 64 << 20;

/// For each cell, a bit for each of [`Clue::values`] that it may hold.
pub type Masks = Vec<u64>;
/// Fillings end to end, as places in [`Clue::values`].
type Table = Arc<[u8]>;
/// All that a clue's table depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Key {
    parts: Exprs,
    values: Vec<i64>,
    start: Masks,
    rivals: Vec<u32>,
}

/// Tables that clues share: within a puzzle, and among the drafts of one.
#[derive(Debug, Default)]
pub struct Tables(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    tables: HashMap<Key, Table>,
    bytes: usize,
}

impl Tables {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &Key) -> Option<Table> {
        self.kept().tables.get(key).cloned()
    }

    fn keep(&self, key: Key, table: Table) {
        let mut kept = self.kept();
        if kept.bytes > MOST_KEPT_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += table.len() + 100 * key.parts.len();
        kept.tables.insert(key, table);
    }
}

#[derive(Debug)]
pub struct Clue {
    condition: Condition,
    /// All that its cells could hold, ascending.
    pub values: Vec<i64>,
    /// What its cells may hold before anything is known.
    pub start: Masks,
    /// For each cell, a bit for each earlier one that it must differ from.
    rivals: Vec<u32>,
    /// Whether it counts the cells that exceed others, as a skyscraper does those that are seen.
    pub counts_by_size: bool,
    pub is_tabled: bool,
    has_short_table: bool,
    table: OnceLock<Table>,
}

impl Clue {
    /// `None` if it has too many cells or numbers to go through.
    pub fn new(rules: &Rules, condition: ExprId) -> Option<Self> {
        if rules.exprs.cells(condition).len() > MOST_CELLS {
            return None;
        }
        let condition = Condition::new(&rules.exprs, condition);
        let cells = &condition.cells;
        let lists = cells.iter().map(|&var| rules.unknowns[var].values.as_deref());
        let lists: Vec<&[i64]> = lists.collect::<Option<_>>()?;
        let mut values = lists.concat();
        values.sort_unstable();
        values.dedup();
        if values.len() > 64 || cells.is_empty() {
            return None;
        }

        let rivals_of = |at: usize| {
            let differs = |&other: &usize| rules.shared_groups(&[cells[at], cells[other]]).next().is_some();
            (0..at).filter(differs).map(|other| 1 << other).sum()
        };
        let rivals = (0..cells.len()).map(rivals_of).collect();
        let mut clue = Self {
            counts_by_size: condition.counts_by_size(),
            condition,
            values,
            start: Vec::new(),
            rivals,
            is_tabled: false,
            has_short_table: false,
            table: OnceLock::new(),
        };
        clue.start = lists.into_iter().map(|list| clue.mask(list)).collect();
        clue.is_tabled = clue.reckon(&clue.start) <= MOST_TABLED;
        clue.has_short_table = clue.reckon(&clue.start) <= FEW_FILLINGS;
        Some(clue)
    }

    pub fn cells(&self) -> &[Var] {
        &self.condition.cells
    }

    pub fn mask(&self, values: &[i64]) -> u64 {
        values.iter().filter_map(|value| self.values.binary_search(value).ok()).map(|at| 1 << at).sum()
    }

    pub fn values_in(&self, mask: u64) -> Vec<i64> {
        (0..self.values.len()).filter(|at| mask >> at & 1 == 1).map(|at| self.values[at]).collect()
    }

    /// About how many fillings there are to try.
    pub fn reckon(&self, masks: &[u64]) -> u64 {
        let choices = |at: usize| {
            // An earlier rival that has only this cell's numbers is sure to take one of them.
            let taken =
                (0..at).filter(|&other| self.rivals[at] >> other & 1 == 1 && masks[other] & !masks[at] == 0);
            u64::from(masks[at].count_ones()).saturating_sub(taken.count() as u64).max(1)
        };
        (0..masks.len()).map(choices).fold(1, u64::saturating_mul)
    }

    /// Shows `visit` each filling within `masks`. Returns the work, which does not depend on what was kept.
    pub fn fillings(&self, rules: &Rules, masks: &[u64], mut visit: impl FnMut(&[u8])) -> usize {
        let size = self.reckon(masks);
        if self.has_short_table || self.is_tabled && size > TRIED_AFRESH {
            let rows = self.table.get_or_init(|| self.shared_table(rules)).chunks(masks.len());
            let work = rows.len() / 8;
            for row in rows {
                if row.iter().zip(masks).all(|(value, mask)| mask >> value & 1 == 1) {
                    visit(row);
                }
            }
            return work;
        }
        self.try_all(masks, &mut visit);
        size as usize * self.condition.parts.len() / 8
    }

    fn shared_table(&self, rules: &Rules) -> Table {
        let key = Key {
            parts: self.condition.parts.clone(),
            values: self.values.clone(),
            start: self.start.clone(),
            rivals: self.rivals.clone(),
        };
        if let Some(table) = rules.tables.get(&key) {
            return table;
        }
        let mut rows = Vec::new();
        self.try_all(&self.start, &mut |row| rows.extend(row));
        let table = Table::from(rows);
        rules.tables.keep(key, Arc::clone(&table));
        table
    }

    fn try_all(&self, masks: &[u64], visit: &mut dyn FnMut(&[u8])) {
        if masks.contains(&0) {
            return;
        }
        let range = |mask: &u64| Interval {
            low: self.values[mask.trailing_zeros() as usize],
            high: self.values[mask.ilog2() as usize],
        };
        let ranges = masks.iter().map(range).collect();
        let mut trial = Trial {
            clue: self,
            masks,
            ranges,
            row: Vec::new(),
            scratch: Vec::new(),
            filling: Vec::new(),
            visit,
        };
        trial.extend();
    }
}

/// A depth-first search through a clue's fillings.
struct Trial<'a> {
    clue: &'a Clue,
    masks: &'a [u64],
    /// For each cell, its number if it is filled, and else the range of its mask.
    ranges: Vec<Interval<i64>>,
    /// The filling so far.
    row: Vec<u8>,
    scratch: Vec<Bounds>,
    /// For the model's evaluator, where ranges do not decide.
    filling: Vec<Int>,
    visit: &'a mut dyn FnMut(&[u8]),
}

impl Trial<'_> {
    fn extend(&mut self) {
        let clue = self.clue;
        let at = self.row.len();
        let verdict = clue.condition.decide(&self.ranges, &mut self.scratch);
        if verdict == Some(false) {
            return;
        }
        if at == self.masks.len() {
            if verdict.unwrap_or_else(|| self.holds()) {
                (self.visit)(&self.row);
            }
            return;
        }
        let mut left = self.masks[at];
        for (other, value) in self.row.iter().enumerate() {
            if clue.rivals[at] >> other & 1 == 1 {
                left &= !(1 << value);
            }
        }
        let range = self.ranges[at];
        while left != 0 {
            let place = left.trailing_zeros() as usize;
            left &= left - 1;
            self.ranges[at] = Interval::only(clue.values[place]);
            self.row.push(place as u8);
            self.extend();
            self.row.pop();
        }
        self.ranges[at] = range;
    }

    fn holds(&mut self) -> bool {
        self.filling.clear();
        self.filling.extend(self.ranges.iter().map(|range| Int::from(range.low)));
        self.clue.condition.holds(&self.filling)
    }
}
