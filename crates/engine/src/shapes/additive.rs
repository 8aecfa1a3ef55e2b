//! Rules read as sums of one function of each cell, such as `sum(l)` or `count([x = 1 for x in l])`.
//!
//! A variable that another decides, as in a symmetric matrix, is one more function of that cell.

use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};

const MOST_OPTIONS: usize = 8;

/// A number for each option of a cell.
pub type ByOption = [i64; MOST_OPTIONS];

pub struct Additive {
    /// For each cell, the options that the domains leave it.
    pub options: Vec<Vec<usize>>,
    pub vars: Vec<Dependence>,
    pub sums: Vec<Sum>,
    /// The constraints that are no such sums.
    pub left_over: Vec<usize>,
}

#[derive(Clone)]
pub enum Dependence {
    Fixed(i64),
    OnCell(Addend),
    OnSeveral,
}

#[derive(Clone)]
pub struct Addend {
    pub cell: usize,
    pub values: ByOption,
}

/// The least value of each addend is 0, and some other is not.
pub struct Sum {
    pub constraint: usize,
    pub addends: Vec<Addend>,
    /// Within what the addends can reach.
    pub allowed: ValueSet,
}

/// A constraint that leaves a variable at most one value for each of an earlier one's.
#[derive(Clone, Copy)]
struct Tie {
    constraint: usize,
    earlier: Var,
}

impl Additive {
    /// `None` if a cell has too many values, or none.
    pub fn of(problem: &Problem) -> Option<Self> {
        if problem.infeasible
            || problem.open_vars().any(|var| problem.domain(var).size() > MOST_OPTIONS as u64)
        {
            return None;
        }
        let mut additive =
            Self { options: Vec::new(), vars: Vec::new(), sums: Vec::new(), left_over: Vec::new() };
        let mut is_a_tie = vec![false; problem.constraints.len()];
        let mut scratch = problem.least_values();
        for (var, tie) in ties(problem).into_iter().enumerate() {
            let domain = problem.domain(var);
            let dependence = match (&problem.vars[var].definition, tie) {
                (Some(definition), _) => {
                    additive.following(&definition.vars(), domain, &mut scratch, |values| {
                        Some(definition.value(values))
                    })
                }
                (None, Some(Tie { constraint, earlier })) => {
                    is_a_tie[constraint] = true;
                    let partner = |values: &mut [i64]| partners(problem, constraint, var, values).next();
                    additive.following(&[earlier], domain, &mut scratch, partner)
                }
                (None, None) => additive.searched(domain),
            };
            additive.vars.push(dependence);
        }
        if additive.options.iter().any(Vec::is_empty) {
            return None;
        }

        for (at, constraint) in problem.constraints.iter().enumerate().filter(|&(at, _)| !is_a_tie[at]) {
            let sum = match constraint {
                Constraint::Linear { form, allowed } => additive.sum(at, form, allowed),
                _ => None,
            };
            match sum {
                Some(sum) => additive.sums.push(sum),
                None => additive.left_over.push(at),
            }
        }
        Some(additive)
    }

    /// Whether the sums say all that the problem does.
    pub fn is_whole(&self) -> bool {
        self.left_over.is_empty() && !self.vars.iter().any(|var| matches!(var, Dependence::OnSeveral))
    }

    /// Writes the value of each variable that at most one cell decides, given each cell's option.
    pub fn fill(&self, options: &[usize], values: &mut [i64]) {
        for (value, dependence) in values.iter_mut().zip(&self.vars) {
            match dependence {
                Dependence::Fixed(fixed) => *value = *fixed,
                Dependence::OnCell(addend) => *value = addend.values[options[addend.cell]],
                Dependence::OnSeveral => {}
            }
        }
    }

    fn searched(&mut self, domain: &ValueSet) -> Dependence {
        if let Some(value) = domain.single() {
            return Dependence::Fixed(value);
        }
        self.options.push((0..domain.size() as usize).collect());
        let values = std::array::from_fn(|option| domain.nth(option as u64));
        Dependence::OnCell(Addend { cell: self.options.len() - 1, values })
    }

    /// For a variable that follows from `operands`. Its cell loses the options that take it out of its domain.
    fn following(
        &mut self,
        operands: &[Var],
        domain: &ValueSet,
        scratch: &mut [i64],
        value: impl Fn(&mut [i64]) -> Option<i64>,
    ) -> Dependence {
        let mut only = None;
        for &operand in operands {
            match &self.vars[operand] {
                Dependence::Fixed(_) => {}
                Dependence::OnCell(addend) if only.is_none_or(|cell| cell == addend.cell) => {
                    only = Some(addend.cell);
                }
                _ => return Dependence::OnSeveral,
            }
        }
        let Some(cell) = only else { return Dependence::OnSeveral };
        let mut values = ByOption::default();
        self.options[cell].retain(|&option| {
            for &operand in operands {
                if let Dependence::OnCell(addend) = &self.vars[operand] {
                    scratch[operand] = addend.values[option];
                }
            }
            let own = value(scratch).filter(|&own| domain.contains(own));
            values[option] = own.unwrap_or(domain.min());
            own.is_some()
        });
        Dependence::OnCell(Addend { cell, values })
    }

    /// A test of a form, in the constraint `at`, as a sum.
    pub fn sum(&self, at: usize, form: &Linear, allowed: &ValueSet) -> Option<Sum> {
        let mut constant = form.constant;
        let mut terms = Vec::with_capacity(form.terms.len());
        for &(var, factor) in &form.terms {
            match &self.vars[var] {
                Dependence::Fixed(value) => constant += factor * value,
                Dependence::OnCell(addend) => terms.push((addend, factor)),
                Dependence::OnSeveral => return None,
            }
        }
        terms.order_by_key(|(addend, _)| addend.cell);

        let mut addends = Vec::with_capacity(terms.len());
        let mut reach = 0;
        for of_one_cell in terms.chunk_by(|(a, _), (b, _)| a.cell == b.cell) {
            let (&Addend { cell, .. }, _) = of_one_cell[0];
            let value = |option: usize| {
                of_one_cell.iter().map(|(addend, factor)| factor * addend.values[option]).sum::<i64>()
            };
            let least = self.options[cell].iter().map(|&option| value(option)).min()?;
            let mut values = ByOption::default();
            for &option in &self.options[cell] {
                values[option] = value(option) - least;
            }
            constant += least;
            let most = values.into_iter().max()?;
            if most > 0 {
                reach += most;
                addends.push(Addend { cell, values });
            }
        }
        Some(Sum { constraint: at, addends, allowed: allowed.shifted(-constant).between(0, reach) })
    }
}

/// The values of `var` with which a constraint holds, given those of its other variables.
fn partners(problem: &Problem, constraint: usize, var: Var, values: &mut [i64]) -> impl Iterator<Item = i64> {
    problem.domain(var).values().filter(move |&value| {
        values[var] = value;
        problem.constraints[constraint].holds(values)
    })
}

/// For each open searched variable, a tie to another, if it has one.
fn ties(problem: &Problem) -> Vec<Option<Tie>> {
    let mut ties = vec![None; problem.vars.len()];
    let mut values = problem.least_values();
    let is_open = |var: Var| !problem.is_defined(var) && problem.domain(var).size() > 1;
    for (at, constraint) in problem.constraints.iter().enumerate() {
        let Constraint::Linear { form, .. } = constraint else { continue };
        let [(earlier, _), (later, _)] = form.terms[..] else { continue };
        if ties[later].is_some() || !is_open(earlier) || !is_open(later) {
            continue;
        }
        let decides = |value: i64| {
            values[earlier] = value;
            partners(problem, at, later, &mut values).nth(1).is_none()
        };
        if problem.domain(earlier).values().all(decides) {
            ties[later] = Some(Tie { constraint: at, earlier });
        }
    }
    ties
}
