//! Which searched variables differ in every solution.

use crate::methods::propagation::houses::differing;
use crate::problem::{Constraint, Linear, Problem, Var};
use std::collections::BTreeMap;

/// The distinct groups of a problem.
pub struct Groups {
    /// Each ascending, with all its variables different.
    pub all: Vec<Vec<Var>>,
    /// For each variable, the others that it differs from, ascending.
    pub peers: Vec<Vec<Var>>,
    /// For each variable, the numbers of its groups.
    of_var: Vec<Vec<usize>>,
}

/// Terms of a form whose cells all differ, and which have one factor.
pub struct Run {
    pub cells: Vec<Var>,
    pub factor: i64,
}

/// Whether a group has only as many values as cells, and so takes each of them.
pub fn is_house(group: &[Var], problem: &Problem) -> bool {
    problem.union_of_domains(group).size() == group.len() as u64
}

/// The cells of a constraint that says just that they differ.
pub fn plain_group(constraint: &Constraint, problem: &Problem) -> Option<Vec<Var>> {
    differing(constraint, problem)
        .filter(|vars| vars.iter().all(|&var| problem.vars[var].definition.is_none()))
}

/// Forms that differ only in one variable each keep those apart.
fn implied_group(constraint: &Constraint, problem: &Problem) -> Option<Vec<Var>> {
    let Constraint::Distinct(forms) = constraint else { return None };
    let [first, second, ..] = &forms[..] else { return None };
    let (own_of_first, _) = first.minus(second).terms.into_iter().find(|&(_, factor)| factor == 1)?;
    let shared = first.minus(&Linear::var(own_of_first));
    let own =
        |form: &Linear| form.minus(&shared).as_var().filter(|&var| problem.vars[var].definition.is_none());
    forms.iter().map(own).collect()
}

impl Groups {
    pub fn new(problem: &Problem) -> Self {
        let group =
            |constraint| plain_group(constraint, problem).or_else(|| implied_group(constraint, problem));
        let mut all: Vec<Vec<Var>> = problem.constraints.iter().filter_map(group).collect();
        let mut peers = vec![Vec::new(); problem.vars.len()];
        let mut of_var = vec![Vec::new(); problem.vars.len()];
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
        let mut cliques: Vec<Vec<Var>> =
            numbers.into_iter().map(|number| self.clique_from(&self.all[number], cells)).collect();
        cliques.retain(|clique| clique.len() > 1);
        cliques.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        cliques.dedup();
        cliques
    }

    /// Those of `cells` that are in `group`, and then each other that differs from all so far.
    fn clique_from(&self, group: &[Var], cells: &[Var]) -> Vec<Var> {
        let (mut clique, others): (Vec<Var>, Vec<Var>) =
            cells.iter().partition(|cell| group.binary_search(cell).is_ok());
        for cell in others {
            if clique.iter().all(|&member| self.differ(cell, member)) {
                clique.push(cell);
            }
        }
        clique.sort_unstable();
        clique
    }

    /// The terms of a form as few runs.
    pub fn runs(&self, form: &Linear) -> Vec<Run> {
        let mut cells_by_factor = BTreeMap::<i64, Vec<Var>>::new();
        for &(var, factor) in &form.terms {
            cells_by_factor.entry(factor).or_default().push(var);
        }
        let mut runs = Vec::new();
        for (factor, cells) in cells_by_factor {
            runs.extend(self.partition(cells).into_iter().map(|cells| Run { cells, factor }));
        }
        runs
    }

    /// The cells as few disjoint sets that are each all different.
    fn partition(&self, mut left: Vec<Var>) -> Vec<Vec<Var>> {
        let mut parts = Vec::new();
        while let Some(largest) = self.among(&left).into_iter().next() {
            left.retain(|cell| !largest.contains(cell));
            parts.push(largest);
        }
        parts.extend(left.into_iter().map(|cell| vec![cell]));
        parts
    }
}
