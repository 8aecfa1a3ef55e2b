//! Which digits of a multiplier the rows of a long multiplication belong to. People leave out the row for a 0.

use super::decimals::{self, POINT};
use super::lines;
use super::mark::with_boxes;
use super::token::Token;

/// The numbers of a long multiplication, below the first.
pub struct Working<'a> {
    pub multiplier: &'a Token,
    pub rows: &'a [Token],
    pub result: &'a Token,
}

impl Working<'_> {
    /// The multiplier's symbols by their places, which count from 0 at the right.
    pub fn symbols(&self) -> Vec<char> {
        decimals::symbols(&self.multiplier.text).rev().collect()
    }

    /// The places that cannot be 0: those of other digits, and the first of a word.
    fn needed(&self) -> Vec<usize> {
        let symbols = self.symbols();
        let whole_digits = symbols.len() - decimals::places(&self.multiplier.text);
        let may_start_with_zero = whole_digits == 1 && self.multiplier.text.contains(POINT);
        let is_needed = |&place: &usize| match symbols[place] {
            '0' => false,
            '1'..='9' => true,
            _ => place + 1 == symbols.len() && !may_start_with_zero,
        };
        (0..symbols.len()).filter(is_needed).collect()
    }

    /// Whether some multiplier could have so many rows.
    pub fn has_enough_rows(&self) -> bool {
        (self.needed().len()..=self.symbols().len()).contains(&self.rows.len())
    }

    /// The place of each row, if the symbols or the layout tell it.
    pub fn places(&self, text: &str) -> Option<Vec<usize>> {
        let symbols = self.symbols();
        let all: Vec<usize> = (0..symbols.len()).collect();
        let not_zero = all.iter().copied().filter(|&place| symbols[place] != '0').collect();
        let evident = [all, not_zero, self.needed()].into_iter().find(|it| it.len() == self.rows.len());
        evident.or_else(|| self.aligned_places(text))
    }

    /// The same by the digit of the result under which each row ends; `None` if the columns make no sense.
    fn aligned_places(&self, text: &str) -> Option<Vec<usize>> {
        let column = |byte| lines::column(text, byte);
        let start = column(self.result.span.start);
        let is_flush_left = self.rows.iter().all(|row| column(row.span.start) == start);
        if is_flush_left || column(self.multiplier.span.end) != column(self.result.span.end) {
            return None;
        }
        let mut digits = with_boxes(&lines::glyphs(text, self.result.span));
        digits.retain(|glyph| !glyph.plain.is_whitespace() && glyph.plain != POINT);
        let place =
            |row: &Token| digits.iter().rev().position(|it| column(it.span.end) == column(row.span.end));
        let places: Vec<usize> = self.rows.iter().map(place).collect::<Option<_>>()?;
        let are_in_order = places.is_sorted_by(|a, b| a < b) && places.last() < Some(&self.symbols().len());
        (are_in_order && self.needed().iter().all(|place| places.contains(place))).then_some(places)
    }
}
