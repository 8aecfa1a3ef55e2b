//! The solution at any rank, in the order of a sweep's edges. A uniform rank gives a uniform solution.
//!
//! The way to it goes by literal states, whose labels mean what they say, and asks how many completions
//! the standard form of each has. So sweeps that sort their states serve too.

use super::explorer::{Explorer, States};
use crate::methods::sweep::legend::{Choice, Trail};
use crate::methods::sweep::legible::{Request, Variant};
use crate::methods::sweep::progress::{Progress, only_state};
use crate::methods::sweep::table::{Trouble, make_room};
use crate::methods::sweep::transfer::{Batch, Weight};
use crate::problem::Problem;
use crate::run::cost::sweep::*;
use crate::run::work::{self, Cost};
use crate::run::{Control, Feature, Settings, Stats, Stopped};
use dashu_base::{BitTest, DivRem};
use loshu_model::Int;

/// So many nodes are counted between two looks at the stop flag.
const NODES_A_LOOK: usize = 1 << 14;

pub struct Draws {
    explorer: Explorer,
    /// For each node so far, the solutions that go on from it. `None` once the trellis has outgrown the memory:
    /// each is then a sweep of its own, which is slow and gives the same solutions.
    completions: Option<Vec<Vec<Int>>>,
    /// Of all the solutions, once it is known.
    count: Option<Int>,
    least_values: Vec<i64>,
}

impl Draws {
    /// `None` if no sweep applies, or each would cost more than `dearest`.
    pub fn new(problem: &Problem, dearest: Cost, settings: &Settings, control: Control) -> Option<Self> {
        let request = Request::new(problem, dearest, settings, control);
        let sweep = request
            .cheapest(|recurrence, _| vec![Variant::new(recurrence.without_legend(), PASSES_TO_DRAW)])?;
        let mut completions = vec![Vec::new(); sweep.recurrence.steps.len()];
        completions.push(vec![sweep.recurrence.worth[0].clone()]);
        Some(Self {
            explorer: Explorer::new(sweep, States::Kept)?,
            completions: Some(completions),
            count: None,
            least_values: problem.least_values(),
        })
    }

    /// Of the first solution. The others cost next to nothing.
    pub fn cost(&self) -> Cost {
        self.explorer.sweep.cost
    }

    /// How many solutions there are. `None` if finding that out has cost more than `patience`.
    pub fn count(
        &mut self,
        patience: Cost,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        if self.count.is_some() {
            return Ok(self.count.clone());
        }
        if self.completions.is_some() {
            match self.explorer.advance(patience, settings.memory, control) {
                Ok(work::Progress::Paused) => return Ok(None),
                Ok(work::Progress::Finished) => {}
                Err(trouble) => self.do_without_trellis(trouble)?,
            }
        }
        let edges = self.explorer.trellis.edges() as u64;
        let zeros = vec![0; self.explorer.sweep.recurrence.words];
        self.count = Some(self.completions(0, &zeros, settings, control, stats)?);
        self.explorer.sweep.record(edges, stats);
        stats.features.insert(Feature::DrawnFromSweep);
        Ok(self.count.clone())
    }

    /// A value for each searched variable. The `rank` is below the [`count`](Self::count).
    pub fn solution(
        &mut self,
        mut rank: Int,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Vec<i64>, Stopped> {
        control.check()?;
        let words = self.explorer.sweep.recurrence.words;
        let mut state = vec![0; words];
        let mut trail = Trail::default();
        let mut literal = Vec::new();
        let mut standard = Vec::new();
        for step in 0..self.explorer.sweep.recurrence.steps.len() {
            let batch = Batch { entries: &state, stride: words, first: 0 };
            literal.clear();
            standard.clear();
            self.explorer.sweep.recurrence.literal_edges(step, batch, &mut literal);
            self.explorer.sweep.recurrence.edges(step, batch, &mut standard);

            for (edge, standard) in literal.chunks_exact(words + 1).zip(standard.chunks_exact(words + 1)) {
                let Weight { times, label } = Weight::in_tag(edge[words]);
                let each = self.completions(step + 1, &standard[..words], settings, control, stats)?;
                let all = &each * times;
                if rank >= all {
                    rank -= all;
                    continue;
                }
                let (copy, rest) = rank.div_rem(each);
                rank = rest;
                trail.choices.push(Choice { label, copy: u32::try_from(copy).expect("it is below `times`") });
                state.copy_from_slice(&edge[..words]);
                break;
            }
            assert_eq!(trail.choices.len(), step + 1, "a state's edges add up to its completions");
        }
        trail.copy = usize::try_from(rank).expect("a legend can number the copies");

        let mut values = self.least_values.clone();
        self.explorer.sweep.legend.fill(&trail, &mut values);
        Ok(values)
    }

    /// Of a state that so many `steps` have led to.
    fn completions(
        &mut self,
        steps: usize,
        state: &[u64],
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Int, Stopped> {
        if self.completions.is_some() {
            match self.look_up(steps, state, settings.memory, control) {
                Ok(count) => return Ok(count),
                Err(trouble) => self.do_without_trellis(trouble)?,
            }
        }
        stats.features.insert(Feature::DrawnWithoutTrellis);
        let recurrence = &self.explorer.sweep.recurrence;
        let settings = &Settings { memory: settings.memory.max(FEWEST_BYTES), ..settings.clone() };
        let mut progress = Progress::from(recurrence, only_state(steps, state));
        while !progress.is_finished() {
            control.check()?;
            let attempt = progress.attempt(recurrence, settings, control);
            if let Err(trouble) = progress.record(recurrence, attempt) {
                progress.recover(recurrence, trouble).map_err(|_| Stopped)?;
            }
        }
        Ok(progress.snapshot.total)
    }

    fn do_without_trellis(&mut self, trouble: Trouble) -> Result<(), Stopped> {
        if trouble == Trouble::Stopped {
            return Err(Stopped);
        }
        self.completions = None;
        self.explorer.clear();
        Ok(())
    }

    /// The standard form of a literal state may be one that the sweep never met. The trellis then grows by it.
    fn look_up(
        &mut self,
        steps: usize,
        state: &[u64],
        memory: usize,
        control: Control,
    ) -> Result<Int, Trouble> {
        let Self { explorer, completions, .. } = self;
        let completions = completions.as_mut().ok_or(Trouble::Full)?;
        let node = explorer.node(steps, state)?;
        if let Some(count) = completions[steps].get(node) {
            return Ok(count.clone());
        }

        explorer.advance(Cost::INFINITY, memory, control)?;
        let mut counted = 0;
        for (step, layer) in explorer.trellis.layers.iter().enumerate().rev() {
            let uncounted = layer.nodes() - completions[step].len();
            make_room(&mut completions[step], uncounted)?;
            for node in completions[step].len()..layer.nodes() {
                let count = layer.completions(node, &completions[step + 1]);
                explorer.bytes += size_of::<Int>() + count.bit_len() / 128 * 16;
                completions[step].push(count);
                counted += 1;
                if counted % NODES_A_LOOK == 0 && control.stopped() {
                    return Err(Trouble::Stopped);
                }
                if explorer.bytes > memory {
                    return Err(Trouble::Full);
                }
            }
        }
        Ok(completions[steps][node].clone())
    }
}
