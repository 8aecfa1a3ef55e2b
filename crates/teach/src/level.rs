//! The ways of reasoning, and the levels that they make.

use loshu_messages::{Language, Message, say};
use std::fmt;
use std::str::FromStr;

/// A way of reasoning. They are tried in this order. Parse one from its name, such as `last-cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tactic {
    /// The last cell of a line or an equation.
    LastCell,
    /// On a path of consecutive numbers: the only cell that can come next, or the only way across a short gap.
    NextCell,
    /// The only number left for a cell, or the only place for a number.
    OnlyChoice,
    /// What one clue plainly rules out: numbers that are in none of its combinations, or too large or too small.
    OneClue,
    /// What the cages in a row, a column or a box leave for its other cells: the rule of 45.
    Leftover,
    /// Trying the few ways to fill an equation that is the puzzle's only rule.
    Trying,
    /// On a path: the ways between two placed numbers, and the only numbers that can reach a cell or a dead end.
    OnlyWay,
    /// The combinations that fit a line or a rule.
    Combinations,
    /// Adding lines together, or taking one from another.
    AddingLines,
    /// With signs and brackets to choose: finding the last operation from the result, and so on back.
    WorkingBack,
    /// In a sudoku or a Latin square: an X-wing, a swordfish, or a chain such as a skyscraper or a wing.
    Patterns,
    /// Supposing a number, and following it to a dead end.
    Cases,
    /// The cases are too many to write out, so the step only states what a search found.
    Search,
}

impl Tactic {
    /// Every tactic, from the easiest.
    pub fn all() -> impl Iterator<Item = Self> {
        use Tactic::*;
        [
            LastCell,
            NextCell,
            OnlyChoice,
            OneClue,
            Leftover,
            Trying,
            OnlyWay,
            Combinations,
            AddingLines,
            WorkingBack,
            Patterns,
            Cases,
            Search,
        ]
        .into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::LastCell => "last-cell",
            Self::NextCell => "next-cell",
            Self::OnlyWay => "only-way",
            Self::OnlyChoice => "only-choice",
            Self::OneClue => "one-clue",
            Self::Leftover => "leftover",
            Self::Trying => "trying",
            Self::Combinations => "combinations",
            Self::AddingLines => "adding-lines",
            Self::WorkingBack => "working-back",
            Self::Patterns => "patterns",
            Self::Cases => "cases",
            Self::Search => "search",
        }
    }

    /// The level of a puzzle that needs nothing harder.
    pub fn level(self) -> Level {
        match self {
            Self::LastCell
            | Self::NextCell
            | Self::OnlyChoice
            | Self::OneClue
            | Self::Leftover
            | Self::Trying => Level::Easy,
            Self::OnlyWay | Self::Combinations | Self::AddingLines => Level::Medium,
            Self::WorkingBack | Self::Patterns | Self::Cases | Self::Search => Level::Hard,
        }
    }
}

/// How hard a puzzle is, by the hardest [`Tactic`] that it needs. Parse one from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Last cells, only choices, what single clues plainly say, and a few tries at a lone equation are enough.
    Easy,
    /// It needs combinations, the ways of a path, or adding lines.
    Medium,
    /// It needs patterns or cases.
    Hard,
}

impl Level {
    /// Every level, from the easiest.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Easy, Self::Medium, Self::Hard].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.label(Language::English)
    }

    /// What a pupil would call it.
    pub fn label(self, language: Language) -> &'static str {
        let message = match self {
            Self::Easy => say::easy(),
            Self::Medium => say::medium(),
            Self::Hard => say::hard(),
        };
        message.pattern(language)
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Tactic {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName::new("tactic", name, Self::all().map(Self::name));
        Self::all().find(|tactic| tactic.name() == name).ok_or_else(unknown)
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName::new("level", name, Self::all().map(Self::name));
        Self::all().find(|level| level.name() == name).ok_or_else(unknown)
    }
}

/// The text is not the name of a [`Level`] or a [`Tactic`]. It converts to the library's `Error`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    #[doc(hidden)]
    pub cause: Message,
    #[doc(hidden)]
    pub hint: Message,
}

impl UnknownName {
    fn new(sort: &str, name: &str, known: impl Iterator<Item = &'static str>) -> Self {
        let known: Vec<&str> = known.collect();
        Self { cause: say::unknown_choice(sort, name), hint: say::choose_from(known.join(", ")) }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = self.cause.text(Language::English);
        write!(f, "{}; {}", loshu_messages::printable(&cause), self.hint.text(Language::English))
    }
}

impl std::error::Error for UnknownName {}
