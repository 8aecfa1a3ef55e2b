//! An exchange of values that is made up as the values are met: each gets the least label that is left.

use loshu_model::{Int, Values};
use rustc_hash::FxHashSet;

/// A value's place among all those in question, ascending.
pub type Symbol = u32;

pub struct Labels<'a> {
    values: Vec<&'a Int>,
    sets: Vec<Vec<Symbol>>,
    /// For each symbol: its set, if it is in one, and its label, if it has one yet.
    set_of: Vec<Option<usize>>,
    labels: Vec<Option<Symbol>>,
    /// For each set, the symbols that have its first labels.
    holders: Vec<Vec<Symbol>>,
    /// The set of each label that has been given, in order.
    trail: Vec<usize>,
}

impl<'a> Labels<'a> {
    pub fn new(exchanged: &'a Values, filling: &'a [Int]) -> Self {
        let mut values: Vec<&Int> = exchanged.sets.iter().flatten().collect();
        values.sort_unstable();
        let is_new = |value: &&Int| values.binary_search(value).is_err();
        let others: FxHashSet<&Int> = filling.iter().filter(is_new).collect();
        values.extend(others);
        values.sort_unstable();

        let mut labels = Self {
            sets: Vec::new(),
            set_of: vec![None; values.len()],
            labels: vec![None; values.len()],
            holders: vec![Vec::new(); exchanged.sets.len()],
            trail: Vec::new(),
            values,
        };
        for (at, set) in exchanged.sets.iter().enumerate() {
            let symbols: Vec<Symbol> = set.iter().map(|value| labels.symbol(value)).collect();
            for &symbol in &symbols {
                labels.set_of[symbol as usize] = Some(at);
            }
            labels.sets.push(symbols);
        }
        labels
    }

    /// How many symbols there are.
    pub fn symbols(&self) -> usize {
        self.values.len()
    }

    pub fn symbol(&self, value: &Int) -> Symbol {
        self.values.partition_point(|&less| less < value) as Symbol
    }

    pub fn value(&self, symbol: Symbol) -> &Int {
        self.values[symbol as usize]
    }

    pub fn sets(&self) -> &[Vec<Symbol>] {
        &self.sets
    }

    /// The set that a symbol is yet to get its label from.
    pub fn open_set(&self, symbol: Symbol) -> Option<usize> {
        self.set_of.get(symbol as usize)?.filter(|_| self.labels[symbol as usize].is_none())
    }

    pub fn without_label(&self, set: usize) -> Vec<Symbol> {
        self.sets[set].iter().copied().filter(|&symbol| self.open_set(symbol).is_some()).collect()
    }

    /// The symbol that has this label of a set, counting from its least.
    pub fn holder(&self, set: usize, label: usize) -> Option<Symbol> {
        self.holders[set].get(label).copied()
    }

    /// Its label, or the one that it would get now. A symbol of no set stands for itself.
    pub fn least_for(&self, symbol: Symbol) -> Symbol {
        match self.open_set(symbol) {
            Some(set) => self.sets[set][self.holders[set].len()],
            None => self.labels.get(symbol as usize).copied().flatten().unwrap_or(symbol),
        }
    }

    /// Gives it a label, if it needs one.
    pub fn give(&mut self, symbol: Symbol) {
        let Some(set) = self.open_set(symbol) else { return };
        self.labels[symbol as usize] = Some(self.least_for(symbol));
        self.holders[set].push(symbol);
        self.trail.push(set);
    }

    /// How many labels have been given.
    pub fn given(&self) -> usize {
        self.trail.len()
    }

    /// Leaves only the first `kept` labels.
    pub fn take_back(&mut self, kept: usize) {
        for set in self.trail.drain(kept..) {
            if let Some(symbol) = self.holders[set].pop() {
                self.labels[symbol as usize] = None;
            }
        }
    }
}
