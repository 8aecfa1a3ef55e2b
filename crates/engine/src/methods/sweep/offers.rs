//! Which sweeps are entered in a contest, and on which forms of its problem.

use super::counter::Sweep;
use super::transfer::Recurrence;
use super::{cells, cover, forests, multiset, paths, places, ranked};
use crate::methods::Contest;
use crate::presolve::presolve;
use crate::problem::{Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::{Feature, Method};
use crate::shapes::ranks::Ranks;
use crate::shapes::rooks::Rooks;
use crate::shapes::{chains, twins};
use crate::symmetry::Broken;
use loshu_model::Int;

fn enter(contest: &mut Contest, method: Method, recurrence: Option<Recurrence>, factor: &Int) {
    let sweep = recurrence.and_then(|recurrence| Sweep::new(contest, method, recurrence, factor));
    contest.enter(sweep);
}

pub fn enter_paths(contest: &mut Contest) {
    let Some(route) = contest.route() else { return };
    // The sweep with fewer steps to choose from goes first, since a cheap rival shortens the other's estimate.
    let is_dense = route.course.is_dense();
    for by_exclusion in [is_dense, !is_dense] {
        let recurrence = match by_exclusion {
            true => forests::by_exclusion(&route, contest.rival(), contest.settings.memory),
            false => paths::for_counting(&route, contest.rival()),
        };
        let Some(mut recurrence) = recurrence else { continue };
        if route.is_numbering {
            recurrence.features.push(Feature::Numbering);
        }
        enter(contest, Method::MemoByPath, Some(recurrence), &Int::ONE);
    }
}

/// Few things are forbidden: numbers in places, or steps that lead to no cycle.
pub fn enter_rooks(contest: &mut Contest) {
    let of_numbers = Rooks::of_numbers(contest.problem).filter(|rooks| rooks.left_over.is_empty());
    let rooks = of_numbers.or_else(|| Rooks::of_steps(&*contest.route()?));
    let recurrence =
        rooks.and_then(|rooks| cover::avoiding(&rooks, contest.rival(), contest.settings.memory));
    enter(contest, Method::MemoByCover, recurrence, &Int::ONE);
}

pub fn enter_cover(contest: &mut Contest) {
    let recurrence = contest.pieces().and_then(|pieces| cover::of_pieces(&pieces, contest.rival()));
    enter(contest, Method::MemoByCover, recurrence, &Int::ONE);
}

pub fn enter_places(contest: &mut Contest) {
    let Some(whole) = places::prepare(contest.problem) else { return };
    enter(contest, Method::MemoByValue, Some(whole), &Int::ONE);
    for break_symmetry in [with_least_fixed, with_cells_ordered] {
        if contest.is_over() {
            return;
        }
        let broken = break_symmetry(contest);
        if !broken.factor.is_one() {
            enter(contest, Method::MemoByValue, places::prepare(&broken.problem), &broken.factor);
        }
    }
}

pub fn enter_alike_lines(contest: &mut Contest) {
    enter(contest, Method::MemoByLine, multiset::prepare(contest.problem), &Int::ONE);
}

pub fn enter_narrow_ranks(contest: &mut Contest) {
    enter_ranks(contest, |followed| followed <= 1);
}

/// These are slow to prepare, and the same rules often go better by value.
pub fn enter_wide_ranks(contest: &mut Contest) {
    enter_ranks(contest, |followed| followed > 1);
}

fn enter_ranks(contest: &mut Contest, is_due: fn(usize) -> bool) {
    let Some(ranks) = Ranks::of(contest.problem).filter(|ranks| is_due(ranks.followed)) else { return };
    for recurrence in ranked::prepare(ranks, contest.rival(), contest.settings, contest.control.stop) {
        enter(contest, Method::MemoByRank, Some(recurrence), &Int::ONE);
    }
}

fn with_least_fixed(contest: &mut Contest) -> Broken {
    contest.broken(|chain, problem| chain.fixing_least(problem))
}

fn with_cells_ordered(contest: &mut Contest) -> Broken {
    contest.broken(|chain, problem| Some(chain.reduction(problem, usize::MAX, false)))
}

fn enter_by_cell(
    contest: &mut Contest,
    problem: &Problem,
    hint: &[Var],
    factor: &Int,
    feature: Option<Feature>,
) {
    if contest.is_over() {
        return;
    }
    let recurrences = cells::prepare(problem, hint, contest.rival(), contest.settings, contest.control.stop);
    for mut recurrence in recurrences {
        recurrence.features.extend(feature);
        enter(contest, Method::MemoByCell, Some(recurrence), factor);
    }
}

fn is_large(problem: &Problem) -> bool {
    problem.open_vars().count() > CELLS_TO_SWEEP_FIRST
}

/// A long problem that can be counted at all is most likely narrow, and the searches are slow to prepare for it.
pub fn enter_large(contest: &mut Contest) {
    if is_large(contest.problem) {
        enter_by_cell(contest, contest.problem, &[], &Int::ONE, None);
    }
}

pub fn enter_cells(contest: &mut Contest) {
    let techniques = &contest.settings.techniques;
    let fixed = with_least_fixed(contest);
    if !fixed.factor.is_one() || !is_large(contest.problem) {
        enter_by_cell(contest, &fixed.problem, &[], &fixed.factor, None);
    }
    if techniques.symmetry
        && !contest.is_over()
        && let Some((mut merged, orders)) = twins::merged(&fixed.problem)
    {
        presolve(&mut merged, techniques);
        enter_by_cell(contest, &merged, &[], &(orders * &fixed.factor), Some(Feature::Twins));
    }
    // Breaking symmetry puts cells in order too, as when only their sum matters.
    let ordered = with_cells_ordered(contest);
    if let Some((problem, order)) = chains::chained(&ordered.problem) {
        enter_by_cell(contest, &problem, &order, &ordered.factor, None);
    }
}
