//! Searches for disjoint sets, one for each of the [`Pieces`](crate::shapes::pieces::Pieces).

mod disjoint;

use crate::methods::Contest;
use disjoint::Disjoint;

pub fn enter(contest: &mut Contest) {
    let disjoint = contest.pieces().map(|pieces| Disjoint::new(pieces, &contest.settings.techniques));
    contest.enter(disjoint);
}
