//! A sum that adds a weight for each step that is taken, as in "so many neighbours are consecutive".
//!
//! If it needs the most that every step can give, or the least, it forbids all the other steps.

use super::{Atom, Reader};
use crate::problem::{Linear, ValueSet};
use crate::shapes::indices::Indices;
use crate::shapes::route::sides::Side;
use std::collections::BTreeMap;

/// The sum is `base` plus the weight of each step. A step that is not listed weighs nothing.
#[derive(Default)]
struct Weights {
    base: i128,
    steps: BTreeMap<[usize; 2], i128>,
}

/// A route takes a known number of steps of each kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    BetweenCells,
    /// Each with its gap's node.
    OutOfGap(usize),
    IntoGap(usize),
}

impl Reader<'_, '_> {
    /// Says whether the steps now say all that the sum does.
    pub(super) fn read_sum(&mut self, form: &Linear, allowed: &ValueSet) -> bool {
        let Some(Weights { base, steps }) = self.weights(form) else { return false };
        let between_cells = self.cells - self.turns.gap_count();
        for (sign, needed) in [(1, allowed.min()), (-1, allowed.max())] {
            let mut best = BTreeMap::<Kind, i128>::new();
            for (&step, &weight) in steps.iter().filter(|&(&[from, to], _)| self.allows(from, to)) {
                let most = best.entry(self.kind(step)).or_default();
                *most = (sign * weight).max(*most);
            }
            let taken = |kind: Kind| if kind == Kind::BetweenCells { between_cells as i128 } else { 1 };
            let gain: i128 = best.iter().map(|(&kind, &most)| taken(kind) * most).sum();
            if base + sign * gain == needed.into() {
                let signed = steps.into_iter().map(|(step, weight)| (step, sign * weight));
                self.keep_best(signed, &best);
                return true;
            }
        }
        false
    }

    fn kind(&self, [from, to]: [usize; 2]) -> Kind {
        match (from < self.cells, to < self.cells) {
            (true, true) => Kind::BetweenCells,
            (false, _) => Kind::OutOfGap(from),
            (true, false) => Kind::IntoGap(to),
        }
    }

    fn weights(&mut self, form: &Linear) -> Option<Weights> {
        let mut weights = Weights { base: form.constant.into(), ..Weights::default() };
        for &(var, factor) in &form.terms {
            let centre = self.under[var].as_ref()?[0];
            let atom = self.atom_of(var, centre)?;
            self.add_weights(&atom, factor.into(), &mut weights)?;
        }
        Some(weights)
    }

    /// `None` unless the atom is what the step into its first place adds, plus what the step out of it adds.
    fn add_weights(&self, atom: &Atom, factor: i128, weights: &mut Weights) -> Option<()> {
        let value = |sides: [Side; 2]| atom.outcomes.by_sides.get(&sides).copied().flatten().map(i128::from);
        let centre = atom.places[0];
        let node = |side: Side| match side {
            Side::Cell(own) => Some(atom.places[own]),
            Side::Gap(gap) => Some(self.cells + gap),
            Side::Elsewhere => None,
        };
        let usual = value([Side::Elsewhere; 2])?;
        weights.base += factor * usual;
        for &[before, after] in atom.outcomes.by_sides.keys() {
            let gain = value([before, after])? - usual;
            let step = match (node(before), node(after)) {
                (None, None) => continue,
                (Some(from), None) => [from, centre],
                (None, Some(to)) => [centre, to],
                // In a stretch of one cell, the step into it implies the step out.
                (Some(from), Some(to)) if from.min(to) >= self.cells => [from, centre],
                (Some(_), Some(_)) => {
                    let apart =
                        value([before, Side::Elsewhere])? + value([Side::Elsewhere, after])? - 2 * usual;
                    if gain == apart {
                        continue;
                    }
                    return None;
                }
            };
            *weights.steps.entry(step).or_default() += factor * gain;
        }
        Some(())
    }

    /// Forbids each step that weighs less than the `best` of its kind.
    fn keep_best(&mut self, weights: impl Iterator<Item = ([usize; 2], i128)>, best: &BTreeMap<Kind, i128>) {
        let best_of = |kind: Kind| best.get(&kind).copied().unwrap_or(0);
        // For each node, the others to which its listed steps weigh the best, and less. A step into a gap is
        // filed under the gap.
        let mut listed = BTreeMap::<(Kind, usize), [Vec<usize>; 2]>::new();
        for ([from, to], weight) in weights {
            let kind = self.kind([from, to]);
            let [own, other] = if let Kind::IntoGap(_) = kind { [to, from] } else { [from, to] };
            listed.entry((kind, own)).or_default()[usize::from(weight != best_of(kind))].push(other);
        }

        let cells = Indices::below(self.cells);
        let of_cells = (0..self.cells).map(|place| (Kind::BetweenCells, place));
        let of_gaps = (self.cells..self.before.len())
            .flat_map(|gap| [(Kind::OutOfGap(gap), gap), (Kind::IntoGap(gap), gap)]);
        for (kind, own) in of_cells.chain(of_gaps) {
            let [good, bad] = listed.remove(&(kind, own)).unwrap_or_default().map(Indices::from_iter);
            let barred = if best_of(kind) > 0 { cells.without(&good) } else { bad };
            let beside =
                if let Kind::IntoGap(_) = kind { &mut self.before[own] } else { &mut self.after[own] };
            *beside = beside.without(&barred);
        }
    }
}
