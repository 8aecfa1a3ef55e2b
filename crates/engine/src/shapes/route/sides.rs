//! Whether a value on one or two cells depends only on what stands on either side of some centre.
//!
//! `b = a + 1` depends only on what comes after `a`. `a = 7`, where 6 is given, depends only on what comes
//! after the gap that 6 has left, or equally on what comes before `a`.

use crate::problem::{Definition, Problem, ValueSet};
use crate::shapes::pairs::{Permutation, Trial, part_under};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The pool's numbers in the order of a route. Gap `g` lies before stretch `g`, and gap 0 after the last too.
pub struct Turns {
    pub numbers: Vec<i64>,
    pub stretches: Vec<Range<usize>>,
    /// There is no gap at all.
    pub is_closed: bool,
    /// The turn of the least number.
    pub least: usize,
    /// The least number comes just after the greatest.
    is_wrapped: bool,
    has_bridges: bool,
    /// For each turn, the gaps just before it and just after it.
    gaps: Vec<[Option<usize>; 2]>,
}

/// The lower of a part's cells is cell 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Cell(usize),
    Gap(usize),
    /// Any cell that the part does not read.
    Elsewhere,
}

/// A part's outcome for what may stand before and after the centre. The domains rule out what is missing.
#[derive(Default)]
pub struct Outcomes {
    pub by_sides: FxHashMap<[Side; 2], Option<i64>>,
    /// Otherwise a gap counts as being elsewhere.
    sees_gaps: bool,
}

impl Turns {
    pub fn ascending(values: &[i64]) -> Self {
        Self::new(values.to_vec(), false, &[])
    }

    /// The rules step over some gaps in the numbers, as `path` does over those of the pool itself. One test of two
    /// cells shows which: it sets the numbers beside such a gap apart, as it does not the first and third.
    /// `None` if there are none.
    pub fn bridged(permutation: &Permutation) -> Option<Self> {
        let values = &permutation.values;
        let mut gaps = values.windows(2).filter(|pair| pair[0] + 1 < pair[1]).peekable();
        gaps.peek()?;
        let part = first_test_of_two_cells(permutation)?;
        let mut trial = Trial::new(&part);
        let mut outcomes = |a: i64, b: i64| [trial.outcome(a, b), trial.outcome(b, a)];
        let apart = outcomes(values[0], values[2]);
        let bridges: Vec<i64> =
            gaps.filter(|pair| outcomes(pair[0], pair[1]) != apart).map(|pair| pair[0]).collect();
        if bridges.is_empty() { None } else { Some(Self::new(values.clone(), false, &bridges)) }
    }

    /// The least number comes after the greatest, so the last run of numbers goes first.
    pub fn wrapped(values: &[i64]) -> Self {
        let last_run = values.chunk_by(|a, b| a + 1 == *b).next_back().map_or(0, <[i64]>::len);
        let mut numbers = values.to_vec();
        numbers.rotate_right(last_run);
        Self::new(numbers, true, &[])
    }

    /// `bridges` are the numbers, ascending, that the next follows although it is more than one greater.
    fn new(numbers: Vec<i64>, is_wrapped: bool, bridges: &[i64]) -> Self {
        let mut stretches = Vec::new();
        let mut start = 0;
        for run in numbers.chunk_by(|a, b| a + 1 == *b || b < a || bridges.binary_search(a).is_ok()) {
            stretches.push(start..start + run.len());
            start += run.len();
        }
        let is_closed = is_wrapped && numbers.is_sorted();
        let mut gaps = vec![[None; 2]; numbers.len()];
        for (at, stretch) in stretches.iter().enumerate().filter(|_| !is_closed) {
            gaps[stretch.start][0] = Some(at);
            gaps[stretch.end - 1][1] = Some((at + 1) % stretches.len());
        }
        let least = (0..numbers.len()).min_by_key(|&turn| numbers[turn]).unwrap_or(0);
        Self { numbers, stretches, is_closed, least, is_wrapped, has_bridges: !bridges.is_empty(), gaps }
    }

    pub fn gap_count(&self) -> usize {
        if self.is_closed { 0 } else { self.stretches.len() }
    }

    pub fn gap_after(&self, stretch: usize) -> usize {
        (stretch + 1) % self.stretches.len()
    }

    /// The turns of some numbers. Those beside a gap come first, since they most often show that a value depends
    /// on more than its sides.
    fn held_by<'a>(&'a self, domain: &'a ValueSet) -> impl Iterator<Item = usize> + 'a {
        let is_beside_a_gap = |turn: &usize| self.gaps[*turn] != [None; 2];
        let held = (0..self.numbers.len()).filter(|&turn| domain.contains(self.numbers[turn]));
        held.clone().filter(is_beside_a_gap).chain(held.filter(move |turn| !is_beside_a_gap(turn)))
    }

    /// Whether the turn `next` comes just after `turn`, in the same stretch.
    fn follows(&self, turn: usize, next: usize) -> bool {
        let [_, gap_after] = self.gaps[turn];
        gap_after.is_none() && (next == turn + 1 || (next == 0 && turn + 1 == self.numbers.len()))
    }

    /// What stands on each side of the `centre` when a part's cells have these turns.
    fn sides(&self, centre: Side, turns: &[usize]) -> [Side; 2] {
        [0, 1].map(|side| {
            let beside = match centre {
                Side::Cell(own) => {
                    if let Some(gap) = self.gaps[turns[own]][side] {
                        return Side::Gap(gap);
                    }
                    turns.iter().position(|&other| match side {
                        0 => self.follows(other, turns[own]),
                        _ => self.follows(turns[own], other),
                    })
                }
                Side::Gap(gap) => turns.iter().position(|&turn| self.gaps[turn][1 - side] == Some(gap)),
                Side::Elsewhere => None,
            };
            beside.map_or(Side::Elsewhere, Side::Cell)
        })
    }
}

fn first_test_of_two_cells(permutation: &Permutation) -> Option<Problem> {
    let problem = permutation.problem;
    let under = permutation.places_under();
    let is_such_a_test = |&var: &usize| {
        matches!(problem.vars[var].definition, Some(Definition::Member(..)))
            && under[var].as_ref().is_some_and(|places| places.len() == 2)
    };
    (0..problem.vars.len()).find(is_such_a_test).map(|var| part_under(problem, var).problem)
}

impl Outcomes {
    /// Of the part's last variable, or 0 wherever it holds if it is a whole rule. `None` if more than the
    /// sides matter, or finding out costs too much.
    pub fn of(
        part: &Problem,
        is_rule: bool,
        centre: Side,
        turns: &Turns,
        permutation: &mut Permutation,
    ) -> Option<Self> {
        let mut trial = Trial::new(part);
        let [lower, higher] = trial.cells;
        let cost = trial.cost();
        let reads_only_difference = trial.reads_only_difference() && !turns.has_bridges;
        let mut outcomes = Self { by_sides: FxHashMap::default(), sees_gaps: !reads_only_difference };
        let held_turns = |cell: usize| turns.held_by(part.domain(cell));
        let is_by_pairs = lower != higher && !reads_only_difference;
        let pairs = part.domain(lower).size() as usize * part.domain(higher).size() as usize;
        if is_by_pairs && !permutation.can_spend(pairs * cost) {
            return None;
        }
        let mut meet = |sides: [Side; 2], first: i64, second: i64| {
            let outcome = trial.outcome(first, second).map(|value| if is_rule { 0 } else { value });
            *outcomes.by_sides.entry(sides).or_insert(outcome) == outcome && permutation.spend(cost)
        };

        let is_steady = if reads_only_difference {
            let Side::Cell(own) = centre else { return None };
            let mut differences = differences(part, [lower, higher], own, turns)?;
            differences.all(|(sides, difference)| meet(sides, 0, difference))
        } else if lower == higher {
            held_turns(lower)
                .all(|turn| meet(turns.sides(centre, &[turn]), turns.numbers[turn], turns.numbers[turn]))
        } else {
            let seconds: Vec<usize> = held_turns(higher).collect();
            held_turns(lower).all(|first| {
                let mut others = seconds.iter().filter(|&&second| second != first);
                others.all(|&second| {
                    meet(turns.sides(centre, &[first, second]), turns.numbers[first], turns.numbers[second])
                })
            })
        };
        if is_steady { Some(outcomes) } else { None }
    }

    /// `None` if the domains rule these sides out.
    pub fn get(&self, sides: [Side; 2]) -> Option<&Option<i64>> {
        let seen =
            |side: Side| if matches!(side, Side::Gap(_)) && !self.sees_gaps { Side::Elsewhere } else { side };
        self.by_sides.get(&sides.map(seen))
    }
}

/// Each amount by which the higher of two cells may exceed the lower, with the sides that it gives the cell `own`.
/// `None` if they are far more than the numbers.
fn differences(
    part: &Problem,
    [lower, higher]: [usize; 2],
    own: usize,
    turns: &Turns,
) -> Option<impl Iterator<Item = ([Side; 2], i64)>> {
    let count = turns.numbers.len();
    let spread = turns.numbers[(turns.least + count - 1) % count] - turns.numbers[turns.least];
    if spread > (count as i64).pow(2) {
        return None;
    }
    let is_wrapped = turns.is_wrapped;
    let is_step = move |rise: i64| rise == 1 || (is_wrapped && rise == -spread);
    let least = part.domain(higher).min() - part.domain(lower).max();
    let greatest = part.domain(higher).max() - part.domain(lower).min();
    Some((least..=greatest).filter(|&difference| difference != 0).map(move |difference| {
        let rise = if own == 0 { difference } else { -difference };
        let side = |is_beside: bool| if is_beside { Side::Cell(1 - own) } else { Side::Elsewhere };
        ([side(is_step(-rise)), side(is_step(rise))], difference)
    }))
}
