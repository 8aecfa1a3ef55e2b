//! Choices that change how an answer is reached.

use super::Techniques;
use super::cost::{self, Cost};
use super::exchange::Exchange;
use super::saved::SavedTables;
use loshu_model::Int;
use std::sync::Arc;

/// A way of counting or finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    /// Depth-first search on bit masks, in an order fixed beforehand.
    Planned,
    /// Propagation, with the next cell chosen as the search goes.
    Dynamic,
    /// Cell by cell, merging partial fillings that have the same future.
    MemoByCell,
    /// Number by number, merging likewise.
    MemoByValue,
    /// Place by place along a route, remembering the ends of its pieces.
    MemoByPath,
    /// Item by item, remembering those that are covered.
    MemoByCover,
    /// Cell by cell, with the unused numbers renamed by rank.
    MemoByRank,
    /// Row by row, remembering only how many lines there are of each kind.
    MemoByLine,
    /// Signs and brackets, by the exact values of their parts.
    MemoByPart,
    /// A few pieces on a large board, as their places.
    Sparse,
    /// Parts that share only the pool, listed apart and joined.
    Join,
    /// Rows and columns chosen as sets of numbers.
    Lines,
    /// Local search. It finds solutions, but never shows that there are no more.
    Local,
    /// Propagation with narrow rules compiled to diagrams.
    Diagrams,
    /// Clause learning.
    Clauses,
}

impl Method {
    pub const ALL: [Self; 15] = [
        Self::Planned,
        Self::Dynamic,
        Self::MemoByCell,
        Self::MemoByValue,
        Self::MemoByPath,
        Self::MemoByCover,
        Self::MemoByRank,
        Self::MemoByLine,
        Self::MemoByPart,
        Self::Sparse,
        Self::Join,
        Self::Lines,
        Self::Local,
        Self::Diagrams,
        Self::Clauses,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Planned => "planned",
            Self::Dynamic => "dynamic",
            Self::MemoByCell => "memo-cell",
            Self::MemoByValue => "memo-value",
            Self::MemoByPath => "memo-path",
            Self::MemoByCover => "memo-cover",
            Self::MemoByRank => "memo-rank",
            Self::MemoByLine => "memo-line",
            Self::MemoByPart => "memo-part",
            Self::Sparse => "sparse",
            Self::Join => "join",
            Self::Lines => "lines",
            Self::Local => "local",
            Self::Diagrams => "diagrams",
            Self::Clauses => "clauses",
        }
    }
}

/// The sizes at which the engine changes its ways. Tests lower them, so that small puzzles take the
/// paths of large ones.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Work that costs less is not worth a look at another method, or a thread.
    pub instant: Cost,
    /// A count that costs less is not cut into subproblems.
    pub cheapest_cut: Cost,
    /// Subproblems may cost this many times the whole.
    pub most_waste: f64,
    /// Any count is cut into about so many units.
    pub fewest_units: f64,
    /// So many counts are always preferred to listing the solutions.
    pub fewest_counts: usize,
    /// What is listed before each value of each cell is asked about by itself.
    pub short_listing: Cost,
    /// So few solutions are skipped by listing them, sooner than a piece is prepared for counting.
    pub few_skipped: u64,
    /// The most numbers that are sorted at once, or kept to start random dives from.
    pub most_entries: usize,
    /// Smaller tables of subproblems are not shared among threads.
    pub fewest_shared_rows: usize,
    /// The solutions that are listed, or listed again, before hidden choices are dealt with otherwise.
    pub few_projections: usize,
    /// Of all the diagrams of one sweep, as they are built.
    pub most_diagram_edges: usize,
    /// A clue's diagram becomes a table, if that has at most so many rows for each edge.
    pub rows_an_edge: usize,
    /// Sums of fewer cells are not added up to see whether they crowd each other.
    pub shortest_crowded_sum: usize,
    /// What the favourite of a contest works before any outsider does.
    pub head_start: Cost,
    /// The least and the most that each outsider works after that, for each unit of the favourite's work.
    pub least_odds: f64,
    pub best_odds: f64,
    /// The work of a racer in one turn. Delays pass turn by turn, so with less, the late racers join sooner.
    pub turn: Cost,
    /// When a count first joins a race.
    pub first_count_delay: Cost,
    /// What the rivals of a listing may do before it starts.
    pub head_start_of_rivals: Cost,
    /// A sorted list is first cut into pieces that cost no more than this.
    pub cheapest_sorted_piece: Cost,
}

impl Thresholds {
    pub const USUAL: Self = Self {
        instant: 5e5,
        cheapest_cut: 2e8,
        most_waste: 2.5,
        fewest_units: 1.0,
        fewest_counts: 0,
        short_listing: 2e7,
        few_skipped: 2000,
        most_entries: 1 << 20,
        fewest_shared_rows: 1 << 13,
        few_projections: 5000,
        most_diagram_edges: 1 << 24,
        rows_an_edge: 16,
        shortest_crowded_sum: 5,
        head_start: 2e7,
        least_odds: 0.0,
        best_odds: 100.0,
        turn: cost::race::TURN,
        first_count_delay: cost::race::FIRST_COUNT_DELAY,
        head_start_of_rivals: 0.0,
        cheapest_sorted_piece: cost::listing::CHEAPEST_PIECE,
    };
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub threads: usize,
    /// Bytes that tables of subproblems may take.
    pub memory: usize,
    /// Use this method wherever it applies, and the engine's choice elsewhere.
    pub method: Option<Method>,
    pub techniques: Techniques,
    pub thresholds: Thresholds,
    /// Drives estimates and the search for one solution. No count depends on it.
    pub seed: u64,
    /// Ignore the model's `up to`.
    pub raw: bool,
    /// Sweeps need only be right modulo this. Only `count_modulo` sets it, for counts that are added and multiplied.
    pub modulus: Option<Int>,
    /// Where long sweeps leave their tables, and look for those of an earlier run.
    pub saved: Option<Arc<SavedTables>>,
    /// Where the shards of a count share its long sweeps.
    pub exchange: Option<Arc<dyn Exchange>>,
}

impl Settings {
    /// The same, but going by single solutions.
    pub fn as_raw(&self) -> Self {
        Self { raw: true, ..self.clone() }
    }

    pub(crate) fn threads_for(&self, cost: Cost) -> usize {
        if cost < cost::INSTANTS_TO_A_THREAD * self.thresholds.instant { 1 } else { self.threads.max(1) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            memory: 2_000_000_000,
            method: None,
            techniques: Techniques::ALL,
            thresholds: Thresholds::USUAL,
            seed: 0,
            raw: false,
            modulus: None,
            saved: None,
            exchange: None,
        }
    }
}
