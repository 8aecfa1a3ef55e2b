//! The output variables, and how FlatZinc writes their values.

use crate::flat::Term;
use loshu_model::{Domain, Int};
use std::fmt::Write;

#[derive(Clone, Debug)]
pub struct Output {
    pub name: String,
    pub shape: Shape,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Single,
    /// An array with no stated index sets, as in the JSON form.
    List,
    /// The first and last index of each dimension.
    Array(Vec<(i64, i64)>),
}

#[derive(Clone, Debug)]
pub enum Item {
    Integer(Term),
    Boolean(Term),
    Set(Domain),
}

impl Shape {
    /// Whether an array with these dimensions has so many items.
    pub fn has_places(dimensions: &[(i64, i64)], items: usize) -> bool {
        let lengths =
            dimensions.iter().map(|&(first, last)| (i128::from(last) - i128::from(first) + 1).max(0));
        lengths.fold(1, i128::saturating_mul) == items as i128
    }

    /// The name with the indices of the item at this place, from 0.
    pub fn name_item(&self, name: &str, place: usize) -> String {
        let dimensions = match self {
            Self::Single => return name.to_owned(),
            Self::List => return format!("{name}[{}]", place + 1),
            Self::Array(dimensions) => dimensions,
        };
        let mut indices = Vec::new();
        let mut rest = place as i64;
        for (first, last) in dimensions.iter().rev() {
            let length = last - first + 1;
            indices.push((first + rest % length).to_string());
            rest /= length;
        }
        indices.reverse();
        format!("{name}[{}]", indices.join(", "))
    }
}

impl Output {
    /// Each number or Boolean in it, with its place.
    pub fn terms(&self) -> impl Iterator<Item = (usize, Term)> + '_ {
        self.items.iter().enumerate().filter_map(|(place, item)| match item {
            Item::Integer(term) | Item::Boolean(term) => Some((place, *term)),
            Item::Set(_) => None,
        })
    }

    /// What the model's author calls an item, such as `x[2, 3]`.
    pub fn name_of(&self, place: usize) -> String {
        self.shape.name_item(&self.name, place)
    }

    /// Appends its line. `values` has those of its [`terms`](Self::terms).
    pub fn write<'a>(
        &self,
        out: &mut String,
        values: &mut impl Iterator<Item = &'a Int>,
    ) -> std::fmt::Result {
        out.extend([&self.name, " = "]);
        let end = match &self.shape {
            Shape::Single => ";\n",
            Shape::List => {
                out.push('[');
                "];\n"
            }
            Shape::Array(dimensions) => {
                write!(out, "array{}d(", dimensions.len())?;
                for (first, last) in dimensions {
                    write!(out, "{first}..{last}, ")?;
                }
                out.push('[');
                "]);\n"
            }
        };
        for (place, item) in self.items.iter().enumerate() {
            if place > 0 {
                out.push_str(", ");
            }
            let mut value = || values.next().ok_or(std::fmt::Error);
            match item {
                Item::Integer(_) => write_integer(out, value()?)?,
                Item::Boolean(_) => out.push_str(if value()?.is_one() { "true" } else { "false" }),
                Item::Set(set) => write_set(out, set)?,
            }
        }
        out.write_str(end)
    }
}

/// Long lists of solutions spend most of their time here, and their numbers are mostly small.
fn write_integer(out: &mut String, value: &Int) -> std::fmt::Result {
    match u8::try_from(value) {
        Ok(digit @ 0..10) => out.push((b'0' + digit).into()),
        Ok(pair @ 10..100) => out.extend([pair / 10, pair % 10].map(|digit| char::from(b'0' + digit))),
        _ => write!(out, "{value}")?,
    }
    Ok(())
}

/// A set is a range, a list of its members or, if they are too many, a union of ranges.
fn write_set(out: &mut String, set: &Domain) -> std::fmt::Result {
    if set.ranges().len() != 1 && set.size() <= Int::from(10_000) {
        let members: Vec<_> = set.values().map(|value| value.to_string()).collect();
        return write!(out, "{{{}}}", members.join(","));
    }
    let ranges: Vec<_> = set.ranges().iter().map(|(low, high)| format!("{low}..{high}")).collect();
    out.write_str(&ranges.join(" union "))
}
