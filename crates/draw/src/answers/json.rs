//! JSON, one object a line. Whatever a reader of floats would round is a string.

use super::{Answer, Page};
use crate::Solved;
use crate::cells::in_figure;
use loshu_model::{Int, Rational};
use serde::{Serialize, Serializer};

/// Its members stay in their order.
struct Object<'a>(Vec<(&'a str, Value<'a>)>);

#[derive(Serialize)]
#[serde(untagged)]
enum Value<'a> {
    Null,
    Truth(bool),
    Number(i64),
    Text(String),
    Array(Vec<Self>),
    Object(Object<'a>),
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub(super) fn print(out: &mut String, page: &Page, answer: Answer) {
    let mut line = |mut members: Vec<(&str, Value)>| {
        if let Some(number) = page.progress.number {
            members.insert(0, ("puzzle", whole(&number.into())));
        }
        out.push_str(&serde_json::to_string(&Object(members)).expect("every key is a string"));
        out.push('\n');
    };
    match answer {
        Answer::Listed(Some(solved)) => line(members_of(page, solved)),
        Answer::Listed(None) | Answer::Solved(None) => line(vec![("values", Value::Null)]),
        Answer::Solved(Some(solved)) => {
            let mut members = members_of(page, solved);
            match &solved.objectives()[..] {
                [] => {}
                [value] if page.puzzle.model.turns.is_empty() => members.push(("objective", fraction(value))),
                items => members.push(("objective", array(items, fraction))),
            }
            line(members);
        }
        Answer::Verdict(verdict) | Answer::Judged(verdict) => {
            let solutions = array(verdict.solutions(), |it| Value::Object(Object(members_of(page, it))));
            line(vec![("verdict", text(verdict.word())), ("solutions", solutions)]);
        }
        Answer::Count(count) => line(vec![
            ("count", text(count.value())),
            ("total", text(count.total)),
            ("classes", count.classes.map_or(Value::Null, text)),
            ("exact", Value::Truth(true)),
        ]),
        Answer::AtLeast(count) => {
            line(vec![("at_least", text(count.value())), ("exact", Value::Truth(false))]);
        }
        Answer::Total(total) => line(vec![("value", text(total)), ("exact", Value::Truth(true))]),
        Answer::Tally(tally) => {
            for (value, count) in tally {
                line(vec![("value", fraction(value)), ("count", text(count))]);
            }
        }
        Answer::Possible(possible) => {
            for (name, values) in page.cell_names().zip(possible.cells) {
                let ranges = array(values.ranges(), |(low, high)| array([low, high], whole));
                line(vec![("cell", text(name)), ("ranges", ranges)]);
            }
        }
        Answer::Estimate(estimate) => line(vec![
            ("estimate", text(estimate.value)),
            ("low", text(estimate.low)),
            ("high", text(estimate.high)),
            ("exact", Value::Truth(estimate.is_exact)),
        ]),
    }
}

/// `values`, and `cells` with the names of those that are outside the figure.
fn members_of<'a>(page: &'a Page, solved: Solved) -> Vec<(&'a str, Value<'a>)> {
    if let Some(values) = page.shown(solved) {
        return vec![("values", array(values, |value| value.as_ref().map_or(Value::Null, fraction)))];
    }
    let mut members = vec![("values", array(solved.shown(), whole))];
    let outside = page.cell_names().zip(solved.shown()).skip(in_figure(page.puzzle));
    let named: Vec<_> = outside.map(|(name, value)| (name, whole(value))).collect();
    if !named.is_empty() {
        members.push(("cells", Value::Object(Object(named))));
    }
    members
}

fn array<'a, T>(items: impl IntoIterator<Item = T>, value: impl Fn(T) -> Value<'a>) -> Value<'a> {
    Value::Array(items.into_iter().map(value).collect())
}

fn text<'a>(value: impl ToString) -> Value<'a> {
    Value::Text(value.to_string())
}

/// The value, if a reader of floats would not round it.
fn unrounded(value: &Int) -> Option<i64> {
    i64::try_from(value).ok().filter(|value| value.unsigned_abs() < 1 << f64::MANTISSA_DIGITS)
}

fn whole<'a>(value: &Int) -> Value<'a> {
    unrounded(value).map_or_else(|| text(value), Value::Number)
}

/// A JSON number, or a string where a reader of floats would round it.
pub fn exact_number(value: &Int) -> serde_json::Value {
    unrounded(value).map_or_else(|| value.to_string().into(), serde_json::Value::from)
}

fn fraction<'a>(value: &Rational) -> Value<'a> {
    loshu_model::number::whole(value).map_or_else(|| text(value), whole)
}
