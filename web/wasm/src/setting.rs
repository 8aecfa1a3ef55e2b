//! Setting new puzzles: one to play, or a worksheet of them.

use crate::convert::{level_name, level_of};
use crate::host::{report, solver};
use crate::pattern::Pattern;
use crate::setback::{Outcome, Unanswered};
use crate::source::{puzzle_of, source_of};
use loshu::{Brief, GenerateError, Language, Level, Puzzle, SheetError};
use loshu_protocol::{
    self as protocol, Batch, Captioned, Exercise, Flaw, Order, Others, SheetLayout, Shortfall, Source,
    Worksheet,
};

/// Whether the rules allow other puzzles, as far as can be told without making one.
pub fn others(present: &Puzzle, rules: &str) -> Outcome<Option<Others>> {
    if crate::dealing::hand(present).is_some() {
        return Ok(Some(Others::Dealt));
    }
    let pattern = Pattern::of(rules, present)?;
    let has_others = if pattern.invents() {
        pattern.generate(Brief::new(), 0).is_ok()
    } else {
        solver().find(&pattern.blank, 2)?.len() == 2
    };
    Ok(has_others.then_some(Others::Set))
}

/// A new puzzle of the pattern. With no level it takes the present one's, or failing that any. A puzzle with
/// several solutions has none, and counts as medium.
pub fn another(
    present: &Puzzle,
    pattern: &Pattern,
    level: Option<protocol::Level>,
    seed: u32,
) -> Outcome<Option<Source>> {
    if let Some(level) = level {
        return first_other(pattern, present, Some(level_of(level)), seed);
    }
    let same_level = solver().explain(present, Language::English)?.level().unwrap_or(Level::Medium);
    match first_other(pattern, present, Some(same_level), seed)? {
        Some(other) => Ok(Some(other)),
        None => first_other(pattern, present, None, seed),
    }
}

fn first_other(
    pattern: &Pattern,
    present: &Puzzle,
    level: Option<Level>,
    seed: u32,
) -> Outcome<Option<Source>> {
    for made in pattern.generate(Brief::new().levels(level, 1), seed)? {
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
    let mut brief = Brief::new().levels(order.levels.iter().copied().map(level_of), order.amount.into());
    if let Some([fewest, most]) = order.sizes {
        brief = brief.sizes(fewest..=most);
    }
    let pattern = match (order.afresh, order.sizes) {
        (false, _) => None,
        (true, None) => Some(Pattern::of(&order.source.text, &puzzle)?),
        (true, Some(_)) => Some(Pattern::of(&order.source.text, &puzzle)?.with_new_regions()?),
    };
    let mut generator = match &pattern {
        Some(pattern) => pattern.generate(brief, order.seed)?,
        None => solver().seed(order.seed.into()).generate_to(&puzzle, &brief)?,
    };

    let mut batch = Batch { exercises: Vec::new(), shortfall: None, sought_level: None };
    for made in generator.by_ref().take(order.amount.into()) {
        match made {
            Ok(made) => {
                let source = match &pattern {
                    Some(pattern) => pattern.source_of(&made),
                    None => source_of(&puzzle, made.puzzle()),
                };
                let level = level_name(made.level());
                batch.exercises.push(Exercise { source, level, rating: Some(made.rating()) });
                report(batch.exercises.len() as f64 / f64::from(order.amount));
            }
            Err(GenerateError::Stopped) => return Err(Unanswered::Stopped),
            Err(GenerateError::NoSolution) => batch.shortfall = Some(Shortfall::NoSolution),
            Err(GenerateError::Exhausted) => batch.shortfall = Some(Shortfall::Exhausted),
            Err(GenerateError::HiddenGiven) => batch.shortfall = Some(Shortfall::HiddenGiven),
            Err(_) => batch.shortfall = Some(Shortfall::GaveUp),
        }
    }
    if order.levels.len() > 1 && matches!(batch.shortfall, Some(Shortfall::Exhausted | Shortfall::GaveUp)) {
        batch.sought_level = generator.level().map(level_name);
    }
    batch.exercises.sort_by_key(|exercise| exercise.rating);
    Ok(batch)
}

pub fn worksheet(puzzles: &[Captioned], layout: &SheetLayout, language: Language) -> Outcome<Worksheet> {
    let mut sheet = loshu::Worksheet::new(language).name_line(layout.name_line).per_page(layout.per_page);
    let mut printed = Vec::new();
    let mut flaws = Vec::new();
    for Captioned { source, caption } in puzzles {
        let Ok(puzzle) = puzzle_of(source) else {
            flaws.push(Some(Flaw::Unreadable));
            continue;
        };
        match sheet.add_puzzle(&solver(), &puzzle, caption.as_deref()) {
            Ok(()) => {
                flaws.push(None);
                printed.push(puzzle);
            }
            Err(SheetError::NoSolution) => flaws.push(Some(Flaw::NoSolution)),
            Err(SheetError::SeveralSolutions) => flaws.push(Some(Flaw::Several)),
            Err(_) => return Err(Unanswered::Stopped),
        }
    }
    let html = (!printed.is_empty()).then(|| sheet.to_html());
    Ok(Worksheet { html, flaws, has_one_answer: have_one_answer(&printed)? })
}

/// Whether there are several puzzles, and all have the same solution.
fn have_one_answer(puzzles: &[Puzzle]) -> Outcome<bool> {
    let answer = |puzzle: &Puzzle| -> Outcome<Option<Vec<_>>> {
        Ok(solver().solve(puzzle)?.map(|solution| solution.values().collect()))
    };
    let [first, others @ ..] = puzzles else { return Ok(false) };
    let first = answer(first)?;
    for other in others {
        if answer(other)? != first {
            return Ok(false);
        }
    }
    Ok(!others.is_empty())
}
