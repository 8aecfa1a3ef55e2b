//! A diagram with few walks as a table of them, in which a vector instruction looks at many rows.

use super::rules::MOST_SHORT_CELLS;
use crate::methods::propagation::houses::mask::Mask;
use crate::problem::bits::ones;
use crate::problem::global::{Placing, Walks};

/// A set of the rows of one block.
type Block = Mask<4>;
const ROWS_A_BLOCK: usize = 256;
const MOST_ROWS: usize = 1 << 14;

pub struct Table {
    /// One more than the highest bit that any row has.
    values: usize,
    /// For each block of rows: those that have each value in each place, and then those that lack each value.
    sets: Vec<Block>,
}

impl Table {
    /// Of a short rule. `None` if it would have too many rows.
    pub fn new(walks: &Walks, places: &[Placing], rows_an_edge: usize) -> Option<Self> {
        if walks.count() > (rows_an_edge * walks.edges()).min(MOST_ROWS) {
            return None;
        }
        let all = walks.all();
        let rows: Vec<&[u8]> = all.chunks(places.len()).collect();
        let bit = |row: &[u8], place: usize| usize::from(row[place]) + places[place].shift as usize;
        let values = 1 + rows.iter().flat_map(|row| (0..places.len()).map(|place| bit(row, place))).max()?;
        let mut sets = Vec::new();
        for block in rows.chunks(ROWS_A_BLOCK) {
            let mut having = vec![Block::EMPTY; places.len() * values];
            for (number, row) in block.iter().enumerate() {
                for place in 0..places.len() {
                    having[place * values + bit(row, place)].insert(number);
                }
            }
            let lacking = |value: usize| {
                let counted = having.chunks(values).zip(places).filter(|(_, place)| place.is_counted);
                counted.fold(Block::below(block.len()), |rows, (having, _)| rows & !having[value])
            };
            sets.extend(having.iter().copied().chain((0..values).map(lacking)));
        }
        Some(Self { values, sets })
    }

    /// As [`Walks::narrow`] does: keeps in each mask the values of the rows that are still possible, and gives
    /// the values that all those rows need. `None` if no row is possible.
    #[inline(always)]
    pub fn narrow(&self, masks: &mut [u64], work: &mut usize) -> Option<u64> {
        let known = u64::MAX >> (64 - self.values);
        let mut useful = [0; MOST_SHORT_CELLS];
        let mut needed = known;
        'blocks: for sets in self.sets.chunks_exact((masks.len() + 1) * self.values) {
            let (having, lacking) = sets.split_at(masks.len() * self.values);
            // The rows in which every place has a value that its mask allows.
            let mut live = !Block::EMPTY;
            for (mask, having) in masks.iter().zip(having.chunks_exact(self.values)) {
                let mut allowed = Block::EMPTY;
                for value in ones(mask & known) {
                    allowed = allowed | having[value];
                }
                live = live & allowed;
                *work += 12;
                if live.is_empty() {
                    continue 'blocks;
                }
            }
            for ((mask, useful), having) in
                masks.iter().zip(&mut useful).zip(having.chunks_exact(self.values))
            {
                *useful |= meeting(having, mask & known & !*useful, live);
            }
            needed &= !meeting(lacking, needed, live);
            *work += 12 * masks.len();
        }
        for (mask, useful) in masks.iter_mut().zip(useful) {
            *mask = useful;
        }
        if useful[0] == 0 { None } else { Some(needed) }
    }
}

/// Those of `values` whose set has one of the `rows`.
#[inline(always)]
fn meeting(sets: &[Block], values: u64, rows: Block) -> u64 {
    let mut met = 0;
    for value in ones(values) {
        met |= u64::from(!(sets[value] & rows).is_empty()) << value;
    }
    met
}
