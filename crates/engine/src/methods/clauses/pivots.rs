//! Rules that each compare one cell with many, stated by cases on that cell, so that they share their sums.
//!
//! "Each of these cells says how many of them equal it" has a count for each cell. By cases there is one for
//! each value, and what is learnt of it serves every cell.

use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use rustc_hash::{FxHashMap, FxHashSet};

const FEWEST_TERMS: usize = 4;
/// It keeps a sum with one more term far from overflow.
const LARGEST_FACTOR: i64 = 1 << 20;
/// Of any cell in such a rule.
const MOST_VALUES: u64 = 32;

/// What a rule says when its pivot has one value: that the factors of the tests that pass add up to a total.
#[derive(PartialEq, Eq, Hash)]
struct Case {
    /// Ascending by cell.
    tests: Vec<Test>,
    totals: ValueSet,
}

#[derive(PartialEq, Eq, Hash)]
struct Test {
    cell: Var,
    passing: ValueSet,
    factor: i64,
}

/// A constraint, by its number, with a case for each value of its pivot.
struct Rule {
    number: usize,
    pivot: Var,
    cases: Vec<(i64, Case)>,
}

/// The same solutions, with more defined variables. `None` unless there are fewer different cases than rules.
pub fn by_cases(problem: &Problem) -> Option<Problem> {
    let rules: Vec<Rule> =
        (0..problem.constraints.len()).filter_map(|number| read(problem, number)).collect();
    let different: FxHashSet<&Case> =
        rules.iter().flat_map(|rule| &rule.cases).map(|(_, case)| case).collect();
    if different.len() >= rules.len() {
        return None;
    }

    let mut restated = problem.clone();
    let mut truths = FxHashMap::default();
    let mut truth = |form: Linear, set: ValueSet| {
        let add = |definition: &Definition| restated.add_var(ValueSet::range(0, 1), Some(definition.clone()));
        *truths.entry(Definition::Member(form, set)).or_insert_with_key(add)
    };
    let mut implications = Vec::new();
    for Rule { pivot, cases, .. } in &rules {
        for (value, Case { tests, totals }) in cases {
            let mut terms = Vec::new();
            for Test { cell, passing, factor } in tests {
                terms.push((truth(Linear::var(*cell), passing.clone()), *factor));
            }
            let holds = truth(Linear::new(terms, 0), totals.clone());
            let applies = truth(Linear::var(*pivot), ValueSet::only(*value));
            let form = Linear::new([(holds, 1), (applies, -1)], 0);
            implications.push(Constraint::Linear { form, allowed: ValueSet::range(0, 1) });
        }
    }
    for rule in rules.iter().rev() {
        restated.constraints.remove(rule.number);
    }
    restated.constraints.extend(implications);
    Some(restated)
}

fn read(problem: &Problem, number: usize) -> Option<Rule> {
    let Constraint::Linear { form, allowed } = &problem.constraints[number] else { return None };
    let is_modest = |&(_, factor): &(Var, i64)| factor.abs() <= LARGEST_FACTOR;
    if form.terms.len() < FEWEST_TERMS || !form.terms.iter().all(is_modest) {
        return None;
    }
    // The comparisons that the form adds up, and the cells that are in all of them.
    let is_narrow_cell = |var: Var| !problem.is_defined(var) && problem.domain(var).size() <= MOST_VALUES;
    let mut comparisons = Vec::new();
    let mut common: Option<Vec<Var>> = None;
    for &(var, factor) in &form.terms {
        let cells: Vec<Var> = match &problem.vars[var].definition {
            None => vec![var],
            Some(Definition::Member(compared, set)) if compared.terms.len() <= 2 => {
                comparisons.push(Comparison { compared, set, factor });
                compared.vars().collect()
            }
            Some(_) => return None,
        };
        let common = common.get_or_insert_with(|| cells.clone());
        common.retain(|cell| cells.contains(cell));
        if common.is_empty() || !cells.into_iter().all(is_narrow_cell) {
            return None;
        }
    }

    let pivot = common?[0];
    let mut cases = Vec::new();
    for value in problem.domain(pivot).values() {
        let known = form.constant + form.factor(pivot) * value;
        cases.push((value, case(problem, &comparisons, pivot, value, &allowed.shifted(-known))));
    }
    Some(Rule { number, pivot, cases })
}

/// A term that counts `factor` if the form, of the pivot and at most one other cell, is in the set.
struct Comparison<'a> {
    compared: &'a Linear,
    set: &'a ValueSet,
    factor: i64,
}

/// For comparisons that must add up to one of `totals`, while the pivot has this `value`.
fn case(problem: &Problem, comparisons: &[Comparison], pivot: Var, value: i64, totals: &ValueSet) -> Case {
    let mut tests = Vec::new();
    let mut known = 0;
    let mut has_pivot = false;
    for &Comparison { compared, set, factor } in comparisons {
        let own = compared.constant + compared.factor(pivot) * value;
        let Some(&(other, scale)) = compared.terms.iter().find(|&&(cell, _)| cell != pivot) else {
            known += factor * i64::from(set.contains(own));
            continue;
        };
        let test = |cell: Var| {
            let passes = |&candidate: &i64| set.contains(own.saturating_add(scale.saturating_mul(candidate)));
            Test { cell, passing: problem.domain(cell).values().filter(passes).collect(), factor }
        };
        tests.push(test(other));

        // The other rules put the same test to this one's pivot. Its outcome is known here, so it can be added.
        if !has_pivot {
            let of_pivot = test(pivot);
            known -= factor * i64::from(of_pivot.passing.contains(value));
            tests.push(of_pivot);
            has_pivot = true;
        }
    }
    tests.retain(|test| !test.passing.is_empty());
    tests.order_by_key(|test| test.cell);

    let least = tests.iter().map(|test| test.factor.min(0)).sum();
    let most = tests.iter().map(|test| test.factor.max(0)).sum();
    Case { tests, totals: totals.shifted(-known).between(least, most) }
}
