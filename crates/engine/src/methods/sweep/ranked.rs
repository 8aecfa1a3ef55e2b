//! Numbers that are only compared: their ranks are swept cell by cell.

use super::cells;
use super::fields::State;
use super::legend::{CellStep, Legend, Trail};
use super::subsets::{binomial, nth_subset};
use super::transfer::{Recurrence, Transfer, Weight};
use crate::presolve::{Stop, presolve_until};
use crate::run::Settings;
use crate::run::work::Cost;
use crate::shapes::ranks::Ranks;
use loshu_model::Int;
use std::sync::Arc;

/// A sweep of no steps.
#[derive(Debug)]
struct Settled;

impl Transfer for Settled {
    type Scratch = ();

    fn successors<const W: usize>(
        &self,
        _: usize,
        _: State<W>,
        (): &mut (),
        _: &mut impl FnMut(State<W>, Weight),
    ) {
    }
}

pub fn prepare(mut ranks: Ranks, rival: Cost, settings: &Settings, stop: Stop) -> Vec<Recurrence> {
    presolve_until(&mut ranks.problem, &settings.techniques, stop);
    let choices_of_numbers = binomial(ranks.numbers.size(), ranks.ranked);
    if ranks.problem.infeasible || ranks.problem.open_vars().next().is_none() {
        let is_solved = ranks.problem.complete_and_check(&mut ranks.problem.least_values());
        let mut settled = Recurrence::new(Settled, 1, Vec::new());
        settled.worth = vec![if is_solved { choices_of_numbers } else { Int::ZERO }];
        return vec![settled];
    }

    let mut recurrences = cells::prepare(&ranks.problem, &ranks.cells, rival, settings, stop);
    let ranks = Arc::new(ranks);
    for recurrence in &mut recurrences {
        for worth in &mut recurrence.worth {
            *worth *= &choices_of_numbers;
        }
        if let Some(Legend::ByCell(steps)) = recurrence.legend.take() {
            let ranks = Arc::clone(&ranks);
            let decode = move |trail: &Trail, values: &mut [i64]| decode(&ranks, &steps, trail, values);
            recurrence.legend = Some(Legend::ByTrail(Box::new(decode)));
        }
    }
    recurrences
}

fn decode(ranks: &Ranks, steps: &[CellStep], trail: &Trail, values: &mut [i64]) {
    let mut ranked = ranks.problem.least_values();
    for (step, choice) in steps.iter().zip(&trail.choices) {
        ranked[step.cell] = step.least + i64::from(choice.label);
    }
    values.copy_from_slice(&ranked[..values.len()]);
    let (mut unused, _) =
        nth_subset(ranks.numbers.values().collect(), ranks.ranked as usize, trail.copy.into());
    for &cell in &ranks.cells {
        values[cell] = unused.remove(ranked[cell] as usize);
    }
}
