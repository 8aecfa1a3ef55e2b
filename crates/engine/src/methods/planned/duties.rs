//! What one level of a plan must enforce.

use super::deduce::{Event, Knowledge, Level};
use super::masks::Line;
use super::rules::{Rule, Rules};
use crate::problem::{Linear, ValueSet, Var};

/// A bound on a partial sum pays for its test if it is within this many deviations of the mean.
const USEFUL_DEVIATIONS: f64 = 1.5;

/// The compiler strikes off what a mask takes care of, and tests the rest on each candidate.
#[derive(Default)]
pub struct Duties {
    /// The level's variables that are linear in its branch, which itself comes first.
    pub lines: Vec<(Var, Line)>,
    /// The level's variables whose domain needs no test.
    pub in_domain: Vec<Var>,
    pub sums: Vec<Sum>,
    pub draws: Vec<Draw>,
    /// The problem's constraints of these numbers.
    pub others: Vec<usize>,
}

pub struct Sum {
    pub form: Linear,
    pub allowed: ValueSet,
}

/// The form takes a value from the stock of a group.
pub struct Draw {
    pub group: usize,
    pub form: Linear,
    /// Whether a mask saw to it that the value was in stock before this level.
    pub is_masked: bool,
}

impl Duties {
    /// `knowledge` is that just after the level.
    pub fn of(level: &Level, rules: &Rules, knowledge: &Knowledge) -> Self {
        let mut duties = Self::default();
        for event in &level.events {
            if let Event::Zero(form) = event {
                duties.sums.push(Sum { form: form.clone(), allowed: ValueSet::only(0) });
            }
        }
        for &number in &level.touched {
            let rule = &rules.rules[number];
            if knowledge.missing[number] > 0 {
                if let Rule::Sum { form, allowed } = rule {
                    duties.sums.extend(partial_sum(form, allowed, rules, knowledge));
                }
                continue;
            }
            match rule {
                // Elimination has seen to it.
                Rule::Sum { .. } if rule.is_equation() => {}
                Rule::Sum { form, allowed } => {
                    duties.sums.push(Sum { form: form.clone(), allowed: allowed.clone() });
                }
                Rule::Draw { group, form } => {
                    duties.draws.push(Draw { group: *group, form: form.clone(), is_masked: false });
                }
                Rule::Other(constraint) => duties.others.push(*constraint),
            }
        }
        duties
    }

    pub fn line_of(&self, var: Var) -> Option<Line> {
        self.lines.iter().find(|&&(own, _)| own == var).map(|&(_, line)| line)
    }
}

/// The range in which the known part of a sum must lie for the rest to make up the difference.
/// `None` if that would seldom prune.
fn partial_sum(form: &Linear, allowed: &ValueSet, rules: &Rules, knowledge: &Knowledge) -> Option<Sum> {
    let (known, unknown) = form.terms.iter().partition(|&&(var, _)| knowledge.known[var]);
    let known = Linear { terms: known, constant: form.constant };
    let (rest_low, rest_high) = rules.distinct_bounds(&Linear { terms: unknown, constant: 0 });
    let low = allowed.min() - rest_high;
    let high = allowed.max() - rest_low;

    let (least, greatest) = rules.problem.bounds(&known);
    let mean = (least as f64 + greatest as f64) / 2.0;
    let useful_room = USEFUL_DEVIATIONS * rules.deviation(&known);
    let cuts_below = low > least && mean - (low as f64) < useful_room;
    let cuts_above = high < greatest && high as f64 - mean < useful_room;
    if cuts_below || cuts_above {
        Some(Sum { form: known, allowed: ValueSet::range(low, high) })
    } else {
        None
    }
}
