//! Finds maps from a problem's graph onto itself or its mirror image, by individualising a node and
//! refining colours (McKay and Piperno, *Practical graph isomorphism, II*, 2014).
//!
//! Colours are hashes and only guide the search: every map is checked edge by edge. Running out of
//! budget, or a stop, can only miss a symmetry.

use super::graph::{Graph, Labels, graph, mirrors};
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::{Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashSet;

/// Mirroring must not overflow a form, whose terms it may double.
const LARGEST_MIRRORED: i64 = 1 << 24;
/// What a visit to an edge costs.
const A_VISIT: f64 = 4.0;

/// From any solution, another: variable `to[v]` takes the value of `v`, or its mirror image.
#[derive(Clone, Debug)]
pub struct Map {
    pub to: Vec<Var>,
    pub mirrored: bool,
}

pub(super) type Colours = Vec<u64>;

pub struct Symmetries<'a> {
    /// The problem's graph, then the mirrored one if there can be such a symmetry. A stop may leave none.
    graphs: Vec<Graph>,
    pub mirrors: Vec<i64>,
    vars: usize,
    /// Work is counted in visits to edges.
    round_cost: f64,
    budget: f64,
    lookout: Lookout<'a>,
}

impl<'a> Symmetries<'a> {
    pub fn new(problem: &Problem, budget: f64, stop: Stop<'a>) -> Self {
        let mirrors = mirrors(problem);
        let mut lookout = Lookout::new(stop);
        let graphs = graphs(problem, &mirrors, &mut lookout).unwrap_or_default();
        let edges = graphs.iter().take(1).flat_map(|graph| &graph.edges);
        let round_cost = edges.map(|edges| 4 + edges.len()).sum::<usize>() as f64;
        Self { graphs, mirrors, vars: problem.vars.len(), round_cost, budget, lookout }
    }

    /// Fails if a stop has made it miss symmetries.
    pub fn check_unstopped(&self) -> Result<(), Stopped> {
        self.lookout.check()
    }

    fn spend_rounds(&mut self, rounds: f64) {
        let visits = rounds * self.round_cost;
        self.budget -= visits;
        if self.lookout.spend((A_VISIT * visits) as usize) == Err(Stopped) {
            self.budget = 0.0;
        }
    }

    /// A symmetry that moves each `from` to its `to`.
    pub fn find(&mut self, moves: &[(Var, Var)], mirrored: bool) -> Option<Map> {
        let mut left = self.plain_colours(false)?;
        let mut right = self.plain_colours(mirrored)?;
        for (at, &(from, to)) in moves.iter().enumerate() {
            left[from] = mix(left[from], at as u64);
            right[to] = mix(right[to], at as u64);
        }
        let left = self.refined(left, false);
        let right = self.refined(right, mirrored);
        self.extend(&left, &right, mirrored)
    }

    pub(super) fn stable_colours(&mut self, mirrored: bool) -> Option<Colours> {
        let colours = self.plain_colours(mirrored)?;
        Some(self.refined(colours, mirrored))
    }

    /// The colours once `node` has been given one of its own.
    pub(super) fn singled_out(&mut self, colours: &Colours, node: usize, mirrored: bool) -> Colours {
        let mut colours = colours.clone();
        colours[node] = mix(colours[node], u64::MAX);
        self.refined(colours, mirrored)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget <= 0.0
    }

    /// A map that keeps these colours.
    pub(super) fn extend(&mut self, left: &Colours, right: &Colours, mirrored: bool) -> Option<Map> {
        let ours = by_colour(left);
        let theirs = by_colour(right);
        if self.is_spent() || ours.iter().zip(&theirs).any(|(a, b)| a.colour != b.colour) {
            return None;
        }
        // Pairing each colour's nodes in order often works at once, as when most nodes stay in place.
        let mut to = vec![0; left.len()];
        for (from, onto) in ours.iter().zip(&theirs) {
            to[from.node] = onto.node;
        }
        self.spend_rounds(3.0);
        if self.is_isomorphism(&to, mirrored) {
            to.truncate(self.vars);
            return Some(Map { to, mirrored });
        }
        // Else the first node that shares its colour is tried on each node of that colour.
        let classes = ours.chunk_by(|a, b| a.colour == b.colour);
        let node = classes.filter(|class| class.len() > 1).map(|class| class[0].node).min()?;
        let next_left = self.singled_out(left, node, false);
        for other in (0..right.len()).filter(|&other| right[other] == left[node]) {
            if self.is_spent() {
                break;
            }
            let next_right = self.singled_out(right, other, mirrored);
            if let Some(map) = self.extend(&next_left, &next_right, mirrored) {
                return Some(map);
            }
        }
        None
    }

    /// A graph that has given colours, and so is there.
    fn graph(&self, mirrored: bool) -> &Graph {
        if mirrored { &self.graphs[1] } else { &self.graphs[0] }
    }

    fn plain_colours(&self, mirrored: bool) -> Option<Colours> {
        let graph = if mirrored { self.graphs.get(1)? } else { self.graphs.first()? };
        Some(graph.colours.iter().map(|&colour| mix(0, colour.into())).collect())
    }

    /// Mixes each node's colour with its neighbours', until that tells no more nodes apart.
    fn refined(&mut self, mut colours: Colours, mirrored: bool) -> Colours {
        let mut different = FxHashSet::<u64>::default();
        loop {
            self.spend_rounds(1.0);
            let around = |edges: &[(u32, u32)]| {
                let mixed = edges.iter().map(|&(other, label)| mix(colours[other as usize], label.into()));
                mixed.fold(0, u64::wrapping_add)
            };
            let nodes = colours.iter().zip(&self.graph(mirrored).edges);
            colours = nodes.map(|(&own, edges)| mix(own, around(edges))).collect();

            let classes_before = different.len();
            different.clear();
            different.extend(&colours);
            if different.len() <= classes_before || self.is_spent() {
                return colours;
            }
        }
    }

    fn is_isomorphism(&self, to: &[usize], mirrored: bool) -> bool {
        let ours = self.graph(false);
        let theirs = self.graph(mirrored);
        let mut mapped = Vec::new();
        let mut expected = Vec::new();
        for (node, &image) in to.iter().enumerate() {
            mapped.clear();
            mapped.extend(ours.edges[node].iter().map(|&(other, label)| (to[other as usize] as u32, label)));
            mapped.sort_unstable();
            expected.clone_from(&theirs.edges[image]);
            expected.sort_unstable();
            if ours.colours[node] != theirs.colours[image] || mapped != expected {
                return false;
            }
        }
        true
    }
}

fn graphs(problem: &Problem, mirrors: &[i64], lookout: &mut Lookout) -> Result<Vec<Graph>, Stopped> {
    let mut labels = Labels::default();
    let mut graphs = vec![graph(problem, mirrors, false, &mut labels, lookout)?];
    let is_small = |domain: &ValueSet| domain.min() > -LARGEST_MIRRORED && domain.max() < LARGEST_MIRRORED;
    if problem.vars.iter().all(|variable| is_small(&variable.domain)) && mirrors_fit(problem) {
        graphs.push(graph(problem, mirrors, true, &mut labels, lookout)?);
    }
    Ok(graphs)
}

/// Whether no form can overflow when mirrored, given that the variables are small.
fn mirrors_fit(problem: &Problem) -> bool {
    // In multiples of `LARGEST_MIRRORED`.
    const LARGEST_FORM: i64 = 1 << 34;
    let size = |form: &Linear| {
        let factors = form.terms.iter().map(|(_, factor)| factor.abs());
        factors.fold(form.constant.abs() / LARGEST_MIRRORED, i64::saturating_add)
    };
    problem.forms().all(|form| size(form) < LARGEST_FORM)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Coloured {
    colour: u64,
    node: usize,
}

fn by_colour(colours: &Colours) -> Vec<Coloured> {
    let mut nodes: Vec<_> =
        colours.iter().enumerate().map(|(node, &colour)| Coloured { colour, node }).collect();
    nodes.sort_unstable();
    nodes
}

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(b ^ 0x8bb8_4b93_962e_acc9);
    product as u64 ^ (product >> 64) as u64
}
