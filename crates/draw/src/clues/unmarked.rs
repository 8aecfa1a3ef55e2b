//! Kinds `with nothing`, which a reader places by where the other marks are not.

use loshu_lang::{Clue, ClueShape, Puzzle, Style};
use loshu_model::CellId;
use std::collections::{BTreeMap, BTreeSet};

pub(super) type Pair = [CellId; 2];

pub(super) fn pair(cells: &[CellId]) -> Pair {
    [cells[0].min(cells[1]), cells[0].max(cells[1])]
}

/// The names of the kinds `with nothing` that stand on just those neighbours that lack some other kinds of mark,
/// with the same constants everywhere. Any other such clue has to be listed.
pub(super) fn implied_kinds(puzzle: &Puzzle) -> BTreeSet<&str> {
    let mut by_kind: BTreeMap<&str, Vec<&Clue>> = BTreeMap::new();
    for clue in puzzle.clues.iter().filter(|clue| clue.kind.shape == ClueShape::Edge) {
        by_kind.entry(&clue.kind.name).or_default().push(clue);
    }
    let is_unseen = |clues: &[&Clue]| clues[0].kind.style == Style::Nothing;
    let pairs_of =
        |clues: &[&Clue]| -> BTreeSet<Pair> { clues.iter().map(|clue| pair(&clue.cells)).collect() };

    let mut implied = BTreeSet::new();
    for (name, clues) in by_kind.iter().filter(|(_, clues)| is_unseen(clues)) {
        let Some(Ok(neighbours)) = puzzle.figure.as_ref().map(|figure| figure.lines("adjacent")) else {
            break;
        };
        let own = pairs_of(clues);
        let marks = by_kind.values().filter(|others| !is_unseen(others)).map(|others| pairs_of(others));
        let marked: BTreeSet<Pair> = marks.filter(|pairs| pairs.is_disjoint(&own)).flatten().collect();
        let unmarked: BTreeSet<Pair> =
            neighbours.iter().map(|cells| pair(cells)).filter(|cells| !marked.contains(cells)).collect();
        if own == unmarked && clues.iter().all(|clue| clue.constants == clues[0].constants) {
            implied.insert(*name);
        }
    }
    implied
}
