//! The value of numbers with signs between them. `None` is undefined.

use super::meanings::divided;
use super::value::Number;
use crate::meaning::tree::Sign;
use num_traits::{Signed, Zero};

/// By the usual rule: `join` first, then `×` and `÷`, then `+` and `-`, each from the left.
pub fn without_brackets(numbers: &[Option<Number>], signs: &[Sign]) -> Option<Number> {
    let loosest_first: [&[Sign]; 3] =
        [&[Sign::Plus, Sign::Minus], &[Sign::Times, Sign::Divide], &[Sign::Join]];
    for level in loosest_first {
        if let Some(last) = signs.iter().rposition(|sign| level.contains(sign)) {
            let left = without_brackets(&numbers[..=last], &signs[..last]);
            let right = without_brackets(&numbers[last + 1..], &signs[last + 1..]);
            return apply(signs[last], left, right);
        }
    }
    numbers[0].clone()
}

/// Under each tree of brackets, in the order in which the trees are numbered.
pub fn under_each_tree(numbers: &[Option<Number>], signs: &[Sign]) -> Vec<Option<Number>> {
    if signs.is_empty() {
        return numbers.to_vec();
    }
    let mut values = Vec::new();
    for top in (0..signs.len()).rev() {
        for left in under_each_tree(&numbers[..=top], &signs[..top]) {
            for right in under_each_tree(&numbers[top + 1..], &signs[top + 1..]) {
                values.push(apply(signs[top], left.clone(), right));
            }
        }
    }
    values
}

fn apply(sign: Sign, left: Option<Number>, right: Option<Number>) -> Option<Number> {
    let left = left?;
    let right = right?;
    match sign {
        Sign::Plus => Some(left + right),
        Sign::Minus => Some(left - right),
        Sign::Times => Some(left * right),
        Sign::Divide => divided(&left, &right),
        Sign::Join if left.is_zero() || left.is_negative() || right.is_negative() => None,
        Sign::Join => format!("{left}{right}").parse().ok(),
    }
}
