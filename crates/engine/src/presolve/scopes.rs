//! The searched variables that each rule depends on, through any definitions.

use super::parts::Part;

use crate::problem::{Constraint, Problem, Var};

/// Deeply nested definitions under many rules would take quadratic time.
const MOST_VISITS: usize = 1 << 25;

/// A constraint, or else a defined variable that nothing reads, whose domain is the rule.
pub struct Rule<'a> {
    pub constraint: Option<&'a Constraint>,
    /// Each ascending.
    pub cells: Vec<Var>,
    pub defined: Vec<Var>,
}

/// Together they say all that the problem does, but for the domains of the searched variables.
pub fn rules(problem: &Problem) -> Option<Vec<Rule<'_>>> {
    let mut tracer =
        Tracer { problem, rules: Vec::new(), last_reader: vec![None; problem.vars.len()], visits: 0 };
    for constraint in &problem.constraints {
        tracer.add_rule(Some(constraint), constraint.vars())?;
    }
    for var in (0..problem.vars.len()).rev() {
        if problem.is_defined(var) && tracer.last_reader[var].is_none() {
            tracer.add_rule(None, vec![var])?;
        }
    }
    Some(tracer.rules)
}

struct Tracer<'a> {
    problem: &'a Problem,
    rules: Vec<Rule<'a>>,
    /// For each variable, the last of `rules` that depends on it.
    last_reader: Vec<Option<usize>>,
    visits: usize,
}

impl<'a> Tracer<'a> {
    /// Follows the variables in `open` down to the searched ones. `None` once that has cost too much.
    fn add_rule(&mut self, constraint: Option<&'a Constraint>, mut open: Vec<Var>) -> Option<()> {
        let number = Some(self.rules.len());
        let mut rule = Rule { constraint, cells: Vec::new(), defined: Vec::new() };
        while let Some(var) = open.pop() {
            self.visits += 1;
            if self.last_reader[var] == number {
                continue;
            }
            self.last_reader[var] = number;
            match &self.problem.vars[var].definition {
                Some(definition) => {
                    rule.defined.push(var);
                    open.extend(definition.vars());
                }
                None => rule.cells.push(var),
            }
        }
        if self.visits > MOST_VISITS {
            return None;
        }
        rule.cells.sort_unstable();
        rule.defined.sort_unstable();
        self.rules.push(rule);
        Some(())
    }
}

/// Some rules as a problem of their own. Rules of one shape give equal problems.
pub fn part(problem: &Problem, rules: &[&Rule]) -> Part {
    let mut vars: Vec<Var> =
        rules.iter().flat_map(|rule| rule.cells.iter().chain(&rule.defined)).copied().collect();
    vars.sort_unstable();
    vars.dedup();
    Part::new(problem, vars, rules.iter().filter_map(|rule| rule.constraint).cloned().collect())
}
