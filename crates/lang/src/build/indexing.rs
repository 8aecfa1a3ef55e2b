//! Items of lists by their places, which may depend on cells.

use super::{Builder, Item, Origin, Value, is_filtered};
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
        let mut choices = Vec::new();
        for item in &items {
            choices.push(self.index(&item.value, deeper, Beyond::Undefined)?);
        }
        if list.has_fixed_length() {
            return self.pick(index, choices);
        }
        let are_chosen = self.are_at(&items, index)?;
        if is_filtered(&items) && !choices.iter().any(|choice| choice.is_list() || choice.is_condition()) {
            // As a sum, it is known as soon as the list has got that far.
            let mut terms = Vec::new();
            for (is_chosen, choice) in are_chosen.iter().zip(&choices) {
                terms.push(self.choose(is_chosen, choice, &Value::Small(0))?);
            }
            let sum = self.sum(terms)?;
            let is_there = self.has_item(list, index)?;
            return self.only_where(&is_there, sum);
        }
        let mut terms = Vec::new();
        for (at, is_chosen) in are_chosen.into_iter().enumerate() {
            terms.push(self.product(vec![is_chosen, (at + 1).into()])?);
        }
        let place_among_all = self.sum(terms)?;
        self.pick(&place_among_all, choices)
    }

    /// For each item, the condition that it is at `index` among those that are there.
    fn are_at(&mut self, items: &[Item], index: &Value) -> Result<Vec<Value>> {
        let mut conditions = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let place = self.count_present(&items[..=at])?;
            let is_at_index = self.equal(&place, index)?;
            conditions.push(self.all(vec![item.presence(), is_at_index])?);
        }
        Ok(conditions)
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
        if !choices.iter().all(Value::is_list) {
            return Err(Error::new(say::choice_of_list_or_number()).with_hint(say::pick_one_number()));
        }
        let lists = choices.iter().map(|choice| self.items(choice)).collect::<Result<Vec<_>>>()?;
        let mut picked = Vec::new();
        for at in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
            let items: Vec<Option<&Item>> = lists.iter().map(|list| list.get(at)).collect();
            picked.push(self.pick_item(index, &items)?);
        }
        let defined = if choices.iter().any(Value::may_be_undefined_list) {
            self.element(index, choices.iter().map(Value::definedness).collect())?
        } else {
            self.is_place(index, choices.len().into())?
        };
        self.only_where(&defined, Value::list(picked, Origin::Other)?)
    }

    /// The choice among the lists' items at one place, of which a shorter list has none.
    fn pick_item(&mut self, index: &Value, items: &[Option<&Item>]) -> Result<Item> {
        self.spend(items.len())?;
        let stand_in = items.iter().flatten().next().expect("the longest list has an item here");
        let value =
            self.pick(index, items.iter().map(|item| item.unwrap_or(stand_in).value.clone()).collect())?;
        if items.iter().all(|item| item.is_some_and(Item::is_sure)) {
            return Ok(value.into());
        }
        let presences = items.iter().map(|item| item.map_or(Value::Truth(false), Item::presence)).collect();
        Ok(Item { value, present: self.element(index, presences)?.id() })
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
