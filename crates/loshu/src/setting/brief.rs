//! What a setter asks of new puzzles.

use crate::Level;
use crate::method::known_by_name;
use std::ops::RangeInclusive;

/// What [`Solver::generate_to`](crate::Solver::generate_to) is to make.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Brief(pub(super) loshu_setter::Brief);

impl Brief {
    /// Any puzzle with one solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only puzzles of just this level.
    pub fn level(self, level: Level) -> Self {
        self.levels([level], 1)
    }

    /// Shares the first `count` puzzles among these levels, in this order. Earlier levels take what does not divide
    /// evenly, and any further puzzles are of the last. A level that is named twice counts once.
    pub fn levels(mut self, levels: impl IntoIterator<Item = Level>, count: u64) -> Self {
        self.0.levels.clear();
        for level in levels {
            if !self.0.levels.contains(&level) {
                self.0.levels.push(level);
            }
        }
        self.0.count = count;
        self
    }

    /// How many cells an invented cage, region or line has, in place of what its kind says.
    pub fn sizes(mut self, sizes: RangeInclusive<usize>) -> Self {
        self.0.sizes = Some(sizes);
        self
    }

    /// Also invents clues of this kind: a standard one, or the puzzle's own.
    pub fn clue(mut self, kind: &str) -> Self {
        self.0.kinds.push(kind.to_owned());
        self
    }

    /// Whether to keep the invented clues that are not needed, so that cages and regions cover the grid.
    pub fn keep_clues(mut self, keeps_clues: bool) -> Self {
        self.0.keeps_clues = keeps_clues;
        self
    }

    /// At most this many givens, the puzzle's own among them.
    pub fn max_givens(mut self, most: usize) -> Self {
        self.0.max_givens = Some(most);
        self
    }

    /// Lays the new givens and clues out symmetrically.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.0.image = Some(match symmetry {
            Symmetry::Rotation => |(row, column), (rows, columns)| (rows + 1 - row, columns + 1 - column),
            Symmetry::Reflection => |(row, column), (_, columns)| (row, columns + 1 - column),
        });
        self
    }
}

/// How the givens and clues of a grid are laid out. Parse one from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Alike after a half turn.
    Rotation,
    /// Alike from left to right.
    Reflection,
}

impl Symmetry {
    /// Every symmetry.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Rotation, Self::Reflection].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rotation => "rotation",
            Self::Reflection => "reflection",
        }
    }
}

known_by_name!(Symmetry, "symmetry");
