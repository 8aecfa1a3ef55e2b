//! Cuts a failing puzzle down to one that a person can reason about.

use crate::rewrite::unordered_items;
use loshu_model::{Expr, ExprId, Exprs, Model, Objective};

/// A simpler model that still `fails`.
pub fn shrink(model: &Model, mut fails: impl FnMut(&Model) -> bool) -> Model {
    const MOST_TRIES: usize = 600;
    let mut best = model.clone();
    // Without its rules a helper cell would be free, which no model allows.
    if best.helpers > 0 {
        return best;
    }

    let mut candidates = simpler_models(&best).into_iter();
    for _ in 0..MOST_TRIES {
        let Some(candidate) = candidates.next() else { break };
        if fails(&candidate) {
            candidates = simpler_models(&candidate).into_iter();
            best = candidate;
        }
    }
    best
}

/// Each way to drop one part of the model, and then each way to make one of its expressions simpler.
fn simpler_models(model: &Model) -> Vec<Model> {
    let mut models = Vec::new();
    if model.up_to.is_some() {
        models.push(Model { up_to: None, ..model.clone() });
    }
    for at in 0..model.rules.len() {
        let mut without = model.clone();
        without.rules.remove(at);
        models.push(without);
    }
    for at in 0..model.givens.len() {
        let mut without = model.clone();
        without.givens.remove(at);
        models.push(without);
    }

    for (at, rule) in model.rules.iter().enumerate() {
        let mut edited = model.clone();
        for condition in simpler_exprs(&mut edited.exprs, rule.condition) {
            edited.rules[at].condition = condition;
            models.push(edited.clone());
        }
    }
    if let Some(objective) = model.objective {
        let mut edited = model.clone();
        for value in simpler_exprs(&mut edited.exprs, objective.value) {
            edited.objective = Some(Objective { value, ..objective });
            models.push(edited.clone());
        }
    }
    models
}

/// Whether an expression is one of the kinds that are always 0 or 1.
pub fn is_condition(exprs: &Exprs, id: ExprId) -> bool {
    use Expr::*;
    match &exprs[id] {
        Truth(_) | Compare(..) | In(..) | Not(_) | And(_) | Or(_) | Distinct(_) | Same(_) => true,
        Consecutive(_) | Prime(_) | Square(_) | Connected { .. } => true,
        If { then, otherwise, .. } => is_condition(exprs, *then) && is_condition(exprs, *otherwise),
        _ => false,
    }
}

/// Each way to put an operand in its user's place, or to drop one item of a list.
fn simpler_exprs(exprs: &mut Exprs, id: ExprId) -> Vec<ExprId> {
    let operands = exprs[id].operands();
    let mut simpler = operands.clone();
    simpler.retain(|&operand| is_condition(exprs, operand) == is_condition(exprs, id));
    for (at, &operand) in operands.iter().enumerate() {
        let mut shorter = exprs[id].clone();
        if let Some(items) = unordered_items(&mut shorter).filter(|items| items.len() > 2) {
            items.remove(at);
            simpler.push(exprs.add(shorter));
        }
        for replacement in simpler_exprs(exprs, operand) {
            let mut edited = exprs[id].clone();
            *edited.operands_mut()[at] = replacement;
            simpler.push(exprs.add(edited));
        }
    }
    simpler
}
