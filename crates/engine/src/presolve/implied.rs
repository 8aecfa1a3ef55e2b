//! Sums that the rules imply: cells that use up a pool add up to its total.

use super::wide::{self, Wide};
use super::{Lookout, Stop, Stopped, Techniques};
use crate::presolve::echelon::Echelon;
use crate::problem::{Constraint, Linear, Problem, ValueSet, copies_in_all};
use loshu_model::Int;

/// The problem with the implied sums that its own equations do not already give.
pub fn stated(mut problem: Problem, techniques: &Techniques, stop: Stop) -> Result<Problem, Stopped> {
    state(&mut problem, techniques, stop)?;
    Ok(problem)
}

/// Adds those sums. A stop leaves some of them out, which changes no solution.
pub fn state(problem: &mut Problem, techniques: &Techniques, stop: Stop) -> Result<(), Stopped> {
    let sums = sums(problem, techniques);
    if sums.is_empty() {
        return Ok(());
    }
    let lookout = &mut Lookout::new(stop);
    let known = Echelon::watched(problem.equations(), lookout)?;
    for sum in sums {
        if !known.implies(&sum, lookout)? {
            problem.constraints.push(Constraint::equation(sum.shifted(-sum.constant), -sum.constant));
        }
    }
    Ok(())
}

/// Fixes each variable that the equations leave one value, such as an unstated common sum.
/// Says whether it fixed any.
pub fn fix_by_elimination(
    problem: &mut Problem,
    techniques: &Techniques,
    lookout: &mut Lookout,
) -> Result<bool, Stopped> {
    if problem.infeasible {
        return Ok(false);
    }
    let echelon = Echelon::watched(problem.equations().chain(sums(problem, techniques)), lookout)?;
    problem.infeasible = echelon.is_contradictory();
    let fixed: Vec<_> = echelon.fixed().filter(|&(var, _)| problem.domain(var).size() > 1).collect();
    for &(var, value) in &fixed {
        problem.restrict(var, &ValueSet::only(value));
    }
    Ok(!fixed.is_empty())
}

/// Forms that are zero in every solution. Alone such a sum prunes nothing, so it is given only where
/// it meets another equation.
pub fn sums(problem: &Problem, techniques: &Techniques) -> Vec<Linear> {
    if problem.infeasible || !techniques.implied_sums {
        return Vec::new();
    }
    let mut in_equation = vec![false; problem.vars.len()];
    for (form, _) in problem.constraints.iter().filter_map(Constraint::as_equation) {
        for var in form.vars() {
            in_equation[var] = true;
        }
    }

    // Sums that must differ give an equation of their own.
    let mut sums = Vec::new();
    for constraint in &problem.constraints {
        if let Constraint::Distinct(forms) = constraint
            && forms.iter().any(|form| form.terms.len() > 1)
            && let Some(sum) = sum_of_distinct(forms, problem)
        {
            for var in sum.vars() {
                in_equation[var] = true;
            }
            sums.push(sum);
        }
    }
    for constraint in &problem.constraints {
        if constraint.vars().iter().any(|&var| in_equation[var])
            && let Some(sum) = sum_of_cells(constraint, problem)
        {
            sums.push(sum);
        }
    }
    sums
}

/// The sum of single cells that use up their numbers.
fn sum_of_cells(constraint: &Constraint, problem: &Problem) -> Option<Linear> {
    match constraint {
        Constraint::Distinct(forms) if forms.iter().all(|form| form.terms.len() <= 1) => {
            sum_of_distinct(forms, problem)
        }
        Constraint::Pool { vars, copies } if copies_in_all(copies) == vars.len() => {
            let total: Int = copies.iter().map(|&(value, copies)| Int::from(value) * copies).sum();
            equal_to(vars.iter().map(|&var| Wide::var(var)), total, problem)
        }
        _ => None,
    }
}

fn sum_of_distinct(forms: &[Linear], problem: &Problem) -> Option<Linear> {
    let values = problem.reachable(forms);
    if values.size() != forms.len() as u64 {
        return None;
    }
    equal_to(forms.iter().map(Linear::widened), values.values().map(Int::from).sum(), problem)
}

fn equal_to(parts: impl Iterator<Item = Wide>, total: Int, problem: &Problem) -> Option<Linear> {
    wide::narrow(&Wide::add_up(parts.chain([Wide::constant(-total)])), problem).ok()
}
