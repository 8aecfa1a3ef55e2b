//! The interfaces of the methods, so that the same code threads, pauses and stops them all.

pub use super::cost::Cost;
use super::cost::SLICE;
use super::units::Units;
use super::{Control, Feature, Method, Settings, Stats, Stopped};
use crate::problem::Var;
use fastrand::Rng;
use loshu_model::Int;

/// One way to count one problem.
pub trait Counter: Send {
    fn method(&self) -> Method;

    /// An estimate, by which the method is chosen.
    fn cost(&self) -> Cost;

    /// Spends at most `most` on lowering its cost.
    fn refine(&mut self, _most: Cost, _control: Control) {}

    /// Whether it gains by partial fillings that meet, which makes its estimate far less sure.
    fn merges_states(&self) -> bool {
        false
    }

    /// The same count, if it can pause at less cost than that of a unit.
    fn as_outsider(&self, _settings: &Settings) -> Option<Box<dyn Outsider>> {
        None
    }

    /// Whether it goes through the exchange, where other shards can help.
    fn is_shared(&self, _settings: &Settings) -> bool {
        false
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units>;
}

/// A count that goes turn by turn, beside one that is expected to end sooner. It reports its progress to `control`.
pub trait Outsider: Send {
    fn spent(&self) -> Cost;
    /// The least budget that is worth a turn.
    fn next_cost(&self) -> Cost;
    /// Works for about `budget` at most, and gives the count once it is known. An error means that it gives up.
    fn advance(
        &mut self,
        budget: Cost,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped>;
}

/// One way to visit all the solutions of one problem.
pub trait Walker {
    fn method(&self) -> Method;
    fn cost(&self) -> Cost;
    /// The natural logarithm of about how many there are.
    fn ln_solutions(&self) -> f64;
    fn refine(&mut self, _most: Cost, _control: Control) {}
    /// Walks that between them visit every solution once, enough to keep `threads` threads busy.
    fn into_walks(self: Box<Self>, threads: usize) -> Vec<LazyWalk>;
}

/// A walk that takes no memory until its turn comes.
pub type LazyWalk = Box<dyn FnOnce() -> Box<dyn Walk> + Send>;

/// Whether a [`Walk`] has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Paused,
    Finished,
}

/// A search that visits every solution once, a slice of work at a time.
pub trait Walk: Send {
    /// Works for about `budget`, and gives each solution to `found` as a value for each of the
    /// problem's variables (those of defined variables need not be right). When `found` returns
    /// false it pauses soon, though not always at once.
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress;

    fn nodes(&self) -> u64;

    /// What is credited with the solutions that it finds.
    fn feature(&self) -> Option<Feature> {
        None
    }

    /// What it has tried in a race, whether or not that found a solution.
    fn tried(&self) -> Option<Feature> {
        None
    }

    /// A rough guess at how much of it is done, from 0 to 1, if it can make one.
    fn share_done(&self) -> Option<f64> {
        None
    }
}

/// Keeps a variable within `low..=high`.
pub type Restriction = (Var, i64, i64);

/// A walk that is prepared once for many sets of givens.
pub trait Restartable: Walk + Sync {
    /// The restrictions are of searched variables.
    fn start_afresh(&mut self, restrictions: &[Restriction]);

    /// A copy, which must be started afresh.
    fn duplicate(&self) -> Box<dyn Restartable>;
}

impl Clone for Box<dyn Restartable> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// A search that finds, as the other questions use it: prepared once, it visits every solution once.
#[derive(Clone)]
pub struct Complete {
    pub method: Method,
    pub search: Box<dyn Restartable>,
    /// What is recorded when it runs.
    pub features: Vec<Feature>,
    /// What it keeps of each solution that it has visited.
    pub bytes_a_solution: usize,
}

/// One unbiased guess at the number of solutions.
pub struct Guess {
    /// Minus infinity if it met none.
    pub ln_solutions: f64,
    /// The size of the sample behind it; 0 if that was stopped.
    pub weight: f64,
    pub nodes: u64,
    /// A few of the sample's solutions, drawn at random, if the method can show them.
    pub solutions: Vec<Vec<i64>>,
}

/// Makes an endless stream of independent guesses for each thread, from ever larger samples.
pub type Probing = Box<dyn for<'a> Fn(Rng, Control<'a>) -> Box<dyn FnMut() -> Guess + 'a> + Sync>;

/// Random trials that each meet every solution with the same chance.
pub trait Trials: Send + Sync {
    /// Some milliseconds of trials: their solutions, in an order that does not depend on what they
    /// are, and the nodes that were visited.
    fn round(&self, rng: &mut Rng) -> (Vec<Vec<Int>>, u64);
}

/// A round of trials ends early once its solutions have this many cells in all.
pub const MOST_CELLS_A_ROUND: usize = 1 << 14;

/// Advances a walk to its end.
pub fn finish(walk: &mut dyn Walk, control: Control, found: &mut dyn FnMut(&[i64])) -> Result<(), Stopped> {
    let mut take_all = |values: &[i64]| {
        found(values);
        true
    };
    while walk.advance(SLICE, &mut take_all) == Progress::Paused {
        control.check()?;
    }
    Ok(())
}

/// Advances a walk until it meets a solution.
pub fn first_solution(walk: &mut dyn Walk, control: Control) -> Result<Option<Vec<i64>>, Stopped> {
    loop {
        control.check()?;
        let mut found = None;
        let progress = walk.advance(SLICE, &mut |values| {
            found.get_or_insert_with(|| values.to_vec());
            false
        });
        if found.is_some() || progress == Progress::Finished {
            return Ok(found);
        }
    }
}
