//! A pool that is used up, and what rules on two of its cells allow.

use super::indices::Indices;
use super::left_over::LeftOver;
use super::pool::{Pool, follows_from_pool};
use crate::presolve::parts::Part;
use crate::presolve::scopes::{self, Rule};
use crate::problem::{Constraint, Definition, Problem, ValueSet, Var, Variable};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Of variables worked out, in reading one problem: so much, and so much more for each cell.
const MOST_WORK: usize = 1 << 25;
const WORK_A_CELL: usize = 1 << 12;
/// Of copying one range of a set.
const A_RANGE: usize = 4;

/// Some open variables, which hold all the `values`, once each.
pub struct Permutation<'a> {
    pub problem: &'a Problem,
    /// Each ascending. A *place* is an index into the one, and a *rank* into the other.
    pub cells: Vec<Var>,
    pub values: Vec<i64>,
    /// All the problem's.
    pub rules: Rc<[Rule<'a>]>,
    /// Those of them that say more than the pool does.
    pub own_rules: Vec<usize>,
    relations: FxHashMap<Wording, Rc<Relation>>,
    work_left: usize,
}

/// A few rules, apart from the cells that they are about.
pub type Wording = (Vec<Variable>, Vec<Constraint>);

/// For each rank that the lower of two cells may hold, the other ranks that the higher may then hold.
pub type Relation = Vec<Indices>;

impl<'a> Permutation<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        if problem.infeasible {
            return None;
        }
        let mut cells = Pool::largest(problem)?.vars;
        cells.sort_unstable();
        let values = problem.union_of_domains(&cells);
        let is_open = |&cell: &Var| !problem.is_defined(cell) && problem.domain(cell).size() > 1;
        let has_repeats = cells.windows(2).any(|pair| pair[0] == pair[1]);
        if values.size() != cells.len() as u64 || has_repeats || !cells.iter().all(is_open) {
            return None;
        }

        let rules = scopes::rules(problem)?;
        Some(Self {
            problem,
            own_rules: (0..rules.len()).filter(|&at| !follows_from_pool(&rules[at], &cells)).collect(),
            rules: rules.into(),
            work_left: MOST_WORK + WORK_A_CELL * cells.len(),
            cells,
            values: values.values().collect(),
            relations: FxHashMap::default(),
        })
    }

    pub fn place(&self, cell: Var) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The ranks of those `values` that are in the pool.
    pub fn ranks(&self, values: &ValueSet) -> Indices {
        let below = |value: i64| self.values.partition_point(|&other| other < value);
        Indices::from_ranges(values.ranges().iter().map(|&(low, high)| below(low)..below(high + 1)))
    }

    /// For each place, the ranks that it may hold.
    pub fn domains(&self) -> Vec<Indices> {
        let mut known = FxHashMap::default();
        let ranks = |&cell: &Var| {
            let domain = self.problem.domain(cell);
            known.entry(domain).or_insert_with(|| self.ranks(domain)).clone()
        };
        self.cells.iter().map(ranks).collect()
    }

    /// For each variable, the places under it, if those are one or two.
    pub fn places_under(&self) -> Vec<Option<Vec<usize>>> {
        let mut under: Vec<Option<Vec<usize>>> = Vec::new();
        for (var, variable) in self.problem.vars.iter().enumerate() {
            let places = match &variable.definition {
                Some(definition) => one_or_two_places(&definition.vars(), &under),
                None => self.place(var).map(|place| vec![place]),
            };
            under.push(places);
        }
        under
    }

    /// Some of the rules, with the open variables that are not in the pool.
    pub fn left_over(&self, rules: impl IntoIterator<Item = usize>) -> LeftOver {
        let outsiders = self.problem.open_vars().filter(|&var| self.place(var).is_none());
        LeftOver::of(&self.rules, rules).with_cells(outsiders)
    }

    pub fn can_spend(&self, work: usize) -> bool {
        work <= self.work_left
    }

    /// Counts work that is about to be done. Says whether it may be.
    pub fn spend(&mut self, work: usize) -> bool {
        let Some(left) = self.work_left.checked_sub(work) else { return false };
        self.work_left = left;
        true
    }

    /// The rules on each two places, and then all the other rules.
    pub fn rules_by_pair(&self) -> (BTreeMap<[usize; 2], Vec<usize>>, Vec<usize>) {
        let mut by_pair = BTreeMap::<[usize; 2], Vec<usize>>::new();
        let mut others = Vec::new();
        for &at in &self.own_rules {
            if let [first, second] = self.rules[at].cells[..]
                && let (Some(first), Some(second)) = (self.place(first), self.place(second))
            {
                by_pair.entry([first, second]).or_default().push(at);
            } else {
                others.push(at);
            }
        }
        (by_pair, others)
    }

    /// What some rules on the same two places allow. Rules of one wording share it. `None` if it costs too much.
    pub fn relation(&mut self, rules: &[usize]) -> Option<Rc<Relation>> {
        let rules: Vec<&Rule> = rules.iter().map(|&at| &self.rules[at]).collect();
        let part = scopes::part(self.problem, &rules).problem;
        let wording = (part.vars.clone(), part.constraints.clone());
        if let Some(relation) = self.relations.get(&wording) {
            return Some(Rc::clone(relation));
        }

        let mut trial = Trial::new(&part);
        let [firsts, seconds] = trial.cells.map(|cell| part.domain(cell));
        let mut relation = vec![Indices::default(); self.values.len()];
        if !self.spend(relation.len() + firsts.size() as usize * trial.cost_of_partners()) {
            return None;
        }
        for rank in self.ranks(firsts).iter() {
            relation[rank] = self.ranks(&trial.partners(self.values[rank]).intersect(seconds)).but(rank);
        }
        let relation = Rc::new(relation);
        self.relations.insert(wording, Rc::clone(&relation));
        Some(relation)
    }
}

/// The places `under` some variables, if those are one or two.
pub fn one_or_two_places(vars: &[Var], under: &[Option<Vec<usize>>]) -> Option<Vec<usize>> {
    let mut places = BTreeSet::new();
    for &var in vars {
        places.extend(under[var].as_ref()?);
    }
    if (1..=2).contains(&places.len()) { Some(places.into_iter().collect()) } else { None }
}

/// A variable with all that it is worked out from. It is the part's last.
pub fn part_under(problem: &Problem, var: Var) -> Part {
    let mut vars = BTreeSet::new();
    let mut open = vec![var];
    while let Some(var) = open.pop() {
        if vars.insert(var) {
            open.extend(problem.vars[var].definition.iter().flat_map(Definition::vars));
        }
    }
    Part::new(problem, vars.into_iter().collect(), Vec::new())
}

/// Tries values in a part that has one or two searched variables.
pub struct Trial<'a> {
    part: &'a Problem,
    /// The lower first. With one, it is both.
    pub cells: [Var; 2],
    defined: Vec<Var>,
    values: Vec<i64>,
    /// For each constraint that is a table, its rows.
    rows: Vec<FxHashSet<&'a [i64]>>,
}

impl<'a> Trial<'a> {
    pub fn new(part: &'a Problem) -> Self {
        let (defined, cells): (Vec<Var>, Vec<Var>) =
            (0..part.vars.len()).partition(|&var| part.is_defined(var));
        let rows = |constraint: &'a Constraint| match constraint {
            Constraint::Table { vars, rows } if *vars == cells => rows.chunks(vars.len()).collect(),
            _ => FxHashSet::default(),
        };
        let rows = part.constraints.iter().map(rows).collect();
        Self { part, cells: [cells[0], cells[cells.len() - 1]], defined, values: part.least_values(), rows }
    }

    /// Of one [`outcome`](Self::outcome).
    pub fn cost(&self) -> usize {
        self.part.vars.len() + self.part.constraints.len()
    }

    /// The value of the last variable, or `None` if the rules fail. The cells' own domains are not asked.
    pub fn outcome(&mut self, first: i64, second: i64) -> Option<i64> {
        self.values[self.cells[0]] = first;
        self.values[self.cells[1]] = second;
        if !self.part.work_out(self.defined.iter().copied(), &mut self.values) {
            return None;
        }
        let row = if self.cells[0] == self.cells[1] { &[second][..] } else { &[first, second] };
        for (constraint, rows) in self.part.constraints.iter().zip(&self.rows) {
            let holds = if rows.is_empty() { constraint.holds(&self.values) } else { rows.contains(row) };
            if !holds {
                return None;
            }
        }
        self.values.last().copied()
    }

    /// Whether the rules read two cells only through their difference.
    pub fn reads_only_difference(&self) -> bool {
        let [first, second] = self.cells;
        let reads_cells = |constraint: &Constraint| {
            matches!(constraint, Constraint::Table { .. } | Constraint::Pool { .. })
        };
        first != second
            && !self.part.constraints.iter().any(reads_cells)
            && self.part.forms().all(|form| form.factor(first) == -form.factor(second))
    }

    /// The one constraint, if it reads the two cells directly and is all that there is.
    fn plain_constraint(&self) -> Option<&'a Constraint> {
        match &self.part.constraints[..] {
            [only] if self.defined.is_empty() => Some(only),
            _ => None,
        }
    }

    fn cost_of_partners(&self) -> usize {
        match self.plain_constraint() {
            Some(Constraint::Linear { allowed, .. }) => A_RANGE * (4 + allowed.ranges().len()),
            Some(Constraint::Table { vars, .. }) if *vars == self.cells => 4 * A_RANGE,
            _ => self.part.domain(self.cells[1]).size() as usize * self.cost(),
        }
    }

    /// What the second cell may hold beside `first`, and perhaps values that are not in its domain.
    fn partners(&mut self, first: i64) -> ValueSet {
        let [lower, higher] = self.cells;
        match self.plain_constraint() {
            Some(Constraint::Linear { form, allowed }) => {
                allowed.shifted(-form.constant - form.factor(lower) * first).divided(form.factor(higher))
            }
            Some(Constraint::Table { vars, rows }) if *vars == self.cells => {
                let (rows, _) = rows.as_chunks::<2>();
                let start = rows.partition_point(|&[own, _]| own < first);
                rows[start..].iter().take_while(|&&[own, _]| own == first).map(|&[_, other]| other).collect()
            }
            _ => {
                let seconds = self.part.domain(higher);
                seconds.values().filter(|&second| self.outcome(first, second).is_some()).collect()
            }
        }
    }
}
