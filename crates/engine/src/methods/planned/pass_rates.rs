//! How often each rule holds on random values. These only rank orders, so floating point is safe here.

use super::rules::{Rule, Rules};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Constraint, Linear, Problem};
use fastrand::Rng;

const TRIALS: usize = 48;

/// Natural logarithms of chances.
pub struct PassRates {
    /// For each rule, that it holds.
    pub ln_of_rules: Vec<f64>,
    /// For each defined variable, that its definition stays in its domain.
    pub ln_of_definitions: Vec<f64>,
}

impl PassRates {
    pub fn new(rules: &Rules) -> Self {
        let problem = &rules.problem;
        let mut rng = Rng::with_seed(0);
        let mut values = vec![0; problem.vars.len()];
        // Half a pass to start with keeps every chance above zero.
        let mut rule_passes = vec![0.5; rules.rules.len()];
        let mut definition_passes = vec![0.5; problem.vars.len()];
        for _ in 0..TRIALS {
            for (var, variable) in problem.vars.iter().enumerate() {
                let domain = &variable.domain;
                match variable.definition.as_ref().map(|definition| definition.value(&values)) {
                    Some(value) if domain.contains(value) => {
                        definition_passes[var] += 1.0;
                        values[var] = value;
                    }
                    _ => values[var] = domain.nth(rng.u64(0..domain.size())),
                }
            }
            for (rule, passes) in rules.rules.iter().zip(&mut rule_passes) {
                if passes_trial(rule, &values, problem) {
                    *passes += 1.0;
                }
            }
        }

        let ln_sampled = |passes: f64| (passes / (TRIALS as f64 + 0.5)).log_e();
        let ln_of_rule = |(rule, passes)| ln_by_formula(rule, rules).unwrap_or_else(|| ln_sampled(passes));
        Self {
            ln_of_rules: rules.rules.iter().zip(rule_passes).map(ln_of_rule).collect(),
            ln_of_definitions: definition_passes.into_iter().map(ln_sampled).collect(),
        }
    }
}

/// Tables and draws are not tried: their chances are known otherwise.
fn passes_trial(rule: &Rule, values: &[i64], problem: &Problem) -> bool {
    match rule {
        Rule::Sum { form, allowed } => allowed.contains(form.value(values)),
        Rule::Other(at) => match &problem.constraints[*at] {
            Constraint::Table { .. } => true,
            constraint => constraint.holds(values),
        },
        Rule::Draw { .. } => true,
    }
}

/// For equations and tables.
fn ln_by_formula(rule: &Rule, rules: &Rules) -> Option<f64> {
    let problem = &rules.problem;
    match rule {
        Rule::Sum { form, allowed } => Some(ln_is_zero(rules, &form.shifted(-allowed.single()?))),
        Rule::Other(at) => {
            let Constraint::Table { vars, rows } = &problem.constraints[*at] else { return None };
            let fillings: f64 = vars.iter().map(|&var| problem.domain(var).size() as f64).product();
            Some(((rows.len() / vars.len()).max(1) as f64 / fillings).log_e())
        }
        Rule::Draw { .. } => None,
    }
}

/// Equations hold too rarely to be sampled, so this takes their sums to be normally distributed.
fn ln_is_zero(rules: &Rules, form: &Linear) -> f64 {
    let (low, high) = rules.problem.bounds(form);
    let deviation = rules.deviation(form).max(0.5);
    let off_centre = (low as f64 + high as f64) / 2.0 / deviation;
    -(2.5 * deviation).log_e() - (off_centre * off_centre / 2.0).min(2.0)
}
