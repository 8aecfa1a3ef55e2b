//! Searches for an order of some nodes that keeps the border between done and undone ones narrow.

use crate::problem::repeatable::Repeatable;
use crate::problem::sorting::OrderByKey;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;

/// Another order must be this many times cheaper than the given one, since the measure is rough.
const LEAST_GAIN: f64 = 1.5;
/// The orders that take time in step with the nodes may have this share of what the sweep would cost, and as
/// much as so many measurings.
const SHARE_OF_PASSES: f64 = 0.25;
const MOST_PASSES: f64 = 200.0;
/// Growing an order from its border costs about so many measurings. It is given up once it has more nodes to
/// choose from, and does not look along links with more.
const PASSES_TO_GROW: f64 = 30.0;
const MOST_CANDIDATES: usize = 128;
const LONGEST_FOLLOWED: usize = 32;

/// Something that is remembered from the first of its `openers` until the last of its `closers`.
pub struct Link {
    pub openers: Vec<usize>,
    pub closers: Vec<usize>,
    /// What it adds to the logarithm of the number of states: so much for each opener, up to `most`.
    pub each: f64,
    pub most: f64,
}

pub struct Border {
    links: Vec<Link>,
    /// So many links say that their nodes are near each other. The others only weigh an order once it is made.
    guiding: usize,
    /// For each node, the links that it opens and those that it closes.
    opens: Vec<Vec<usize>>,
    closes: Vec<Vec<usize>>,
    /// Of measuring one order.
    cost: Cost,
}

/// The border after some nodes.
struct Front<'a> {
    border: &'a Border,
    /// One for each link.
    tallies: Vec<Tally>,
    /// The logarithm of about how many states there are.
    width: f64,
    /// The part of that which is not from guiding links.
    aside: f64,
}

#[derive(Clone, Copy)]
struct Tally {
    openers_done: usize,
    closers_left: usize,
}

/// The best order so far, and the work that has gone into looking.
struct Search<'a> {
    border: &'a Border,
    rival: Cost,
    best: Vec<usize>,
    least_states: f64,
    spent: Cost,
    /// What it may spend: a share of what the sweep would cost, up to `most`.
    share: f64,
    most: Cost,
}

impl Link {
    /// A node that is remembered while it has neighbours to come.
    pub fn of_node(node: usize, neighbours: Vec<usize>, most: f64) -> Self {
        Self { openers: vec![node], closers: neighbours, each: most, most }
    }

    fn width(&self, tally: Tally) -> f64 {
        if tally.closers_left == 0 { 0.0 } else { self.most.min(self.each * tally.openers_done as f64) }
    }
}

impl Border {
    pub fn new(nodes: usize, links: Vec<Link>) -> Self {
        Self::with_asides(nodes, links, Vec::new())
    }

    /// The `asides` count towards the states, but no order is made by following them.
    pub fn with_asides(nodes: usize, mut links: Vec<Link>, asides: Vec<Link>) -> Self {
        let guiding = links.len();
        links.extend(asides);
        let mut opens = vec![Vec::new(); nodes];
        let mut closes = vec![Vec::new(); nodes];
        for (at, link) in links.iter().enumerate() {
            for &node in &link.openers {
                opens[node].push(at);
            }
            for &node in &link.closers {
                closes[node].push(at);
            }
        }
        let terms: usize = opens.iter().chain(&closes).map(|links| links.len() + 2).sum();
        Self { links, guiding, opens, closes, cost: LOOKING_AT_A_TERM * terms as f64 }
    }

    fn nodes(&self) -> usize {
        self.opens.len()
    }

    fn front(&self) -> Front<'_> {
        let untouched = |link: &Link| Tally { openers_done: 0, closers_left: link.closers.len() };
        Front { border: self, tallies: self.links.iter().map(untouched).collect(), width: 0.0, aside: 0.0 }
    }

    /// About how many states a sweep in this order meets.
    pub fn states(&self, order: &[usize]) -> f64 {
        self.states_up_to(order, f64::INFINITY)
    }

    /// The same, or any number above `most`.
    fn states_up_to(&self, order: &[usize], most: f64) -> f64 {
        let mut front = self.front();
        let mut states = 0.0;
        for &node in order {
            front.take(node);
            states += front.width.min(MOST_LN_STATES).exp_e();
            if states > most {
                break;
            }
        }
        states
    }

    /// Spends a small share of what the sweep or its `rival` would cost. It starts from the `given` order.
    pub fn best_order(&self, given: Vec<usize>, rival: Cost) -> Vec<usize> {
        let nodes = self.nodes();
        if nodes < 3 {
            return given;
        }
        let given_states = self.states(&given);
        let mut search = Search {
            border: self,
            rival,
            best: given.clone(),
            least_states: given_states,
            spent: 0.0,
            share: SHARE_OF_PASSES,
            most: MOST_ORDERING.max(MOST_PASSES * self.cost),
        };

        search.consider(self.cost, || Some(given.iter().rev().copied().collect()));
        search.consider(3.0 * self.cost, || Some(self.breadth_first()));
        search.consider(2.0 * self.cost, || Some(self.walk_from(given[0])));

        // A board may lie the other way, or be numbered from a bad corner. Most of these fail at once.
        for stride in (2..nodes).rev().filter(|stride| nodes.is_multiple_of(*stride)) {
            let transposed = || Some((0..stride).flat_map(|first| (first..nodes).step_by(stride)).collect());
            search.consider(self.cost, transposed);
        }

        // Givens spoil the strides, and a rule on two far cells starts a second wave in a walk. Neither spoils these.
        let mut starts: Vec<usize> = (0..nodes).collect();
        starts.order_by_key(|&node| self.opens[node].len() + self.closes[node].len());
        starts.truncate(4);
        if nodes as f64 > PASSES_TO_GROW {
            for &start in
                given.iter().take(1).chain(starts.iter().filter(|&&start| start != given[0]).take(2))
            {
                search.consider(PASSES_TO_GROW * self.cost, || self.grown(start, &given));
            }
        }

        // Running values are best followed in their own direction.
        let reversed = search.best.iter().rev().copied().collect();
        search.spent = 0.0;
        search.consider(self.cost, || Some(reversed));

        search.share = ORDERING_SHARE;
        search.most = MOST_ORDERING;
        for &start in &starts {
            search.consider(self.cost * nodes as f64, || Some(self.greedy(start)));
        }
        search.shift_nodes();
        if search.least_states * LEAST_GAIN < given_states { search.best } else { given }
    }

    /// From the far end of a first such walk, as Cuthill and McKee order a sparse matrix.
    fn breadth_first(&self) -> Vec<usize> {
        self.walk_from(0).last().map_or_else(Vec::new, |&far| self.walk_from(far))
    }

    /// All the nodes, breadth first: those that `first` reaches, and then the others.
    fn walk_from(&self, first: usize) -> Vec<usize> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.nodes()];
        let mut see = |node: usize, order: &mut Vec<usize>| {
            if !is_seen[node] {
                is_seen[node] = true;
                order.push(node);
            }
        };
        // A link among most of the nodes says nothing of which are near.
        let mut is_to_follow: Vec<bool> =
            self.links.iter().map(|link| 2 * link.closers.len() <= self.nodes()).collect();
        is_to_follow[self.guiding..].fill(false);

        let mut next = 0;
        for start in std::iter::once(first).chain(0..self.nodes()) {
            see(start, &mut order);
            while let Some(&node) = order.get(next) {
                next += 1;
                for &link in &self.opens[node] {
                    if !is_to_follow[link] {
                        continue;
                    }
                    is_to_follow[link] = false;
                    for &other in &self.links[link].closers {
                        see(other, &mut order);
                    }
                }
            }
        }
        order
    }

    /// Always the node that leaves the narrowest border, and of those the one that does most to close links.
    fn greedy(&self, start: usize) -> Vec<usize> {
        let mut front = self.front();
        front.take(start);
        let mut order = vec![start];
        let mut left: Vec<usize> = (0..self.nodes()).filter(|&node| node != start).collect();
        while !left.is_empty() {
            let node = left.remove(front.best_of(&left));
            front.take(node);
            order.push(node);
        }
        order
    }

    /// The same, choosing only among the nodes that a short link waits for, or else the next of those `given`.
    /// `None` if its border is wide.
    fn grown(&self, start: usize, given: &[usize]) -> Option<Vec<usize>> {
        let mut front = self.front();
        let mut order = Vec::with_capacity(given.len());
        let mut is_offered = vec![false; given.len()];
        let mut candidates = Vec::new();
        for &seed in std::iter::once(&start).chain(given) {
            if !is_offered[seed] {
                is_offered[seed] = true;
                candidates.push(seed);
            }
            while !candidates.is_empty() {
                let node = candidates.remove(front.best_of(&candidates));
                front.take(node);
                order.push(node);
                let opened = self.opens[node].iter().filter_map(|&link| self.links[..self.guiding].get(link));
                let followed = opened.filter(|link| link.closers.len() <= LONGEST_FOLLOWED);
                for &other in followed.flat_map(|link| &link.closers) {
                    if !is_offered[other] {
                        is_offered[other] = true;
                        candidates.push(other);
                    }
                }
                if candidates.len() > MOST_CANDIDATES {
                    return None;
                }
            }
        }
        Some(order)
    }
}

impl Search<'_> {
    fn can_afford(&self, cost: Cost) -> bool {
        let at_stake = self.rival.min(self.least_states * MERGING_IN_CACHE);
        self.spent + cost <= (self.share * at_stake).min(self.most)
    }

    /// Makes an order if it can afford the `cost`, and keeps it if it is the best.
    fn consider(&mut self, cost: Cost, make: impl FnOnce() -> Option<Vec<usize>>) {
        if !self.can_afford(cost) {
            return;
        }
        self.spent += cost;
        let Some(order) = make() else { return };
        let states = self.border.states_up_to(&order, self.least_states);
        if states < self.least_states {
            self.best = order;
            self.least_states = states;
        }
    }

    /// Moves one node of the best order at a time, at random.
    fn shift_nodes(&mut self) {
        let nodes = self.border.nodes();
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..4 * nodes * nodes {
            if !self.can_afford(self.border.cost) {
                return;
            }
            let mut order = self.best.clone();
            let node = order.remove(rng.u32(..nodes as u32) as usize);
            order.insert(rng.u32(..nodes as u32) as usize, node);
            self.consider(self.border.cost, || Some(order));
        }
    }
}

impl Front<'_> {
    fn take(&mut self, node: usize) {
        self.count(node, 1);
    }

    fn take_back(&mut self, node: usize) {
        self.count(node, -1);
    }

    /// Counts a node as done `by` so many times more.
    fn count(&mut self, node: usize, by: isize) {
        let border = self.border;
        for &link in &border.opens[node] {
            let tally = self.tallies[link];
            self.set(link, Tally { openers_done: tally.openers_done.wrapping_add_signed(by), ..tally });
        }
        for &link in &border.closes[node] {
            let tally = self.tallies[link];
            self.set(link, Tally { closers_left: tally.closers_left.wrapping_add_signed(-by), ..tally });
        }
    }

    #[inline]
    fn set(&mut self, at: usize, tally: Tally) {
        let link = &self.border.links[at];
        let growth = link.width(tally) - link.width(self.tallies[at]);
        self.width += growth;
        if at >= self.border.guiding {
            self.aside += growth;
        }
        self.tallies[at] = tally;
    }

    /// The place among the `nodes` of the first that is best to take next.
    fn best_of(&mut self, nodes: &[usize]) -> usize {
        let mut best = 0;
        let mut least_score = f64::INFINITY;
        for (place, &node) in nodes.iter().enumerate() {
            let closed = self.border.closes[node]
                .iter()
                .filter_map(|&link| self.tallies[..self.border.guiding].get(link));
            let open = closed.filter(|tally| tally.openers_done > 0);
            let closing: f64 = open.map(|tally| 1.0 / tally.closers_left as f64).sum();

            self.take(node);
            let score = self.width - self.aside - 0.01 * closing;
            self.take_back(node);
            // Rounding must not break a tie.
            if score < least_score - 1e-9 {
                least_score = score;
                best = place;
            }
        }
        best
    }
}
