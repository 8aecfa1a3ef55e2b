//! Which variables differ in every solution.

use super::{Constraint, Linear, Problem, Var};

pub struct Apart {
    /// For each variable, the `Distinct` constraints that hold it as it is.
    groups: Vec<Vec<usize>>,
}

impl Apart {
    pub fn new(problem: &Problem) -> Self {
        let mut groups = vec![Vec::new(); problem.vars.len()];
        for (at, constraint) in problem.constraints.iter().enumerate() {
            if let Constraint::Distinct(forms) = constraint {
                for var in forms.iter().filter_map(Linear::as_var) {
                    groups[var].push(at);
                }
            }
        }
        Self { groups }
    }

    /// Whether one `Distinct` holds both of two different variables.
    pub fn always(&self, a: Var, b: Var) -> bool {
        self.groups[a].iter().any(|group| self.groups[b].contains(group))
    }
}
