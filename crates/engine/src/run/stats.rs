//! How an answer was reached.

use super::Method;
use crate::problem::Rewriting;
use loshu_model::Int;
use std::collections::BTreeSet;

/// A part of a method whose use the audit demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// These found a solution that was wanted.
    MaskKernel,
    HouseKernel,
    Repair,
    Backbite,
    DiagramKernel,
    Learning,
    Steered,
    View,
    /// Restarts made a run that kept many of the incumbent's values.
    Neighbourhood,
    /// These joined a race or a count: the complete search in several parts, and the search with a bound from prices.
    DividedSearch,
    Priced,
    /// What a racer on diagrams was given: totals of sums that crowd each other, a rule widened to its
    /// whole house, a clue as a table, and the diagram of a rule on many cells.
    CrowdedSums,
    CompletedHouse,
    ClueTable,
    LongDiagram,
    /// Such a diagram was narrow enough to be an automaton in one vector.
    NarrowAutomaton,
    /// Clause learning had restated the rules that compare one cell with many.
    Pivots,
    /// A search that ran beside a listing ended first, or took over from it.
    RivalFinished,
    RivalTookOver,
    /// A search that was prepared once answered whether a cell can take a value.
    PreparedAnswer,
    /// A listing of the cells' values was started again, with a better plan.
    PlannedAgain,
    /// A count, run as a racer, told how many solutions there are to find.
    CountingRacer,
    /// A numbering was counted as a row of places.
    OtherViewpoint,
    /// One of several shards finished a unit that its key dealt to it.
    DividedShard,
    /// Tables did not fit in the memory allowed, or in what the system would give.
    ShortOfMemory,
    /// The system refused a sweep memory, so that it made do with less, or gave up.
    RefusedMemory,
    /// A sweep cut a level in two, or went on from a checkpoint's tables.
    CutLevel,
    SavedTables,
    /// Shards shared a sweep.
    Exchanged,
    /// What a sweep's states were made of.
    Diagram,
    Automaton,
    SortedLines,
    /// Lines that ask different things were sorted together.
    JoinedLines,
    SortedValues,
    Labelling,
    Twins,
    /// Arithmetic that the cells choose went by a sweep of its running values, which met tables of its last
    /// steps, or by tables of its parts.
    RunningValues,
    TailTables,
    ValueTables,
    /// What a sweep added up: residues; a statistic's totals as powers, or in the state; their sum; or the best.
    Residue,
    Polynomial,
    TotalInState,
    SumOfTotals,
    BestTotal,
    /// A count took a rule on a sum out of its states.
    RuleAsPolynomial,
    /// A route was cut at a cell, to tell that cell's number.
    CutRoute,
    /// A sorted list dropped a piece because a count showed it to be empty.
    EmptyPiece,
    /// Solutions were read from a trellis, and sorted by splitting it.
    Trellis,
    TrellisInPieces,
    /// Samples were drawn from a sweep, and with no room for its trellis.
    DrawnFromSweep,
    DrawnWithoutTrellis,
    /// A sweep guessed running values, or remembered only how far each chain of an order was filled.
    Guesses,
    Chains,
    /// The problem was read as what it forbids, as a set of sets, as an exact cover, or as a route through its cells.
    Exclusion,
    SetOfSets,
    Placements,
    Numbering,
    /// A route was swept in several stretches between givens, or with steps that go only one way.
    Stretches,
    OneWaySteps,
    /// Presolve restated a rule of a count in this way.
    Rewritten(Rewriting),
    /// Classes were counted by the lengths of cycles, as multisets of lines, or with the images of a few rules; or
    /// were listed in order.
    CycleTypes,
    Multisets,
    Closure,
    Orderly,
    /// A count that had lost the contest ended first.
    Outsider,
    /// A count that was prepared only once the favourite had overrun its estimate ended first.
    Latecomer,
    /// Left-over rules were carried by cases on their cells, by their share under a symmetry of the rest, or by
    /// sifting the solutions of the rest.
    ByCases,
    ByShare,
    BySifting,
    /// The cells of a stray rule were given each of their fillings in turn.
    ByGivens,
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The methods that ran, in order of first use.
    pub methods: Vec<Method>,
    /// The most symmetries that any part of the work was divided by; `None` if there were none.
    pub symmetries: Option<Int>,
    /// Partial fillings visited.
    pub nodes: u64,
    pub features: BTreeSet<Feature>,
}

impl Stats {
    pub fn record(&mut self, method: Method, nodes: u64) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
        self.nodes = self.nodes.saturating_add(nodes);
    }

    pub fn record_symmetries(&mut self, symmetries: Int) {
        if !symmetries.is_one() {
            self.symmetries = self.symmetries.take().max(Some(symmetries));
        }
    }

    pub fn absorb(&mut self, other: &Stats) {
        for &method in &other.methods {
            self.record(method, 0);
        }
        self.symmetries = self.symmetries.take().max(other.symmetries.clone());
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.features.extend(&other.features);
    }
}
