//! How much work each way of searching takes.

use crate::backtrack::Backtrack;
use crate::extrapolate::{Size, by_formula, by_sample};
use crate::search::{Fate, Search};
use crate::{Checking, Searcher};
use fastrand::Rng;
use loshu_engine::{Control, Settings, Stats};
use loshu_model::{Int, Model, Rational};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The work, in rough nanoseconds, after which a textbook search is given up, and between looks at the stop.
const MOST_WORK: u64 = 500_000_000;
const SLICE: u64 = 1_000_000;
/// How long the engine may count, and then estimate.
const COUNTING_SECONDS: f64 = 2.0;
const ESTIMATING_SECONDS: f64 = 0.7;
/// With less of a count done than this, its progress says too little.
const LEAST_SHARE: f64 = 0.002;

/// How a quantity is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// The search was run to its end.
    Counted,
    /// It is exact, but was worked out.
    Computed,
    /// It is from a sample, and rough.
    Estimated,
    /// It is only a lower bound.
    AtLeast,
}

impl Basis {
    /// What stands before a number that is known so.
    #[doc(hidden)]
    pub fn mark(self) -> &'static str {
        match self {
            Self::Counted => "",
            Self::Computed => "=",
            Self::Estimated => "~",
            Self::AtLeast => ">=",
        }
    }
}

/// A number, and how it is known.
pub struct Quantity {
    pub value: Int,
    pub basis: Basis,
}

impl Quantity {
    fn counted(value: u64) -> Self {
        Self { value: value.into(), basis: Basis::Counted }
    }

    fn computed(value: Int) -> Self {
        Self { value, basis: Basis::Computed }
    }

    /// The estimate, unless more than that was seen.
    fn estimated(estimate: Int, seen: Int) -> Self {
        if estimate > seen {
            Self { value: estimate, basis: Basis::Estimated }
        } else {
            Self { value: seen, basis: Basis::AtLeast }
        }
    }
}

/// The work of finding all of a puzzle's solutions.
pub struct Effort {
    /// The complete fillings that are tried.
    pub fillings: Quantity,
    /// How often a number is placed.
    pub nodes: Quantity,
    pub seconds: f64,
    /// `None` if the search was cut short.
    pub solutions: Option<Int>,
}

/// Times searches of one model.
pub struct Stopwatch<'a> {
    pub model: &'a Model,
    pub settings: &'a Settings,
    pub control: Control<'a>,
    /// The time in seconds, from any start.
    pub clock: &'a (dyn Fn() -> f64 + Sync),
}

impl Stopwatch<'_> {
    /// The engine's own figures are added to `stats`.
    pub fn effort(&self, searcher: Searcher, stats: &mut Stats) -> Effort {
        match searcher {
            Searcher::Textbook(checking) => self.by_textbook(checking),
            Searcher::Engine => self.by_engine(stats),
        }
    }

    fn by_textbook(&self, checking: Checking) -> Effort {
        let start = (self.clock)();
        let mut search = Backtrack::new(self.model.clone(), checking);
        let seen = Seen::by_running(&mut search, self.control);
        let seconds = (self.clock)() - start;
        if seen.is_all {
            let fillings = Quantity::counted(seen.fillings);
            let nodes = Quantity::counted(seen.nodes);
            return Effort { fillings, nodes, seconds, solutions: Some(seen.solutions.into()) };
        }

        search.go_to(&[]);
        let (fillings, nodes) = if checking == Checking::AtTheEnd
            && let Some(Size { fillings, nodes }) = by_formula(&search, self.control.stop)
        {
            (Quantity::computed(fillings), Quantity::computed(nodes))
        } else {
            self.sampled_fillings_and_nodes(&mut search, &seen)
        };
        let seconds =
            seconds.max(f64::MIN_POSITIVE) * nodes.value.to_f64().value() / seen.nodes.max(1) as f64;
        Effort { fillings, nodes, seconds, solutions: None }
    }

    fn sampled_fillings_and_nodes(&self, search: &mut Backtrack, seen: &Seen) -> (Quantity, Quantity) {
        let mut rng = Rng::with_seed(self.settings.seed);
        let size = by_sample(search, &mut rng, self.control.stop).unwrap_or_default();

        // A sample may well miss the few branches that get to the end, but every solution does.
        let stop = self.stop_after((self.clock)(), ESTIMATING_SECONDS / 2.0);
        let control = Control { stop: &stop, ..Control::NONE };
        let solutions = loshu_engine::count(self.model, self.settings, control).total;
        let fillings = Quantity::estimated(size.fillings, solutions.clone().max(seen.fillings.into()));
        let nodes = Quantity::estimated(size.nodes, solutions.max(seen.nodes.into()));
        (fillings, nodes)
    }

    fn by_engine(&self, stats: &mut Stats) -> Effort {
        let start = (self.clock)();
        let stop = self.stop_after(start, COUNTING_SECONDS);
        let share_bits = AtomicU64::new(0);
        let progress = |done: f64| share_bits.store(done.to_bits(), Relaxed);
        let count =
            loshu_engine::count(self.model, self.settings, Control { stop: &stop, progress: &progress });
        let seconds = (self.clock)() - start;
        let nodes = count.stats.nodes;
        stats.absorb(&count.stats);
        if count.exact {
            let fillings = Quantity::computed(count.total.clone());
            return Effort {
                fillings,
                nodes: Quantity::counted(nodes),
                seconds,
                solutions: Some(count.total),
            };
        }

        let stop = self.stop_after(start, seconds + ESTIMATING_SECONDS);
        let estimate =
            loshu_engine::estimate(self.model, self.settings, Control { stop: &stop, ..Control::NONE });
        let share = f64::from_bits(share_bits.into_inner());
        let all_seconds =
            if share >= LEAST_SHARE { seconds / share } else { estimate.exact_seconds.max(seconds) };
        let all_nodes = Rational::try_from(nodes as f64 * all_seconds / seconds).unwrap_or_default().floor();
        Effort {
            fillings: Quantity::estimated(estimate.value, count.total),
            nodes: Quantity::estimated(all_nodes, nodes.into()),
            seconds: all_seconds,
            solutions: None,
        }
    }

    /// The caller's stop, or else so many `seconds` after `start`.
    fn stop_after(&self, start: f64, seconds: f64) -> impl Fn() -> bool + Sync {
        move || (self.clock)() - start > seconds || self.control.stopped()
    }
}

/// What a textbook search has met.
#[derive(Default)]
struct Seen {
    nodes: u64,
    fillings: u64,
    solutions: u64,
    /// Whether it ran to its end.
    is_all: bool,
}

impl Seen {
    /// Runs the search to its end, or until it is given up.
    fn by_running(search: &mut Backtrack, control: Control) -> Self {
        let mut seen = Self::default();
        seen.note_leaf(search);
        let mut next_look = 0;
        loop {
            let has_entered = search.fate() == Fate::Open && search.enter();
            if has_entered {
                seen.nodes += 1;
                seen.note_leaf(search);
            } else if search.depth() > 0 {
                search.leave();
            } else {
                return Self { is_all: true, ..seen };
            }
            if search.work >= next_look {
                next_look = search.work + SLICE;
                if search.work >= MOST_WORK || control.stopped() {
                    return seen;
                }
            }
        }
    }

    fn note_leaf(&mut self, search: &Backtrack) {
        if search.is_full() {
            self.fillings += 1;
        }
        if search.fate() == Fate::Solved {
            self.solutions += 1;
        }
    }
}
