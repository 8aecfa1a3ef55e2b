//! One given number, by counting the puzzle without it.
//!
//! Reordering the rows and columns moves a cell through its *orbit*. So the squares with a number in
//! one cell are an even share of those with it anywhere in that cell's orbit, which the sets alone decide.

use super::bits::Bits;
use crate::shapes::lines::{Gap, Layout};

/// What all the cells of an orbit have in common. A cell's own row, and the row in which its column
/// meets the first diagonal, each lie on a cycle of the round trip by the two diagonals.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Orbit {
    /// Of the two cycles, ascending.
    lengths: [usize; 2],
    /// On one cycle, the steps from the one to the other.
    steps: Option<usize>,
}

pub struct Given {
    /// The places in the pool of the number, and of its mirror image if that is used, or else itself again.
    pub numbers: [usize; 2],
    pub cells_in_orbit: usize,
    orbit: Orbit,
    /// How many diagonals pass through the cell, and whether two have one sum and so may change places.
    diagonals: usize,
    exchanges: bool,
    has_pair: bool,
}

impl Given {
    pub fn new(layout: &Layout, gap: &Gap, mirrors: bool) -> Self {
        let size = layout.rows.len();
        let has_pair = layout.diagonals.len() == 2;
        let exchanges = has_pair && layout.diagonals[0] == layout.diagonals[1];
        let round_trip = if has_pair { layout.pattern.clone() } else { (0..size).collect() };
        let orbit = |row, diagonal_row| Orbit::new(&round_trip, row, diagonal_row, exchanges);
        let own = orbit(gap.row, gap.diagonal_row);

        // Without a diagonal, any cell can be moved to any other.
        let cells = (0..size).flat_map(|row| (0..size).map(move |diagonal_row| (row, diagonal_row)));
        let cells_in_orbit = cells
            .filter(|&(row, diagonal_row)| layout.diagonals.is_empty() || orbit(row, diagonal_row) == own)
            .count();
        let is_on_first = gap.row == gap.diagonal_row;
        let is_on_second = has_pair && gap.row == round_trip[gap.diagonal_row];
        let diagonals = usize::from(is_on_first) + usize::from(is_on_second);
        let image = if mirrors { layout.numbers.len() - 1 - gap.number } else { gap.number };
        Self { numbers: [gap.number, image], cells_in_orbit, orbit: own, diagonals, exchanges, has_pair }
    }

    /// Whether the cell of `row`, in the column that the first diagonal meets in `diagonal_row`, is in the orbit.
    pub fn is_at(&self, round_trip: &[usize], row: usize, diagonal_row: usize) -> bool {
        Orbit::new(round_trip, row, diagonal_row, self.exchanges) == self.orbit
    }

    /// The sets that put a number in the orbit as the only diagonal, from those that hold it.
    #[inline(always)]
    pub fn landing<const W: usize>(&self, holding: Bits<W>) -> Bits<W> {
        if self.diagonals > 0 { holding } else { Bits::ALL.without(&holding) }
    }

    /// Those of `diagonals` that can be of use, from the sets that hold each of the two numbers.
    #[inline(always)]
    pub fn useful<const W: usize>(&self, diagonals: Bits<W>, [one, other]: [Bits<W>; 2]) -> Bits<W> {
        // If the cell lies on just one of two diagonals, any set may be the other.
        if self.diagonals == 1 && self.has_pair {
            return diagonals;
        }
        diagonals.and(&self.landing(one).or(&self.landing(other)))
    }
}

impl Orbit {
    fn new(round_trip: &[usize], row: usize, diagonal_row: usize, exchanges: bool) -> Self {
        let cycle = |start: usize| {
            std::iter::successors(Some(start), move |&at| Some(round_trip[at]).filter(|&next| next != start))
        };
        let own = cycle(row).count();
        let other = cycle(diagonal_row).count();
        let steps = cycle(row).position(|at| at == diagonal_row);
        // Turning the board over exchanges the lengths, and exchanging the diagonals reverses the cycle.
        let steps = steps.map(|steps| if exchanges { steps.min(own - 1 - steps) } else { steps });
        Self { lengths: [own.min(other), own.max(other)], steps }
    }
}
