//! Puzzles, solutions and possible values as SVG.

pub mod canvas;
mod cell;
mod clues;
mod columns;
mod curves;
mod division;
mod enclosure;
mod equation;
mod figure;
mod point;
pub(crate) mod sheet;
mod tokens;

use crate::cells::{is_named, lone_cells, shown_cells};
use crate::clues::Placement;
use crate::{Posed, Possible, Solved};
use canvas::{Align, Canvas, PLAIN};
use cell::{Content, Margins, Outline, Tile};
use loshu_lang::Puzzle;
use loshu_model::{Cell, CellId, Int};

/// Of the clues that are listed under the figure.
const LIST_FONT: f64 = 15.0;

/// The puzzle with its givens.
pub fn unsolved(posed: Posed) -> Canvas {
    Scene::new(posed, |_| Content::Open).draw()
}

/// The filled puzzle, with its givens set apart.
pub fn solved(solved: Solved) -> Canvas {
    Scene::new(solved.posed, |cell| Content::Solved(&solved.filling[cell])).draw()
}

/// The puzzle for paper, filled in if it is for the key. Labels are of at least `least_label` where they have room.
pub fn for_print(solved: Solved, is_key: bool, least_label: f64) -> Canvas {
    let content = |cell: usize| if is_key { Content::Solved(&solved.filling[cell]) } else { Content::Open };
    Scene { least_label, ..Scene::new(solved.posed, content) }.draw()
}

/// The puzzle with each cell's values in small print.
pub fn possible(possible: Possible) -> Canvas {
    let content = |cell: usize| match possible.cells[cell].bounds() {
        None => Content::Open,
        Some((least, greatest)) if least == greatest => Content::Solved(least),
        Some(_) => Content::Choices(&possible.cells[cell]),
    };
    Scene::new(possible.posed, content).draw()
}

/// A puzzle with what each of its shown cells holds.
struct Scene<'a> {
    puzzle: &'a Puzzle,
    cells: &'a [Cell],
    contents: Vec<Content<'a>>,
    clues: Placement<'a>,
    least_label: f64,
}

impl<'a> Scene<'a> {
    /// `content` is for the cells that are not given.
    fn new(posed: Posed<'a>, content: impl Fn(usize) -> Content<'a>) -> Self {
        let puzzle = posed.puzzle;
        let cells = shown_cells(puzzle);
        let mut contents: Vec<Content> = (0..cells.len()).map(content).collect();
        for given in posed.givens() {
            contents[given.cell.index()] = Content::Given(&given.value);
        }
        Self { puzzle, cells, contents, clues: Placement::of(puzzle), least_label: 0.0 }
    }

    /// The figure, then the equations, the remaining cells, and the clues that are not drawn.
    fn draw(&self) -> Canvas {
        let mut below = equation::draw(self);
        let is_lone = lone_cells(self.puzzle);
        below.push(equation::draw_lone_cells(self, (0..is_lone.len()).filter(|&cell| is_lone[cell])));
        for clue in &self.clues.listed {
            below.push(Canvas::of_text(&self.puzzle.call(clue), LIST_FONT.max(self.least_label), PLAIN));
        }
        let figure = self.puzzle.figure.iter().filter(|figure| !figure.places.is_empty());
        let figure = figure.map(|figure| figure::draw(self, figure));
        Canvas::column(figure.chain([Canvas::column(below, 14.0, Align::Left)]), 22.0, Align::Centre)
    }

    fn value(&self, cell: usize) -> Option<&'a Int> {
        match self.contents[cell] {
            Content::Given(value) | Content::Solved(value) => Some(value),
            Content::Open | Content::Choices(_) => None,
        }
    }

    /// A cell with nothing in it but what it holds.
    fn tile(&self, index: usize, outline: Outline, font: f64) -> Tile<'a> {
        Tile {
            index,
            cell: &self.cells[index],
            content: self.contents[index],
            outline,
            font,
            signs: self.puzzle.signs_of(CellId(index as u32)),
            shows_name: false,
            margins: Margins::default(),
            lowered: 0.0,
        }
    }

    /// A cell of the figure, where any name stands inside it.
    fn figure_tile(&self, index: usize, outline: Outline, font: f64) -> Tile<'a> {
        Tile { shows_name: is_named(&self.cells[index]), ..self.tile(index, outline, font) }
    }
}
