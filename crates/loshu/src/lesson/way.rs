//! The four ways of searching.

use crate::Language;
use crate::method::known_by_name;
use loshu_lesson::{Checking, Searcher};
use loshu_messages::say;

/// A way of searching, from the one that checks latest to the one that checks soonest. Parse one from
/// its name.
///
/// The first three fill the cells in cell order, and try the numbers that are left from the least up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// Check only when every cell is filled.
    Fillings,
    /// Check each rule once its cells are filled.
    Rules,
    /// Also give up on a sum that can no longer be reached, and work out a sum's last cell.
    Sums,
    /// The full engine.
    Engine,
}

impl Way {
    /// Every way, in that order.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Fillings, Self::Rules, Self::Sums, Self::Engine].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fillings => "fillings",
            Self::Rules => "rules",
            Self::Sums => "sums",
            Self::Engine => "engine",
        }
    }

    /// What it does, in a few words.
    pub fn description(self, language: Language) -> &'static str {
        let message = match self {
            Self::Fillings => say::way_fillings(),
            Self::Rules => say::way_rules(),
            Self::Sums => say::way_sums(),
            Self::Engine => say::way_engine(),
        };
        message.pattern(language)
    }

    pub(super) fn searcher(self) -> Searcher {
        match self {
            Self::Fillings => Searcher::Textbook(Checking::AtTheEnd),
            Self::Rules => Searcher::Textbook(Checking::WhenFilled),
            Self::Sums => Searcher::Textbook(Checking::SumsEarly),
            Self::Engine => Searcher::Engine,
        }
    }
}

known_by_name!(Way, "way");
