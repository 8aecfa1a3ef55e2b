//! A pool that is used up, and rules on two of its cells as tables of what they allow.

use crate::presolve::scopes::{self, Rule};
use crate::problem::{Constraint, Linear, Problem, Var, Variable};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Of variables worked out, for all the tables of one problem.
const MOST_WORK: usize = 1 << 25;

/// All the open variables, which hold all the `values`, once each.
pub struct Permutation<'a> {
    pub problem: &'a Problem,
    pub cells: Vec<Var>,
    pub values: Vec<i64>,
    /// All but the pool.
    pub rules: Vec<Rule<'a>>,
    tables: FxHashMap<(Vec<Variable>, Vec<Constraint>), Rc<Relation>>,
    work: usize,
}

/// For the places in the pool of two cells' values, the lower variable's first: `None` if the rules
/// forbid them, and otherwise the value of the last variable that is worked out.
pub struct Relation {
    values: usize,
    entries: Vec<Option<i64>>,
}

impl Relation {
    pub fn get(&self, first: usize, second: usize) -> Option<i64> {
        self.entries[first * self.values + second]
    }

    pub fn allows(&self, first: usize, second: usize) -> bool {
        self.get(first, second).is_some()
    }
}

/// The open variables, if one rule keeps them all different.
pub fn one_pool(problem: &Problem) -> Option<(Vec<Var>, &Constraint)> {
    if problem.infeasible {
        return None;
    }
    let cells: Vec<Var> = problem.open_vars().collect();
    let is_pool = |constraint: &&Constraint| match constraint {
        Constraint::Distinct(forms) => forms.iter().map(Linear::as_var).eq(cells.iter().copied().map(Some)),
        _ => false,
    };
    let pool = problem.constraints.iter().find(is_pool)?;
    Some((cells, pool))
}

impl<'a> Permutation<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (cells, pool) = one_pool(problem)?;
        let values = problem.union_of_domains(&cells);
        if values.size() != cells.len() as u64 {
            return None;
        }
        let mut rules = scopes::rules(problem)?;
        rules.retain(|rule| rule.constraint != Some(pool));
        if rules.iter().flat_map(|rule| &rule.cells).any(|cell| cells.binary_search(cell).is_err()) {
            return None;
        }
        Some(Self {
            problem,
            cells,
            values: values.values().collect(),
            rules,
            tables: FxHashMap::default(),
            work: 0,
        })
    }

    /// The place of a variable among the cells.
    pub fn place(&self, cell: Var) -> usize {
        self.cells.partition_point(|&earlier| earlier < cell)
    }

    pub fn may_hold(&self, place: usize, value: usize) -> bool {
        self.problem.domain(self.cells[place]).contains(self.values[value])
    }

    /// What is allowed in each two places that share a rule. `None` unless every rule is on two cells.
    pub fn pairs(&mut self) -> Option<BTreeMap<[usize; 2], Rc<Relation>>> {
        let mut by_pair = BTreeMap::<[usize; 2], Vec<usize>>::new();
        for (at, rule) in self.rules.iter().enumerate() {
            let &[first, second] = &rule.cells[..] else { return None };
            by_pair.entry([self.place(first), self.place(second)]).or_default().push(at);
        }
        let mut relations = BTreeMap::new();
        for (pair, rules) in by_pair {
            let rules: Vec<&Rule> = rules.into_iter().map(|at| &self.rules[at]).collect();
            let part = scopes::part(self.problem, &rules);
            relations.insert(pair, self.relation(part.problem)?);
        }
        Some(relations)
    }

    /// Of a part with one or two cells. One cell's value is the second.
    pub fn relation(&mut self, part: Problem) -> Option<Rc<Relation>> {
        let shape = (part.vars.clone(), part.constraints.clone());
        if let Some(relation) = self.tables.get(&shape) {
            return Some(Rc::clone(relation));
        }
        let cells: Vec<Var> = part.open_vars().collect();
        let firsts = if cells.len() == 1 { &self.values[..1] } else { &self.values };
        self.work += firsts.len() * self.values.len() * (part.vars.len() + part.constraints.len());
        if self.work > MOST_WORK {
            return None;
        }

        let mut worked = part.least_values();
        let mut entries = Vec::new();
        for &first in firsts {
            for &second in &self.values {
                worked[cells[0]] = first;
                worked[cells[cells.len() - 1]] = second;
                let is_allowed = part.complete_and_check(&mut worked);
                entries.push(if is_allowed { worked.last().copied() } else { None });
            }
        }
        let relation = Rc::new(Relation { values: self.values.len(), entries });
        self.tables.insert(shape, Rc::clone(&relation));
        Some(relation)
    }
}
