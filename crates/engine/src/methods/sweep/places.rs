//! Number by number: where does the least go, then the next?
//!
//! This suits different numbers under sums, and under rules on two cells that care only which is the
//! greater and whether they are close. A state is the cells that are filled, where the last few numbers
//! went, and the sums so far.

use super::fields::{Field, Fields, State, widened};
use super::ln_choose;
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::presolve::pairs::one_pool;
use crate::problem::bits::ones;
use crate::problem::repeatable::Repeatable;
use crate::problem::{Constraint, FixedSet, Problem, ValueSet, Var};
use crate::run::cost::sweep::*;

/// Of numbers times cells, and times sums too.
const LARGEST_TABLE: usize = 1 << 22;
const LONGEST_MEMORY: usize = 4;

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
    /// By number and place: what it adds there, and the least and most that any later number would.
    adds: Vec<Vec<(i64, i64, i64)>>,
}

fn insert(mask: &mut Mask, place: usize) {
    mask.resize(mask.len().max(place / 64 + 1), 0);
    mask[place / 64] |= 1 << (place % 64);
}

fn holds(mask: &[u64], place: usize) -> bool {
    mask.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
}

pub fn prepare(problem: &Problem) -> Option<Recurrence> {
    let (cells, pool) = one_pool(problem)?;
    let values = problem.union_of_domains(&cells);
    let numbers = usize::try_from(values.max() - values.min() + 1).ok()?;
    (numbers.checked_mul(cells.len())? <= LARGEST_TABLE).then_some(())?;
    let owners = owners(problem, &cells)?;
    let none = vec![Mask::new(); cells.len()];
    let mut places = Places {
        cells: cells.len(),
        homes: Vec::new(),
        due: Vec::new(),
        after: Vec::new(),
        before: none.clone(),
        soon: none,
        recent: Vec::new(),
        sums: Vec::new(),
    };
    let mut sums = Vec::new();
    for constraint in problem.constraints.iter().filter(|&constraint| constraint != pool) {
        let Constraint::Linear { form, allowed } = constraint else { return None };
        let place = |var: Var| cells.binary_search(&var).ok();
        let pair = match (&form.terms[..], form.constant) {
            (&[(x, 1), (y, -1)], 0) => place(x).zip(place(y)),
            _ => None,
        };
        if pair.is_none_or(|(a, b)| !places.keep_apart(a, b, allowed, problem.bounds(form))) {
            sums.push((form, allowed));
        }
    }
    (numbers * cells.len() * sums.len() <= LARGEST_TABLE).then_some(())?;
    // With every cell holding one number, each defined variable shows what it is when its own cell does.
    let mut adds = vec![Vec::new(); sums.len()];
    for number in values.min()..=values.max() {
        let (mut worked, mut fits) = (problem.least_values(), vec![true; cells.len()]);
        for (var, variable) in problem.vars.iter().enumerate() {
            let Some(place) = owners[var] else { continue };
            let value = variable.definition.as_ref().map_or(number, |definition| definition.value(&worked));
            fits[place] &= variable.domain.contains(value);
            worked[var] = value.clamp(variable.domain.min(), variable.domain.max());
        }
        let mut home = Mask::new();
        (0..cells.len()).filter(|&place| fits[place]).for_each(|place| insert(&mut home, place));
        places.homes.push(home);
        for ((form, _), adds) in sums.iter().zip(&mut adds) {
            let mut row = vec![(0, 0, 0); cells.len()];
            for &(var, factor) in &form.terms {
                row[owners[var]?].0 += factor * worked[var];
            }
            adds.push(row);
        }
    }
    places.finish(sums.iter().map(|(form, allowed)| allowed.shifted(-form.constant)).zip(adds))
}

/// For each variable, the place of the one cell that it depends on. `None` if any depends on two.
fn owners(problem: &Problem, cells: &[Var]) -> Option<Vec<Option<usize>>> {
    let mut owners: Vec<Option<usize>> = Vec::new();
    for (var, variable) in problem.vars.iter().enumerate() {
        let Some(definition) = &variable.definition else {
            owners.push(cells.binary_search(&var).ok());
            continue;
        };
        let operands = definition.vars();
        let owner = owners[*operands.first()?]?;
        operands.iter().all(|&operand| owners[operand] == Some(owner)).then_some(())?;
        owners.push(Some(owner));
    }
    Some(owners)
}

impl Places {
    /// Takes a rule on the number at `a` less the one at `b`, if it treats all large gaps alike.
    fn keep_apart(&mut self, a: usize, b: usize, allowed: &ValueSet, (low, high): (i64, i64)) -> bool {
        let sides =
            [(b, a, allowed.between(1, high), high), (a, b, allowed.negated().between(1, -low), -low)];
        let far = LONGEST_MEMORY as i64 + 1;
        if !sides.iter().all(|(.., gaps, most)| gaps.max() < far || gaps.covers(far, *most)) {
            return false;
        }
        for (first, second, gaps, most) in sides {
            if gaps.is_empty() {
                insert(&mut self.before[first], second);
                continue;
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
        true
    }

    fn finish(
        mut self,
        sums: impl Iterator<Item = (ValueSet, Vec<Vec<(i64, i64, i64)>>)>,
    ) -> Option<Recurrence> {
        let (numbers, cells, mut fields) = (self.homes.len(), self.cells, Fields::default());
        let mut all: Vec<Field> = (0..cells).map(|_| fields.open(1, 0)).collect::<Option<_>>()?;
        self.recent = self.after.iter().map(|_| fields.open(cells as u64, 0)).collect::<Option<_>>()?;
        self.due = vec![Mask::new(); numbers];
        for place in 0..cells {
            insert(&mut self.due[self.homes.iter().rposition(|home| holds(home, place))?], place);
        }
        let mut ln_sums = 0.0;
        for (allowed, mut adds) in sums {
            let (mut low, mut high) = (0, 0);
            for place in 0..cells {
                let mut later = None;
                for (row, home) in adds.iter_mut().zip(&self.homes).rev() {
                    let add = row[place].0;
                    (row[place].1, row[place].2) = later.unwrap_or_default();
                    if holds(home, place) {
                        later =
                            Some(later.map_or((add, add), |(least, most): (i64, i64)| {
                                (least.min(add), most.max(add))
                            }));
                    }
                }
                (low, high) = (low + later?.0.min(0), high + later?.1.max(0));
            }
            ln_sums += ((high - low) as f64 / 4.0).log_e_1p();
            let field = fields.open((high - low) as u64, -low as u64)?;
            self.sums.push(Sum { field, low, allowed: FixedSet::new(allowed), adds });
        }
        all.extend(self.recent.iter().chain(self.sums.iter().map(|sum| &sum.field)));
        let (ln_ordered, spare) = (self.ln_ordered_sets(), numbers.saturating_sub(cells));
        let step = |done: usize| {
            if done == numbers {
                all.iter().for_each(|&field| fields.close(field, false));
            }
            let filled = (cells / 2).clamp(done.saturating_sub(spare), done.min(cells));
            let ln_sets = ln_choose(cells, filled).min(ln_ordered) + (spare.min(cells) as f64).log_e_1p();
            Step {
                frame: fields.end_step(),
                ln_states: ln_sets + self.recent.len() as f64 * (filled as f64).log_e_1p() + ln_sums,
                degree: 0,
                state_cost: A_STATE + AN_OPTION * (cells * (1 + self.sums.len())) as f64 / 2.0,
                edge_cost: A_MOVE * self.sums.len() as f64,
            }
        };
        let steps = (1..=numbers).map(step).collect();
        Some(Recurrence::new(self, fields.words(), steps))
    }

    /// Bounds the sets of places that `before` allows to be filled: a chain is filled up to some point.
    fn ln_ordered_sets(&self) -> f64 {
        let mut chains: Vec<(usize, f64)> = Vec::new();
        for (place, before) in self.before.iter().enumerate() {
            let linked = |last: usize| holds(before, last) || holds(&self.before[last], place);
            match chains.iter_mut().rev().find(|(last, _)| linked(*last)) {
                Some(chain) => *chain = (place, chain.1 + 1.0),
                None => chains.push((place, 1.0)),
            }
        }
        chains.iter().map(|(_, length)| length.log_e_1p()).sum::<f64>() - (self.cells as f64).log_e()
    }

    /// The number goes to `place`, or nowhere. `rest` bounds what the empty places will add to each sum.
    #[inline(always)]
    fn put<const W: usize>(
        &self,
        number: usize,
        place: Option<usize>,
        mut state: State<W>,
        rest: &[(i64, i64)],
    ) -> Option<State<W>> {
        let mut latest = 0;
        if let Some(place) = place {
            state[place / 64 % W] |= 1 << (place % 64);
            latest = place as u64 + 1;
        }
        for field in &self.recent {
            let older = field.get(&state);
            field.set(&mut state, std::mem::replace(&mut latest, older));
        }
        let forgotten = latest.checked_sub(1).map_or(&[][..], |place| &self.soon[place as usize]);
        (is_filled(forgotten, &state) && is_filled(&self.due[number], &state)).then_some(())?;
        for (sum, &(least, most)) in self.sums.iter().zip(rest) {
            let (add, own_least, own_most) = place.map_or((0, 0, 0), |place| sum.adds[number][place]);
            let total = sum.field.get(&state) as i64 + sum.low + add;
            (sum.allowed.at_least(total + least - own_least)? <= total + most - own_most).then_some(())?;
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
    type Scratch = Vec<(i64, i64)>;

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
        rest.extend(self.sums.iter().map(|sum| {
            let adds = (0..words)
                .flat_map(|word| ones(empty(word)).map(move |bit| sum.adds[number][64 * word + bit]));
            adds.fold((0, 0), |(least, most), add| (least + add.1, most + add.2))
        }));
        let mut homes: State<W> = widened(&self.homes[number]);
        for (after, field) in self.after.iter().zip(&self.recent) {
            if let Some(place) = field.get(&state).checked_sub(1) {
                homes.iter_mut().zip(&after[place as usize]).for_each(|(home, barred)| *home &= !barred);
            }
        }
        let mut unfilled = 0;
        for (word, home) in homes.iter().enumerate().take(words) {
            unfilled += empty(word).count_ones() as usize;
            for place in ones(home & empty(word)).map(|bit| 64 * word + bit) {
                if is_filled(&self.before[place], &state)
                    && let Some(next) = self.put(number, Some(place), state, rest)
                {
                    emit(next, Weight::ONE);
                }
            }
        }
        if number + unfilled < self.homes.len()
            && let Some(next) = self.put(number, None, state, rest)
        {
            emit(next, Weight::ONE);
        }
    }
}
