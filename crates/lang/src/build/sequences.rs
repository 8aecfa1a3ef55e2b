//! Lists in order: `sorted`, and lists that are equal item by item.

use super::{Beyond, Builder, Extreme, Item, Origin, Value, is_filtered, sure};
use crate::error::{Error, Result};
use loshu_messages::say;
use loshu_model::{Expr, Rational};

/// The list that a sorted one was made from.
pub fn unsorted(list: &Value) -> Option<&Value> {
    let Value::List(list) = list else { return None };
    if let Origin::Sorted(items) = &list.origin { Some(items) } else { None }
}

fn constants(items: &[Item]) -> Option<Vec<Rational>> {
    sure(items)?.iter().map(Value::constant).collect()
}

pub(super) fn nested_unalike() -> Error {
    Error::new(say::lists_nested_unalike()).with_hint(say::nest_lists_alike())
}

impl Builder {
    /// How many of the items that are there are at most `value`.
    pub fn count_up_to(&mut self, value: &Value, items: &[Item]) -> Result<Value> {
        let lesser = self.some(items, |builder, item| builder.at_most(item, value))?;
        self.sum(lesser)
    }

    /// The items in increasing order. Where one is undefined, so is the whole list.
    pub fn sorted(&mut self, items: &[Item]) -> Result<Value> {
        if let Some(mut constants) = constants(items) {
            constants.sort();
            return Value::list_of(constants.into_iter().map(Value::from));
        }
        let values = self.padded_for(Extreme::Least, items)?;
        let greatest = self.apply(&values, Expr::Max)?;
        let length = self.count_present(items)?;
        let ranks = values.iter().map(|value| self.count_up_to(value, items)).collect::<Result<Vec<_>>>()?;
        let always_there = items.iter().filter(|item| item.is_sure()).count();

        let mut sorted = Vec::new();
        for place in 1..=items.len() {
            let value = if place == 1 {
                self.apply(&values, Expr::Min)?
            } else if place == items.len() {
                greatest.clone()
            } else {
                self.least_of_rank(place, &values, &ranks, &greatest)?
            };
            let present =
                if place <= always_there { None } else { self.at_most(&place.into(), &length)?.id() };
            sorted.push(Item { value, present });
        }
        let unsorted = Value::list(items.to_vec(), Origin::Other)?;
        let defined = self.is_all_defined(&unsorted)?;
        Value::partial_list(sorted, Origin::Sorted(unsorted), defined.id())
    }

    /// The least of the values that have `place` values at or below them.
    fn least_of_rank(
        &mut self,
        place: usize,
        values: &[Value],
        ranks: &[Value],
        greatest: &Value,
    ) -> Result<Value> {
        let mut candidates = Vec::new();
        for (value, rank) in values.iter().zip(ranks) {
            let is_high_enough = self.at_most(&place.into(), rank)?;
            candidates.push(self.choose(&is_high_enough, value, greatest)?);
        }
        self.apply(&candidates, Expr::Min)
    }

    /// `list in table`, or `list not in table`. Both are false if an item is undefined.
    pub fn is_among(&mut self, base: u32, list: &Value, table: &[Item], negated: bool) -> Result<Value> {
        let matches = self.some(table, |builder, row| builder.are_alike(base, list, row))?;
        let is_among = self.any(matches)?;
        if !negated && table.len() == 1 {
            return Ok(is_among);
        }
        let mut conditions = self.each(table, Self::is_all_defined)?;
        if negated {
            conditions.extend([self.is_all_defined(list)?, self.not(&is_among)?]);
        } else {
            conditions.push(is_among);
        }
        self.all(conditions)
    }

    pub fn is_all_defined(&mut self, value: &Value) -> Result<Value> {
        if !value.is_list() {
            return self.is_defined(value);
        }
        let list = unsorted(value).unwrap_or(value);
        let items = self.items(list)?;
        let mut conditions = self.each(&items, Self::is_all_defined)?;
        conditions.push(list.definedness());
        self.all(conditions)
    }

    fn are_alike(&mut self, base: u32, first: &Value, second: &Value) -> Result<Value> {
        if first.is_list() != second.is_list() {
            return Err(nested_unalike());
        }
        if !first.is_list() {
            return self.equal(first, second);
        }
        if let Some(condition) = self.are_alike_once_sorted(base, first, second)? {
            return Ok(condition);
        }
        for (list, fixed) in [(first, second), (second, first)] {
            if let Some(condition) = self.is_filtered_to(list, fixed)? {
                return Ok(condition);
            }
        }
        let most_shared = self.items(first)?.len().min(self.items(second)?.len());
        let first_length = self.length(first)?;
        let second_length = self.length(second)?;
        let mut conditions = vec![self.equal(&first_length, &second_length)?];
        let length = if first_length.is_constant() { first_length } else { second_length };
        for place in (1..=most_shared).map(Value::from) {
            let x = self.index(first, std::slice::from_ref(&place), Beyond::Undefined)?;
            let y = self.index(second, std::slice::from_ref(&place), Beyond::Undefined)?;
            let is_there = self.at_most(&place, &length)?;
            let is_alike = self.are_alike(base, &x, &y)?;
            conditions.push(self.implies(&is_there, is_alike)?);
        }
        self.all(conditions)
    }

    /// Where a filtered list of numbers is to be one of fixed length, each item that is there has one to equal.
    fn is_filtered_to(&mut self, list: &Value, fixed: &Value) -> Result<Option<Value>> {
        let items = self.items(list)?;
        let wanted = self.items(fixed)?;
        let has_lists = items.iter().chain(&wanted).any(|item| item.value.is_list());
        if has_lists || !is_filtered(&items) || !fixed.has_fixed_length() {
            return Ok(None);
        }
        if let Some(spells) = self.spells(list, &wanted)? {
            return self.only_where(&fixed.definedness(), spells).map(Some);
        }
        let lengths = [self.length(list)?, self.length(fixed)?];
        let mut conditions = vec![self.equal(&lengths[0], &lengths[1])?];
        for (at, item) in items.iter().enumerate() {
            let before = self.count_present(&items[..at])?;
            let place = self.sum(vec![before, Value::Small(1)])?;
            let counterpart = self.index(fixed, &[place], Beyond::Undefined)?;
            let is_alike = self.equal(&item.value, &counterpart)?;
            conditions.push(self.implies(&item.presence(), is_alike)?);
        }
        self.all(conditions).map(Some)
    }

    /// An anagram is far less to work out than each item of a sorted list.
    fn are_alike_once_sorted(&mut self, base: u32, first: &Value, second: &Value) -> Result<Option<Value>> {
        let (items, other) = match (unsorted(first), unsorted(second)) {
            (Some(xs), Some(ys)) => return self.anagram(base, xs, ys).map(Some),
            (Some(items), None) => (items, second),
            (None, Some(items)) => (items, first),
            (None, None) => return Ok(None),
        };
        let Some(values) = sure(&self.items(other)?) else { return Ok(None) };
        if values.iter().any(Value::is_list) {
            return Ok(None);
        }
        let mut conditions = vec![self.anagram(base, items, other)?];
        for [a, b] in values.array_windows() {
            conditions.push(self.at_most(a, b)?);
        }
        self.all(conditions).map(Some)
    }
}
