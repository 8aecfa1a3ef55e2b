//! What the boxes of a long multiplication or division are called: by their row and their place.

use super::Wording;
use loshu_lang::{Equation, Piece};
use loshu_messages::{Message, say};

/// A number as it is written: the cell of each digit, or `None` for one that is printed.
type Word = Vec<Option<usize>>;

fn words(pieces: &[Piece]) -> Vec<Word> {
    let mut words = vec![Word::new()];
    for piece in pieces {
        let Piece::Text(text) = piece else {
            if let (Some(word), Some(cell)) = (words.last_mut(), piece.cell()) {
                word.push(Some(cell.index()));
            }
            continue;
        };
        for character in text.chars() {
            match words.last_mut() {
                Some(word) if character.is_ascii_digit() => word.push(None),
                _ => words.push(Word::new()),
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn has_sign(equation: &Equation, sign: char) -> bool {
    equation
        .pieces
        .iter()
        .any(|piece| matches!(piece, Piece::Text(text) if text.replace('*', "×").contains(sign)))
}

impl Wording<'_> {
    /// `None` unless the puzzle is one such working.
    pub(super) fn box_in_working(&self, cell: usize) -> Option<String> {
        const PLACES: [fn() -> Message; 6] = [
            say::ones_digit,
            say::tens_digit,
            say::hundreds_digit,
            say::thousands_digit,
            say::ten_thousands_digit,
            say::hundred_thousands_digit,
        ];
        let rows = self.rows_of_division().or_else(|| self.rows_of_multiplication())?;
        let (row, word) = rows.iter().find(|(_, word)| word.contains(&Some(cell)))?;
        let place = word.iter().rev().position(|&digit| digit == Some(cell))?;
        let digit = match PLACES.get(place) {
            Some(digit) if self.puzzle.base() == 10 && !self.has_decimals() => digit().text(self.language),
            _ => say!(self, digit_from_right(self.ordinal(place))),
        };
        Some(say!(self, digit_of_row(digit, row)))
    }

    /// What an equation of a working is called, since the picture has no equations to count.
    pub(super) fn equation_in_working(&self, equation: &Equation) -> Option<String> {
        if equation.is_working {
            // A division's first product is that of the divisor and the whole quotient.
            let check = self.puzzle.equations.iter().find(|other| other.is_working && has_sign(other, '×'));
            return Some(if check == Some(equation) {
                say!(self, check_of_division())
            } else if has_sign(equation, '×') {
                say!(self, step_that_multiplies())
            } else if has_sign(equation, '-') {
                say!(self, step_that_subtracts())
            } else {
                say!(self, the_working())
            });
        }
        let rows = self.rows_of_multiplication()?;
        let (row, _) = rows.iter().skip(2).find(|(_, word)| words(&equation.pieces).last() == Some(word))?;
        if self.puzzle.equations.last() == Some(equation) {
            return Some(say!(self, whole_multiplication()));
        }
        Some(say!(self, working_for(row)))
    }

    /// Whether the puzzle's equations are the rows of one long multiplication.
    pub fn is_long_multiplication(&self) -> bool {
        self.rows_of_multiplication().is_some_and(|rows| rows.len() == self.puzzle.equations.len() + 2)
    }

    fn has_decimals(&self) -> bool {
        let mut pieces = self.puzzle.equations.iter().flat_map(|equation| &equation.pieces);
        pieces.any(|piece| matches!(piece, Piece::Text(text) if text.contains('.')))
    }

    fn rows_of_division(&self) -> Option<Vec<(String, Word)>> {
        let [division] = &self.puzzle.divisions[..] else { return None };
        let name = |at: usize| match at {
            0 => say!(self, the_quotient()),
            1 => say!(self, the_divisor()),
            2 => say!(self, the_dividend()),
            _ => say!(self, row_of_working(self.ordinal(at - 3))),
        };
        Some(
            division
                .numbers
                .iter()
                .enumerate()
                .map(|(at, number)| (name(at), words(number).concat()))
                .collect(),
        )
    }

    /// Its equations share boxes: one for each partial product, and the whole product last.
    fn rows_of_multiplication(&self) -> Option<Vec<(String, Word)>> {
        let (whole, partials) = self.puzzle.equations.split_last()?;
        let [top, multiplier, product] = words(&whole.pieces).try_into().ok()?;
        if partials.is_empty() || !self.boxes.is_empty() || multiplier.len() == 1 || !has_sign(whole, '×') {
            return None;
        }
        let mut rows = Vec::new();
        for partial in partials {
            let written = words(&partial.pieces);
            if written.len() >= 3 && written[0] == top && written[1].len() == 1 && has_sign(partial, '×') {
                rows.push((say!(self, partial_product(self.ordinal(rows.len()))), written.last()?.clone()));
            }
        }
        if rows.is_empty() {
            return None;
        }
        let outer = [
            (say!(self, top_number()), top),
            (say!(self, the_multiplier()), multiplier),
            (say!(self, the_product()), product),
        ];
        Some(outer.into_iter().chain(rows).collect())
    }
}
