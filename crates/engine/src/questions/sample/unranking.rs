//! The solution at a random place in the sorted list, found by exact counts of the list's stretches.
//!
//! The counts are kept in a tree, and a stretch that is short or often visited is listed. None of that
//! changes which solution has which rank.

use crate::methods::Lister;
use crate::presolve::presolve_until;
use crate::problem::{Problem, ValueSet, Var};
use crate::questions::count::{Counted, Job};
use crate::run::cost::sampling::*;
use crate::run::work::{Cost, finish};
use crate::{Control, Settings, Stats, Stopped};
use fastrand::Rng;
use loshu_model::Int;

/// In cells, over all of a list's solutions.
pub const LONGEST_LIST: usize = 1 << 24;
/// The tree starts afresh when it is larger than this, or than the settings allow.
const MOST_BYTES: usize = 500_000_000;
/// A cell with more values is halved, not taken a value at a time.
const MOST_BRANCHES: u64 = 32;
const CELLS_A_COUNT: u64 = 1 << 15;

pub struct Unranking {
    problem: Problem,
    /// Whether to list the whole at once if it fits.
    lists_all: bool,
    /// The root first; empty until it is counted.
    stretches: Vec<Stretch>,
    bytes: usize,
}

/// The solutions that agree with some restrictions on the first cells.
struct Stretch {
    count: Int,
    cost: Cost,
    visits: u64,
    inside: Inside,
}

enum Inside {
    Unknown,
    /// By ascending values of a cell.
    Parts(Var, Vec<Part>),
    /// The cells' codes end to end, and where each solution starts, in sorted order.
    List {
        codes: Vec<i64>,
        starts: Vec<u32>,
    },
}

#[derive(Clone)]
struct Part {
    values: ValueSet,
    /// Its place among the stretches, once it is counted.
    stretch: Option<usize>,
}

/// What a search for one rank carries along.
struct Descent<'a> {
    settings: &'a Settings,
    control: Control<'a>,
    stats: &'a mut Stats,
    path: Vec<(Var, ValueSet)>,
}

/// A whole number from 0 to `end - 1`, each as likely as any other.
pub fn below(end: &Int, rng: &mut Rng) -> Int {
    if let Ok(end) = u64::try_from(end) {
        return rng.u64(..end).into();
    }
    let bits = dashu_base::BitTest::bit_len(end);
    loop {
        let words = (0..bits.div_ceil(64)).fold(Int::ZERO, |high, _| (high << 64) + rng.u64(..));
        let number = words >> (bits.next_multiple_of(64) - bits);
        if number < *end {
            return number;
        }
    }
}

impl Unranking {
    pub fn new(problem: Problem) -> Self {
        Self { problem, lists_all: false, stretches: Vec::new(), bytes: 0 }
    }

    pub fn listing_all(problem: Problem) -> Self {
        Self { lists_all: true, ..Self::new(problem) }
    }

    /// `None` if there is no solution. If stopped, it leaves `rng` as it was.
    pub fn draw(
        &mut self,
        rng: &mut Rng,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Int>>, Stopped> {
        let mut descent = Descent { settings, control, stats, path: Vec::new() };
        if self.stretches.is_empty() {
            self.count(&mut descent)?;
        } else if self.stretches.len() > 1 && self.bytes > settings.memory.min(MOST_BYTES) {
            self.stretches.truncate(1);
            self.stretches[0].inside = Inside::Unknown;
            self.bytes = 0;
        }
        if self.stretches[0].count.is_zero() {
            return Ok(None);
        }

        let mut ahead = rng.clone();
        let mut at = 0;
        let mut rank = below(&self.stretches[0].count, &mut ahead);
        loop {
            self.open(at, &mut descent)?;
            if let Inside::List { codes, starts } = &self.stretches[at].inside {
                let start = starts[usize::try_from(&rank).expect("a list fits in memory")];
                *rng = ahead;
                return Ok(Some(self.problem.filling(&codes[start as usize..])));
            }
            (at, rank) = self.part_with(at, rank, &mut descent)?;
        }
    }

    fn restricted(&self, descent: &Descent) -> Problem {
        let mut problem = self.problem.clone();
        for (var, values) in &descent.path {
            problem.restrict(*var, values);
        }
        if !descent.path.is_empty() {
            presolve_until(&mut problem, &descent.settings.techniques, descent.control.stop);
        }
        problem
    }

    fn add(&mut self, count: Int, cost: Cost) -> usize {
        self.bytes += size_of::<Stretch>();
        self.stretches.push(Stretch {
            count,
            cost: cost.max(LEAST_COUNT_COST),
            visits: 0,
            inside: Inside::Unknown,
        });
        self.stretches.len() - 1
    }

    /// Adds the stretch at the end of the path.
    fn count(&mut self, descent: &mut Descent) -> Result<usize, Stopped> {
        let job = Job::new(self.restricted(descent), descent.settings, descent.control);
        let cost = job.cost();
        let Counted { count, exact } = job.run(descent.settings, descent.control, descent.stats);
        if exact && !descent.control.stopped() { Ok(self.add(count, cost)) } else { Err(Stopped) }
    }

    /// Lists a stretch if its visits have paid for that, and else sees that it has parts.
    fn open(&mut self, at: usize, descent: &mut Descent) -> Result<(), Stopped> {
        let cells = self.problem.codings.len();
        let Stretch { count, cost, visits, inside } = &mut self.stretches[at];
        *visits += 1;
        let entries = u64::try_from(&*count * cells).ok().filter(|&entries| entries <= LONGEST_LIST as u64);
        let is_wanted = at == 0 && self.lists_all && entries.is_some();
        let is_due =
            visits.is_power_of_two() && entries.is_some_and(|entries| entries / CELLS_A_COUNT < *visits);
        let allowance = 4.0 * *cost * *visits as f64;
        let has_parts = matches!(inside, Inside::Parts(..));
        if matches!(inside, Inside::List { .. }) || (has_parts && !is_due) {
            return Ok(());
        }

        let problem = self.restricted(descent);
        let Some(var) = (0..cells).find(|&cell| problem.domain(cell).size() > 1) else {
            self.stretches[at].inside = Inside::List { codes: problem.least_values(), starts: vec![0] };
            self.bytes += problem.vars.len() * size_of::<i64>();
            return Ok(());
        };
        let domain = problem.domain(var).clone();
        if is_due || is_wanted {
            let lister = Lister::new(problem, descent.settings, descent.control);
            if is_wanted || lister.cost() <= allowance {
                return self.list(at, lister, descent);
            }
        }
        if !has_parts {
            self.divide(at, var, &domain);
        }
        Ok(())
    }

    fn divide(&mut self, at: usize, var: Var, domain: &ValueSet) {
        let parts: Vec<ValueSet> = if domain.size() <= MOST_BRANCHES {
            domain.values().map(ValueSet::only).collect()
        } else {
            let middle = domain.nth(domain.size() / 2);
            vec![domain.between(domain.min(), middle - 1), domain.between(middle, domain.max())]
        };
        self.bytes += parts.iter().map(|part| 64 + size_of_val(part.ranges())).sum::<usize>();
        let parts = parts.into_iter().map(|values| Part { values, stretch: None }).collect();
        self.stretches[at].inside = Inside::Parts(var, parts);
    }

    fn list(&mut self, at: usize, lister: Lister, descent: &mut Descent) -> Result<(), Stopped> {
        let cells = self.problem.codings.len();
        let method = lister.methods().next();
        let mut codes = Vec::new();
        let mut walk = lister.walk();
        finish(&mut *walk, descent.control, &mut |values| codes.extend_from_slice(&values[..cells]))?;
        if let Some(method) = method {
            descent.stats.record(method, walk.nodes());
        }

        let mut starts: Vec<u32> = (0..codes.len() as u32).step_by(cells).collect();
        assert_eq!(Int::from(starts.len()), self.stretches[at].count, "a list must be as long as its count");
        starts.sort_unstable_by_key(|&start| &codes[start as usize..][..cells]);
        self.bytes += size_of_val(&codes[..]) + size_of_val(&starts[..]);
        self.stretches[at].inside = Inside::List { codes, starts };
        Ok(())
    }

    /// The part of a stretch that holds `rank`, and the rank within it. The path is extended to it.
    fn part_with(&mut self, at: usize, rank: Int, descent: &mut Descent) -> Result<(usize, Int), Stopped> {
        let Stretch { count, cost, inside: Inside::Parts(var, parts), .. } = &self.stretches[at] else {
            unreachable!("an opened stretch is a list or has parts")
        };
        let var = *var;
        let cost = *cost;
        let mut left = count.clone();

        // Parts are counted from the nearer end, and the last one is what the others leave.
        let backwards = 2 * &rank >= left;
        let mut rank = if backwards { &left - 1 - rank } else { rank };
        let mut parts: Vec<(usize, Part)> = parts.iter().cloned().enumerate().collect();
        if !backwards {
            parts.reverse();
        }
        while let Some((number, Part { values, stretch })) = parts.pop() {
            descent.path.push((var, values));
            let part = match stretch {
                Some(part) => part,
                None if parts.is_empty() => self.add(left.clone(), cost / 2.0),
                None => self.count(descent)?,
            };
            if let Inside::Parts(_, parts) = &mut self.stretches[at].inside {
                parts[number].stretch = Some(part);
            }
            let count = &self.stretches[part].count;
            if rank < *count {
                return Ok((part, if backwards { count - 1 - rank } else { rank }));
            }
            rank -= count;
            left -= count;
            descent.path.pop();
        }
        unreachable!("the parts of a stretch add up to its count")
    }
}
