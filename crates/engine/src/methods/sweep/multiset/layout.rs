//! The fields and steps for some alike lines.

use super::trail::{self, Division};
use super::{Action, DIGIT_BITS, MOST_DIGITS, Move, Multiset, Target, Total};
use crate::methods::sweep::fields::{Closing, Field, Fields};
use crate::methods::sweep::legend::{Legend, Trail};
use crate::methods::sweep::ln_choose;
use crate::methods::sweep::transfer::{Recurrence, Step};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, ValueSet};
use crate::run::cost::sweep::*;
use crate::shapes::alike::{AlikeLines, Choice, Need, Row};
use loshu_model::Int;

/// At most its square root of lines then move at once, which a label has room for.
const MOST_BINOMIALS: usize = 1 << 18;
const MOST_STEPS: usize = 1 << 19;

struct Builder {
    multiset: Multiset,
    fields: Fields,
    steps: Vec<Step>,
    divisions: Vec<Vec<Division>>,
    /// The field of each kind before the row in hand. It is opened when a line may first come to it.
    kinds: Vec<Option<Field>>,
    most_lines: usize,
    ln_states: f64,
}

pub fn prepare(problem: &Problem) -> Option<Recurrence> {
    let lines = AlikeLines::of(problem)?;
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
    if most_shifts >= MOST_DIGITS {
        return None;
    }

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
    let mut builder = Builder {
        multiset,
        fields,
        steps: Vec::new(),
        divisions: Vec::new(),
        kinds: Vec::new(),
        most_lines,
        ln_states: 0.0,
    };
    for (at, row) in lines.rows.iter().enumerate() {
        builder.add_row(at, row)?;
        if builder.steps.len() > MOST_STEPS {
            return None;
        }
    }
    Some(builder.finish(lines))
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
        self.divisions.push(Vec::new());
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
        for kind in (0..row.choices.len()).filter(|&kind| !row.choices[kind].is_empty()) {
            let (from, _) = waiting.remove(0);
            self.add_moves(at, row, kind, from, &waiting)?;
        }
        self.add_step(Action::End { row: at });
        Some(())
    }

    /// The lines that make no later choice make the first, which adds least.
    fn add_moves(
        &mut self,
        at: usize,
        row: &Row,
        kind: usize,
        from: Field,
        later: &[(Field, i64)],
    ) -> Option<()> {
        let choices = &row.choices[kind];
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
                self.divisions[at].push(Division { step: self.steps.len() - 1, kind, choice: last });
                let most = most_that_choose(&choices[last], row, &self.multiset.needs[at]);
                let digits = self.multiset.binomials[row.lines][..=most].iter().map(Vec::len).max()?;
                for _ in 1..digits {
                    self.add_step(Action::Shift);
                }
            }
        }
        Some(())
    }

    fn finish(mut self, lines: AlikeLines) -> Recurrence {
        for total in &self.multiset.totals {
            self.fields.close(total.field, Closing::AsItIs);
        }
        for &field in self.kinds.iter().flatten() {
            self.fields.close(field, Closing::AtZero);
        }
        self.add_step(Action::Finish);
        let Self { multiset, fields, steps, divisions, .. } = self;
        let mut recurrence = Recurrence::new(multiset, fields.words(), steps);
        let decode =
            move |trail: &Trail, values: &mut [i64]| trail::decode(&lines, &divisions, trail, values);
        recurrence.legend = Some(Legend::ByTrail(Box::new(decode)));
        recurrence
    }
}
