//! Each kind of definition as machine operations.

use crate::methods::machine::{Builder, Check, Kind, Value};
use crate::presolve::natural_range;
use crate::problem::{Definition, Problem};

/// `operands` are the values of the definition's operands, in their order.
pub fn apply(builder: &mut Builder, definition: &Definition, operands: &[Value], problem: &Problem) -> Value {
    let first = operands[0];
    let all = builder.pass();
    let range = || natural_range(definition, problem);
    match definition {
        Definition::Product(..) => builder.apply(Kind::Mul, first, operands[1], range()),
        Definition::Quotient(..) => builder.apply(Kind::Quotient, first, operands[1], range()),
        Definition::Remainder(..) => builder.apply(Kind::Remainder, first, operands[1], range()),
        Definition::Abs(_) => builder.apply(Kind::Max, first, first.times(-1), range()),
        Definition::Min(_) => operands[1..].iter().fold(first, |least, &next| min(builder, least, next)),
        Definition::Max(_) => {
            operands[1..].iter().fold(first, |greatest, &next| max(builder, greatest, next))
        }
        Definition::Element { .. } => element(builder, first, &operands[1..]),
        Definition::Member(_, set) => {
            let passed = builder.test(all, first, set);
            builder.truth(passed)
        }
        Definition::Has(property, _) => {
            let passed = builder.check(all, Check::Has(*property), &[first]);
            builder.truth(passed)
        }
    }
}

/// An index past either end gives the item at that end.
fn element(builder: &mut Builder, mut index: Value, items: &[Value]) -> Value {
    let last = items.len() as i128 - 1;
    if index.low < 0 {
        index = max(builder, index, Value::constant(0));
    }
    if index.high > last {
        index = min(builder, index, Value::constant(last));
    }
    if let Some(constants) = items.iter().map(Value::as_constant).collect() {
        return builder.lookup(constants, index);
    }
    let mut chosen = items[index.low as usize];
    for at in index.low + 1..=index.high {
        chosen = builder.replace_at(chosen, items[at as usize], index.plus(-at));
    }
    chosen
}

fn min(builder: &mut Builder, a: Value, b: Value) -> Value {
    builder.apply(Kind::Min, a, b, (a.low.min(b.low), a.high.min(b.high)))
}

fn max(builder: &mut Builder, a: Value, b: Value) -> Value {
    builder.apply(Kind::Max, a, b, (a.low.max(b.low), a.high.max(b.high)))
}
