//! Cells in a row or a ring, with the same rule on every two neighbours. Givens cut it into shorter rows.

use super::{Course, Route, Stretch, is_too_much};
use crate::problem::sorting::OrderByKey;
use crate::shapes::indices::Indices;
use crate::shapes::pairs::{Permutation, Relation};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::rc::Rc;

/// The first pair that is taken for a link may be a stray rule, so this many are tried.
const SEEDS: usize = 3;

/// Two cells that share some rules.
struct Pair {
    /// The lower first.
    places: [usize; 2],
    rules: Vec<usize>,
    relation: Rc<Relation>,
}

/// The one rule of which each link is the part that its cells' domains allow. Presolving may have left each
/// link only that part, so the rule is pieced together.
struct Steps<'a> {
    domains: &'a [Indices],
    /// For each number, those that some link has judged as its successors, and those that it allowed.
    judged: Vec<Indices>,
    allowed: Vec<Indices>,
    /// The relations that have been offered, each with whether it led from its lower cell.
    verdicts: FxHashMap<(*const Relation, bool), bool>,
}

/// Rows that grow link by link.
struct Rows<'a> {
    pairs: &'a [Pair],
    /// For each place, the pairs that it is in, the likeliest first.
    pairs_at: Vec<Vec<usize>>,
    steps: Steps<'a>,
    rows: Vec<VecDeque<usize>>,
    is_in_a_row: Vec<bool>,
    links: FxHashSet<usize>,
    is_closed: bool,
}

pub fn route(permutation: &mut Permutation) -> Option<Route> {
    let places = permutation.cells.len();
    let (by_pair, other_rules) = permutation.rules_by_pair();
    // With more pairs than this, or fewer, most of them or of the cells are in no row.
    if !(places / 3..=places + places / 4 + 1).contains(&by_pair.len()) {
        return None;
    }
    let mut pairs = Vec::new();
    for (places, rules) in by_pair {
        pairs.push(Pair { places, relation: permutation.relation(&rules)?, rules });
    }
    let mut uses = FxHashMap::<*const Relation, usize>::default();
    for pair in &pairs {
        *uses.entry(Rc::as_ptr(&pair.relation)).or_default() += 1;
    }
    pairs.order_by_key(|pair| Reverse(uses[&Rc::as_ptr(&pair.relation)]));

    let domains = permutation.domains();
    let mut best = Rows::grown_from(0, &pairs, &domains);
    for seed in 1..SEEDS.min(pairs.len()) {
        if best.links.contains(&seed) {
            continue;
        }
        let rows = Rows::grown_from(seed, &pairs, &domains);
        if rows.links.len() > best.links.len() {
            best = rows;
        }
    }

    let strays = (0..pairs.len()).filter(|pair| !best.links.contains(pair));
    let left_over: Vec<usize> =
        strays.flat_map(|pair| &pairs[pair].rules).chain(&other_rules).copied().collect();
    if is_too_much(left_over.len(), permutation) {
        return None;
    }
    let order: Vec<usize> = best.rows.iter().flatten().copied().collect();
    let holders: Vec<Indices> = order.iter().map(|&place| domains[place].clone()).collect();
    let ends = |place: usize| if best.is_closed { Indices::below(places) } else { domains[place].clone() };
    let stretch = |row: &VecDeque<usize>| Stretch {
        length: row.len(),
        firsts: ends(row[0]),
        lasts: ends(row[row.len() - 1]),
    };
    Some(Route {
        course: Course { steps: best.steps.completed(), stretches: best.rows.iter().map(stretch).collect() },
        is_closed: best.is_closed,
        is_numbering: false,
        cells: order.iter().map(|&place| permutation.cells[place]).collect(),
        numbers: permutation.values.clone(),
        turns: Indices::transposed(&holders, places),
        left_over: permutation.left_over(left_over),
        narrowed: Vec::new(),
    })
}

impl Pair {
    fn other(&self, place: usize) -> usize {
        if self.places[0] == place { self.places[1] } else { self.places[0] }
    }
}

impl Steps<'_> {
    /// Takes the pair as a link that leads `from` one of its places, unless an earlier link disagrees.
    fn take(&mut self, pair: &Pair, from: usize) -> bool {
        let is_from_lower = from == pair.places[0];
        let key = (Rc::as_ptr(&pair.relation), is_from_lower);
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        let relation = match is_from_lower {
            true => pair.relation.to_vec(),
            false => Indices::transposed(&pair.relation, self.domains.len()),
        };
        let firsts = &self.domains[from];
        let seconds = &self.domains[pair.other(from)];
        let agrees = firsts.iter().all(|first| {
            relation[first].intersect(&self.judged[first]) == self.allowed[first].intersect(seconds)
        });
        if agrees {
            for first in firsts.iter() {
                self.judged[first] = self.judged[first].union(seconds);
                self.allowed[first] = self.allowed[first].union(&relation[first]);
            }
        }
        self.verdicts.insert(key, agrees);
        agrees
    }

    /// The domains rule out a step that no link has judged. It goes both ways, if then all steps do.
    fn completed(&self) -> Vec<Indices> {
        let backwards = Indices::transposed(&self.allowed, self.domains.len());
        let both_ways: Vec<Indices> =
            self.allowed.iter().zip(&backwards).map(|(one, other)| one.union(other)).collect();
        let agrees = |first: usize| both_ways[first].intersect(&self.judged[first]) == self.allowed[first];
        if (0..both_ways.len()).all(agrees) { both_ways } else { self.allowed.clone() }
    }
}

impl<'a> Rows<'a> {
    /// The pair `seed` is the first link.
    fn grown_from(seed: usize, pairs: &'a [Pair], domains: &'a [Indices]) -> Self {
        let places = domains.len();
        let mut pairs_at = vec![Vec::new(); places];
        for (at, pair) in pairs.iter().enumerate() {
            for place in pair.places {
                pairs_at[place].push(at);
            }
        }
        let nothing = vec![Indices::default(); places];
        let mut rows = Self {
            pairs,
            pairs_at,
            steps: Steps {
                domains,
                judged: nothing.clone(),
                allowed: nothing,
                verdicts: FxHashMap::default(),
            },
            rows: Vec::new(),
            is_in_a_row: vec![false; places],
            links: FxHashSet::default(),
            is_closed: false,
        };

        rows.steps.take(&pairs[seed], pairs[seed].places[0]);
        let starts = std::iter::once(seed).chain(0..pairs.len()).map(|pair| pairs[pair].places[0]);
        for start in starts.chain(0..places) {
            if !rows.is_in_a_row[start] {
                rows.grow(start);
            }
        }
        rows.close();
        rows
    }

    /// Adds the longest row through `start`.
    fn grow(&mut self, start: usize) {
        self.is_in_a_row[start] = true;
        let mut row = VecDeque::from([start]);
        while let Some(next) = self.link(row[row.len() - 1], true) {
            row.push_back(next);
        }
        while let Some(previous) = self.link(row[0], false) {
            row.push_front(previous);
        }
        self.rows.push(row);
    }

    /// Links `end` to a place that is in no row yet, and returns that.
    fn link(&mut self, end: usize, is_forwards: bool) -> Option<usize> {
        for &at in &self.pairs_at[end] {
            let other = self.pairs[at].other(end);
            if !self.is_in_a_row[other]
                && self.steps.take(&self.pairs[at], if is_forwards { end } else { other })
            {
                self.is_in_a_row[other] = true;
                self.links.insert(at);
                return Some(other);
            }
        }
        None
    }

    /// A row of all the cells may be a ring.
    fn close(&mut self) {
        let [row] = &self.rows[..] else { return };
        let last = row[row.len() - 1];
        let closing = self.pairs_at[last].iter().find(|&&at| self.pairs[at].other(last) == row[0]);
        if let Some(&at) = closing
            && self.steps.take(&self.pairs[at], last)
        {
            self.links.insert(at);
            self.is_closed = true;
        }
    }
}
