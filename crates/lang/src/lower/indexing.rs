//! `list[i]`, `board[r, c]` and slices.

use super::Lowering;
use crate::build::{Beyond, Origin, Value};
use crate::error::{Error, Result};
use crate::limits;
use crate::syntax::Node;
use loshu_messages::say;

fn is_board(value: &Value) -> bool {
    matches!(value, Value::List(list) if matches!(list.origin, Origin::Board))
}

/// What these indices pick from: an array with two sizes has rows for two indices, and cells for one.
fn indexed<'v>(list: &'v Value, indices: &[Value]) -> &'v Value {
    match list {
        Value::List(array) if let (Origin::Table(rows), [_, _]) = (&array.origin, indices) => rows,
        _ => list,
    }
}

impl<'a> Lowering<'a> {
    /// `whole` is the node of the list with its `brackets`.
    pub(super) fn index(
        &mut self,
        whole: &Node,
        list: &'a Node<'a>,
        brackets: &'a [Vec<Node<'a>>],
    ) -> Result<Value> {
        let mut list = self.evaluate(list)?;
        let mut indices = Vec::new();
        for nodes in brackets {
            for node in nodes {
                let index = self.evaluate(node)?;
                if matches!(index, Value::List(_)) {
                    return Err(index.not_a_number().at(node.span()));
                }
                indices.push(index);
            }
            if indices.iter().any(Value::is_list) {
                list = self.slice(indexed(&list, &indices), &indices)?;
                indices.clear();
            }
        }
        self.remark_on_index(whole, &list, &indices);
        self.item_at(indexed(&list, &indices), &indices)
    }

    fn item_at(&mut self, list: &Value, indices: &[Value]) -> Result<Value> {
        match indices {
            [row, column] if is_board(list) => self.board_at(row, column),
            _ => self.builder.index(list, indices, Beyond::Error),
        }
    }

    /// The items at every choice of the indices, as one list in reading order. Holes are left out.
    fn slice(&mut self, list: &Value, indices: &[Value]) -> Result<Value> {
        if !list.is_list() {
            return Err(Error::new(say::only_lists_have_items(list.description()))
                .with_hint(say::use_fewer_indices()));
        }
        let places = self.places(indices)?;
        // `rows[9][2..1]` picks no item, so nothing else would refuse its first index.
        if places.is_empty() && !is_board(list) && !indices[0].is_list() && indices[0].is_constant() {
            self.item_at(list, &indices[..1])?;
        }
        let mut items = Vec::new();
        for place in places {
            if !(is_board(list) && self.is_hole(&place)) {
                items.push(self.item_at(list, &place)?);
            }
        }
        let defined = self.is_slice_within(list, indices)?;
        self.builder.only_where(&defined, Value::list_of(items)?)
    }

    /// Every choice of one number from each index.
    fn places(&mut self, indices: &[Value]) -> Result<Vec<Vec<Value>>> {
        let mut places: Vec<Vec<Value>> = vec![Vec::new()];
        for index in indices {
            let steps = self.builder.items(index)?;
            let count = places.len().saturating_mul(steps.len());
            limits::LIST.check(count)?;
            self.builder.spend(count * indices.len())?;
            let mut longer = Vec::with_capacity(count);
            for place in &places {
                for step in &steps {
                    longer.push([&place[..], std::slice::from_ref(&step.value)].concat());
                }
            }
            places = longer;
        }
        Ok(places)
    }

    /// The condition that the list is defined, and reaches as far as the first index.
    fn is_slice_within(&mut self, list: &Value, indices: &[Value]) -> Result<Value> {
        let furthest = match &indices[0] {
            Value::Range(range) if range.is_empty() => return Ok(list.definedness()),
            Value::Range(range) => range.high.clone().into(),
            index => index.clone(),
        };
        if furthest.is_constant() && list.has_fixed_length() {
            return Ok(list.definedness());
        }
        let list = if is_board(list) && indices.len() == 2 { self.table()? } else { list.clone() };
        self.builder.has_item(&list, &furthest)
    }

    fn is_hole(&self, place: &[Value]) -> bool {
        let (&[Value::Small(row), Value::Small(column)], Some(figure)) = (place, &self.figure) else {
            return false;
        };
        let place = usize::try_from(row).ok().zip(usize::try_from(column).ok());
        place.is_some_and(|place| figure.holes.binary_search(&place).is_ok())
    }
}
