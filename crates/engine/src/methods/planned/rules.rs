//! A problem's constraints, sorted by how a plan enforces them. Nothing here depends on the order.

use super::space::Space;
use crate::Techniques;
use crate::presolve::echelon::Echelon;
use crate::presolve::implied;
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var, Variable};
use std::ops::RangeInclusive;

pub const MOST_VARS: usize = 4000;
/// Of forms that must differ and have no space, so that each pair is a rule.
const MOST_PAIRS: usize = 2000;
const MOST_COPIES: u32 = 64;
/// A variable with too many values for a mask is branched on digit by digit, in this base.
pub const DIGIT: i64 = 32;
const MOST_HIGH_DIGITS: u32 = 3;

/// Forms that draw from one stock of values.
pub struct Group {
    pub space: Space,
    /// `layers[k]` has the values with more than `k` copies.
    pub layers: Vec<u128>,
    /// For forms that must differ, in a dense space: the places that two of them can reach.
    pub contested: Option<RangeInclusive<i64>>,
}

impl Group {
    /// How many values it has, with all their copies.
    pub fn stock(&self) -> u32 {
        self.layers.iter().map(|layer| layer.count_ones()).sum()
    }
}

pub enum Rule {
    /// Elimination enforces the equations; they are kept for their bounds and their short forms.
    Sum { form: Linear, allowed: ValueSet },
    /// The form takes a value from the stock of the group of this number.
    Draw { group: usize, form: Linear },
    /// The problem's constraint of this number.
    Other(usize),
}

impl Rule {
    pub fn is_equation(&self) -> bool {
        matches!(self, Self::Sum { allowed, .. } if allowed.single().is_some())
    }
}

pub struct Rules {
    pub problem: Problem,
    pub echelon: Echelon,
    pub groups: Vec<Group>,
    pub rules: Vec<Rule>,
    /// For each rule its variables, and for each variable its rules and the variables defined from it.
    pub scopes: Vec<Vec<Var>>,
    pub rules_of: Vec<Vec<usize>>,
    pub users: Vec<Vec<Var>>,
    /// The first group that holds each variable as it is.
    pub home: Vec<Option<usize>>,
    /// `None` for a variable that cannot be branched on.
    pub spaces: Vec<Option<Space>>,
    /// How many digits are chosen before the one that the variable's space is for.
    pub high_digits: Vec<u32>,
}

impl Rules {
    /// `None` if the problem is beyond a plan.
    pub fn new(problem: &Problem, techniques: &Techniques) -> Option<Self> {
        if problem.infeasible || problem.vars.len() > MOST_VARS {
            return None;
        }
        let echelon = Echelon::of(problem.equations().chain(implied::sums(problem, techniques)));
        if echelon.is_contradictory() || !echelon.is_complete() {
            return None;
        }
        let Sorted { groups, rules } = Sorted::of(problem)?;

        let scope = |rule: &Rule| match rule {
            Rule::Sum { form, .. } | Rule::Draw { form, .. } => form.vars().collect(),
            Rule::Other(constraint) => problem.constraints[*constraint].vars(),
        };
        let scopes: Vec<Vec<Var>> = rules.iter().map(scope).collect();
        let mut rules_of = vec![Vec::new(); problem.vars.len()];
        for (rule, scope) in scopes.iter().enumerate() {
            for &var in scope {
                rules_of[var].push(rule);
            }
        }
        let mut users = vec![Vec::new(); problem.vars.len()];
        for (var, variable) in problem.vars.iter().enumerate() {
            for operand in variable.definition.iter().flat_map(Definition::vars) {
                users[operand].push(var);
            }
        }
        let mut home = vec![None; problem.vars.len()];
        for rule in &rules {
            if let Rule::Draw { group, form } = rule
                && let Some(var) = form.as_var()
            {
                home[var].get_or_insert(*group);
            }
        }

        let space = |var: Var| match home[var] {
            _ if problem.vars[var].definition.is_some() => None,
            Some(group) => Some(groups[group].space.clone()),
            None => Space::of(problem.domain(var)),
        };
        let mut spaces: Vec<Option<Space>> = (0..problem.vars.len()).map(space).collect();
        let mut high_digits = vec![0; problem.vars.len()];
        for var in problem.open_vars() {
            let digits = (problem.domain(var).max() - problem.domain(var).min()).ilog(DIGIT);
            if spaces[var].is_none() && digits <= MOST_HIGH_DIGITS {
                spaces[var] = Some(Space::Dense { low: 0, bits: DIGIT as u32 });
                high_digits[var] = digits;
            }
        }
        Some(Self {
            problem: problem.clone(),
            echelon,
            groups,
            rules,
            scopes,
            rules_of,
            users,
            home,
            spaces,
            high_digits,
        })
    }

    /// For each variable, how many its definition reads; `u32::MAX` if it has none.
    pub fn operand_counts(&self) -> Vec<u32> {
        let count = |variable: &Variable| match &variable.definition {
            Some(definition) => definition.vars().len() as u32,
            None => u32::MAX,
        };
        self.problem.vars.iter().map(count).collect()
    }

    /// The standard deviation of a form whose variables are uniform and independent.
    pub fn deviation(&self, form: &Linear) -> f64 {
        let variance = |&(var, factor): &(Var, i64)| {
            let domain = self.problem.domain(var);
            let width = (domain.max() - domain.min() + 1) as f64;
            (factor as f64).powi(2) * (width.powi(2) - 1.0) / 12.0
        };
        form.terms.iter().map(variance).sum::<f64>().sqrt()
    }

    /// Bounds on a form, tighter where it adds up cells that must all differ.
    pub fn distinct_bounds(&self, form: &Linear) -> (i64, i64) {
        let (low, high) = self.problem.bounds(form);
        if !self.adds_different_cells(form) {
            return (low, high);
        }
        let cells: Vec<Var> = form.vars().collect();
        let values: Vec<i64> = self.problem.union_of_domains(&cells).values().collect();
        let Some(spare) = values.len().checked_sub(cells.len()) else { return (low, high) };
        let total = |values: &[i64]| {
            let sum: i128 = values.iter().map(|&value| i128::from(value)).sum();
            (sum + i128::from(form.constant)).clamp(low.into(), high.into()) as i64
        };
        (total(&values[..cells.len()]), total(&values[spare..]))
    }

    /// Whether the form is a plain sum of cells of one group without repeats.
    fn adds_different_cells(&self, form: &Linear) -> bool {
        let Some(group) = form.vars().next().and_then(|first| self.home[first]) else { return false };
        self.groups[group].layers.len() == 1
            && form.terms.iter().all(|&(var, factor)| self.home[var] == Some(group) && factor == 1)
    }

    /// Whether a variable is a constant from the start.
    pub fn is_fixed(&self, var: Var) -> bool {
        self.problem.vars[var].definition.is_none() && self.problem.domain(var).single().is_some()
    }
}

/// The places from the second lowest of the forms' least values to the second highest of their greatest.
fn contested(problem: &Problem, forms: &[Linear], space: &Space) -> Option<RangeInclusive<i64>> {
    let Space::Dense { low, bits } = *space else { return None };
    let (mut lows, mut highs): (Vec<i64>, Vec<i64>) = forms.iter().map(|form| problem.bounds(form)).unzip();
    lows.sort_unstable();
    highs.sort_unstable_by(|a, b| b.cmp(a));
    Some((lows.get(1)? - low).max(0)..=(highs.get(1)? - low).min(i64::from(bits) - 1))
}

#[derive(Default)]
struct Sorted {
    groups: Vec<Group>,
    rules: Vec<Rule>,
}

/// Here `None` means that a constraint is beyond a plan.
impl Sorted {
    fn of(problem: &Problem) -> Option<Self> {
        let mut sorted = Self::default();
        for (at, constraint) in problem.constraints.iter().enumerate() {
            match constraint {
                Constraint::Linear { form, allowed } => {
                    sorted.rules.push(Rule::Sum { form: form.clone(), allowed: allowed.clone() });
                }
                Constraint::Distinct(forms) => sorted.add_distinct(problem, forms)?,
                Constraint::Pool { vars, copies } => sorted.add_pool(vars, copies)?,
                _ => sorted.rules.push(Rule::Other(at)),
            }
        }
        Some(sorted)
    }

    fn add_group(&mut self, group: Group, members: impl Iterator<Item = Linear>) {
        self.rules.extend(members.map(|form| Rule::Draw { group: self.groups.len(), form }));
        self.groups.push(group);
    }

    fn add_pool(&mut self, vars: &[Var], copies: &[(i64, u32)]) -> Option<()> {
        let space = Space::of(&copies.iter().map(|&(value, _)| value).collect())?;
        let most_copies = copies.iter().map(|&(_, count)| count.min(vars.len() as u32)).max()?;
        if most_copies > MOST_COPIES {
            return None;
        }
        let mut layers = vec![0; most_copies.max(1) as usize];
        for &(value, count) in copies {
            for layer in layers.iter_mut().take(count as usize) {
                *layer |= space.bit(value);
            }
        }
        self.add_group(Group { layers, space, contested: None }, vars.iter().map(|&var| Linear::var(var)));
        Some(())
    }

    /// As a group if the forms' values have a space that is worth it, or else pair by pair.
    fn add_distinct(&mut self, problem: &Problem, forms: &[Linear]) -> Option<()> {
        let values = problem.reachable(forms);
        let pairs = forms.len().pow(2) / 2;
        let are_plain = forms.iter().all(|form| form.terms.len() <= 1);
        if let Some(space) = Space::of(&values)
            && (are_plain || space.bits() <= 64 || pairs > 100)
        {
            let layers = vec![space.mask(&values, 0)];
            let contested = contested(problem, forms, &space);
            self.add_group(Group { space, layers, contested }, forms.iter().cloned());
            return Some(());
        }

        if pairs > MOST_PAIRS {
            return None;
        }
        for (at, one) in forms.iter().enumerate() {
            for other in &forms[..at] {
                let form = one.minus(other);
                let (low, high) = problem.bounds(&form);
                // The extra ends keep this from ever looking like an equation, which elimination has not seen.
                let allowed = ValueSet::only(0).complement(low.min(0) - 1, high.max(0) + 1);
                self.rules.push(Rule::Sum { form, allowed });
            }
        }
        Some(())
    }
}
