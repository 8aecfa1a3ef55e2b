//! The size of a search, estimated by running it on a thinned population of rows.
//!
//! This is Knuth's estimator (*Estimating the efficiency of backtrack programs*, 1975) with many
//! dives at once. At each level a fixed number of candidates is kept, one from each equal stretch
//! of them, and each stands for its whole stretch. The estimates are unbiased.

use crate::methods::machine::{BATCH, Lane, Machine, Program, Rows};
use crate::problem::repeatable::Repeatable;
use crate::run::cost::planned::*;
use crate::run::work::Cost;
use fastrand::Rng;

#[derive(Clone, Debug)]
pub struct Sample {
    /// Natural logarithms: of the rows that reach each level, and of the solutions.
    pub ln_rows: Vec<f64>,
    pub ln_solutions: f64,
    /// What the whole search would cost, and what this sample of it did.
    pub search_cost: Cost,
    pub spent: Cost,
}

/// Also returns the sample's rows of the last level.
pub fn sample<L: Lane>(
    machine: &mut Machine<L>,
    program: &Program,
    size: usize,
    rng: &mut Rng,
) -> (Sample, Rows<L>) {
    let mut sample =
        Sample { ln_rows: Vec::new(), ln_solutions: f64::NEG_INFINITY, search_cost: 0.0, spent: 0.0 };
    let mut rows = machine.root();
    let mut children = Rows::default();
    // How many rows of the whole search each of `rows` stands for.
    let mut ln_weight = 0.0;
    for level in 0..program.depth() {
        if rows.entries.is_empty() {
            return (sample, rows);
        }
        let candidates = rows.candidates();
        let kept = candidates.min(size as u64);
        let ln_nodes = ln_weight + (candidates as f64).log_e();
        sample.ln_rows.push(ln_weight + (rows.len() as f64).log_e());
        sample.search_cost += ln_nodes.exp_e() * program.node_cost(level);
        sample.spent += kept as f64 * (ROW_COST + program.node_cost(level));
        ln_weight += (candidates as f64 / kept as f64).log_e();

        // Pick number i is uniform over stretch i, in units of 1/kept of a candidate.
        let picks = (0..kept).map(|stretch| (stretch * candidates + rng.u64(0..candidates)) / kept);
        expand_picks(machine, level, &rows, picks, &mut children);
        std::mem::swap(&mut rows, &mut children);
    }
    sample.ln_solutions = ln_weight + (rows.candidates() as f64).log_e();
    (sample, rows)
}

/// Makes `children` what some candidates of `rows` lead to. `picks` number those through all the rows, ascending.
fn expand_picks<L: Lane>(
    machine: &mut Machine<L>,
    level: usize,
    rows: &Rows<L>,
    picks: impl Iterator<Item = u64>,
    children: &mut Rows<L>,
) {
    children.columns = machine.columns(level + 1);
    children.entries.clear();
    let mut picks = picks.peekable();
    let mut first_of_row = 0;
    for row in rows.iter() {
        let end = first_of_row + u64::from(row[0].ones());
        while let Some(pick) = picks.next_if(|&pick| pick < end) {
            machine.push_with_candidates(level, row, row[0].nth_bit((pick - first_of_row) as u32));
            if machine.height(level) == BATCH {
                machine.expand_into(level, children);
            }
        }
        first_of_row = end;
    }
    machine.expand_into(level, children);
}
