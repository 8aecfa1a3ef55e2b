//! Which searched variables differ in every solution.

use crate::methods::propagation::houses::differing;
use crate::problem::{Constraint, Linear, Problem, Var};

pub struct Groups {
    /// Each ascending, with all its variables different.
    pub all: Vec<Vec<Var>>,
    /// For each variable, the others that it differs from, ascending.
    pub peers: Vec<Vec<Var>>,
    of_var: Vec<Vec<usize>>,
}

/// The cells of a constraint that says just that they differ.
pub fn plain_group(constraint: &Constraint, problem: &Problem) -> Option<Vec<Var>> {
    differing(constraint, problem)
        .filter(|vars| vars.iter().all(|&var| problem.vars[var].definition.is_none()))
}

/// Forms that differ only in one variable each keep those apart.
fn implied_group(constraint: &Constraint, problem: &Problem) -> Option<Vec<Var>> {
    let Constraint::Distinct(forms) = constraint else { return None };
    let first = forms.first()?.minus(forms.get(1)?).terms.into_iter().find(|term| term.1 == 1)?.0;
    let shared = forms[0].minus(&Linear::var(first));
    let own =
        |form: &Linear| form.minus(&shared).as_var().filter(|&var| problem.vars[var].definition.is_none());
    forms.iter().map(own).collect()
}

impl Groups {
    pub fn new(problem: &Problem) -> Self {
        let group =
            |constraint| plain_group(constraint, problem).or_else(|| implied_group(constraint, problem));
        let mut all: Vec<Vec<Var>> = problem.constraints.iter().filter_map(group).collect();
        let (mut peers, mut of_var) =
            (vec![Vec::new(); problem.vars.len()], vec![Vec::new(); problem.vars.len()]);
        for (number, group) in all.iter_mut().enumerate() {
            group.sort_unstable();
            for &var in &*group {
                peers[var].extend(group.iter().filter(|&&other| other != var));
                of_var[var].push(number);
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        Self { all, peers, of_var }
    }

    pub fn differ(&self, a: Var, b: Var) -> bool {
        self.peers[a].binary_search(&b).is_ok()
    }

    /// The groups that have all of `cells`, which is not empty.
    pub fn holding(&self, cells: &[Var]) -> impl Iterator<Item = &Vec<Var>> {
        let groups = self.of_var[cells[0]].iter().map(|&number| &self.all[number]);
        groups.filter(|group| cells.iter().all(|cell| group.binary_search(cell).is_ok()))
    }

    /// The largest sets among `cells` that are all different, largest first. They may overlap.
    pub fn among(&self, cells: &[Var]) -> Vec<Vec<Var>> {
        let mut numbers: Vec<usize> = cells.iter().flat_map(|&cell| &self.of_var[cell]).copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        let grown = |number: usize| {
            let (mut clique, others): (Vec<Var>, Vec<Var>) =
                cells.iter().partition(|cell| self.all[number].binary_search(cell).is_ok());
            for cell in others {
                clique.extend(clique.iter().all(|&member| self.differ(cell, member)).then_some(cell));
            }
            clique.sort_unstable();
            clique
        };
        let mut cliques: Vec<Vec<Var>> =
            numbers.into_iter().map(grown).filter(|clique| clique.len() > 1).collect();
        cliques.sort_by(|a, b| (b.len(), a).cmp(&(a.len(), b)));
        cliques.dedup();
        cliques
    }

    /// The terms of a form as few sets of cells that differ, each with one factor.
    pub fn runs(&self, form: &Linear) -> Vec<(Vec<Var>, i64)> {
        let mut terms = form.terms.clone();
        terms.sort_by_key(|term| term.1);
        let runs = |alike: &[(Var, i64)]| {
            let (cells, factor): (Vec<Var>, _) = (alike.iter().map(|term| term.0).collect(), alike[0].1);
            self.partition(&cells).into_iter().map(move |part| (part, factor))
        };
        terms.chunk_by(|a, b| a.1 == b.1).flat_map(runs).collect()
    }

    /// The cells as few disjoint sets that are each all different.
    fn partition(&self, cells: &[Var]) -> Vec<Vec<Var>> {
        let (mut left, mut parts) = (cells.to_vec(), Vec::new());
        while let Some(largest) = self.among(&left).into_iter().next() {
            left.retain(|cell| !largest.contains(cell));
            parts.push(largest);
        }
        parts.extend(left.into_iter().map(|cell| vec![cell]));
        parts
    }
}
