//! Singles and locked candidates in all houses at once, where every cell lies in a small house.

use super::board::{Board, Rank};
use super::lanes::{Lanes, PLACES_A_HOUSE};
use super::mask::{Mask, in_more_than};
use crate::methods::propagation::store::{Conflict, Outcome};
use crate::problem::bits::ones;

/// As many as a box of a 16×16 sudoku has. Leaving out others only weakens the pruning.
const MOST_OVERLAPS: usize = 8;
const MOST_VALUES: usize = PLACES_A_HOUSE;

/// A cell has a *place* in each of its houses: a bit in that house's lane.
struct Cell<const H: usize> {
    /// All its own places, and all those of the cells that it must differ from.
    alone: Lanes<H>,
    peers: Lanes<H>,
    houses: u64,
    /// One house that it lies in, and its bit there.
    home: u8,
    bit_at_home: u16,
}

/// For each house, one set of cells that it shares with another.
struct Overlap<const H: usize> {
    /// The house's other places.
    outside: Lanes<H>,
    /// The cells that differ from all of the set.
    seeing: [Lanes<H>; H],
}

/// For up to 64 × `W` cells in up to `H` houses. A `% H` changes no house's number, and spares a bounds check.
pub struct ByHouse<const W: usize, const H: usize> {
    board: Board<W>,
    cells: Vec<Cell<H>>,
    cell_at: [[u8; PLACES_A_HOUSE]; H],
    /// Each cell in its home alone.
    homes: Lanes<H>,
    overlaps: Vec<Overlap<H>>,
    start: Vec<Layer<H>>,
    all: Open<W, H>,
}

/// The cells that are not filled, both ways of writing them.
#[derive(Clone, Copy)]
pub struct Open<const W: usize, const H: usize> {
    places: Lanes<H>,
    cells: Mask<W>,
}

impl<const W: usize, const H: usize> Open<W, H> {
    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.cells.contains(cell)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

/// What is known of one value.
#[derive(Clone, Copy)]
pub struct Layer<const H: usize> {
    /// Those that may take it, and some that are filled.
    places: Lanes<H>,
    /// A bit for each overlap that it is known to be locked in.
    locked: Lanes<H>,
    /// The houses that still need it.
    needy: u64,
    /// Scratch: the houses that have just forced or locked it.
    forced: u64,
}

impl<const W: usize, const H: usize> ByHouse<W, H> {
    /// Whether there are few values, and few houses, all small, which cover the cells.
    pub fn suits(board: &Board<W>) -> bool {
        let housed = board.houses.iter().fold(Mask::EMPTY, |all, &house| all | house);
        board.houses.len() <= H
            && board.start.len() <= MOST_VALUES
            && board.houses.iter().all(|house| house.len() as usize <= PLACES_A_HOUSE)
            && housed.len() as usize == board.cells.len()
            && board.cells.len() <= 1 << u8::BITS
    }

    /// The board [`suits`](Self::suits).
    pub fn new(board: Board<W>) -> Self {
        let blank = |_| Cell { alone: Lanes::EMPTY, peers: Lanes::EMPTY, houses: 0, home: 0, bit_at_home: 0 };
        let mut cells: Vec<Cell<H>> = board.cells.iter().map(blank).collect();
        let mut cell_at = [[0; PLACES_A_HOUSE]; H];
        let mut homes = Lanes::EMPTY;
        for (house, members) in board.houses.iter().enumerate() {
            for (place, member) in members.members().enumerate() {
                let cell = &mut cells[member];
                if cell.houses == 0 {
                    cell.home = house as u8;
                    cell.bit_at_home = 1 << place;
                    homes.0[house] |= 1 << place;
                }
                cell.alone.0[house] = 1 << place;
                cell.houses |= 1 << house;
                cell_at[house][place] = member as u8;
            }
        }

        let alone: Vec<Lanes<H>> = cells.iter().map(|cell| cell.alone).collect();
        let places_of = |set: Mask<W>| set.members().fold(Lanes::EMPTY, |all, cell| all | alone[cell]);
        for (cell, plain) in cells.iter_mut().zip(&board.cells) {
            cell.peers = places_of(plain.peers);
        }
        let overlaps = Self::overlaps(&board, places_of);
        let start = board.start.iter().map(|layer| Layer {
            places: places_of(layer.cells),
            locked: Lanes::EMPTY,
            forced: 0,
            needy: layer.needy.members().fold(0, |needy, house| needy | 1 << house),
        });
        let start = start.collect();
        let every_cell = Mask::below(cells.len());
        let all = Open { places: places_of(every_cell), cells: every_cell };
        Self { board, cells, cell_at, homes, overlaps, start, all }
    }

    /// The first overlap of every house, then the second of every house, and so on.
    fn overlaps(board: &Board<W>, places_of: impl Fn(Mask<W>) -> Lanes<H>) -> Vec<Overlap<H>> {
        let every_cell = Mask::below(board.cells.len());
        let mut overlaps = Vec::new();
        for (house, &members) in board.houses.iter().enumerate() {
            let shared = board.houses.iter().map(|&other| other & members);
            let shared = shared.filter(|set| (2..members.len()).contains(&set.len()));
            for (at, set) in shared.take(MOST_OVERLAPS).enumerate() {
                if at == overlaps.len() {
                    overlaps.push(Overlap { outside: !Lanes::EMPTY, seeing: [Lanes::EMPTY; H] });
                }
                overlaps[at].outside.0[house] = !places_of(set).0[house];
                overlaps[at].seeing[house] = places_of(board.seeing(set, every_cell));
            }
        }
        overlaps
    }

    /// Fills cells that have one value left, and each value's only place in a house. Says whether there were any.
    /// `singles` is scratch for each value's forced places.
    #[inline(always)]
    fn fill_singles(
        &self,
        open: &mut Open<W, H>,
        layers: &mut [Layer<H>],
        filled: &mut [u8],
        singles: &mut [Lanes<H>; MOST_VALUES],
    ) -> Outcome<bool> {
        let [once, twice] = in_more_than(layers.iter().map(|layer| layer.places), Lanes::EMPTY);
        if (open.places & !once).occupied() != 0 {
            return Err(Conflict);
        }
        let lone = open.places & !twice;
        let mut pending = 0;
        for (value, layer) in layers.iter_mut().enumerate() {
            // A house with no place at all is forced too, and fails below.
            let places = layer.places & open.places;
            let forced = places.zip(lone, |places, lone| {
                let has_at_most_one = places & places.wrapping_sub(1) == 0;
                places & lone | if has_at_most_one { u16::MAX } else { 0 }
            });
            layer.forced = forced.occupied() & layer.needy;
            singles[value % MOST_VALUES] = forced & places;
            pending |= u64::from(layer.forced != 0) << (value % MOST_VALUES);
        }
        let any_forced = pending != 0;

        // One loop for all the values, since each end of a loop is a branch that cannot be foreseen.
        while pending != 0 {
            let value = pending.trailing_zeros() as usize;
            let layer = &mut layers[value];
            let house = layer.forced.trailing_zeros() as usize % H;
            let place = singles[value % MOST_VALUES].0[house];
            // An earlier cell of this round may have taken the first place, or its value.
            let first = place & place.wrapping_neg();
            if first & layer.places.0[house] & open.places.0[house] == 0 {
                return Err(Conflict);
            }
            let cell = usize::from(self.cell_at[house][place.trailing_zeros() as usize]);
            self.fill(open, layer, cell);
            filled[cell] = value as u8;
            layer.forced &= layer.needy;
            pending ^= u64::from(layer.forced == 0) << value;
        }
        Ok(any_forced)
    }

    /// A value whose places in a house all lie in an overlap leaves the cells that see it. Says whether any did.
    #[inline(always)]
    fn lock_candidates(&self, open: &Open<W, H>, layers: &mut [Layer<H>]) -> bool {
        let mut pending = 0;
        for (value, layer) in layers.iter_mut().enumerate() {
            let places = layer.places & open.places;
            let mut locked = Lanes::EMPTY;
            for overlap in self.overlaps.iter().rev() {
                let is_inside =
                    places.zip(overlap.outside, |places, outside| u16::from(places & outside == 0));
                locked = locked.zip(is_inside, |locked, is_inside| locked << 1 | is_inside);
            }
            layer.forced = (locked & !layer.locked).occupied() & layer.needy;
            layer.locked = locked;
            pending |= u64::from(layer.forced != 0) << (value % MOST_VALUES);
        }

        let mut lost = Lanes::EMPTY;
        while pending != 0 {
            let value = pending.trailing_zeros() as usize;
            let layer = &mut layers[value];
            let house = layer.forced.trailing_zeros() as usize % H;
            let seeing = self.overlaps[layer.locked.0[house].trailing_zeros() as usize].seeing[house];
            lost = lost | (layer.places & seeing);
            layer.places = layer.places & !seeing;
            layer.forced &= layer.forced - 1;
            pending ^= u64::from(layer.forced == 0) << value;
        }
        (lost & open.places).occupied() != 0
    }

    /// The marks of the empty board.
    pub fn start(&self) -> (Open<W, H>, &[Layer<H>]) {
        (self.all, &self.start)
    }

    /// For an open cell.
    #[inline(always)]
    pub fn allows(&self, layer: &Layer<H>, cell: usize) -> bool {
        let Cell { home, bit_at_home, .. } = self.cells[cell];
        layer.places.0[usize::from(home) % H] & bit_at_home != 0
    }

    #[inline(always)]
    pub fn forbid(&self, layer: &mut Layer<H>, cell: usize) {
        layer.places = layer.places & !self.cells[cell].alone;
    }

    #[inline(always)]
    pub fn fill(&self, open: &mut Open<W, H>, layer: &mut Layer<H>, cell: usize) {
        let Cell { alone, peers, houses, .. } = &self.cells[cell];
        open.places = open.places & !*alone;
        open.cells = open.cells & !self.board.cells[cell].alone;
        layer.places = layer.places & !*peers;
        layer.needy &= !houses;
    }

    /// Notes in `filled` the layer of each cell that it fills.
    #[inline(always)]
    pub fn propagate(&self, open: &mut Open<W, H>, layers: &mut [Layer<H>], filled: &mut [u8]) -> Outcome {
        let mut singles = [Lanes::EMPTY; MOST_VALUES];
        while !open.cells.is_empty() {
            // Singles are cheaper, so they go on for as long as there are any.
            let has_filled = self.fill_singles(open, layers, filled, &mut singles)?;
            if has_filled {
                continue;
            }
            let has_locked = self.lock_candidates(open, layers);
            if !has_locked {
                break;
            }
        }
        Ok(())
    }

    /// Among the cells with fewest values, the one with most open peers.
    #[inline(always)]
    pub fn guess(&self, open: &Open<W, H>, layers: &[Layer<H>]) -> usize {
        let over: [_; 4] = in_more_than(layers.iter().map(|layer| layer.places), Lanes::EMPTY);
        let among = open.places & self.homes;
        // The open cells with two values, or else three.
        let fewest = [among & !over[2], among & !over[3]].into_iter().find(|cells| cells.occupied() != 0);
        let fewest = fewest.unwrap_or(among);
        let mut best = Rank::default();
        for at in 0..H / 4 {
            for bit in ones(fewest.word(at)) {
                let cell = usize::from(self.cell_at[4 * at + bit / 16][bit % 16]);
                best = best.max(self.board.rank(cell, open.cells));
            }
        }
        best.cell()
    }
}
