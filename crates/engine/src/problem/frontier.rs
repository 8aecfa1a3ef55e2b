//! The places of a graph that are visited and still have neighbours to come.

/// A place takes a free slot on the frontier.
#[derive(Debug)]
pub struct Visit {
    pub slot: usize,
    /// The slots of its earlier neighbours.
    pub neighbours: Vec<usize>,
    /// The slots that are then given up, each with its place.
    pub leaving: Vec<(usize, usize)>,
    /// How many stay taken.
    pub width: usize,
}

/// The visits in this order, and the slots that they need. `None` if those are more than `most`.
pub fn visits(neighbours: &[Vec<usize>], order: &[usize], most: usize) -> Option<(Vec<Visit>, usize)> {
    let rank = ranks(order);
    let last_visit =
        |place: usize| neighbours[place].iter().map(|&other| rank[other]).fold(rank[place], usize::max);
    // For each slot, the place that is in it.
    let mut holders: Vec<Option<usize>> = Vec::new();
    let mut visits = Vec::new();
    for (visit, &place) in order.iter().enumerate() {
        let slot = holders.iter().position(Option::is_none).unwrap_or(holders.len());
        if slot >= most {
            return None;
        }
        holders.resize(holders.len().max(slot + 1), None);
        holders[slot] = Some(place);
        let slots = || holders.iter().enumerate().filter_map(|(slot, holder)| Some((slot, (*holder)?)));
        let near = slots().filter(|(_, other)| *other != place && neighbours[place].contains(other));
        let near = near.map(|(slot, _)| slot).collect();
        let leaving: Vec<_> = slots().filter(|&(_, other)| last_visit(other) == visit).collect();
        for &(slot, _) in &leaving {
            holders[slot] = None;
        }
        visits.push(Visit { slot, neighbours: near, leaving, width: holders.iter().flatten().count() });
    }
    Some((visits, holders.len()))
}

/// For each place, its rank in the order.
pub fn ranks(order: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    for (rank, &place) in order.iter().enumerate() {
        ranks[place] = rank;
    }
    ranks
}
