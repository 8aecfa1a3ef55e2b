//! Stretches of a list: `runs` and `windows`.

use super::{Beyond, Builder, Item, Origin, Value, sure};
use crate::error::Result;

const ZERO: Value = Value::Small(0);

/// A running total is passed from item to item within blocks of this many, and then from block to block, so
/// that a long list does not make too deep an expression.
const BLOCK: usize = 128;

/// The sum of a list's last items, since the last that is 0.
struct RunningTotal {
    /// At the end of the block before.
    carried: Value,
    /// Of the items of this block.
    own: Value,
    /// For each item of this block, the condition that it does not end a run.
    unbroken: Vec<Value>,
}

impl RunningTotal {
    fn after(carried: Value) -> Self {
        Self { carried, own: ZERO, unbroken: Vec::new() }
    }

    fn value(&self, builder: &mut Builder) -> Result<Value> {
        if matches!(self.carried, Value::Small(0)) {
            return Ok(self.own.clone());
        }
        let is_unbroken = builder.all(self.unbroken.clone())?;
        let carried = builder.choose(&is_unbroken, &self.carried, &ZERO)?;
        builder.sum(vec![self.own.clone(), carried])
    }

    fn add(&mut self, builder: &mut Builder, term: Value, goes_on: Value) -> Result<()> {
        if self.unbroken.len() == BLOCK {
            *self = Self::after(self.value(builder)?);
        }
        let sum = builder.sum(vec![self.own.clone(), term])?;
        self.own = builder.choose(&goes_on, &sum, &ZERO)?;
        if !goes_on.is_constant() {
            builder.count_as_one_level(&self.own);
        }
        self.unbroken.push(goes_on);
        Ok(())
    }
}

impl Builder {
    /// The sum of each longest stretch of items that are not 0. Where an item is undefined, so is the list.
    pub fn runs(&mut self, items: &[Item]) -> Result<Value> {
        let mut runs = Vec::new();
        let mut total = RunningTotal::after(ZERO);
        let mut is_in_run = Value::Truth(false);
        for item in items {
            let is_zero = self.equal(&item.value, &ZERO)?;
            let is_gap = self.all(vec![item.presence(), is_zero])?;
            let ends_run = self.all(vec![is_in_run.clone(), is_gap.clone()])?;
            runs.extend(Item::when(&ends_run, total.value(self)?));

            let goes_on = self.not(&is_gap)?;
            let term = self.choose(&item.presence(), &item.value, &ZERO)?;
            is_in_run = self.choose(&item.presence(), &goes_on, &is_in_run)?;
            total.add(self, term, goes_on)?;
        }
        runs.extend(Item::when(&is_in_run, total.value(self)?));

        let source = Value::list(items.to_vec(), Origin::Other)?;
        let defined = self.is_all_defined(&source)?;
        Value::partial_list(runs, Origin::Runs(source), defined.id())
    }

    /// Every `size` items in a row, each as a list.
    pub fn windows(&mut self, list: &Value, size: usize) -> Result<Value> {
        let items = self.items(list)?;
        let count = (items.len() + 1).saturating_sub(size);
        self.spend(count.saturating_mul(size))?;
        let length = self.count_present(&items)?;
        let values = match sure(&items) {
            Some(values) => values,
            None => {
                let item_at = |place: usize| self.index(list, &[place.into()], Beyond::Undefined);
                (1..=items.len()).map(item_at).collect::<Result<_>>()?
            }
        };
        let mut windows = Vec::new();
        for (last, window) in (size..).zip(values.windows(size)) {
            let is_there = self.at_most(&last.into(), &length)?;
            windows.extend(Item::when(&is_there, Value::list_of(window.to_vec())?));
        }
        self.only_where(&list.definedness(), Value::list(windows, Origin::Other)?)
    }
}
