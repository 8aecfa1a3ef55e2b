//! Finds maps from a problem's graph onto itself or its mirror image, by individualising a node and
//! refining colours (McKay and Piperno, *Practical graph isomorphism, II*, 2014).
//!
//! Colours are hashes and only guide the search: every map is checked edge by edge. Running out of
//! budget, or a stop, can only miss a symmetry.

use super::graph::{Graph, Labels, graph, mirrors};
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::{Problem, ValueSet, Var};
use rustc_hash::FxHashMap;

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
        let side = usize::from(mirrored);
        let (mut left, mut right) = (self.plain_colours(0)?, self.plain_colours(side)?);
        for (at, &(from, to)) in moves.iter().enumerate() {
            left[from] = mix(left[from], at as u64);
            right[to] = mix(right[to], at as u64);
        }
        let (left, right) = (self.refined(0, left), self.refined(side, right));
        self.extend(&left, &right, mirrored)
    }

    pub(super) fn stable_colours(&mut self, mirrored: bool) -> Option<Colours> {
        let colours = self.plain_colours(mirrored.into())?;
        Some(self.refined(mirrored.into(), colours))
    }

    /// The colours once `node` has been given one of its own.
    pub(super) fn singled_out(&mut self, colours: &Colours, node: usize, mirrored: bool) -> Colours {
        let mut colours = colours.clone();
        colours[node] = mix(colours[node], u64::MAX);
        self.refined(mirrored.into(), colours)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget <= 0.0
    }

    /// A map that keeps these colours.
    pub(super) fn extend(&mut self, left: &Colours, right: &Colours, mirrored: bool) -> Option<Map> {
        let (ours, theirs) = (by_colour(left), by_colour(right));
        if self.is_spent() || !ours.iter().map(|it| it.0).eq(theirs.iter().map(|it| it.0)) {
            return None;
        }
        // Pairing each colour's nodes in order often works at once, as when most nodes stay in place.
        let mut to = vec![0; left.len()];
        ours.iter().zip(&theirs).for_each(|(from, onto)| to[from.1] = onto.1);
        self.spend_rounds(3.0);
        if self.is_isomorphism(&to, mirrored) {
            to.truncate(self.vars);
            return Some(Map { to, mirrored });
        }
        let node =
            ours.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1).map(|class| class[0].1).min()?;
        let next = self.singled_out(left, node, false);
        (0..right.len()).filter(|&other| right[other] == left[node]).find_map(|other| {
            let right = (!self.is_spent()).then(|| self.singled_out(right, other, mirrored))?;
            self.extend(&next, &right, mirrored)
        })
    }

    fn plain_colours(&self, side: usize) -> Option<Colours> {
        Some(self.graphs.get(side)?.colours.iter().map(|&colour| mix(0, colour.into())).collect())
    }

    fn refined(&mut self, side: usize, mut colours: Colours) -> Colours {
        let mut seen = FxHashMap::default();
        let mut classes = 0;
        loop {
            self.spend_rounds(1.0);
            let around = |edges: &Vec<(u32, u32)>| {
                edges.iter().fold(0u64, |sum, &(other, label)| {
                    sum.wrapping_add(mix(colours[other as usize], label.into()))
                })
            };
            colours = colours
                .iter()
                .zip(&self.graphs[side].edges)
                .map(|(&own, edges)| mix(own, around(edges)))
                .collect();
            seen.clear();
            seen.extend(colours.iter().map(|&colour| (colour, ())));
            if std::mem::replace(&mut classes, seen.len()) >= seen.len() || self.is_spent() {
                return colours;
            }
        }
    }

    fn is_isomorphism(&self, to: &[usize], mirrored: bool) -> bool {
        let (ours, theirs) = (&self.graphs[0], &self.graphs[usize::from(mirrored)]);
        let (mut mapped, mut expected) = (Vec::new(), Vec::new());
        to.iter().enumerate().all(|(node, &image)| {
            mapped.clear();
            mapped.extend(ours.edges[node].iter().map(|&(other, label)| (to[other as usize] as u32, label)));
            mapped.sort_unstable();
            expected.clone_from(&theirs.edges[image]);
            expected.sort_unstable();
            ours.colours[node] == theirs.colours[image] && mapped == expected
        })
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

fn mirrors_fit(problem: &Problem) -> bool {
    let fits = |form: &crate::problem::Linear| {
        form.terms.iter().fold(form.constant.abs() >> 24, |sum, term| sum.saturating_add(term.1.abs()))
            < 1 << 34
    };
    problem.forms().all(fits)
}

fn by_colour(colours: &Colours) -> Vec<(u64, usize)> {
    let mut nodes: Vec<_> = colours.iter().copied().zip(0..).collect();
    nodes.sort_unstable();
    nodes
}

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(b ^ 0x8bb8_4b93_962e_acc9);
    product as u64 ^ (product >> 64) as u64
}
