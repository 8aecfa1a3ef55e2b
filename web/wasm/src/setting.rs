//! Setting new puzzles: one to play, or a worksheet of them.

use crate::convert::{level_name, level_of};
use crate::host::{report, solver};
use crate::pattern::Pattern;
use crate::setback::{Outcome, Unanswered};
use crate::source::{puzzle_of, source_of};
use loshu::{GenerateError, Language, Level, Puzzle};
use loshu_protocol::{self as protocol, Batch, Exercise, Order, Shortfall, Source, Worksheet};
use std::collections::HashSet;

/// A new puzzle on the same rules, if they allow one. With no level it takes the present one's, or
/// failing that any.
pub fn another(
    present: &Puzzle,
    rules: &str,
    level: Option<protocol::Level>,
    seed: u32,
) -> Outcome<Option<Source>> {
    let pattern = Pattern::of(rules, present)?;
    if !pattern.invents() && solver().find(&pattern.blank, 2)?.len() < 2 {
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
            Ok(made) if pattern.invents() || made.givens() != present.given_values() => {
                return Ok(Some(pattern.source_of(&made)));
            }
            Err(GenerateError::Stopped) => return Err(Unanswered::Stopped),
            _ => {}
        }
    }
    Ok(None)
}

pub fn batch(order: &Order) -> Outcome<Batch> {
    let puzzle = puzzle_of(&order.source)?;
    let level = order.level.map(level_of);
    let pattern = if order.afresh { Some(Pattern::of(&order.source.text, &puzzle)?) } else { None };
    let generator = match &pattern {
        Some(pattern) => pattern.generate(level, order.seed)?,
        None => solver().seed(order.seed.into()).generate(&puzzle, level),
    };

    let mut batch = Batch { exercises: Vec::new(), shortfall: None };
    for made in generator.take(order.amount.into()) {
        match made {
            Ok(made) => {
                let source = match &pattern {
                    Some(pattern) => pattern.source_of(&made),
                    None => source_of(&puzzle, made.puzzle()),
                };
                batch.exercises.push(Exercise { source, level: level_name(made.level()) });
                report(batch.exercises.len() as f64 / f64::from(order.amount));
            }
            Err(GenerateError::Stopped) => return Err(Unanswered::Stopped),
            Err(GenerateError::NoSolution) => batch.shortfall = Some(Shortfall::NoSolution),
            Err(GenerateError::Exhausted) => batch.shortfall = Some(Shortfall::Exhausted),
            Err(GenerateError::HiddenGiven) => batch.shortfall = Some(Shortfall::HiddenGiven),
            Err(_) => batch.shortfall = Some(Shortfall::GaveUp),
        }
    }
    Ok(batch)
}

pub fn worksheet(exercises: &[Exercise], language: Language) -> Outcome<Worksheet> {
    let mut sheet = loshu::Worksheet::new(language).name_line(true);
    let mut answers = HashSet::new();
    for Exercise { source, level } in exercises {
        let Some(solution) = solver().solve(&puzzle_of(source)?)? else { continue };
        sheet.add(&solution, Some(level_of(*level).label(language)));
        answers.insert(solution.values().collect::<Vec<_>>());
    }
    Ok(Worksheet { html: sheet.to_html(), has_one_answer: exercises.len() > 1 && answers.len() == 1 })
}
