//! Holds splits to the oracle: each shard to its documented meaning, and their sum to the true count.

use crate::harness::{
    Audit, Trial, Verdict, agree, demand, demand_feature, forced, plain_and_varied, varied,
};
use crate::meaning;
use crate::stopping::stopping_at;
use loshu_engine::shard::{Advice, Key, Ledger, Split, Team, design, resume};
use loshu_engine::{Control, Feature, Method, Settings, Stats, Techniques, count};
use loshu_model::{Model, Rational};
use loshu_oracle::{Dice, Family, parse, seeds};
use std::sync::Mutex;

pub type Designed = (Split, Advice);

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    AtOnce,
    /// Stopped again and again, each time a little later.
    Interrupted,
}

pub struct Finished {
    pub ledger: Ledger,
    pub stats: Stats,
}

/// Counts a shard.
pub fn finish(
    model: &Model,
    (split, advice): &Designed,
    shard: u32,
    settings: &Settings,
    pace: Pace,
) -> Finished {
    let ledger = Mutex::<Ledger>::default();
    let mut stats = Stats::default();
    let mut patience = if pace == Pace::Interrupted { 1 } else { u64::MAX };
    while !split.is_complete(&ledger.lock().unwrap(), shard) {
        let progress = |share: f64| assert!((0.0..=1.0).contains(&share), "the progress is {share}");
        let ending = stopping_at(patience, |control| {
            resume(
                model,
                (split, advice),
                shard,
                &ledger,
                settings,
                Control { progress: &progress, ..control },
            )
        });
        stats.absorb(&ending.expect("the split fits").stats);
        assert!(split.owns(&ledger.lock().unwrap(), shard));
        patience = patience.saturating_add(1 + patience / 2);
    }
    Finished { ledger: ledger.into_inner().unwrap(), stats }
}

/// Counts every shard of a split that was designed with `designer`. Methods are reported only if it divides.
pub fn shards_add_up(trial: Trial, designer: &Settings, shards: u32, pace: Pace) -> Verdict {
    let designed =
        design(trial.model, Team::apart(shards), designer, trial.control).map_err(|_| "stopped")?;
    let (split, _) = &designed;
    let solutions = trial.truth.solutions();
    agree("fit", split.fits(trial.model), true)?;

    let mut total = Rational::ZERO;
    let mut correction = Rational::ZERO;
    let mut stats = Stats::default();
    for (shard, meant) in (1..).zip(meaning::subtotals(split, solutions)) {
        let Finished { ledger, stats: how } = finish(trial.model, &designed, shard, trial.settings, pace);
        agree(&format!("shard {shard} of {split:?}"), &ledger.total, &meant)?;
        total += ledger.total;
        correction += ledger.correction.unwrap_or_default();
        stats.absorb(&how);
    }

    let classes = split.classes.as_ref().map(|formula| &formula.per_solution * &total + correction);
    agree(&format!("total of {split:?}"), total, solutions.len().into())?;
    agree("classes", classes, trial.classes().map(Rational::from))?;
    Ok(if split.dealt > 0 { stats } else { Stats::default() })
}

#[test]
fn any_settings_can_count_the_usual_split() {
    let question = |trial: Trial| {
        shards_add_up(trial, &Settings { raw: trial.settings.raw, ..Settings::default() }, 3, Pace::AtOnce)
    };
    let settings = |dice: &mut Dice| {
        let method = dice.pick(&Method::ALL);
        vec![Settings::default(), varied(&forced(method), dice)]
    };
    let stats = Audit { settings: &settings, ..Audit::of(question, 2) }.run();
    demand_feature(Feature::DividedShard, &stats, 30);

    let families = [Family::Symmetric, Family::Figures, Family::Colourings, Family::Lines];
    let stats = Audit { families: &families, settings: &settings, ..Audit::of(question, 8) }.run();
    demand("symmetry was broken", &stats, 10, |how| how.symmetries.is_some());
}

#[test]
fn a_checkpoint_that_is_stopped_again_and_again_ends_with_the_count() {
    let settings = |dice: &mut Dice| vec![varied(&Settings::default(), dice)];
    Audit {
        settings: &settings,
        ..Audit::of(|trial| shards_add_up(trial, trial.settings, 1, Pace::Interrupted), 2)
    }
    .run();
}

#[test]
fn wide_cells_are_divided_by_a_plan() {
    let settings = |_: &mut Dice| vec![Settings::default(), forced(Method::Planned)];
    let question = |trial: Trial| shards_add_up(trial, trial.settings, 3, Pace::AtOnce);
    let stats = Audit { families: &[Family::Wide], settings: &settings, ..Audit::of(question, 8) }.run();
    demand("a plan counted units", &stats, 40, |how| how.methods == [Method::Planned]);
}

#[test]
fn every_method_survives_being_stopped_again_and_again() {
    let suited = [
        (Method::Planned, &Family::ALL[..]),
        (Method::Dynamic, &[Family::Symmetric, Family::Sums, Family::Parts, Family::Extremes, Family::Wide]),
        (Method::MemoByCell, &[Family::Neighbours, Family::Colourings]),
        (Method::MemoByValue, &[Family::Orders]),
        (Method::Join, &[Family::Equations]),
        (Method::Lines, &[Family::Lines]),
    ];
    for (method, families) in suited {
        let settings = |dice: &mut Dice| plain_and_varied(method, dice);
        let question = |trial: Trial| shards_add_up(trial, trial.settings, 2, Pace::Interrupted);
        let puzzles = if families == Family::ALL { 1 } else { 15 };
        let stats = Audit { families, settings: &settings, ..Audit::of(question, puzzles) }.run();
        demand(&format!("{method:?} counted units"), &stats, 10, |how| how.methods.contains(&method));
    }
}

/// These are beyond the oracle, so a count in one piece, which the oracle audits, stands in for it.
#[test]
fn larger_counts_add_up_in_many_shards_and_in_few() {
    // No oracle has bounded these puzzles, so one is given up after so many looks at the stop flag.
    const PATIENCE: u64 = 5000;
    let texts = [
        "let n = 9; row n; distinct([board[i] + i for i in 1..n]); distinct([board[i] - i for i in 1..n])",
        "grid 4; same(sums(rows, columns)); up to rotation, reflection",
        "triangle 4; same(sums(lines)); up to rotation, reflection",
    ];
    let lines = seeds(2).map(|seed| Family::LargeLines.puzzle(&mut Dice::new(seed)));
    let mut has_deep_units = false;
    for (text, model) in texts.map(|text| (text.to_owned(), parse(text))).into_iter().chain(lines) {
        let whole = stopping_at(PATIENCE, |control| count(&model, &Settings::default(), control));
        if !whole.exact {
            println!("out of reach: {text}");
            continue;
        }
        let total = whole.total;
        for (shards, pace, settings) in [
            (1, Pace::Interrupted, Settings { threads: 3, ..forced(Method::Lines) }),
            (23, Pace::AtOnce, Settings::default()),
        ] {
            let (split, advice) = design(&model, Team::apart(shards), &settings, Control::NONE).unwrap();
            // Units below the dealt keys are otherwise for long counts only.
            let step = if let Key::Lines(key) = &split.key { key.columns.len() } else { 1 };
            let shallow = Split { dealt: split.dealt.saturating_sub(step), ..split.clone() };
            has_deep_units |= shallow.key.length() > shallow.dealt && shallow.dealt > 0;
            for split in [split, shallow] {
                let designed = (split, advice.clone());
                let mut sum = Rational::ZERO;
                for shard in 1..=shards {
                    sum += finish(&model, &designed, shard, &settings, pace).ledger.total;
                }
                assert_eq!(sum, total.clone().into(), "{text}\n{designed:?}");
            }
        }
    }
    assert!(has_deep_units);
}

#[test]
fn a_split_ignores_threads_memory_seed_and_vectors() {
    let techniques = Techniques { vectors: false, ..Techniques::ALL };
    let other = Settings { threads: 5, memory: 0, seed: 9, techniques, ..Settings::default() };
    let large = [
        "grid 5; same(sums(rows, columns, diagonals))",
        "let n = 15; row n; distinct([board[i] + i for i in 1..n]); distinct([board[i] - i for i in 1..n])",
    ];
    let small = Family::ALL.map(|family| family.puzzle(&mut Dice::new(1))).map(|(_, model)| model);
    for model in large.map(parse).iter().chain(&small) {
        assert_eq!(
            design(model, Team::apart(7), &Settings::default(), Control::NONE),
            design(model, Team::apart(7), &other, Control::NONE)
        );
    }
}

#[test]
fn bad_advice_changes_no_count() {
    let model = parse("grid 3; same(sums(rows))");
    let (split, advice) = design(&model, Team::apart(2), &Settings::default(), Control::NONE).unwrap();
    let subtotal = |advice: Advice| {
        finish(&model, &(split.clone(), advice), 1, &Settings::default(), Pace::AtOnce).ledger.total
    };
    let expected = subtotal(advice.clone());
    assert!(expected > Rational::ZERO);
    for order in [vec![], vec![usize::MAX, 3, 3], advice.order.into_iter().rev().collect()] {
        assert_eq!(subtotal(Advice { method: None, order }), expected);
    }
}
