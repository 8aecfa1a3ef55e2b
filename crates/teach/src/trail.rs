//! A route as far as it is drawn: the numbers that are placed, and the ways to join them up.

use crate::rules::Var;
use crate::rules::route::Route;
use crate::sheet::Sheet;
use crate::tactics::Meter;

/// How many steps are tried to list the ways of one stretch.
const MOST_TRIES: usize = 1500;

/// A longest run of numbers that are not placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    pub first: i64,
    pub last: i64,
}

impl Stretch {
    pub fn length(self) -> usize {
        (self.last - self.first + 1) as usize
    }
}

/// Where the numbers of a stretch can go.
pub struct Course {
    pub stretch: Stretch,
    /// For each of its numbers, the cells that it can reach.
    pub places: Vec<Vec<Var>>,
    /// Each way to lay it, as a cell for each number; `None` if there are too many.
    pub ways: Option<Vec<Vec<Var>>>,
}

pub struct Trail<'a> {
    pub sheet: &'a Sheet<'a>,
    pub route: &'a Route,
    /// By number, from the lowest: the cell that it is written in.
    holders: Vec<Option<Var>>,
    /// By cell: the cell that it is known to follow.
    leaders: Vec<Option<Var>>,
}

impl<'a> Trail<'a> {
    pub fn of(sheet: &'a Sheet<'a>) -> Option<Self> {
        let route = sheet.rules.route.as_ref()?;
        let nothing = vec![None; route.after.len()];
        let mut trail = Self { sheet, route, holders: nothing.clone(), leaders: nothing };
        for cell in trail.cells() {
            if let Some(value) = sheet.known(cell).filter(|value| route.numbers.contains(value)) {
                trail.holders[(value - route.numbers.low) as usize] = Some(cell);
            }
            if let Some(follower) = trail.follower(cell) {
                trail.leaders[follower] = Some(cell);
            }
        }
        Some(trail)
    }

    pub fn cells(&self) -> std::ops::Range<Var> {
        0..self.route.after.len()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Var> {
        self.sheet.open(self.route.house)
    }

    pub fn holder(&self, value: i64) -> Option<Var> {
        *self.holders.get(usize::try_from(value - self.route.numbers.low).ok()?)?
    }

    /// The cell that is known to follow this one, though their numbers may not be.
    pub fn follower(&self, cell: Var) -> Option<Var> {
        self.sheet.known(self.route.first_link? + cell).map(|follower| follower as Var)
    }

    pub fn leader(&self, cell: Var) -> Option<Var> {
        self.leaders[cell]
    }

    fn is_free(&self, from: Var, to: Var) -> bool {
        self.follower(from).is_none_or(|cell| cell == to) && self.leader(to).is_none_or(|cell| cell == from)
    }

    /// The cells that may follow this one, whatever their numbers.
    pub fn after(&self, from: Var) -> impl Iterator<Item = Var> {
        self.route.after[from].iter().copied().filter(move |&to| self.is_free(from, to))
    }

    pub fn before(&self, to: Var) -> impl Iterator<Item = Var> {
        self.route.before[to].iter().copied().filter(move |&from| self.is_free(from, to))
    }

    /// The stretch that holds a number, unless that is placed.
    pub fn stretch(&self, value: i64) -> Option<Stretch> {
        let numbers = self.route.numbers;
        let is_missing = |value: &i64| self.holder(*value).is_none();
        let first = (numbers.low..=value).rev().take_while(is_missing).last()?;
        let last = (value..=numbers.high).take_while(is_missing).last()?;
        Some(Stretch { first, last })
    }

    pub fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let numbers = self.route.numbers;
        let may_begin = move |&value: &i64| value == numbers.low || self.holder(value - 1).is_some();
        (numbers.low..=numbers.high).filter(may_begin).filter_map(|value| self.stretch(value))
    }

    pub fn course(&self, stretch: Stretch, meter: &Meter) -> Course {
        let mut places = self.places_by_distance(stretch);
        meter.spend(places.iter().map(|cells| 4 + 2 * cells.len()).sum());
        let mut listing =
            Listing { trail: self, places: &places, way: Vec::new(), ways: Vec::new(), tries: 0 };
        listing.extend();
        meter.spend(2 * listing.tries);
        if listing.tries > MOST_TRIES {
            return Course { stretch, places, ways: None };
        }
        let ways = listing.ways;
        for (at, cells) in places.iter_mut().enumerate() {
            cells.retain(|&cell| ways.iter().any(|way| way[at] == cell));
        }
        Course { stretch, places, ways: Some(ways) }
    }

    pub fn courses(&self, meter: &Meter) -> Vec<Course> {
        self.stretches().map(|stretch| self.course(stretch, meter)).collect()
    }

    /// For each number, ascending, the cells that are the right number of steps from both ends of its stretch.
    fn places_by_distance(&self, stretch: Stretch) -> Vec<Vec<Var>> {
        let mut places = Vec::new();
        let mut behind = self.holder(stretch.first - 1).map(|cell| vec![cell]);
        for value in stretch.first..=stretch.last {
            let mut cells: Vec<Var> = match &behind {
                Some(cells) => cells.iter().flat_map(|&cell| self.after(cell)).collect(),
                None => self.empty_cells().collect(),
            };
            cells.sort_unstable();
            cells.dedup();
            cells.retain(|&cell| self.sheet.allows(cell, value));
            places.push(cells.clone());
            behind = Some(cells);
        }
        let mut ahead = self.holder(stretch.last + 1).map(|cell| vec![cell]);
        for cells in places.iter_mut().rev() {
            if let Some(ahead) = &ahead {
                cells.retain(|&cell| self.after(cell).any(|next| ahead.binary_search(&next).is_ok()));
            }
            ahead = Some(cells.clone());
        }
        places
    }

    /// By cell: the numbers, ascending, that can reach it. A placed number is its cell's only one.
    pub fn reaching(&self, courses: &[Course]) -> Vec<Vec<i64>> {
        let mut values: Vec<Vec<i64>> =
            self.cells().map(|cell| Vec::from_iter(self.sheet.known(cell))).collect();
        for course in courses {
            for (value, cells) in (course.stretch.first..).zip(&course.places) {
                for &cell in cells {
                    values[cell].push(value);
                }
            }
        }
        values
    }
}

/// A depth-first search for the ways to lay a stretch.
struct Listing<'a> {
    trail: &'a Trail<'a>,
    places: &'a [Vec<Var>],
    way: Vec<Var>,
    ways: Vec<Vec<Var>>,
    tries: usize,
}

impl Listing<'_> {
    fn extend(&mut self) {
        let trail = self.trail;
        let Some(places) = self.places.get(self.way.len()) else {
            self.ways.push(self.way.clone());
            return;
        };
        let last = self.way.last().copied();
        for &cell in last.map_or(places, |last| &trail.route.after[last]) {
            let is_open = places.binary_search(&cell).is_ok()
                && last.is_none_or(|last| trail.is_free(last, cell))
                && !self.way.contains(&cell);
            if is_open && self.tries <= MOST_TRIES {
                self.tries += 1;
                self.way.push(cell);
                self.extend();
                self.way.pop();
            }
        }
    }
}
