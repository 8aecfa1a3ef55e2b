//! Other givens for the same rules: pasted, or newly set.

use crate::blanking::without_givens;
use crate::host::solver;
use crate::pattern::Pattern;
use crate::reading::Source;
use crate::reply::{Reply, Setback};
use loshu::{GenerateError, Language, Level, Puzzle};
use serde_json::{Value, json};

/// A pasted board as the givens of these rules. The text's own givens go, unless the board has them all.
pub fn paste(text: &str, board: &str) -> Reply {
    let blank = without_givens(text)?;
    let (own, pasted) = (Puzzle::parse(text)?, Puzzle::parse(&blank)?.with_givens(board)?);
    let mut pairs = own.given_values().into_iter().zip(pasted.given_values());
    let agrees = pairs.all(|(own, pasted)| own.is_none() || own == pasted);
    source_of(if agrees { text } else { &blank }, &pasted)
}

/// A new puzzle on the same rules, or null if they allow no other. With no level it takes the source's.
pub fn another(source: &Source, rules: &str, level: Option<&str>, seed: u64) -> Reply {
    let present = source.puzzle()?;
    let pattern = Pattern::of(rules, &present)?;
    let wanted = match level {
        Some(level) => level.parse::<Level>().map_err(loshu::Error::from)?,
        None => solver().explain(&present, Language::English)?.level().unwrap_or(Level::Easy),
    };
    if solver().find(&pattern.blank, 2)?.len() < 2 {
        return Ok(Value::Null);
    }
    for wanted in [Some(wanted)].into_iter().chain(level.is_none().then_some(None)) {
        for made in pattern.generate(wanted, seed)? {
            match made {
                Ok(made) if pattern.invents() => return Ok(json!({ "text": made.text(), "givens": {} })),
                Ok(made) if made.givens() != present.given_values() => {
                    return source_of(&pattern.text, made.puzzle());
                }
                Err(GenerateError::Stopped) => return Err(Setback::Stopped),
                _ => {}
            }
        }
    }
    Ok(Value::Null)
}

/// The text, with those of the puzzle's givens that it does not state.
fn source_of(text: &str, puzzle: &Puzzle) -> Reply {
    let cells = puzzle.cell_names().zip(puzzle.given_values()).zip(Puzzle::parse(text)?.given_values());
    let typed = cells.filter(|(_, stated)| stated.is_none());
    let givens: Value = typed.filter_map(|((name, value), _)| Some((name, value?.to_string()))).collect();
    Ok(json!({ "text": text, "givens": givens }))
}
