//! Cells in a row or a ring, with the same rule on every two neighbours.

use super::Route;
use crate::shapes::pairs::{Permutation, Relation};
use std::rc::Rc;

/// Two cells that follow each other in the row, and what their rules allow.
struct Link<'a> {
    from: usize,
    to: usize,
    relation: &'a Rc<Relation>,
}

impl Link<'_> {
    /// Whether `from` may hold the value `a` while `to` holds `b`.
    fn allows(&self, a: usize, b: usize) -> bool {
        if self.from < self.to { self.relation.allows(a, b) } else { self.relation.allows(b, a) }
    }

    fn is_like(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.relation, other.relation) && (self.from < self.to) == (other.from < other.to)
    }
}

pub fn route(permutation: &mut Permutation) -> Option<Route> {
    let places = permutation.cells.len();
    let neighbours = neighbours(permutation)?;
    let end = neighbours.iter().position(|near| near.len() == 1);
    let is_closed = end.is_none();
    let row = walk_from(end.unwrap_or(0), &neighbours);
    if row.len() != places {
        return None;
    }

    let pairs = permutation.pairs()?;
    let link = |at: usize| {
        let from = row[at];
        let to = row[(at + 1) % places];
        Link { from, to, relation: &pairs[&[from.min(to), from.max(to)]] }
    };
    let mut links: Vec<Link> = (0..if is_closed { places } else { places - 1 }).map(link).collect();
    links.dedup_by(|a, b| a.is_like(b));

    let domain = |place: usize| (0..places).map(|value| permutation.may_hold(place, value)).collect();
    let domains: Vec<Vec<bool>> = (0..places).map(domain).collect();
    let steps = shared_steps(&links, &domains)?;
    let domains: Vec<&[bool]> = row.iter().map(|&place| &domains[place][..]).collect();
    let may_end = |value: usize| [is_closed || domains[0][value], is_closed || domains[places - 1][value]];
    let route = Route { steps, ends: (0..places).map(may_end).collect(), is_closed, is_numbering: false };
    if implies_domains(&route, &domains) { Some(route) } else { None }
}

/// For each cell, the others that share a rule with it. `None` unless each rule is on two cells, and each
/// cell has at most two such others.
fn neighbours(permutation: &Permutation) -> Option<Vec<Vec<usize>>> {
    let mut neighbours = vec![Vec::new(); permutation.cells.len()];
    for rule in &permutation.rules {
        let &[first, second] = &rule.cells[..] else { return None };
        let [first, second] = [first, second].map(|cell| permutation.place(cell));
        for (own, other) in [(first, second), (second, first)] {
            if !neighbours[own].contains(&other) {
                neighbours[own].push(other);
            }
            if neighbours[own].len() > 2 {
                return None;
            }
        }
    }
    Some(neighbours)
}

fn walk_from(start: usize, neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut row = vec![start];
    while let Some(&next) = neighbours[row[row.len() - 1]].iter().find(|next| !row.contains(next)) {
        row.push(next);
    }
    row
}

/// The one rule of which each link is the part that its cells' domains allow, if there is such a rule.
/// Presolving may have left each link only that part, so the rule is taken to be their union.
fn shared_steps(links: &[Link], domains: &[Vec<bool>]) -> Option<Vec<Vec<bool>>> {
    let places = domains.len();
    let all_pairs = || (0..places).flat_map(|a| (0..places).filter(move |&b| a != b).map(move |b| (a, b)));
    let mut steps = vec![vec![false; places]; places];
    for (a, b) in all_pairs() {
        steps[a][b] = links.iter().any(|link| link.allows(a, b));
    }
    let is_part = |link: &Link| {
        let is_expected = |a: usize, b: usize| steps[a][b] && domains[link.from][a] && domains[link.to][b];
        all_pairs().all(|(a, b)| link.allows(a, b) == is_expected(a, b))
    };
    if links.iter().all(is_part) { Some(steps) } else { None }
}

/// Whether the values that the cells lack, along the row, are ones that no walk from end to end has there.
fn implies_domains(route: &Route, domains: &[&[bool]]) -> bool {
    let places = domains.len();
    if domains[1..places - 1].iter().all(|domain| !domain.contains(&false)) && !route.is_closed {
        return true;
    }

    // Forwards: the values that a walk from the start can have at each cell.
    let successors = route.successors(true);
    let mut reached: Vec<Vec<bool>> = vec![route.ends.iter().map(|&[first, _]| first).collect()];
    for at in 1..places {
        let mut next = vec![false; places];
        for &b in (0..places).filter(|&a| reached[at - 1][a]).flat_map(|a| &successors[a]) {
            next[b] = true;
        }
        reached.push(next);
    }

    // Backwards: those from which a walk can go on to the end.
    let mut leads_on: Vec<bool> = route.ends.iter().map(|&[_, last]| last).collect();
    for at in (0..places).rev() {
        if (0..places).any(|value| reached[at][value] && leads_on[value] && !domains[at][value]) {
            return false;
        }
        leads_on = successors.iter().map(|next| next.iter().any(|&b| leads_on[b])).collect();
    }
    true
}
