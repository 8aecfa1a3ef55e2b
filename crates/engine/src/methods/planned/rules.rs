//! A problem's constraints, sorted by how a plan enforces them. Nothing here depends on the order.

use super::space::Space;
use crate::Techniques;
use crate::presolve::echelon::Echelon;
use crate::presolve::implied;
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use std::ops::RangeInclusive;

pub const MOST_VARS: usize = 4000;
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

pub enum Rule {
    /// Elimination enforces the equations; they are kept for their bounds and their short forms.
    Sum {
        form: Linear,
        allowed: ValueSet,
    },
    Draw {
        group: usize,
        form: Linear,
    },
    /// The problem's constraint of this number.
    Other(usize),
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
        let (mut groups, mut rules) = (Vec::new(), Vec::new());
        for (at, constraint) in problem.constraints.iter().enumerate() {
            match constraint {
                Constraint::Linear { form, allowed } => {
                    rules.push(Rule::Sum { form: form.clone(), allowed: allowed.clone() })
                }
                Constraint::Distinct(forms) => add_distinct(problem, forms, &mut groups, &mut rules)?,
                Constraint::Pool { vars, copies } => {
                    let space = Space::of(&copies.iter().map(|entry| entry.0).collect())?;
                    let most = copies
                        .iter()
                        .map(|entry| entry.1.min(vars.len() as u32))
                        .max()
                        .filter(|&most| most <= MOST_COPIES)?;
                    let layer = |k| {
                        copies
                            .iter()
                            .filter(|entry| entry.1 > k)
                            .fold(0, |mask, entry| mask | space.bit(entry.0))
                    };
                    rules.extend(
                        vars.iter().map(|&var| Rule::Draw { group: groups.len(), form: Linear::var(var) }),
                    );
                    groups.push(Group {
                        layers: (0..most.max(1)).map(layer).collect(),
                        space,
                        contested: None,
                    });
                }
                _ => rules.push(Rule::Other(at)),
            }
        }
        let vars = problem.vars.len();
        let (mut rules_of, mut users, mut home) =
            (vec![Vec::new(); vars], vec![Vec::new(); vars], vec![None; vars]);
        let mut scopes = Vec::new();
        for (at, rule) in rules.iter().enumerate() {
            scopes.push(match rule {
                Rule::Sum { form, .. } | Rule::Draw { form, .. } => form.vars().collect(),
                Rule::Other(constraint) => problem.constraints[*constraint].vars(),
            });
            scopes[at].iter().for_each(|&var: &Var| rules_of[var].push(at));
            if let Rule::Draw { group, form } = rule
                && let Some(var) = form.as_var()
            {
                home[var].get_or_insert(*group);
            }
        }
        for (var, variable) in problem.vars.iter().enumerate() {
            variable.definition.iter().flat_map(|it| it.vars()).for_each(|operand| users[operand].push(var));
        }
        let space = |var: Var| match home[var] {
            _ if problem.vars[var].definition.is_some() => None,
            Some(group) => Some(groups[group].space.clone()),
            None => Space::of(problem.domain(var)),
        };
        let (mut spaces, mut high_digits): (Vec<_>, _) = ((0..vars).map(space).collect(), vec![0; vars]);
        for var in problem.open_vars() {
            let digits = (problem.domain(var).max() - problem.domain(var).min()).ilog(DIGIT);
            if spaces[var].is_none() && digits <= MOST_HIGH_DIGITS {
                (spaces[var], high_digits[var]) = (Some(Space::Dense { low: 0, bits: DIGIT as u32 }), digits);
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

    /// The standard deviation of a form whose variables are uniform and independent.
    pub fn deviation(&self, form: &Linear) -> f64 {
        let width = |var| (self.problem.domain(var).max() - self.problem.domain(var).min() + 1) as f64;
        form.terms
            .iter()
            .map(|&(var, factor)| (factor as f64).powi(2) * (width(var).powi(2) - 1.0) / 12.0)
            .sum::<f64>()
            .sqrt()
    }

    /// Bounds on a form, tighter where it adds up cells that must all differ.
    pub fn distinct_bounds(&self, form: &Linear) -> (i64, i64) {
        let (low, high) = self.problem.bounds(form);
        let home = form
            .terms
            .first()
            .and_then(|&(var, _)| self.home[var])
            .filter(|&group| self.groups[group].layers.len() == 1);
        if home.is_none() || form.terms.iter().any(|&(var, factor)| self.home[var] != home || factor != 1) {
            return (low, high);
        }
        let values = self.problem.union_of_domains(&form.vars().collect::<Vec<_>>());
        let (values, cells): (Vec<i128>, _) = (values.values().map(i128::from).collect(), form.terms.len());
        let sum = |values: &mut dyn Iterator<Item = &i128>| {
            (values.take(cells).sum::<i128>() + i128::from(form.constant)).clamp(low.into(), high.into())
                as i64
        };
        if values.len() < cells {
            (low, high)
        } else {
            (sum(&mut values.iter()), sum(&mut values.iter().rev()))
        }
    }

    /// Whether a variable is a constant from the start.
    pub fn is_fixed(&self, var: Var) -> bool {
        self.problem.vars[var].definition.is_none() && self.problem.domain(var).single().is_some()
    }
}

fn contested(problem: &Problem, forms: &[Linear], space: &Space) -> Option<RangeInclusive<i64>> {
    let Space::Dense { low, bits } = *space else { return None };
    let (mut lows, mut highs): (Vec<i64>, Vec<i64>) = forms.iter().map(|form| problem.bounds(form)).unzip();
    lows.sort_unstable();
    highs.sort_unstable_by(|a, b| b.cmp(a));
    Some((lows.get(1)? - low).max(0)..=(highs.get(1)? - low).min(i64::from(bits) - 1))
}

fn add_distinct(
    problem: &Problem,
    forms: &[Linear],
    groups: &mut Vec<Group>,
    rules: &mut Vec<Rule>,
) -> Option<()> {
    let values = problem.reachable(forms);
    let pairs = forms.len().pow(2) / 2;
    let plain = forms.iter().all(|form| form.terms.len() <= 1);
    match Space::of(&values).filter(|space| plain || space.bits() <= 64 || pairs > 100) {
        Some(space) => {
            rules.extend(forms.iter().map(|form| Rule::Draw { group: groups.len(), form: form.clone() }));
            groups.push(Group {
                layers: vec![space.mask(&values, 0)],
                contested: contested(problem, forms, &space),
                space,
            });
        }
        None if pairs > MOST_PAIRS => return None,
        None => {
            for form in forms.iter().enumerate().flat_map(|(at, a)| forms[..at].iter().map(|b| a.minus(b))) {
                let (low, high) = problem.bounds(&form);
                // The extra ends keep this from ever looking like an equation, which elimination has not seen.
                rules.push(Rule::Sum {
                    form,
                    allowed: ValueSet::only(0).complement(low.min(0) - 1, high.max(0) + 1),
                });
            }
        }
    }
    Some(())
}
