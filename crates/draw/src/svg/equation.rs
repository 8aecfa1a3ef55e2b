//! Equations with a box for each cell, and cells that stand in no figure or equation.

use super::canvas::{Canvas, FAINT, PLAIN, text_width};
use super::cell::{FONT, Measure, Outline, SIDE, measure};
use super::columns::Columns;
use super::point::point;
use super::tokens::{Symbol, Token, tokens, typeset};
use super::{Scene, division};
use crate::cells::{cited_boxes, is_box};
use loshu_lang::Equation;

/// Longer lines are folded.
const LINE_WIDTH: f64 = 760.0;
pub(super) const DIGIT_SIDE: f64 = 40.0;
const SIGN_WIDTH: f64 = 22.0;
const BLANK_WIDTH: f64 = 38.0;
/// The room above a box for its cell's name.
const NAME_HEIGHT: f64 = 21.0;
const NAME_FONT: f64 = 15.0;

/// What one picture shows: an equation, or all those of a long multiplication.
enum Block<'a> {
    InLine(&'a [Token]),
    InColumns(Columns<'a>),
}

/// A picture of each block, and then of each long division.
pub(super) fn draw(scene: &Scene) -> Vec<Canvas> {
    let puzzle = scene.puzzle;
    let settled =
        |equation: &Equation| equation.settled(&puzzle.signs, false, |cell| scene.value(cell.index()));
    let equations: Vec<Vec<Token>> = puzzle.drawn_equations().map(|it| tokens(&settled(it))).collect();
    let blocks = blocks(scene, &equations);
    let setter = Typesetter { scene, needs_name: cells_that_need_names(scene, &blocks) };

    let mut pictures = Vec::new();
    for block in &blocks {
        pictures.push(match block {
            Block::InLine(tokens) => setter.line(tokens),
            Block::InColumns(columns) => columns.draw(|symbols| setter.number(symbols, DIGIT_SIDE)),
        });
    }
    for long_division in &puzzle.divisions {
        pictures.push(division::draw(scene, long_division, |symbols| setter.number(symbols, DIGIT_SIDE)));
    }
    pictures
}

/// A long multiplication is known by its last equation, so they are read from the end.
fn blocks<'a>(scene: &Scene, equations: &'a [Vec<Token>]) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    let mut rest = equations;
    while let [earlier @ .., last] = rest {
        rest = earlier;
        match Columns::of_product(earlier, last).or_else(|| Columns::of_sum(last)) {
            Some(columns) if columns.lines().flatten().all(|symbol| fits_a_column(scene, symbol)) => {
                rest = &earlier[..earlier.len() - columns.steps];
                blocks.push(Block::InColumns(columns));
            }
            _ => blocks.push(Block::InLine(last)),
        }
    }
    blocks.reverse();
    blocks
}

fn fits_a_column(scene: &Scene, symbol: &Symbol) -> bool {
    symbol.cell().is_none_or(|cell| box_measure(scene, cell).width == DIGIT_SIDE)
}

/// A box needs its name only to show that it is the same cell as one elsewhere: in another number, or in a rule.
fn cells_that_need_names(scene: &Scene, blocks: &[Block]) -> Vec<bool> {
    let mut uses = vec![0; scene.cells.len()];
    for block in blocks {
        let numbers: Vec<&[Symbol]> = match block {
            Block::InColumns(columns) => columns.lines().collect(),
            Block::InLine(tokens) => tokens.iter().filter_map(Token::symbols).collect(),
        };
        for cell in numbers.into_iter().flatten().filter_map(|symbol| symbol.cell()) {
            uses[cell] += 1;
        }
    }
    let is_cited = cited_boxes(scene.puzzle);
    scene.cells.iter().enumerate().map(|(at, cell)| !is_box(cell) || uses[at] > 1 || is_cited[at]).collect()
}

/// `name = □` for each of `cells`.
pub(super) fn draw_lone_cells(scene: &Scene, cells: impl Iterator<Item = usize>) -> Canvas {
    let lone = |index: usize| {
        let Measure { width, font } = box_measure(scene, index);
        let width = width.max(SIDE);
        let mut canvas = writing(&format!("{} =", scene.cells[index].name), 0.0);
        let middle = point(canvas.width + 8.0 + width / 2.0, SIDE / 2.0);
        scene.tile(index, Outline::Rectangle { width, height: SIDE }, font).draw(&mut canvas, middle);
        canvas
    };
    Canvas::flow(&cells.map(lone).collect::<Vec<_>>(), LINE_WIDTH, point(24.0, 14.0))
}

fn box_measure(scene: &Scene, index: usize) -> Measure {
    let Measure { width, font } = measure(&scene.cells[index..=index], DIGIT_SIDE);
    Measure { width: width.max(text_width(&scene.cells[index].name, NAME_FONT)), font }
}

/// Fixed text, level with the boxes.
fn writing(text: &str, least_width: f64) -> Canvas {
    let width = text_width(text, FONT).max(least_width);
    let mut canvas = Canvas::default();
    canvas.text((width / 2.0, SIDE / 2.0), text, FONT, PLAIN);
    canvas.reach((width, SIDE));
    canvas
}

/// Draws the parts of equations.
struct Typesetter<'a> {
    scene: &'a Scene<'a>,
    needs_name: Vec<bool>,
}

impl Typesetter<'_> {
    fn line(&self, tokens: &[Token]) -> Canvas {
        let piece = |token: &Token| match token {
            Token::Number(symbols) => {
                match symbols.iter().map(|it| it.figure()).collect::<Option<String>>() {
                    Some(constant) => writing(&constant, 0.0),
                    None => self.number(symbols, SIGN_WIDTH),
                }
            }
            Token::Blank(index) => self.blank_for_sign(*index),
            Token::Sign(sign) if "(),".contains(sign.as_str()) => writing(sign, 0.0),
            Token::Sign(sign) => writing(typeset(sign), SIGN_WIDTH),
        };
        Canvas::flow(&tokens.iter().map(piece).collect::<Vec<_>>(), LINE_WIDTH, point(7.0, 12.0))
    }

    /// Boxes side by side. Each stated figure is at least `figure_width` wide.
    fn number(&self, symbols: &[Symbol], figure_width: f64) -> Canvas {
        let piece = |symbol: &Symbol| match *symbol {
            Symbol::Figure(figure) => writing(&figure.to_string(), figure_width),
            Symbol::Digit(index) | Symbol::Whole(index) => self.boxed_cell(index),
        };
        Canvas::flow(&symbols.iter().map(piece).collect::<Vec<_>>(), f64::INFINITY, point(0.0, 0.0))
    }

    fn boxed_cell(&self, index: usize) -> Canvas {
        let Measure { width, font } = box_measure(self.scene, index);
        let mut canvas = Canvas::default();
        let mut middle = point(width / 2.0, SIDE / 2.0);
        if self.needs_name[index] {
            canvas.text((middle.x, NAME_FONT * 0.6), &self.scene.cells[index].name, NAME_FONT, FAINT);
            middle.y += NAME_HEIGHT;
        }
        self.scene.tile(index, Outline::Rectangle { width, height: SIDE }, font).draw(&mut canvas, middle);
        canvas
    }

    fn blank_for_sign(&self, index: usize) -> Canvas {
        let size = point(BLANK_WIDTH, SIDE);
        let mut canvas = Canvas::default();
        self.scene.tile(index, Outline::Circle { across: BLANK_WIDTH }, FONT).draw(&mut canvas, size * 0.5);
        canvas.reach(size);
        canvas
    }
}
