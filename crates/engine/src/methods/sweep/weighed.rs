//! A rule on a sum over the whole board, taken out of the state. Its totals become the powers of a polynomial,
//! so that a state is met once and not once for each total.

use super::cells;
use super::counter::Sweep;
use super::evaluation::with_value_in;
use super::statistic::{Statistic, is_local};
use crate::methods::Contest;
use crate::problem::{Constraint, Problem};
use crate::run::Method;
use loshu_model::Int;
use std::sync::Arc;

pub fn enter_weighed(contest: &mut Contest) {
    let Some(widest) = widest_sum(contest.problem) else { return };
    let mut rest = contest.problem.clone();
    let Constraint::Linear { form, allowed } = rest.constraints.remove(widest) else { return };
    // The polynomial ends at the last total that is allowed, so it starts from the nearer end.
    let (low, high) = rest.bounds(&form);
    let is_nearer_low = allowed.max().min(high) - low <= high - allowed.min().max(low);
    let (form, allowed) = if is_nearer_low { (form, allowed) } else { (form.negated(), allowed.negated()) };

    for plain in cells::prepare(&rest, &[], contest.rival(), contest.settings, contest.control.stop) {
        let Some(legend) = &plain.legend else { continue };
        let Some(statistic) = Statistic::new(&rest, &form, legend, plain.steps.len()) else { continue };
        let Some(recurrence) = with_value_in(&plain, &Arc::new(statistic), &allowed) else { continue };
        let sweep = Sweep::new(contest, Method::MemoByCell, recurrence, &Int::ONE);
        contest.enter(sweep);
    }
}

/// The number of a rule on a sum of most of the cells, each term of which reads one.
fn widest_sum(problem: &Problem) -> Option<usize> {
    let sums = problem.constraints.iter().enumerate().filter_map(|(at, constraint)| match constraint {
        Constraint::Linear { form, .. } => Some((at, form)),
        _ => None,
    });
    let (at, form) = sums.max_by_key(|(_, form)| form.terms.len())?;
    let is_wide = form.terms.len() > 2.max(problem.open_vars().count() / 2);
    if is_wide && is_local(problem, form) { Some(at) } else { None }
}
