//! The values that a small part can have, by the numbers that it draws from the pool.

use super::tree::{Form, PartId, Tree};
use super::wanted::Wanted;
use crate::shapes::circuit::{Copies, Fraction, Stock};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

#[derive(Default)]
pub struct Table {
    pub hands: Vec<Hand>,
    /// The hands that make each value, and in how many ways.
    by_value: FxHashMap<Fraction, Vec<(Copies, u64)>>,
}

/// All that a part can make of some numbers.
pub struct Hand {
    pub copies: Copies,
    /// Ascending, each with the ways to make it.
    pub values: Vec<(Fraction, u64)>,
    /// The ways to make any of the first so many.
    ways_below: Vec<u64>,
}

/// One for each kind of part, made when it is first asked for.
pub struct Tables(Vec<OnceLock<Table>>);

impl Tables {
    pub fn new(tree: &Tree) -> Self {
        Self((0..tree.kinds).map(|_| OnceLock::new()).collect())
    }

    pub fn of(&self, tree: &Tree, part: PartId) -> &Table {
        self.0[tree.parts[part].kind].get_or_init(|| self.make(tree, part))
    }

    pub fn has(&self, tree: &Tree, part: PartId) -> bool {
        self.0[tree.parts[part].kind].get().is_some()
    }

    fn make(&self, tree: &Tree, part: PartId) -> Table {
        let mut table = Table::default();
        self.each_value(tree, part, &mut |value, copies, ways| {
            let hands = table.by_value.entry(value).or_default();
            match hands.iter_mut().find(|(own, _)| *own == copies) {
                Some((_, so_far)) => *so_far += ways,
                None => hands.push((copies, ways)),
            }
        });

        let mut places = FxHashMap::default();
        for (value, hands) in &table.by_value {
            for &(copies, ways) in hands {
                let at = *places.entry(copies).or_insert(table.hands.len());
                if at == table.hands.len() {
                    table.hands.push(Hand { copies, values: Vec::new(), ways_below: vec![0] });
                }
                table.hands[at].values.push((value.clone(), ways));
            }
        }
        // A hash table's order differs from one machine to another, and that of a list must not.
        table.hands.sort_unstable_by_key(|hand| hand.copies);
        for hand in &mut table.hands {
            hand.values.sort_unstable();
            for (at, (_, ways)) in hand.values.iter().enumerate() {
                hand.ways_below.push(hand.ways_below[at] + ways);
            }
        }
        table
    }

    /// A value may come many times.
    fn each_value(&self, tree: &Tree, part: PartId, visit: &mut dyn FnMut(Fraction, Copies, u64)) {
        match &tree.parts[part].form {
            Form::Leaf(rows) => {
                for row in rows {
                    visit(row.value.clone(), row.copies, 1);
                }
            }
            Form::Negated(inner) => {
                self.each_value(tree, *inner, &mut |value, copies, ways| {
                    visit(value.negated(), copies, ways);
                });
            }
            Form::Abs(inner) => {
                self.each_value(tree, *inner, &mut |value, copies, ways| visit(value.abs(), copies, ways));
            }
            Form::Choice(items) => {
                for &(_, item) in items {
                    self.each_value(tree, item, visit);
                }
            }
            &Form::Joined(join, first, second) => {
                for a in &self.of(tree, first).hands {
                    for b in &self.of(tree, second).hands {
                        let copies = a.copies + b.copies;
                        if tree.stock.take(tree.stock.all, copies).is_none() {
                            continue;
                        }
                        for (x, x_ways) in &a.values {
                            for (y, y_ways) in &b.values {
                                let value = join.value(x, y);
                                if value != Fraction::Undefined {
                                    visit(value, copies, x_ways * y_ways);
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

impl Table {
    /// The fillings that give a wanted value, from the numbers that are `available`.
    pub fn ways(&self, wanted: &Wanted, stock: &Stock, available: Copies) -> u64 {
        let is_available = |copies: Copies| stock.take(available, copies).is_some();
        match wanted {
            Wanted::Only(value) => {
                let hands = self.by_value.get(value).into_iter().flatten();
                hands.filter(|&&(copies, _)| is_available(copies)).map(|&(_, ways)| ways).sum()
            }
            Wanted::Between(low, high) => {
                let hands = self.hands.iter().filter(|hand| is_available(hand.copies));
                hands.map(|hand| hand.ways_between(low.as_ref(), high.as_ref())).sum()
            }
        }
    }
}

impl Hand {
    fn ways_between(&self, low: Option<&Fraction>, high: Option<&Fraction>) -> u64 {
        let start = self.values.partition_point(|(value, _)| low.is_some_and(|low| value <= low));
        let end = self.values.partition_point(|(value, _)| high.is_none_or(|high| value < high));
        self.ways_below[end] - self.ways_below[start]
    }
}
