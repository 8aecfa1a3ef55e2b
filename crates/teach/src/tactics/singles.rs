//! The last cell of a line or equation; the only number for a cell; the only place for a number.

use super::{Meter, ways};
use crate::deduction::{Deduction, Effect, Look, Ways};
use crate::rules::{ConstraintId, Demand, Digit, Group, Origin, Sum, TestKind, Var};
use crate::sheet::Sheet;
use loshu_model::number::{floor_div_mod, whole};
use loshu_model::{Expr, ExprId, Whole};
use std::cmp::Ordering;
use std::collections::BTreeMap;

pub fn last_cells(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let constraint = &sheet.rules.constraints[id];
    if let Demand::Group(_) = constraint.demand {
        let mut used: Vec<i64> = constraint.vars.iter().filter_map(|&var| sheet.known(var)).collect();
        used.sort_unstable();
        let repeated = used.chunk_by(i64::eq).find(|run| run.len() > 1 && is_repeated(sheet, id, run[0]));
        if let Some(run) = repeated {
            return vec![Look::Repeat(id, run[0])];
        }
    }
    let most_open = match constraint.demand {
        // A column's last digit comes with its carry, and the digits of a result come together.
        Demand::Sum(_, Origin::Column(_)) => 2,
        Demand::Sum(ref sum, _) if sheet.rules.is_step(sum) => 0,
        Demand::Test(_, TestKind::Clue | TestKind::Onward) => return Vec::new(),
        Demand::Test(_, TestKind::Equation) if sheet.rules.is_covered(id) => 1,
        Demand::Test(_, TestKind::Equation) => usize::MAX,
        _ => 1,
    };
    if sheet.open(id).nth(most_open).is_none() { vec![Look::Last(id)] } else { Vec::new() }
}

pub fn is_repeated(sheet: &Sheet, id: ConstraintId, value: i64) -> bool {
    sheet.rules.group(id).is_some_and(|group| sheet.holders(id, value).count() > group.copies(value))
}

pub fn last_cell(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    let look = Look::Last(id);
    match &sheet.rules.constraints[id].demand {
        Demand::Group(group) => last_of_group(sheet, id, group),
        Demand::Sum(_, Origin::Group(_)) => None,
        Demand::Sum(sum, Origin::Column(column)) => {
            let rest = sheet.remainder(sum);
            let open_besides_carry = rest.vars().filter(|&var| Some(var) != column.carry_out).count();
            if open_besides_carry > 1 {
                return None;
            }
            ways::of_sum(sheet, &rest, 1, look, meter)
        }
        Demand::Sum(sum, _) => solve(sheet, &sheet.remainder(sum), look),
        Demand::Test(..) if sheet.open(id).next().is_none() => {
            if sheet.passes(id, &[], &[]) {
                None
            } else {
                Some(Deduction::dead_end(look))
            }
        }
        Demand::Test(_, TestKind::Equation) => match sheet.sole_open(id) {
            Some(var) => last_of_equation(sheet, id, var, meter),
            None => digits_of_result(sheet, id),
        },
        Demand::Test(_, TestKind::Multiple(_)) => last_of_equation(sheet, id, sheet.sole_open(id)?, meter),
        Demand::Test(..) => None,
    }
}

fn last_of_group(sheet: &Sheet, id: ConstraintId, group: &Group) -> Option<Deduction> {
    if !group.is_full {
        return None;
    }
    let var = sheet.sole_open(id)?;
    let value = group.numbers().find(|&value| sheet.spare(id, value) > 0)?;
    if !sheet.allows(var, value) {
        return None;
    }
    Some(Deduction::leaving(Look::Last(id), var, vec![value]))
}

fn last_of_equation(sheet: &Sheet, id: ConstraintId, var: Var, meter: &Meter) -> Option<Deduction> {
    let mut values = match sheet.choices(var) {
        Some(choices) => choices.to_vec(),
        None => roots(sheet, id, var)?,
    };
    meter.spend(10 * values.len());
    values.retain(|&value| sheet.passes(id, &[var], &[value]));
    if values.len() > 1 {
        return None;
    }
    Some(Deduction::leaving(Look::Last(id), var, values))
}

/// What follows from a sum with at most one unknown left.
pub fn solve(sheet: &Sheet, rest: &Sum, look: Look) -> Option<Deduction> {
    let total = rest.total();
    match rest.terms[..] {
        [] if total != 0 => Some(Deduction::dead_end(look)),
        [(var, factor)] => match i64::try_from(total / factor) {
            Ok(value) if total % factor == 0 && sheet.allows(var, value) => {
                Some(Deduction::leaving(look, var, vec![value]))
            }
            _ => Some(Deduction::dead_end(look)),
        },
        _ => None,
    }
}

/// The left and the right of a test that is a comparison.
fn sides(sheet: &Sheet, id: ConstraintId) -> Option<(ExprId, ExprId)> {
    let Demand::Test(condition, _) = sheet.rules.constraints[id].demand else { return None };
    let Expr::Compare(_, left, right) = sheet.rules.exprs[condition] else { return None };
    Some((left, right))
}

/// The digits of a word that stands alone on one side, when the other side can be worked out.
fn digits_of_result(sheet: &Sheet, id: ConstraintId) -> Option<Deduction> {
    let rules = sheet.rules;
    let (left, right) = sides(sheet, id)?;
    let (base, digits, other) = match (&rules.exprs[left], &rules.exprs[right]) {
        (_, Expr::Numeral { base, digits }) => (*base, digits, left),
        (Expr::Numeral { base, digits }, _) => (*base, digits, right),
        _ => return None,
    };

    let mut rest = whole(&sheet.value(other)?)?.clone();
    let mut found = BTreeMap::new();
    for &digit in digits.iter().rev() {
        let (higher, value) = floor_div_mod(&rest, &base.into())?;
        rest = higher;
        if let Digit::Cell(var) = rules.digit(digit, base)?
            && sheet.known(var).is_none()
        {
            found.insert(var, i64::try_from(value).ok()?);
        }
    }

    let look = Look::Last(id);
    let vars: Vec<Var> = found.keys().copied().collect();
    let values: Vec<i64> = found.values().copied().collect();
    let are_allowed = found.iter().all(|(&var, &value)| sheet.allows(var, value));
    if !are_allowed || !sheet.passes(id, &vars, &values) {
        return Some(Deduction::dead_end(look));
    }
    let effects = found.into_iter().map(|(var, value)| Effect::writing(var, value)).collect();
    let ways = Ways { vars, list: vec![values], ..Ways::default() };
    Some(Deduction { ways, ..Deduction::new(look, effects)? })
}

/// The one number, or none, that could make an equation hold. `None` unless it is linear in its last cell.
fn roots(sheet: &Sheet, id: ConstraintId, var: Var) -> Option<Vec<i64>> {
    let (left, right) = sides(sheet, id)?;
    let form = sheet.rules.exprs.linear_difference(left, right, &|cell| sheet.known(cell.index()))?;
    let factor = form.factor(var);
    if factor.is_zero() {
        return None;
    }
    match i64::from_fraction(&(form.total() / factor)) {
        Some(root) if sheet.allows(var, root) => Some(vec![root]),
        _ => Some(Vec::new()),
    }
}

/// A look at each empty cell that has so many numbers left.
fn cells_with(sheet: &Sheet, choices: usize) -> Vec<Look> {
    let has = |&var: &Var| sheet.known(var).is_none() && sheet.choice_count(var) == Some(choices);
    (0..sheet.rules.cells).filter(has).take(super::MOST_COMPARED).map(Look::OnlyNumber).collect()
}

pub fn cells_without_numbers(sheet: &Sheet) -> Vec<Look> {
    cells_with(sheet, 0)
}

pub fn only_numbers(sheet: &Sheet) -> Vec<Look> {
    cells_with(sheet, 1)
}

pub fn only_number(sheet: &Sheet, var: Var) -> Option<Deduction> {
    let choices = sheet.choices(var)?;
    if choices.len() > 1 || sheet.known(var).is_some() {
        return None;
    }
    Some(Deduction::leaving(Look::OnlyNumber(var), var, choices.to_vec()))
}

pub fn only_places(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let Some(group) = sheet.rules.group(id).filter(|group| group.is_full) else { return Vec::new() };
    let is_scarce = |&&(value, copies): &&(i64, usize)| {
        let spare = copies.saturating_sub(sheet.holders(id, value).count());
        spare > 0 && sheet.places(id, value).nth(spare).is_none()
    };
    group.supply.iter().filter(is_scarce).map(|&(value, _)| Look::OnlyPlace(id, value)).collect()
}

pub fn only_place(sheet: &Sheet, id: ConstraintId, value: i64) -> Option<Deduction> {
    let look = Look::OnlyPlace(id, value);
    let places: Vec<Effect> = sheet.places(id, value).map(|var| Effect::writing(var, value)).collect();
    match places.len().cmp(&sheet.spare(id, value)) {
        Ordering::Less => Some(Deduction::dead_end(look)),
        Ordering::Equal => Deduction::new(look, places),
        Ordering::Greater => None,
    }
}
