//! Which sweeps are entered in a contest, and on which forms of its problem.

use super::counter::Sweep;
use super::transfer::Recurrence;
use super::{cells, cover, paths, places};
use crate::methods::Contest;
use crate::presolve::pairs::one_pool;
use crate::presolve::{chains, presolve};
use crate::problem::{Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::{Feature, Method};
use crate::symmetry::twins;
use loshu_model::Int;

const MOST_ROOKS: u64 = 2048;

fn enter(contest: &mut Contest, method: Method, recurrence: Option<Recurrence>, factor: &Int) {
    contest.enter(recurrence.and_then(|recurrence| Sweep::new(contest, method, recurrence, factor)));
}

pub fn enter_paths(contest: &mut Contest) {
    let Some(route) = contest.route() else { return };
    // The sweep with fewer steps to choose from goes first, since a cheap rival shortens the other's estimate.
    let mut sweeps = [paths::directly, paths::by_exclusion];
    let allowed: usize = route.successors(true).iter().map(Vec::len).sum();
    sweeps.rotate_left(usize::from(2 * allowed > route.ends.len().pow(2)));
    for sweep in sweeps {
        let mut recurrence = sweep(&route, contest.rival());
        recurrence
            .iter_mut()
            .for_each(|it| it.features.extend(route.is_numbering.then_some(Feature::Numbering)));
        enter(contest, Method::MemoByPath, recurrence, &Int::ONE);
    }
}

/// Few things are forbidden: numbers in places, or steps that lead to no cycle.
pub fn enter_rooks(contest: &mut Contest) {
    let (problem, rival) = (contest.problem, contest.rival());
    let squares = |rows: usize, columns: usize, forbidden: Vec<(usize, usize)>| {
        (rows <= columns && 2 * forbidden.len() <= rows * columns)
            .then(|| cover::avoiding(rows, columns, &forbidden, rival))?
    };
    let in_places = || {
        let is_plain =
            problem.constraints.len() == 1 && problem.vars.iter().all(|it| it.definition.is_none());
        let cells = one_pool(problem).filter(|_| is_plain)?.0;
        let all = Some(problem.union_of_domains(&cells)).filter(|all| all.size() <= MOST_ROOKS)?;
        let values: Vec<i64> = all.values().collect();
        let lacking = |(row, &cell): (usize, &Var)| {
            all.without(problem.domain(cell))
                .values()
                .map(|value| (row, values.partition_point(|&it| it < value)))
                .collect::<Vec<_>>()
        };
        squares(cells.len(), values.len(), cells.iter().enumerate().flat_map(lacking).collect())
    };
    let recurrence = in_places().or_else(|| {
        let route = contest
            .route()
            .filter(|route| !route.is_closed && route.ends.iter().all(|&ends| ends == [true; 2]))?;
        let forbidden = Some(route.successors(false)).filter(|steps| is_acyclic(steps))?;
        let steps = forbidden.iter().enumerate().flat_map(|(a, next)| next.iter().map(move |&b| (a, b)));
        squares(forbidden.len(), forbidden.len(), steps.collect())
    });
    enter(contest, Method::MemoByCover, recurrence, &Int::ONE);
}

fn is_acyclic(successors: &[Vec<usize>]) -> bool {
    let mut waiting = vec![0; successors.len()];
    successors.iter().flatten().for_each(|&next| waiting[next] += 1);
    let mut free: Vec<usize> = (0..waiting.len()).filter(|&place| waiting[place] == 0).collect();
    while let Some(place) = free.pop() {
        for &next in &successors[place] {
            waiting[next] -= 1;
            free.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.iter().all(|&earlier| earlier == 0)
}

pub fn enter_cover(contest: &mut Contest) {
    let recurrence = contest.pieces().and_then(|pieces| cover::of_pieces(&pieces, contest.rival()));
    enter(contest, Method::MemoByCover, recurrence, &Int::ONE);
}

pub fn enter_places(contest: &mut Contest) {
    let Some(whole) = places::prepare(contest.problem) else { return };
    enter(contest, Method::MemoByValue, Some(whole), &Int::ONE);
    for is_ordering in [false, true] {
        if contest.is_over() {
            return;
        }
        let broken = contest.broken(|chain, problem| match is_ordering {
            false => chain.fixing_least(problem),
            true => Some(chain.reduction(problem, usize::MAX, false)),
        });
        if !broken.factor.is_one() {
            enter(contest, Method::MemoByValue, places::prepare(&broken.problem), &broken.factor);
        }
    }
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
    for mut recurrence in
        cells::prepare(problem, hint, contest.rival(), contest.settings, contest.control.stop)
    {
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
    let fixed = contest.broken(|chain, problem| chain.fixing_least(problem));
    if !fixed.factor.is_one() || !is_large(contest.problem) {
        enter_by_cell(contest, &fixed.problem, &[], &fixed.factor, None);
    }
    if let Some((mut merged, orders)) =
        (techniques.symmetry && !contest.is_over()).then(|| twins::merged(&fixed.problem)).flatten()
    {
        presolve(&mut merged, techniques);
        enter_by_cell(contest, &merged, &[], &(orders * &fixed.factor), Some(Feature::Twins));
    }
    // Breaking symmetry puts cells in order too, as when only their sum matters.
    let ordered = contest.broken(|chain, problem| Some(chain.reduction(problem, usize::MAX, false)));
    if let Some((problem, order)) = chains::chained(&ordered.problem) {
        enter_by_cell(contest, &problem, &order, &ordered.factor, None);
    }
}
