//! Words as numerals, and the conventions that hold of them.

use super::cells::not_a_letter;
use super::scope::{Binding, Meaning};
use super::{AFTER_STATEMENTS, Lowering};
use crate::build::Value;
use crate::error::{Error, Result, quoted};
use crate::reading::characters::{BOX, is_letter};
use crate::reading::{Token, decimals};
use loshu_messages::{Message, say};
use loshu_model::CellId;

/// What decides the answer to a puzzle of words, besides its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conventions {
    /// The stated pool, such as `1..9`. Without one, letters are different digits and a box is any digit.
    pub pool: Option<String>,
    /// Whether the pool repeats.
    pub repeat: bool,
    pub base: u32,
    pub leading_zeros: bool,
    /// Whether the puzzle has any letters, and any boxes.
    pub letters: bool,
    pub boxes: bool,
}

impl Conventions {
    pub fn message(&self) -> Message {
        let who = match (self.letters, self.boxes) {
            (true, true) => say::letters_and_boxes(),
            (false, true) => say::boxes(),
            _ => say::letters(),
        };
        let last = self.base - 1;
        let mut parts = Vec::new();
        match &self.pool {
            Some(pool) if self.repeat => parts.push(say::from_pool_with_repeats(who, pool)),
            Some(pool) => parts.push(say::from_pool_once(who, pool)),
            None => {
                if self.letters {
                    parts.push(say::letters_are_digits(last));
                }
                if self.boxes {
                    parts.push(say::boxes_are_digits(last));
                }
            }
        }
        parts.push(if self.leading_zeros { say::leading_zeros_allowed() } else { say::no_leading_zeros() });
        if self.base != 10 {
            parts.push(say::in_base(self.base));
        }
        parts.into_iter().reduce(say::clauses).expect("leading zeros are always stated")
    }
}

impl Lowering<'_> {
    pub(super) fn word(&mut self, word: &Token) -> Result<Value> {
        self.builder.spend(word.text.len() * (2 + self.locals.len() / 32))?;
        let mut boxes = self.scope.boxes.get(&word.serial).cloned().unwrap_or_default().into_iter();
        let mut digits = Vec::new();
        for symbol in decimals::symbols(&word.text) {
            if let Some(digit) = symbol.to_digit(10) {
                digits.push(self.written_digit(digit)?);
                continue;
            }
            let cell = if symbol == BOX { boxes.next() } else { self.letter(symbol, word)? };
            let cell = cell.ok_or_else(|| self.no_such_symbol(symbol))?;
            digits.push(self.builder.cell(cell)?);
        }
        let places = decimals::places(&word.text);
        let starts_with_zero = digits.len() - places > 1 && word.text.starts_with('0');
        if starts_with_zero && !self.scope.leading_zeros && self.now != AFTER_STATEMENTS {
            self.notes.add(word.span, say::word_starts_with_zero(quoted(&word.text)));
            self.builder.require(&Value::Truth(false), word.span)?;
        }
        let whole = self.builder.numeral(self.scope.base, &digits)?;
        if places == 0 {
            return Ok(whole);
        }
        let unit = self.builder.power(&Value::Small(self.scope.base.into()), &places.into())?;
        self.builder.divide(&whole, &unit)
    }

    pub(super) fn written_digit(&self, digit: u32) -> Result<Value> {
        if digit >= self.scope.base {
            let error = Error::new(say::not_a_digit(digit, self.scope.base));
            return Err(error.with_hint(say::change_digit_or_base()));
        }
        Ok(Value::Small(digit.into()))
    }

    /// The cell of a letter in a word, if the puzzle has one.
    pub(super) fn letter(&self, symbol: char, word: &Token) -> Result<Option<CellId>> {
        let name = symbol.to_string();
        match self.scope.names.get(&name) {
            _ if self.is_local(&name) => Err(not_a_letter(symbol, word)),
            Some(Binding { meaning: Meaning::Cell(cell), .. }) => Ok(Some(*cell)),
            Some(_) => Err(not_a_letter(symbol, word)),
            None => Ok(None),
        }
    }

    fn no_such_symbol(&self, symbol: char) -> Error {
        match symbol {
            _ if self.is_before_cells() => {
                Error::new(say::size_not_constant(quoted(symbol))).with_hint(say::write_or_name_number())
            }
            BOX => Error::new(say::box_not_in_puzzle()).with_hint(say::name_the_word()),
            _ => Error::new(say::no_such_letter(symbol)).with_hint(say::use_own_letters()),
        }
    }

    /// Warns of a word that may have been meant as a run with blanks for signs, or as a product.
    pub(super) fn remark_on_word(&mut self, word: &Token) {
        let symbols: Vec<char> = word.text.chars().collect();
        let alternates = symbols.iter().enumerate().all(|(at, &symbol)| (symbol == '○') == (at % 2 == 1));
        if symbols.len() > 4 && alternates {
            self.notes.add(word.span, say::circles_as_digits());
        }
        let letters = word.text.trim_start_matches(|c: char| c.is_ascii_digit());
        let factor = &word.text[..word.text.len() - letters.len()];
        if !factor.is_empty() && symbols.len() <= 6 && letters.chars().all(is_letter) {
            self.notes.add(word.span, say::word_not_product(&word.text, factor, letters));
        }
    }
}
