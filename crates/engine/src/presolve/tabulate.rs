//! A rule on one or two searched variables becomes the list of what it allows, however it was worded.

use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};

const MOST_ROWS: u64 = 1 << 14;
/// Deeper rules are left as they are.
const MOST_DEFINITIONS: usize = 64;

/// Steps of evaluation left, so that thousands of rules cannot make the start slow.
pub struct Budget {
    steps: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { steps: 4_000_000 }
    }
}

/// Says whether it replaced anything.
pub fn small_rules(problem: &mut Problem, wanted: &Linear, budget: &mut Budget) -> bool {
    let values = problem.least_values();
    let is_read = vec![false; values.len()];
    let is_in_a_table = is_read.clone();
    let mut tabulator = Tabulator { problem, budget, values, is_read, is_in_a_table, changed: false };
    tabulator.mark_read(wanted.vars());
    tabulator.replace_constraints();
    tabulator.replace_definitions();
    tabulator.changed
}

struct Tabulator<'a> {
    problem: &'a mut Problem,
    budget: &'a mut Budget,
    /// Scratch, but for the fixed variables.
    values: Vec<i64>,
    /// For each variable, whether anything that stays reads it.
    is_read: Vec<bool>,
    /// For each defined variable, whether it is under a table, which then keeps it within its domain.
    is_in_a_table: Vec<bool>,
    changed: bool,
}

impl Tabulator<'_> {
    fn mark_read(&mut self, vars: impl IntoIterator<Item = Var>) {
        for var in vars {
            self.is_read[var] = true;
        }
    }

    fn replace_constraints(&mut self) {
        for constraint in std::mem::take(&mut self.problem.constraints) {
            let vars = constraint.vars();
            let is_roundabout = matches!(constraint, Constraint::Global(_))
                || vars.iter().any(|&var| self.problem.is_defined(var));
            if is_roundabout && let Some(table) = self.tabulate(&vars, |values| constraint.holds(values)) {
                self.problem.constraints.push(table);
                self.changed = true;
            } else {
                self.mark_read(vars);
                self.problem.constraints.push(constraint);
            }
        }
    }

    /// A defined variable that nothing reads is only a rule: that it stays in its domain.
    fn replace_definitions(&mut self) {
        for var in (0..self.values.len()).rev() {
            let Some(definition) = &self.problem.vars[var].definition else { continue };
            let operands = definition.vars();
            if !self.is_read[var]
                && !self.is_in_a_table[var]
                && let Some(table) = self.tabulate(&[var], |_| true)
            {
                self.problem.constraints.push(table);
            }
            if !self.is_read[var] && self.is_in_a_table[var] {
                self.problem.vars[var].definition = None;
                self.problem.retire(var);
                self.changed = true;
            } else {
                self.mark_read(operands);
            }
        }
    }

    /// The table for a rule on `roots`, if it is small. The caller must then state it.
    fn tabulate(&mut self, roots: &[Var], holds: impl Fn(&[i64]) -> bool) -> Option<Constraint> {
        let problem = &*self.problem;
        let Inputs { searched: vars, defined } = inputs(problem, roots)?;
        let fillings = vars.iter().fold(1u64, |all, &var| all.saturating_mul(problem.domain(var).size()));
        if vars.is_empty() || fillings > MOST_ROWS {
            return None;
        }
        self.budget.steps = self.budget.steps.checked_sub(fillings * (1 + defined.len() as u64))?;

        let first = vars[0];
        let last = vars[vars.len() - 1];
        let mut rows = Vec::new();
        for a in problem.domain(first).values() {
            let partners = if first == last { &ValueSet::only(a) } else { problem.domain(last) };
            for b in partners.values() {
                self.values[first] = a;
                self.values[last] = b;
                let is_in_domains = problem.work_out(defined.iter().copied(), &mut self.values);
                if is_in_domains && holds(&self.values) {
                    rows.extend(&[a, b][..vars.len()]);
                }
            }
        }
        for var in defined {
            self.is_in_a_table[var] = true;
        }
        Some(Constraint::Table { vars, rows: rows.into() })
    }
}

/// The open searched variables under some others, and the defined ones between, each ascending.
struct Inputs {
    searched: Vec<Var>,
    defined: Vec<Var>,
}

/// `None` if they are too many for a table.
fn inputs(problem: &Problem, roots: &[Var]) -> Option<Inputs> {
    let mut searched = Vec::new();
    let mut defined = Vec::new();
    let mut open = roots.to_vec();
    while let Some(var) = open.pop() {
        if searched.contains(&var) || defined.contains(&var) {
            continue;
        }
        match &problem.vars[var].definition {
            Some(definition) => {
                defined.push(var);
                open.extend(definition.vars());
            }
            None if problem.domain(var).size() > 1 => searched.push(var),
            None => {}
        }
        if searched.len() > 2 || defined.len() > MOST_DEFINITIONS {
            return None;
        }
    }
    searched.sort_unstable();
    defined.sort_unstable();
    Some(Inputs { searched, defined })
}
