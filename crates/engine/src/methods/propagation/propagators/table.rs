//! The variables' values are one of a list of rows. It keeps a bit for each row that is still possible.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Slot, Store};
use crate::problem::Var;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One value of a column, and the rows that hold it.
struct Entry {
    value: i64,
    /// Words without any such row are left out.
    rows: Vec<RowWord>,
}

/// A bit for each of the 64 rows from `64 × index` on.
struct RowWord {
    index: usize,
    bits: u64,
}

#[derive(Clone)]
pub struct Table {
    vars: Vec<Var>,
    /// For each variable, its entries, ascending.
    columns: Arc<[Vec<Entry>]>,
    /// The first of the words of possible rows, and of each variable's size when it was last read.
    possible: Slot,
    sizes: Slot,
    /// Scratch: the rows that one column still allows.
    allowed: Vec<u64>,
}

/// Takes a column's value in each row.
fn entries(column: impl Iterator<Item = i64>) -> Vec<Entry> {
    let mut by_value: BTreeMap<i64, Vec<RowWord>> = BTreeMap::new();
    for (row, value) in column.enumerate() {
        let words = by_value.entry(value).or_default();
        match words.last_mut() {
            Some(word) if word.index == row / 64 => word.bits |= 1 << (row % 64),
            _ => words.push(RowWord { index: row / 64, bits: 1 << (row % 64) }),
        }
    }
    by_value.into_iter().map(|(value, rows)| Entry { value, rows }).collect()
}

impl Table {
    /// The rows are laid end to end.
    pub fn new(vars: Vec<Var>, rows: &[i64], store: &mut Store) -> Self {
        let columns = (0..vars.len()).map(|at| entries(rows.chunks(vars.len()).map(|row| row[at]))).collect();
        let words = (rows.len() / vars.len()).div_ceil(64);
        let possible = store.add_slots(&vec![u64::MAX; words]);
        let sizes = store.add_slots(&vec![0; vars.len()]);
        Self { vars, columns, possible, sizes, allowed: vec![0; words] }
    }

    /// Drops the rows whose value in column `at` its variable has lost.
    fn drop_rows(&mut self, at: usize, store: &mut Store) -> Outcome {
        self.allowed.fill(0);
        let mut work = 2 * (self.allowed.len() + self.columns[at].len());
        for entry in self.columns[at].iter().filter(|entry| store.contains(self.vars[at], entry.value)) {
            for word in &entry.rows {
                self.allowed[word.index] |= word.bits;
            }
            work += entry.rows.len();
        }
        store.spend(work);

        let mut any = 0;
        for (slot, allowed) in (self.possible..).zip(&self.allowed) {
            store.set_slot(slot, store.slot(slot) & allowed);
            any |= store.slot(slot);
        }
        if any == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Keeps the values of `var` that its column has in some possible row.
    fn keep_supported(&self, var: Var, column: &[Entry], store: &mut Store) -> Outcome {
        store.clear_marks(var);
        store.spend(5 * column.len());
        for Entry { value, rows } in column {
            if store.contains(var, *value)
                && rows.iter().any(|word| store.slot(self.possible + word.index) & word.bits != 0)
            {
                store.mark(var, *value);
            }
        }
        store.keep_marked(var)
    }
}

impl Propagator for Table {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        for at in 0..self.vars.len() {
            let size = store.size(self.vars[at]);
            if store.slot(self.sizes + at) != size {
                store.set_slot(self.sizes + at, size);
                self.drop_rows(at, store)?;
            }
        }

        let mut open = 0;
        let mut is_wide_open = false;
        // A variable in two columns may have shrunk since its rows were dropped.
        let mut are_rows_current = true;
        for (at, (&var, column)) in self.vars.iter().zip(self.columns.iter()).enumerate() {
            are_rows_current &= store.size(var) == store.slot(self.sizes + at);
            if store.size(var) == 1 {
                continue;
            }
            self.keep_supported(var, column, store)?;
            if store.size(var) > 1 {
                open += 1;
                is_wide_open |= !store.is_narrow(var);
            }
            if are_rows_current && self.vars.iter().filter(|&&other| other == var).count() == 1 {
                store.set_slot(self.sizes + at, store.size(var));
            } else {
                are_rows_current = false;
            }
        }

        // A wide variable may still have values that no row has.
        Ok(if !are_rows_current {
            Status::Unstable
        } else if open <= 1 && !is_wide_open {
            Status::Entailed
        } else {
            Status::Stable
        })
    }
}
