//! The first few solutions, and the best one.

use crate::harness::{Audit, Trial, Verdict, agree, racing_settings};
use loshu_engine::{Finder, Stats};
use loshu_model::{CellId, Given, Goal, Int};
use loshu_oracle::{Dice, Truth};

/// No givens, then a few from a solution, then a few that are likely to clash.
fn batch(trial: Trial, dice: &mut Dice) -> Vec<Vec<Given>> {
    let cells: Vec<usize> = (0..trial.model.shown()).collect();
    let solutions = trial.truth.solutions();
    let mut batch = vec![Vec::new()];
    for most_off in [0, 1, 0] {
        let filling = if solutions.is_empty() { vec![Int::ONE; cells.len()] } else { dice.pick(solutions) };
        let mut givens = Vec::new();
        for cell in dice.some(&cells, 1..=3) {
            let value = &filling[cell] + dice.number(-most_off..=most_off);
            givens.push(Given { cell: CellId(cell as u32), value });
        }
        batch.push(givens);
    }
    batch
}

fn fits(givens: &[Given], filling: &[Int]) -> bool {
    givens.iter().all(|given| filling[given.cell.index()] == given.value)
}

/// Puts a batch to one finder. If `may_stop`, an answer that is not settled may lack solutions.
pub fn check_find(trial: Trial, may_stop: bool) -> Verdict {
    let mut finder = Finder::new(trial.model, trial.settings);
    let dice = &mut Dice::new(trial.settings.seed);
    let mut stats = Stats::default();
    for givens in batch(trial, dice) {
        let wanted = dice.pick(&[1, 2, 2, 5]);
        let fitting = trial.truth.solutions().iter().filter(|solution| fits(&givens, solution));
        let mut classes: Vec<_> = fitting
            .map(|one| if trial.in_classes() { trial.truth.class_of(one) } else { Some(one) })
            .collect();
        classes.sort();
        classes.dedup();
        let found = finder.find(&givens, wanted, trial.control);
        let asked = format!("{wanted} wanted with {givens:?}");
        trial.representatives(&found.solutions).map_err(|fault| format!("{asked}: {fault}"))?;
        agree(&asked, found.solutions.iter().find(|solution| !fits(&givens, solution)), None)?;
        agree("settled", found.settled || may_stop, true)?;
        if found.settled {
            agree(&asked, found.solutions.len(), classes.len().min(wanted))?;
        }
        stats.absorb(&found.stats);
    }
    Ok(stats)
}

/// If `may_stop`, an answer that is not proved need not be the best.
pub fn check_best(trial: Trial, may_stop: bool) -> Verdict {
    let objective = trial.model.objective.expect("the puzzle has an objective");
    // `None`, for an undefined value, is less than any other merit.
    let merit = |filling: &Vec<Int>| {
        let value = Truth::value(trial.model, objective.value, filling);
        value.map(|value| if objective.goal == Goal::Maximize { value } else { -value })
    };
    let merits: Vec<_> = trial.truth.solutions().iter().map(|solution| (solution, merit(solution))).collect();
    let mut finder = Finder::new(trial.model, trial.settings);
    let mut stats = Stats::default();
    for givens in batch(trial, &mut Dice::new(trial.settings.seed)) {
        let best = finder.best(&givens, trial.control);
        let asked = format!("the best with {givens:?}");
        trial.representatives(best.solution.as_slice())?;
        agree(&asked, best.solution.iter().find(|solution| !fits(&givens, solution)), None)?;
        agree("proved", best.proved || may_stop, true)?;
        if best.proved {
            let fitting = merits.iter().filter(|(solution, _)| fits(&givens, solution));
            agree(&asked, best.solution.as_ref().map(merit).as_ref(), fitting.map(|(_, merit)| merit).max())?;
        }
        stats.absorb(&best.stats);
    }
    Ok(stats)
}

#[test]
fn a_finder_finds_as_many_as_are_wanted_or_all_there_are() {
    Audit { settings: &racing_settings, ..Audit::of(|trial| check_find(trial, false), 2) }.run();
}

#[test]
fn the_best_solution_is_the_oracles() {
    Audit {
        settings: &racing_settings,
        with_objective: true,
        ..Audit::of(|trial| check_best(trial, false), 2)
    }
    .run();
}
