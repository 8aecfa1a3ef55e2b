//! Cell by cell. A state is what the open rules still need to know, in the least form that is found.
//!
//! Small rules become `families` with a diagram each, pools become a `stock`, and the rest a `graph` of
//! values, cut down to their readers' `needs`. Together they are a `program`, whose `layout` is one `turn` for
//! each cell, with its `pricing`. Rules on the prefixes of a line are taken together, as `nests`.
//!
//! `links` guide the order of the cells, and `running` values that the order does not follow are guessed.
//! `exchanges` finds the symmetry that each turn leaves, and `sorting` uses it, best if the `odd_lines` come first.

mod exchanges;
mod families;
mod graph;
mod layout;
mod links;
mod needs;
mod nests;
mod odd_lines;
mod pricing;
mod program;
mod running;
mod sorting;
mod stock;
mod turn;

pub use families::tabulate;

use super::transfer::Recurrence;
use crate::presolve::Stop;
use crate::presolve::scopes::{self, Rule};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::run::{Feature, Settings};
use exchanges::Exchanges;
use program::Program;
use running::Running;
use std::sync::Arc;
use stock::{Stock, is_stock};

/// Sortings may take this share of the memory allowed, and always so many bytes.
const SORTINGS_TO_THE_MEMORY: usize = 16;
const FEWEST_SORTING_BYTES: usize = 16 << 20;
/// The given order is dropped if the best has no more states a cell than it costs to prepare another, or if the
/// given one seems to have more states than this power of the best one's.
const FEW_STATES: f64 = 100.0;
const MOST_MISJUDGED: f64 = 3.0;

/// The sweep without symmetry, and with it, where they apply. `hint` is an order of some cells to start from.
pub fn prepare(
    problem: &Problem,
    hint: &[Var],
    rival: Cost,
    settings: &Settings,
    stop: Stop,
) -> Vec<Recurrence> {
    if problem.infeasible {
        return Vec::new();
    }
    let running = Running::of(problem);
    let mut recurrences = Vec::new();
    for order in orders(problem, &running, hint, rival) {
        let (guessing, order) = running.guessing(order);
        let Some(rules) = scopes::rules(&guessing) else { continue };
        let mut found = in_order(&guessing, &rules, &order, rival, settings, stop);
        if found.iter().any(sorts)
            && let Some(order) = odd_lines::first(&guessing, &rules, &order)
        {
            found
                .extend(in_order(&guessing, &rules, &order, rival, settings, stop).into_iter().filter(sorts));
        }
        if guessing.vars.len() > problem.vars.len() {
            for recurrence in &mut found {
                recurrence.features.push(Feature::Guesses);
            }
        }
        recurrences.extend(found);
    }
    recurrences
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
    for (step, &cell) in order.iter().enumerate() {
        rank[cell] = step;
    }

    let (drawing, others): (Vec<&Rule>, Vec<&Rule>) =
        rules.iter().partition(|rule| is_stock(rule.constraint));
    let stocks: Option<Vec<Stock>> =
        drawing.iter().map(|rule| Stock::of(problem, rule.constraint?)).collect();
    let Some(stocks) = &stocks else { return Vec::new() };

    let budget = (TABULATING_SHARE * rival).clamp(LEAST_TABULATING, MOST_TABULATING) / TABULATING_AN_EDGE;
    let budget = settings.thresholds.most_diagram_edges.min(budget as usize);
    let Ok((families, mut rest)) = families::gather(problem, &others, &rank, budget, stop) else {
        return Vec::new();
    };
    // The takers of any other stock than one of cells have definitions to be worked out.
    for (rule, stock) in drawing.into_iter().zip(stocks) {
        if stock.cells(problem).is_none() {
            rest.push(rule);
        }
    }

    let program = Program {
        problem,
        order,
        rank: &rank,
        families: &families,
        stocks,
        rules: &rest,
        exchanges: None,
        sorting_bytes: (settings.memory / SORTINGS_TO_THE_MEMORY).max(FEWEST_SORTING_BYTES),
        stop,
    };
    let symmetric = if settings.techniques.symmetry { with_symmetry(&program).filter(sorts) } else { None };
    let mut plain = program.recurrence();
    if plain.is_none() && !families.is_empty() {
        // Very many long rules that start alike fit only as sums that share their start.
        let all_rules: Vec<&Rule> = rules.iter().collect();
        plain = Program { families: &[], rules: &all_rules, ..program }.recurrence();
    }
    plain.into_iter().chain(symmetric).collect()
}

/// The same sweep with its lines sorted, and its values too if all its rules are stocks.
fn with_symmetry(plain: &Program) -> Option<Recurrence> {
    let Program { problem, order, rank, families, stocks, rules, .. } = *plain;
    if let Some((problem, stocks)) = &exchanges::levelled(problem) {
        let lines = exchanges::of_lines(problem, rank, &mut [], stocks, &[]);
        let values = exchanges::of_values(problem, order, rank, stocks, &lines);
        let exchanges = Some(&Exchanges { lines, values });
        return Program { problem, families: &[], stocks, rules: &[], exchanges, ..*plain }.recurrence();
    }

    let mut joined = families.to_vec();
    let lines = exchanges::of_lines(problem, rank, &mut joined, stocks, rules);
    let mut classes = lines.concat();
    classes.sort_unstable();
    let are_any_alike = classes.windows(2).any(|pair| pair[0] == pair[1]);
    if !are_any_alike {
        return None;
    }
    let exchanges = Some(&Exchanges { lines, values: Vec::new() });
    let mut recurrence = Program { families: &joined, exchanges, ..*plain }.recurrence()?;
    if joined.iter().zip(families).any(|(new, old)| !Arc::ptr_eq(&new.diagram, &old.diagram)) {
        recurrence.features.push(Feature::JoinedLines);
    }
    Some(recurrence)
}

pub fn sorts(recurrence: &Recurrence) -> bool {
    recurrence.features.iter().any(|feature| matches!(feature, Feature::SortedLines | Feature::SortedValues))
}

/// The orders of the cells that have a chance against `rival`.
fn orders(problem: &Problem, running: &Running, hint: &[Var], rival: Cost) -> Vec<Vec<Var>> {
    // Once chains are cut, the rules show which cells are near. Each running value goes with its home.
    let cut = running.cut();
    let Some(rules) = scopes::rules(&cut) else { return Vec::new() };
    let homes = running.homes();
    let ruled = rules.iter().flat_map(|rule| &rule.cells).map(|&cell| homes[cell]);
    let mut is_cell = vec![false; homes.len()];
    for cell in ruled.chain(problem.open_vars()) {
        is_cell[cell] = true;
    }
    let cells: Vec<Var> = (0..homes.len()).filter(|&var| is_cell[var] && !problem.is_defined(var)).collect();
    if cells.is_empty() {
        return Vec::new();
    }
    let node_of: Vec<usize> =
        homes.iter().map(|home| cells[1..].partition_point(|cell| cell <= home)).collect();
    let border = links::border(&cut, &rules, &cells, &node_of);
    let mut hinted = Vec::new();
    let mut is_taken = vec![false; cells.len()];
    for node in hint.iter().filter_map(|cell| cells.binary_search(cell).ok()).chain(0..cells.len()) {
        if !is_taken[node] {
            is_taken[node] = true;
            hinted.push(node);
        }
    }

    // The measure ignores what the rules forbid, which neighbours in the given order often make the most of.
    let best = border.best_order(hinted.clone(), rival);
    let least = border.states(&best);
    let may_be_better = best != hinted
        && least > FEW_STATES * cells.len() as f64
        && border.states(&hinted).log_e() <= MOST_MISJUDGED * least.log_e();
    let mut orders = if may_be_better { vec![best, hinted] } else { vec![best] };
    orders.retain(|nodes| rival > WORTH_A_LONG_SHOT || border.states(nodes) <= LONGEST_ODDS * rival);
    orders.into_iter().map(|nodes| nodes.into_iter().map(|node| cells[node]).collect()).collect()
}
