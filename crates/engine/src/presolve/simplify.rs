//! Substitutes what is fixed, narrows domains and drops what is settled, until little changes.

use super::coding::as_distinct;
use super::divisors::Divisors;
use super::fold::{Listings, as_linear, canonical, canonical_test, natural_range, preimage};
use super::{Lookout, Stopped, merge, tabulate};
use crate::problem::{
    Constraint, Definition, LIMIT, Linear, Problem, Rewriting, ValueSet, Var, copies_in_all,
};
use loshu_model::Interval;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Bounds can creep by one a round for ever (`x < y`, `y < x`); what is left is the search's job.
const MOST_ROUNDS: usize = 64;

/// What it costs to look at a variable or a constraint, at one of its terms, and to try one value of
/// a function.
const AN_ITEM: usize = 150;
const A_TERM: usize = 30;
const A_TRIAL: usize = 50;

/// Every step keeps the solutions, so the problem is still right after a stop.
pub fn simplify(problem: &mut Problem, wanted: &Linear, lookout: &mut Lookout) -> Result<(), Stopped> {
    let mut pass = Pass {
        problem,
        changed: true,
        awaits_tables: true,
        has_waiting: false,
        listings: Listings::default(),
        divisors: Divisors::default(),
        lookout,
    };
    let mut tabulation = tabulate::Budget::default();
    for round in 1..=MOST_ROUNDS {
        if pass.problem.infeasible || !pass.changed {
            break;
        }
        pass.changed = false;
        pass.awaits_tables &= round < MOST_ROUNDS / 2;
        pass.tidy_definitions()?;
        pass.tidy_constraints(round % 2 == 0)?;
        pass.keep_to_divisors()?;
        pass.retire_unread(wanted)?;
        // The dearer steps wait until the cheap ones are done.
        if !pass.changed && !pass.problem.infeasible {
            pass.changed = tabulate::small_rules(pass.problem, wanted, &mut tabulation);
            pass.lookout.spend(AN_ITEM * pass.problem.constraints.len())?;
            pass.changed |= merge::merge(pass.problem);
            pass.changed |= std::mem::take(&mut pass.has_waiting);
            pass.awaits_tables = false;
            pass.lookout.spend(AN_ITEM * pass.problem.constraints.len())?;
        }
    }
    Ok(())
}

struct Pass<'a, 'b> {
    problem: &'a mut Problem,
    changed: bool,
    /// Small rules have not become tables yet, and some product is waiting for that.
    awaits_tables: bool,
    has_waiting: bool,
    listings: Listings,
    divisors: Divisors,
    lookout: &'a mut Lookout<'b>,
}

impl Pass<'_, '_> {
    /// Counts a look at an item with so many terms, and the values that were tried since the last.
    fn spend(&mut self, terms: usize) -> Result<(), Stopped> {
        let tried = std::mem::take(&mut self.listings.tried);
        self.lookout.spend(AN_ITEM + A_TERM * terms + A_TRIAL * tried)
    }

    fn spend_on_definition(&mut self, var: Var) -> Result<(), Stopped> {
        let Some(definition) = &self.problem.vars[var].definition else { return Ok(()) };
        let terms = match definition {
            Definition::Min(items) | Definition::Max(items) | Definition::Element { items, .. } => {
                items.len()
            }
            Definition::Member(form, _) => form.terms.len(),
            _ => 2,
        };
        self.spend(terms)
    }

    fn restrict(&mut self, var: Var, allowed: &ValueSet) {
        let before = self.problem.domain(var).size();
        self.problem.restrict(var, allowed);
        self.changed |= self.problem.domain(var).size() != before;
    }

    fn restrict_between(&mut self, var: Var, low: i64, high: i64) {
        if self.problem.domain(var).min() < low || self.problem.domain(var).max() > high {
            self.restrict(var, &ValueSet::range(low, high));
        }
    }

    /// Moves the fixed variables' terms into the constant.
    fn substitute(&self, form: &mut Linear) {
        form.terms.retain(|&(var, factor)| {
            let Some(value) = self.problem.domain(var).single() else { return true };
            form.constant += factor * value;
            false
        });
    }

    fn state(&mut self, constraint: Constraint) {
        self.problem.constraints.push(constraint);
        self.changed = true;
    }

    fn tidy_definitions(&mut self) -> Result<(), Stopped> {
        for var in 0..self.problem.vars.len() {
            self.spend_on_definition(var)?;
            let Some(mut definition) = self.problem.vars[var].definition.take() else { continue };
            for form in definition.operands_mut() {
                self.substitute(form);
            }
            canonical(&mut definition, self.problem, &mut self.listings);
            let (low, high) = natural_range(&definition, self.problem);
            let in_range = |end: i128| end.clamp((-LIMIT - 1).into(), (LIMIT + 1).into()) as i64;
            self.restrict_between(var, in_range(low), in_range(high));
            if self.problem.infeasible {
                break;
            }
            // Without its definition the variable is searched, and what is stated here determines it.
            if let Some(form) = self.dissolved(&definition) {
                self.state(Constraint::equation(form.minus(&Linear::var(var)), 0));
            } else if low != high {
                self.problem.vars[var].definition = Some(definition);
            }
        }
        Ok(())
    }

    /// The form that is to take a definition's place. A given can bring `abs(a - b)` or `a × b` down to a form of one
    /// variable, and as a searched variable it would hide that it depends on just that. So the one stays as it is,
    /// and the other, which may make an equation linear, waits until small rules have become tables.
    fn dissolved(&mut self, definition: &Definition) -> Option<Linear> {
        let form = as_linear(definition, self.problem)?;
        match definition {
            Definition::Abs(_) if form.terms.len() == 1 => None,
            Definition::Product(..) if form.terms.len() == 1 && self.awaits_tables => {
                self.has_waiting = true;
                None
            }
            _ => Some(form),
        }
    }

    /// From the last product back, since each tells of the one before it.
    fn keep_to_divisors(&mut self) -> Result<(), Stopped> {
        for var in (0..self.problem.vars.len()).rev() {
            if self.problem.infeasible {
                break;
            }
            let Some(definition) = &self.problem.vars[var].definition else { continue };
            for (factor, divisors) in self.divisors.under(definition, self.problem.domain(var), self.problem)
            {
                self.spend(divisors.ranges().len())?;
                self.restrict(factor, &divisors);
                self.problem.rewritings.insert(Rewriting::Divisors);
            }
        }
        Ok(())
    }

    /// A defined variable that nothing reads matters only through its domain.
    fn retire_unread(&mut self, wanted: &Linear) -> Result<(), Stopped> {
        if self.problem.infeasible || self.problem.vars.iter().all(|variable| variable.definition.is_none()) {
            return Ok(());
        }
        let mut read = vec![false; self.problem.vars.len()];
        for var in self.problem.constraints.iter().flat_map(Constraint::vars).chain(wanted.vars()) {
            read[var] = true;
        }
        for var in (0..read.len()).rev() {
            self.spend_on_definition(var)?;
            let Some(definition) = self.problem.vars[var].definition.take() else { continue };
            let domain = self.problem.domain(var);
            let (low, high) = natural_range(&definition, self.problem);
            let is_unread = !read[var] || domain.single().is_some();
            let is_unrestricted = match (i64::try_from(low), i64::try_from(high)) {
                (Ok(low), Ok(high)) => domain.covers(low, high),
                _ => false,
            };
            if is_unread && is_unrestricted {
                self.problem.retire(var);
                continue;
            }

            for operand in definition.vars() {
                read[operand] = true;
            }
            if is_unread
                && let Some((form, allowed)) = preimage(&definition, domain, self.problem, &mut self.listings)
            {
                self.state(Constraint::Linear { form, allowed });
                self.problem.retire(var);
            } else {
                self.problem.vars[var].definition = Some(definition);
            }
        }
        Ok(())
    }

    /// Bounds run along a whole chain of rules in one round only if they are taken in the right direction.
    fn tidy_constraints(&mut self, backwards: bool) -> Result<(), Stopped> {
        let mut constraints = std::mem::take(&mut self.problem.constraints);
        if backwards {
            constraints.reverse();
        }
        for constraint in constraints {
            if self.problem.infeasible {
                return Ok(());
            }
            // After a stop, the rest are kept as they are.
            let kept = match self.spend(terms_of(&constraint)) {
                Ok(()) => self.tidy(constraint),
                Err(Stopped) => Some(constraint),
            };
            if let Some(constraint) = kept {
                self.problem.constraints.push(constraint);
            }
        }
        if backwards {
            self.problem.constraints.reverse();
        }
        self.lookout.check()
    }

    /// What is left to say of a constraint, if anything.
    fn tidy(&mut self, constraint: Constraint) -> Option<Constraint> {
        match constraint {
            Constraint::Linear { form, allowed } => self.tidy_linear(form, allowed),
            Constraint::Distinct(forms) => self.tidy_distinct(forms),
            Constraint::Pool { vars, copies } => self.tidy_pool(vars, copies),
            Constraint::Table { vars, rows } => self.tidy_table(&vars, &rows),
            Constraint::Global(mut global) => {
                for form in &mut global.forms {
                    self.substitute(form);
                }
                self.unless_settled(Constraint::Global(global))
            }
        }
    }

    fn unless_settled(&mut self, constraint: Constraint) -> Option<Constraint> {
        if constraint.vars().into_iter().any(|var| self.problem.domain(var).single().is_none()) {
            return Some(constraint);
        }
        self.problem.infeasible |= !constraint.holds(&self.problem.least_values());
        None
    }

    fn tidy_linear(&mut self, mut form: Linear, mut allowed: ValueSet) -> Option<Constraint> {
        self.substitute(&mut form);
        canonical_test(&mut form, &mut allowed, self.problem);
        let (low, high) = self.problem.bounds(&form);
        self.problem.infeasible |= allowed.is_empty();
        if allowed.is_empty() || allowed.covers(low, high) {
            return None;
        }
        if let Some(var) = form.as_var() {
            self.restrict(var, &allowed);
            return None;
        }
        // No one term can take the form further from an extreme than the allowed values lie.
        let room_below = high - allowed.min();
        let room_above = allowed.max() - low;
        for &(var, factor) in &form.terms {
            let Interval { low: least, high: greatest } = self.problem.domain(var).bounds();
            let (up, down) = if factor > 0 { (room_above, room_below) } else { (room_below, room_above) };
            self.restrict_between(var, greatest - down / factor.abs(), least + up / factor.abs());
        }
        Some(Constraint::Linear { form, allowed })
    }

    fn tidy_distinct(&mut self, mut forms: Vec<Linear>) -> Option<Constraint> {
        for form in &mut forms {
            self.substitute(form);
        }
        forms.sort_unstable();
        self.problem.infeasible |= forms.windows(2).any(|pair| pair[0] == pair[1]);
        let taken: ValueSet = forms.iter().filter_map(Linear::as_constant).collect();
        if !taken.is_empty()
            && let Err(Stopped) = self.remove_taken(&forms, &taken)
        {
            return Some(Constraint::Distinct(forms));
        }
        // The constants have done their work, unless a longer form must still avoid them.
        if forms.iter().all(|form| form.terms.len() <= 1) {
            forms.retain(|form| !form.terms.is_empty());
        }
        if let Some(vars) = forms.iter().map(Linear::as_var).collect::<Option<Vec<_>>>() {
            let values = self.problem.union_of_domains(&vars);
            self.problem.infeasible |= values.size() < vars.len() as u64;
            if values.size() == vars.len() as u64 {
                self.place_extremes(&vars, &values);
            }
        }
        if forms.len() > 1 { Some(Constraint::Distinct(forms)) } else { None }
    }

    /// Keeps each form of one variable from the `taken` values. Variables that had one domain go on sharing one.
    fn remove_taken(&mut self, forms: &[Linear], taken: &ValueSet) -> Result<(), Stopped> {
        let mut left_of = FxHashMap::default();
        for form in forms {
            let [(var, factor)] = form.terms[..] else { continue };
            let domain = self.problem.domain(var);
            let left = match left_of.entry((domain.clone(), factor, form.constant)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    self.lookout.spend(A_TERM * (domain.ranges().len() + taken.ranges().len()))?;
                    new.insert(domain.without(&taken.shifted(-form.constant).divided(factor)))
                }
            };
            self.changed |= left.size() != domain.size();
            self.problem.infeasible |= left.is_empty();
            self.problem.vars[var].domain = left.clone();
        }
        Ok(())
    }

    /// Every value is used, so the least or greatest goes to the one variable that can still take it.
    fn place_extremes(&mut self, vars: &[Var], values: &ValueSet) {
        for value in [values.min(), values.max()] {
            let mut takers = vars.iter().filter(|&&var| self.problem.domain(var).contains(value));
            if let Some(&var) = takers.next()
                && takers.next().is_none()
            {
                self.restrict(var, &ValueSet::only(value));
            }
        }
    }

    fn tidy_pool(&mut self, mut vars: Vec<Var>, mut copies: Vec<(i64, u32)>) -> Option<Constraint> {
        for value in vars.iter().filter_map(|&var| self.problem.vars[var].domain.single()) {
            let entry = copies.binary_search_by_key(&value, |&(value, _)| value);
            match entry.map(|at| &mut copies[at]) {
                Ok((_, left)) if *left > 0 => *left -= 1,
                _ => self.problem.infeasible = true,
            }
        }
        vars.retain(|&var| self.problem.domain(var).single().is_none());
        let reachable = self.problem.union_of_domains(&vars);
        copies.retain(|&(value, copies)| copies > 0 && reachable.contains(value));
        self.problem.infeasible |= copies_in_all(&copies) < vars.len();
        let left: ValueSet = copies.iter().map(|&(value, _)| value).collect();
        if left != reachable {
            for &var in &vars {
                self.restrict(var, &left);
            }
        }

        // A pool that cannot run out says nothing more.
        if copies.iter().all(|&(_, copies)| copies as usize >= vars.len()) {
            return None;
        }
        let simpler = match copies[..] {
            // With two numbers, their sum says how many there are of each.
            [(low, lows), (high, highs)] if high == low + 1 && high.abs() < 1 << 20 => {
                let cells = vars.len() as i64;
                let allowed = ValueSet::range(cells - i64::from(lows), highs.into()).shifted(cells * low);
                Some(Constraint::Linear { form: Linear::sum(vars.iter().copied()), allowed })
            }
            _ => as_distinct(&vars, &copies),
        };
        self.changed |= simpler.is_some();
        simpler.or(Some(Constraint::Pool { vars, copies }))
    }

    fn tidy_table(&mut self, vars: &[Var], rows: &[i64]) -> Option<Constraint> {
        let possible = |row: &&[i64]| {
            row.iter().zip(vars).all(|(&value, &var)| self.problem.domain(var).contains(value))
        };
        let rows: Vec<&[i64]> = rows.chunks(vars.len()).filter(possible).collect();
        for (column, &var) in vars.iter().enumerate() {
            self.restrict(var, &rows.iter().map(|row| row[column]).collect());
        }
        let open: Vec<usize> =
            (0..vars.len()).filter(|&column| self.problem.domain(vars[column]).size() > 1).collect();
        let fillings = open
            .iter()
            .fold(1u64, |all, &column| all.saturating_mul(self.problem.domain(vars[column]).size()));
        let allows_everything = fillings <= rows.len() as u64;
        if allows_everything || rows.is_empty() {
            return None;
        }
        Some(Constraint::Table {
            vars: open.iter().map(|&column| vars[column]).collect(),
            rows: rows.iter().flat_map(|row| open.iter().map(|&column| row[column])).collect(),
        })
    }
}

fn terms_of(constraint: &Constraint) -> usize {
    match constraint {
        Constraint::Linear { form, .. } => form.terms.len(),
        Constraint::Distinct(forms) => forms.len(),
        Constraint::Pool { vars, .. } => vars.len(),
        Constraint::Table { rows, .. } => rows.len(),
        Constraint::Global(global) => global.forms.len(),
    }
}
