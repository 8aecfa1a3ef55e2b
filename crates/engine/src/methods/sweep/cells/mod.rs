//! Cell by cell. A state is what the open rules still need to know, in the least form that is found.
//!
//! Small rules become `families` with a diagram each, pools become a `stock`, and the rest a `graph` of
//! values. `program` lays these out as one `turn` for each cell. `exchanges` finds the symmetry that each
//! turn leaves, and `sorting` uses it.

mod exchanges;
mod families;
mod graph;
mod links;
mod program;
mod sorting;
mod stock;
mod turn;

pub use families::tabulate;

use super::order::Border;
use super::transfer::Recurrence;
use crate::presolve::Stop;
use crate::presolve::scopes::{self, Rule};
use crate::problem::{Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::run::{Feature, Settings};
use exchanges::Exchanges;
use program::Program;
use stock::{Stock, is_stock};

/// Sortings may take this share of the memory allowed, and always so many bytes.
const SORTINGS_TO_THE_MEMORY: usize = 16;
const FEWEST_SORTING_BYTES: usize = 16 << 20;

/// The sweep without symmetry, and with it, where they apply. `hint` is an order of some cells to start from.
pub fn prepare(
    problem: &Problem,
    hint: &[Var],
    rival: Cost,
    settings: &Settings,
    stop: Stop,
) -> Vec<Recurrence> {
    let Some(rules) = (!problem.infeasible).then(|| scopes::rules(problem)).flatten() else {
        return Vec::new();
    };
    let in_order = |order: Vec<Var>| in_order(problem, &rules, &order, rival, settings, stop);
    orders(problem, &rules, hint, rival).into_iter().flat_map(in_order).collect()
}

fn in_order(
    problem: &Problem,
    rules: &[Rule],
    order: &[Var],
    rival: Cost,
    settings: &Settings,
    stop: Stop,
) -> Vec<Recurrence> {
    let mut rank = vec![usize::MAX; problem.vars.len()];
    order.iter().enumerate().for_each(|(step, &cell)| rank[cell] = step);
    let sorting_bytes = (settings.memory / SORTINGS_TO_THE_MEMORY).max(FEWEST_SORTING_BYTES);
    let bare = Program {
        problem,
        order,
        rank: &rank,
        families: &[],
        stocks: &[],
        rules: &[],
        exchanges: None,
        sorting_bytes,
        stop,
    };
    let (drawing, others): (Vec<&Rule>, Vec<&Rule>) =
        rules.iter().partition(|rule| is_stock(rule.constraint));
    let stocks = drawing.iter().map(|rule| Stock::of(problem, rule.constraint?)).collect::<Option<Vec<_>>>();
    let Some(stocks) = &stocks else { return Vec::new() };
    let budget = (TABULATING_SHARE * rival).clamp(LEAST_TABULATING, MOST_TABULATING) / TABULATING_AN_EDGE;
    let budget = settings.thresholds.most_diagram_edges.min(budget as usize);
    let Ok((families, mut rest)) = families::gather(problem, &others, &rank, budget, stop) else {
        return Vec::new();
    };
    rest.extend(drawing.iter().zip(stocks).filter(|it| it.1.cells(problem).is_none()).map(|it| it.0));
    let plain = Program { families: &families, stocks, rules: &rest, ..bare };
    let symmetric = || {
        if let Some((wider, stocks)) = &exchanges::levelled(problem) {
            let lines = exchanges::of_lines(wider, &rank, &[], stocks, &[]);
            let exchanges =
                Exchanges { values: exchanges::of_values(wider, order, &rank, stocks, &lines), lines };
            return Program { problem: wider, stocks, exchanges: Some(&exchanges), ..bare }.recurrence();
        }
        let lines = exchanges::of_lines(problem, &rank, &families, stocks, &rest);
        let mut classes = lines.concat();
        classes.sort_unstable();
        classes.windows(2).any(|pair| pair[0] == pair[1]).then_some(())?;
        Program { exchanges: Some(&Exchanges { lines, values: Vec::new() }), ..plain }.recurrence()
    };
    let sorts = |it: &Recurrence| {
        it.features.iter().any(|it| matches!(it, Feature::SortedLines | Feature::SortedValues))
    };
    let symmetric = settings.techniques.symmetry.then(symmetric).flatten().filter(sorts);
    // Very many long rules that start alike fit only as sums that share their start.
    let as_sums = || Program { stocks, rules: &rules.iter().collect::<Vec<_>>(), ..bare }.recurrence();
    let plain = plain.recurrence().or_else(|| (!families.is_empty()).then(as_sums)?);
    plain.into_iter().chain(symmetric).collect()
}

/// The orders of the cells that have a chance against `rival`.
fn orders(problem: &Problem, rules: &[Rule], hint: &[Var], rival: Cost) -> Vec<Vec<Var>> {
    let mut cells: Vec<Var> =
        rules.iter().flat_map(|rule| &rule.cells).copied().chain(problem.open_vars()).collect();
    cells.sort_unstable();
    cells.dedup();
    if cells.is_empty() {
        return Vec::new();
    }
    let border = Border::new(cells.len(), links::links(problem, rules, &cells));
    let mut is_hinted = vec![false; cells.len()];
    let hinted = hint.iter().filter_map(|cell| cells.binary_search(cell).ok()).chain(0..cells.len());
    let hinted: Vec<usize> = hinted.filter(|&node| !std::mem::replace(&mut is_hinted[node], true)).collect();
    // The measure ignores what the rules forbid, which neighbours in the given order often make the most of.
    let mut orders = vec![border.best_order(hinted.clone(), rival), hinted];
    orders.dedup();
    orders.retain(|nodes| rival > WORTH_A_LONG_SHOT || border.states(nodes) <= LONGEST_ODDS * rival);
    orders.into_iter().map(|nodes| nodes.into_iter().map(|node| cells[node]).collect()).collect()
}
