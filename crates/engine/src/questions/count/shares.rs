//! A stray rule by its share of the solutions that the other rules have.
//!
//! Say that a symmetry of the rest turns the rule R into S. Then as many solutions keep R as S, and so
//! 2 × |R| = |all| + |R and S| − |neither|. Where S is nearly the opposite of R, as b < a is of a < b,
//! the last two are few or none, and the first is counted by whatever method the rule was in the way of.

use super::Job;
use super::terms::{Term, Terms};
use crate::presolve::normal_form;
use crate::presolve::substitute::substituted;
use crate::problem::{Coding, Problem, Var};
use crate::run::cost;
use crate::run::work::Cost;
use crate::shapes::route::Route;
use crate::shapes::strays::Stray;
use crate::symmetry::Symmetries;
use crate::{Control, Method, Settings};
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rational};

/// So many fillings of a rule's cells are tried, to see whether its image is nearly its opposite.
const TRIED_FILLINGS: usize = 64;

/// What a symmetry moves into one of a rule's cells: another's value, or a number less that value.
struct Source {
    cell: CellId,
    mirror: Option<Int>,
}

/// `None` unless a symmetry of the other rules makes nearly the opposite of this one. `rival` is the cost to beat.
pub fn halved(
    model: &Model,
    stray: &Stray,
    rival: Cost,
    settings: &Settings,
    control: Control,
) -> Option<Terms> {
    let mut rest = model.clone();
    let rule = rest.rules.remove(stray.rule).condition;
    let all = normal_form(&rest, &settings.techniques, control.stop).ok()?;
    if all.infeasible {
        return None;
    }
    let mut symmetries = Symmetries::new(&all, cost::symmetry_budget(rival), control.stop);
    let image = opposite_image(&mut rest, model, stray, &all, &mut symmetries)?;

    let either = rest.exprs.add(Expr::Or(vec![rule, image]));
    let half = Rational::ONE / Rational::from(2);
    let mut terms = vec![Term { problem: all, weight: half.clone() }];
    for (condition, weight) in [(Expr::And(vec![rule, image]), half.clone()), (Expr::Not(either), -half)] {
        let mut model = rest.clone();
        model.require(condition);
        let problem = normal_form(&model, &settings.techniques, control.stop).ok()?;
        if !problem.infeasible {
            terms.push(Term { problem, weight });
        }
    }

    let jobs = Job::Sum(terms.iter().map(|term| Job::new(term.problem.clone(), settings, control)).collect());
    Some(Terms {
        how_many: terms.len(),
        term: Box::new(move |number| terms[number].clone()),
        method: jobs.dearest_method().unwrap_or(Method::Planned),
        cost: jobs.cost(),
    })
}

/// Adds to `rest` what a symmetry of it makes of the stray rule, if that is nearly its opposite. The symmetry
/// may reverse the rule's cells, mirror their values, or both.
fn opposite_image(
    rest: &mut Model,
    model: &Model,
    stray: &Stray,
    problem: &Problem,
    symmetries: &mut Symmetries,
) -> Option<ExprId> {
    let rule = model.rules[stray.rule].condition;
    let in_order: Vec<Var> = stray.cells.iter().map(|cell| cell.index()).collect();
    let reversed: Vec<Var> = in_order.iter().rev().copied().collect();
    for (from, mirrored) in [(&reversed, false), (&in_order, true), (&reversed, true)] {
        let moves: Vec<(Var, Var)> = from.iter().copied().zip(in_order.iter().copied()).collect();
        let Some(sources) = sources(problem, &moves, mirrored, &symmetries.mirrors) else { continue };
        let replacement = |rest: &mut Model, cell: CellId| {
            let source = &sources[stray.cells.binary_search(&cell).ok()?];
            Some(source.value(rest))
        };
        let image = substituted(rest, model, rule, &replacement, &mut Default::default());
        if !mostly_differ(rest, [rule, image], &in_order, problem) {
            continue;
        }
        let is_plain_mirror = mirrored && *from == in_order;
        if is_plain_mirror
            && let Some(sum) = Route::of(problem).and_then(|route| route.mirror())
            && in_order.iter().all(|&cell| symmetries.mirrors[cell] == sum)
        {
            return Some(image);
        }
        let map = symmetries.find(&moves, mirrored);
        if map.is_some_and(|map| moves.iter().all(|&(from, to)| map.to[from] == to)) {
            return Some(image);
        }
    }
    None
}

/// `None` unless these moves of variables say the same of their cells.
fn sources(problem: &Problem, moves: &[(Var, Var)], mirrored: bool, mirrors: &[i64]) -> Option<Vec<Source>> {
    let mut sources = Vec::new();
    for &(from, to) in moves {
        let coding = problem.coding(from);
        let is_open = problem.open_vars().any(|var| var == from);
        if !is_open || coding != problem.coding(to) || mirrors[from] != mirrors[to] {
            return None;
        }
        let mirror = match coding {
            _ if !mirrored => None,
            Coding::Affine { .. } => Some(coding.decode(0) + coding.decode(mirrors[from])),
            Coding::Listed(_) => return None,
        };
        sources.push(Source { cell: CellId(from as u32), mirror });
    }
    Some(sources)
}

impl Source {
    fn value(&self, model: &mut Model) -> ExprId {
        let value = model.exprs.add(Expr::Cell(self.cell));
        let Some(mirror) = &self.mirror else { return value };
        let terms = vec![model.exprs.integer(mirror.clone()), model.exprs.add(Expr::Negate(value))];
        model.exprs.add(Expr::Sum(terms))
    }
}

/// Whether just one of two conditions holds, for at least a third of some random values of their `cells`.
fn mostly_differ(model: &Model, [one, other]: [ExprId; 2], cells: &[Var], problem: &Problem) -> bool {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut filling = vec![Int::ZERO; model.cells.len()];
    let mut differing = 0;
    for _ in 0..TRIED_FILLINGS {
        for &cell in cells {
            let domain = problem.domain(cell);
            filling[cell] = problem.coding(cell).decode(rng.i64(domain.min()..=domain.max()));
        }
        if model.exprs.holds(one, &filling) != model.exprs.holds(other, &filling) {
            differing += 1;
        }
    }
    3 * differing >= TRIED_FILLINGS
}
