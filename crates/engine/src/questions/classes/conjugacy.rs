//! The group's elements by kind, where all of one kind leave as many fillings unchanged.
//!
//! An order of rows, columns or values is known by the lengths of its cycles, so none of those is listed.

use super::rewriting::{Numbers, composed};
use crate::Stopped;
use crate::presolve::parts::factorial;
use loshu_model::{Group, Int, Permutation, UpTo, common_divisor};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Takes one element of a kind, and how many the kind has.
type Visit<'a, T> = &'a mut dyn FnMut(&T, &Int) -> Result<(), Stopped>;

/// Some places, each moved to the next.
pub type Cycle = Vec<u32>;

/// Takes an exchange as its cycles of cells and those of its cycles of values that matter, and the size of its kind.
type VisitKind<'a> = &'a mut dyn FnMut(&[Cycle], &[Cycle], &Int) -> Result<(), Stopped>;

/// One exchange of each kind. All of a kind are alike in each of their first `powers` powers.
pub fn each_kind(up_to: &UpTo, numbers: &Numbers, powers: usize, visit: VisitKind) -> Result<(), Stopped> {
    each_of_cells(up_to, &mut |cells, of_cells| {
        let cell_cycles = cycles_of(cells);
        let reached = cell_cycles.iter().filter(|cycle| up_to.values.reach(cycle[0] as usize));
        let mut lengths = BTreeSet::new();
        for length in reached.map(Vec::len).collect::<BTreeSet<_>>() {
            let shared = |power: usize| common_divisor(&[length as i64, power as i64]) as usize;
            lengths.extend((1..=powers).map(|power| length * power / shared(power)));
        }
        ValueKinds::new(&numbers.sets, &lengths)
            .each(&mut |value_cycles, of_values| visit(&cell_cycles, value_cycles, &(of_cells * of_values)))
    })
}

/// One exchange of cells of each kind.
fn each_of_cells(up_to: &UpTo, visit: Visit<Permutation>) -> Result<(), Stopped> {
    let lines = up_to.lines;
    let rows = CycleTypes::new(lines.moving_rows(), |_| true);
    let columns = CycleTypes::new(lines.moving_columns(), |_| true);
    for (listed, alike) in listed_kinds(&up_to.listed) {
        let mut with_lines = |rows: &[usize], columns: &[usize], size: Int| {
            let moved = lines.exchange(&with_cycles(rows), &with_cycles(columns), listed.len());
            visit(&composed(listed, &moved), &(size * alike))
        };
        if lines.are_transposed_by(listed) {
            // Only the product of the two orders matters, so that of the columns may be any.
            rows.each(&mut |rows, size| with_lines(rows, &[], size * factorial(lines.width)))?;
            continue;
        }
        rows.each(&mut |rows, size| {
            columns.each(&mut |columns, more| with_lines(rows, columns, size * more))
        })?;
    }
    Ok(())
}

/// The kinds of a listed group, the identity first. A kind holds the conjugates of every element that
/// generates the same powers.
pub fn listed_kinds(group: &Group) -> Vec<(&Permutation, usize)> {
    let identity = &group.elements()[0];
    let mut seen = FxHashSet::default();
    let mut kinds = Vec::new();
    for element in group.elements() {
        if seen.contains(element) {
            continue;
        }
        let mut powers = vec![element.clone()];
        while powers[powers.len() - 1] != *identity {
            powers.push(composed(&powers[powers.len() - 1], element));
        }
        let order = powers.len() as i64;
        let is_generator = |exponent: i64| common_divisor([&exponent, &order]) == 1;
        let mut open: Vec<_> =
            (1..).zip(powers).filter(|(it, _)| is_generator(*it)).map(|(_, it)| it).collect();

        let before = seen.len();
        while let Some(member) = open.pop() {
            if seen.contains(&member) {
                continue;
            }
            for generator in group.generators() {
                let mut conjugate = member.clone();
                for (&to, &from) in member.iter().zip(generator) {
                    conjugate[from as usize] = generator[to as usize];
                }
                open.push(conjugate);
            }
            seen.insert(member);
        }
        kinds.push((element, seen.len() - before));
    }
    kinds
}

/// The exchanges of values, by all that matters beside an exchange of cells. A value can stand in a cycle of
/// cells only if the length of its own cycle divides that one's. The other values are left out, however they move.
struct ValueKinds<'a> {
    sets: Vec<(&'a [u32], CycleTypes)>,
}

impl<'a> ValueKinds<'a> {
    fn new(sets: &'a [Vec<u32>], cell_lengths: &BTreeSet<usize>) -> Self {
        let can_stand = |length: usize| cell_lengths.iter().any(|cells| cells.is_multiple_of(length));
        Self { sets: sets.iter().map(|set| (&set[..], CycleTypes::new(set.len(), can_stand))).collect() }
    }

    fn each(&self, visit: Visit<[Cycle]>) -> Result<(), Stopped> {
        self.each_from(0, &mut Vec::new(), &Int::ONE, visit)
    }

    fn each_from(
        &self,
        first: usize,
        cycles: &mut Vec<Cycle>,
        size: &Int,
        visit: Visit<[Cycle]>,
    ) -> Result<(), Stopped> {
        let Some((set, types)) = self.sets.get(first) else { return visit(cycles, size) };
        let earlier = cycles.len();
        types.each(&mut |lengths, more| {
            cycles.truncate(earlier);
            let mut places = set.iter().copied();
            for &length in lengths {
                cycles.push(places.by_ref().take(length).collect());
            }
            self.each_from(first + 1, cycles, &(size * more), visit)
        })
    }
}

/// The orders of some things, by their cycles of the lengths that matter.
struct CycleTypes {
    things: usize,
    /// Ascending, from 1.
    lengths: Vec<usize>,
    /// For each k, the ways to choose k things, order them with no cycle that matters, and line the others up.
    without: Vec<Int>,
}

impl CycleTypes {
    fn new(things: usize, matters: impl Fn(usize) -> bool) -> Self {
        let lengths: Vec<usize> = (1..=things).filter(|&length| matters(length)).collect();
        let mut without = vec![factorial(things)];
        let mut with_any_cycle = Int::ZERO;
        for size in 1..=things {
            // By the length of the cycle that the first thing is in.
            with_any_cycle += &without[size - 1];
            let barred = lengths.iter().take_while(|&&length| length <= size);
            let barred: Int = barred.map(|length| &without[size - length]).sum();
            without.push((&with_any_cycle - barred) / size);
        }
        Self { things, lengths, without }
    }

    fn each(&self, visit: Visit<[usize]>) -> Result<(), Stopped> {
        self.each_among(&self.lengths, self.things, &mut Vec::new(), &Int::ONE, visit)
    }

    /// Adds cycles of `lengths` to those `chosen`, which a line-up spells in `spellings` ways.
    fn each_among(
        &self,
        lengths: &[usize],
        left: usize,
        chosen: &mut Vec<usize>,
        spellings: &Int,
        visit: Visit<[usize]>,
    ) -> Result<(), Stopped> {
        let fitting = &lengths[..lengths.partition_point(|&length| length <= left)];
        let Some((&length, shorter)) = fitting.split_last() else {
            let ways = &self.without[left];
            return if ways.is_zero() { Ok(()) } else { visit(chosen, &(ways / spellings)) };
        };
        let earlier = chosen.len();
        let mut spellings = spellings.clone();
        for cycles in 0..=left / length {
            if cycles > 0 {
                chosen.push(length);
                spellings *= length * cycles;
            }
            self.each_among(shorter, left - length * cycles, chosen, &spellings, visit)?;
        }
        chosen.truncate(earlier);
        Ok(())
    }
}

/// An order whose cycles have these lengths, one after another.
fn with_cycles(lengths: &[usize]) -> Permutation {
    let mut order = Vec::new();
    for &length in lengths {
        let first = order.len() as u32;
        order.extend((first + 1..first + length as u32).chain([first]));
    }
    order
}

/// Each starts at its least place, and they are in that order.
fn cycles_of(permutation: &Permutation) -> Vec<Cycle> {
    let mut is_seen = vec![false; permutation.len()];
    let mut cycles = Vec::new();
    for first in 0..permutation.len() {
        let mut cycle = Vec::new();
        let mut place = first;
        while !is_seen[place] {
            is_seen[place] = true;
            cycle.push(place as u32);
            place = permutation[place] as usize;
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}
