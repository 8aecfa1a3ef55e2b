//! Chooses the propagators for a problem.

use super::agenda::{Agenda, Change, Pace, Trigger};
use super::network::Network;
use super::propagators::*;
use super::store::Store;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, FixedSet, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The widest span of values that gets a bit each.
pub const MOST_BITS: u64 = 1 << 14;
/// A conflict among more searched variables than this says little about any of them.
const MOST_SUSPECTS: usize = 64;

/// With more items than this, a choice that fails says little about them, and much about its index.
const MOST_SUSPECTED_ITEMS: usize = 4;

struct Compiler<'a> {
    problem: &'a Problem,
    most_bits: u64,
    store: Store,
    propagators: Vec<Box<dyn Propagator>>,
    /// One for each propagator.
    triggers: Vec<Trigger>,
    /// By propagator, the variables to blame for its conflicts, where that is not its whole scope.
    blamed: FxHashMap<usize, Vec<Var>>,
    /// The searched variables behind each variable, or `MOST_SUSPECTS + 1` of them.
    sources: Vec<Vec<Var>>,
    /// The extra variables that stand for forms.
    stand_ins: FxHashMap<Linear, Var>,
    /// Sums that allow the same totals share one set.
    sets: FxHashMap<ValueSet, Arc<FixedSet>>,
    /// For each variable, the distinct groups that hold it unshifted.
    groups: Vec<Vec<usize>>,
}

/// The network's first variables are the problem's.
pub fn compile(problem: &Problem, most_bits: u64) -> Network {
    let domains = domains_within_pools(problem);
    let is_empty_table =
        |constraint: &Constraint| matches!(constraint, Constraint::Table { rows, .. } if rows.is_empty());
    if problem.infeasible
        || domains.iter().any(ValueSet::is_empty)
        || problem.constraints.iter().any(is_empty_table)
    {
        return Network::infeasible();
    }

    let mut compiler = Compiler::new(problem, most_bits);
    for (domain, variable) in domains.iter().zip(&problem.vars) {
        compiler.add_var(domain, variable.definition.as_ref().map(Definition::vars));
    }
    for (var, variable) in problem.vars.iter().enumerate() {
        if let Some(definition) = &variable.definition {
            compiler.define(var, definition);
        }
    }
    for constraint in &problem.constraints {
        compiler.constrain(constraint);
    }
    compiler.finish()
}

/// [`Copies`] takes it for granted that the variables of a pool have no values but the pool's.
fn domains_within_pools(problem: &Problem) -> Vec<ValueSet> {
    let mut domains: Vec<ValueSet> = problem.vars.iter().map(|var| var.domain.clone()).collect();
    for constraint in &problem.constraints {
        let Constraint::Pool { vars, copies } = constraint else { continue };
        let listed: ValueSet =
            copies.iter().filter(|&&(_, count)| count > 0).map(|&(value, _)| value).collect();
        for &var in vars {
            domains[var] = domains[var].intersect(&listed);
        }
    }
    domains
}

impl<'a> Compiler<'a> {
    fn new(problem: &'a Problem, most_bits: u64) -> Self {
        let mut groups = vec![Vec::new(); problem.vars.len()];
        for (id, constraint) in problem.constraints.iter().enumerate() {
            let Constraint::Distinct(forms) = constraint else { continue };
            for var in forms.iter().filter_map(Linear::as_var) {
                groups[var].push(id);
            }
        }
        Self {
            problem,
            most_bits,
            store: Store::default(),
            propagators: Vec::new(),
            triggers: Vec::new(),
            blamed: FxHashMap::default(),
            sources: Vec::new(),
            stand_ins: FxHashMap::default(),
            sets: FxHashMap::default(),
            groups,
        }
    }

    fn finish(mut self) -> Network {
        let suspects = (0..self.propagators.len()).map(|id| self.suspects(id)).collect();
        self.store.agenda = Agenda::new(self.store.var_count(), &self.triggers);
        Network::new(self.store, self.propagators, self.problem.open_vars().collect(), suspects)
    }

    /// The searched variables that a propagator's conflicts are blamed on.
    fn suspects(&self, id: usize) -> Vec<Var> {
        let blamed = self.blamed.get(&id).unwrap_or(&self.triggers[id].scope);
        let sources = self.sources_of(blamed);
        if sources.len() <= MOST_SUSPECTS { sources } else { Vec::new() }
    }

    /// The searched variables behind `vars`, or `MOST_SUSPECTS + 1` of them.
    fn sources_of(&self, vars: &[Var]) -> Vec<Var> {
        let mut sources: Vec<Var> = vars.iter().flat_map(|&var| &self.sources[var]).copied().collect();
        sources.sort_unstable();
        sources.dedup();
        sources.truncate(MOST_SUSPECTS + 1);
        sources
    }

    /// A variable without `operands` is searched.
    fn add_var(&mut self, domain: &ValueSet, operands: Option<Vec<Var>>) -> Var {
        // The results of arithmetic mostly lose values at their ends, where bits only cost time.
        let is_plain_result = operands.is_some() && domain.ranges().len() == 1;
        let most_bits = if is_plain_result { self.most_bits.min(1024) } else { self.most_bits };
        let var = self.store.add_var(domain, most_bits);
        self.sources.push(operands.map_or_else(|| vec![var], |operands| self.sources_of(&operands)));
        var
    }

    fn add(&mut self, propagator: impl Propagator + 'static, scope: Vec<Var>, wake: Change, pace: Pace) {
        self.propagators.push(Box::new(propagator));
        self.triggers.push(Trigger { scope, wake, pace });
    }

    fn sum(&mut self, form: &Linear, allowed: ValueSet) -> Sum {
        let allowed = self.sets.entry(allowed).or_insert_with_key(|set| Arc::new(FixedSet::new(set.clone())));
        let groups_of = |var: Var| self.groups.get(var).map_or(&[][..], |groups| groups);
        let holds_all = |group: &usize| form.vars().all(|var| groups_of(var).binary_search(group).is_ok());
        let all_differ = form.vars().next().is_some_and(|var| groups_of(var).iter().any(holds_all));
        Sum::new(form.clone(), allowed.clone(), all_differ, &self.store)
    }

    /// A variable that equals `form`.
    fn var_for(&mut self, form: &Linear) -> Var {
        if let Some(var) = form.as_var().or_else(|| self.stand_ins.get(form).copied()) {
            return var;
        }
        let (low, high) = self.problem.bounds(form);
        let var = self.add_var(&ValueSet::range(low, high), Some(form.vars().collect()));
        let equation = form.minus(&Linear::var(var));
        let sum = self.sum(&equation, ValueSet::only(0)).defining();
        self.add(sum, equation.vars().collect(), Change::Values, Pace::Quick);
        self.stand_ins.insert(form.clone(), var);
        var
    }

    fn vars_for(&mut self, forms: &[Linear]) -> Vec<Var> {
        forms.iter().map(|form| self.var_for(form)).collect()
    }

    fn define(&mut self, result: Var, definition: &Definition) {
        match definition {
            Definition::Product(x, y) => self.arithmetic(Operation::Product, x, y, result),
            Definition::Quotient(x, y) => self.arithmetic(Operation::Quotient, x, y, result),
            Definition::Remainder(x, y) => self.arithmetic(Operation::Remainder, x, y, result),
            Definition::Abs(x) => self.arithmetic(Operation::Abs, x, x, result),
            Definition::Has(property, x) => self.arithmetic(Operation::Has(*property), x, x, result),
            Definition::Min(items) | Definition::Max(items) => {
                let items = self.vars_for(items);
                let scope = [&items[..], &[result]].concat();
                let greatest = matches!(definition, Definition::Max(_));
                self.add(Extreme { items, result, greatest }, scope, Change::Bounds, Pace::Quick);
            }
            Definition::Element { index, items } => {
                let index = self.var_for(index);
                let items = self.vars_for(items);
                let scope = [&items[..], &[index, result]].concat();
                if items.len() > MOST_SUSPECTED_ITEMS {
                    self.blamed.insert(self.propagators.len(), vec![index]);
                }
                self.add(Element { index, items, result }, scope, Change::Values, Pace::Medium);
            }
            Definition::Member(form, set) => {
                let (low, high) = self.problem.bounds(form);
                let inside = self.sum(form, set.between(low, high));
                let outside = self.sum(form, set.complement(low, high));
                let scope = form.vars().chain([result]).collect();
                self.add(Member { truth: result, inside, outside }, scope, Change::Values, Pace::Quick);
            }
        }
    }

    fn arithmetic(&mut self, operation: Operation, x: &Linear, y: &Linear, result: Var) {
        let x = self.var_for(x);
        let y = self.var_for(y);
        self.add(Arithmetic { operation, x, y, result }, vec![x, y, result], Change::Values, Pace::Medium);
    }

    fn constrain(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Linear { form, allowed } => {
                let (low, high) = self.problem.bounds(form);
                let allowed = allowed.between(low, high);
                let is_inequality = allowed.ranges().len() == 1 && allowed.size() > 1;
                let wake = if is_inequality { Change::Bounds } else { Change::Values };
                let pace = if form.terms.len() > 2 { Pace::Medium } else { Pace::Quick };
                self.rearrange(form, &allowed);
                let sum = self.sum(form, allowed);
                self.add(sum, constraint.vars(), wake, pace);
            }
            Constraint::Distinct(forms) => self.distinct(forms),
            Constraint::Pool { vars, copies } => {
                let copies = Copies::new(vars.iter().map(|&var| (var, 0)).collect(), copies.clone());
                self.add(copies, vars.clone(), Change::Values, Pace::Medium);
            }
            Constraint::Table { vars, rows } => {
                let table = Table::new(vars.clone(), rows, &mut self.store);
                self.add(table, vars.clone(), Change::Values, Pace::Medium);
            }
            Constraint::Global(global) => {
                let vars = self.vars_for(&global.forms);
                self.add(GlobalFilter::new(vars.clone(), &global.rule), vars, Change::Values, Pace::Slow);
            }
        }
    }

    /// Adds the bounds that hold because some of the form's variables differ.
    fn rearrange(&mut self, form: &Linear, allowed: &ValueSet) {
        let (bundles, others) = self.bundles(form);
        // A plain sum within one group is already seen to by `Sum`.
        let is_plain =
            bundles.len() == 1 && others.is_empty() && form.terms.iter().all(|&(_, factor)| factor == 1);
        if bundles.is_empty() || is_plain || allowed.is_empty() {
            return;
        }
        let totals = allowed.min() - form.constant..=allowed.max() - form.constant;
        self.add(Rearranged::new(bundles, others, totals), form.vars().collect(), Change::Values, Pace::Slow);
    }

    /// The form's terms in bundles that each lie in one distinct group, the largest first, and the terms left over.
    fn bundles(&self, form: &Linear) -> (Vec<Bundle>, Vec<(Var, i64)>) {
        const FEWEST_TERMS: usize = 3;
        let mut by_group: BTreeMap<usize, Vec<(Var, i64)>> = BTreeMap::new();
        for &(var, factor) in form.terms.iter().filter(|&&(var, _)| self.store.is_narrow(var)) {
            for &group in &self.groups[var] {
                by_group.entry(group).or_default().push((var, factor));
            }
        }
        let mut groups: Vec<_> = by_group.into_values().collect();
        groups.order_by_key(|terms| std::cmp::Reverse(terms.len()));

        let mut bundles = Vec::new();
        let mut others = form.terms.clone();
        for mut terms in groups {
            terms.dedup();
            terms.retain(|term| others.binary_search(term).is_ok());
            let base = terms.iter().map(|&(var, _)| self.store.low(var)).min().unwrap_or(0);
            let lie_close = terms.iter().all(|&(var, _)| self.store.high(var) - base < 128);
            if terms.len() >= FEWEST_TERMS && lie_close {
                others.retain(|term| terms.binary_search(term).is_err());
                terms.order_by_key(|&(_, factor)| factor);
                bundles.push(Bundle { terms, base });
            }
        }
        (bundles, others)
    }

    fn distinct(&mut self, forms: &[Linear]) {
        // Each form as a variable and an offset.
        let mut members = Vec::new();
        for form in forms {
            members.push(match form.terms[..] {
                [(var, 1)] => (var, form.constant),
                _ => (self.var_for(form), 0),
            });
        }
        let scope: Vec<Var> = members.iter().map(|&(var, _)| var).collect();
        let Some(group) = Group::new(&members, &self.store) else {
            self.add(Copies::new(members, Vec::new()), scope, Change::Bounds, Pace::Medium);
            return;
        };
        if members.len() > 2 {
            self.add(HiddenSingles::new(group.clone()), scope.clone(), Change::Values, Pace::Medium);
            self.add(HallSets::new(group.clone()), scope.clone(), Change::Values, Pace::Slow);
        }
        let distinct = Distinct::new(group, &mut self.store);
        self.add(distinct, scope, Change::Fixed, Pace::Quick);
    }
}
