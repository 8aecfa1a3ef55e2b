//! Tests on lists: `distinct`, `same`, `consecutive`, `anagram` and `in`.
//!
//! Each is false if an item that is there is undefined.

use super::{Builder, Extreme, Item, Origin, Value, is_filtered, sure};
use crate::error::Result;
use loshu_model::{Comparison, Domain, Expr, Int};

/// The values, if all the items are constant whole numbers that are always there.
fn integers(items: &[Item]) -> Option<Vec<Int>> {
    sure(items)?.iter().map(Value::integer).collect()
}

impl Builder {
    /// For each item, the condition that it passes `test` if it is there.
    pub fn each(
        &mut self,
        items: &[Item],
        test: impl FnMut(&mut Self, &Value) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        self.tested(items, test, |builder, present, passes| builder.implies(&present, passes))
    }

    /// For each item, the condition that it is there and passes `test`.
    pub fn some(
        &mut self,
        items: &[Item],
        test: impl FnMut(&mut Self, &Value) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        self.tested(items, test, |builder, present, passes| builder.all(vec![present, passes]))
    }

    fn tested(
        &mut self,
        items: &[Item],
        mut test: impl FnMut(&mut Self, &Value) -> Result<Value>,
        with_presence: fn(&mut Self, Value, Value) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        self.spend(items.len())?;
        let mut conditions = Vec::new();
        for item in items {
            let passes = test(self, &item.value)?;
            conditions.push(with_presence(self, item.presence(), passes)?);
        }
        Ok(conditions)
    }

    /// The condition that `a` passes `test` with each of `others`, wherever both are there.
    pub(super) fn against(
        &mut self,
        a: &Item,
        others: &[Item],
        test: impl Fn(&mut Self, &Value, &Value) -> Result<Value>,
    ) -> Result<Value> {
        let each = self.each(others, |builder, b| test(builder, &a.value, b))?;
        let all = self.all(each)?;
        self.implies(&a.presence(), all)
    }

    fn differ(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.compare(Comparison::NotEqual, a, b)
    }

    pub fn distinct(&mut self, items: &[Item]) -> Result<Value> {
        if is_filtered(items) {
            return match self.has_each_once(items)? {
                Some(condition) => Ok(condition),
                None => self.distinct_with_stand_ins(items),
            };
        }
        let (mut others, doubtful): (Vec<_>, Vec<_>) = items.iter().cloned().partition(Item::is_sure);
        let mut conditions = vec![self.apply(&sure(&others).unwrap_or_default(), Expr::Distinct)?];
        for item in doubtful {
            conditions.push(self.against(&item, &others, Self::differ)?);
            others.push(item);
        }
        self.all(conditions)
    }

    /// Each absent item takes a value of its own. They go down, so that a sweep can forget each as it passes.
    fn distinct_with_stand_ins(&mut self, items: &[Item]) -> Result<Value> {
        let own: Vec<Value> = items.iter().map(|item| item.value.clone()).collect();
        let (_, high) = self.bounds_of_all(&own)?;
        let mut values = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let stand_in = Value::from(&high + (items.len() - at));
            values.push(self.choose(&item.presence(), &item.value, &stand_in)?);
        }
        self.apply(&values, Expr::Distinct)
    }

    pub fn same(&mut self, base: u32, items: &[Item]) -> Result<Value> {
        if is_filtered(items) {
            return self.ordered(base, Comparison::Equal, items);
        }
        let values = self.padded_for(Extreme::Least, items)?;
        self.apply(&values, Expr::Same)
    }

    pub fn consecutive(&mut self, items: &[Item]) -> Result<Value> {
        if let Some(values) = sure(items) {
            return self.apply(&values, Expr::Consecutive);
        }
        let least = self.extreme(Extreme::Least, items)?;
        let greatest = self.extreme(Extreme::Greatest, items)?;
        let spread = self.subtract(&greatest, &least)?;
        let count = self.count_present(items)?;
        let mut ways = vec![self.less(&spread, &count)?];
        if is_filtered(items) {
            ways.push(self.equal(&count, &Value::Small(0))?);
        }
        let mut conditions = self.each(items, Self::is_integer)?;
        conditions.extend([self.distinct(items)?, self.any(ways)?]);
        self.all(conditions)
    }

    /// `value in items`, or `value not in items`.
    pub fn member(&mut self, value: &Value, items: &[Item], negated: bool) -> Result<Value> {
        if let Some(set) = integers(items) {
            return self.member_of_set(value, set.into_iter().collect(), negated);
        }
        let mut conditions = vec![self.is_defined(value)?];
        if negated {
            conditions.push(self.against(&value.clone().into(), items, Self::differ)?);
        } else {
            conditions.extend(self.each(items, Self::is_defined)?);
            let matches = self.some(items, |builder, item| builder.equal(value, item))?;
            conditions.push(self.any(matches)?);
        }
        self.all(conditions)
    }

    pub fn member_of_set(&mut self, value: &Value, set: Domain, negated: bool) -> Result<Value> {
        let inside = self.is_in(value, set)?;
        if negated { self.outside(&inside, value) } else { Ok(inside) }
    }

    /// `value in low..high`, where an end depends on cells.
    pub fn member_of_range(
        &mut self,
        value: &Value,
        low: &Value,
        high: &Value,
        negated: bool,
    ) -> Result<Value> {
        let ends = [self.is_integer(low)?, self.is_integer(high)?];
        let tests = vec![self.is_integer(value)?, self.at_most(low, value)?, self.at_most(value, high)?];
        let inside = self.all(tests)?;
        let answer = if negated { self.outside(&inside, value)? } else { inside };
        self.all(ends.into_iter().chain([answer]).collect())
    }

    /// The opposite of `inside`, but still false where `value` is undefined.
    fn outside(&mut self, inside: &Value, value: &Value) -> Result<Value> {
        let conditions = vec![self.is_defined(value)?, self.not(inside)?];
        self.all(conditions)
    }

    pub fn anagram(&mut self, base: u32, first: &Value, second: &Value) -> Result<Value> {
        let mut xs = self.items(first)?;
        let mut ys = self.items(second)?;
        // Where digits are undefined so is the last of them, which the conditions below see.
        let others = [first, second].into_iter().filter(|list| !list.is_digits());
        let mut conditions: Vec<Value> = others.map(Value::definedness).collect();
        conditions.extend(self.fix_length(base, first, &mut xs, &ys)?);
        conditions.extend(self.fix_length(base, second, &mut ys, &xs)?);
        if integers(&xs).is_some() {
            std::mem::swap(&mut xs, &mut ys);
        }
        let x_count = self.count_present(&xs)?;
        let y_count = self.count_present(&ys)?;
        conditions.push(self.equal(&x_count, &y_count)?);
        if let Some(mut values) = integers(&ys) {
            values.sort();
            conditions.extend(self.is_made_of(&xs, &values)?);
        } else {
            // With equal lengths, it is enough that each item of one list is as frequent in the other.
            conditions.extend(self.each(&xs, Self::is_defined)?);
            conditions.extend(self.each(&xs, |builder, x| {
                let in_first = builder.occurrences(x, &xs)?;
                let in_second = builder.occurrences(x, &ys)?;
                builder.equal(&in_first, &in_second)
            })?);
        }
        self.all(conditions)
    }

    /// If `list` is a number's digits and `other` has a fixed length, keeps that many, on conditions.
    fn fix_length(
        &mut self,
        base: u32,
        list: &Value,
        items: &mut Vec<Item>,
        other: &[Item],
    ) -> Result<Vec<Value>> {
        let fits = !list.has_fixed_length() && (1..=items.len()).contains(&other.len());
        let Value::List(list) = list else { return Ok(Vec::new()) };
        let Origin::Digits(number) = &list.origin else { return Ok(Vec::new()) };
        if !fits || !other.iter().all(Item::is_sure) {
            return Ok(Vec::new());
        }
        items.drain(..items.len() - other.len());
        for item in items {
            item.present = None;
        }
        let place = Int::from(base).pow(other.len() - 1);
        let least = if other.len() == 1 { Int::ZERO } else { place.clone() };
        Ok(vec![self.at_most(&least.into(), number)?, self.less(number, &(place * base).into())?])
    }

    /// Given equal lengths, the conditions that the items are the ascending constants `values`.
    fn is_made_of(&mut self, items: &[Item], values: &[Int]) -> Result<Vec<Value>> {
        let set: Domain = values.iter().cloned().collect();
        let mut conditions = self.each(items, |builder, item| builder.is_in(item, set.clone()))?;
        if values.array_windows().all(|[a, b]| a != b) {
            // Each absent item takes a value of its own, beyond the set.
            let beyond = values.last().cloned().unwrap_or_default();
            let stand_in = |(at, item): (usize, &Item)| {
                self.choose(&item.presence(), &item.value, &(&beyond + at + 1u8).into())
            };
            let values = items.iter().enumerate().map(stand_in).collect::<Result<Vec<_>>>()?;
            conditions.push(self.apply(&values, Expr::Distinct)?);
        } else {
            for run in values.chunk_by(|a, b| a == b) {
                let count = self.occurrences(&run[0].clone().into(), items)?;
                conditions.push(self.equal(&count, &run.len().into())?);
            }
        }
        Ok(conditions)
    }

    fn occurrences(&mut self, value: &Value, items: &[Item]) -> Result<Value> {
        let matches = self.some(items, |builder, item| builder.equal(item, value))?;
        self.sum(matches)
    }
}
