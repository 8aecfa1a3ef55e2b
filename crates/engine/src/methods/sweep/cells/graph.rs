//! Rules as a flow of values, each worked out as soon as the cells under it are filled.
//!
//! A sum grows term by term in the order of the sweep, and sums that start alike share their start. A
//! partial sum is cut down to what its readers can tell apart.

use super::needs::{Need, Periodic, Reading, Terms};
use crate::presolve::scopes::Rule;
use crate::problem::global::{Automaton, GlobalRule};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, FixedSet, FixedSets, Global, Linear, Problem, ValueSet, Var};
use loshu_model::{Interval, Whole};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const EVERYTHING: Interval<i64> = Interval { low: i64::MIN, high: i64::MAX };
/// The range of a node that has no value, or none yet.
const ZERO: Interval<i64> = Interval { low: 0, high: 0 };

/// The graph's forms and definitions are over its nodes, in place of variables.
pub struct Node {
    pub step: usize,
    pub work: Work,
    /// A state in which it is outside this range is dropped, before `need` applies.
    pub feasible: Interval<i64>,
    pub need: Need,
    /// Of what it is after that.
    pub range: Interval<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub node: usize,
    pub factor: i64,
}

#[derive(Clone, Debug)]
pub enum Work {
    Cell,
    Add([Term; 2]),
    Define(Definition),
    /// The number of a pair of nodes' values among these, which are ascending.
    Lookup([Linear; 2], Arc<[[i64; 2]]>),
    /// Nothing reads the rest.
    Check(Linear, Arc<FixedSet>),
    Holds(Vec<Linear>, Arc<dyn GlobalRule>),
    /// Takes a value from the stock with this number.
    Take {
        form: Linear,
        stock: usize,
    },
    /// Gives a value to the automaton with this number, as its so-manieth.
    Advance {
        form: Linear,
        automaton: usize,
        visit: usize,
    },
}

pub struct Graph<'a> {
    problem: &'a Problem,
    /// For each searched variable, its step.
    rank: &'a [usize],
    pub nodes: Vec<Node>,
    pub automata: Vec<Arc<dyn Automaton>>,
    /// The nodes that have been made: for variables, for partial sums, and for partial minima and maxima.
    of_var: FxHashMap<Var, usize>,
    sums: FxHashMap<[Term; 2], usize>,
    extremes: FxHashMap<Definition, usize>,
    sets: FixedSets,
}

impl Work {
    pub fn reads(&self) -> Vec<usize> {
        let of = |forms: &[Linear]| forms.iter().flat_map(Linear::vars).collect();
        match self {
            Self::Cell => Vec::new(),
            Self::Add(terms) => terms.map(|term| term.node).to_vec(),
            Self::Define(definition) => definition.vars(),
            Self::Lookup(forms, _) => of(forms),
            Self::Holds(forms, _) => of(forms),
            Self::Check(form, _) | Self::Take { form, .. } | Self::Advance { form, .. } => {
                form.vars().collect()
            }
        }
    }

    /// Each form has at most one term, so the new numbers need not keep the order.
    pub fn renumbered(&self, number: impl Fn(usize) -> usize) -> Self {
        let mut work = self.clone();
        let forms: Vec<&mut Linear> = match &mut work {
            Self::Cell => Vec::new(),
            Self::Add(terms) => return Self::Add(terms.map(|term| Term { node: number(term.node), ..term })),
            Self::Define(definition) => definition.operands_mut(),
            Self::Lookup(forms, _) => forms.iter_mut().collect(),
            Self::Holds(forms, _) => forms.iter_mut().collect(),
            Self::Check(form, _) | Self::Take { form, .. } | Self::Advance { form, .. } => vec![form],
        };
        for (node, _) in forms.into_iter().flat_map(|form| &mut form.terms) {
            *node = number(*node);
        }
        work
    }
}

impl<'a> Graph<'a> {
    pub fn new(problem: &'a Problem, rank: &'a [usize]) -> Self {
        Self {
            problem,
            rank,
            nodes: Vec::new(),
            automata: Vec::new(),
            of_var: FxHashMap::default(),
            sums: FxHashMap::default(),
            extremes: FxHashMap::default(),
            sets: FixedSets::default(),
        }
    }

    /// A rule that draws from a stock is left to [`Self::take`], but for its definitions.
    pub fn add(&mut self, rule: &Rule) {
        for &var in &rule.defined {
            self.define(var);
        }
        match rule.constraint {
            Some(Constraint::Linear { form, allowed })
                if let Some(periodic) = self.periodic(form, allowed) =>
            {
                let remainder = self.remainder(form, periodic.period);
                self.check(remainder, &periodic.remainders);
            }
            Some(Constraint::Linear { form, allowed }) => {
                let value = self.form(form, Reading::Required(allowed));
                // The bounds of a sum are checked as it is worked out.
                if form.terms.len() <= 1 || allowed.ranges().len() != 1 {
                    self.check(value, allowed);
                }
            }
            Some(Constraint::Table { vars, rows }) => self.add_table(vars, rows),
            Some(Constraint::Global(global)) => self.add_global(global),
            Some(Constraint::Distinct(_) | Constraint::Pool { .. }) | None => {}
        }
    }

    /// Returns the step.
    pub fn take(&mut self, form: &Linear, stock: usize) -> usize {
        let value = self.form(form, Reading::Value);
        let node = self.push(Work::Take { form: value, stock }, ZERO);
        self.nodes[node].step
    }

    /// Works out the ranges of the sums, now that all their readers are known.
    pub fn finish(mut self) -> Self {
        for at in 0..self.nodes.len() {
            let Node { work: Work::Add(terms), feasible, need, .. } = self.nodes[at] else { continue };
            let feasible = feasible.meet(&self.bounds(&terms));
            self.nodes[at].feasible = feasible;
            self.nodes[at].range = match need {
                Need::Modulo(modulus) => Interval { low: 0, high: modulus - 1 },
                _ if feasible.is_empty() => ZERO,
                _ => Interval { low: need.of(feasible.low), high: need.of(feasible.high) },
            };
        }
        self
    }

    fn bounds(&self, terms: &[Term]) -> Interval<i64> {
        let of_term = |term: &Term| self.nodes[term.node].range.scaled(&term.factor);
        terms.iter().map(of_term).fold(ZERO, |sum, bounds| sum.plus(&bounds))
    }

    fn step(&self, form: &Linear) -> usize {
        form.vars().map(|node| self.nodes[node].step).max().unwrap_or(0)
    }

    fn push(&mut self, work: Work, range: Interval<i64>) -> usize {
        let step = work.reads().into_iter().map(|node| self.nodes[node].step).max().unwrap_or(0);
        self.nodes.push(Node { step, work, feasible: EVERYTHING, need: Need::All, range });
        self.nodes.len() - 1
    }

    /// A defined variable has been defined already.
    fn node(&mut self, var: Var) -> usize {
        if let Some(&node) = self.of_var.get(&var) {
            return node;
        }
        let node = self.push(Work::Cell, self.range_of(var));
        self.nodes[node].step = self.rank[var];
        self.of_var.insert(var, node);
        node
    }

    fn range_of(&self, var: Var) -> Interval<i64> {
        let domain = self.problem.domain(var);
        Interval { low: domain.min(), high: domain.max() }
    }

    fn check(&mut self, value: Linear, allowed: &ValueSet) {
        let allowed = Arc::new(self.sets.of(allowed));
        self.push(Work::Check(value, allowed), ZERO);
    }

    /// The form with at most one term, which is the last of its partial sums.
    fn form(&mut self, form: &Linear, reading: Reading) -> Linear {
        let mut terms = Vec::with_capacity(form.terms.len());
        for &(var, factor) in &form.terms {
            terms.push(Term { node: self.node(var), factor });
        }
        terms.order_by_key(|term| self.nodes[term.node].step);
        let Some((&first, later)) = terms.split_first() else { return form.clone() };
        let demand = reading.demand(self.bounds(&terms), form.constant);

        // For each term, all those after it.
        let mut rests = vec![Terms { bounds: ZERO, divisor: 0 }; later.len()];
        for at in (1..later.len()).rev() {
            rests[at - 1] = self.with_term(rests[at], later[at]);
        }
        let mut sum = first;
        let mut done = Terms { bounds: self.bounds(&[first]), divisor: first.factor };
        for (&term, rest) in later.iter().zip(rests) {
            done = self.with_term(done, term);
            let node = self.sum([sum, term], demand.need(done, rest));
            if let Some(feasible) = demand.feasible(rest) {
                self.nodes[node].feasible = self.nodes[node].feasible.meet(&feasible);
            }
            sum = Term { node, factor: 1 };
        }
        Linear { terms: vec![(sum.node, sum.factor)], constant: form.constant }
    }

    fn with_term(&self, terms: Terms, term: Term) -> Terms {
        let divisor = if terms.divisor == 1 { 1 } else { terms.divisor.common_divisor(&term.factor) };
        Terms { bounds: terms.bounds.plus(&self.bounds(&[term])), divisor }
    }

    /// The set as remainders, if the form is long enough for that to matter.
    fn periodic(&self, form: &Linear, set: &ValueSet) -> Option<Periodic> {
        if form.terms.len() > 2 { Periodic::of(set, self.problem.bounds(form)) } else { None }
    }

    fn remainder(&mut self, form: &Linear, modulus: i64) -> Linear {
        let dividend = self.form(form, Reading::Modulo(modulus));
        let remainder = Definition::Remainder(dividend, Linear::constant(modulus));
        Linear::var(self.push(Work::Define(remainder), Interval { low: 0, high: modulus - 1 }))
    }

    /// The node of a partial sum, which gains a reader with this `need`.
    fn sum(&mut self, terms: [Term; 2], need: Need) -> usize {
        if let Some(&node) = self.sums.get(&terms) {
            self.nodes[node].need = self.nodes[node].need.and(need);
            return node;
        }
        let node = self.push(Work::Add(terms), ZERO);
        self.nodes[node].need = need;
        self.sums.insert(terms, node);
        node
    }

    fn define(&mut self, var: Var) {
        if self.of_var.contains_key(&var) {
            return;
        }
        let problem = self.problem;
        let Some(original) = &problem.vars[var].definition else { return };

        let range = self.range_of(var);
        let node = match self.over_nodes(original) {
            extreme @ (Definition::Min(_) | Definition::Max(_)) => self.extreme(extreme, range),
            other => self.push(Work::Define(other), range),
        };
        // Another extreme may share the node, and each must keep to the bounds of both.
        self.nodes[node].range = range;
        self.nodes[node].feasible = self.nodes[node].feasible.meet(&range);
        self.of_var.insert(var, node);
        // That sees to the bounds of its domain, but not to any gaps.
        let domain = problem.domain(var);
        if domain.ranges().len() != 1 {
            self.check(Linear::var(node), domain);
        }
    }

    fn over_nodes(&mut self, original: &Definition) -> Definition {
        if let Definition::Member(form, set) = original
            && let Some(Periodic { period, remainders }) = self.periodic(form, set)
        {
            return Definition::Member(self.remainder(form, period), remainders);
        }
        let mut definition = original.clone();
        for (at, form) in definition.operands_mut().into_iter().enumerate() {
            *form = self.form(form, Reading::of_operand(original, at));
        }
        match (definition, original) {
            (Definition::Min(items), Definition::Min(forms)) => {
                self.in_pairs(items, forms, Definition::Min, Interval::lesser)
            }
            (Definition::Max(items), Definition::Max(forms)) => {
                self.in_pairs(items, forms, Definition::Max, Interval::greater)
            }
            (other, _) => other,
        }
    }

    /// Only the least or greatest so far need be remembered.
    fn in_pairs(
        &mut self,
        items: Vec<Linear>,
        forms: &[Linear],
        extreme: fn(Vec<Linear>) -> Definition,
        pick: fn(Interval<i64>, Interval<i64>) -> Interval<i64>,
    ) -> Definition {
        let ranges = forms.iter().map(|form| Interval::from(self.problem.bounds(form)));
        let mut items: Vec<(Linear, Interval<i64>)> = items.into_iter().zip(ranges).collect();
        items.order_by_key(|(item, _)| self.step(item));
        let Some((last, _)) = items.pop() else { return extreme(Vec::new()) };
        let mut earlier = items.into_iter();
        let Some((mut so_far, mut range)) = earlier.next() else { return extreme(vec![last]) };

        for (item, own_range) in earlier {
            range = pick(range, own_range);
            so_far = Linear::var(self.extreme(extreme(vec![so_far, item]), range));
        }
        extreme(vec![so_far, last])
    }

    fn extreme(&mut self, pair: Definition, range: Interval<i64>) -> usize {
        if let Some(&node) = self.extremes.get(&pair) {
            return node;
        }
        let node = self.push(Work::Define(pair.clone()), range);
        self.extremes.insert(pair, node);
        node
    }

    /// What is remembered is the number of the rows' start that has been matched.
    fn add_table(&mut self, vars: &[Var], rows: &[i64]) {
        let mut columns = Vec::new();
        for (column, &var) in vars.iter().enumerate() {
            columns.push((column, self.node(var)));
        }
        columns.order_by_key(|&(_, node)| self.nodes[node].step);

        let mut matched = Linear::constant(0);
        // For each row, the number of its start so far.
        let mut starts = vec![0; rows.len() / vars.len()];
        for (column, node) in columns {
            let pairs =
                || starts.iter().zip(rows.chunks(vars.len())).map(|(&start, row)| [start, row[column]]);
            let mut sorted: Vec<[i64; 2]> = pairs().collect();
            sorted.sort_unstable();
            sorted.dedup();
            starts = pairs().map(|pair| sorted.partition_point(|&other| other < pair) as i64).collect();
            let range = Interval { low: 0, high: (sorted.len() as i64 - 1).max(0) };
            matched =
                Linear::var(self.push(Work::Lookup([matched, Linear::var(node)], sorted.into()), range));
        }
    }

    fn add_global(&mut self, Global { forms, rule }: &Global) {
        let mut values = Vec::new();
        for form in forms {
            values.push(self.form(form, Reading::Value));
        }
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.order_by_key(|&place| self.step(&values[place]));
        let Some(automaton) = rule.automaton(&order) else {
            self.push(Work::Holds(values, Arc::clone(rule)), ZERO);
            return;
        };
        for (visit, place) in order.into_iter().enumerate() {
            let form = values[place].clone();
            self.push(Work::Advance { form, automaton: self.automata.len(), visit }, ZERO);
        }
        self.automata.push(automaton.into());
    }
}
