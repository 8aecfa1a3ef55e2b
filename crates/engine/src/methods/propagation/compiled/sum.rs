//! A sum over bit masks, in which cells that differ cannot all be small, or all be large.

use super::groups::Groups;
use crate::methods::propagation::store::{Conflict, Outcome};
use crate::problem::bits::{bit, ones, span};
use crate::problem::{FixedSet, Linear, ValueSet, Var};
use loshu_model::Interval;
use std::ops::Range;

/// With no more open cells than this, all their combinations are tried.
const FEW_OPEN: usize = 3;

/// Bit i of a cell's mask stands for i, and `allowed` is shifted to suit. A *place* is an index into `cells`.
pub struct Sum {
    runs: Vec<Run>,
    pub cells: Vec<Var>,
    factors: Vec<i64>,
    allowed: FixedSet,
    /// For each place, a bit for each of the first 64 that it differs from.
    apart: Vec<u64>,
}

/// Some cells that differ, with their one factor.
struct Run {
    places: Range<usize>,
    factor: i64,
}

/// The different values that give a run's open cells their least sum, and their greatest.
#[derive(Clone, Copy, Default)]
pub struct Extremes {
    least: u64,
    /// With its bits reversed.
    greatest: u64,
}

impl Extremes {
    /// For a run with at most one open cell.
    const ANY: Self = Self { least: u64::MAX, greatest: u64::MAX };
}

/// The least and greatest that some open cells can add up to.
type Reach = Interval<i64>;

/// As `total.plus(&part.scaled(&factor))`, where the factor's sign alone says which end is which.
#[inline(always)]
fn add_times(total: &mut Reach, factor: i64, part: Reach) {
    if factor > 0 {
        total.low += factor * part.low;
        total.high += factor * part.high;
    } else {
        total.low += factor * part.high;
        total.high += factor * part.low;
    }
}

/// What the masks leave of the sum.
#[derive(Default)]
struct Survey {
    /// The total of the cells that have one value.
    fixed: i64,
    open_cells: u32,
    /// Of the open cells: as they must differ, and as if each were free of the others.
    together: Reach,
    alone: Reach,
}

/// How far a cell's value may lie above its least, and below its greatest.
#[derive(Clone, Copy)]
struct Room {
    up: i64,
    down: i64,
}

impl Room {
    /// For a cell with this factor, where the sum may rise by `rise` and fall by `fall`.
    #[inline(always)]
    fn new(factor: i64, rise: i64, fall: i64) -> Self {
        match factor {
            1 => Self { up: rise, down: fall },
            -1 => Self { up: fall, down: rise },
            0.. => Self { up: rise / factor, down: fall / factor },
            _ => Self { up: fall / -factor, down: rise / -factor },
        }
    }
}

#[inline(always)]
fn lowest(mask: u64) -> i64 {
    mask.trailing_zeros().into()
}

#[inline(always)]
fn highest(mask: u64) -> i64 {
    (63 - mask.leading_zeros()).into()
}

/// The least different numbers that the masks can have, or fewer if there are none. `union` is their union.
#[inline(always)]
fn least_different(masks: impl Iterator<Item = u64>, union: u64) -> u64 {
    let lowest_bit = |bits: u64| bits & bits.wrapping_neg();
    let mut taken = 0;
    for mask in masks {
        let from_its_least = lowest_bit(mask).wrapping_neg();
        taken |= lowest_bit(union & !taken & from_its_least);
    }
    taken
}

/// Each bit, with so many above it.
#[inline(always)]
fn spread(mut bits: u64, by: i64) -> u64 {
    let by = by.min(63);
    let mut done = 0;
    while done < by {
        let step = (done + 1).min(by - done);
        bits |= bits << step;
        done += step;
    }
    bits
}

impl Sum {
    /// `bases` says what bit 0 of each variable stands for.
    pub fn new(form: &Linear, allowed: &ValueSet, bases: &[i64], groups: &Groups) -> Self {
        let mut runs = Vec::new();
        let mut cells = Vec::new();
        let mut factors = Vec::new();
        for run in groups.runs(form) {
            runs.push(Run { places: cells.len()..cells.len() + run.cells.len(), factor: run.factor });
            cells.extend(run.cells);
            factors.resize(cells.len(), run.factor);
        }

        let mut apart = vec![0; cells.len()];
        for (apart, &cell) in apart.iter_mut().zip(&cells) {
            for (place, &other) in cells.iter().take(64).enumerate() {
                if groups.differ(cell, other) {
                    *apart |= 1 << place;
                }
            }
        }
        Self { runs, cells, factors, allowed: FixedSet::new(allowed.shifted(-form.value(bases))), apart }
    }

    /// Takes a mask for each of its cells. `scratch` has an entry for each too.
    #[inline(always)]
    pub fn narrow(&self, masks: &mut [u64], scratch: &mut [Extremes]) -> Outcome {
        let Survey { fixed, open_cells, together, alone } = self.survey(masks, scratch)?;
        // What the open cells must come to.
        let least = self.allowed.at_least(fixed + together.low).ok_or(Conflict)? - fixed;
        let most = self.allowed.at_most(fixed + together.high).ok_or(Conflict)? - fixed;
        if least > most {
            return Err(Conflict);
        }
        if open_cells as usize <= FEW_OPEN {
            return self.try_all(masks, fixed);
        }

        for (Run { places, factor }, extremes) in self.runs.iter().zip(&*scratch) {
            // No value of the run may lie too far above one of its least values, or below one of its greatest.
            let of_run = Room::new(*factor, most - together.low, together.high - least);
            let values =
                spread(extremes.least, of_run.up) & spread(extremes.greatest, of_run.down).reverse_bits();
            // Nor may a cell stray too far from its own ends.
            let of_cell = if extremes.least == Extremes::ANY.least {
                of_run
            } else {
                Room::new(*factor, most - alone.low, alone.high - least)
            };
            for mask in masks[places.clone()].iter_mut().filter(|mask| !mask.is_power_of_two()) {
                *mask &= values & span(highest(*mask) - of_cell.down, lowest(*mask) + of_cell.up, 0);
            }
        }
        Ok(())
    }

    /// Also leaves each run's extremes in `scratch`.
    #[inline(always)]
    fn survey(&self, masks: &[u64], scratch: &mut [Extremes]) -> Outcome<Survey> {
        let mut survey = Survey::default();
        for (Run { places, factor }, extremes) in self.runs.iter().zip(scratch) {
            let masks = &masks[places.clone()];
            let mut union = 0;
            let mut open_cells = 0;
            let mut alone = Reach::default();
            for &mask in masks {
                if lowest(mask) == highest(mask) {
                    survey.fixed += factor * lowest(mask);
                } else {
                    union |= mask;
                    open_cells += 1;
                    alone.low += lowest(mask);
                    alone.high += highest(mask);
                }
            }

            let mut together = alone;
            if open_cells > 1 {
                let open = || masks.iter().copied().filter(|mask| !mask.is_power_of_two());
                let least = least_different(open(), union);
                let greatest = least_different(open().map(u64::reverse_bits), union.reverse_bits());
                if least.count_ones() != open_cells || greatest.count_ones() != open_cells {
                    return Err(Conflict);
                }
                together.low = ones(least).sum::<usize>() as i64;
                together.high = ones(greatest).map(|bit| 63 - bit).sum::<usize>() as i64;
                *extremes = Extremes { least, greatest };
            } else {
                *extremes = Extremes::ANY;
            }
            add_times(&mut survey.together, *factor, together);
            add_times(&mut survey.alone, *factor, alone);
            survey.open_cells += open_cells;
        }
        Ok(survey)
    }

    /// Keeps the values that occur in some combination. The open cells are x, y and z, of which x and y are
    /// tried a value at a time and z all at once. One that is missing counts as a 0 with a factor of 0.
    #[inline(always)]
    fn try_all(&self, masks: &mut [u64], fixed: i64) -> Outcome {
        let mut open = (0..masks.len()).filter(|&place| !masks[place].is_power_of_two());
        let places: [Option<usize>; FEW_OPEN] = std::array::from_fn(|_| open.next());
        let [z_place, y_place, x_place] = places;
        let [(z_mask, z_factor), (y_mask, y_factor), (x_mask, x_factor)] =
            places.map(|place| place.map_or((1, 0), |place| (masks[place], self.factors[place])));
        // The bit of `value` if the two cells must differ, else no bit.
        let barred = |one: Option<usize>, other: Option<usize>, value: usize| match (one, other) {
            (Some(one), Some(other @ ..64)) => (self.apart[one] >> other & 1) << value,
            _ => 0,
        };

        let [mut z_used, mut y_used, mut x_used] = [0; FEW_OPEN];
        for x in ones(x_mask) {
            for y in ones(y_mask & !barred(x_place, y_place, x)) {
                let sum = fixed + x_factor * x as i64 + y_factor * y as i64;
                let z_options = z_mask & !barred(x_place, z_place, x) & !barred(y_place, z_place, y);
                let fitting = self.completing(sum, z_factor, z_options);
                let any = u64::from(fitting != 0);
                z_used |= fitting;
                y_used |= any << y;
                x_used |= any << x;
            }
        }

        for (place, used) in places.into_iter().zip([z_used, y_used, x_used]) {
            if let Some(place) = place {
                masks[place] = used;
            }
        }
        if z_used == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Those of `options` that, times `factor`, bring `sum` to an allowed total.
    #[inline(always)]
    fn completing(&self, sum: i64, factor: i64, options: u64) -> u64 {
        match (self.allowed.set().single(), factor) {
            (Some(total), 1 | -1) => options & bit((total - sum) * factor, 0),
            _ => ones(options)
                .filter(|&value| self.allowed.contains(sum + factor * value as i64))
                .fold(0, |all, value| all | 1 << value),
        }
    }
}
