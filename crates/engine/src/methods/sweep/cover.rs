//! Choices of options that share no item, remembered by the items that are covered.
//!
//! Each step settles one item: it is covered already, or by one of the options that have no earlier
//! item, or it stays uncovered if it may. Rooks on forbidden squares are such options too.

use super::fields::{Field, Fields, State, widened};
use super::order::{Border, Link};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::methods::pieces::{Kind, Pieces};
use crate::problem::frontier::ranks;
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use loshu_model::Int;
use std::f64::consts::LN_2;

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

/// An item's bit is set while it is uncovered.
#[derive(Debug)]
struct Cover(Vec<Turn>);

#[derive(Debug)]
struct Turn {
    item: Field,
    may_pass: bool,
    /// Each option's items as a mask, its kind's quota, and its weight.
    options: Vec<(Vec<u64>, Option<Field>, Weight)>,
}

/// The ways to give each part one of its sets of numbers.
pub fn of_pieces(pieces: &Pieces, rival: Cost) -> Option<Recurrence> {
    let mut all = Options { required: vec![pieces.is_used_up; pieces.numbers], ..Options::default() };
    for Kind { sets, quota } in &pieces.kinds {
        // A kind that is chosen once is just one more item.
        let (item, kind) =
            if *quota == 1 { (Some(all.required.len()), None) } else { (None, Some(all.quotas.len())) };
        all.required.extend(item.map(|_| true));
        all.quotas.extend(kind.map(|_| *quota as u64));
        for (set, ways) in sets {
            let times = u32::try_from(*ways).ok().filter(|&times| times <= Weight::MOST_TIMES)?;
            let items = set.iter().map(|&number| usize::from(number)).chain(item).collect();
            all.options.push(Choice { items, kind, weight: Weight { times, degree: 0 } });
        }
    }
    let mut recurrence = all.sweep(rival)?;
    recurrence.worth = vec![pieces.factor.clone()];
    recurrence.features.extend(pieces.reading);
    Some(recurrence)
}

/// The ways to give each row a column of its own, but on no forbidden square. By inclusion and exclusion,
/// k rooks on those squares count (−1)^k times the ways to place the others anywhere.
pub fn avoiding(
    rows: usize,
    columns: usize,
    forbidden: &[(usize, usize)],
    rival: Cost,
) -> Option<Recurrence> {
    let rook = |&(row, column): &(usize, usize)| Choice {
        items: vec![row, rows + column],
        kind: None,
        weight: Weight { times: 1, degree: 1 },
    };
    let options = forbidden.iter().map(rook).collect();
    let mut recurrence =
        Options { required: vec![false; rows + columns], quotas: Vec::new(), options }.sweep(rival)?;
    recurrence.steps.iter_mut().enumerate().for_each(|(at, step)| step.degree = rows.min(at + 1));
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
        for option in &self.options {
            for &item in &option.items {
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
        Border::new(near.len(), near.into_iter().enumerate().map(link).collect())
            .best_order((0..self.required.len()).collect(), rival)
    }

    /// `None` too if something that is required has no option.
    fn sweep(&self, rival: Cost) -> Option<Recurrence> {
        let (order, items) = (self.order(rival), self.required.len());
        let rank = ranks(&order);
        let mut by_turn: Vec<Vec<&Choice>> = vec![Vec::new(); items];
        // Kinds come after the items here.
        let needs = |option: &Choice| {
            option.items.iter().copied().chain(option.kind.map(|kind| items + kind)).collect::<Vec<_>>()
        };
        let mut last_turn = vec![None; items + self.quotas.len()];
        for option in &self.options {
            let turn = option.items.iter().map(|&item| rank[item]).min()?;
            by_turn[turn].push(option);
            needs(option).into_iter().for_each(|need| last_turn[need] = last_turn[need].max(Some(turn)));
        }
        let is_required = |need: usize| self.required.get(need) != Some(&false);
        (0..last_turn.len()).all(|need| last_turn[need].is_some() || !is_required(need)).then_some(())?;
        let copies = |need: usize| need.checked_sub(items).map_or(1, |kind| self.quotas[kind]);
        let (mut fields, mut open) = (Fields::default(), vec![None::<Field>; last_turn.len()]);
        let (mut turns, mut steps, mut ln_states) = (Vec::new(), Vec::new(), 0.0);
        for (turn, options) in by_turn.iter().enumerate().filter(|(_, options)| !options.is_empty()) {
            let mut touched: Vec<usize> = options.iter().flat_map(|option| needs(option)).collect();
            touched.sort_unstable();
            touched.dedup();
            for &need in &touched {
                if open[need].is_none() {
                    open[need] = Some(fields.open(copies(need), copies(need))?);
                    ln_states += (copies(need) as f64).log_e_1p();
                }
                if last_turn[need] == Some(turn) {
                    fields.close(open[need]?, is_required(need));
                    ln_states -= (copies(need) as f64).log_e_1p();
                }
            }
            let option = |option: &&Choice| {
                let mut mask = Vec::new();
                option.items.iter().flat_map(|&item| open[item]).for_each(|field| field.mark(&mut mask, 1));
                (mask, option.kind.and_then(|kind| open[items + kind]), option.weight)
            };
            let (item, may_pass) = (open[order[turn]]?, !self.required[order[turn]]);
            turns.push(Turn { item, may_pass, options: options.iter().map(option).collect() });
            let state_cost = A_STATE + AN_OPTION * options.len() as f64;
            steps.push(Step { frame: fields.end_step(), ln_states, degree: 0, state_cost, edge_cost: 0.0 });
        }
        Some(Recurrence::new(Cover(turns), fields.words(), steps))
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
        let turn = &self.0[step];
        let is_covered = turn.item.get(&state) == 0;
        if is_covered || turn.may_pass {
            emit(state, Weight::ONE);
        }
        for (items, quota, weight) in if is_covered { &[][..] } else { &turn.options } {
            if items.iter().zip(&state).all(|(items, uncovered)| items & !uncovered == 0) {
                let mut next: State<W> = widened(items);
                next.iter_mut().zip(&state).for_each(|(items, uncovered)| *items ^= uncovered);
                if quota.is_none_or(|quota| quota.take(&mut next)) {
                    emit(next, *weight);
                }
            }
        }
    }
}
