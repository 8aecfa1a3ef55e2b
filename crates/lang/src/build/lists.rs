//! Lists, and the numbers that functions make of them.
//!
//! The length of a list may depend on cells, so any item may carry a condition for being there.

use super::{Builder, Origin, Value};
use crate::error::{Error, Result};
use crate::limits;
use loshu_messages::say;
use loshu_model::{Expr, ExprId, Int};

#[derive(Clone, Debug)]
pub struct Item {
    pub value: Value,
    /// When it is in the list; `None` for always.
    pub present: Option<ExprId>,
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        Self { value, present: None }
    }
}

impl Item {
    /// An item that is there where the condition holds; `None` if that is never.
    pub fn when(condition: &Value, value: Value) -> Option<Self> {
        match condition {
            Value::Truth(false) => None,
            _ => Some(Self { value, present: condition.id() }),
        }
    }

    pub fn presence(&self) -> Value {
        self.present.map_or(Value::Truth(true), Value::Condition)
    }

    pub fn is_sure(&self) -> bool {
        self.present.is_none()
    }
}

/// The values, if every item is always there.
pub fn sure(items: &[Item]) -> Option<Vec<Value>> {
    if !items.iter().all(Item::is_sure) {
        return None;
    }
    Some(items.iter().map(|item| item.value.clone()).collect())
}

/// Whether there are items, and any of them may be absent. Of a number's digits, the last is always there.
pub fn is_filtered(items: &[Item]) -> bool {
    !items.is_empty() && !items.iter().any(Item::is_sure)
}

#[derive(Clone, Copy)]
pub enum Extreme {
    Least,
    Greatest,
}

impl Builder {
    /// The items of a list, written out; a lone value counts as a list of one.
    ///
    /// They mean nothing where the list is undefined, so what is made of them goes through
    /// [`only_where`](Self::only_where) with the list's [`definedness`](Value::definedness).
    pub fn items(&mut self, value: &Value) -> Result<Vec<Item>> {
        match value {
            Value::List(list) => {
                self.spend(list.weight)?;
                Ok(list.items.clone())
            }
            Value::Range(range) => {
                let length = usize::try_from(range.length()).unwrap_or(usize::MAX);
                limits::LIST.check(length)?;
                let cost = 1 + Value::from(range.low.clone()).weight();
                self.spend(length.saturating_mul(cost))?;
                Ok((0..length).map(|step| Value::from(&range.low + step).into()).collect())
            }
            _ => Ok(vec![value.clone().into()]),
        }
    }

    /// The same value where the condition holds. Elsewhere a number or a list is undefined, and a test is false.
    pub fn only_where(&mut self, condition: &Value, value: Value) -> Result<Value> {
        if matches!(condition, Value::Truth(true)) {
            return Ok(value);
        }
        if value.is_condition() {
            return self.all(vec![condition.clone(), value]);
        }
        if !value.is_list() {
            let nothing = self.nothing()?;
            return self.choose(condition, &value, &nothing);
        }
        let defined = self.all(vec![condition.clone(), value.definedness()])?;
        let defined = self.id(&defined)?;
        let items = self.items(&value)?;
        Value::partial_list(items, Origin::Other, Some(defined))
    }

    /// The same, where all the conditions hold.
    pub fn only_where_all(&mut self, conditions: Vec<Value>, value: Value) -> Result<Value> {
        let all = self.all(conditions)?;
        self.only_where(&all, value)
    }

    /// An item of a list that is itself there only when `outer` holds.
    pub fn within(&mut self, outer: Option<ExprId>, item: Item) -> Result<Item> {
        let present = match (outer, item.present) {
            (Some(outer), Some(inner)) => Some(self.add(Expr::And(vec![outer, inner]))?),
            (outer, inner) => outer.or(inner),
        };
        Ok(Item { present, ..item })
    }

    /// Each item's value, or `absent` when it is not there.
    pub fn padded(&mut self, items: &[Item], absent: &Value) -> Result<Vec<Value>> {
        items.iter().map(|item| self.choose(&item.presence(), &item.value, absent)).collect()
    }

    /// The values, with one in place of each absent item that changes nothing about that extreme.
    pub(super) fn padded_for(&mut self, extreme: Extreme, items: &[Item]) -> Result<Vec<Value>> {
        if let Some(own) = items.iter().find(|item| item.is_sure()) {
            return self.padded(items, &own.value);
        }
        let values: Vec<Value> = items.iter().map(|item| item.value.clone()).collect();
        let (low, high) = self.bounds_of_all(&values)?;
        let bound = match extreme {
            Extreme::Least => high,
            Extreme::Greatest => low,
        };
        self.padded(items, &bound.into())
    }

    /// The least or greatest of the items that are there; undefined where there are none.
    pub fn extreme(&mut self, extreme: Extreme, items: &[Item]) -> Result<Value> {
        let values = self.padded_for(extreme, items)?;
        let value = match extreme {
            Extreme::Least => self.apply(&values, Expr::Min)?,
            Extreme::Greatest => self.apply(&values, Expr::Max)?,
        };
        let has_any = self.any(items.iter().map(Item::presence).collect())?;
        self.only_where(&has_any, value)
    }

    pub fn count_present(&mut self, items: &[Item]) -> Result<Value> {
        self.spend(items.len())?;
        self.sum(items.iter().map(|item| item.present.map_or(Value::Small(1), Value::Condition)).collect())
    }

    pub fn length(&mut self, value: &Value) -> Result<Value> {
        match value {
            Value::Range(range) => Ok(range.length().into()),
            Value::List(list) => {
                let count = self.count_present(&list.items)?;
                self.only_where(&value.definedness(), count)
            }
            _ => {
                Err(Error::new(say::len_takes_list(value.description())).with_hint(say::use_len_of_digits()))
            }
        }
    }

    /// The numeral whose digits are the items that are there.
    pub fn number(&mut self, base: u32, items: &[Item]) -> Result<Value> {
        let digits = self.padded(items, &Value::Small(0))?;
        // A first digit that is absent counts as a zero.
        if items.iter().skip(1).all(Item::is_sure) {
            return self.numeral(base, &digits);
        }
        let mut terms = Vec::new();
        for (at, digit) in digits.into_iter().enumerate() {
            let places = self.count_present(&items[at + 1..])?;
            let place = self.power(&Int::from(base).into(), &places)?;
            terms.push(self.product(vec![digit, place])?);
        }
        self.sum(terms)
    }
}
