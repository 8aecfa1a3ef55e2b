//! A full filling and how far it is from keeping each rule, kept up to date as values change.

use crate::problem::{Constraint, LIMIT, Linear, Problem, ValueSet, Var};
use crate::problem::{FixedSet, FixedSets};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// The most values that one distinct group may have a counter for.
const MOST_COUNTERS: u64 = 1 << 20;

enum Demand {
    /// The sum is in `low..=high`, and is worse the further off it is.
    Between { low: i64, high: i64 },
    /// The sum is in a set with gaps.
    Among(FixedSet),
    /// No other rule's sum is on the same counter. Each sum is the index of its counter.
    Alone,
    /// The problem's constraint of this number holds. The sum is 1 if it does not.
    Holds(usize),
}

pub struct Rule {
    demand: Demand,
    sum: i64,
    /// The cost of being one off.
    pub weight: f32,
}

pub struct Violations {
    problem: Arc<Problem>,
    sets: FixedSets,
    pub values: Vec<i64>,
    pub rules: Vec<Rule>,
    /// Each rule's variables and their factors.
    pub terms: Vec<Vec<(Var, i64)>>,
    /// Each variable's rules and its factors there.
    uses: Vec<Vec<(usize, i64)>>,
    /// For each counter, how many rules are on it, and what each past the first costs.
    counters: Vec<(u32, f32)>,
    /// What must be worked out again when a variable changes: a defined variable, or past those a rule.
    readers: Vec<Vec<usize>>,
    stale: BinaryHeap<Reverse<usize>>,
    /// For each defined variable, the rule that its definition stays in its domain.
    strays: Vec<usize>,
    /// Roughly nanoseconds spent.
    pub work: u64,
}

impl Rule {
    /// How much the sum must rise to keep the rule, where that is plain.
    pub fn shortfall(&self) -> Option<i64> {
        match self.demand {
            Demand::Between { low, high } => Some(self.sum.max(low).min(high) - self.sum),
            _ => None,
        }
    }
}

/// A table as a set of numerals, with a digit for each variable.
fn as_numerals(vars: &[Var], rows: &[i64], problem: &Problem) -> Option<(Linear, ValueSet)> {
    let (mut place, mut form) = (1i64, Linear::default());
    let mut places = Vec::new();
    for &var in vars {
        let (low, high) = (problem.domain(var).min(), problem.domain(var).max());
        let next = place.checked_mul(high - low + 1).filter(|&next| next < 1 << 30 && low.abs() < 1 << 30)?;
        form = form.plus_times(place, &Linear::var(var));
        places.push(std::mem::replace(&mut place, next));
    }
    let possible =
        |row: &&[i64]| row.iter().zip(vars).all(|(&value, &var)| problem.domain(var).contains(value));
    let numeral = |row: &[i64]| row.iter().zip(&places).map(|(value, place)| value * place).sum();
    Some((form, rows.chunks(vars.len()).filter(possible).map(numeral).collect()))
}

impl Violations {
    /// Every value is in its domain. `kept` lists the constraints that the moves themselves keep.
    pub fn new(problem: Arc<Problem>, values: Vec<i64>, kept: &[usize]) -> Self {
        let count = values.len();
        let (rules, terms, counters, stale) = Default::default();
        let (uses, readers, strays) = (vec![Vec::new(); count], vec![Vec::new(); count], vec![0; count]);
        let mut violations = Self {
            problem: problem.clone(),
            sets: FixedSets::default(),
            values,
            rules,
            terms,
            uses,
            counters,
            readers,
            stale,
            strays,
            work: 0,
        };
        for (var, variable) in problem.vars.iter().enumerate() {
            let Some(definition) = &variable.definition else { continue };
            definition.vars().into_iter().for_each(|operand| violations.readers[operand].push(var));
            violations.stale.push(Reverse(var));
            violations.strays[var] = violations.add(&Linear::default(), Demand::Between { low: 0, high: 0 });
            violations.terms[violations.strays[var]].push((var, 0));
        }
        for (id, constraint) in problem.constraints.iter().enumerate().filter(|(id, _)| !kept.contains(id)) {
            if violations.add_as_sums(constraint).is_none() {
                let rule = violations.add(&Linear::default(), Demand::Holds(id));
                violations.terms[rule] = constraint.vars().into_iter().map(|var| (var, 0)).collect();
                constraint.vars().into_iter().for_each(|var| violations.readers[var].push(count + rule));
                violations.stale.push(Reverse(count + rule));
            }
        }
        violations.refresh();
        violations
    }

    fn add(&mut self, form: &Linear, demand: Demand) -> usize {
        form.terms.iter().for_each(|&(var, factor)| self.uses[var].push((self.rules.len(), factor)));
        self.terms.push(form.terms.clone());
        self.rules.push(Rule { demand, sum: form.value(&self.values), weight: 1.0 });
        self.rules.len() - 1
    }

    /// Adds the rule that `form` is in `allowed`, and gives its number.
    pub fn require(&mut self, form: &Linear, allowed: &ValueSet) -> usize {
        match allowed.ranges() {
            &[(low, high)] => self.add(form, Demand::Between { low, high }),
            _ => {
                let allowed = self.sets.of(allowed);
                self.add(form, Demand::Among(allowed))
            }
        }
    }

    /// Raises the least sum that a rule with a plain range allows.
    pub fn raise(&mut self, rule: usize, least: i64) {
        if let Demand::Between { low, high } = &mut self.rules[rule].demand {
            (*low, *high) = (least, least.max(*high));
        }
    }

    fn add_as_sums(&mut self, constraint: &Constraint) -> Option<()> {
        match constraint {
            Constraint::Linear { form, allowed } => {
                let (low, high) = self.problem.bounds(form);
                self.require(form, &allowed.between(low, high));
            }
            Constraint::Table { vars, rows } => {
                let (form, numerals) = as_numerals(vars, rows, &self.problem)?;
                self.add(&form, Demand::Among(FixedSet::new(numerals)));
            }
            Constraint::Distinct(forms) => {
                let bounds = forms.iter().map(|form| self.problem.bounds(form));
                let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
                let size = high.abs_diff(low) + 1;
                let first = (size <= MOST_COUNTERS.min(64 * forms.len() as u64 + 1024))
                    .then_some(self.counters.len())?;
                self.counters.resize(first + size as usize, (0, 1.0));
                for form in forms {
                    let rule = self.add(&form.shifted(first as i64 - low), Demand::Alone);
                    self.counters[self.rules[rule].sum as usize].0 += 1;
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub fn is_broken(&self, rule: usize) -> bool {
        let Rule { demand, sum, .. } = &self.rules[rule];
        match demand {
            Demand::Between { low, high } => sum < low || sum > high,
            Demand::Among(set) => !set.contains(*sum),
            Demand::Alone => self.counters[*sum as usize].0 > 1,
            Demand::Holds(_) => *sum != 0,
        }
    }

    pub fn weight_mut(&mut self, rule: usize) -> &mut f32 {
        match &mut self.rules[rule] {
            Rule { demand: Demand::Alone, sum, .. } => &mut self.counters[*sum as usize].1,
            Rule { weight, .. } => weight,
        }
    }

    /// Moves every weight towards 1, keeping this share of its excess.
    pub fn relax(&mut self, kept: f32) {
        let weights = self.rules.iter_mut().map(|rule| &mut rule.weight);
        weights.chain(self.counters.iter_mut().map(|counter| &mut counter.1)).for_each(|weight| {
            *weight = 1.0 + (*weight - 1.0) * kept;
        });
        self.work += (self.rules.len() + self.counters.len()) as u64;
    }

    /// Gives `var` a value in its domain, and says how much the cost rose. [`Self::refresh`] must follow.
    #[inline]
    pub fn set(&mut self, var: Var, value: i64) -> f32 {
        let change = value - std::mem::replace(&mut self.values[var], value);
        let mut rise = 0.0;
        for &(rule, factor) in &self.uses[var] {
            let rule = &mut self.rules[rule];
            // Values stay in their domains, so sums stay within the problem's limit.
            rise += rule.move_to(rule.sum.wrapping_add(factor.wrapping_mul(change)), &mut self.counters);
        }
        self.stale.extend(self.readers[var].iter().map(|&reader| Reverse(reader)));
        self.work += 3 + 3 * self.uses[var].len() as u64;
        rise
    }

    /// Works out what follows from the values that were set, and says how much the cost rose.
    #[inline]
    pub fn refresh(&mut self) -> f32 {
        if self.stale.is_empty() { 0.0 } else { self.refresh_stale() }
    }

    fn refresh_stale(&mut self) -> f32 {
        let mut rise = 0.0;
        while let Some(Reverse(reader)) = self.stale.pop() {
            self.work += 30;
            if self.stale.peek() == Some(&Reverse(reader)) {
                continue;
            }
            let Some(variable) = self.problem.vars.get(reader) else {
                let (rule, terms) =
                    (&mut self.rules[reader - self.values.len()], &self.terms[reader - self.values.len()]);
                let Demand::Holds(id) = rule.demand else { continue };
                let broken = !self.problem.constraints[id].holds(&self.values);
                rise += rule.move_to(broken.into(), &mut self.counters);
                self.work += 500 + 100 * terms.len() as u64;
                continue;
            };
            let wanted = variable.definition.as_ref().map_or(0, |definition| definition.value(&self.values));
            let value = wanted.clamp(variable.domain.min(), variable.domain.max());
            let stray = if variable.domain.contains(value) {
                wanted.saturating_sub(value).clamp(-LIMIT, LIMIT)
            } else {
                1
            };
            rise += self.rules[self.strays[reader]].move_to(stray, &mut self.counters);
            if value != self.values[reader] {
                rise += self.set(reader, value);
            }
        }
        rise
    }
}

impl Rule {
    /// Says how much the cost rose.
    #[inline]
    fn move_to(&mut self, sum: i64, counters: &mut [(u32, f32)]) -> f32 {
        let old = std::mem::replace(&mut self.sum, sum);
        let rise = match &self.demand {
            &Demand::Between { low, high } => {
                let distance = |sum: i64| low.wrapping_sub(sum).max(sum.wrapping_sub(high)).max(0);
                distance(sum).wrapping_sub(distance(old))
            }
            Demand::Among(set) => i64::from(set.contains(old)) - i64::from(set.contains(sum)),
            Demand::Holds(_) => sum - old,
            Demand::Alone => {
                let (left, saved) = &mut counters[old as usize];
                *left -= 1;
                let saved = if *left > 0 { *saved } else { 0.0 };
                let (met, paid) = &mut counters[sum as usize];
                *met += 1;
                return if *met > 1 { *paid - saved } else { -saved };
            }
        };
        self.weight * rise as f32
    }
}
