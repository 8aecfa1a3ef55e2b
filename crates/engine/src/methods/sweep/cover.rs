//! Choices of options that share no item, remembered by the items that are covered.
//!
//! Each step settles one item: it is covered already, or by one of the options that have no earlier
//! item, or it stays uncovered if it may. Rooks on forbidden squares are such options too.

use super::fields::{Closing, Field, Fields, State, widened};
use super::order::{Border, Link};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::frontier::ranks;
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::shapes::pieces::{Kind, Pieces};
use crate::shapes::rooks::Rooks;
use loshu_model::Int;
use std::f64::consts::LN_2;

/// A *need* is an item, or after those a kind.
#[derive(Default)]
struct Options {
    /// For each item, whether it must be covered.
    required: Vec<bool>,
    /// How many options of each kind are chosen.
    quotas: Vec<u64>,
    options: Vec<Choice>,
}

struct Choice {
    items: Vec<usize>,
    kind: Option<usize>,
    weight: Weight,
}

struct Schedule<'a> {
    /// The options that each turn may choose.
    by_turn: Vec<Vec<&'a Choice>>,
    /// For each need, the last turn that has an option for it.
    last_turn: Vec<Option<usize>>,
}

/// An item's bit is set while it is uncovered.
#[derive(Debug)]
struct Cover {
    turns: Vec<Turn>,
}

#[derive(Debug)]
struct Turn {
    item: Field,
    may_pass: bool,
    options: Vec<Move>,
}

/// An option, as it changes a state.
#[derive(Debug)]
struct Move {
    /// As a mask.
    items: Vec<u64>,
    /// What is left of its kind's quota.
    quota: Option<Field>,
    weight: Weight,
}

/// The ways to give each part one of its sets of numbers.
pub fn of_pieces(pieces: &Pieces, rival: Cost) -> Option<Recurrence> {
    let mut all = Options { required: vec![pieces.is_used_up; pieces.numbers], ..Options::default() };
    for Kind { sets, quota } in &pieces.kinds {
        let mut item = None;
        let mut kind = None;
        if *quota == 1 {
            // A kind that is chosen once is just one more item.
            item = Some(all.required.len());
            all.required.push(true);
        } else {
            kind = Some(all.quotas.len());
            all.quotas.push(*quota as u64);
        }
        for (set, ways) in sets {
            let times = u32::try_from(*ways).ok()?;
            let items = set.iter().map(|&number| usize::from(number)).chain(item).collect();
            all.options.push(Choice { items, kind, weight: Weight { times, label: 0 } });
        }
    }
    let mut recurrence = all.sweep(rival)?;
    recurrence.worth = vec![pieces.factor.clone()];
    recurrence.features.extend(pieces.reading);
    Some(recurrence)
}

/// The ways to give each row a column of its own, but on no forbidden square. By inclusion and exclusion,
/// k rooks on those squares count (−1)^k times the ways to place the others anywhere.
pub fn avoiding(rooks: &Rooks, rival: Cost, memory: usize) -> Option<Recurrence> {
    let &Rooks { rows, columns, ref forbidden, ref left_over } = rooks;
    if !left_over.is_empty() || !super::factorials_fit(rows, memory) {
        return None;
    }
    let rook = |&(row, column): &(usize, usize)| Choice {
        items: vec![row, rows + column],
        kind: None,
        weight: Weight { times: 1, label: 1 },
    };
    let options = forbidden.iter().map(rook).collect();
    let mut recurrence =
        Options { required: vec![false; rows + columns], quotas: Vec::new(), options }.sweep(rival)?;
    for (at, step) in recurrence.steps.iter_mut().enumerate() {
        step.degree = rows.min(at + 1);
    }
    let mut ways = Int::ONE;
    recurrence.worth = vec![Int::ZERO; rows + 1];
    for (rooks, worth) in recurrence.worth.iter_mut().enumerate().rev() {
        *worth = if rooks % 2 == 0 { ways.clone() } else { -&ways };
        ways *= columns + 1 - rooks;
    }
    recurrence.features.push(Feature::Exclusion);
    Some(recurrence)
}

impl Options {
    fn order(&self, rival: Cost) -> Vec<usize> {
        let mut near = vec![Vec::new(); self.required.len()];
        let mut options_of = vec![0; self.required.len()];
        for option in &self.options {
            for &item in &option.items {
                options_of[item] += 1;
                near[item].extend(&option.items);
                if near[item].len() > 4 * self.required.len() {
                    near[item].sort_unstable();
                    near[item].dedup();
                }
            }
        }
        let link = |(item, mut openers): (usize, Vec<usize>)| {
            openers.sort_unstable();
            openers.dedup();
            Link { openers, closers: vec![item], each: LN_2 / 2.0, most: LN_2 }
        };
        // An item with one option is settled in the step that first touches it.
        let remembered = near.into_iter().enumerate().filter(|&(item, _)| options_of[item] > 1);
        let items = self.required.len();
        Border::new(items, remembered.map(link).collect()).best_order((0..items).collect(), rival)
    }

    fn needs_of(&self, option: &Choice) -> impl Iterator<Item = usize> {
        let kind = option.kind.map(|kind| self.required.len() + kind);
        option.items.iter().copied().chain(kind)
    }

    fn is_required(&self, need: usize) -> bool {
        self.required.get(need).copied().unwrap_or(true)
    }

    fn copies(&self, need: usize) -> u64 {
        need.checked_sub(self.required.len()).map_or(1, |kind| self.quotas[kind])
    }

    /// Gives each option to the turn of its first item. `None` if something that is required has no option.
    fn schedule(&self, order: &[usize]) -> Option<Schedule<'_>> {
        let rank = ranks(order);
        let mut by_turn = vec![Vec::new(); self.required.len()];
        let mut last_turn = vec![None; self.required.len() + self.quotas.len()];
        for option in &self.options {
            let turn = option.items.iter().map(|&item| rank[item]).min()?;
            by_turn[turn].push(option);
            for need in self.needs_of(option) {
                last_turn[need] = last_turn[need].max(Some(turn));
            }
        }
        if (0..last_turn.len()).any(|need| last_turn[need].is_none() && self.is_required(need)) {
            return None;
        }
        Some(Schedule { by_turn, last_turn })
    }

    /// `None` if a state would be too wide, or there is plainly no way.
    fn sweep(&self, rival: Cost) -> Option<Recurrence> {
        let order = self.order(rival);
        let Schedule { by_turn, last_turn } = self.schedule(&order)?;

        let mut fields = Fields::default();
        let mut field_of = vec![None; last_turn.len()];
        let mut ln_states = 0.0;
        let mut turns = Vec::new();
        let mut steps = Vec::new();
        for (turn, options) in by_turn.iter().enumerate().filter(|(_, options)| !options.is_empty()) {
            let mut touched: Vec<usize> = options.iter().flat_map(|option| self.needs_of(option)).collect();
            touched.sort_unstable();
            touched.dedup();
            for need in touched {
                let copies = self.copies(need);
                if field_of[need].is_none() {
                    field_of[need] = Some(fields.open(copies, copies)?);
                    ln_states += (copies as f64).log_e_1p();
                }
                if last_turn[need] == Some(turn) {
                    let closing = if self.is_required(need) { Closing::AtZero } else { Closing::AsItIs };
                    fields.close(field_of[need]?, closing);
                    ln_states -= (copies as f64).log_e_1p();
                }
            }

            turns.push(Turn {
                item: field_of[order[turn]]?,
                may_pass: !self.required[order[turn]],
                options: options.iter().map(|option| self.move_of(option, &field_of)).collect(),
            });
            let state_cost = A_STATE + AN_OPTION * options.len() as f64;
            steps.push(Step { frame: fields.end_step(), ln_states, degree: 0, state_cost, edge_cost: 0.0 });
        }
        Some(Recurrence::new(Cover { turns }, fields.words(), steps))
    }

    /// `field_of` has a field for each of the option's needs.
    fn move_of(&self, option: &Choice, field_of: &[Option<Field>]) -> Move {
        let mut items = Vec::new();
        for field in option.items.iter().filter_map(|&item| field_of[item]) {
            field.mark(&mut items, 1);
        }
        let quota = option.kind.and_then(|kind| field_of[self.required.len() + kind]);
        Move { items, quota, weight: option.weight }
    }
}

impl Transfer for Cover {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        _: &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let turn = &self.turns[step];
        let is_covered = turn.item.get(&state) == 0;
        if is_covered || turn.may_pass {
            emit(state, Weight::ONE);
        }
        if is_covered {
            return;
        }
        for Move { items, quota, weight } in &turn.options {
            if items.iter().zip(&state).any(|(items, uncovered)| items & !uncovered != 0) {
                continue;
            }
            let mut next: State<W> = widened(items);
            for (items, uncovered) in next.iter_mut().zip(&state) {
                *items ^= uncovered;
            }
            let is_within_quota = match quota {
                Some(quota) => quota.take(&mut next),
                None => true,
            };
            if is_within_quota {
                emit(next, *weight);
            }
        }
    }
}
