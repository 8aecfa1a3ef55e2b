//! Items of lists by their places, which may depend on cells.

use super::{Builder, Item, Value, sure};
use crate::error::{Error, Result, quoted};
use loshu_messages::say;
use loshu_model::{Domain, Int};

/// What a constant index beyond the end of a list gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beyond {
    Error,
    /// For a list that is only one of several that cells may choose.
    Undefined,
}

/// The item at a place, from 1, of a list whose items are all there.
fn fixed_item(list: &Value, place: Int) -> Option<Value> {
    let offset = place - Int::ONE;
    match list {
        Value::List(list) => Some(list.items.get(usize::try_from(offset).ok()?)?.value.clone()),
        Value::Range(range) if offset < range.length() => Some((&range.low + offset).into()),
        _ => None,
    }
}

impl Builder {
    /// `list[i, j, …]`.
    pub fn index(&mut self, list: &Value, indices: &[Value], beyond: Beyond) -> Result<Value> {
        let Some((index, deeper)) = indices.split_first() else { return Ok(list.clone()) };
        if !list.is_list() {
            return Err(Error::new(say::only_lists_have_items(list.description()))
                .with_hint(say::use_fewer_indices()));
        }
        let place = index.integer().filter(|place| *place >= Int::ONE);
        if index.is_constant() && place.is_none() {
            return Err(self.no_such_item(list, index)?);
        }
        let item = match place {
            Some(place) if list.has_fixed_length() => match fixed_item(list, place) {
                Some(item) => self.index(&item, deeper, beyond)?,
                None if beyond == Beyond::Error => return Err(self.no_such_item(list, index)?),
                None => self.nothing()?,
            },
            _ => self.chosen_item(list, index, deeper)?,
        };
        self.only_where(&list.definedness(), item)
    }

    fn no_such_item(&mut self, list: &Value, index: &Value) -> Result<Error> {
        let length = self.length(list)?.integer().and_then(|length| usize::try_from(length).ok());
        let described = match length {
            Some(length) => say::list_of(say::items(length)),
            None if matches!(list, Value::Range(_)) => say::this_range(),
            None => say::list_of_varying_length(),
        };
        let place = quoted(index.constant().unwrap_or_default());
        Ok(Error::new(say::no_such_item(place, described)).with_hint(say::indices_start_at_one()))
    }

    /// The item where cells decide which it is: by the index, or by which items are there.
    fn chosen_item(&mut self, list: &Value, index: &Value, deeper: &[Value]) -> Result<Value> {
        let items = self.items(list)?;
        let index =
            if list.has_fixed_length() { index.clone() } else { self.place_among_all(&items, index)? };
        let mut choices = Vec::new();
        for item in &items {
            choices.push(self.index(&item.value, deeper, Beyond::Undefined)?);
        }
        self.pick(&index, choices)
    }

    /// The place among all the items of the one that is at `index` among those that are there, or 0.
    fn place_among_all(&mut self, items: &[Item], index: &Value) -> Result<Value> {
        let mut terms = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let place = self.count_present(&items[..=at])?;
            let is_at_index = self.equal(&place, index)?;
            let is_chosen = self.all(vec![item.presence(), is_at_index])?;
            terms.push(self.product(vec![is_chosen, (at + 1).into()])?);
        }
        self.sum(terms)
    }

    /// The condition that the list has an item at this index.
    pub fn has_item(&mut self, list: &Value, index: &Value) -> Result<Value> {
        let length = self.length(list)?;
        match length.integer() {
            Some(length) => self.is_place(index, length),
            None => self.member_of_range(index, &Value::Small(1), &length, false),
        }
    }

    /// The condition that the index is one of the places from 1 to `length`.
    fn is_place(&mut self, index: &Value, length: Int) -> Result<Value> {
        if self.is_surely_within(index, &Int::ONE, &length)? {
            return Ok(Value::Truth(true));
        }
        self.is_in(index, Domain::range(Int::ONE, length))
    }

    /// The choice at an index that depends on cells. Among lists, it is made item by item.
    fn pick(&mut self, index: &Value, choices: Vec<Value>) -> Result<Value> {
        if !choices.iter().any(Value::is_list) {
            return self.element(index, choices);
        }
        let lists = self.lists_of_one_length(&choices)?;
        let mut picked = Vec::new();
        for at in 0..lists[0].len() {
            picked.push(self.pick(index, lists.iter().map(|list| list[at].clone()).collect())?);
        }
        let defined = if choices.iter().any(Value::may_be_undefined_list) {
            self.element(index, choices.iter().map(Value::definedness).collect())?
        } else {
            self.is_place(index, choices.len().into())?
        };
        self.only_where(&defined, Value::list_of(picked)?)
    }

    fn lists_of_one_length(&mut self, choices: &[Value]) -> Result<Vec<Vec<Value>>> {
        let uneven = || Error::new(say::choice_of_uneven_lists()).with_hint(say::pick_one_number());
        let mut lists: Vec<Vec<Value>> = Vec::new();
        for choice in choices {
            let values = sure(&self.items(choice)?).ok_or_else(uneven)?;
            if !choice.is_list() || lists.first().is_some_and(|first| first.len() != values.len()) {
                return Err(uneven());
            }
            lists.push(values);
        }
        Ok(lists)
    }

    /// `if … then … else …`, whose branches may be lists.
    pub fn branch(&mut self, condition: &Value, then: Value, otherwise: Value) -> Result<Value> {
        if !then.is_list() && !otherwise.is_list() {
            return self.choose(condition, &then, &otherwise);
        }
        let index = self.choose(condition, &Value::Small(1), &Value::Small(2))?;
        self.pick(&index, vec![then, otherwise])
    }
}
