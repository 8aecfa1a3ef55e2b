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

/// Spends about `budget`. `None` once the cost is seen to be over `most`.
pub fn estimate(recurrence: &Recurrence, budget: Cost, most: Cost, control: Control) -> Option<Estimate> {
    let key = recurrence.words;
    let mut estimate = Estimate { costs: Vec::new(), bytes: 0.0 };
    let (mut sample, mut states, mut ln_fillings) = (vec![0; key], 1.0, 0.0);
    let (mut edges, mut found, mut total) = (Vec::new(), Vec::new(), 0.0);
    let mut lookout = Lookout::new(control.stop);
    for (at, step) in recurrence.steps.iter().enumerate() {
        edges.clear();
        recurrence.edges(at, Batch { entries: &sample, stride: key, first: 0 }, &mut edges);
        let sampled = (sample.len() / key) as f64;
        found.clear();
        found.extend(
            edges.chunks_exact(key + 1).enumerate().map(|(number, edge)| (hash(&edge[..key]), number)),
        );
        let is_whole = sampled >= states;
        let fan;
        let next = if found.is_empty() && !is_whole {
            // Where the sample died out, states are taken to grow as so far until half way, and then to dwindle.
            let is_early = 2 * at < recurrence.steps.len();
            fan = if is_early { (states.log_e() / at as f64).exp_e() } else { 0.5 };
            ln_fillings += fan.log_e();
            (states * fan).min(step.ln_states.min(MOST_LN_STATES).exp_e())
        } else {
            let weight = |edge: &[u64]| f64::from(Weight::of_tag(edge[key]).1.times);
            fan = found.len() as f64 / sampled.max(1.0);
            ln_fillings +=
                (edges.chunks_exact(key + 1).map(weight).sum::<f64>() / sampled.max(1.0)).max(1.0).log_e();
            found.sort_unstable();
            found.dedup_by_key(|edge| edge.0);
            states * found.len() as f64 / sampled.max(1.0)
        };
        let state = |&(_, number): &(u64, usize)| &edges[number * (key + 1)..][..key];
        let next = if is_whole || found.is_empty() {
            next
        } else {
            let ln_bound = step.ln_states.min(entropy(found.iter().map(state), key));
            next.min(ln_bound.min(MOST_LN_STATES).exp_e()).max(found.len() as f64)
        };
        let words =
            ((ln_fillings - next.max(1.0).log_e()).max(0.0) / (64.0 * std::f64::consts::LN_2)) as usize + 1;
        let stride = key + (step.degree + 1) * words;
        let bytes = next * 8.0 * stride as f64;
        let cost = LEVEL + states * (step.state_cost + fan * edge_cost(recurrence, at, stride, bytes));
        estimate.costs.push(cost);
        estimate.bytes = estimate.bytes.max(bytes);
        total += cost;
        if total > most || (at % 64 == 63 && control.stopped()) {
            return None;
        }
        lookout.spend((sampled * step.state_cost + SAMPLING_AN_EDGE * edges.len() as f64) as usize).ok()?;
        let a_state = step.state_cost + fan.max(1.0) * (step.edge_cost + SAMPLING_AN_EDGE);
        let size = (budget / recurrence.steps.len() as f64 / a_state).clamp(FEWEST_SAMPLED, MOST_SAMPLED);
        // The least hashes would be the same states at each level, where states last.
        if found.len() > size as usize {
            found.select_nth_unstable_by_key(size as usize, |edge| hash(&[edge.0, at as u64]));
            found.truncate(size as usize);
        }
        sample.clear();
        sample.extend(found.iter().flat_map(state));
        states = next;
    }
    Some(estimate)
}

/// The sum of the entropies of the states' half bytes, each corrected for the size of the sample.
fn entropy<'a>(states: impl ExactSizeIterator<Item = &'a [u64]>, words: usize) -> f64 {
    let states = states.take(MOST_SAMPLED as usize);
    let (sampled, mut tallies) = (states.len() as f64, vec![[0u32; 16]; 16 * words]);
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
