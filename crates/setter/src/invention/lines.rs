//! Lines, which neither touch nor cross, and run straight where they can.

use super::{Inventor, Spot, cells_of, set_all};
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::CellId;
use loshu_teach::shuffle;
use std::sync::Arc;

/// How many lines are tried from one cell.
const LINES_TRIED: usize = 12;

impl Inventor<'_, '_> {
    /// From each free cell, the longest and straightest of some random walks that a kind fits.
    pub(super) fn lines(&mut self, is_free: &mut [bool], in_way: &[&Clue]) -> Vec<Clue> {
        let mut lines: Vec<Clue> = in_way.iter().copied().cloned().collect();
        let mut starts: Vec<CellId> = cells_of(self.figure).collect();
        shuffle(&mut starts, self.rng);
        for start in starts {
            let Some(kind) = self.kinds_of(ClueShape::Line).pop() else { break };
            if !is_free[start.index()] {
                continue;
            }
            let mut walks = Vec::new();
            for _ in 0..LINES_TRIED {
                walks.extend(self.walk(&kind, start, is_free, &lines));
            }
            walks.sort_by_cached_key(|line| {
                2 * self.bends(&line.cells) as isize - 3 * line.cells.len() as isize
            });
            let best = walks.into_iter().find_map(|line| self.with_image(line, is_free, &lines));
            for line in best.unwrap_or_default() {
                set_all(is_free, &line.cells, false);
                lines.push(line);
            }
        }
        lines.split_off(in_way.len())
    }

    /// The line and, if its image is another, a line there that runs either way.
    fn with_image(&mut self, line: Clue, is_free: &[bool], lines: &[Clue]) -> Option<Vec<Clue>> {
        let mut image = self.layout.image(&line.cells);
        if image.iter().all(|cell| line.cells.contains(cell)) {
            return Some(vec![line]);
        }
        let lines = [lines, std::slice::from_ref(&line)].concat();
        let is_open = |at: usize| {
            let can_reach = at == 0 || self.ways_on(&image[..at], is_free, &lines).contains(&image[at]);
            can_reach && is_free[image[at].index()] && !line.cells.contains(&image[at])
        };
        if !(0..image.len()).all(is_open) {
            return None;
        }
        let forwards = self.maker.fit(&line.kind, &image);
        image.reverse();
        let other = forwards.or_else(|| self.maker.fit(&line.kind, &image))?;
        Some(vec![line, other])
    }

    fn step(&self, from: CellId, to: CellId) -> Spot {
        let (row, column) = self.figure.spot_of(from);
        let (next_row, next_column) = self.figure.spot_of(to);
        (next_row - row, next_column - column)
    }

    /// How often a line changes its direction. A turn that is sharper than a right angle counts twice.
    fn bends(&self, cells: &[CellId]) -> usize {
        let bend = |&[a, b, c]: &[CellId; 3]| {
            let before @ (down, right) = self.step(a, b);
            let after @ (then_down, then_right) = self.step(b, c);
            usize::from(before != after) + usize::from(down * then_down + right * then_right < 0)
        };
        cells.array_windows().map(bend).sum()
    }

    /// The lines along one walk. It takes the straightest step with which the kind holds, if there is one. Until it
    /// has a line to show, it takes any other.
    fn walk(&mut self, kind: &Arc<ClueKind>, start: CellId, is_free: &[bool], lines: &[Clue]) -> Vec<Clue> {
        let mut cells = vec![start];
        let mut found = Vec::new();
        while cells.len() < *kind.sizes.end() {
            let ways = self.ways_on(&cells, is_free, lines);
            let mut longer: Vec<Vec<CellId>> = ways.iter().map(|&to| [&cells[..], &[to]].concat()).collect();
            shuffle(&mut longer, self.rng);
            let any = longer.first().cloned();
            longer.sort_by_cached_key(|way| self.bends(way));
            match (longer.iter().find_map(|way| self.maker.fit(kind, way)), any) {
                (Some(line), _) => {
                    cells.clone_from(&line.cells);
                    if kind.sizes.contains(&cells.len()) {
                        found.push(line);
                    }
                }
                (None, Some(any)) if found.is_empty() => cells = any,
                _ => break,
            }
        }
        found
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
