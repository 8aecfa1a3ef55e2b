//! Each idea of a sweep's state, on puzzles built for it. These fail if it did not run.

use crate::counting::counts;
use crate::harness::{Audit, LOW, Trial, Verdict, agree, demand, forced, varied};
use crate::listing::sorts;
use crate::stopping::stopping_at;
use crate::values::check_tally;
use loshu_engine::shard::{self, Ledger, Team};
use loshu_engine::{Control, Feature, Method, Settings, Stats, Thresholds, count};
use loshu_oracle::{Dice, Family, parse};
use std::sync::{Arc, Mutex};

/// With these, all small rules become diagrams.
fn roomy(method: Method) -> Settings {
    Settings { thresholds: Thresholds { most_diagram_edges: usize::MAX, ..LOW }, ..forced(method) }
}

/// Audits `method` on `family`, and demands each feature of at least so many answers in a hundred.
fn audit(method: Method, family: Family, percent: usize, features: &[(Feature, usize)]) {
    let settings = |dice: &mut Dice| vec![roomy(method), varied(&forced(method), dice)];
    let stats = Audit { families: &[family], settings: &settings, ..Audit::of(counts, 24) }.run();
    demand(&format!("{method:?} on {family:?}"), &stats, percent, |how| how.methods.contains(&method));
    for (feature, percent) in features {
        demand(&format!("{feature:?} on {family:?}"), &stats, *percent, |how| how.features.contains(feature));
    }
}

#[test]
fn diagrams_automata_and_sorted_lines() {
    let features =
        [(Feature::Diagram, 50), (Feature::Automaton, 10), (Feature::SortedLines, 5), (Feature::CutLevel, 5)];
    audit(Method::MemoByCell, Family::Matrices, 70, &features);
}

#[test]
fn sorted_values_and_labelling() {
    audit(Method::MemoByCell, Family::Latin, 70, &[(Feature::SortedValues, 5), (Feature::Labelling, 5)]);
    audit(Method::MemoByCell, Family::Colourings, 50, &[(Feature::SortedValues, 3)]);
}

#[test]
fn guesses_of_running_values() {
    audit(Method::MemoByCell, Family::Running, 70, &[(Feature::Guesses, 5)]);
    // A guess is a step that fills no cell.
    let settings = |_: &mut Dice| vec![roomy(Method::MemoByCell)];
    for question in [sorts, |trial: Trial| check_tally(trial, false)] {
        let audit = Audit {
            families: &[Family::Running],
            settings: &settings,
            with_objective: true,
            ..Audit::of(question, 24)
        };
        demand("guesses", &audit.run(), 3, |how| how.features.contains(&Feature::Guesses));
    }
}

#[test]
fn lines_with_givens_or_sums_of_their_own_are_sorted() {
    audit(Method::MemoByCell, Family::Margins, 70, &[(Feature::JoinedLines, 5)]);
}

#[test]
fn chains_of_an_order() {
    audit(Method::MemoByValue, Family::Tableaux, 50, &[(Feature::Chains, 30)]);
}

#[test]
fn twins() {
    audit(Method::MemoByCell, Family::Routes, 70, &[(Feature::Twins, 5)]);
}

#[test]
fn paths_and_their_exclusion() {
    audit(Method::MemoByPath, Family::Routes, 30, &[(Feature::Exclusion, 5)]);
    audit(Method::MemoByPath, Family::Numberings, 30, &[(Feature::Numbering, 30), (Feature::Exclusion, 5)]);
}

#[test]
fn rooks_and_sets_of_sets() {
    audit(Method::MemoByCover, Family::Barred, 50, &[(Feature::Exclusion, 30)]);
    audit(Method::MemoByCover, Family::Routes, 3, &[(Feature::Exclusion, 3)]);
    audit(Method::MemoByCover, Family::Partitions, 20, &[(Feature::SetOfSets, 20)]);
    audit(Method::MemoByCover, Family::Equations, 30, &[]);
    audit(Method::MemoByCover, Family::Tilings, 30, &[(Feature::Placements, 30)]);
    audit(Method::Join, Family::Tilings, 30, &[]);
    audit(Method::Join, Family::Partitions, 20, &[]);
}

/// Stops ever later, and goes on from the tables.
fn resumes(trial: Trial) -> Verdict {
    let settings = &Settings { saved: Some(Arc::default()), raw: true, ..trial.settings.clone() };
    let (split, advice) =
        shard::design(trial.model, Team::apart(1), settings, trial.control).map_err(|_| "it was stopped")?;
    let ledger = Mutex::<Ledger>::default();
    let mut stats = Stats::default();
    for looks in 0.. {
        let resume =
            |control: Control| shard::resume(trial.model, (&split, &advice), 1, &ledger, settings, control);
        let ending = stopping_at(looks + looks * looks / 64, resume).map_err(|_| "its own split is unfit")?;
        stats.absorb(&ending.stats);
        if ledger.lock().unwrap().has_all_units() {
            break;
        }
    }
    agree("tables are left", settings.saved.iter().all(|tables| tables.is_empty()), true)?;
    agree("total", ledger.into_inner().unwrap().total, trial.truth.solutions().len().into())?;
    Ok(stats)
}

#[test]
fn a_sweep_goes_on_from_its_tables() {
    for (method, families) in [
        (Method::MemoByCell, &[Family::Matrices, Family::Latin][..]),
        (Method::MemoByValue, &[Family::Orders]),
        (Method::MemoByPath, &[Family::Numberings]),
        (Method::MemoByCover, &[Family::Barred]),
    ] {
        let settings = |dice: &mut Dice| vec![roomy(method), varied(&forced(method), dice)];
        let stats = Audit { families, settings: &settings, ..Audit::of(resumes, 8) }.run();
        demand(&format!("{method:?} resumed"), &stats, 20, |how| {
            how.features.contains(&Feature::SavedTables)
        });
    }
}

/// Each of these differs from another only in its last step, in one rare value, or in the order of its rules' cells.
#[test]
fn a_sweep_takes_up_its_own_tables_and_no_others() {
    let sums = "free a, b, c, d, e in 1..40; a < b; b < c; c < d";
    let apart = "row 9; for a, b in adjacent: abs(a - b) != 1";
    let rising = "row 9; for i in 1..7: board[i] < board[i + 2]";
    let sweeps = [
        (Method::MemoByCell, format!("{sums}; d + e != 61")),
        (Method::MemoByCell, format!("{sums}; d + e != 62")),
        (Method::MemoByCell, format!("{sums}; d + e != 62; a + b != 70")),
        (Method::MemoByCell, format!("{sums}; c + e != 62")),
        (Method::MemoByValue, format!("{rising}; board[9] != 9")),
        (Method::MemoByValue, format!("{rising}; board[8] != 9")),
        (Method::MemoByPath, format!("{apart}; board[1] != 9")),
        (Method::MemoByPath, format!("{apart}; board[1] != 8")),
        (Method::MemoByCover, "row 9; for i in 1..9: board[i] != i; board[8] != 9".into()),
        (Method::MemoByCover, "row 9; for i in 1..9: board[i] != i; board[9] != 8".into()),
    ];
    let saved = Some(Arc::default());
    for has_run_before in [false, true] {
        for (method, text) in &sweeps {
            let model = parse(text);
            let answer = count(&model, &Settings { saved: saved.clone(), ..roomy(*method) }, Control::NONE);
            let searched = count(&model, &forced(Method::Planned), Control::NONE);
            assert_eq!(answer.total, searched.total, "{text}");
            assert!(answer.stats.methods.contains(method), "{text}");
            assert_eq!(answer.stats.features.contains(&Feature::SavedTables), has_run_before, "{text}");
        }
    }
}

/// No search could visit these, so they also show that the engine chooses the recurrence by itself.
#[test]
fn published_recurrences() {
    for (text, expected) in [
        // OEIS A000166, A000255, A002464 and A096969.
        ("row 30; for i in 1..30: board[i] != i", "97581073836835777732377428235481"),
        ("row 20; for a, b in adjacent: b != a + 1", "939765362752547227"),
        ("row 20; for a, b in adjacent: abs(a - b) != 1", "327460573946510746"),
        ("grid 7; count([abs(a - b) = 1 for a, b in adjacent]) = 48", "27070560"),
        ("grid 7; path(adjacent)", "27070560"),
        // A058527, A005130 and A059525.
        ("numbers 0, 1 repeat; grid 10; for l in rows + columns: sum(l) = 5", "6736218287430460752"),
        (
            "numbers -1..1 repeat; grid 10; for l in rows + columns: sum(l) = 1
            for l in rows + columns for k in 1..10: sum([l[i] for i in k..10]) in 0..1",
            "129534272700",
        ),
        ("numbers 0, 1 repeat; grid 7; connected(1); sum(board) > 0", "4872949974666"),
    ] {
        let answer = stopping_at(20_000, |control| count(&parse(text), &Settings::default(), control));
        assert_eq!((answer.total.to_string(), answer.exact), (expected.into(), true), "{text}");
    }
}
