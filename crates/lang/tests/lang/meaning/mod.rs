//! A check of what a text means.
//!
//! `random` makes a puzzle as a `tree`, and `write` turns it into text, in several wordings that must mean the
//! same. The `reference` judges each filling of the tree by the manual alone, and `compare` demands the same
//! solutions, objective and classes of the compiled model. `coverage` fails if a form was never reached.
//!
//! | To add | Write |
//! |---|---|
//! | A function, test or operator | A row in `reference/forms.rs`, and its meaning in `reference/meanings.rs` or `lists.rs` |
//! | A standard clue | An entry in `reference/clues.rs`, from its instruction |
//! | A list of a figure | Its cells in `reference/figures.rs`, and its name in `LISTS` there |
//! | Any other form | A variant in `tree.rs`, with its text, its meaning, its maker, and its name in `coverage.rs` |

mod compare;
mod coverage;
mod objectives;
mod random;
mod reference;
mod refusals;
mod tree;
mod write;

use compare::{Expected, Outcome, compare};
use loshu_oracle::{Dice, seeds};
use random::Family;
use std::collections::BTreeSet;

fn check(family: Family, usual_seeds: u64) {
    let mut faults = Vec::new();
    let mut reached = BTreeSet::new();
    let mut agreed = 0;
    for seed in seeds(usual_seeds) {
        let puzzle = family.puzzle(seed);
        let expected = Expected::of(&puzzle);
        let may_be_refused = family != Family::Guards && expected.may_be_refused();
        match compare(&puzzle, &expected, may_be_refused, &mut Dice::new(seed)) {
            Outcome::Agreed(forms) => {
                agreed += 1;
                reached.extend(forms);
                reached.extend(coverage::circumstances(&puzzle, &expected));
            }
            Outcome::LeftOut => {}
            Outcome::Differs(fault) => faults.push(format!("seed {seed}, {fault}")),
        }
    }

    let tried = seeds(usual_seeds).count();
    println!("{family:?}: {agreed} of {tried} puzzles were compared, and agree");
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(8)].join("\n\n");
    assert!(faults.is_empty(), "{} puzzles mean something else. The shortest:\n\n{shortest}", faults.len());

    // A few seeds are for looking into a fault.
    if tried as u64 >= usual_seeds {
        assert!(agreed * 4 > tried * 3, "only {agreed} of {tried} puzzles were compared");
        let mut missed = coverage::demanded_of(family);
        missed.retain(|form| !reached.contains(form));
        assert!(missed.is_empty(), "never exercised: {missed:#?}");
    }
}

#[test]
fn functions_tests_and_operators() {
    check(Family::Forms, 650);
}

#[test]
fn loops_and_names() {
    check(Family::Names, 120);
}

#[test]
fn figures_and_their_lists() {
    check(Family::Figures, 120);
}

#[test]
fn classes_under_lines_shifts_and_values() {
    check(Family::Classes, 100);
}

#[test]
fn clues() {
    check(Family::Clues, 800);
}

#[test]
fn words_numerals_and_signs() {
    check(Family::School, 120);
}

#[test]
fn arrays_and_hidden_cells() {
    check(Family::Arrays, 100);
}

#[test]
fn constant_guards() {
    check(Family::Guards, 16);
}
