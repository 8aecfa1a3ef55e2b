//! Writes a model as puzzle text, so that a failure can be pasted into the program.
//!
//! The language refuses a few things that a model may hold, such as an undefined constant.

use crate::shrink::is_condition;
use loshu_model::{Comparison, Domain, Expr, ExprId, Exprs, Goal, Model, Permutation};

/// The puzzle, with cell `i` named `c{i}`.
pub fn print(model: &Model) -> String {
    let mut lines = Vec::new();
    let mut pool_values = Domain::default();
    if let Some(pool) = &model.pool {
        let copies = pool.entries.iter().flat_map(|(value, copies)| (0..*copies).map(move |_| value));
        lines.push(format!("numbers {}", joined(copies, ", ")));
        pool_values = pool.entries.iter().map(|(value, _)| value.clone()).collect();
    }
    let values = model.up_to.as_ref().map(|up_to| &up_to.values).filter(|values| !values.sets.is_empty());
    if let (Some(values), None) = (values, &model.pool) {
        let listed =
            (1..).zip(&values.sets).flat_map(|(times, set)| set.iter().cycle().take(times * set.len()));
        lines.push(format!("numbers {} repeat", joined(listed, ", ")));
        pool_values = values.sets.concat().into_iter().collect();
    }
    for (at, cell) in model.cells.iter().enumerate() {
        let draws = model.pool.iter().flat_map(|pool| &pool.cells).any(|drawer| drawer.index() == at)
            || values.is_some_and(|values| values.reach(at));
        if !draws {
            lines.push(format!("free c{at} in {}", set(&cell.domain)));
        } else if cell.domain == pool_values {
            lines.push(format!("cells c{at}"));
        } else {
            lines.push(format!("cells c{at}; c{at} in {}", set(&cell.domain)));
        }
    }
    lines.extend(model.givens.iter().map(|given| format!("c{} = {}", given.cell.0, given.value)));
    lines.extend(model.rules.iter().map(|rule| condition(&model.exprs, rule.condition)));
    if let Some(up_to) = &model.up_to {
        let mut exchanges: Vec<String> = up_to.listed.generators().iter().map(cycles).collect();
        exchanges.extend(up_to.lines.generators(model.shown()).iter().map(cycles));
        if !up_to.values.sets.is_empty() {
            exchanges.push("values".into());
        }
        if !exchanges.is_empty() {
            lines.push(format!("up to {}", exchanges.join(", ")));
        }
    }
    if let Some(objective) = model.objective {
        let verb = if objective.goal == Goal::Maximize { "maximize" } else { "minimize" };
        lines.push(format!("{verb} {}", print_expr(&model.exprs, objective.value)));
    }
    lines.join("\n")
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn set(domain: &Domain) -> String {
    match domain.ranges() {
        [] => "[]".into(),
        [(low, high)] => format!("{low}..{high}"),
        ranges => joined(ranges.iter().map(|(low, high)| format!("({low}..{high})")), " + "),
    }
}

/// Each cycle starts at its least cell, and cells that stay are left out.
fn cycles(permutation: &Permutation) -> String {
    let mut text = String::new();
    for first in 0..permutation.len() as u32 {
        let mut cycle = vec![first];
        let mut next = permutation[first as usize];
        while next != first {
            cycle.push(next);
            next = permutation[next as usize];
        }
        if cycle.len() > 1 && cycle.iter().all(|&cell| cell >= first) {
            text += &format!("(c{})", joined(cycle, " c"));
        }
    }
    text
}

/// An expression where a number is wanted.
pub fn print_expr(exprs: &Exprs, id: ExprId) -> String {
    let of = |id: &ExprId| print_expr(exprs, *id);
    let list = |items: &[ExprId]| format!("[{}]", joined(items.iter().map(of), ", "));
    let infix = |a, operator: &str, b| format!("({} {operator} {})", of(a), of(b));
    match &exprs[id] {
        Expr::Constant(value) if value.to_string().contains(['-', '/']) => format!("({value})"),
        Expr::Constant(value) => value.to_string(),
        Expr::Cell(cell) => format!("c{}", cell.0),
        Expr::Negate(a) => format!("(-{})", of(a)),
        Expr::Sum(items) if items.len() > 1 => format!("({})", joined(items.iter().map(of), " + ")),
        Expr::Sum(items) => format!("sum({})", list(items)),
        Expr::Product(items) if items.len() > 1 => format!("({})", joined(items.iter().map(of), " * ")),
        Expr::Product(items) => format!("product({})", list(items)),
        Expr::Divide(a, b) => infix(a, "/", b),
        Expr::FloorDivide(a, b) => infix(a, "div", b),
        Expr::Modulo(a, b) => infix(a, "mod", b),
        Expr::Power(a, b) => infix(a, "^", b),
        Expr::Abs(a) => format!("abs({})", of(a)),
        Expr::Min(items) => format!("min({})", list(items)),
        Expr::Max(items) => format!("max({})", list(items)),
        Expr::Numeral { base: 10, digits } => format!("number({})", list(digits)),
        Expr::Numeral { base, digits } => {
            digits.iter().fold("0".into(), |high, digit| format!("({high} * {base} + {})", of(digit)))
        }
        Expr::Element { index, items } => format!("{}[{}]", list(items), of(index)),
        Expr::If { condition: test, then, otherwise } => {
            format!("(if {} then {} else {})", condition(exprs, *test), of(then), of(otherwise))
        }
        _ => format!("count({})", condition(exprs, id)),
    }
}

/// An expression where a condition is wanted.
fn condition(exprs: &Exprs, id: ExprId) -> String {
    let number = |id: &ExprId| print_expr(exprs, *id);
    let of = |id: &ExprId| condition(exprs, *id);
    let numbers = |name, items: &[ExprId]| format!("{name}([{}])", joined(items.iter().map(number), ", "));
    let logic = |word, name, items: &[ExprId]| match items {
        [_, _, ..] => format!("({})", joined(items.iter().map(of), word)),
        _ => format!("{name}([{}])", joined(items.iter().map(of), "")),
    };
    match &exprs[id] {
        Expr::Truth(truth) => format!("(1 = {})", u8::from(*truth)),
        Expr::Compare(comparison, a, b) => {
            let sign = match comparison {
                Comparison::Equal => "=",
                Comparison::NotEqual => "!=",
                Comparison::Less => "<",
                Comparison::LessOrEqual => "<=",
            };
            format!("({} {sign} {})", number(a), number(b))
        }
        Expr::In(a, values) => format!("({} in {})", number(a), set(values)),
        Expr::Not(a) => format!("(not {})", of(a)),
        Expr::And(items) => logic(" and ", "all", items),
        Expr::Or(items) => logic(" or ", "any", items),
        Expr::Distinct(items) => numbers("distinct", items),
        Expr::Same(items) => numbers("same", items),
        Expr::Consecutive(items) => numbers("consecutive", items),
        Expr::Prime(a) => format!("prime({})", number(a)),
        Expr::Square(a) => format!("square({})", number(a)),
        Expr::Connected { inside, edges } => {
            format!("one_piece([{}], {edges:?})", joined(inside.iter().map(of), ", "))
        }
        Expr::If { condition, then, otherwise } if is_condition(exprs, id) => {
            format!("(if {} then {} else {})", of(condition), of(then), of(otherwise))
        }
        _ => format!("({} != 0)", number(&id)),
    }
}
