//! Different numbers under sums, and under rules on two cells that care only which is the greater and whether
//! they are close. Such numbers can be placed one by one, from the least.

use super::left_over::LeftOver;
use super::pool::{follows_from_pool, one_pool};
use crate::presolve::scopes;
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};

/// Numbers that differ by more are all alike to a rule on two cells.
const CLOSE: i64 = 4;

pub struct Orders<'a> {
    /// All the open variables. A *place* is an index into them.
    pub cells: Vec<Var>,
    /// For each variable, the place of the one cell that it depends on, if there is just one.
    pub owners: Vec<Option<usize>>,
    pub sides: Vec<Side>,
    /// Each term depends on one cell.
    pub sums: Vec<(&'a Linear, &'a ValueSet)>,
    pub left_over: LeftOver,
}

/// What a rule on two cells asks when the number at `first` is less than the one at `second`.
pub struct Side {
    pub first: usize,
    pub second: usize,
    /// The differences that it allows, of those from 1 to `most`.
    pub gaps: ValueSet,
    pub most: i64,
}

impl<'a> Orders<'a> {
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let (cells, _) = one_pool(problem)?;
        let owners = owners(problem, &cells);
        let is_owned = |var: Var| owners[var].is_some();

        let mut sides = Vec::new();
        let mut sums = Vec::new();
        let mut left_over = Vec::new();
        let rules = scopes::rules(problem)?;
        for (at, rule) in rules.iter().enumerate() {
            match rule.constraint {
                Some(Constraint::Linear { form, allowed }) if form.vars().all(is_owned) => {
                    match sides_of(problem, &cells, form, allowed) {
                        Some(both) => sides.extend(both),
                        None => sums.push((form, allowed)),
                    }
                }
                Some(_) if follows_from_pool(rule, &cells) => {}
                None if rule.defined.iter().copied().all(is_owned) => {}
                _ => left_over.push(at),
            }
        }
        Some(Self { left_over: LeftOver::of(&rules, left_over), cells, owners, sides, sums })
    }

    /// Whether its rules on two cells are more than all that is left over.
    pub fn is_near(&self) -> bool {
        self.sides.len() > 2 * self.left_over.constraints.len().max(1)
    }
}

/// The two sides of a rule on the difference of two cells, if it is one and treats all large gaps alike.
fn sides_of(problem: &Problem, cells: &[Var], form: &Linear, allowed: &ValueSet) -> Option<[Side; 2]> {
    let &[(x, 1), (y, -1)] = &form.terms[..] else { return None };
    if form.constant != 0 {
        return None;
    }
    let a = cells.binary_search(&x).ok()?;
    let b = cells.binary_search(&y).ok()?;
    let (low, high) = problem.bounds(form);
    let sides = [
        Side { first: b, second: a, gaps: allowed.between(1, high), most: high },
        Side { first: a, second: b, gaps: allowed.negated().between(1, -low), most: -low },
    ];
    let is_alike_when_far = |side: &Side| side.gaps.max() <= CLOSE || side.gaps.covers(CLOSE + 1, side.most);
    if sides.iter().all(is_alike_when_far) { Some(sides) } else { None }
}

fn owners(problem: &Problem, cells: &[Var]) -> Vec<Option<usize>> {
    let mut owners: Vec<Option<usize>> = Vec::new();
    for (var, variable) in problem.vars.iter().enumerate() {
        let Some(definition) = &variable.definition else {
            owners.push(cells.binary_search(&var).ok());
            continue;
        };
        let operands = definition.vars();
        let owner = operands.first().and_then(|&first| owners[first]);
        owners.push(owner.filter(|_| operands.iter().all(|&operand| owners[operand] == owner)));
    }
    owners
}
