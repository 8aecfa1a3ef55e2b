//! Which clues a picture draws, and which it lists under the figure.
//!
//! A clue is drawn only if a reader could recover it: its kind, its cells, their order where that matters, and
//! its constants. Where two clues would hide or resemble each other, the earlier is drawn.

mod lines;
mod look;
mod order;
mod unmarked;

pub(crate) use lines::has_head;
pub use look::{is_visible, look_alike};

use loshu_lang::{Clue, ClueKind, ClueShape, Figure, Puzzle, Shape, Style};
use loshu_model::CellId;
use order::OrderTest;
use std::collections::{BTreeSet, HashMap, HashSet};
use unicode_width::UnicodeWidthStr;

/// A row that is longer than this is folded into several lines, and has no clues drawn on it.
const LONGEST_ROW: usize = 24;
/// The most characters in a label between two cells, and in any other.
const WIDEST_SIGN: usize = 4;
const WIDEST_LABEL: usize = 12;
/// How many outlines of cages may lie one inside another.
const MOST_OUTLINES: usize = 3;

/// A row and a column, from 1; or a step between two such places.
pub(crate) type Spot = (i32, i32);

pub(crate) fn is_folded(figure: &Figure) -> bool {
    matches!(figure.shape, Shape::Row(cells) if cells > LONGEST_ROW)
}

pub(crate) fn is_hole(figure: &Figure, (row, column): Spot) -> bool {
    figure.holes.binary_search(&(row as usize, column as usize)).is_ok()
}

/// A clue that is drawn, and how.
pub(crate) struct Drawn<'a> {
    pub clue: &'a Clue,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// `depth` counts the outlines of other cages that this one's must stay inside.
    Cage {
        labelled: CellId,
        depth: usize,
    },
    Region {
        labelled: CellId,
    },
    /// `needs_start` says that its direction matters, and that its style does not show it.
    Line {
        needs_start: bool,
    },
    Edge,
    /// The label is at `spot`, and looks along `step`.
    Outside {
        spot: Spot,
        step: Spot,
    },
}

/// Each of a puzzle's clues is in one of these lists.
#[derive(Default)]
pub(crate) struct Placement<'a> {
    pub drawn: Vec<Drawn<'a>>,
    pub listed: Vec<&'a Clue>,
    /// Those `with nothing` that stand wherever there is no mark.
    pub implied: Vec<&'a Clue>,
}

impl<'a> Placement<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let implied_kinds = unmarked::implied_kinds(puzzle);
        let mut places = vec![None; puzzle.clues.len()];
        if let Some(figure) = puzzle.figure.as_ref().filter(|figure| !is_folded(figure)) {
            // A cage inside another has no cell of its own for its label, unless it goes first.
            let mut order: Vec<usize> = (0..puzzle.clues.len()).collect();
            let cage_size =
                |clue: &Clue| if clue.kind.shape == ClueShape::Cage { clue.cells.len() } else { 0 };
            order.sort_by_key(|&at| cage_size(&puzzle.clues[at]));
            let mut board = Board::new(puzzle, figure);
            for at in order {
                places[at] = board.place(&puzzle.clues[at]);
            }
        }

        let mut placement = Self::default();
        for (clue, place) in puzzle.clues.iter().zip(places) {
            match place {
                Some(place) => placement.drawn.push(Drawn { clue, place }),
                None if implied_kinds.contains(clue.kind.name.as_str()) => placement.implied.push(clue),
                None => placement.listed.push(clue),
            }
        }
        placement
    }

    pub fn drawn_as(&self, shape: ClueShape) -> impl Iterator<Item = &Drawn<'a>> {
        self.drawn.iter().filter(move |drawn| drawn.clue.kind.shape == shape)
    }

    /// The cells that lie in a drawn clue of this shape.
    pub fn cells_in(&self, shape: ClueShape) -> BTreeSet<CellId> {
        self.drawn_as(shape).flat_map(|drawn| &drawn.clue.cells).copied().collect()
    }

    /// The cells of the regions, if those leave some over. What is left over has thick borders too.
    pub fn shaded_cells(&self, figure: &Figure) -> BTreeSet<CellId> {
        let cells = self.cells_in(ClueShape::Region);
        if cells.len() < figure.places.len() { cells } else { BTreeSet::new() }
    }
}

/// What the clues so far have taken.
struct Board<'a> {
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
    /// The ways in which the labels at each spot look.
    outside: HashMap<Spot, Vec<Spot>>,
}

impl<'a> Board<'a> {
    fn new(puzzle: &'a Puzzle, figure: &'a Figure) -> Self {
        let mut cages_in_all = HashMap::new();
        for cage in puzzle.clues.iter().filter(|clue| clue.kind.shape == ClueShape::Cage) {
            for &cell in &cage.cells {
                *cages_in_all.entry(cell).or_default() += 1;
            }
        }
        Self {
            figure,
            order: OrderTest::new(&puzzle.model),
            kinds: Vec::new(),
            cages_in_all,
            cages: HashMap::new(),
            cage_labels: HashSet::new(),
            in_regions: HashSet::new(),
            lines: HashMap::new(),
            line_labels: HashSet::new(),
            edges: HashSet::new(),
            outside: HashMap::new(),
        }
    }

    /// Takes a place for the clue, if it can be drawn.
    fn place(&mut self, clue: &'a Clue) -> Option<Place> {
        let kind = &*clue.kind;
        let is_new = self.kinds.iter().all(|earlier| earlier.name != kind.name);
        if is_new && (!is_visible(kind) || self.kinds.iter().any(|earlier| look_alike(earlier, kind))) {
            return None;
        }
        let widest = if kind.shape == ClueShape::Edge { WIDEST_SIGN } else { WIDEST_LABEL };
        if !self.figure.can_draw(&clue.cells)
            || clue.label().width() > widest
            || !look::has_readable_label(clue)
        {
            return None;
        }
        let place = match kind.shape {
            ClueShape::Cage => self.place_cage(clue),
            ClueShape::Region => self.place_region(clue),
            ClueShape::Line => self.place_line(clue),
            ClueShape::Edge => self.place_edge(clue),
            ClueShape::Outside => self.place_outside(clue),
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

    /// A label stands for all the cells up to the border or a hole. A hole has room for one across and one down.
    fn place_outside(&mut self, clue: &Clue) -> Option<Place> {
        let is_slanted = |(down, right): Spot| down != 0 && right != 0;
        let is_forwards = |step: Spot| step == (0, 1) || step == (1, 0);
        let (spot, step) = self.figure.approach(&clue.cells, clue.kind.style == Style::Slant)?;
        if is_slanted(step) != (clue.kind.style == Style::Slant) || self.figure.ray(spot, step) != clue.cells
        {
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
