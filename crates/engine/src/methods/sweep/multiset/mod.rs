//! Alike lines, a row at a time. A state is how many lines there are of each kind.
//!
//! A row is a step to begin it, a step for each kind, in which k of its m lines make one choice in C(m, k) ways,
//! and a step to check its sum. `layout` makes the steps, and `trail` reads a solution from them.

mod layout;
mod trail;

pub use layout::prepare;

use super::fields::{Field, State};
use super::transfer::{Transfer, Weight};
use crate::problem::ValueSet;
use crate::shapes::alike::Totals;

/// A binomial too large for one weight is given digit by digit, and later steps shift each digit to its place.
const DIGIT_BITS: usize = 31;
/// An edge's label is this many times the lines that it moves, plus the place of its digit.
const MOST_DIGITS: usize = 32;

#[derive(Debug)]
struct Multiset {
    actions: Vec<Action>,
    /// By m and k, the lowest digit first.
    binomials: Vec<Vec<Vec<u32>>>,
    /// The row's sum so far, and which of its `needs` it has.
    sum: Field,
    need: Field,
    /// For each row.
    needs: Vec<Vec<ValueSet>>,
    /// The shifts that are still due.
    shifts: Field,
    totals: Vec<Total>,
}

#[derive(Debug)]
struct Total {
    field: Field,
    allowed: ValueSet,
}

#[derive(Debug)]
enum Action {
    /// So many lines enter each field. If the row is itself a line, it comes from the first source that has any.
    Begin {
        entering: Vec<(Field, u64)>,
        sources: Option<Vec<Field>>,
    },
    Move(Move),
    Shift,
    End {
        row: usize,
    },
    Finish,
}

#[derive(Debug)]
struct Move {
    row: usize,
    from: Field,
    /// Where any number of the lines go, and where the others do.
    some: Option<Target>,
    rest: Target,
    /// The kinds that move later in this row, and the most that each of their lines adds to its sum.
    later: Vec<(Field, i64)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Target {
    /// It has no bits if the lines matter no more.
    field: Field,
    sum: i64,
    totals: Totals,
}

impl Multiset {
    /// Sends so many lines to a target. `None` if that takes the row's sum past `most`, or a total too far.
    #[inline(always)]
    fn send<const W: usize>(
        &self,
        lines: u64,
        target: &Target,
        most: i64,
        mut state: State<W>,
    ) -> Option<State<W>> {
        let mut add = |field: Field, each: i64, most: i64| {
            let sum = (lines as i64).saturating_mul(each).saturating_add(field.get(&state) as i64);
            if sum <= most {
                field.set(&mut state, sum as u64);
            }
            sum <= most
        };
        if !add(self.sum, target.sum, most) {
            return None;
        }
        for (total, &each) in self.totals.iter().zip(&target.totals) {
            if !add(total.field, each, total.allowed.max()) {
                return None;
            }
        }
        if target.field.bits() > 0 {
            add(target.field, 1, i64::MAX);
        }
        Some(state)
    }

    #[inline(always)]
    fn divide<const W: usize>(
        &self,
        own: &Move,
        mut state: State<W>,
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let need = self.needs[own.row][self.need.get(&state) as usize].bounds();
        let lines = own.from.get(&state);
        own.from.set(&mut state, 0);
        let most_chosen = if own.some.is_some() { lines } else { 0 };
        for chosen in 0..=most_chosen {
            let Some(next) = self.send(chosen, &own.some.unwrap_or_default(), need.high, state) else {
                break;
            };
            let Some(mut next) = self.send(lines - chosen, &own.rest, need.high, next) else { continue };
            let to_come: i64 = own.later.iter().map(|&(field, most)| field.get(&next) as i64 * most).sum();
            if self.sum.get(&next) as i64 + to_come < need.low {
                continue;
            }
            for (shifts, &digit) in (0..).zip(&self.binomials[lines as usize][chosen as usize]) {
                self.shifts.set(&mut next, shifts);
                emit(next, Weight { times: digit, label: (chosen * MOST_DIGITS as u64 + shifts) as u16 });
            }
        }
    }
}

impl Transfer for Multiset {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        mut state: State<W>,
        (): &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        match &self.actions[step] {
            Action::Begin { entering, sources } => {
                for &(field, lines) in entering {
                    let present = field.get(&state);
                    field.set(&mut state, present + lines);
                }
                if let Some(sources) = sources {
                    let Some(source) = sources.iter().position(|field| field.take(&mut state)) else {
                        return;
                    };
                    self.need.set(&mut state, source as u64);
                }
                emit(state, Weight::ONE);
            }
            Action::Move(own) => self.divide(own, state, emit),
            Action::Shift => {
                let times = if self.shifts.take(&mut state) { 1 << DIGIT_BITS } else { 1 };
                emit(state, Weight { times, ..Weight::ONE });
            }
            Action::End { row } => {
                if self.needs[*row][self.need.get(&state) as usize].contains(self.sum.get(&state) as i64) {
                    self.sum.set(&mut state, 0);
                    self.need.set(&mut state, 0);
                    emit(state, Weight::ONE);
                }
            }
            Action::Finish => {
                if self.totals.iter().all(|total| total.allowed.contains(total.field.get(&state) as i64)) {
                    emit(state, Weight::ONE);
                }
            }
        }
    }
}
