//! Sums that cross in their cells, as a graph: each sum is a line, and each cell lies on two.

use super::{MOST_TOTALS, Totals, added};
use crate::problem::ValueSet;
use crate::problem::sorting::OrderByKey;
use crate::shapes::additive::{Additive, ByOption};
use rustc_hash::FxHashMap;

/// Of all the cells in which two lines cross.
const MOST_EFFECTS: usize = 16;

/// What one filling of a crossing adds to the line that it is seen from, to the other, and to the totals.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect {
    pub own: i64,
    pub other: i64,
    pub totals: Totals,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Crossing {
    pub line: usize,
    /// An index into the `labels`.
    pub label: usize,
}

pub struct Crossings {
    /// What each line's sum may be.
    pub needs: Vec<ValueSet>,
    /// Of each line, ascending.
    pub crossings: Vec<Vec<Crossing>>,
    /// The effects that a crossing can have, ascending. The first is that of lines which do not cross.
    pub labels: Vec<Vec<Effect>>,
    pub totals: Vec<ValueSet>,
    /// In the order of their lines.
    cells: Vec<Cell>,
}

struct Cell {
    /// Ascending.
    lines: [usize; 2],
    number: usize,
    /// Of each of its options, as seen from the first line.
    effects: Vec<Effect>,
}

impl Effect {
    fn turned(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }
}

/// The line that a cell lies on if it lies on too few. Nothing is added to it.
pub const RIM: usize = 0;

/// The sums that one cell is in.
#[derive(Clone, Default)]
struct Place<'a> {
    lines: Vec<(usize, &'a ByOption)>,
    totals: Vec<(usize, &'a ByOption)>,
}

impl Crossings {
    pub fn of(additive: &Additive) -> Option<Self> {
        let is_total = totals(additive)?;
        let mut needs = vec![ValueSet::only(0)];
        let mut totals = Vec::new();
        let mut places = vec![Place::default(); additive.options.len()];
        for (sum, is_total) in additive.sums.iter().zip(is_total) {
            for addend in &sum.addends {
                let place = &mut places[addend.cell];
                if is_total {
                    place.totals.push((totals.len(), &addend.values));
                } else {
                    place.lines.push((needs.len(), &addend.values));
                }
            }
            if is_total { &mut totals } else { &mut needs }.push(sum.allowed.clone());
        }

        let mut cells = Vec::with_capacity(places.len());
        for (mut place, options) in places.into_iter().zip(&additive.options) {
            const NOTHING: &ByOption = &[0; _];
            if place.lines.is_empty() {
                place.lines.push((needs.len(), NOTHING));
                needs.push(ValueSet::only(0));
            }
            if place.lines.len() == 1 {
                place.lines.insert(0, (RIM, NOTHING));
            }
            let [(first, own), (second, other)] = place.lines[..] else { return None };
            let effect = |&option: &usize| {
                let mut totals = Totals::default();
                for &(total, values) in &place.totals {
                    totals[total] = values[option];
                }
                Effect { own: own[option], other: other[option], totals }
            };
            cells.push(Cell {
                lines: [first, second],
                number: cells.len(),
                effects: options.iter().map(effect).collect(),
            });
        }
        cells.order_by_key(|cell| cell.lines);

        let labels = vec![vec![Effect::default()]];
        let mut graph =
            Self { crossings: vec![Vec::new(); needs.len()], needs, labels, totals, cells: Vec::new() };
        let mut numbers = FxHashMap::default();
        for shared in cells.chunk_by(|a, b| a.lines == b.lines) {
            let [first, second] = shared[0].lines;
            let effects = together(shared)?;
            let turned = effects.iter().map(|effect| effect.turned()).collect();
            for (from, line, mut effects) in [(first, second, effects), (second, first, turned)] {
                effects.sort_unstable();
                let label = *numbers.entry(effects).or_insert_with_key(|effects| {
                    graph.labels.push(effects.clone());
                    graph.labels.len() - 1
                });
                graph.crossings[from].push(Crossing { line, label });
            }
        }
        Some(Self { cells, ..graph })
    }

    /// Writes the options of the cells in which two lines cross, for one of the effects as seen from the first.
    pub fn fill(&self, [from, to]: [usize; 2], effect: usize, additive: &Additive, options: &mut [usize]) {
        let lines = [from.min(to), from.max(to)];
        let start = self.cells.partition_point(|cell| cell.lines < lines);
        let shared = &self.cells[start..self.cells.partition_point(|cell| cell.lines <= lines)];
        let mut fillings: Vec<(usize, Effect)> = together(shared).into_iter().flatten().enumerate().collect();
        fillings.sort_by_key(|&(_, effect)| if from < to { effect } else { effect.turned() });
        let (mut filling, _) = fillings[effect];
        for cell in shared.iter().rev() {
            options[cell.number] = additive.options[cell.number][filling % cell.effects.len()];
            filling /= cell.effects.len();
        }
    }

    pub fn label(&self, from: usize, to: usize) -> usize {
        let crossings = &self.crossings[from];
        crossings.binary_search_by_key(&to, |crossing| crossing.line).map_or(0, |at| crossings[at].label)
    }

    /// The most that a crossing adds to the line that it is seen from.
    pub fn most(&self, label: usize) -> i64 {
        self.labels[label].last().map_or(0, |effect| effect.own)
    }

    /// Whether two lines could change places, among those that are not done.
    pub fn are_twins(&self, a: usize, b: usize, is_done: &[bool]) -> bool {
        let is_ahead =
            |crossing: &&Crossing| !is_done[crossing.line] && crossing.line != a && crossing.line != b;
        let [of_a, of_b] = [a, b].map(|line| self.crossings[line].iter().rev().filter(is_ahead));
        self.label(a, b) == self.label(b, a) && of_a.eq(of_b)
    }
}

/// The effects of filling several cells, of which the last changes fastest.
fn together(cells: &[Cell]) -> Option<Vec<Effect>> {
    let mut all = vec![Effect::default()];
    for Cell { effects, .. } in cells {
        if all.len() * effects.len() > MOST_EFFECTS {
            return None;
        }
        let mut longer = Vec::with_capacity(all.len() * effects.len());
        for a in &all {
            for b in effects {
                longer.push(Effect {
                    own: a.own + b.own,
                    other: a.other + b.other,
                    totals: added(a.totals, b.totals),
                });
            }
        }
        all = longer;
    }
    Some(all)
}

/// Which sums are carried as totals, so that no cell lies on over two of the others.
fn totals(additive: &Additive) -> Option<Vec<bool>> {
    let Additive { sums, options, .. } = additive;
    let mut crowds = vec![0; options.len()];
    for addend in sums.iter().flat_map(|sum| &sum.addends) {
        crowds[addend.cell] += 1;
    }
    let mut is_total = vec![false; sums.len()];
    for _ in 0..=MOST_TOTALS {
        // First a sum of most of the cells, and then the one of which the greatest share is crowded.
        let urgency = |&at: &usize| {
            let addends = &sums[at].addends;
            let crowded = addends.iter().filter(|addend| crowds[addend.cell] > 2).count();
            let is_wide = crowded > 0 && 2 * addends.len() > options.len();
            (is_wide, (crowded << 20) / addends.len().max(1), addends.len())
        };
        if crowds.iter().all(|&crowd| crowd <= 2) {
            return Some(is_total);
        }
        let worst = (0..sums.len()).filter(|&at| !is_total[at]).max_by_key(urgency)?;
        is_total[worst] = true;
        for addend in &sums[worst].addends {
            crowds[addend.cell] -= 1;
        }
    }
    None
}
