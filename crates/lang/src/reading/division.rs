//! Long division as it is printed: the quotient, `divisor)dividend`, and the rows below.

use super::columns::Row;
use super::decimals::POINT;
use super::lines::{self, Glyph, content};
use super::mark::with_boxes;
use super::token::{Kind, Sentence, Token};
use crate::error::{Error, Result};
use crate::limits;
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::Span;
use std::iter::Peekable;
use std::vec::IntoIter;

/// The keyword of a sentence whose tokens are the quotient, the divisor, the dividend and the rows.
pub const KEYWORD: &str = "long division";

/// Whether the next glyph is what stands between a divisor, which is `before` it, and a dividend.
pub fn is_bracket(before: &[Token], rest: &[Glyph]) -> bool {
    let is_digits = |token: &Token| token.is_atom() || token.is_any(&["*", "?", "."]);
    let is_digit = |glyph: &Glyph| Token::may_hold(glyph.plain) || " \t*?.".contains(glyph.plain);
    if !matches!(rest[0].plain, ')' | '⟌') || before.is_empty() || !before.iter().all(is_digits) {
        return false;
    }
    let dividend = with_boxes(content(&rest[1..]));
    !dividend.is_empty() && dividend.iter().all(is_digit)
}

/// Makes one sentence of each division.
pub fn gather(sentences: Vec<Sentence>, text: &str, notes: &mut Notes) -> Result<Vec<Sentence>> {
    let mut done: Vec<Sentence> = Vec::new();
    let mut rest = sentences.into_iter().peekable();
    while let Some(sentence) = rest.next() {
        let first_bracket = sentence.tokens.iter().position(|token| token.is_any(&["(", ")"]));
        let Some(at) = first_bracket.filter(|&at| sentence.tokens[at].is(")")) else {
            done.push(sentence);
            continue;
        };
        let bracket = sentence.tokens[at].span;
        let head = Head::read(&sentence, at, &mut done).map_err(|error| error.at(bracket))?;
        let rows = rows_below(&sentence, &mut rest);
        let division = head.with_rows(rows, text).map_err(|error| error.at(bracket))?;
        if division.places.is_none() {
            notes.add(bracket, say::division_not_aligned());
        }
        done.push(division);
    }
    Ok(done)
}

/// The numbers round a division's bracket.
struct Head {
    quotient: Token,
    divisor: Token,
    dividend: Token,
}

impl Head {
    /// The bracket is token `at` of the sentence, and the quotient is taken from the end of those `above`.
    fn read(sentence: &Sentence, at: usize, above: &mut Vec<Sentence>) -> Result<Self> {
        let number = |tokens: &[Token]| Row::read(&Sentence::rule(tokens.to_vec())).and_then(Row::unsigned);
        let (Some(divisor), Some(dividend)) =
            (number(&sentence.tokens[..at]), number(&sentence.tokens[at + 1..]))
        else {
            return Err(Error::new(say::unopened_bracket(")")).with_hint(say::remove_or_open_bracket()));
        };
        above.pop_if(|last| last.is_ruler());
        match above.pop().as_ref().and_then(Row::read).and_then(Row::unsigned) {
            Some(quotient) => Ok(Self { quotient, divisor, dividend }),
            None => Err(Error::new(say::division_without_quotient()).with_hint(say::division_syntax())),
        }
    }

    fn with_rows(self, rows: Vec<Token>, text: &str) -> Result<Sentence> {
        let Self { quotient, divisor, dividend } = self;
        if [&quotient, &divisor, &dividend].into_iter().chain(&rows).any(|it| it.text.contains(POINT)) {
            return Err(Error::new(say::point_in_division()).with_hint(say::leave_points_out()));
        }
        let steps = rows.len().div_ceil(2);
        let digits = quotient.text.chars().count();
        let dividend_digits = dividend.text.chars().count();
        limits::DIVISION.check(digits.max(dividend_digits))?;
        if steps > digits || digits > dividend_digits {
            return Err(Error::new(say::division_does_not_fit()).with_hint(say::division_syntax()));
        }
        let places =
            evident_places(&quotient, steps).or_else(|| aligned_places(text, &dividend, &rows, digits));
        let tokens = [vec![quotient, divisor, dividend], rows].concat();
        Ok(Sentence { keyword: Some(KEYWORD), places, ..Sentence::rule(tokens) })
    }
}

/// Takes the numbers under the sentence with the bracket, and the lines between them.
fn rows_below(bracket: &Sentence, rest: &mut Peekable<IntoIter<Sentence>>) -> Vec<Token> {
    let mut rows = Vec::new();
    while let Some(next) = rest.peek() {
        match Row::read(next).and_then(Row::subtracted) {
            // After an empty line, a whole division may be followed by another sum.
            Some(_) if next.after_gap && rows.len() > 1 && !bracket.after_gap => break,
            Some(row) => rows.push(row),
            None if next.is_ruler() => {}
            None => break,
        }
        rest.next();
    }
    rows
}

/// The quotient's places that have rows, where the number of rows leaves no choice.
fn evident_places(quotient: &Token, steps: usize) -> Option<Vec<usize>> {
    let symbols: Vec<char> = quotient.text.chars().rev().collect();
    let has_rows = |place: &usize| steps == symbols.len() || (steps > 0 && symbols[*place] != '0');
    let places: Vec<usize> = (0..symbols.len()).rev().filter(has_rows).collect();
    (places.len() == steps).then_some(places)
}

/// The same by the digit of the dividend under which each row ends; `None` if the columns make no sense.
fn aligned_places(text: &str, dividend: &Token, rows: &[Token], digits: usize) -> Option<Vec<usize>> {
    let column = |end| lines::column(text, end);
    let glyphs = with_boxes(&lines::glyphs(text, dividend.span));
    let is_digit = |glyph: &&Glyph| !glyph.plain.is_whitespace();
    let ends: Vec<usize> = glyphs.iter().filter(is_digit).rev().map(|glyph| column(glyph.span.end)).collect();
    let place = |Span { end, .. }: Span| ends.iter().position(|&digit_end| digit_end == column(end));
    let places: Vec<usize> = rows.iter().step_by(2).map(|row| place(row.span)).collect::<Option<_>>()?;
    (places[0] + 1 == digits && places.is_sorted_by(|a, b| a > b)).then_some(places)
}

/// The column at which each of a division's numbers ends. Without `places`, the rows are flush left.
pub fn lay_out(lengths: &[usize], places: Option<&[usize]>) -> Vec<usize> {
    let end = lengths[1] + 1 + lengths[2];
    // A first row that ended there, in narrow digits or in wide ones, would be read back as lined up.
    let under_first_place = end - lengths[0] + 1..=end - lengths[0] + 2;
    let row_end = |(at, length): (usize, &usize)| match places {
        Some(places) => end - places.get(at.div_ceil(2)).copied().unwrap_or(0),
        None if at == 0 && under_first_place.contains(length) => end + 1,
        None => *length,
    };
    let ends: Vec<usize> =
        [end, lengths[1], end].into_iter().chain(lengths[3..].iter().enumerate().map(row_end)).collect();
    let overhang =
        ends.iter().zip(lengths).map(|(end, length)| length.saturating_sub(*end)).max().unwrap_or(0);
    ends.into_iter().map(|end| end + overhang).collect()
}

/// The lines of a division, as they are printed in a book.
pub fn written(numbers: &[String], lengths: &[usize], places: Option<&[usize]>) -> Vec<String> {
    let ends = lay_out(lengths, places);
    let line = |at: usize| " ".repeat(ends[at] - lengths[at]) + &numbers[at];
    let rule =
        |end: usize, length: usize| " ".repeat(end.saturating_sub(length)) + &"-".repeat(length.max(2));
    let mut lines = vec![line(0), rule(ends[2], lengths[2] + 1), format!("{}){}", line(1), numbers[2])];
    for at in 3..numbers.len() {
        lines.push(line(at));
        let is_product = at % 2 == 1;
        if is_product {
            let above = if at == 3 { 0 } else { lengths[at - 1] };
            lines.push(rule(ends[at], lengths[at].max(above).min(ends[at])));
        }
    }
    lines
}

/// A division's sentence in the plain language.
pub fn plain(sentence: &Sentence) -> Vec<String> {
    let mut numbers: Vec<String> = sentence.tokens.iter().map(|token| token.text.clone()).collect();
    let is_wide =
        |token: &Token| token.kind == Kind::Word && lines::width(&token.text) > token.text.chars().count();
    let lengths: Vec<usize> = numbers.iter().map(|number| number.chars().count()).collect();
    if !sentence.tokens.iter().any(is_wide) {
        return written(&numbers, &lengths, sentence.places.as_deref());
    }
    // Among Chinese characters every digit takes two columns.
    let widen = |c: char| format!("{}{c}", if lines::width(&c.to_string()) < 2 { " " } else { "" });
    for number in &mut numbers {
        *number = number.chars().map(widen).collect();
    }
    let places: Option<Vec<_>> =
        sentence.places.as_ref().map(|places| places.iter().map(|place| 2 * place).collect());
    written(&numbers, &lengths.iter().map(|length| 2 * length).collect::<Vec<_>>(), places.as_deref())
}
