//! What is asked of new puzzles.

use crate::invention::Image;
use loshu_lang::{ClueKind, Error, Puzzle};
use loshu_messages::say;
use loshu_teach::Level;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Brief {
    /// They share the first `count` puzzles, in this order. With none, any level will do.
    pub levels: Vec<Level>,
    pub count: u64,
    /// The kinds of clue to invent.
    pub kinds: Vec<String>,
    /// How many cells an invented clue has, in place of what its kind says.
    pub sizes: Option<RangeInclusive<usize>>,
    pub keeps_clues: bool,
    /// The puzzle's own count too.
    pub max_givens: Option<usize>,
    pub image: Option<Image>,
}

impl Brief {
    pub(crate) fn asks_only_levels(&self) -> bool {
        self.kinds.is_empty() && self.max_givens.is_none() && self.image.is_none()
    }

    /// The level of the puzzle that follows so many. Earlier levels take what does not divide evenly.
    pub(crate) fn level_after(&self, made: u64) -> Option<Level> {
        let levels = self.levels.len() as u64;
        let mut end = 0;
        for (turn, &level) in (0..).zip(&self.levels) {
            end += self.count / levels + u64::from(turn < self.count % levels);
            if made < end {
                return Some(level);
            }
        }
        self.levels.last().copied()
    }

    /// The kinds to invent, with the sizes that are asked for. A kind of just one size keeps it, if it is among those.
    pub(crate) fn kinds_in(&self, puzzle: &Puzzle) -> Result<Vec<Arc<ClueKind>>, Error> {
        if let Some(sizes) = &self.sizes
            && (sizes.is_empty() || *sizes.start() == 0 || *sizes.end() > ClueKind::MOST_CELLS)
        {
            let cause = say::bad_clue_sizes(*sizes.start(), *sizes.end());
            return Err(Error::new(cause).with_hint(say::give_clue_sizes(ClueKind::MOST_CELLS)));
        }
        let mut kinds = Vec::new();
        for name in &self.kinds {
            let mut kind = puzzle.clue_kind(name.trim())?;
            if let Some(sizes) = &self.sizes
                && (kind.sizes.start() < kind.sizes.end() || !sizes.contains(kind.sizes.start()))
            {
                Arc::make_mut(&mut kind).sizes = sizes.clone();
            }
            kinds.push(kind);
        }
        Ok(kinds)
    }
}
