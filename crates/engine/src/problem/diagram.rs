//! Rules on some cells as a minimal layered automaton: its node is the least that a sweep can remember of them.

use rustc_hash::FxHashMap;
use std::hash::Hash;

const DEAD: u32 = u32::MAX;

/// What making diagrams may take, in nodes times choices: in all, and in one layer.
pub struct Budget {
    pub edges: usize,
    pub widest_layer: usize,
}

/// It starts in node 0 of the first layer, and ends in node 0 after the last.
#[derive(Debug)]
pub struct Diagram {
    pub layers: Vec<Layer>,
}

/// A choice is a cell's value less its least.
#[derive(Debug)]
pub struct Layer {
    choices: usize,
    next: Vec<u32>,
    /// For each node, the choices that lead on, in words.
    masks: Vec<u64>,
}

impl Layer {
    fn new(choices: usize, next: Vec<u32>) -> Self {
        let mask =
            |word: &[u32]| word.iter().rev().fold(0, |mask, &target| mask << 1 | u64::from(target != DEAD));
        let masks = next.chunks(choices).flat_map(|row| row.chunks(64).map(mask)).collect();
        Self { choices, next, masks }
    }

    pub fn nodes(&self) -> usize {
        self.next.len() / self.choices
    }

    #[inline(always)]
    pub fn next(&self, node: u64, choice: usize) -> u64 {
        self.next[node as usize * self.choices + choice].into()
    }

    #[inline(always)]
    pub fn mask(&self, node: u64, word: usize) -> u64 {
        self.masks[node as usize * self.choices.div_ceil(64) + word]
    }

    fn follow(&self, node: u32, choice: usize) -> u32 {
        if node == DEAD { DEAD } else { self.next[node as usize * self.choices + choice] }
    }

    /// Whether this layer's cell and the next one's can exchange their values unnoticed.
    pub fn commutes_with(&self, after: &Self) -> bool {
        let through = |node: usize, a: usize, b: usize| after.follow(self.follow(node as u32, a), b);
        let commutes =
            |node| (0..self.choices).all(|a| (0..a).all(|b| through(node, a, b) == through(node, b, a)));
        self.choices == after.choices && (0..self.nodes()).all(commutes)
    }
}

/// A layer whose nodes are not yet merged: for each node, where each choice leads.
struct Draft {
    choices: usize,
    next: Vec<u32>,
}

impl Diagram {
    /// Accepts everything.
    pub fn free(choices: &[usize]) -> Self {
        Self::minimal(choices.iter().map(|&choices| Draft { choices, next: vec![0; choices] }).collect())
    }

    /// Accepts what both do. The other's layers are those of this one at `places`.
    pub fn and(&self, other: &Self, places: &[usize], budget: &mut Budget) -> Option<Self> {
        let choices: Vec<usize> = self.layers.iter().map(|layer| layer.choices).collect();
        Self::explore(&choices, (0, 0), budget, |at, &(own, theirs), visit| {
            let layer = places.binary_search(&at).ok().map(|place| &other.layers[place]);
            for choice in 0..choices[at] {
                let own_next = self.layers[at].follow(own, choice);
                let their_next = layer.map_or(theirs, |layer| layer.follow(theirs, choice));
                if own_next != DEAD && their_next != DEAD {
                    visit(choice, (own_next, their_next));
                }
            }
        })
    }

    /// The diagrams side by side, so that their last layers meet and nodes with one future are one. It has no
    /// start of its own, so it gives the node at which each of them starts.
    pub fn joined(diagrams: &[&Self]) -> (Self, Vec<u32>) {
        let mut layers = Vec::new();
        // For each diagram, what the nodes of its highest layer so far have become.
        let mut renamed = vec![vec![0]; diagrams.len()];
        loop {
            let at_this_height = diagrams.iter().map(|diagram| diagram.layers.iter().nth_back(layers.len()));
            let Some(choices) = at_this_height.clone().flatten().map(|layer| layer.choices).max() else {
                break;
            };
            let mut next = Vec::new();
            let mut numbers = FxHashMap::default();
            for (layer, names) in at_this_height.zip(&mut renamed) {
                let Some(layer) = layer else { continue };
                let below = std::mem::take(names);
                for row in layer.next.chunks(layer.choices) {
                    let mut row: Vec<u32> =
                        row.iter().map(|&target| *below.get(target as usize).unwrap_or(&DEAD)).collect();
                    row.resize(choices, DEAD);
                    names.push(*numbers.entry(row).or_insert_with_key(|row| {
                        next.extend_from_slice(row);
                        (next.len() / choices) as u32 - 1
                    }));
                }
            }
            layers.push(Layer::new(choices, next));
        }
        layers.reverse();
        (Self { layers }, renamed.iter().map(|names| names[0]).collect())
    }

    /// `successors` visits each choice that a state allows in a layer, with the state that it leads to.
    pub fn explore<S: Hash + Eq + Clone>(
        choices: &[usize],
        start: S,
        budget: &mut Budget,
        mut successors: impl FnMut(usize, &S, &mut dyn FnMut(usize, S)),
    ) -> Option<Self> {
        let mut states = vec![start];
        let mut drafts = Vec::new();
        for (at, &choices) in choices.iter().enumerate() {
            let edges = states.len() * choices;
            if edges > budget.widest_layer {
                return None;
            }
            budget.edges = budget.edges.checked_sub(edges)?;
            let mut next = vec![DEAD; edges];
            let mut reached = Vec::new();
            let mut numbers = FxHashMap::default();
            for (row, state) in next.chunks_mut(choices).zip(&states) {
                successors(at, state, &mut |choice, state| {
                    row[choice] = *numbers.entry(state).or_insert_with_key(|state| {
                        reached.push(state.clone());
                        reached.len() as u32 - 1
                    });
                });
            }
            drafts.push(Draft { choices, next });
            states = reached;
        }
        Some(Self::minimal(drafts))
    }

    /// Merges the nodes that have the same future, from the last layer up.
    fn minimal(mut drafts: Vec<Draft>) -> Self {
        let mut layers = Vec::new();
        // What each node of the layer below has become. Below the last layer, all are the one end.
        let mut merged_below: Option<Vec<u32>> = None;
        while let Some(Draft { choices, next: mut rows }) = drafts.pop() {
            for target in rows.iter_mut().filter(|target| **target != DEAD) {
                *target = merged_below.as_ref().map_or(0, |merged| merged[*target as usize]);
            }

            let is_first_layer = drafts.is_empty();
            let mut next = Vec::new();
            let mut numbers = FxHashMap::default();
            let mut merged = Vec::with_capacity(rows.len() / choices);
            for row in rows.chunks(choices) {
                // The start stays, even if it leads nowhere.
                if !is_first_layer && row.iter().all(|&target| target == DEAD) {
                    merged.push(DEAD);
                    continue;
                }
                let number = *numbers.entry(row).or_insert_with(|| {
                    next.extend_from_slice(row);
                    (next.len() / choices) as u32 - 1
                });
                merged.push(number);
            }
            merged_below = Some(merged);
            layers.push(Layer::new(choices, next));
        }
        layers.reverse();
        Self { layers }
    }
}
