//! Following a path of consecutive numbers: what can come next, the ways between two numbers, and dead ends.

use super::Meter;
use crate::deduction::{Deduction, Effect, Look, Ways};
use crate::level::Tactic;
use crate::rules::Var;
use crate::sheet::Sheet;
use crate::trail::{Course, Trail};

/// A stretch of up to so many numbers is seen at a glance.
const SHORT: usize = 3;
/// As many ways as a person would compare, and as many numbers as they would pencil into a cell.
const MOST_WAYS: usize = 24;
const MOST_PENCILLED: usize = 4;
/// How many looks that need every stretch are offered at a time.
const MOST_OFFERED: usize = 3;

/// Where to look on a path. A stretch goes by any one of its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// At the cells for a number that is next to a placed one.
    Next(i64),
    /// At the ways to lay a short stretch, or any.
    Short(i64),
    Stretch(i64),
    /// At the ways to lay a stretch through the cells that no other reaches.
    Errand(i64),
    /// At the ways in and out of a cell.
    DeadEnd(Var),
    /// At the numbers that can reach a cell.
    Reach(Var),
    /// Where steps go one way, at the cells that can follow this one or lead to it.
    Link {
        cell: Var,
        is_onward: bool,
        counts_steps: bool,
    },
}

impl Sight {
    pub fn tactic(self) -> Tactic {
        match self {
            Self::Next(_) | Self::Short(_) | Self::Link { counts_steps: false, .. } => Tactic::NextCell,
            _ => Tactic::OnlyWay,
        }
    }

    /// The cells to look at: the placed numbers that it starts from, or a cell and those that it may step to.
    pub fn cells(self, trail: &Trail) -> Vec<Var> {
        match self {
            Self::Next(value) => (value - 1..=value + 1).filter_map(|value| trail.holder(value)).collect(),
            Self::Short(value) | Self::Stretch(value) | Self::Errand(value) => {
                let ends = trail.stretch(value).into_iter().flat_map(|it| [it.first - 1, it.last + 1]);
                ends.filter_map(|value| trail.holder(value)).collect()
            }
            Self::Reach(cell) => vec![cell],
            Self::Link { cell, is_onward: true, .. } => [&[cell], &trail.route.after[cell][..]].concat(),
            Self::Link { cell, .. } | Self::DeadEnd(cell) => {
                [&[cell], &trail.route.before[cell][..]].concat()
            }
        }
    }
}

fn looks(sheet: &Sheet, sights: impl Fn(&Trail) -> Vec<Sight>) -> Vec<Look> {
    Trail::of(sheet).iter().flat_map(sights).map(Look::Path).collect()
}

/// The first few of `sights` that show something, with the courses worked out just once.
fn fruitful(trail: &Trail, sights: impl Iterator<Item = Sight>, meter: &Meter) -> Vec<Sight> {
    let survey = Survey::of(trail, meter);
    sights.filter(|&sight| survey.deduce(trail, sight).is_some()).take(MOST_OFFERED).collect()
}

pub fn next_cells(sheet: &Sheet) -> Vec<Look> {
    looks(sheet, |trail| {
        let numbers = trail.route.numbers;
        let sights = (numbers.low..=numbers.high).filter(|&value| next_cell(trail, value).is_some());
        sights.map(Sight::Next).take(1).collect()
    })
}

pub fn short_stretches(sheet: &Sheet) -> Vec<Look> {
    looks(sheet, |trail| {
        let short = trail.stretches().filter(|stretch| stretch.length() <= SHORT);
        short.map(|stretch| Sight::Short(stretch.first)).collect()
    })
}

pub fn stretches(sheet: &Sheet) -> Vec<Look> {
    looks(sheet, |trail| trail.stretches().map(|stretch| Sight::Stretch(stretch.first)).collect())
}

pub fn dead_ends(sheet: &Sheet) -> Vec<Look> {
    looks(sheet, |trail| {
        trail.empty_cells().filter(|&cell| dead_end(trail, cell).is_some()).map(Sight::DeadEnd).collect()
    })
}

pub fn errands(sheet: &Sheet, meter: &Meter) -> Vec<Look> {
    looks(sheet, |trail| {
        fruitful(trail, trail.stretches().map(|stretch| Sight::Errand(stretch.first)), meter)
    })
}

pub fn reaches(sheet: &Sheet, meter: &Meter) -> Vec<Look> {
    looks(sheet, |trail| {
        let reaching = trail.reaching(&trail.courses(meter));
        let cells = trail.empty_cells().filter(|&cell| narrowing(trail, cell, &reaching[cell]).is_some());
        Vec::from_iter(cells.min_by_key(|&cell| reaching[cell].len()).map(Sight::Reach))
    })
}

fn link_sights(trail: &Trail, counts_steps: bool) -> impl Iterator<Item = Sight> {
    let both_ways = move |cell| [true, false].map(|is_onward| Sight::Link { cell, is_onward, counts_steps });
    trail.cells().flat_map(both_ways)
}

pub fn plain_links(sheet: &Sheet, meter: &Meter) -> Vec<Look> {
    looks(sheet, |trail| {
        let is_fruitful = |sight: &Sight| deduce_on(trail, *sight, meter).is_some();
        link_sights(trail, false).filter(is_fruitful).take(1).collect()
    })
}

pub fn counted_links(sheet: &Sheet, meter: &Meter) -> Vec<Look> {
    looks(sheet, |trail| match trail.route.first_link {
        Some(_) => fruitful(trail, link_sights(trail, true), meter),
        None => Vec::new(),
    })
}

pub fn deduce(sheet: &Sheet, sight: Sight, meter: &Meter) -> Option<Deduction> {
    let trail = Trail::of(sheet)?;
    meter.spend(trail.cells().len() / 4);
    deduce_on(&trail, sight, meter)
}

fn deduce_on(trail: &Trail, sight: Sight, meter: &Meter) -> Option<Deduction> {
    match sight {
        Sight::Next(value) => next_cell(trail, value),
        Sight::Short(value) if trail.stretch(value)?.length() > SHORT => None,
        Sight::Short(value) | Sight::Stretch(value) => {
            let course = trail.course(trail.stretch(value)?, meter);
            match &course.ways {
                Some(ways) if ways.len() <= MOST_WAYS => of_ways(trail, sight, course.stretch.first, ways),
                _ => of_distances(sight, &course),
            }
        }
        Sight::DeadEnd(cell) => dead_end(trail, cell),
        Sight::Link { counts_steps: false, .. } => {
            meter.spend(2);
            link(trail, sight, |cell| trail.sheet.choices(cell).unwrap_or_default())
        }
        _ => Survey::of(trail, meter).deduce(trail, sight),
    }
}

fn next_cell(trail: &Trail, value: i64) -> Option<Deduction> {
    let mut cells: Vec<Var> = match (trail.holder(value - 1), trail.holder(value + 1)) {
        (Some(behind), _) if trail.holder(value).is_some() => trail.after(behind).collect(),
        _ if trail.holder(value).is_some() => return None,
        (Some(behind), Some(ahead)) => {
            trail.after(behind).filter(|&cell| trail.after(cell).any(|next| next == ahead)).collect()
        }
        (Some(behind), None) => trail.after(behind).collect(),
        (None, Some(ahead)) => trail.before(ahead).collect(),
        (None, None) => return None,
    };
    cells.retain(|&cell| trail.sheet.allows(cell, value));
    let look = Look::Path(Sight::Next(value));
    match cells[..] {
        [] => Some(Deduction::dead_end(look)),
        [cell] if trail.sheet.known(cell).is_none() => Some(Deduction::leaving(look, cell, vec![value])),
        _ => None,
    }
}

/// What holds of the cells that all `ways` pass through. Each way lays the numbers from `first` on.
fn of_ways(trail: &Trail, sight: Sight, first: i64, ways: &[Vec<Var>]) -> Option<Deduction> {
    let look = Look::Path(sight);
    let Some(any_way) = ways.first() else { return Some(Deduction::dead_end(look)) };
    let mut effects = Vec::new();
    for &var in any_way {
        let value_in = |way: &Vec<Var>| Some(first + way.iter().position(|&cell| cell == var)? as i64);
        let Some(mut values) = ways.iter().map(value_in).collect::<Option<Vec<i64>>>() else { continue };
        values.sort_unstable();
        values.dedup();
        if values.len() == 1 || trail.sheet.choices(var) != Some(&values) {
            effects.push(Effect { var, values });
        }
    }
    let list = ways.iter().map(|way| way.iter().map(|&cell| cell as i64).collect()).collect();
    let ways = Ways { vars: any_way.clone(), list, ..Ways::default() };
    Some(Deduction { ways, ..Deduction::new(look, effects)? })
}

/// With too many ways to list: the first number that can reach just one cell.
fn of_distances(sight: Sight, course: &Course) -> Option<Deduction> {
    let mut numbered = (course.stretch.first..).zip(&course.places);
    let (value, cells) = numbered.find(|(_, cells)| cells.len() <= 1)?;
    Some(match cells.first() {
        Some(&cell) => Deduction::leaving(Look::Path(sight), cell, vec![value]),
        None => Deduction::dead_end(Look::Path(sight)),
    })
}

/// The numbers for which a cell has one way in and another out. The ends of the path need only one of them.
fn dead_end(trail: &Trail, cell: Var) -> Option<Deduction> {
    let sheet = trail.sheet;
    let numbers = trail.route.numbers;
    let is_passable = |&value: &i64| {
        let mut ways_in = trail.before(cell).filter(|&from| sheet.allows(from, value - 1));
        let ways_out = || trail.after(cell).filter(|&to| sheet.allows(to, value + 1));
        match (value == numbers.low, value == numbers.high) {
            (true, true) => true,
            (true, false) => ways_out().next().is_some(),
            (false, true) => ways_in.next().is_some(),
            (false, false) => ways_in.any(|from| ways_out().any(|to| to != from)),
        }
    };
    let values: Vec<i64> = sheet.choices(cell)?.iter().copied().filter(is_passable).take(2).collect();
    if values.len() > 1 || sheet.known(cell).is_some() {
        return None;
    }
    Some(Deduction::leaving(Look::Path(Sight::DeadEnd(cell)), cell, values))
}

fn narrowing(trail: &Trail, cell: Var, values: &[i64]) -> Option<Deduction> {
    let is_news = trail.sheet.known(cell).is_none() && trail.sheet.choices(cell) != Some(values);
    if !is_news || values.len() > MOST_PENCILLED {
        return None;
    }
    Some(Deduction::leaving(Look::Path(Sight::Reach(cell)), cell, values.to_vec()))
}

/// The only step out of a cell, or into it, if each cell may hold just these `values`.
fn link<'a>(trail: &Trail, sight: Sight, values: impl Fn(Var) -> &'a [i64]) -> Option<Deduction> {
    let Sight::Link { cell, is_onward, .. } = sight else { return None };
    let first_link = trail.route.first_link?;
    let numbers = trail.route.numbers;
    let (partner, end) =
        if is_onward { (trail.follower(cell), numbers.high) } else { (trail.leader(cell), numbers.low) };
    if partner.is_some() || values(cell).contains(&end) {
        return None;
    }
    let mut steps: Vec<(Var, Var)> = if is_onward {
        trail.after(cell).map(|to| (cell, to)).collect()
    } else {
        trail.before(cell).map(|from| (from, cell)).collect()
    };
    steps.retain(|&(from, to)| {
        let onwards = std::iter::successors(Some(to), |&cell| trail.follower(cell));
        let closes_a_loop = onwards.take(trail.cells().len()).any(|cell| cell == from);
        !closes_a_loop && values(from).iter().any(|value| values(to).binary_search(&(value + 1)).is_ok())
    });
    let look = Look::Path(sight);
    let is_placed = |cell: Var| trail.sheet.known(cell).is_some();
    match steps[..] {
        [] => Some(Deduction::dead_end(look)),
        [(from, to)] if !is_placed(from) || !is_placed(to) => {
            Some(Deduction::leaving(look, first_link + from, vec![to as i64]))
        }
        _ => None,
    }
}

/// Where every stretch can go.
pub struct Survey {
    courses: Vec<Course>,
    /// By cell.
    reaching: Vec<Vec<i64>>,
}

/// The ways to lay a stretch that pass through some cells.
pub struct Errand {
    /// No other stretch reaches them, and each rules out a way.
    pub cells: Vec<Var>,
    first: i64,
    ways: Vec<Vec<Var>>,
}

impl Survey {
    pub fn of(trail: &Trail, meter: &Meter) -> Self {
        let courses = trail.courses(meter);
        Self { reaching: trail.reaching(&courses), courses }
    }

    fn deduce(&self, trail: &Trail, sight: Sight) -> Option<Deduction> {
        match sight {
            Sight::Errand(value) => {
                let Errand { first, ways, .. } = self.errand(trail, value)?;
                of_ways(trail, sight, first, &ways)
            }
            Sight::Reach(cell) => narrowing(trail, cell, &self.reaching[cell]),
            _ => link(trail, sight, |cell| &self.reaching[cell]),
        }
    }

    pub fn errand(&self, trail: &Trail, value: i64) -> Option<Errand> {
        let stretch = trail.stretch(value)?;
        let mut ways = self.courses.iter().find(|course| course.stretch == stretch)?.ways.clone()?;
        let is_its_own = |&cell: &Var| {
            let values = &self.reaching[cell];
            !values.is_empty() && values.iter().all(|value| (stretch.first..=stretch.last).contains(value))
        };
        let own: Vec<Var> = trail.empty_cells().filter(is_its_own).collect();
        let mut cells = Vec::new();
        loop {
            let ways_through = |cell: &Var| ways.iter().filter(|way| way.contains(cell)).count();
            let rarest = own.iter().copied().min_by_key(ways_through);
            let Some(cell) = rarest.filter(|cell| ways_through(cell) < ways.len()) else { break };
            ways.retain(|way| way.contains(&cell));
            cells.push(cell);
        }
        cells.sort_unstable();
        if cells.is_empty() || ways.len() > MOST_WAYS {
            return None;
        }
        Some(Errand { cells, first: stretch.first, ways })
    }
}
