//! The values that an expression, or each cell, takes.

use crate::harness::{Audit, Trial, Verdict, agree, demand_feature};
use loshu_engine::{Control, Feature, Settings, possible_values, tally};
use loshu_model::{Int, Rational};
use loshu_oracle::{Truth, parse};
use std::collections::BTreeMap;

/// Tallies the objective. If `may_stop`, an answer that is not exact need only be a lower bound.
pub fn check_tally(trial: Trial, may_stop: bool) -> Verdict {
    let expr = trial.model.objective.expect("the puzzle has an objective").value;
    let mut expected: BTreeMap<Option<Rational>, Int> = [(None, Int::ZERO)].into();
    for solution in trial.truth.solutions() {
        *expected.entry(Truth::value(trial.model, expr, solution)).or_default() += 1;
    }
    let answer = tally(trial.model, expr, trial.settings, trial.control);
    let defined = answer.counts.into_iter().map(|(value, count)| (Some(value), count));
    let found: Vec<_> = std::iter::once((None, answer.undefined)).chain(defined).collect();
    if may_stop && !answer.exact {
        let too_high = found.iter().find(|(value, count)| Some(count) > expected.get(value));
        agree("a lower bound above the truth", too_high, None)?;
    } else {
        agree("exact", answer.exact, true)?;
        agree("tally", found, expected.into_iter().collect())?;
    }
    Ok(answer.stats)
}

/// If `may_stop`, an answer that is not exact may lack some values.
pub fn check_possible_values(trial: Trial, may_stop: bool) -> Verdict {
    let answer = possible_values(trial.model, trial.settings, trial.control);
    agree("exact", answer.exact || may_stop, true)?;
    agree("cells", answer.cells.len(), trial.model.shown())?;
    for (cell, domain) in answer.cells.iter().enumerate() {
        let mut expected = trial.truth.possible_values(cell);
        expected.retain(|value| answer.exact || domain.contains(value));
        agree(&format!("cell {cell}"), domain.values().collect(), expected)?;
    }
    Ok(answer.stats)
}

#[test]
fn tallies_are_the_oracles() {
    Audit { with_objective: true, ..Audit::of(|trial| check_tally(trial, false), 2) }.run();
}

#[test]
fn possible_values_are_the_oracles() {
    let stats = Audit::of(|trial| check_possible_values(trial, false), 2).run();
    demand_feature(Feature::PlannedAgain, &stats, 3);
}

#[test]
fn values_that_do_not_fit_in_memory_stop_the_question() {
    let model = parse("free a, b in 1..300000; (a - b) mod 1000 = 0; minimize a * 1000000 + b");
    let settings = Settings { memory: 1_000_000, ..Default::default() };
    let tally = tally(&model, model.objective.unwrap().value, &settings, Control::NONE);
    let possible = possible_values(&model, &settings, Control::NONE);
    for (exact, stats) in [(tally.exact, tally.stats), (possible.exact, possible.stats)] {
        assert!(!exact && stats.features.contains(&Feature::ShortOfMemory));
    }
}
