//! Other givens for the same rules: pasted, or newly set.

use crate::blanking::without_givens;
use crate::convert::level_of;
use crate::host::solver;
use crate::pattern::Pattern;
use crate::setback::{Outcome, Unanswered};
use crate::source::source_of;
use loshu::{GenerateError, Language, Level, Puzzle};
use loshu_protocol::{self as protocol, Source};

/// A pasted board as the givens of these rules. The text's own givens go, unless the board has them all.
pub fn paste(text: &str, board: &str) -> Outcome<Source> {
    let written = Puzzle::parse(text)?;
    let blank = without_givens(text)?;
    let pasted = Puzzle::parse(&blank)?.with_givens(board)?;
    let mut pairs = written.given_values().into_iter().zip(pasted.given_values());
    let agrees = pairs.all(|(written, pasted)| written.is_none() || written == pasted);
    Ok(source_of(if agrees { text } else { &blank }, &pasted)?)
}

/// A new puzzle on the same rules, if they allow one. With no level it takes the present one's, or
/// failing that any.
pub fn another(
    present: &Puzzle,
    rules: &str,
    level: Option<protocol::Level>,
    seed: u32,
) -> Outcome<Option<Source>> {
    let pattern = Pattern::of(rules, present)?;
    if solver().find(&pattern.blank, 2)?.len() < 2 {
        return Ok(None);
    }
    if let Some(level) = level {
        return first_other(&pattern, present, Some(level_of(level)), seed);
    }
    let same_level = solver().explain(present, Language::English)?.level().unwrap_or(Level::Easy);
    match first_other(&pattern, present, Some(same_level), seed)? {
        Some(other) => Ok(Some(other)),
        None => first_other(&pattern, present, None, seed),
    }
}

fn first_other(
    pattern: &Pattern,
    present: &Puzzle,
    level: Option<Level>,
    seed: u32,
) -> Outcome<Option<Source>> {
    for made in pattern.generate(level, seed)? {
        match made {
            Ok(made) if pattern.invents() => {
                return Ok(Some(Source { text: made.text(), givens: Default::default() }));
            }
            Ok(made) if made.givens() != present.given_values() => {
                return Ok(Some(source_of(&pattern.text, made.puzzle())?));
            }
            Err(GenerateError::Stopped) => return Err(Unanswered::Stopped),
            _ => {}
        }
    }
    Ok(None)
}
