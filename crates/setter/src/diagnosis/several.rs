//! For a puzzle with several solutions: two to compare, and further givens that leave only one.

use super::Case;
use crate::inquiry::{Inquiry, Patience, Stopped, without};
use crate::setter::givens_at;
use loshu_model::{CellId, Given, Int};

/// Up to this many solutions are all listed, as long as they have no more numbers than this among them.
const MOST_LISTED: usize = 1000;
const MOST_NUMBERS: usize = 100_000;
const PATIENCE: Patience = 500;
/// How many searches are made in all, and how many may be given up.
const MOST_SEARCHES: usize = 1000;
const MOST_FAILURES: usize = 4;

pub struct Several {
    /// How many solutions there are, if they are few.
    pub count: Option<usize>,
    /// The one that `settling` leaves, and another.
    pub pair: [Vec<Int>; 2],
    pub settling: Vec<Given>,
}

/// A given that could be added. The least leaves the fewest solutions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    solutions_left: usize,
    cell: usize,
    value: &'a Int,
}

pub fn examine(case: &Case, found: [&Vec<Int>; 2], inquiry: &mut Inquiry) -> Result<Several, Stopped> {
    let shown = case.puzzle.model.shown();
    let most = MOST_LISTED.min(MOST_NUMBERS / shown.max(1)).max(2);
    match inquiry.all_if_few(case.added, most, PATIENCE, case.stop)? {
        Some(all) => Ok(from_list(&all, shown)),
        None => by_search(case, found, inquiry),
    }
}

/// Takes the given that leaves the fewest solutions, again and again. So if one is enough, it is found.
fn from_list(all: &[Vec<Int>], shown: usize) -> Several {
    let mut left: Vec<&Vec<Int>> = all.iter().collect();
    let mut cells = Vec::new();
    while left.len() > 1 {
        let Some(Candidate { cell, value, .. }) = (0..shown).filter_map(|cell| rarest(&left, cell)).min()
        else {
            break;
        };
        left.retain(|solution| solution[cell] == *value);
        cells.push(CellId(cell as u32));
    }

    // A later given may have made an earlier one needless.
    let kept = left[0];
    for spare in cells.clone() {
        let agrees = |other: &&Vec<Int>| {
            cells.iter().all(|&cell| cell == spare || other[cell.index()] == kept[cell.index()])
        };
        if all.iter().filter(agrees).count() == 1 {
            cells.retain(|&cell| cell != spare);
        }
    }
    cells.sort_unstable();
    Several {
        count: Some(all.len()),
        pair: [kept.clone(), closest(kept, all.iter())],
        settling: givens_at(&cells, kept),
    }
}

/// The value that a cell has in the fewest of the solutions.
fn rarest<'a>(solutions: &[&'a Vec<Int>], cell: usize) -> Option<Candidate<'a>> {
    let mut values: Vec<&Int> = solutions.iter().map(|solution| &solution[cell]).collect();
    values.sort();
    values
        .chunk_by(|a, b| a == b)
        .map(|run| Candidate { solutions_left: run.len(), cell, value: run[0] })
        .min()
}

/// Starts from all of a solution's numbers, and rubs out those that are shown not to be needed.
fn by_search(case: &Case, found: [&Vec<Int>; 2], inquiry: &mut Inquiry) -> Result<Several, Stopped> {
    let model = &case.puzzle.model;
    let [kept, mut nearest] = found.map(Vec::clone);
    let mut is_open = vec![true; model.shown()];
    for given in model.givens.iter().chain(case.added) {
        is_open[given.cell.index()] = false;
    }
    let open: Vec<CellId> =
        (0..model.shown() as u32).map(CellId).filter(|cell| is_open[cell.index()]).collect();
    let mut settling = givens_at(&open, &kept);

    let mut failures = 0;
    // From the end, so that the figure's cells are the last to go.
    for at in (0..settling.len()).rev().take(MOST_SEARCHES) {
        let fewer = without(&settling, at);
        match inquiry.find(&[case.added, &fewer].concat(), 2, PATIENCE, case.stop)? {
            Some(only) if only.len() == 1 => settling = fewer,
            Some(two) => nearest = closest(&kept, two.iter().chain([&nearest])),
            None => failures += 1,
        }
        if failures == MOST_FAILURES {
            break;
        }
    }
    Ok(Several { count: None, pair: [kept, nearest], settling })
}

/// The other solution that differs from `kept` in the fewest cells.
fn closest<'a>(kept: &'a Vec<Int>, solutions: impl Iterator<Item = &'a Vec<Int>>) -> Vec<Int> {
    let distance = |other: &&Vec<Int>| other.iter().zip(kept).filter(|(a, b)| a != b).count();
    solutions.filter(|&other| other != kept).min_by_key(distance).unwrap_or(kept).clone()
}
