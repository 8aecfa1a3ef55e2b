//! Lists the solutions of each part as sets of the pool's numbers.

use super::{Kind, PartLister, Pieces, Set, Sets};
use crate::Feature;
use crate::presolve::parts::{Part, factorial};
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use loshu_model::Int;
use rustc_hash::FxHashMap;

/// Over all parts, which keeps the lists to some tens of megabytes.
const MOST_SETS: usize = 1 << 18;

/// What a solution of a part takes from the pool.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Draw {
    /// The place of the number that puts the part in order; 0 if the part is in no chain.
    leader: u16,
    set: Set,
}

/// How many solutions make each draw.
type Listing = FxHashMap<Draw, u64>;

/// A part with its share of the pool, ready to be listed.
struct Piece {
    problem: Problem,
    /// Its variables that draw from the pool, and the one of them that is in a chain.
    cells: Vec<Var>,
    leader: Option<Var>,
    /// Each of its solutions stands for so many orders of alike cells.
    orders: Int,
}

/// The kinds of the parts that are in no chain.
#[derive(Default)]
struct Kinds {
    kinds: Vec<Kind>,
    /// Each part that has been listed, and the number of its kind.
    listed: Vec<(Problem, usize)>,
}

pub struct Reader<'a> {
    /// The pool's variables, and its numbers, ascending.
    cells: &'a [Var],
    numbers: Vec<i64>,
    lister: &'a mut dyn PartLister,
}

impl<'a> Reader<'a> {
    pub fn new(cells: &'a [Var], numbers: &ValueSet, lister: &'a mut dyn PartLister) -> Self {
        Self { cells, numbers: numbers.values().collect(), lister }
    }

    /// `None` if there is only one part, or one is apart from the pool, or they have too many solutions.
    pub fn read(&mut self, parts: Vec<Part>, chains: &[Vec<Var>]) -> Option<Pieces> {
        if parts.len() <= 1 {
            return None;
        }
        let mut factor = Int::ONE;
        let mut unchained = Kinds::default();
        let mut by_leader = FxHashMap::<Var, Listing>::default();
        for Part { problem, vars } in parts {
            let piece = self.piece(problem, &vars, chains)?;
            if let Some(leader) = piece.leader {
                by_leader.insert(vars[leader], self.list_in_all_orders(&piece)?);
                if by_leader.values().map(Listing::len).sum::<usize>() > 4 * MOST_SETS {
                    return None;
                }
            } else {
                factor *= &piece.orders;
                self.add_to_its_kind(piece, &mut unchained)?;
            }
        }

        // Parts of one kind can take the chosen sets in any order. Those of a chain can take them in just one.
        let mut kinds = unchained.kinds;
        factor *= kinds.iter().map(|kind| factorial(kind.quota)).product::<Int>();
        for chain in chains {
            let listings: Vec<&Listing> = chain.iter().map(|leader| &by_leader[leader]).collect();
            kinds.push(Kind { sets: as_sets(in_any_order(&listings)?)?, quota: chain.len() });
        }
        Some(Pieces {
            numbers: self.numbers.len(),
            is_used_up: self.cells.len() == self.numbers.len(),
            kinds,
            factor,
            reading: if chains.is_empty() { None } else { Some(Feature::SetOfSets) },
        })
    }

    /// `vars` says which variable of the whole each of the part's is. `None` if none is in the pool.
    fn piece(&self, mut problem: Problem, vars: &[Var], chains: &[Vec<Var>]) -> Option<Piece> {
        let cells: Vec<Var> = (0..vars.len()).filter(|&var| self.cells.contains(&vars[var])).collect();
        if cells.is_empty() {
            return None;
        }
        let leader = cells.iter().copied().find(|&var| chains.iter().any(|chain| chain.contains(&vars[var])));
        let followers: Vec<Var> = cells.iter().copied().filter(|&var| Some(var) != leader).collect();
        let orders = order_alike_cells(&mut problem, &followers);
        problem.constraints.push(Constraint::Distinct(cells.iter().map(|&var| Linear::var(var)).collect()));
        Some(Piece { problem, cells, leader, orders })
    }

    /// Lists it, unless its twin has been listed. `None` if that costs too much.
    fn add_to_its_kind(&mut self, piece: Piece, Kinds { kinds, listed }: &mut Kinds) -> Option<()> {
        let is_twin = |other: &Problem| {
            other.vars == piece.problem.vars && other.constraints == piece.problem.constraints
        };
        if piece.cells.len() > 1
            && let Some(&(_, kind)) = listed.iter().find(|(other, _)| is_twin(other))
        {
            kinds[kind].quota += 1;
            return Some(());
        }

        let sets = as_sets(self.list(&piece)?)?;
        let kind = kinds.iter().position(|kind| kind.sets == sets).unwrap_or(kinds.len());
        if kind == kinds.len() {
            kinds.push(Kind { sets, quota: 0 });
        }
        kinds[kind].quota += 1;
        listed.push((piece.problem, kind));
        if kinds.iter().map(|kind| kind.sets.len()).sum::<usize>() > MOST_SETS {
            return None;
        }
        Some(())
    }

    /// With each solution counted once for each order of its alike cells.
    fn list_in_all_orders(&mut self, piece: &Piece) -> Option<Listing> {
        let mut listing = self.list(piece)?;
        let orders = u64::try_from(&piece.orders).ok()?;
        for ways in listing.values_mut() {
            *ways = ways.checked_mul(orders)?;
        }
        Some(listing)
    }

    /// `None` if it costs too much, or was stopped.
    fn list(&mut self, piece: &Piece) -> Option<Listing> {
        let mut listing = Listing::default();
        let is_complete = self.lister.list(piece.problem.clone(), &mut |values| {
            *listing.entry(piece.draw(&self.numbers, values)).or_default() += 1;
            listing.len() <= MOST_SETS
        });
        if is_complete { Some(listing) } else { None }
    }
}

impl Piece {
    fn draw(&self, numbers: &[i64], values: &[i64]) -> Draw {
        let place = |cell: Var| numbers.partition_point(|&number| number < values[cell]) as u16;
        let mut set: Set = self.cells.iter().copied().map(place).collect();
        set.sort_unstable_by(|a, b| b.cmp(a));
        Draw { leader: self.leader.map_or(0, place), set }
    }
}

/// All that the parts of a chain list, if each lists all of it that could come at its rank.
fn in_any_order(listings: &[&Listing]) -> Option<Listing> {
    let all: Listing = listings.iter().copied().flatten().map(|(draw, &ways)| (draw.clone(), ways)).collect();
    let mut leaders: Vec<u16> = all.keys().map(|draw| draw.leader).collect();
    leaders.sort_unstable();
    leaders.dedup();

    let last_rank = listings.len() - 1;
    for (draw, ways) in &all {
        // Its rank must leave enough other leaders for the parts before it, and for those after it.
        let below = leaders.partition_point(|&leader| leader < draw.leader);
        let above = leaders.len() - below - 1;
        let possible = listings.iter().take(below + 1).skip(last_rank.saturating_sub(above));
        for listing in possible {
            if listing.get(draw) != Some(ways) {
                return None;
            }
        }
    }
    Some(all)
}

/// Forgets the leaders. Sets with as many ways lie together. `None` if the ways overflow.
fn as_sets(listing: Listing) -> Option<Sets> {
    let mut sets = FxHashMap::<Set, u64>::default();
    for (draw, ways) in listing {
        let all = sets.entry(draw.set).or_default();
        *all = all.checked_add(ways)?;
    }
    let mut sets: Sets = sets.into_iter().collect();
    sets.sort_unstable_by(|(set, ways), (other_set, other_ways)| (ways, set).cmp(&(other_ways, other_set)));
    Some(sets)
}

/// Cells that only the same sums mention, with the same factors, may be put in order. Returns the
/// number of orders.
fn order_alike_cells(part: &mut Problem, cells: &[Var]) -> Int {
    if !part.constraints.iter().all(|constraint| matches!(constraint, Constraint::Linear { .. })) {
        return Int::ONE;
    }
    let alike = |a: Var, b: Var| {
        part.domain(a) == part.domain(b) && part.forms().all(|form| form.factor(a) == form.factor(b))
    };
    let mut orders = Int::ONE;
    let mut rules = Vec::new();
    for (at, &cell) in cells.iter().enumerate() {
        let earlier: Vec<Var> = cells[..at].iter().copied().filter(|&other| alike(cell, other)).collect();
        orders *= earlier.len() + 1;
        if let Some(&last) = earlier.last() {
            // last < cell
            let form = Linear::new([(last, 1), (cell, -1)], 0);
            let (low, _) = part.bounds(&form);
            rules.push(Constraint::Linear { form, allowed: ValueSet::range(low, -1) });
        }
    }
    part.constraints.extend(rules);
    orders
}
