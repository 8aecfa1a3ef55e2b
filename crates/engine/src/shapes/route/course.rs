//! A route as a graph, with nothing left of cells or rules.

use crate::shapes::indices::Indices;

/// Asks for the orders of all the places that make up the `stretches`, one after another.
#[derive(Clone, PartialEq, Eq)]
pub struct Course {
    /// For each place, the others that may come just after it within a stretch.
    pub steps: Vec<Indices>,
    pub stretches: Vec<Stretch>,
}

/// A path of so many places. No rule ties its last to the next one's first.
#[derive(Clone, PartialEq, Eq)]
pub struct Stretch {
    pub length: usize,
    pub firsts: Indices,
    pub lasts: Indices,
}

impl Course {
    pub fn places(&self) -> usize {
        self.steps.len()
    }

    pub fn step_count(&self) -> usize {
        self.steps.iter().map(Indices::len).sum()
    }

    /// Whether fewer steps are forbidden than allowed.
    pub fn is_dense(&self) -> bool {
        2 * self.step_count() > self.places().pow(2)
    }

    /// The first turn of each stretch.
    pub fn starts(&self) -> Vec<usize> {
        let mut starts = Vec::new();
        let mut turn = 0;
        for stretch in &self.stretches {
            starts.push(turn);
            turn += stretch.length;
        }
        starts
    }

    /// The number of a stretch than which none is longer.
    pub fn longest_stretch(&self) -> usize {
        (0..self.stretches.len()).max_by_key(|&at| self.stretches[at].length).unwrap_or(0)
    }

    /// From the last turn to the first.
    pub fn reversed(&self) -> Self {
        let reversed = |Stretch { length, firsts, lasts }: &Stretch| Stretch {
            length: *length,
            firsts: lasts.clone(),
            lasts: firsts.clone(),
        };
        let steps = Indices::transposed(&self.steps, self.places());
        Self { steps, stretches: self.stretches.iter().rev().map(reversed).collect() }
    }

    /// With just the steps, first places and last places that this one forbids.
    pub fn complement(&self) -> Self {
        let all = Indices::below(self.places());
        let steps = self.steps.iter().enumerate().map(|(place, next)| all.without(next).but(place));
        let complement = |Stretch { length, firsts, lasts }: &Stretch| Stretch {
            length: *length,
            firsts: all.without(firsts),
            lasts: all.without(lasts),
        };
        Self { steps: steps.collect(), stretches: self.stretches.iter().map(complement).collect() }
    }

    /// For each place, those to which or from which there is a step.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let backwards = Indices::transposed(&self.steps, self.places());
        self.steps
            .iter()
            .zip(&backwards)
            .map(|(next, previous)| next.union(previous).iter().collect())
            .collect()
    }

    /// Whether some step may be taken only one way.
    pub fn is_directed(&self) -> bool {
        self.steps != Indices::transposed(&self.steps, self.places())
    }

    /// The paths that a step from the last place, and a step back to it, make into a tour.
    pub(super) fn without_last_place(&self) -> Self {
        let last = self.places() - 1;
        let lasts = (0..last).filter(|&place| self.steps[place].contains(last)).collect();
        Self {
            steps: self.steps[..last].iter().map(|next| next.but(last)).collect(),
            stretches: vec![Stretch { length: last, firsts: self.steps[last].clone(), lasts }],
        }
    }
}
