//! Depth-first search with propagation, which can pause anywhere.

use super::branching::{Brancher, Decision};
use super::compile::{MOST_BITS, compile};
use super::network::{Network, PATIENCE, Propagation};
use super::store::{Checkpoint, Outcome, Store};
use crate::problem::{Problem, Var};
use crate::run::work::{Cost, Progress, Restartable, Restriction, Walk};

/// Why [`Search::run`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Every choice from the searched variables' domains is a solution.
    Solved,
    Paused,
    Exhausted,
}

/// A choice whose second branch is yet to be searched.
#[derive(Clone)]
struct Frame {
    /// The state before it, and how the propagation that led there ended.
    before: Checkpoint,
    ending: Propagation,
    decision: Decision,
    first_open: usize,
    /// The share of the whole tree that is in the second branch.
    other_share: f64,
}

#[derive(Clone)]
pub struct Search {
    pub(super) network: Network,
    pub brancher: Brancher,
    frames: Vec<Frame>,
    /// The searched variables before this one are fixed.
    first_open: usize,
    /// The shares of the whole tree that are under the current node, and that are done, judged by domain sizes.
    share: f64,
    done: f64,
    /// Nothing more is to be found under the current node.
    must_backtrack: bool,
    /// The work counter when propagation last came to an end.
    last_rest: u64,
    /// Whether to go on fixing variables that no constraint cares about any more.
    pub(super) fixes_all: bool,
    /// A variable, and the least value that is still of interest.
    floor: Option<(Var, i64)>,
    /// The last solution.
    values: Vec<i64>,
    cells: usize,
    pub nodes: u64,
    pub conflicts: u64,
}

impl Search {
    pub fn new(problem: &Problem) -> Self {
        let network = compile(problem, MOST_BITS);
        let mut search = Self {
            brancher: Brancher::new(&network),
            frames: Vec::with_capacity(network.searched.len()),
            network,
            first_open: 0,
            share: 1.0,
            done: 0.0,
            must_backtrack: false,
            last_rest: 0,
            fixes_all: true,
            floor: None,
            values: vec![0; problem.vars.len()],
            cells: problem.codings.len(),
            nodes: 0,
            conflicts: 0,
        };
        search.restart(&[]);
        search
    }

    /// How many of the first variables are the model's cells.
    pub fn cell_count(&self) -> usize {
        self.cells
    }

    pub(super) fn store(&self) -> &Store {
        &self.network.store
    }

    /// Starts again from the top, within `restrictions`. What the brancher has learnt stays.
    pub fn restart(&mut self, restrictions: &[Restriction]) {
        self.frames.clear();
        self.first_open = 0;
        self.floor = None;
        self.share = 1.0;
        self.done = 0.0;
        let network = &mut self.network;
        network.store.spend(200 + 10 * restrictions.len());
        self.last_rest = network.store.work;
        self.must_backtrack = network.reset_within(restrictions).is_err();
    }

    /// Skips, from here on, the solutions in which `var` is under `least`.
    pub fn demand(&mut self, var: Var, least: i64) {
        self.floor = Some((var, least));
    }

    /// The work counter's reading once `budget` more is spent.
    pub fn deadline(&self, budget: Cost) -> u64 {
        self.store().work.saturating_add(budget as u64)
    }

    #[inline]
    pub fn has_reached(&self, deadline: u64) -> bool {
        self.store().work >= deadline
    }

    /// The value of each of the problem's variables, after [`Event::Solved`].
    pub fn solution(&mut self) -> &[i64] {
        self.network.store.spend(self.values.len());
        for (var, value) in self.values.iter_mut().enumerate() {
            *value = self.network.store.low(var);
        }
        &self.values
    }

    /// Searches on until the next solution, or until the work counter reaches `deadline`.
    pub fn run(&mut self, deadline: u64) -> Event {
        loop {
            if self.must_backtrack {
                let has_other_branch = self.backtrack();
                if !has_other_branch {
                    return Event::Exhausted;
                }
                self.must_backtrack = false;
            }
            match self.propagate(deadline) {
                Ok(Propagation::Interrupted) => {
                    // Bounds may creep over a wide range by one a round, where a branch ends it at once.
                    if self.store().work - self.last_rest > 4 * PATIENCE
                        && let Some(var) = self.brancher.constrained_var(&mut self.network, self.first_open)
                    {
                        self.branch(var, Propagation::Interrupted);
                    }
                    return Event::Paused;
                }
                Ok(Propagation::AtRest) => {
                    self.last_rest = self.store().work;
                    let Some(var) = self.next_var() else {
                        self.must_backtrack = true;
                        return Event::Solved;
                    };
                    self.branch(var, Propagation::AtRest);
                }
                Err(_) => {
                    self.conflicts += 1;
                    self.last_rest = self.store().work;
                    self.brancher.note_conflict(&mut self.network);
                    self.must_backtrack = true;
                }
            }
            if self.has_reached(deadline) {
                return Event::Paused;
            }
        }
    }

    fn propagate(&mut self, deadline: u64) -> Outcome<Propagation> {
        if let Some((var, least)) = self.floor {
            self.network.store.clamp(var, least, i64::MAX)?;
        }
        self.network.propagate(deadline)
    }

    /// `None` if every choice from the domains is a solution, and need not be made.
    fn next_var(&mut self) -> Option<Var> {
        let Network { store, searched, .. } = &self.network;
        self.first_open +=
            searched[self.first_open..].iter().take_while(|&&var| store.size(var) == 1).count();
        let first = *searched.get(self.first_open)?;
        if !self.fixes_all && self.network.all_entailed() {
            return None;
        }
        let constrained = self.brancher.constrained_var(&mut self.network, self.first_open);
        if constrained.is_none() && self.fixes_all { Some(first) } else { constrained }
    }

    /// Makes a choice on `var`, after a propagation with this `ending`, and takes its first branch.
    fn branch(&mut self, var: Var, ending: Propagation) {
        let store = &mut self.network.store;
        let decision = self.brancher.decide(store, var);
        let before = store.checkpoint();
        let size = store.size(var);
        self.nodes += 1;
        store.spend(40);
        self.must_backtrack = decision.assert(store).is_err();
        let share = self.share * store.size(var) as f64 / size as f64;
        let other_share = self.share - share;
        self.share = share;
        self.frames.push(Frame { before, decision, first_open: self.first_open, other_share, ending });
    }

    /// Takes the other branch of the latest choice; false if there is none.
    fn backtrack(&mut self) -> bool {
        while let Some(Frame { before, decision, first_open, other_share, ending }) = self.frames.pop() {
            self.done += self.share;
            self.share = other_share;
            self.network.undo(before, ending);
            self.first_open = first_open;
            let outcome = decision.refute(&mut self.network.store);
            if outcome.is_ok() {
                return true;
            }
        }
        false
    }
}

impl Walk for Search {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.deadline(budget);
        loop {
            match self.run(deadline) {
                Event::Exhausted => return Progress::Finished,
                Event::Paused => return Progress::Paused,
                Event::Solved => {
                    let wants_more = found(self.solution());
                    if !wants_more || self.has_reached(deadline) {
                        return Progress::Paused;
                    }
                }
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn share_done(&self) -> Option<f64> {
        Some(self.done)
    }
}

impl Restartable for Search {
    /// It forgets the conflicts met so far.
    fn start_afresh(&mut self, restrictions: &[Restriction]) {
        self.brancher.forget(&self.network);
        self.restart(restrictions);
    }

    fn duplicate(&self) -> Box<dyn Restartable> {
        Box::new(self.clone())
    }
}
