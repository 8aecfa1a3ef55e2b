//! A full filling and how far it is from keeping each rule, kept up to date as values change.

use crate::problem::{Constraint, FixedSet, FixedSets, LIMIT, Linear, Problem, ValueSet, Var, Variable};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// The most values that one distinct group may have a counter for.
const MOST_COUNTERS: u64 = 1 << 20;
const LARGEST_NUMERAL: i64 = 1 << 30;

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

/// A demand on a sum of terms, which is kept up to date.
pub struct Rule {
    demand: Demand,
    sum: i64,
    /// The cost of being one off.
    pub weight: f32,
}

/// One value of a distinct group.
#[derive(Clone, Copy)]
struct Counter {
    /// How many members have it, and what each past the first costs.
    members: u32,
    weight: f32,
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
    counters: Vec<Counter>,
    /// For each variable, what must be worked out again when it changes. A *reader* is a defined
    /// variable, or a rule's number plus the count of variables, so that the least can always go first.
    readers: Vec<Vec<usize>>,
    stale: BinaryHeap<Reverse<usize>>,
    /// For each defined variable, the rule that its definition stays in its domain.
    strays: Vec<usize>,
    /// Roughly nanoseconds spent.
    pub work: u64,
}

/// A table as a set of numerals, with a digit for each variable. `None` if they would be too large.
fn as_numerals(vars: &[Var], rows: &[i64], problem: &Problem) -> Option<(Linear, ValueSet)> {
    let mut place = 1i64;
    let mut form = Linear::default();
    let mut places = Vec::new();
    for &var in vars {
        let domain = problem.domain(var);
        let next = place.checked_mul(domain.max() - domain.min() + 1)?;
        if next >= LARGEST_NUMERAL || domain.min().abs() >= LARGEST_NUMERAL {
            return None;
        }
        form = form.plus_times(place, &Linear::var(var));
        places.push(place);
        place = next;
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
        let mut violations = Self {
            problem: problem.clone(),
            sets: FixedSets::default(),
            values,
            rules: Vec::new(),
            terms: Vec::new(),
            uses: vec![Vec::new(); count],
            counters: Vec::new(),
            readers: vec![Vec::new(); count],
            stale: BinaryHeap::new(),
            strays: vec![0; count],
            work: 0,
        };
        for (var, variable) in problem.vars.iter().enumerate() {
            if let Some(definition) = &variable.definition {
                violations.add_reader(var, &definition.vars());
                violations.strays[var] = violations.add_opaque(&[var], Demand::Between { low: 0, high: 0 });
            }
        }
        for (id, constraint) in problem.constraints.iter().enumerate().filter(|(id, _)| !kept.contains(id)) {
            let is_added = violations.add_as_sums(constraint);
            if !is_added {
                let vars = constraint.vars();
                let rule = violations.add_opaque(&vars, Demand::Holds(id));
                violations.add_reader(count + rule, &vars);
            }
        }
        violations.refresh();
        violations
    }

    /// It starts out stale.
    fn add_reader(&mut self, reader: usize, of_vars: &[Var]) {
        for &var in of_vars {
            self.readers[var].push(reader);
        }
        self.stale.push(Reverse(reader));
    }

    /// Adds a rule whose sum a reader works out. Its terms only say which variables are worth moving.
    fn add_opaque(&mut self, vars: &[Var], demand: Demand) -> usize {
        let rule = self.add(&Linear::default(), demand);
        self.terms[rule] = vars.iter().map(|&var| (var, 0)).collect();
        rule
    }

    fn add(&mut self, form: &Linear, demand: Demand) -> usize {
        for &(var, factor) in &form.terms {
            self.uses[var].push((self.rules.len(), factor));
        }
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
            *low = least;
            *high = least.max(*high);
        }
    }

    /// Says whether the constraint can be kept up to date as sums.
    fn add_as_sums(&mut self, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::Linear { form, allowed } => {
                let (low, high) = self.problem.bounds(form);
                self.require(form, &allowed.between(low, high));
                true
            }
            Constraint::Table { vars, rows } => {
                let Some((form, numerals)) = as_numerals(vars, rows, &self.problem) else { return false };
                self.add(&form, Demand::Among(FixedSet::new(numerals)));
                true
            }
            Constraint::Distinct(forms) => self.add_distinct(forms),
            _ => false,
        }
    }

    /// Adds a counter for each value and a rule for each form, unless the values are too spread.
    fn add_distinct(&mut self, forms: &[Linear]) -> bool {
        let (lows, highs): (Vec<i64>, Vec<i64>) = forms.iter().map(|form| self.problem.bounds(form)).unzip();
        let (Some(&low), Some(&high)) = (lows.iter().min(), highs.iter().max()) else { return false };
        let size = high.abs_diff(low) + 1;
        if size > MOST_COUNTERS.min(64 * forms.len() as u64 + 1024) {
            return false;
        }
        let first = self.counters.len();
        self.counters.resize(first + size as usize, Counter { members: 0, weight: 1.0 });
        for form in forms {
            let rule = self.add(&form.shifted(first as i64 - low), Demand::Alone);
            self.counters[self.rules[rule].sum as usize].members += 1;
        }
        true
    }

    pub fn is_broken(&self, rule: usize) -> bool {
        let Rule { demand, sum, .. } = &self.rules[rule];
        match demand {
            Demand::Between { low, high } => sum < low || sum > high,
            Demand::Among(set) => !set.contains(*sum),
            Demand::Alone => self.counters[*sum as usize].members > 1,
            Demand::Holds(_) => *sum != 0,
        }
    }

    pub fn weight_mut(&mut self, rule: usize) -> &mut f32 {
        match &mut self.rules[rule] {
            Rule { demand: Demand::Alone, sum, .. } => &mut self.counters[*sum as usize].weight,
            Rule { weight, .. } => weight,
        }
    }

    /// Moves every weight towards 1, keeping this share of its excess.
    pub fn relax(&mut self, kept: f32) {
        let weights = self.rules.iter_mut().map(|rule| &mut rule.weight);
        for weight in weights.chain(self.counters.iter_mut().map(|counter| &mut counter.weight)) {
            *weight = 1.0 + (*weight - 1.0) * kept;
        }
        self.work += (self.rules.len() + self.counters.len()) as u64;
    }

    /// Gives `var` a value in its domain, and says how much the cost rose. [`Self::refresh`] must follow.
    #[inline]
    pub fn set(&mut self, var: Var, value: i64) -> f32 {
        let change = value - self.values[var];
        self.values[var] = value;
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
            let is_listed_again = self.stale.peek() == Some(&Reverse(reader));
            if is_listed_again {
                continue;
            }
            match reader.checked_sub(self.values.len()) {
                Some(rule) => rise += self.check_again(rule),
                None => {
                    let (value, stray) = self.defined_value(reader);
                    rise += self.rules[self.strays[reader]].move_to(stray, &mut self.counters);
                    if value != self.values[reader] {
                        rise += self.set(reader, value);
                    }
                }
            }
        }
        rise
    }

    /// For a rule that stands for a whole constraint. Says how much the cost rose.
    fn check_again(&mut self, rule: usize) -> f32 {
        let Demand::Holds(id) = self.rules[rule].demand else { return 0.0 };
        self.work += 500 + 100 * self.terms[rule].len() as u64;
        let is_broken = !self.problem.constraints[id].holds(&self.values);
        self.rules[rule].move_to(is_broken.into(), &mut self.counters)
    }

    /// What a variable's definition comes to, moved within the bounds of its domain, and how far it strays
    /// from that domain.
    fn defined_value(&self, var: Var) -> (i64, i64) {
        let Variable { domain, definition } = &self.problem.vars[var];
        let wanted = definition.as_ref().map_or(0, |definition| definition.value(&self.values));
        let value = wanted.clamp(domain.min(), domain.max());
        let is_in_gap = !domain.contains(value);
        let stray = if is_in_gap { 1 } else { wanted.saturating_sub(value).clamp(-LIMIT, LIMIT) };
        (value, stray)
    }
}

impl Rule {
    /// How much the sum must rise to keep the rule, where that is plain.
    pub fn shortfall(&self) -> Option<i64> {
        match self.demand {
            Demand::Between { low, high } => Some(self.sum.max(low).min(high) - self.sum),
            _ => None,
        }
    }

    /// Gives the rule a new sum, and says how much the cost rose.
    #[inline]
    fn move_to(&mut self, sum: i64, counters: &mut [Counter]) -> f32 {
        let old = std::mem::replace(&mut self.sum, sum);
        let rise = match &self.demand {
            &Demand::Between { low, high } => {
                let distance = |sum: i64| low.wrapping_sub(sum).max(sum.wrapping_sub(high)).max(0);
                distance(sum).wrapping_sub(distance(old))
            }
            Demand::Among(set) => i64::from(set.contains(old)) - i64::from(set.contains(sum)),
            Demand::Holds(_) => sum - old,
            Demand::Alone => {
                let left = &mut counters[old as usize];
                left.members -= 1;
                let saved = if left.members > 0 { left.weight } else { 0.0 };
                let joined = &mut counters[sum as usize];
                joined.members += 1;
                return if joined.members > 1 { joined.weight - saved } else { -saved };
            }
        };
        self.weight * rise as f32
    }
}
