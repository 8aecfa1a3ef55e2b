//! What new puzzles share with the one that they are to be like.

use crate::editing::without_givens;
use crate::host::solver;
use crate::source::source_of;
use loshu::{Brief, Error, Generated, Generator, Puzzle};
use loshu_protocol::Source;
use std::collections::BTreeMap;

/// These kinds cover the grid, so none is left out even if it is not needed.
const TILING: [&str; 7] = ["cage", "plus", "minus", "times", "divide", "nonogram", "japanese_sums"];

pub struct Pattern {
    /// The rules, without the givens, and without the clues that are to be invented.
    pub blank: Puzzle,
    kinds: Vec<String>,
    has_givens: bool,
}

impl Pattern {
    pub fn of(rules: &str, model: &Puzzle) -> Result<Self, Error> {
        let ungiven = without_givens(&Puzzle::parse(rules)?)?;
        let has_givens = model.given_values().iter().any(Option::is_some);
        // A jigsaw's regions are its figure, and so are clones.
        let kinds: Vec<String> = ungiven
            .clue_kinds()
            .into_iter()
            .filter(|&kind| kind != "region" && kind != "clone")
            .map(str::to_owned)
            .collect();
        match ungiven.remove_clues(|clue| kinds.contains(&clue.kind)) {
            Ok(blank) => Ok(Self { blank, kinds, has_givens }),
            // Clues that are bound up with other rules stay, and only the givens are new.
            Err(_) => Ok(Self { blank: ungiven, kinds: Vec::new(), has_givens }),
        }
    }

    /// Invents the regions of a jigsaw or a Suguru too, if nothing else is invented: one range of sizes would not suit
    /// both.
    pub fn with_new_regions(self) -> Result<Self, Error> {
        if self.invents() || !self.blank.clue_kinds().contains(&"region") {
            return Ok(self);
        }
        let blank = self.blank.remove_clues(|clue| clue.kind == "region")?;
        Ok(Self { blank, kinds: vec!["region".into()], ..self })
    }

    pub fn invents(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn source_of(&self, made: &Generated) -> Source {
        if self.invents() {
            return Source { text: made.text(), givens: BTreeMap::new() };
        }
        source_of(&self.blank, made.puzzle())
    }

    pub fn generate(&self, mut brief: Brief, seed: u32) -> Result<Generator, Error> {
        for kind in &self.kinds {
            brief = brief.clue(kind);
        }
        if !self.has_givens && self.kinds.iter().any(|kind| TILING.contains(&kind.as_str())) {
            brief = brief.max_givens(0).keep_clues(true);
        }
        solver().seed(seed.into()).generate_to(&self.blank, &brief)
    }
}
