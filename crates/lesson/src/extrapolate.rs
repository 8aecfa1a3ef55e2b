//! The size of a search that is too long to run: by formula, or from a sample.

use crate::backtrack::Backtrack;
use crate::schedule::Supply;
use crate::search::{Fate, Search};
use fastrand::Rng;
use loshu_model::Int;
use loshu_model::number::arrangements;

/// The most steps of arithmetic for arranging a pool with repeated numbers.
const DEAREST_FORMULA: usize = 1_000_000;
/// Roughly nanoseconds.
const SAMPLING_BUDGET: u64 = 400_000_000;
/// How many nodes of one level are picked.
const NARROWEST_SAMPLE: u64 = 16;
const WIDEST_SAMPLE: u64 = 20_000;
/// The binary places of a sample's weight.
const PLACES: usize = 32;

#[derive(Default)]
pub struct Size {
    pub fillings: Int,
    pub nodes: Int,
}

/// The exact size of a search that cuts nothing. `None` if it is stopped, or the formula is too dear.
pub fn by_formula(search: &Backtrack, stop: &dyn Fn() -> bool) -> Option<Size> {
    let turns = &search.schedule.turns;
    let left = &search.stock.left;
    let pooled = turns.iter().filter(|turn| matches!(turn.supply, Supply::Pool)).count();
    let cards: usize = left.iter().map(|&copies| pooled.min(copies as usize)).sum();
    let has_repeats = left.iter().any(|&copies| copies > 1);
    if has_repeats && cards * pooled > DEAREST_FORMULA {
        return None;
    }
    let copies = left.iter().map(|&copies| copies as usize);
    let ways = if has_repeats { arrangements(copies, pooled, |_| true)? } else { Vec::new() };

    // Level by level: the nodes of the last level are the fillings.
    let mut level = Int::ONE;
    let mut nodes = Int::ZERO;
    let mut drawn = 0;
    for (depth, turn) in turns.iter().enumerate() {
        if stop() {
            return None;
        }
        if let Supply::Pool = turn.supply {
            level = if has_repeats {
                level / (&ways[drawn]).max(&Int::ONE) * &ways[drawn + 1]
            } else {
                level * cards.saturating_sub(drawn)
            };
            drawn += 1;
        } else {
            level *= search.slots(depth);
        }
        nodes += &level;
    }
    Some(Size { fillings: level, nodes })
}

/// The slots that lead from the root to a node.
type Path = Vec<u64>;

/// An unbiased estimate; `None` if it is stopped, or the tree is too deep. It goes down a level at a
/// time, and keeps one candidate from each equal stretch of them, which stands for its whole stretch.
pub fn by_sample(search: &mut Backtrack, rng: &mut Rng, stop: &dyn Fn() -> bool) -> Option<Size> {
    let levels = search.schedule.turns.len();
    let start = search.work;
    let mut paths = vec![Path::new()];
    // How many nodes each of `paths` stands for.
    let mut weight = Int::ONE << PLACES;
    let mut size = Size::default();
    let mut pick_cost = 200;
    for depth in 0..levels {
        let spent = search.work - start;
        if spent > 2 * SAMPLING_BUDGET || stop() {
            return None;
        }
        let candidates = paths.len() as u128 * u128::from(search.slots(depth));
        if candidates == 0 {
            size.fillings = Int::ZERO;
            break;
        }

        let affordable = SAMPLING_BUDGET.saturating_sub(spent) / (levels - depth) as u64 / pick_cost;
        let picks = candidates.min(affordable.clamp(NARROWEST_SAMPLE, WIDEST_SAMPLE).into());
        let children = pick_children(search, &paths, picks, rng);
        pick_cost = (search.work - start - spent) / picks as u64;

        weight = weight * candidates / picks;
        size.fillings = &weight * children.placed;
        size.nodes += &size.fillings;
        paths = children.uncut;
    }
    Some(Size { fillings: size.fillings >> PLACES, nodes: size.nodes >> PLACES })
}

struct Children {
    /// How many of the picked slots had a number.
    placed: u64,
    uncut: Vec<Path>,
}

/// Tries so many `picks`, spread evenly over the slots under `parents`.
fn pick_children(search: &mut Backtrack, parents: &[Path], picks: u128, rng: &mut Rng) -> Children {
    let depth = parents[0].len();
    let slots = u128::from(search.slots(depth));
    let candidates = parents.len() as u128 * slots;
    let mut children = Children { placed: 0, uncut: Vec::new() };
    for stretch in 0..picks {
        let pick = (stretch * candidates + rng.u128(..candidates)) / picks;
        let parent = &parents[(pick / slots) as usize];
        let slot = (pick % slots) as u64;
        search.go_to(parent);
        search.work += 100 + 2 * depth as u64;

        let is_placed = search.place(slot);
        if is_placed {
            children.placed += 1;
            if search.fate() != Fate::Cut {
                children.uncut.push([parent, &[slot][..]].concat());
            }
            search.leave();
        }
    }
    children
}
