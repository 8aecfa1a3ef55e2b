//! What a sweep will cost, from a sample of its states that is taken through the steps.
//!
//! A sample shows how many edges a state has, but not how many of those meet. So a level is taken to
//! have the least of three bounds: its edges, what its fields can hold, and the sample's entropy.

use super::level::edge_cost;
use super::table::hash;
use super::transfer::{Batch, Recurrence, Weight};
use crate::presolve::Lookout;
use crate::problem::repeatable::Repeatable;
use crate::run::Control;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;

const FEWEST_SAMPLED: f64 = 16.0;
const MOST_SAMPLED: f64 = 512.0;

pub struct Estimate {
    /// Of each step.
    pub costs: Vec<Cost>,
    /// Of the largest level.
    pub bytes: f64,
}

/// A sample on its way through the steps.
struct Sample<'a> {
    recurrence: &'a Recurrence,
    /// The sampled states, end to end.
    states: Vec<u64>,
    /// About how many states their whole level has.
    level_size: f64,
    /// The logarithm of about how many partial fillings that level stands for.
    ln_fillings: f64,
    /// Those of the last step, and each state that they reach once.
    edges: Vec<u64>,
    reached: Vec<Reached>,
    /// The choices that a state refused in that step.
    refused: f64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    hash: u64,
    /// The number of an edge that leads to it.
    edge: usize,
}

/// What one step is taken to do to a whole level.
struct Growth {
    /// The edges of a state.
    fan: f64,
    next_size: f64,
}

/// Spends about `budget`. `None` once the cost is seen to be over `most`.
pub fn estimate(recurrence: &Recurrence, budget: Cost, most: Cost, control: Control) -> Option<Estimate> {
    let mut estimate = Estimate { costs: Vec::new(), bytes: 0.0 };
    let mut total = 0.0;
    let mut sample = Sample::start(recurrence);
    let mut lookout = Lookout::new(control.stop);
    for (at, step) in recurrence.steps.iter().enumerate() {
        let Growth { fan, next_size } = sample.follow(at);

        let ln_count = (sample.ln_fillings - next_size.max(1.0).log_e()).max(0.0);
        let words_of_a_count = (ln_count / (64.0 * std::f64::consts::LN_2)) as usize + 1;
        let stride = recurrence.words + (step.degree + 1) * words_of_a_count;
        let bytes = next_size * 8.0 * stride as f64;
        let looking = step.looking_cost(1.0, sample.refused);
        let a_state = looking + fan * edge_cost(recurrence, at, stride, bytes);
        let cost = LEVEL + sample.level_size * a_state;
        estimate.costs.push(cost);
        estimate.bytes = estimate.bytes.max(bytes);
        total += cost;
        if total > most || (at % 64 == 63 && control.stopped()) {
            return None;
        }
        lookout
            .spend((sample.size() * looking + SAMPLING_AN_EDGE * sample.edges.len() as f64) as usize)
            .ok()?;

        let a_sampled_state = looking + fan.max(1.0) * (step.edge_cost + SAMPLING_AN_EDGE);
        let affordable = budget / recurrence.steps.len() as f64 / a_sampled_state;
        sample.move_on(at, affordable.clamp(FEWEST_SAMPLED, MOST_SAMPLED) as usize, next_size);
    }
    Some(estimate)
}

impl<'a> Sample<'a> {
    fn start(recurrence: &'a Recurrence) -> Self {
        let states = vec![0; recurrence.words];
        Self {
            recurrence,
            states,
            level_size: 1.0,
            ln_fillings: 0.0,
            edges: Vec::new(),
            reached: Vec::new(),
            refused: 0.0,
        }
    }

    fn size(&self) -> f64 {
        (self.states.len() / self.recurrence.words) as f64
    }

    /// Makes the edges of the step `at`, and judges the whole level's by them.
    fn follow(&mut self, at: usize) -> Growth {
        let key = self.recurrence.words;
        self.edges.clear();
        let batch = Batch { entries: &self.states, stride: key, first: 0 };
        self.refused = self.recurrence.edges(at, batch, &mut self.edges) as f64 / self.size().max(1.0);
        let edges = self.edges.chunks_exact(key + 1);
        self.reached.clear();
        for (edge, words) in edges.clone().enumerate() {
            self.reached.push(Reached { hash: hash(&words[..key]), edge });
        }
        self.reached.sort_unstable();
        self.reached.dedup_by_key(|reached| reached.hash);

        let sampled = self.size();
        let is_whole = sampled >= self.level_size;
        if self.reached.is_empty() && !is_whole {
            return self.guess(at);
        }

        let sampled = sampled.max(1.0);
        let fan = edges.len() as f64 / sampled;
        let weight: f64 = edges.map(|edge| f64::from(Weight::in_tag(edge[key]).times)).sum();
        self.ln_fillings += (weight / sampled).max(1.0).log_e();

        let different = self.reached.len() as f64;
        let mut next_size = self.level_size * different / sampled;
        if !is_whole {
            let ln_bound = self.recurrence.steps[at].ln_states.min(entropy(self.reached_states(), key));
            next_size = next_size.min(ln_bound.min(MOST_LN_STATES).exp_e()).max(different);
        }
        Growth { fan, next_size }
    }

    /// Where the sample has died out, states are taken to grow as so far until half way, and then to dwindle.
    fn guess(&mut self, at: usize) -> Growth {
        let is_early = 2 * at < self.recurrence.steps.len();
        let fan = if is_early { (self.level_size.log_e() / at as f64).exp_e() } else { 0.5 };
        self.ln_fillings += fan.log_e();
        let bound = self.recurrence.steps[at].ln_states.min(MOST_LN_STATES).exp_e();
        Growth { fan, next_size: (self.level_size * fan).min(bound) }
    }

    fn reached_states(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        let key = self.recurrence.words;
        self.reached.iter().map(move |reached| &self.edges[reached.edge * (key + 1)..][..key])
    }

    /// Up to `most` of the states that the step `at` reached become the sample of the next level.
    fn move_on(&mut self, at: usize, most: usize, level_size: f64) {
        if self.reached.len() > most {
            // The least hashes would be the same states at each level, where states last.
            self.reached.select_nth_unstable_by_key(most, |reached| hash(&[reached.hash, at as u64]));
            self.reached.truncate(most);
        }
        let mut states = std::mem::take(&mut self.states);
        states.clear();
        states.extend(self.reached_states().flatten());
        self.states = states;
        self.level_size = level_size;
    }
}

/// The sum of the entropies of the states' half bytes, each corrected for the size of the sample.
fn entropy<'a>(states: impl ExactSizeIterator<Item = &'a [u64]>, words: usize) -> f64 {
    let states = states.take(MOST_SAMPLED as usize);
    let sampled = states.len() as f64;
    let mut tallies = vec![[0u32; 16]; 16 * words];
    for state in states {
        for (at, tally) in tallies.iter_mut().enumerate() {
            tally[(state[at / 16] >> (at % 16 * 4) & 15) as usize] += 1;
        }
    }
    let of_half_byte = |tally: &[u32; 16]| {
        let shares = tally.iter().filter(|&&times| times > 0).map(|&times| f64::from(times) / sampled);
        shares.filter(|&share| share < 1.0).map(|share| 0.5 / sampled - share * share.log_e()).sum::<f64>()
    };
    tallies.iter().map(of_half_byte).sum()
}
