//! Counts, in all and in classes.

use crate::harness::{Audit, Trial, Verdict, agree, some_settings};
use loshu_engine::count;
use loshu_model::Int;
use loshu_oracle::{Dice, shuffled};

pub fn counts(trial: Trial) -> Verdict {
    let answer = count(trial.model, trial.settings, trial.control);
    agree("exact", answer.exact, true)?;
    agree("total", answer.total, trial.truth.solutions().len().into())?;
    agree("classes", answer.classes, trial.classes().map(Int::from))?;
    Ok(answer.stats)
}

#[test]
fn counts_are_the_oracles() {
    Audit::of(counts, 1).run();
    Audit { settings: &some_settings, ..Audit::of(counts, 4) }.run();
}

#[test]
fn shuffling_rules_and_cells_changes_no_count() {
    let counts_shuffled = |trial: Trial| {
        counts(Trial { model: &shuffled(trial.model, &mut Dice::new(trial.settings.seed)), ..trial })
    };
    Audit { settings: &some_settings, ..Audit::of(counts_shuffled, 2) }.run();
}
