//! What new puzzles share with the one that they are to be like.

use crate::blanking::{without_clues, without_givens};
use crate::host::solver;
use loshu::{Brief, Error, Generator, Level, Puzzle};

/// These kinds tile the grid, so none is left out even if it is not needed.
const TILING: [&str; 5] = ["cage", "plus", "minus", "times", "divide"];

pub struct Pattern {
    /// The rules, without the givens, and without the clues that are to be invented.
    pub text: String,
    pub blank: Puzzle,
    kinds: Vec<String>,
    has_givens: bool,
}

impl Pattern {
    pub fn of(rules: &str, model: &Puzzle) -> Result<Self, Error> {
        let ungiven = without_givens(rules)?;
        let (text, kinds) = without_clues(&ungiven)?.unwrap_or((ungiven, Vec::new()));
        let has_givens = model.given_values().iter().any(Option::is_some);
        Ok(Self { blank: Puzzle::parse(&text)?, text, kinds, has_givens })
    }

    pub fn invents(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn generate(&self, level: Option<Level>, seed: u32) -> Result<Generator, Error> {
        let mut brief = Brief::new();
        if let Some(level) = level {
            brief = brief.level(level);
        }
        for kind in &self.kinds {
            brief = brief.clue(kind);
        }
        if !self.has_givens && self.kinds.iter().any(|kind| TILING.contains(&kind.as_str())) {
            brief = brief.max_givens(0).keep_clues(true);
        }
        solver().seed(seed.into()).generate_to(&self.blank, &brief)
    }
}
