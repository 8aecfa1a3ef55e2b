//! The exchanges of cells that keep a figure of one's own as it is.

use super::{CurveKind, Figure};
use crate::error::Result;
use crate::limits;
use loshu_model::Permutation;
use rustc_hash::FxHashSet;

const ROUNDS_OF_COLOURING: usize = 4;

/// What ties two cells. An exchange keeps it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Bond {
    /// How many curves of each kind they share.
    shared: [u16; 3],
    is_adjacent: bool,
}

impl Bond {
    fn ties(self) -> bool {
        self != Self::default()
    }
}

/// A curve as an exchange sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CurveSet {
    kind: CurveKind,
    /// Ascending.
    cells: Vec<usize>,
}

struct Search<'a> {
    /// For each two cells.
    bonds: Vec<Vec<Bond>>,
    /// Cells that an exchange may swap have the same colour.
    colours: Vec<usize>,
    /// The cells in the order in which they get their images.
    order: Vec<usize>,
    curves: FxHashSet<CurveSet>,
    /// For each place in `order`, the curves whose last cell is there.
    closing: Vec<Vec<CurveSet>>,
    image: Vec<usize>,
    spend: &'a mut dyn FnMut(usize) -> Result<()>,
}

impl Figure {
    /// Generators of the exchanges that keep `adjacent` and each kind of curve: for each cell, last first, those
    /// that move it and fix the cells before it.
    pub(crate) fn automorphisms(
        &self,
        spend: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<Vec<Permutation>> {
        let mut search = Search::new(self, spend)?;
        let mut generators: Vec<Permutation> = Vec::new();
        let mut size_of_group = 1;
        for depth in (0..search.order.len()).rev() {
            let mut orbit = vec![search.order[depth]];
            for &cell in &search.order[..depth] {
                search.image[cell] = cell;
            }
            for later in depth + 1..search.order.len() {
                let target = search.order[later];
                if !orbit.contains(&target) && search.sends(depth, target)? {
                    generators.push(search.image.iter().map(|&to| to as u32).collect());
                    close_under(&mut orbit, &generators);
                }
            }
            size_of_group *= orbit.len();
            limits::GROUP.check(size_of_group)?;
        }
        Ok(generators)
    }
}

/// Adds every cell that the generators can take one of the orbit's to.
fn close_under(orbit: &mut Vec<usize>, generators: &[Permutation]) {
    let mut at = 0;
    while let Some(&cell) = orbit.get(at) {
        for generator in generators {
            let image = generator[cell] as usize;
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
        at += 1;
    }
}

impl<'a> Search<'a> {
    fn new(figure: &Figure, spend: &'a mut dyn FnMut(usize) -> Result<()>) -> Result<Self> {
        let count = figure.places.len();
        let mut bonds = vec![vec![Bond::default(); count]; count];
        let mut curves = FxHashSet::default();
        for curve in &figure.curves {
            spend(curve.cells.len().pow(2) / 8)?;
            for (a, b) in curve.steps() {
                bonds[a.index()][b.index()].is_adjacent = true;
                bonds[b.index()][a.index()].is_adjacent = true;
            }
            let mut cells: Vec<usize> = curve.cells.iter().map(|cell| cell.index()).collect();
            cells.sort_unstable();
            curves.insert(CurveSet { kind: curve.kind, cells });
        }
        for CurveSet { kind, cells } in &curves {
            for &a in cells {
                for &b in cells {
                    bonds[a][b].shared[*kind as usize] += 1;
                }
            }
        }
        let order = most_tied_first(&bonds);
        let mut closing = vec![Vec::new(); count];
        for curve in &curves {
            let last = order.iter().rposition(|cell| curve.cells.binary_search(cell).is_ok()).unwrap_or(0);
            closing[last].push(curve.clone());
        }
        Ok(Self { colours: colours(&bonds), bonds, order, curves, closing, image: vec![0; count], spend })
    }

    /// Whether the images so far, with `target` for the cell at `depth`, can be completed. If so they are.
    fn sends(&mut self, depth: usize, target: usize) -> Result<bool> {
        let cell = self.order[depth];
        if self.colours[cell] != self.colours[target] {
            return Ok(false);
        }
        self.image[cell] = target;
        let agrees = |&other: &usize| {
            self.image[other] != target && self.bonds[cell][other] == self.bonds[target][self.image[other]]
        };
        let agreeing = self.order[..depth].iter().rev().take_while(|other| agrees(other)).count();
        (self.spend)(1 + agreeing / 16)?;
        if agreeing < depth || !self.closing[depth].iter().all(|curve| self.keeps(curve)) {
            return Ok(false);
        }
        if depth + 1 == self.order.len() {
            return Ok(true);
        }
        for next in 0..self.order.len() {
            if self.sends(depth + 1, next)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the image of a curve is a curve of its kind.
    fn keeps(&self, curve: &CurveSet) -> bool {
        let mut cells: Vec<usize> = curve.cells.iter().map(|&cell| self.image[cell]).collect();
        cells.sort_unstable();
        self.curves.contains(&CurveSet { kind: curve.kind, cells })
    }
}

/// Each next cell is the one most tied to those before it, so that a wrong image fails soon.
fn most_tied_first(bonds: &[Vec<Bond>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut ties = vec![0; bonds.len()];
    let mut left = Vec::from_iter(0..bonds.len());
    while let Some(at) = (0..left.len()).max_by_key(|&at| ties[left[at]]) {
        let cell = left.remove(at);
        for (ties, bond) in ties.iter_mut().zip(&bonds[cell]) {
            *ties += usize::from(bond.ties());
        }
        order.push(cell);
    }
    order
}

/// Colour refinement: two cells keep one colour while they have the same bonds to cells of the same colours.
fn colours(bonds: &[Vec<Bond>]) -> Vec<usize> {
    let mut colours = vec![0; bonds.len()];
    for _ in 0..ROUNDS_OF_COLOURING {
        let mut views = Vec::new();
        for row in bonds {
            let mut view: Vec<_> = row.iter().zip(&colours).filter(|(bond, _)| bond.ties()).collect();
            view.sort_unstable();
            views.push(view);
        }
        colours =
            views.iter().map(|view| views.iter().position(|other| other == view).unwrap_or(0)).collect();
    }
    colours
}
