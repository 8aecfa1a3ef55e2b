//! `clue NAME(cells, n) as SHAPE: CONDITION`, and the lines of words that follow it.

use super::cursor::Cursor;
use super::statement::check_names_differ;
use super::tree::Function;
use crate::clues::{ClueKind, ClueShape, Colour, Style, Texts};
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::mark::integer;
use crate::reading::token::spell;
use crate::reading::vocabulary::CLUE_TEXTS;
use crate::reading::{Kind, Sentence, Token};
use loshu_messages::say;
use loshu_model::Rational;
use std::ops::RangeInclusive;

const EXAMPLE: &str = "clue spread(cells, n) as cage: max(cells) - min(cells) = n";
const DEFAULT_EXAMPLE: &str = "clue far(a, b, n = 3) as edge: abs(a - b) >= n";

/// It takes from `after` the condition, if that is on the next line, and the words.
pub fn definition<'a>(sentence: &'a Sentence, after: &mut &'a [Sentence]) -> Result<Function<'a>> {
    let mut cursor = Cursor::new(&sentence.tokens, 1);
    let name = cursor.name(EXAMPLE)?;
    cursor.expect("(", EXAMPLE)?;
    let Parameters { names: parameters, defaults } = parameters(&mut cursor)?;
    cursor.expect("as", EXAMPLE)?;
    let shape = choice(&mut cursor, &ClueShape::WORDS)?;
    let (style, colour) = look(&mut cursor, shape)?;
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
    if parameters.len() - defaults.len() < shape.cell_parameters() {
        let (cause, example) = match shape {
            ClueShape::Edge => (say::edge_takes_two_cells(), "clue even(a, b) as edge: (a + b) mod 2 = 0"),
            ClueShape::Twins => (say::twins_take_two_lists(), "clue equal(a, b) as twins: sum(a) = sum(b)"),
            _ => (say::cells_have_no_default(), DEFAULT_EXAMPLE),
        };
        return Err(Error::new(cause).with_hint(say::write_like(example)).at(name.span));
    }
    let constants = &parameters[shape.cell_parameters()..];
    let constants: Vec<String> = constants.iter().map(|constant| constant.text.clone()).collect();
    let [says, called, label] = texts(after)?;
    let plain_label = || constants.iter().map(|name| format!("{{{name}}}")).collect::<Vec<_>>().join(",");
    let label = label.0.into_iter().next().unwrap_or_else(plain_label);
    let kind = ClueKind {
        name: name.text.clone(),
        shape,
        style,
        colour,
        sizes,
        constants,
        defaults,
        label,
        called,
        says,
        definition,
    };
    Ok(Function { name, parameters, body, kind: Some(kind.into()) })
}

struct Parameters<'a> {
    names: Vec<&'a Token>,
    /// Of the last ones.
    defaults: Vec<Rational>,
}

/// What follows the `(`, with the `)`. Once a parameter has a default, so has each later one.
fn parameters<'a>(cursor: &mut Cursor<'a>) -> Result<Parameters<'a>> {
    let mut defaults = Vec::new();
    let names = cursor.commas(|cursor| {
        let name = cursor.name(EXAMPLE)?;
        if cursor.sees("=") || !defaults.is_empty() {
            cursor.expect("=", DEFAULT_EXAMPLE)?;
            let Some(Ok(default)) = cursor.peek().and_then(|token| integer(&token.text)) else {
                return Err(cursor.expected(say::a_number(), DEFAULT_EXAMPLE));
            };
            cursor.at += 1;
            defaults.push(default.into());
        }
        Ok(name)
    })?;
    check_names_differ(&names, EXAMPLE)?;
    cursor.expect(")", EXAMPLE)?;
    Ok(Parameters { names, defaults })
}

/// `with` and a style, a colour, or both.
fn look(cursor: &mut Cursor, shape: ClueShape) -> Result<(Style, Colour)> {
    let mut styles = shape.styles();
    let mut colours = shape.colours();
    let mut style = Style::Plain;
    let mut colour = Colour::Grey;
    let mut goes_on = !styles.is_empty() && cursor.take("with");
    while goes_on {
        if let Some(chosen) = take_one(cursor, styles) {
            style = chosen;
            styles = &[];
        } else if let Some(chosen) = take_one(cursor, colours) {
            colour = chosen;
            colours = &[];
        } else {
            return Err(expected_one(cursor, words(styles).chain(words(colours))));
        }
        goes_on = styles.len() + colours.len() > 0 && (cursor.take(",") || cursor.take("and"));
    }
    Ok((style, colour))
}

fn choice<T: Copy>(cursor: &mut Cursor, choices: &[(&str, T)]) -> Result<T> {
    take_one(cursor, choices).ok_or_else(|| expected_one(cursor, words(choices)))
}

fn take_one<T: Copy>(cursor: &mut Cursor, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(word, _)| cursor.take(word)).map(|&(_, choice)| choice)
}

fn words<T>(choices: &[(&str, T)]) -> impl Iterator<Item = String> {
    choices.iter().map(|(word, _)| format!("`{word}`"))
}

fn expected_one(cursor: &Cursor, words: impl Iterator<Item = String>) -> Error {
    cursor.expected(say::one_of_these(words.collect::<Vec<_>>().join(", ")), EXAMPLE)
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
