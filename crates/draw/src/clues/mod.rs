//! Which clues a picture draws, and which it lists under the figure.
//!
//! A clue is drawn only if a reader could recover it: its kind, its cells, their order where that matters, and
//! its constants. Where two clues would hide or resemble each other, the earlier is drawn.

mod board;
mod lines;
mod look;
mod order;
mod unmarked;

pub(crate) use lines::has_head;
pub(crate) use look::drawn_style;
pub use look::{is_visible, look_alike};

pub(crate) use loshu_lang::Spot;

use board::Board;
use loshu_lang::{Clue, ClueConstant, ClueShape, Figure, Puzzle, Shape};
use loshu_model::CellId;
use loshu_teach::claims::{Claim, claims};
use std::collections::BTreeSet;

/// A row that is longer than this is folded into several lines, and has no clues drawn on it.
const LONGEST_ROW: usize = 24;

pub(crate) fn is_folded(figure: &Figure) -> bool {
    matches!(figure.shape, Shape::Row(cells) if cells > LONGEST_ROW)
}

pub(crate) fn is_hole(figure: &Figure, (row, column): Spot) -> bool {
    figure.holes.binary_search(&(row as usize, column as usize)).is_ok()
}

pub(crate) fn step_between(figure: &Figure, from: CellId, to: CellId) -> Spot {
    let (from_row, from_column) = figure.spot_of(from);
    let (to_row, to_column) = figure.spot_of(to);
    (to_row - from_row, to_column - from_column)
}

/// The numbers of an outside clue's list, if they stand one by one in line with its cells.
pub(crate) fn stacked_label(
    figure: &Figure,
    clue: &Clue,
    spot: Spot,
    (down, right): Spot,
) -> Option<Vec<String>> {
    clue.listed_label().filter(|_| down * right == 0 && !is_hole(figure, spot))
}

/// A clue that is drawn, and how.
pub(crate) struct Drawn<'a> {
    pub clue: &'a Clue,
    pub place: Place,
}

impl Drawn<'_> {
    pub fn is_lone_cage(&self) -> bool {
        self.clue.kind.shape == ClueShape::Cage && self.clue.cells.len() == 1
    }
}

/// Whether all that a clue of one cell says is that the cell holds its constant.
fn gives_its_label(puzzle: &Puzzle, clue: &Clue) -> bool {
    let [ClueConstant::Number(label)] = &clue.constants[..] else { return false };
    let Some(mut claims) = clue.condition.and_then(|it| claims(&puzzle.model.exprs, it)) else {
        return false;
    };
    claims.retain(|(claim, _)| *claim != Claim::Different);
    matches!(&claims[..], [(Claim::Sum(total) | Claim::Product(total), cells)] if total == label && *cells == clue.cells)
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
    Cell,
    /// At the bottom right of this cell.
    Corner {
        spot: Spot,
    },
    /// Both halves have this letter.
    Twins {
        letter: char,
    },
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
    /// Whether there are cages of one cell, and each just gives that cell's number.
    pub has_given_cages: bool,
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
        let mut lone_cages = placement.drawn.iter().filter(|drawn| drawn.is_lone_cage()).peekable();
        placement.has_given_cages =
            lone_cages.peek().is_some() && lone_cages.all(|cage| gives_its_label(puzzle, cage.clue));
        placement
    }

    /// A cage that just gives a number has no sign.
    pub fn label(&self, drawn: &Drawn) -> String {
        if self.has_given_cages && drawn.is_lone_cage() {
            return drawn.clue.constants[0].to_string();
        }
        drawn.clue.label()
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
