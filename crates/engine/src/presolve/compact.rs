//! Removes the variables that simplifying has left without a use.

use crate::problem::{Constraint, Definition, Global, Linear, Problem, Var};

/// Cells keep their numbers, and the other variables their order.
pub fn drop_unused_vars(problem: &mut Problem) {
    if problem.infeasible {
        return;
    }
    let matters =
        |var: Var| var < problem.codings.len() || problem.is_defined(var) || problem.domain(var).size() > 1;
    let mut kept: Vec<bool> = (0..problem.vars.len()).map(matters).collect();
    let definitions = problem.vars.iter().filter_map(|variable| variable.definition.as_ref());
    let read =
        problem.constraints.iter().flat_map(Constraint::vars).chain(definitions.flat_map(Definition::vars));
    for var in read {
        kept[var] = true;
    }

    let mut numbers = Vec::with_capacity(kept.len());
    for (variable, is_kept) in std::mem::take(&mut problem.vars).into_iter().zip(kept) {
        numbers.push(problem.vars.len());
        if is_kept {
            problem.vars.push(variable);
        }
    }

    renumber(problem, |var| numbers[var]);
}

/// Changes every mention of a variable. The new numbers keep the order.
pub fn renumber(problem: &mut Problem, number: impl Fn(Var) -> Var) {
    let in_form = |form: &mut Linear| {
        for (var, _) in &mut form.terms {
            *var = number(*var);
        }
    };
    for definition in problem.vars.iter_mut().filter_map(|variable| variable.definition.as_mut()) {
        for form in definition.operands_mut() {
            in_form(form);
        }
    }
    for constraint in &mut problem.constraints {
        match constraint {
            Constraint::Linear { form, .. } => in_form(form),
            Constraint::Distinct(forms) | Constraint::Global(Global { forms, .. }) => {
                for form in forms {
                    in_form(form);
                }
            }
            Constraint::Pool { vars, .. } | Constraint::Table { vars, .. } => {
                for var in vars {
                    *var = number(*var);
                }
            }
        }
    }
}
