//! Relations that leave an operand only one value.

use crate::bounds::{End, Interval};
use crate::flat::{Condition, Flat, Function, Linear, Relation, Term, Test, Var};
use dashu_base::Abs;
use loshu_model::{Domain, Int};
use rustc_hash::{FxHashMap, FxHashSet};

/// A relation with more unknowns than this is not looked at.
pub const MOST_UNKNOWNS: usize = 64;
/// Nor are the tests of a variable with more values than this.
const MOST_TESTED_VALUES: usize = 128;

/// The variables of relation `at` that have one value once the `known` ones have theirs.
pub fn implied(
    flat: &Flat,
    at: usize,
    known: &[bool],
    ranges: &[Interval],
    mentions: &[Vec<usize>],
) -> Vec<Var> {
    let relation = &flat.relations[at];
    let is_known = |term: &Term| term.var().is_none_or(|var| known[var]);
    let has_one_sign =
        |term: &Term| term.range(ranges).low >= End::ZERO || term.range(ranges).high <= End::ZERO;
    let is_required = relation.required().is_some();
    if !is_known(&relation.result) {
        return Vec::new();
    }
    let terms = match &relation.function {
        Function::Holds(Condition { form, test: Test::Zero }) if is_required => {
            return digits(form, known, ranges);
        }
        Function::Holds(condition) => match condition.form.terms[..] {
            [(var, _)] if !known[var] && is_told_apart(flat, var, known, &mentions[var]) => {
                vec![Term::Var(var)]
            }
            _ => Vec::new(),
        },
        Function::Table(items, cells) if is_required => keyed_columns(items, cells, is_known),
        Function::AllDifferent(items) if is_required => last_of_permutation(flat, items, is_known),
        Function::Times(a, b) if a == b && has_one_sign(a) => vec![*a],
        Function::Abs(a) if has_one_sign(a) => vec![*a],
        Function::Times(a, b) => {
            let divides = |term: &Term| is_known(term) && term.range(ranges).sizes().low > End::ZERO;
            [(a, b), (b, a)].into_iter().filter(|(_, other)| divides(other)).map(|(term, _)| *term).collect()
        }
        Function::Element(index, items)
            if items.iter().all(is_known) && all_differ(flat, items, mentions) =>
        {
            vec![*index]
        }
        _ => Vec::new(),
    };
    terms.into_iter().filter_map(Term::var).collect()
}

/// The unknowns of an equation, if like digits each outweighs all the lighter ones together.
fn digits(form: &Linear, known: &[bool], ranges: &[Interval]) -> Vec<Var> {
    let mut unknowns: Vec<(Int, Var)> = form
        .terms
        .iter()
        .filter(|(var, _)| !known[*var])
        .map(|(var, factor)| (factor.clone().abs(), *var))
        .collect();
    unknowns.sort();
    let mut spread = Some(Int::ZERO);
    for (weight, var) in &unknowns {
        let Some(lighter) = spread.filter(|lighter| lighter < weight) else { return Vec::new() };
        spread = ranges[*var].ends().map(|(low, high)| lighter + weight * (high - low));
    }
    unknowns.into_iter().map(|(_, var)| var).collect()
}

/// Whether tests of `var` alone, with known outcomes, come out differently for each of its values.
/// That is how a model ties a variable to Booleans, or to a second view of a permutation.
fn is_told_apart(flat: &Flat, var: Var, known: &[bool], mentions: &[usize]) -> bool {
    let is_small = |domain: &&Domain| domain.size() <= MOST_TESTED_VALUES.min(mentions.len() + 1).into();
    let Some(domain) = flat.variables[var].domain.as_ref().filter(is_small) else { return false };
    let test = |&at: &usize| match &flat.relations[at] {
        Relation { result: Term::Var(result), function: Function::Holds(condition), .. }
            if known[*result] && condition.form.terms.len() == 1 =>
        {
            Some(condition)
        }
        _ => None,
    };
    let tests: Vec<&Condition> = mentions.iter().filter_map(test).collect();
    if domain.size() > (tests.len() + 1).into() {
        return false;
    }
    let outcomes = |value: Int| -> Vec<bool> {
        tests
            .iter()
            .map(|Condition { form, test }| test.passes(&(&value * form.factor(var) + &form.constant)))
            .collect()
    };
    let different: FxHashSet<Vec<bool>> = domain.values().map(outcomes).collect();
    domain.size() == different.len().into()
}

/// The columns on which rows agree whenever they agree on the known columns.
fn keyed_columns(items: &[Term], cells: &[i64], is_known: impl Fn(&Term) -> bool) -> Vec<Term> {
    let (key, mut keyed): (Vec<usize>, Vec<usize>) = (0..items.len()).partition(|&at| is_known(&items[at]));
    let mut first_rows = FxHashMap::default();
    for row in cells.chunks(items.len()) {
        let first: &[i64] =
            first_rows.entry(key.iter().map(|&at| row[at]).collect::<Vec<_>>()).or_insert(row);
        keyed.retain(|&at| first[at] == row[at]);
        if keyed.is_empty() {
            break;
        }
    }
    keyed.into_iter().map(|at| items[at]).collect()
}

/// The one unknown among as many different items as there are values.
fn last_of_permutation(flat: &Flat, items: &[Term], is_known: impl Fn(&Term) -> bool) -> Vec<Term> {
    let unknown: Vec<Term> = items.iter().copied().filter(|item| !is_known(item)).collect();
    let ranges = |item: &Term| match *item {
        Term::Var(var) => flat.variables[var].domain.as_ref().map(|domain| domain.ranges().to_vec()),
        Term::Constant(value) => Some(vec![(value.into(), value.into())]),
    };
    let uses_all = || {
        let ranges = items.iter().map(ranges).collect::<Option<Vec<_>>>();
        ranges.is_some_and(|ranges| Domain::from_ranges(ranges.concat()).size() == items.len().into())
    };
    if unknown.len() == 1 && uses_all() { unknown } else { Vec::new() }
}

/// Whether the items are different constants, or all in one `all_different`.
fn all_differ(flat: &Flat, items: &[Term], mentions: &[Vec<usize>]) -> bool {
    let distinct: FxHashSet<&Term> = items.iter().collect();
    let holds_all = |&at: &usize| match flat.relations[at].required() {
        Some(Function::AllDifferent(group)) => distinct.is_subset(&group.iter().collect()),
        _ => false,
    };
    distinct.len() == items.len()
        && items.iter().find_map(|item| item.var()).is_none_or(|var| mentions[var].iter().any(holds_all))
}
