//! Finds a long route whose steps go both ways.
//!
//! A path grows to the neighbour with the fewest ways on (Warnsdorff's rule). When it is stuck, its head bites
//! into its body, and the part between is turned round, which gives it another head (Pósa's rotation). Bites go
//! on once it has all the places, until the gaps that givens have left are at their turns and every rule holds.

use crate::problem::Problem;
use crate::run::Feature;
use crate::run::work::{Cost, Progress, Walk};
use crate::shapes::indices::Indices;
use crate::shapes::route::{Course, Route};
use fastrand::Rng;
use std::cmp::Reverse;

const MOST_STEPS: usize = 1 << 22;
/// The bites of the first path, for each node. Each new path has half as many again.
const FIRST_PATIENCE: usize = 20;
const NOWHERE: usize = usize::MAX;
/// Of looking at a node, and of one of the problem's variables or rules.
const A_NODE: u64 = 4;
const A_RULE: u64 = 30;

/// The *nodes* are the places, and then two for each gap: one that a path comes in by, and its *twin*, by which it
/// must go straight out. Every path starts from the way out of gap 0, and none takes the way into it.
pub struct Backbite {
    problem: Problem,
    route: Route,
    /// Paths are laid from the last turn to the first.
    is_reversed: bool,
    places: usize,
    neighbours: Vec<Vec<usize>>,
    lasts: Indices,
    /// For each gap but 0, its way in and where in the path that belongs.
    gaps: Vec<(usize, usize)>,
    /// For each node, the fewest steps to a last place.
    distances: Vec<usize>,

    path: Vec<usize>,
    /// For each node: its index in the path, and its neighbours that are not in the path.
    indices: Vec<usize>,
    ways_on: Vec<usize>,
    patience: usize,
    bites_left: usize,
    rng: Rng,
    moves: u64,
    work: u64,
}

impl Backbite {
    /// `None` unless the problem is a route with few steps, of which most go both ways.
    pub fn new(problem: &Problem, seed: u64) -> Option<Self> {
        let route = Route::of(problem)?;
        let mut course = route.opened();
        if course.is_dense() || course.step_count() > MOST_STEPS {
            return None;
        }
        // The head is the end that wanders, so it should be the one with more places to stop at.
        let is_reversed = course.stretches.last()?.lasts.len() < course.stretches[0].firsts.len();
        if is_reversed {
            course = course.reversed();
        }
        let neighbours = course.neighbours();
        if 4 * course.step_count() < 3 * neighbours.iter().map(Vec::len).sum::<usize>() {
            return None;
        }
        let neighbours = with_gaps(&course, neighbours);

        let places = course.places();
        let lasts = course.stretches.last()?.lasts.clone();
        let gaps = course.starts().into_iter().enumerate().skip(1);
        let mut backbite = Self {
            problem: problem.clone(),
            route,
            is_reversed,
            places,
            gaps: gaps.map(|(gap, turn)| (places + 2 * gap, turn + 2 * gap - 1)).collect(),
            distances: distances(&neighbours, &lasts, places),
            lasts,
            patience: FIRST_PATIENCE * neighbours.len(),
            neighbours,
            path: Vec::new(),
            indices: Vec::new(),
            ways_on: Vec::new(),
            bites_left: 0,
            rng: Rng::with_seed(seed),
            moves: 0,
            work: 0,
        };
        backbite.start_afresh();
        Some(backbite)
    }

    fn start_afresh(&mut self) {
        self.path.clear();
        self.indices = vec![NOWHERE; self.neighbours.len()];
        self.ways_on = self.neighbours.iter().map(Vec::len).collect();
        self.push(self.places + 1);
        self.bites_left = self.patience;
        self.patience += self.patience / 2;
    }

    fn twin(&self, node: usize) -> Option<usize> {
        node.checked_sub(self.places).map(|past| self.places + (past ^ 1))
    }

    fn head(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn push(&mut self, node: usize) {
        self.indices[node] = self.path.len();
        self.path.push(node);
        for &neighbour in &self.neighbours[node] {
            self.ways_on[neighbour] -= 1;
        }
        self.work += 3 * A_NODE * self.neighbours[node].len() as u64;
    }

    /// Says whether the head had a free neighbour. Ties go to the one that is furthest from where the path must end.
    fn grow(&mut self) -> bool {
        let free = self.neighbours[self.head()].iter().filter(|&&node| self.indices[node] == NOWHERE);
        let urgency = |&&node: &&usize| (self.ways_on[node], Reverse(self.distances[node]), self.rng.u32(..));
        let Some(&next) = free.min_by_key(urgency) else { return false };
        self.push(next);
        if let Some(twin) = self.twin(next) {
            self.push(twin);
        }
        true
    }

    /// Joins the head to one of its neighbours, and turns round all that came after that. Says whether it did.
    fn bite(&mut self) -> bool {
        self.work += A_NODE * (4 + self.gaps.len() as u64);
        let Some(&bitten) = self.rng.choice(&self.neighbours[self.head()]) else { return false };
        let cut = self.indices[bitten] + 1;
        if cut + 1 >= self.path.len() || self.twin(bitten) == Some(self.path[cut]) {
            return false;
        }
        // A gap that is at its turn is seldom moved, so that the later ones have time to find theirs.
        let in_place = self.gaps.iter().take_while(|&&(way_in, index)| self.indices[way_in] == index);
        let undoes_progress = in_place.last().is_some_and(|&(_, index)| cut <= index);
        if undoes_progress && self.rng.usize(..4 * self.places) > 0 {
            return false;
        }

        self.path[cut..].reverse();
        for (index, &node) in self.path.iter().enumerate().skip(cut) {
            self.indices[node] = index;
        }
        self.work += 2 * (self.path.len() - cut) as u64;
        true
    }

    /// The problem's values, if the path is a solution.
    fn solution(&mut self) -> Option<Vec<i64>> {
        let is_complete = self.path.len() + 1 == self.neighbours.len() && self.lasts.contains(self.head());
        if !is_complete || self.gaps.iter().any(|&(way_in, index)| self.indices[way_in] != index) {
            return None;
        }
        let mut order: Vec<usize> = self.path.iter().copied().filter(|&node| node < self.places).collect();
        if self.is_reversed {
            order.reverse();
        }
        let mut values = self.problem.least_values();
        self.route.fill_opened(order, self.rng.usize(..self.route.copies()), &mut values);
        self.work += A_RULE * (values.len() + self.problem.constraints.len()) as u64;
        if self.problem.complete_and_check(&mut values) { Some(values) } else { None }
    }
}

/// Adds the nodes of the gaps to the places' `neighbours`. Twins are not listed as neighbours.
fn with_gaps(course: &Course, mut neighbours: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut before_gap = &Indices::default();
    for stretch in &course.stretches {
        for beside in [before_gap, &stretch.firsts] {
            let node = neighbours.len();
            for place in beside.iter() {
                neighbours[place].push(node);
            }
            neighbours.push(beside.iter().collect());
        }
        before_gap = &stretch.lasts;
    }
    neighbours
}

/// Breadth first, and only through the `places`.
fn distances(neighbours: &[Vec<usize>], from: &Indices, places: usize) -> Vec<usize> {
    let mut distances = vec![NOWHERE; neighbours.len()];
    let mut queue: std::collections::VecDeque<(usize, usize)> = from.iter().map(|place| (place, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node] != NOWHERE {
            continue;
        }
        distances[node] = distance;
        if node < places {
            queue.extend(neighbours[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

impl Walk for Backbite {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.work.saturating_add(budget as u64);
        while self.work < deadline {
            self.moves += 1;
            if !self.grow() {
                if self.bites_left == 0 {
                    self.start_afresh();
                    continue;
                }
                self.bites_left -= 1;
                if !self.bite() {
                    continue;
                }
            }
            if let Some(values) = self.solution()
                && !found(&values)
            {
                break;
            }
        }
        Progress::Paused
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::Backbite)
    }

    fn nodes(&self) -> u64 {
        self.moves
    }
}
