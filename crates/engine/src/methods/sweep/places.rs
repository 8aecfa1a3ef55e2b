//! Number by number: where does the least go, then the next?
//!
//! This suits different numbers under sums, and under rules on two cells that care only which is the
//! greater and whether they are close. A state is the cells that are filled, where the last few numbers
//! went, and the sums so far.

use super::fields::{Closing, Field, Fields, State, widened};
use super::ideals;
use super::legend::Legend;
use super::ln_choose;
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::bits::ones;
use crate::problem::repeatable::Repeatable;
use crate::problem::{FixedSet, Linear, Problem, ValueSet};
use crate::run::cost::sweep::*;
use crate::shapes::orders::{Orders, Side};
use loshu_model::Interval;

/// Of numbers times cells, and times sums too.
const LARGEST_TABLE: usize = 1 << 22;

/// A set of places, laid out as the first bits of a state are.
type Mask = Vec<u64>;

#[derive(Debug)]
struct Places {
    cells: usize,
    /// For each number: where it may go, and the places that must then be filled.
    homes: Vec<Mask>,
    due: Vec<Mask>,
    /// `after[gap - 1][a]`: where the number `gap` above the one at `a` may not go.
    after: Vec<Vec<Mask>>,
    /// For each place: those that must be filled before it, and by the time that it is forgotten.
    before: Vec<Mask>,
    soon: Vec<Mask>,
    /// One more than the place of each of the last numbers, the latest first; 0 for one that went nowhere.
    recent: Vec<Field>,
    sums: Vec<Sum>,
}

#[derive(Debug)]
struct Sum {
    /// It holds the sum less `low`.
    field: Field,
    low: i64,
    allowed: FixedSet,
    /// By number and place.
    adds: Vec<Vec<Addend>>,
}

/// What a number adds to a sum in some place.
#[derive(Clone, Copy, Debug, Default)]
struct Addend {
    own: i64,
    /// What any later number would add there.
    later: Interval<i64>,
}

/// A sum that has no field yet.
struct SumRule<'a> {
    form: &'a Linear,
    allowed: &'a ValueSet,
    adds: Vec<Vec<Addend>>,
}

fn insert(mask: &mut Mask, place: usize) {
    mask.resize(mask.len().max(place / 64 + 1), 0);
    mask[place / 64] |= 1 << (place % 64);
}

fn holds(mask: &[u64], place: usize) -> bool {
    mask.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
}

pub fn prepare(problem: &Problem) -> Option<Recurrence> {
    let orders = Orders::of(problem).filter(|orders| orders.left_over.is_empty())?;
    if let Some(by_chains) = ideals::prepare(problem, &orders) {
        return Some(by_chains);
    }
    let Orders { cells, owners, sides, sums, .. } = orders;
    let values = problem.union_of_domains(&cells);
    let numbers = usize::try_from(values.max() - values.min() + 1).ok()?;
    if numbers.checked_mul(cells.len())?.checked_mul(sums.len().max(1))? > LARGEST_TABLE {
        return None;
    }

    let mut places = Places::new(cells.len());
    for side in &sides {
        places.keep_apart(side);
    }
    let mut sums: Vec<SumRule> =
        sums.into_iter().map(|(form, allowed)| SumRule { form, allowed, adds: Vec::new() }).collect();
    for number in values.min()..=values.max() {
        let Trial { worked, home } = try_everywhere(problem, &owners, cells.len(), number);
        places.homes.push(home);
        for sum in &mut sums {
            let mut row = vec![Addend::default(); cells.len()];
            for &(var, factor) in &sum.form.terms {
                row[owners[var]?].own += factor * worked[var];
            }
            sum.adds.push(row);
        }
    }
    let mut recurrence = places.finish(sums)?;
    recurrence.legend = Some(Legend::ByValue { cells, least: values.min() });
    Some(recurrence)
}

struct Trial {
    /// The value of each variable.
    worked: Vec<i64>,
    /// The places that may hold the number.
    home: Mask,
}

/// With every cell holding one number, each defined variable shows what it is when its own cell does.
fn try_everywhere(problem: &Problem, owners: &[Option<usize>], cells: usize, number: i64) -> Trial {
    let mut worked = problem.least_values();
    let mut fits = vec![true; cells];
    for (var, variable) in problem.vars.iter().enumerate() {
        let Some(place) = owners[var] else { continue };
        let value = variable.definition.as_ref().map_or(number, |definition| definition.value(&worked));
        fits[place] &= variable.domain.contains(value);
        worked[var] = value.clamp(variable.domain.min(), variable.domain.max());
    }
    let mut home = Mask::new();
    for place in (0..cells).filter(|&place| fits[place]) {
        insert(&mut home, place);
    }
    Trial { worked, home }
}

impl Places {
    fn new(cells: usize) -> Self {
        Self {
            cells,
            homes: Vec::new(),
            due: Vec::new(),
            after: Vec::new(),
            before: vec![Mask::new(); cells],
            soon: vec![Mask::new(); cells],
            recent: Vec::new(),
            sums: Vec::new(),
        }
    }

    fn keep_apart(&mut self, &Side { first, second, ref gaps, most }: &Side) {
        if gaps.is_empty() {
            insert(&mut self.before[first], second);
            return;
        }
        let forbidden = gaps.complement(1, most);
        let must_be_near = !gaps.contains(most);
        let memory = if must_be_near { gaps.max() } else { forbidden.max() } as usize;
        if memory > self.after.len() {
            // Gaps that were too wide for earlier rules to need a memory of stay forbidden.
            self.after.resize(memory, self.soon.clone());
        }
        for (gap, after) in (1..).zip(&mut self.after) {
            if forbidden.contains(gap) || (must_be_near && gap > most) {
                insert(&mut after[first], second);
            }
        }
        if must_be_near {
            insert(&mut self.soon[first], second);
        }
    }

    /// Lays out the state, once all the rules and homes are known.
    fn finish(mut self, sums: Vec<SumRule>) -> Option<Recurrence> {
        let numbers = self.homes.len();
        let mut fields = Fields::default();
        let filled = fields.open_several(self.cells, 1)?;
        self.recent = fields.open_several(self.after.len(), self.cells as u64)?;

        self.due = vec![Mask::new(); numbers];
        for place in 0..self.cells {
            let last_chance = self.homes.iter().rposition(|home| holds(home, place))?;
            insert(&mut self.due[last_chance], place);
        }

        let mut ln_sums = 0.0;
        for SumRule { form, allowed, mut adds } in sums {
            let Interval { low, high } = self.bound_sum(&mut adds)?;
            ln_sums += ((high - low) as f64 / 4.0).log_e_1p();
            let field = fields.open((high - low) as u64, -low as u64)?;
            let allowed = FixedSet::new(allowed.shifted(-form.constant));
            self.sums.push(Sum { field, low, allowed, adds });
        }

        let ln_ordered_sets = self.ln_ordered_sets();
        let mut steps = Vec::new();
        for done in 1..=numbers {
            if done == numbers {
                let of_sums = self.sums.iter().map(|sum| &sum.field);
                for &field in filled.iter().chain(&self.recent).chain(of_sums) {
                    fields.close(field, Closing::AsItIs);
                }
            }
            steps.push(Step {
                frame: fields.end_step(),
                ln_states: self.ln_placings(done, ln_ordered_sets) + ln_sums,
                degree: 0,
                state_cost: A_STATE + AN_OPTION * (self.cells * (1 + self.sums.len())) as f64 / 2.0,
                edge_cost: A_MOVE * self.sums.len() as f64,
            });
        }
        Some(Recurrence::new(self, fields.words(), steps))
    }

    /// Fills in what later numbers would add, and bounds all the sum's partial totals. `None` if a place
    /// has no number.
    fn bound_sum(&self, adds: &mut [Vec<Addend>]) -> Option<Interval<i64>> {
        let mut totals = Interval::<i64>::default();
        for place in 0..self.cells {
            let mut later: Option<Interval<i64>> = None;
            for (row, home) in adds.iter_mut().zip(&self.homes).rev() {
                row[place].later = later.unwrap_or_default();
                if holds(home, place) {
                    let own = Interval::only(row[place].own);
                    later = Some(later.unwrap_or(own).hull(own));
                }
            }
            let any = later?;
            totals.low += any.low.min(0);
            totals.high += any.high.max(0);
        }
        Some(totals)
    }

    /// Bounds the filled sets and recent places that there are after so many numbers.
    fn ln_placings(&self, done: usize, ln_ordered_sets: f64) -> f64 {
        let cells = self.cells;
        let spare = self.homes.len().saturating_sub(cells);
        let filled = (cells / 2).clamp(done.saturating_sub(spare), done.min(cells));
        let ln_sets = ln_choose(cells, filled).min(ln_ordered_sets) + (spare.min(cells) as f64).log_e_1p();
        ln_sets + self.recent.len() as f64 * (filled as f64).log_e_1p()
    }

    /// Bounds the sets of places that `before` allows to be filled: a chain is filled up to some point.
    fn ln_ordered_sets(&self) -> f64 {
        struct Chain {
            last: usize,
            length: f64,
        }
        let mut chains: Vec<Chain> = Vec::new();
        for (place, before) in self.before.iter().enumerate() {
            let is_linked = |last: usize| holds(before, last) || holds(&self.before[last], place);
            match chains.iter_mut().rev().find(|chain| is_linked(chain.last)) {
                Some(chain) => *chain = Chain { last: place, length: chain.length + 1.0 },
                None => chains.push(Chain { last: place, length: 1.0 }),
            }
        }
        chains.iter().map(|chain| chain.length.log_e_1p()).sum::<f64>() - (self.cells as f64).log_e()
    }

    /// The number goes to `place`, or nowhere. `rest` bounds what the empty places will add to each sum.
    #[inline(always)]
    fn put<const W: usize>(
        &self,
        number: usize,
        place: Option<usize>,
        mut state: State<W>,
        rest: &[Interval<i64>],
    ) -> Option<State<W>> {
        let mut carried = 0;
        if let Some(place) = place {
            state[place / 64 % W] |= 1 << (place % 64);
            carried = place as u64 + 1;
        }
        // Each recent place moves one field on, and the oldest is forgotten.
        for field in &self.recent {
            let older = field.get(&state);
            field.set(&mut state, carried);
            carried = older;
        }
        if let Some(forgotten) = carried.checked_sub(1)
            && !is_filled(&self.soon[forgotten as usize], &state)
        {
            return None;
        }
        if !is_filled(&self.due[number], &state) {
            return None;
        }

        for (sum, rest) in self.sums.iter().zip(rest) {
            let add = place.map_or(Addend::default(), |place| sum.adds[number][place]);
            let total = sum.field.get(&state) as i64 + sum.low + add.own;
            let least_allowed = sum.allowed.at_least(total + rest.low - add.later.low)?;
            if least_allowed > total + rest.high - add.later.high {
                return None;
            }
            sum.field.set(&mut state, (total - sum.low) as u64);
        }
        Some(state)
    }
}

#[inline(always)]
fn is_filled<const W: usize>(places: &[u64], state: &State<W>) -> bool {
    places.iter().zip(state).all(|(places, filled)| places & !filled == 0)
}

impl Transfer for Places {
    type Scratch = Vec<Interval<i64>>;

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        number: usize,
        state: State<W>,
        rest: &mut Self::Scratch,
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let words = self.cells.div_ceil(64).min(W);
        let empty = |word: usize| !state[word] & u64::MAX >> (64 * (word + 1)).saturating_sub(self.cells);

        rest.clear();
        for sum in &self.sums {
            let mut bounds = Interval::<i64>::default();
            for word in 0..words {
                for bit in ones(empty(word)) {
                    let later = sum.adds[number][64 * word + bit].later;
                    bounds.low += later.low;
                    bounds.high += later.high;
                }
            }
            rest.push(bounds);
        }

        let mut homes: State<W> = widened(&self.homes[number]);
        for (after, field) in self.after.iter().zip(&self.recent) {
            let Some(place) = field.get(&state).checked_sub(1) else { continue };
            for (home, barred) in homes.iter_mut().zip(&after[place as usize]) {
                *home &= !barred;
            }
        }

        let mut unfilled = 0;
        for (word, home) in homes.iter().enumerate().take(words) {
            unfilled += empty(word).count_ones() as usize;
            for place in ones(home & empty(word)).map(|bit| 64 * word + bit) {
                if is_filled(&self.before[place], &state)
                    && let Some(next) = self.put(number, Some(place), state, rest)
                {
                    emit(next, Weight::of_choice(place + 1));
                }
            }
        }
        // A number may be left out while there are enough later ones for the empty places.
        if number + unfilled < self.homes.len()
            && let Some(next) = self.put(number, None, state, rest)
        {
            emit(next, Weight::ONE);
        }
    }
}
