//! The best solution where the objective is a list, whose items are made best one after another.

use super::Finder;
use super::best::Request;
use crate::Best;
use loshu_model::{Comparison, Expr, Goal, Model, Objective};

pub fn optimise(goal: Goal, request: Request) -> Best {
    let Request { model, extra, settings, control, watcher } = request;
    let plain = Model { objective: None, turns: Vec::new(), ..model.clone() };

    // The objective is undefined wherever one of its items is, and only a defined value equals itself.
    let mut tied = plain.clone();
    for &value in &model.turns {
        tied.require(Expr::Compare(Comparison::Equal, value, value));
    }
    let mut best = Best { solution: None, proved: true, stats: Default::default() };
    for &value in &model.turns {
        let mut turn = Model { objective: Some(Objective { goal, value }), ..tied.clone() };
        if let Some(record) = best.solution.as_ref().and_then(|filling| model.exprs.value(value, filling)) {
            let record = turn.exprs.add(Expr::Constant(record));
            turn.require(match goal {
                Goal::Maximize => Expr::Compare(Comparison::Less, record, value),
                Goal::Minimize => Expr::Compare(Comparison::Less, value, record),
            });
        }
        let better = Finder::new(&turn, settings).improve(extra, control, watcher);
        best.stats.absorb(&better.stats);
        best.solution = better.solution.or(best.solution);
        if !better.proved {
            return Best { proved: false, ..best };
        }

        let Some(record) = best.solution.as_ref().and_then(|filling| model.exprs.value(value, filling))
        else {
            let mut any = Finder::new(&plain, settings).best(extra, control);
            any.stats.absorb(&best.stats);
            return any;
        };
        let record = tied.exprs.add(Expr::Constant(record));
        tied.require(Expr::Compare(Comparison::Equal, value, record));
    }
    best
}
