//! Cells that never make two solutions differ, and objectives in turn.

use crate::harness::{Audit, LOW, Trial, Verdict, agree, varied};
use loshu_engine::sample::Sampler;
use loshu_engine::{Finder, Next, Settings, Solutions, count, possible_values, spelt_out, tally};
use loshu_model::{CellId, Choices, Expr, Goal, Int, Model};
use loshu_oracle::{Dice, Truth};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static SPELT_OUT: AtomicUsize = AtomicUsize::new(0);
static TOLD_APART: AtomicUsize = AtomicUsize::new(0);

fn two_settings(dice: &mut Dice) -> Vec<Settings> {
    vec![Settings { thresholds: LOW, ..Settings::default() }, varied(&Settings::default(), dice)]
}

/// Hides the puzzle's last cells, and asks every question of what is left.
fn check_hidden(trial: Trial) -> Verdict {
    let Trial { settings, control, .. } = trial;
    let shown = trial.model.shown().saturating_sub(1 + settings.seed as usize % 3).max(1);
    let helpers = trial.model.cells.len() - shown;
    let mut model = Model { helpers, choices: Choices::Free(None), up_to: None, ..trial.model.clone() };
    let first_cell = model.exprs.add(Expr::Cell(CellId(0)));
    let different: BTreeSet<&[Int]> = trial.truth.solutions().iter().map(|it| &it[..shown]).collect();
    let expected: Vec<Vec<Int>> = different.into_iter().map(Vec::from).collect();
    let shown_of = |filling: &Vec<Int>| filling[..shown].to_vec();

    let exact = spelt_out(&model);
    if let Choices::None = exact.choices {
        // The oracle itself demands one filling for each solution.
        if let Some(truth) = Truth::of(&exact, 20_000) {
            agree("spelt out", &truth.solutions().iter().map(shown_of).collect(), &expected)?;
            SPELT_OUT.fetch_add(usize::from(expected.len() < trial.truth.solutions().len()), Relaxed);
        }
    } else {
        TOLD_APART.fetch_add(1, Relaxed);
    }

    let counted = count(&model, settings, control);
    agree("count", (counted.exact, counted.total), (true, expected.len().into()))?;
    let tallied: Int =
        tally(&model, first_cell, settings, control).counts.iter().map(|(_, count)| count).sum();
    agree("tally", tallied, expected.len().into())?;
    let values = possible_values(&model, settings, control).cells;
    agree("values", values[0].values().collect(), trial.truth.possible_values(0))?;

    let mut listed = Vec::new();
    let mut solutions = Solutions::new(&model, settings, true);
    while let Next::Solution(filling) = solutions.next(control) {
        listed.push(shown_of(&filling));
    }
    agree("list", &listed, &expected)?;

    let found = Finder::new(&model, settings).find(&[], 2, control);
    let different: BTreeSet<Vec<Int>> = found.solutions.iter().map(shown_of).collect();
    agree("found", (found.settled, different.len()), (true, expected.len().min(2)))?;
    agree("no solution", found.solutions.iter().find(|it| trial.truth.class_of(it).is_none()), None)?;
    let mut sampler = Sampler::new(&model, settings, control).map_err(|_| "stopped")?;
    if let Next::Solution(sample) = sampler.next(control) {
        agree("the sample is a solution", expected.contains(&shown_of(&sample)), true)?;
    }
    Ok(counted.stats)
}

#[test]
fn hidden_cells_never_make_solutions_differ() {
    Audit { settings: &two_settings, ..Audit::of(check_hidden, 4) }.run();
    assert!(SPELT_OUT.load(Relaxed) > 0, "no choice was spelt out");
    assert!(TOLD_APART.load(Relaxed) > 0, "every choice was spelt out");
}

/// The objective comes between two cells, which leave it ties to break and to be broken.
fn check_turns(trial: Trial) -> Verdict {
    let objective = trial.model.objective.expect("the puzzle has an objective");
    let mut model = trial.model.clone();
    let [first, last] = [0, model.shown() - 1].map(|cell| model.exprs.add(Expr::Cell(CellId(cell as u32))));
    model.turns = vec![first, objective.value, last];
    // `None`, for an undefined item, is less than any other merit.
    let merit = |filling: &Vec<Int>| {
        let items = model.turns.iter().map(|&item| Truth::value(&model, item, filling));
        let signed = items.map(|item| item.map(|it| if objective.goal == Goal::Maximize { it } else { -it }));
        signed.collect::<Option<Vec<_>>>()
    };
    let best = Finder::new(&model, trial.settings).best(&[], trial.control);
    agree("proved", best.proved, true)?;
    trial.representatives(best.solution.as_slice())?;
    agree("the best", best.solution.as_ref().map(merit), trial.truth.solutions().iter().map(merit).max())?;
    Ok(best.stats)
}

#[test]
fn objectives_go_in_turn() {
    Audit { settings: &two_settings, with_objective: true, ..Audit::of(check_turns, 4) }.run();
}
