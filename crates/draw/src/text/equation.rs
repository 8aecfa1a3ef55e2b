//! An equation with its cells filled in, under the equation as it was written:
//!
//! ```text
//! 祥瑞生辉 + 三羊献瑞 = 三羊生瑞气
//!     9567 +     1085 =      10652
//! ```

use super::{Pen, pad};
use crate::cells::{is_box, is_named};
use crate::numbers::{digit_symbol, push_integer};
use loshu_lang::{Equation, Piece, Puzzle};
use loshu_model::Int;
use unicode_width::UnicodeWidthStr;

pub(super) struct FilledEquation {
    terms: Vec<Term>,
    base: u32,
    /// An equation of boxes alone says nothing until it is filled in.
    has_names: bool,
}

/// What stands between two spaces. Its two versions are lined up on the right.
#[derive(Default)]
struct Term {
    pieces: Vec<Piece>,
    written: String,
}

impl FilledEquation {
    /// The equation's signs and brackets must be [settled](Equation::settled).
    pub fn new(equation: &Equation, puzzle: &Puzzle) -> Self {
        let mut terms = Vec::new();
        let mut term = Term::default();
        let mut has_names = false;
        for piece in &equation.pieces {
            match piece {
                Piece::Text(text) => {
                    for (index, part) in text.split(char::is_whitespace).enumerate() {
                        if index > 0 {
                            terms.push(std::mem::take(&mut term));
                        }
                        term.written.push_str(part);
                        term.pieces.push(Piece::Text(part.to_owned()));
                    }
                }
                Piece::Cell(id) | Piece::Digit(id) => {
                    let cell = &puzzle.model.cells[id.index()];
                    has_names |= is_named(cell);
                    term.written.push_str(if is_box(cell) { "□" } else { &cell.name });
                    term.pieces.push(piece.clone());
                }
                Piece::Sign(_) | Piece::Brackets { .. } => {}
            }
        }
        terms.push(term);
        terms.retain(|term| !term.written.is_empty());
        Self { terms, base: puzzle.base(), has_names }
    }

    /// The cells whose values can be read off in decimal.
    pub fn legible_cells(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().flat_map(|term| &term.pieces).filter_map(|piece| match piece {
            Piece::Cell(id) => Some(id.index()),
            Piece::Digit(id) if self.base <= 10 => Some(id.index()),
            _ => None,
        })
    }

    pub fn draw(&self, out: &mut String, pen: &Pen, values: &[Int]) {
        let mut filled_line = String::new();
        let mut filled_term = String::new();
        for (index, term) in self.terms.iter().enumerate() {
            let gap = if index == 0 { 0 } else { 1 };
            let width = self.fill(&mut filled_term, term, pen, values);
            let mut room = width;
            if self.has_names {
                room = width.max(term.written.width());
                pad(out, gap + room - term.written.width());
                out.push_str(&term.written);
            }
            pad(&mut filled_line, gap + room - width);
            filled_line.push_str(&filled_term);
        }
        if self.has_names {
            out.push('\n');
        }
        out.extend([&filled_line, "\n"]);
    }

    /// Replaces `text` with the term filled in, and returns its width on a terminal.
    fn fill(&self, text: &mut String, term: &Term, pen: &Pen, values: &[Int]) -> usize {
        text.clear();
        let mut width = 0;
        let mut label = String::new();
        for piece in &term.pieces {
            let cell = match piece {
                Piece::Text(part) => {
                    text.push_str(part);
                    width += part.width();
                    continue;
                }
                Piece::Cell(id) | Piece::Digit(id) => id.index(),
                Piece::Sign(_) | Piece::Brackets { .. } => continue,
            };
            label.clear();
            let value = &values[cell];
            let is_digit = matches!(piece, Piece::Digit(_));
            match digit_symbol(value) {
                Some(digit) if is_digit && self.base <= 36 => label.push(digit),
                _ if is_digit || *value < Int::ZERO => label = format!("({value})"),
                _ => push_integer(&mut label, value),
            }
            pen.write(text, cell, &label);
            width += label.len();
        }
        width
    }
}
