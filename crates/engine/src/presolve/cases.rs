//! Splits a problem on the variables that choose between whole sums, such as the lengths of
//! `numerals`. In each case the choice is made, so that the sums are plain and their bounds prune.

use super::{Stop, Techniques};
use crate::problem::{Definition, Problem, ValueSet, Var};

const MOST_CASES: f64 = 4096.0;
/// Each case is a copy of the problem. This bounds the variables and constraints in all of them.
const MOST_COPIED: f64 = 4e6;

/// Problems whose solutions are, between them, exactly those of `problem`.
pub fn split(problem: Problem, techniques: &Techniques, stop: Stop) -> Vec<Problem> {
    let cases: f64 = selectors(&problem).into_iter().map(|var| problem.domain(var).size() as f64).product();
    let size = problem.vars.len() + problem.constraints.len();
    let is_affordable = cases <= MOST_CASES && cases * size as f64 <= MOST_COPIED;
    let mut open = vec![problem];
    let mut done = Vec::new();
    while let Some(problem) = open.pop() {
        let selector = match selectors(&problem).first() {
            Some(&var) if is_affordable && !stop() => Some(var),
            _ => None,
        };
        if problem.infeasible {
            continue;
        }
        match selector {
            Some(var) => {
                for value in problem.domain(var).values() {
                    open.push(problem.restricted(var, &ValueSet::only(value), techniques, stop));
                }
            }
            None => done.push(problem),
        }
    }
    done
}

/// The open variables that choose among sums, ascending.
fn selectors(problem: &Problem) -> Vec<Var> {
    let indices = problem.vars.iter().filter_map(|variable| match &variable.definition {
        Some(Definition::Element { index, items }) if items.iter().any(|item| item.terms.len() > 1) => {
            Some(index)
        }
        _ => None,
    });
    let open = |&var: &Var| !problem.is_defined(var) && problem.domain(var).size() > 1;
    let mut vars: Vec<Var> = indices.flat_map(|index| index.vars()).filter(open).collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}
