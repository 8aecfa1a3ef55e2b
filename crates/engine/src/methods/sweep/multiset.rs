//! Alike lines, a row at a time. A state is how many lines there are of each kind.
//!
//! A row is a step to begin it, a step for each kind, in which k of its m lines make one choice in C(m, k) ways,
//! and a step to check its sum.

use super::fields::{Closing, Field, Fields, State};
use super::ln_choose;
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::ValueSet;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::sweep::*;
use crate::shapes::alike::{AlikeLines, Choice, MOST_TOTALS, Need, Row};
use loshu_model::Int;

/// A binomial too large for one weight is given digit by digit, and later steps shift each digit to its place.
const DIGIT_BITS: usize = 31;
const MOST_BINOMIALS: usize = 1 << 18;
const MOST_STEPS: usize = 1 << 19;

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
    totals: [i64; MOST_TOTALS],
}

struct Builder {
    multiset: Multiset,
    fields: Fields,
    steps: Vec<Step>,
    /// The field of each kind before the row in hand. It is opened when a line may first come to it.
    kinds: Vec<Option<Field>>,
    most_lines: usize,
    ln_states: f64,
}

pub fn prepare(lines: &AlikeLines) -> Option<Recurrence> {
    let most_lines = lines.rows.iter().map(|row| row.lines).max()?;
    let needs: Vec<Vec<ValueSet>> = lines.rows.iter().map(needs).collect();
    let most_sum = needs.iter().flatten().map(ValueSet::max).max().unwrap_or(0).max(0);
    let mut most_moved = 0;
    for (row, needs) in lines.rows.iter().zip(&needs) {
        for choice in row.choices.iter().flat_map(|choices| choices.iter().skip(1)) {
            most_moved = most_moved.max(most_that_choose(choice, row, needs));
        }
    }
    let binomials = binomials(most_lines, most_moved)?;
    let most_shifts = binomials[most_lines].iter().map(Vec::len).max()? - 1;

    let mut fields = Fields::default();
    let mut totals = Vec::new();
    for allowed in &lines.totals {
        totals.push(Total { field: fields.open(allowed.max().max(0) as u64, 0)?, allowed: allowed.clone() });
    }
    let multiset = Multiset {
        actions: Vec::new(),
        binomials,
        sum: fields.open(most_sum as u64, 0)?,
        need: fields.open(needs.iter().map(Vec::len).max()?.saturating_sub(1) as u64, 0)?,
        needs,
        shifts: fields.open(most_shifts as u64, 0)?,
        totals,
    };
    let mut builder =
        Builder { multiset, fields, steps: Vec::new(), kinds: Vec::new(), most_lines, ln_states: 0.0 };
    for (at, row) in lines.rows.iter().enumerate() {
        builder.add_row(at, row)?;
        if builder.steps.len() > MOST_STEPS {
            return None;
        }
    }
    Some(builder.finish())
}

fn needs(row: &Row) -> Vec<ValueSet> {
    match &row.need {
        Need::Known(need) => vec![need.clone()],
        Need::OfALine(kinds) => kinds.iter().map(|(_, need)| need.clone()).collect(),
    }
}

/// The most lines that can make a choice in one row.
fn most_that_choose(choice: &Choice, row: &Row, needs: &[ValueSet]) -> usize {
    let most_sum = needs.iter().map(ValueSet::max).max().unwrap_or(0).max(0);
    most_sum.checked_div(choice.sum).map_or(row.lines, |most| most.min(row.lines as i64) as usize)
}

fn binomials(most_lines: usize, most_chosen: usize) -> Option<Vec<Vec<Vec<u32>>>> {
    if most_lines * most_chosen > MOST_BINOMIALS {
        return None;
    }
    let mut table = Vec::new();
    for lines in 0..=most_lines {
        let mut binomial = Int::ONE;
        let mut row = Vec::new();
        for chosen in 0..=lines.min(most_chosen) {
            let mut digits = Vec::new();
            let mut rest = binomial.clone();
            while !rest.is_zero() {
                digits.push((&rest % (1i64 << DIGIT_BITS)) as u32);
                rest >>= DIGIT_BITS;
            }
            row.push(digits);
            binomial = binomial * (lines - chosen) / (chosen + 1);
        }
        table.push(row);
    }
    Some(table)
}

impl Builder {
    fn add_step(&mut self, action: Action) {
        let looks = if let Action::Move(own) = &action { own.later.len() + 2 } else { 1 };
        self.steps.push(Step {
            frame: self.fields.end_step(),
            ln_states: self.ln_states,
            degree: 0,
            state_cost: A_STATE + AN_OPTION * looks as f64,
            edge_cost: 3.0 * A_MOVE,
        });
        self.multiset.actions.push(action);
    }

    fn field(&mut self, kind: usize) -> Option<Field> {
        self.kinds.resize(self.kinds.len().max(kind + 1), None);
        if self.kinds[kind].is_none() {
            self.kinds[kind] = Some(self.fields.open(self.most_lines as u64, 0)?);
        }
        self.kinds[kind]
    }

    fn target(&mut self, choice: &Choice) -> Option<Target> {
        let field = match choice.next {
            Some(kind) => self.field(kind)?,
            None => Field::default(),
        };
        Some(Target { field, sum: choice.sum, totals: choice.totals })
    }

    fn add_row(&mut self, at: usize, row: &Row) -> Option<()> {
        // The number of lines and the sums so far each settle one of the counts.
        let free_counts = row.choices.len().saturating_sub(2);
        let most_sum = self.multiset.needs[at].iter().map(ValueSet::max).max().unwrap_or(0).max(0);
        self.ln_states = ln_choose(row.lines + free_counts, free_counts) + (most_sum as f64).log_e_1p();
        for total in &self.multiset.totals {
            self.ln_states += (total.allowed.max().max(0) as f64).log_e_1p() / 2.0;
        }

        let fields: Vec<Field> =
            (0..row.choices.len()).map(|kind| self.field(kind)).collect::<Option<_>>()?;
        self.kinds.clear();
        let mut entering = Vec::new();
        for (kind, &field) in fields.iter().enumerate() {
            let lines = row.entering.iter().filter(|&&own| own == kind).count();
            if lines > 0 {
                entering.push((field, lines as u64));
            }
            if row.choices[kind].is_empty() {
                self.fields.close(field, Closing::AtZero);
            }
        }
        let sources = match &row.need {
            Need::Known(_) => None,
            Need::OfALine(kinds) => Some(kinds.iter().map(|&(kind, _)| fields[kind]).collect()),
        };
        self.add_step(Action::Begin { entering, sources });

        let mut waiting: Vec<(Field, i64)> = Vec::new();
        for (&field, choices) in fields.iter().zip(&row.choices) {
            waiting.extend(choices.iter().map(|choice| (field, choice.sum)).max_by_key(|&(_, sum)| sum));
        }
        for choices in row.choices.iter().filter(|choices| !choices.is_empty()) {
            let (from, _) = waiting.remove(0);
            self.add_moves(at, row, from, choices, &waiting)?;
        }
        self.add_step(Action::End { row: at });
        Some(())
    }

    /// The lines that make no later choice make the first, which adds least.
    fn add_moves(
        &mut self,
        at: usize,
        row: &Row,
        from: Field,
        choices: &[Choice],
        later: &[(Field, i64)],
    ) -> Option<()> {
        for last in (choices.len().min(2) - 1..choices.len()).rev() {
            let some = if last > 0 { Some(self.target(&choices[last])?) } else { None };
            let mut later = later.to_vec();
            let rest = if last > 1 {
                later.extend(
                    choices[..last].iter().map(|choice| (from, choice.sum)).max_by_key(|&(_, sum)| sum),
                );
                Target { field: from, ..Target::default() }
            } else {
                self.fields.close(from, Closing::AsItIs);
                self.target(&choices[0])?
            };
            self.add_step(Action::Move(Move { row: at, from, some, rest, later }));

            if last > 0 {
                let most = most_that_choose(&choices[last], row, &self.multiset.needs[at]);
                let digits = self.multiset.binomials[row.lines][..=most].iter().map(Vec::len).max()?;
                for _ in 1..digits {
                    self.add_step(Action::Shift);
                }
            }
        }
        Some(())
    }

    fn finish(mut self) -> Recurrence {
        for total in &self.multiset.totals {
            self.fields.close(total.field, Closing::AsItIs);
        }
        for &field in self.kinds.iter().flatten() {
            self.fields.close(field, Closing::AtZero);
        }
        self.add_step(Action::Finish);
        Recurrence::new(self.multiset, self.fields.words(), self.steps)
    }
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
                emit(next, Weight { times: digit, ..Weight::ONE });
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
