//! Lines, which neither touch nor cross.

use super::{Inventor, Spot, set_all};
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::CellId;
use loshu_teach::shuffle;
use std::sync::Arc;

/// How many lines are tried from one cell.
const LINES_TRIED: usize = 12;

impl Inventor<'_, '_> {
    /// From each free cell, the longest of some random walks that a kind fits.
    pub(super) fn lines(&mut self, mut is_free: Vec<bool>) -> Vec<Clue> {
        let mut lines: Vec<Clue> = Vec::new();
        for start in self.shuffled_cells() {
            let Some(kind) = self.kinds_of(ClueShape::Line).pop() else { break };
            if !is_free[start.index()] {
                continue;
            }
            let mut walks = Vec::new();
            for _ in 0..LINES_TRIED {
                walks.extend(self.walk(&kind, start, &is_free, &lines));
            }
            if let Some(line) = walks.into_iter().max_by_key(|line| line.cells.len()) {
                set_all(&mut is_free, &line.cells, false);
                lines.push(line);
            }
        }
        lines
    }

    /// It takes a step with which the kind holds if there is one. Until it has a line to show, it takes any other.
    fn walk(
        &mut self,
        kind: &Arc<ClueKind>,
        start: CellId,
        is_free: &[bool],
        lines: &[Clue],
    ) -> Option<Clue> {
        let mut cells = vec![start];
        let mut longest = None;
        while cells.len() < *kind.sizes.end() {
            let mut ways = self.ways_on(&cells, is_free, lines);
            shuffle(&mut ways, self.rng);
            let fitting = ways.iter().find_map(|&to| self.maker.fit(kind, &[&cells[..], &[to]].concat()));
            match (fitting, ways.first()) {
                (Some(line), _) => {
                    cells.clone_from(&line.cells);
                    if kind.sizes.contains(&cells.len()) {
                        longest = Some(line);
                    }
                }
                (None, Some(&any)) if longest.is_none() => cells.push(any),
                _ => break,
            }
        }
        longest
    }

    /// The free cells that a walk can go on to without crossing itself or a line.
    fn ways_on(&self, walk: &[CellId], is_free: &[bool], lines: &[Clue]) -> Vec<CellId> {
        // Two steps cross if they have the same middle.
        let twice_middle = |a: CellId, b: CellId| -> Spot {
            let (row, column) = self.figure.spot_of(a);
            let (other_row, other_column) = self.figure.spot_of(b);
            (row + other_row, column + other_column)
        };
        let courses = lines.iter().map(|line| &line.cells[..]).chain([walk]);
        let taken: Vec<Spot> =
            courses.flat_map(<[_]>::array_windows).map(|&[a, b]| twice_middle(a, b)).collect();
        let from = walk[walk.len() - 1];
        let is_open = |to: &CellId| {
            is_free[to.index()] && !walk.contains(to) && !taken.contains(&twice_middle(from, *to))
        };
        self.figure.around(from, true).filter(is_open).collect()
    }
}
