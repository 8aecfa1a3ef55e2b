//! Which sweeps are entered in a contest, and on which forms of its problem.

use super::counter::Sweep;
use super::transfer::Recurrence;
use super::{cells, cover, paths, places};
use crate::methods::Contest;
use crate::presolve::pairs::one_pool;
use crate::presolve::viewpoint::Route;
use crate::presolve::{chains, presolve};
use crate::problem::{Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::run::{Feature, Method};
use crate::symmetry::{Broken, twins};
use loshu_model::Int;

const MOST_ROOKS: u64 = 2048;

fn enter(contest: &mut Contest, method: Method, recurrence: Option<Recurrence>, factor: &Int) {
    let sweep = recurrence.and_then(|recurrence| Sweep::new(contest, method, recurrence, factor));
    contest.enter(sweep);
}

pub fn enter_paths(contest: &mut Contest) {
    let Some(route) = contest.route() else { return };
    // The sweep with fewer steps to choose from goes first, since a cheap rival shortens the other's estimate.
    let mut sweeps = [paths::directly, paths::by_exclusion];
    let allowed: usize = route.successors(true).iter().map(Vec::len).sum();
    let is_dense = 2 * allowed > route.ends.len().pow(2);
    if is_dense {
        sweeps.reverse();
    }
    for sweep in sweeps {
        let Some(mut recurrence) = sweep(&route, contest.rival()) else { continue };
        if route.is_numbering {
            recurrence.features.push(Feature::Numbering);
        }
        enter(contest, Method::MemoByPath, Some(recurrence), &Int::ONE);
    }
}

/// Few things are forbidden: numbers in places, or steps that lead to no cycle.
pub fn enter_rooks(contest: &mut Contest) {
    let rival = contest.rival();
    let recurrence =
        rooks_for_numbers(contest.problem, rival).or_else(|| rooks_for_steps(&*contest.route()?, rival));
    enter(contest, Method::MemoByCover, recurrence, &Int::ONE);
}

/// A row for each cell, and a column for each number, if the pool and the domains are the only rules.
fn rooks_for_numbers(problem: &Problem, rival: Cost) -> Option<Recurrence> {
    if problem.constraints.len() != 1 || problem.vars.iter().any(|variable| variable.definition.is_some()) {
        return None;
    }
    let (cells, _) = one_pool(problem)?;
    let all = problem.union_of_domains(&cells);
    if all.size() > MOST_ROOKS {
        return None;
    }
    let values: Vec<i64> = all.values().collect();
    let mut forbidden = Vec::new();
    for (row, &cell) in cells.iter().enumerate() {
        for value in all.without(problem.domain(cell)).values() {
            forbidden.push((row, values.partition_point(|&other| other < value)));
        }
    }
    rooks(cells.len(), values.len(), &forbidden, rival)
}

/// A row for each place that a step leaves, and a column for each that it reaches.
fn rooks_for_steps(route: &Route, rival: Cost) -> Option<Recurrence> {
    let may_end_anywhere = !route.is_closed && route.ends.iter().all(|&ends| ends == [true; 2]);
    if !may_end_anywhere {
        return None;
    }
    let successors = route.successors(false);
    if !is_acyclic(&successors) {
        return None;
    }
    let mut forbidden = Vec::new();
    for (from, next) in successors.iter().enumerate() {
        forbidden.extend(next.iter().map(|&to| (from, to)));
    }
    rooks(successors.len(), successors.len(), &forbidden, rival)
}

fn rooks(rows: usize, columns: usize, forbidden: &[(usize, usize)], rival: Cost) -> Option<Recurrence> {
    if rows > columns || 2 * forbidden.len() > rows * columns {
        return None;
    }
    cover::avoiding(rows, columns, forbidden, rival)
}

/// Takes away the places that nothing leads to, for as long as there are any.
fn is_acyclic(successors: &[Vec<usize>]) -> bool {
    let mut steps_into = vec![0; successors.len()];
    for &next in successors.iter().flatten() {
        steps_into[next] += 1;
    }
    let mut free: Vec<usize> = (0..successors.len()).filter(|&place| steps_into[place] == 0).collect();
    while let Some(place) = free.pop() {
        for &next in &successors[place] {
            steps_into[next] -= 1;
            if steps_into[next] == 0 {
                free.push(next);
            }
        }
    }
    steps_into.iter().all(|&steps| steps == 0)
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
