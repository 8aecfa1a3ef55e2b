//! `clue NAME(cells, n) as SHAPE: CONDITION`, and the lines of words that follow it.

use super::cursor::Cursor;
use super::statement::parameters;
use super::tree::Function;
use crate::clues::{ClueKind, ClueShape, Style, Texts};
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::token::spell;
use crate::reading::vocabulary::CLUE_TEXTS;
use crate::reading::{Kind, Sentence};
use loshu_messages::say;
use std::ops::RangeInclusive;

const EXAMPLE: &str = "clue spread(cells, n) as cage: max(cells) - min(cells) = n";

/// It takes from `after` the condition, if that is on the next line, and the words.
pub fn definition<'a>(sentence: &'a Sentence, after: &mut &'a [Sentence]) -> Result<Function<'a>> {
    let mut cursor = Cursor::new(&sentence.tokens, 1);
    let name = cursor.name(EXAMPLE)?;
    cursor.expect("(", EXAMPLE)?;
    let parameters = parameters(&mut cursor, EXAMPLE)?;
    cursor.expect("as", EXAMPLE)?;
    let shape = choice(&mut cursor, &ClueShape::ALL.map(|shape| (shape.word(), shape)))?;
    let style = if !shape.styles().is_empty() && cursor.take("with") {
        choice(&mut cursor, shape.styles())?
    } else {
        Style::Plain
    };
    let usual = match shape {
        ClueShape::Line => 3..=6,
        ClueShape::Region => 4..=8,
        _ => 2..=4,
    };
    let sizes = if cursor.take("of") { sizes(&mut cursor)? } else { usual };
    cursor.expect(":", EXAMPLE)?;
    let mut definition = spell(&sentence.tokens);
    if cursor.peek().is_none()
        && let [next, rest @ ..] = *after
        && next.keyword.is_none()
    {
        cursor = Cursor::new(&next.tokens, 0);
        *after = rest;
        definition = format!("{definition} {}", spell(&next.tokens));
    }
    let body = cursor.expression()?;
    cursor.end()?;
    let constants = parameters.get(shape.cell_parameters()..).ok_or_else(|| {
        Error::new(say::edge_takes_two_cells())
            .with_hint(say::write_like("clue even(a, b) as edge: (a + b) mod 2 = 0"))
            .at(name.span)
    })?;
    let constants: Vec<String> = constants.iter().map(|constant| constant.text.clone()).collect();
    let [says, called, label] = texts(after)?;
    let plain_label = || constants.iter().map(|name| format!("{{{name}}}")).collect::<Vec<_>>().join(",");
    let label = label.0.into_iter().next().unwrap_or_else(plain_label);
    let kind =
        ClueKind { name: name.text.clone(), shape, style, sizes, constants, label, called, says, definition };
    Ok(Function { name, parameters, body, kind: Some(kind.into()) })
}

fn choice<T: Copy>(cursor: &mut Cursor, choices: &[(&str, T)]) -> Result<T> {
    for &(word, choice) in choices {
        if cursor.take(word) {
            return Ok(choice);
        }
    }
    let words: Vec<String> = choices.iter().map(|(word, _)| format!("`{word}`")).collect();
    Err(cursor.expected(say::one_of_these(words.join(", ")), EXAMPLE))
}

/// `3` or `2..5`.
fn sizes(cursor: &mut Cursor) -> Result<RangeInclusive<usize>> {
    let size = |cursor: &mut Cursor, least: usize| {
        let size = cursor.peek().and_then(|token| token.text.parse().ok()).filter(|size| *size >= least);
        let size = size.ok_or_else(|| cursor.expected(say::a_size(), "as cage of 2..5"))?;
        limits::INVENTED.check(size).map_err(|error| error.at(cursor.span()))?;
        cursor.at += 1;
        Ok(size)
    };
    let least = size(cursor, 1)?;
    let most = if cursor.take("..") { size(cursor, least)? } else { least };
    Ok(least..=most)
}

/// The words after `says`, `called` and `label`, in that order.
fn texts(after: &mut &[Sentence]) -> Result<[Texts; 3]> {
    let mut texts: [Texts; 3] = Default::default();
    while let Some((next, rest)) = after.split_first()
        && let Some(which) = CLUE_TEXTS.iter().position(|word| next.keyword == Some(word))
    {
        let mut cursor = Cursor::new(&next.tokens, 1);
        while let Some(words) = cursor.peek().filter(|token| token.kind == Kind::Text) {
            texts[which].0.push(words.text.trim_matches('"').to_owned());
            cursor.at += 1;
            cursor.take(",");
        }
        cursor.end()?;
        *after = rest;
    }
    Ok(texts)
}
