//! Between the library's small types and the protocol's.

use loshu::{Integer, Language, Level, Puzzle, Verdict};
use loshu_protocol as protocol;
use loshu_protocol::{Picture, Ranges, Worded};
use std::ops::RangeInclusive;

/// Larger pictures would hold up the page while it lays them out.
const MOST_DRAWN_CELLS: usize = 1024;
const MOST_PICTURE_BYTES: usize = 600_000;
/// The page lists fewer, and marks that there are more.
const MOST_RANGES: usize = 100;

pub fn language_of(language: protocol::Language) -> Language {
    match language {
        protocol::Language::En => Language::English,
        protocol::Language::Zh => Language::Chinese,
    }
}

pub fn level_of(level: protocol::Level) -> Level {
    match level {
        protocol::Level::Easy => Level::Easy,
        protocol::Level::Medium => Level::Medium,
        protocol::Level::Hard => Level::Hard,
    }
}

pub fn level_name(level: Level) -> protocol::Level {
    match level {
        Level::Easy => protocol::Level::Easy,
        Level::Medium => protocol::Level::Medium,
        _ => protocol::Level::Hard,
    }
}

pub fn verdict_name(verdict: &Verdict) -> protocol::Verdict {
    match verdict {
        Verdict::None => protocol::Verdict::None,
        Verdict::Unique(_) => protocol::Verdict::Unique,
        Verdict::Several(..) => protocol::Verdict::Several,
    }
}

pub fn worded(words_in: impl Fn(Language) -> String) -> Worded {
    Worded { en: words_in(Language::English), zh: words_in(Language::Chinese) }
}

/// With its signs as a book prints them.
pub fn typeset(arithmetic: &str) -> String {
    arithmetic.replace('-', "−").replace("join", "⌒")
}

/// The SVG from `draw`, unless it is too large for the page.
pub fn picture(puzzle: &Puzzle, draw: impl FnOnce() -> String) -> Picture {
    if puzzle.cell_names().len() > MOST_DRAWN_CELLS {
        return Picture(None);
    }
    let svg = draw();
    if svg.len() > MOST_PICTURE_BYTES {
        return Picture(None);
    }
    Picture(Some(svg))
}

/// The first of these ranges, and the last.
pub fn ranges(ranges: &[RangeInclusive<Integer>]) -> Ranges {
    let ends = |range: &RangeInclusive<Integer>| [range.start().to_string(), range.end().to_string()];
    let (first, rest) = ranges.split_at(ranges.len().min(MOST_RANGES));
    Ranges(first.iter().chain(rest.last()).map(ends).collect())
}
