//! Numbers and words with a decimal point: `4.6`, `□.□`, `A.BC`.

use super::mark::integer;
use super::spelling::join;
use super::token::{Kind, Sentence, Token};
use crate::error::{Result, quoted};
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::{Int, Rational};

pub const POINT: char = '.';

/// How many of a number's or a word's symbols follow its point.
pub fn places(number: &str) -> usize {
    number.split_once(POINT).map_or(0, |(_, fraction)| fraction.chars().count())
}

/// A number's or a word's symbols, without its point.
pub fn symbols(number: &str) -> impl DoubleEndedIterator<Item = char> {
    number.chars().filter(|&symbol| symbol != POINT)
}

/// Of digits with a point among them. It is exact.
pub fn value(decimal: &str) -> Result<Rational> {
    let whole = integer(&symbols(decimal).collect::<String>()).expect("they are digits")?;
    Ok(Rational::from(whole) / Rational::from(Int::from(10).pow(places(decimal))))
}

/// Makes one token of each point and the symbols that touch it. Other statements have points of their own.
pub fn join_points(sentence: &mut Sentence, text: &str, notes: &mut Notes) {
    let has_arithmetic = matches!(sentence.keyword, None | Some("let" | "clue" | "maximize" | "minimize"));
    if !has_arithmetic || !sentence.tokens.iter().any(|token| token.is(".")) {
        return;
    }
    let mut joined: Vec<Token> = Vec::new();
    for token in std::mem::take(&mut sentence.tokens) {
        joined.push(token);
        if let Some(parts) = joined.last_chunk().filter(|parts| is_decimal(parts, text)) {
            let decimal = join(parts);
            joined.truncate(joined.len() - parts.len());
            joined.push(decimal);
        }
    }
    sentence.tokens = joined;
    remark_on_numbering(&sentence.tokens, notes);
}

fn is_decimal([whole, point, fraction]: &[Token; 3], text: &str) -> bool {
    let is_part = |part: &Token| matches!(part.kind, Kind::Number | Kind::Word) && !part.text.contains(POINT);
    // The full stop of Chinese is spelt like a point, but ends a sentence.
    let is_point = point.is(".") && matches!(&text[point.span.start..point.span.end], "." | "．");
    let touch = whole.span.end == point.span.start && point.span.end == fraction.span.start;
    is_point && touch && is_part(whole) && is_part(fraction)
}

/// In `1.AB + C = DE`, the 1 may be the number of an exercise.
fn remark_on_numbering(tokens: &[Token], notes: &mut Notes) {
    let [first, rest @ ..] = tokens else { return };
    let Some((whole, _)) = first.text.split_once(POINT) else { return };
    let is_numbered = first.kind == Kind::Word && whole != "0" && whole.bytes().all(|it| it.is_ascii_digit());
    let is_equation = rest.iter().any(Token::is_comparison);
    if is_numbered && is_equation && !rest.iter().any(|token| token.text.contains(POINT)) {
        notes.add(first.span, say::numbering_as_decimal(quoted(&first.text)));
    }
}
