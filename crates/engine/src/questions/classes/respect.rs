//! Proofs that an exchange takes every solution to another. Where none is found, nothing is assumed.

use super::rewriting::{
    Exchange, Numbers, Rewriter, Substitution, is_identity, with_even_domains, with_rules,
};
use crate::methods::Search;
use crate::presolve::normal_form;
use crate::problem::Problem;
use crate::run::cost;
use crate::run::work::{Cost, first_solution};
use crate::symmetry::Symmetries;
use crate::{Control, Stopped, Techniques};
use loshu_model::{CellId, Expr, ExprId, Model, Permutation, UpTo};
use rustc_hash::FxHashSet;

/// What may be spent on showing that one rule follows from others.
const A_PROOF: Cost = 5e7;

/// Whether the rules are seen to respect the whole group. `problem` is the model's normal form.
pub fn is_respected(
    model: &Model,
    up_to: &UpTo,
    problem: &Problem,
    control: Control,
) -> Result<bool, Stopped> {
    if problem.infeasible {
        return Ok(true);
    }
    if !keeps_pool(model, up_to) {
        return Ok(false);
    }
    let of_cells = up_to.cell_generators();
    let proved = by_graph(problem, &of_cells, control)?;
    if up_to.is_listed() {
        return Ok(proved.len() == of_cells.len());
    }

    let numbers = Numbers::of(up_to);
    let even = with_even_domains(model, up_to);
    let mut rewriter = Rewriter::new(&even, &numbers);
    let unmoved = Exchange::identity(up_to, &numbers);
    let rules = rewriter.rules(&Substitution::of(&unmoved, &even, up_to));
    let stated: FxHashSet<ExprId> = rules.iter().copied().collect();
    let scopes: Vec<Vec<CellId>> = rules.iter().map(|&rule| rewriter.exprs.cells(rule)).collect();
    for exchange in Exchange::generators(up_to, &numbers) {
        if is_identity(&exchange.values) && proved.contains(&exchange.cells) {
            continue;
        }
        for image in rewriter.rules(&Substitution::of(&exchange, &even, up_to)) {
            if stated.contains(&image) {
                continue;
            }
            // An image in new words must follow from the rules on its own cells.
            let cells = rewriter.exprs.cells(image);
            let is_near = |scope: &[CellId]| scope.iter().all(|cell| cells.binary_search(cell).is_ok());
            let near = rules.iter().zip(&scopes).filter(|(_, scope)| is_near(scope)).map(|(&rule, _)| rule);
            let mut exception = with_rules(&even, rewriter.exprs.clone(), near);
            exception.require(Expr::Not(image));
            if !is_impossible(&exception, control)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Whether the cells that draw from a pool that runs out only change places with each other.
pub fn keeps_pool(model: &Model, up_to: &UpTo) -> bool {
    let pool: FxHashSet<u32> = model.pool.iter().flat_map(|pool| &pool.cells).map(|cell| cell.0).collect();
    let stays = |exchange: &Permutation, cell: u32| {
        exchange.get(cell as usize).is_none_or(|image| pool.contains(image))
    };
    up_to.listed.generators().iter().all(|exchange| pool.iter().all(|&cell| stays(exchange, cell)))
}

/// Those of `exchanges` that are symmetries of the problem's graph.
pub fn by_graph(
    problem: &Problem,
    exchanges: &[Permutation],
    control: Control,
) -> Result<Vec<Permutation>, Stopped> {
    let mut symmetries = Symmetries::new(problem, cost::symmetry_budget(Cost::INFINITY), control.stop);
    let fixed = |cell: usize| problem.domain(cell).single().map(|code| problem.codings[cell].decode(code));
    let mut respected = Vec::new();
    for exchange in exchanges {
        let moves = exchange.iter().map(|&to| to as usize).enumerate();
        let (open, settled): (Vec<_>, Vec<_>) = moves.partition(|&(from, _)| fixed(from).is_none());
        let moves_like_onto_like = settled.iter().all(|&(from, to)| fixed(from) == fixed(to))
            && open.iter().all(|&(from, to)| problem.codings[from] == problem.codings[to]);
        if !moves_like_onto_like {
            continue;
        }
        let map = symmetries.find(&open, false);
        if map.is_some_and(|map| open.iter().all(|&(from, to)| map.to[from] == to)) {
            respected.push(exchange.clone());
        }
    }
    symmetries.check_unstopped()?;
    Ok(respected)
}

/// Whether a short search shows that there is no solution.
fn is_impossible(model: &Model, control: Control) -> Result<bool, Stopped> {
    let problem = normal_form(model, &Techniques::ALL, control.stop)?;
    if problem.infeasible {
        return Ok(true);
    }
    let found = control.within(A_PROOF, |control| first_solution(&mut Search::new(&problem), control));
    control.check()?;
    Ok(found == Ok(None))
}
