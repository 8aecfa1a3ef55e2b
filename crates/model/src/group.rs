//! Groups of exchanges of cells that are small enough to list.

use rustc_hash::FxHashSet;
use std::sync::Arc;

/// An exchange of the shown cells: the value in cell `i` moves to cell `permutation[i]`.
pub type Permutation = Vec<u32>;

/// A group with all of its elements listed, the identity first.
#[derive(Clone, Debug)]
pub struct Group {
    generators: Vec<Permutation>,
    elements: Arc<[Permutation]>,
}

impl Group {
    /// The group that `generators` make on `cells` cells; `None` if it has over `most` elements.
    pub fn generate(cells: usize, generators: &[Permutation], most: usize) -> Option<Self> {
        let mut elements: Vec<Permutation> = vec![(0..cells as u32).collect()];
        let mut seen: FxHashSet<Permutation> = elements.iter().cloned().collect();
        let mut needed = Vec::new();
        for generator in generators {
            if seen.contains(generator) {
                continue;
            }
            needed.push(generator.clone());
            // Dimino's method: the group so far is a subgroup, and the rest comes in whole cosets of it.
            let order = elements.len();
            let mut coset = 0;
            while coset < elements.len() {
                for step in &needed {
                    let leader = composed(&elements[coset], step);
                    if seen.contains(&leader) {
                        continue;
                    }
                    if elements.len() + order > most {
                        return None;
                    }
                    for at in 0..order {
                        let element = composed(&elements[at], &leader);
                        seen.insert(element.clone());
                        elements.push(element);
                    }
                }
                coset += order;
            }
        }
        Some(Self { generators: needed, elements: elements.into() })
    }

    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    pub fn elements(&self) -> &[Permutation] {
        &self.elements
    }
}

/// The exchange that `first` and then `second` make.
fn composed(first: &Permutation, second: &Permutation) -> Permutation {
    first.iter().map(|&to| second[to as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_element_is_listed_once() {
        let turn = vec![1, 2, 3, 4, 0];
        let mirror = vec![0, 4, 3, 2, 1];
        let swap = vec![1, 0, 2, 3, 4];
        for (generators, order) in [
            (vec![turn.clone()], 5),
            (vec![mirror.clone(), turn.clone()], 10),
            (vec![swap.clone(), mirror.clone(), turn.clone()], 120),
        ] {
            let group = Group::generate(5, &generators, order).unwrap();
            assert_eq!(group.elements().len(), order);
            assert_eq!(group.elements().iter().collect::<FxHashSet<_>>().len(), order);
            assert!(Group::generate(5, &generators, order - 1).is_none());
        }
    }
}
