//! Finding each clue a place that no earlier one has taken.

use super::order::OrderTest;
use super::{
    Place, Spot, has_head, is_hole, is_visible, lines, look, look_alike, stacked_label, step_between,
    unmarked,
};
use loshu_lang::{Clue, ClueKind, ClueShape, Figure, Puzzle, Style};
use loshu_model::CellId;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthStr;

/// The most characters in a label between two cells or in one, and in any other.
const WIDEST_SIGN: usize = 4;
const WIDEST_LABEL: usize = 12;
/// The most numbers in a list that stands beside the grid, and characters in the list on a corner.
const LONGEST_STACK: usize = 50;
const WIDEST_ON_CORNER: usize = 11;
/// How many outlines of cages may lie one inside another.
const MOST_OUTLINES: usize = 3;

/// What the clues so far have taken.
pub(super) struct Board<'a> {
    figure: &'a Figure,
    order: OrderTest<'a>,
    kinds: Vec<&'a ClueKind>,
    /// For each cell, how many of all the puzzle's cages hold it.
    cages_in_all: HashMap<CellId, usize>,
    /// For each cell, the cages that are drawn round it, each with its depth.
    cages: HashMap<CellId, Vec<(&'a Clue, usize)>>,
    cage_labels: HashSet<CellId>,
    in_regions: HashSet<CellId>,
    lines: HashMap<CellId, Vec<&'a Clue>>,
    line_labels: HashSet<CellId>,
    edges: HashSet<unmarked::Pair>,
    /// Those with a clue of their own, or with the letter of twins.
    marked_cells: HashSet<CellId>,
    corners: HashSet<Spot>,
    in_twins: HashSet<CellId>,
    letters: RangeInclusive<char>,
    /// The ways in which the labels at each spot look.
    outside: HashMap<Spot, Vec<Spot>>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle, figure: &'a Figure) -> Self {
        let mut cages_in_all = HashMap::new();
        for cage in puzzle.clues.iter().filter(|clue| clue.kind.shape == ClueShape::Cage) {
            for &cell in &cage.cells {
                *cages_in_all.entry(cell).or_default() += 1;
            }
        }
        Self {
            figure,
            order: OrderTest::new(puzzle),
            kinds: Vec::new(),
            cages_in_all,
            cages: HashMap::new(),
            cage_labels: HashSet::new(),
            in_regions: HashSet::new(),
            lines: HashMap::new(),
            line_labels: HashSet::new(),
            edges: HashSet::new(),
            marked_cells: HashSet::new(),
            corners: HashSet::new(),
            in_twins: HashSet::new(),
            letters: 'A'..='Z',
            outside: HashMap::new(),
        }
    }

    /// Takes a place for the clue, if it can be drawn.
    pub fn place(&mut self, clue: &'a Clue) -> Option<Place> {
        let kind = &*clue.kind;
        let is_new = self.kinds.iter().all(|earlier| earlier.name != kind.name);
        if is_new && (!is_visible(kind) || self.kinds.iter().any(|earlier| look_alike(earlier, kind))) {
            return None;
        }
        // Whether a label outside fits depends on its place.
        let is_too_wide = match kind.shape {
            ClueShape::Edge | ClueShape::Cell | ClueShape::Twins => clue.label().width() > WIDEST_SIGN,
            ClueShape::Corner => clue.label().width() > WIDEST_ON_CORNER,
            ClueShape::Outside => false,
            _ => clue.label().width() > WIDEST_LABEL,
        };
        if !self.figure.can_draw(&clue.cells) || is_too_wide || !look::has_readable_label(clue) {
            return None;
        }
        let place = match kind.shape {
            ClueShape::Cage => self.place_cage(clue),
            ClueShape::Region => self.place_region(clue),
            ClueShape::Line => self.place_line(clue),
            ClueShape::Edge => self.place_edge(clue),
            ClueShape::Outside => self.place_outside(clue),
            ClueShape::Cell => self.place_in_cell(clue),
            ClueShape::Corner => self.place_on_corner(clue),
            ClueShape::Twins => self.place_twins(clue),
        }?;
        if is_new {
            self.kinds.push(kind);
        }
        Some(place)
    }

    /// The clue's cells in reading order, if one outline goes round them and no other order matters.
    fn outlined(&mut self, clue: &Clue) -> Option<Vec<CellId>> {
        let [cells] = <[_; 1]>::try_from(self.figure.pieces(&clue.cells)).ok()?;
        if self.order.differs(clue, &cells) { None } else { Some(cells) }
    }

    /// A label goes in a cell that no earlier cage holds, so that it is plain whose it is. Cages on the very same
    /// cells share their outline.
    fn place_cage(&mut self, clue: &'a Clue) -> Option<Place> {
        let cells = self.outlined(clue)?;
        let earlier = |cell: &CellId| self.cages.get(cell).map_or(&[][..], Vec::as_slice);
        let is_twin = |other: &Clue| {
            other.cells.len() == cells.len() && other.cells.iter().all(|it| cells.contains(it))
        };

        let mut depth = 0;
        for &(other, its_depth) in cells.iter().flat_map(earlier) {
            // Without a label on each, one of two twins would not be seen.
            if is_twin(other) && (other.label().is_empty() || clue.label().is_empty()) {
                return None;
            }
            depth = depth.max(if is_twin(other) { its_depth } else { its_depth + 1 });
        }
        if depth >= MOST_OUTLINES {
            return None;
        }
        let is_own = |cell: &&CellId| {
            !self.cage_labels.contains(cell) && earlier(cell).iter().all(|(other, _)| is_twin(other))
        };
        let labelled = *cells.iter().filter(is_own).min_by_key(|cell| self.cages_in_all[cell])?;

        self.cage_labels.insert(labelled);
        for cell in cells {
            self.cages.entry(cell).or_default().push((clue, depth));
        }
        Some(Place::Cage { labelled, depth })
    }

    fn place_region(&mut self, clue: &Clue) -> Option<Place> {
        let cells = self.outlined(clue)?;
        if cells.iter().any(|cell| self.in_regions.contains(cell)) {
            return None;
        }
        self.in_regions.extend(&cells);
        Some(Place::Region { labelled: cells[0] })
    }

    fn place_line(&mut self, clue: &'a Clue) -> Option<Place> {
        let mut met = clue.cells.iter().filter_map(|cell| self.lines.get(cell)).flatten();
        if !lines::is_simple(clue) || !met.all(|other| lines::can_meet(self.figure, other, clue)) {
            return None;
        }
        let backwards: Vec<CellId> = clue.cells.iter().rev().copied().collect();
        let is_directed = has_head(clue) || self.order.differs(clue, &backwards);
        let is_loop = clue.cells.len() > 1 && clue.cells[0] == backwards[0];
        if is_directed && is_loop {
            return None;
        }
        if !clue.label().is_empty() {
            if self.line_labels.contains(&clue.cells[0]) {
                return None;
            }
            self.line_labels.insert(clue.cells[0]);
        }
        for &cell in &clue.cells {
            self.lines.entry(cell).or_default().push(clue);
        }
        Some(Place::Line { needs_start: is_directed && !has_head(clue) })
    }

    fn place_edge(&mut self, clue: &Clue) -> Option<Place> {
        let pair = unmarked::pair(&clue.cells);
        if self.edges.contains(&pair) || (!clue.kind.is_pointed() && self.order.differs(clue, &pair)) {
            return None;
        }
        self.edges.insert(pair);
        Some(Place::Edge)
    }

    fn place_in_cell(&mut self, clue: &Clue) -> Option<Place> {
        self.marked_cells.insert(clue.cells[0]).then_some(Place::Cell)
    }

    fn place_on_corner(&mut self, clue: &Clue) -> Option<Place> {
        let spot = self.figure.corner_of(&clue.cells)?;
        self.outlined(clue)?;
        self.corners.insert(spot).then_some(Place::Corner { spot })
    }

    /// A picture shows two shapes of which one is the other moved, but not which of them is the first.
    fn place_twins(&mut self, clue: &Clue) -> Option<Place> {
        let figure = self.figure;
        let mut halves = Vec::new();
        for half in clue.cell_arguments() {
            let [piece] = <[_; 1]>::try_from(figure.pieces(half)).ok()?;
            halves.push(piece);
        }
        let [first, second] = &halves[..] else { return None };
        let step = |at: usize| step_between(figure, first[at], second[at]);
        let is_moved = (0..first.len()).all(|at| step(at) == step(0));
        let is_taken = clue.cells.iter().any(|cell| self.in_twins.contains(cell))
            || halves.iter().any(|half| self.marked_cells.contains(&half[0]));
        let orders = [[&first[..], second].concat(), [&second[..], first].concat()];
        if !is_moved || is_taken || orders.iter().any(|order| self.order.differs(clue, order)) {
            return None;
        }
        let letter = self.letters.next()?;
        self.in_twins.extend(&clue.cells);
        self.marked_cells.extend([first[0], second[0]]);
        Some(Place::Twins { letter })
    }

    /// A label stands for all the cells up to the border or a hole. A hole has room for one across and one down.
    fn place_outside(&mut self, clue: &Clue) -> Option<Place> {
        let is_slanted = |(down, right): Spot| down != 0 && right != 0;
        let is_forwards = |step: Spot| step == (0, 1) || step == (1, 0);
        let (spot, step) = self.figure.approach(&clue.cells, clue.kind.style == Style::Slant)?;
        if is_slanted(step) != (clue.kind.style == Style::Slant) || self.figure.ray(spot, step) != clue.cells
        {
            return None;
        }
        let fits = match stacked_label(self.figure, clue, spot, step) {
            Some(numbers) => {
                numbers.len() <= LONGEST_STACK && numbers.iter().all(|it| it.len() <= WIDEST_SIGN)
            }
            None => clue.label().width() <= WIDEST_LABEL,
        };
        if !fits {
            return None;
        }
        let is_in_hole = is_hole(self.figure, spot);
        if is_in_hole && !is_forwards(step) && !is_slanted(step) {
            return None;
        }
        let taken = self.outside.entry(spot).or_default();
        let can_share =
            |other: &Spot| is_in_hole && is_forwards(step) && is_forwards(*other) && *other != step;
        if !taken.iter().all(can_share) {
            return None;
        }
        taken.push(step);
        Some(Place::Outside { spot, step })
    }
}
