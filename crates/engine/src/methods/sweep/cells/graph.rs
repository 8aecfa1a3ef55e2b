//! Rules as a flow of values, each worked out as soon as the cells under it are filled.
//!
//! A sum grows term by term in the order of the sweep, and sums that start alike share their start. A
//! partial sum is cut down to what its readers can tell apart.

use crate::presolve::scopes::Rule;
use crate::problem::global::{Automaton, GlobalRule};
use crate::problem::{Constraint, Definition, FixedSet, FixedSets, Global, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const EVERYTHING: (i64, i64) = (i64::MIN, i64::MAX);

/// The graph's forms and definitions are over its nodes, in place of variables.
pub struct Node {
    pub step: usize,
    pub work: Work,
    /// A state in which it is outside this range is dropped, before `need` applies.
    pub feasible: (i64, i64),
    pub need: Need,
    /// Of what it is after that.
    pub range: (i64, i64),
}

#[derive(Clone, Debug)]
pub enum Work {
    Cell,
    /// Two nodes, each with its factor.
    Add([(usize, i64); 2]),
    Define(Definition),
    /// The number of a pair of nodes' values among these, which are ascending.
    Lookup([Linear; 2], Arc<[[i64; 2]]>),
    /// Nothing reads the rest.
    Check(Linear, Arc<FixedSet>),
    Holds(Vec<Linear>, Arc<dyn GlobalRule>),
    /// Takes a value from the stock with this number.
    Take(Linear, usize),
    /// Gives a value to the automaton with this number, as its so-manieth.
    Advance(Linear, usize, usize),
}

/// What of a value its readers need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    All,
    /// Values beyond these are as good as these.
    Between(i64, i64),
    Modulo(i64),
}

pub struct Graph<'a> {
    problem: &'a Problem,
    /// For each searched variable, its step.
    rank: &'a [usize],
    pub nodes: Vec<Node>,
    pub automata: Vec<Arc<dyn Automaton>>,
    of_var: FxHashMap<Var, usize>,
    sums: FxHashMap<[(usize, i64); 2], usize>,
    extremes: FxHashMap<Definition, usize>,
    sets: FixedSets,
}

/// How a whole form is read.
#[derive(Clone, Copy)]
enum Reading<'a> {
    Value,
    Test(&'a ValueSet),
    Required(&'a ValueSet),
    Modulo(i64),
}

impl Work {
    pub fn reads(&self) -> Vec<usize> {
        let of = |forms: &[Linear]| forms.iter().flat_map(Linear::vars).collect();
        match self {
            Self::Cell => Vec::new(),
            Self::Add(terms) => terms.map(|term| term.0).to_vec(),
            Self::Define(definition) => definition.vars(),
            Self::Lookup(forms, _) => of(forms),
            Self::Holds(forms, _) => of(forms),
            Self::Check(form, _) | Self::Take(form, _) | Self::Advance(form, ..) => form.vars().collect(),
        }
    }

    /// Each form has at most one term, so the new numbers need not keep the order.
    pub fn renumbered(&self, number: impl Fn(usize) -> usize) -> Self {
        let mut work = self.clone();
        let forms: Vec<&mut Linear> = match &mut work {
            Self::Cell => Vec::new(),
            Self::Add(terms) => return Self::Add(terms.map(|(node, factor)| (number(node), factor))),
            Self::Define(definition) => definition.operands_mut(),
            Self::Lookup(forms, _) => forms.iter_mut().collect(),
            Self::Holds(forms, _) => forms.iter_mut().collect(),
            Self::Check(form, _) | Self::Take(form, _) | Self::Advance(form, ..) => vec![form],
        };
        forms.into_iter().flat_map(|form| &mut form.terms).for_each(|term| term.0 = number(term.0));
        work
    }
}

impl Need {
    #[inline(always)]
    pub fn of(self, value: i64) -> i64 {
        match self {
            Self::All => value,
            Self::Between(low, high) => value.max(low).min(high),
            Self::Modulo(modulus) => value.rem_euclid(modulus),
        }
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Between(a, b), Self::Between(c, d)) => Self::Between(a.min(c), b.max(d)),
            _ if self == other => self,
            _ => Self::All,
        }
    }
}

impl<'a> Graph<'a> {
    pub fn new(problem: &'a Problem, rank: &'a [usize]) -> Self {
        let (of_var, sums, extremes, sets) = Default::default();
        Self { problem, rank, nodes: Vec::new(), automata: Vec::new(), of_var, sums, extremes, sets }
    }

    /// A rule that draws from a stock is left to [`Self::take`], but for its definitions.
    pub fn add(&mut self, rule: &Rule) {
        rule.defined.iter().for_each(|&var| self.define(var));
        match rule.constraint {
            Some(Constraint::Linear { form, allowed }) => {
                let value = self.form(form, Reading::Required(allowed));
                self.check(value, allowed, form.terms.len() > 1);
            }
            Some(Constraint::Table { vars, rows }) => self.add_table(vars, rows),
            Some(Constraint::Global(global)) => self.add_global(global),
            Some(Constraint::Distinct(_) | Constraint::Pool { .. }) | None => {}
        }
    }

    /// Returns the step.
    pub fn take(&mut self, form: &Linear, stock: usize) -> usize {
        let value = self.form(form, Reading::Value);
        let node = self.push(Work::Take(value, stock), (0, 0));
        self.nodes[node].step
    }

    /// Works out the ranges of the sums, now that all their readers are known.
    pub fn finish(mut self) -> Self {
        for at in 0..self.nodes.len() {
            let Node { work: Work::Add(terms), feasible, need, .. } = self.nodes[at] else { continue };
            let (low, high) = self.bounds(&terms);
            let feasible = (feasible.0.max(low), feasible.1.min(high));
            self.nodes[at].feasible = feasible;
            self.nodes[at].range = match need {
                Need::Modulo(modulus) => (0, modulus - 1),
                _ if feasible.0 > feasible.1 => (0, 0),
                _ => (need.of(feasible.0), need.of(feasible.1)),
            };
        }
        self
    }

    fn bounds(&self, terms: &[(usize, i64)]) -> (i64, i64) {
        terms.iter().fold((0, 0), |(low, high), &(node, factor)| {
            let (a, b) = (factor * self.nodes[node].range.0, factor * self.nodes[node].range.1);
            (low + a.min(b), high + a.max(b))
        })
    }

    fn step(&self, form: &Linear) -> usize {
        form.vars().map(|node| self.nodes[node].step).max().unwrap_or(0)
    }

    fn push(&mut self, work: Work, range: (i64, i64)) -> usize {
        let step = work.reads().into_iter().map(|node| self.nodes[node].step).max().unwrap_or(0);
        self.nodes.push(Node { step, work, feasible: EVERYTHING, need: Need::All, range });
        self.nodes.len() - 1
    }

    /// A defined variable has been defined already.
    fn node(&mut self, var: Var) -> usize {
        *self.of_var.entry(var).or_insert_with(|| {
            let (step, domain) = (self.rank[var], self.problem.domain(var));
            let range = (domain.min(), domain.max());
            self.nodes.push(Node { step, work: Work::Cell, feasible: EVERYTHING, need: Need::All, range });
            self.nodes.len() - 1
        })
    }

    /// The bounds of a sum or of a defined variable are checked as it is worked out.
    fn check(&mut self, value: Linear, allowed: &ValueSet, is_bounded: bool) {
        if allowed.ranges().len() != 1 || !is_bounded {
            let allowed = Arc::new(self.sets.of(allowed));
            self.push(Work::Check(value, allowed), (0, 0));
        }
    }

    /// The form with at most one term.
    fn form(&mut self, form: &Linear, reading: Reading) -> Linear {
        let mut terms: Vec<(usize, i64)> =
            form.terms.iter().map(|&(var, factor)| (self.node(var), factor)).collect();
        terms.sort_by_key(|&(node, _)| self.nodes[node].step);
        let Some((&first, later)) = terms.split_first() else { return form.clone() };
        let ((low, high), mut rest, mut sum) = (self.bounds(&terms), self.bounds(later), first);
        let (allowed, set) = match reading {
            Reading::Required(set) | Reading::Test(set) => {
                let set = set.between(low + form.constant, high + form.constant).shifted(-form.constant);
                let allowed = if set.is_empty() { (high + 1, low - 1) } else { (set.min(), set.max()) };
                (Some(allowed).filter(|_| matches!(reading, Reading::Required(_))), set)
            }
            _ => (None, ValueSet::default()),
        };
        // The set has no boundary below the first of these, or above the second.
        let others = set.complement(low, high);
        let turns = (!set.is_empty() && !others.is_empty())
            .then(|| (set.min().max(others.min()) - 1, set.max().min(others.max()) + 1));
        for &term in later {
            let own = self.bounds(&[term]);
            rest = (rest.0 - own.0, rest.1 - own.1);
            let need = match (reading, turns) {
                (Reading::Modulo(modulus), _) => Need::Modulo(modulus),
                (_, Some((first, last))) => Need::Between(first - rest.1, last - rest.0),
                _ => Need::All,
            };
            let node = self.sums.get(&[sum, term]).copied().unwrap_or_else(|| {
                let node = self.push(Work::Add([sum, term]), (0, 0));
                self.sums.insert([sum, term], node);
                self.nodes[node].need = need;
                node
            });
            let Node { feasible, need: all_need, .. } = &mut self.nodes[node];
            *all_need = all_need.and(need);
            if let Some((least, most)) = allowed {
                *feasible = (feasible.0.max(least - rest.1), feasible.1.min(most - rest.0));
            }
            sum = (node, 1);
        }
        Linear { terms: vec![sum], constant: form.constant }
    }

    fn define(&mut self, var: Var) {
        let (problem, is_new) = (self.problem, !self.of_var.contains_key(&var));
        let Some(original) = problem.vars[var].definition.as_ref().filter(|_| is_new) else { return };
        let mut definition = original.clone();
        for (at, form) in definition.operands_mut().into_iter().enumerate() {
            let reading = match original {
                Definition::Member(_, set) => Reading::Test(set),
                Definition::Remainder(_, divisor) if at == 0 => divisor
                    .as_constant()
                    .filter(|modulus| (1..1 << 32).contains(modulus))
                    .map_or(Reading::Value, Reading::Modulo),
                _ => Reading::Value,
            };
            *form = self.form(form, reading);
        }
        let definition = match (definition, original) {
            (Definition::Min(items), Definition::Min(forms)) => {
                self.in_pairs(items, forms, Definition::Min, i64::min)
            }
            (Definition::Max(items), Definition::Max(forms)) => {
                self.in_pairs(items, forms, Definition::Max, i64::max)
            }
            (other, _) => other,
        };
        let domain = problem.domain(var);
        let node = self.push(Work::Define(definition), (domain.min(), domain.max()));
        self.nodes[node].feasible = self.nodes[node].range;
        self.of_var.insert(var, node);
        self.check(Linear::var(node), domain, true);
    }

    /// Only the least or greatest so far need be remembered.
    fn in_pairs(
        &mut self,
        items: Vec<Linear>,
        forms: &[Linear],
        extreme: fn(Vec<Linear>) -> Definition,
        pick: fn(i64, i64) -> i64,
    ) -> Definition {
        let mut items: Vec<_> =
            items.into_iter().zip(forms.iter().map(|form| self.problem.bounds(form))).collect();
        items.sort_by_key(|item| self.step(&item.0));
        let last = items.pop().map(|item| item.0);
        let earlier = items.into_iter().reduce(|(a, one), (b, other)| {
            let range = (pick(one.0, other.0), pick(one.1, other.1));
            let pair = extreme(vec![a, b]);
            let known = self.extremes.get(&pair).copied();
            let node = known.unwrap_or_else(|| self.push(Work::Define(pair.clone()), range));
            (Linear::var(*self.extremes.entry(pair).or_insert(node)), range)
        });
        extreme(earlier.map(|item| item.0).into_iter().chain(last).collect())
    }

    /// What is remembered is the number of the rows' start that has been matched.
    fn add_table(&mut self, vars: &[Var], rows: &[i64]) {
        let mut columns: Vec<(usize, usize)> = vars.iter().map(|&var| self.node(var)).enumerate().collect();
        columns.sort_by_key(|&(_, node)| self.nodes[node].step);
        let (mut matched, mut starts) = (Linear::constant(0), vec![0; rows.len() / vars.len()]);
        for (column, node) in columns {
            let pairs =
                || starts.iter().zip(rows.chunks(vars.len())).map(|(&start, row)| [start, row[column]]);
            let mut sorted: Vec<[i64; 2]> = pairs().collect();
            sorted.sort_unstable();
            sorted.dedup();
            starts = pairs().map(|pair| sorted.partition_point(|&other| other < pair) as i64).collect();
            let range = (0, (sorted.len() as i64 - 1).max(0));
            matched =
                Linear::var(self.push(Work::Lookup([matched, Linear::var(node)], sorted.into()), range));
        }
    }

    fn add_global(&mut self, Global { forms, rule }: &Global) {
        let values: Vec<Linear> = forms.iter().map(|form| self.form(form, Reading::Value)).collect();
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_key(|&place| self.step(&values[place]));
        let Some(automaton) = rule.automaton(&order) else {
            self.push(Work::Holds(values, Arc::clone(rule)), (0, 0));
            return;
        };
        for (visit, place) in order.into_iter().enumerate() {
            self.push(Work::Advance(values[place].clone(), self.automata.len(), visit), (0, 0));
        }
        self.automata.push(automaton.into());
    }
}
