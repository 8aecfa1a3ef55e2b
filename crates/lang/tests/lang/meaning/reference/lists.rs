//! What the `forms` mean that take lists as wholes.

use super::forms::Operands;
use super::meanings::give;
use super::value::{Number, Value};
use num_traits::Zero;
use std::cmp::Ordering;

/// Dictionary order, of values in which nothing is undefined.
fn order(a: &Value, b: &Value) -> Ordering {
    let (Value::List(these), Value::List(those)) = (a, b) else { return a.number().cmp(&b.number()) };
    let first_difference = these.iter().zip(those).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
    first_difference.unwrap_or(these.len().cmp(&those.len()))
}

fn are_in_order(lists: &[Value], is_allowed: fn(Ordering) -> bool) -> Option<Value> {
    give(lists.iter().all(Value::is_defined) && lists.is_sorted_by(|a, b| is_allowed(order(a, b))))
}

pub fn increasing_lists(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values, Ordering::is_lt)
}

pub fn never_falling_lists(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values, Ordering::is_le)
}

pub fn falling_lists(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values, Ordering::is_gt)
}

pub fn never_rising_lists(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values, Ordering::is_ge)
}

pub fn increasing_lines(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values[0].items()?, Ordering::is_lt)
}

pub fn never_falling_lines(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values[0].items()?, Ordering::is_le)
}

pub fn same_lines(operands: &Operands) -> Option<Value> {
    are_in_order(operands.values[0].items()?, Ordering::is_eq)
}

pub fn distinct_lines(operands: &Operands) -> Option<Value> {
    let mut lines: Vec<Vec<Number>> =
        operands.values[0].items()?.iter().map(Value::numbers).collect::<Option<_>>()?;
    lines.sort();
    give(lines.is_sorted_by(|a, b| a != b))
}

pub fn runs(operands: &Operands) -> Option<Value> {
    let numbers = operands.values[0].numbers()?;
    let stretches = numbers.split(Number::is_zero).filter(|stretch| !stretch.is_empty());
    give(stretches.map(|stretch| stretch.iter().sum::<Number>()).collect::<Vec<_>>())
}

pub fn windows(operands: &Operands) -> Option<Value> {
    let size = operands.values[1].small()? as usize;
    give(operands.values[0].items()?.windows(size).map(Vec::from).collect::<Vec<_>>())
}
