//! The symmetry that is left after each step: lines and values that the rest of the problem cannot tell apart.
//!
//! A *line* is a family or a stock. Two can be exchanged if they ask the same of the cells that they have
//! left, and every other rule is indifferent to which of each two such cells holds which value. Families that
//! end alike are given one diagram, so that they can be exchanged even if they began otherwise, as with a given.

use super::families::Family;
use super::stock::Stock;
use crate::presolve::scopes::Rule;
use crate::problem::diagram::Diagram;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Exchanges {
    /// For each family and then each stock, and each number of its cells that are filled: its class.
    pub lines: Vec<Vec<usize>>,
    /// After each step, the classes of two or more values, as their places in every stock.
    pub values: Vec<Vec<Vec<usize>>>,
}

/// What a line asks of one cell.
#[derive(PartialEq, Eq, Hash)]
enum Demand {
    Layer(*const Diagram, usize),
    Take {
        low: i64,
        values: usize,
        bits: u32,
    },
    /// The line with this number is like no other.
    Unique(usize),
}

/// A rule that a cell is in. The cell can change places with the others of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Membership {
    /// The number of a line, or after those of another rule.
    rule: usize,
    block: i64,
}

/// What a line asks from one of its cells on. Lines for which this is the same are in one class.
#[derive(PartialEq, Eq, Hash)]
struct Rest<'a> {
    demand: Demand,
    domain: &'a ValueSet,
    /// The cell's other rules.
    elsewhere: Vec<Membership>,
    /// The class from the next cell on.
    after: Option<usize>,
}

/// A stock that has more copies of some values than of others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct UnevenStock {
    class: usize,
    copies: Vec<u64>,
}

/// If the rules are all stocks of cells, those with all the same values, and the problem with each
/// domain widened by what the cell's stocks lack anyway. Givens then leave lines and values alike.
pub fn levelled(problem: &Problem) -> Option<(Problem, Vec<Stock>)> {
    if problem.vars.iter().any(|variable| variable.definition.is_some()) {
        return None;
    }
    let all = problem.union_of_domains(&problem.open_vars().collect::<Vec<_>>());
    if all.max().abs_diff(all.min()) >= 64 {
        return None;
    }

    let mut wider = Problem { vars: problem.vars.clone(), ..Problem::default() };
    let mut stocks = Vec::new();
    for constraint in &problem.constraints {
        let stock = Stock::of(problem, constraint)?;
        let lacking: ValueSet = all.values().filter(|&value| stock.copies_of(value) == 0).collect();
        for cell in stock.cells(problem)? {
            if problem.domain(cell).size() <= 1 {
                return None;
            }
            wider.vars[cell].domain = wider.domain(cell).union(&lacking);
        }
        let copies = (all.min()..=all.max()).map(|value| stock.copies_of(value)).collect();
        stocks.push(Stock { copies, low: all.min(), ..stock });
    }
    if stocks.iter().any(|stock| stock.bits().is_none()) {
        return None;
    }
    Some((wider, stocks))
}

/// The classes of [`Exchanges::lines`]. It joins the diagrams of the `families` that end alike.
pub fn of_lines(
    problem: &Problem,
    rank: &[usize],
    families: &mut [Family],
    stocks: &[Stock],
    others: &[&Rule],
) -> Vec<Vec<usize>> {
    let mut memberships: Vec<Vec<Membership>> = vec![Vec::new(); problem.vars.len()];
    let mut blocks_of_diagrams = FxHashMap::default();
    for (rule, Family { cells, diagram, .. }) in families.iter().enumerate() {
        let blocks = blocks_of_diagrams.entry(Arc::as_ptr(diagram)).or_insert_with(|| blocks(diagram));
        for (&cell, &block) in cells.iter().zip(&*blocks) {
            memberships[cell].push(Membership { rule, block });
        }
    }

    let mut of_stocks: Vec<Vec<(Var, Demand)>> = Vec::new();
    for (line, stock) in (families.len()..).zip(stocks) {
        let mut cells = stock.cells(problem).unwrap_or_default();
        cells.order_by_key(|&cell| rank[cell]);
        for &cell in &cells {
            memberships[cell].push(Membership { rule: line, block: 0 });
        }
        let demand = || match stock.bits() {
            Some(bits) => Demand::Take { low: stock.low, values: stock.copies.len(), bits },
            None => Demand::Unique(line),
        };
        of_stocks.push(cells.into_iter().map(|cell| (cell, demand())).collect());
    }

    for (number, rule) in (families.len() + stocks.len()..).zip(others) {
        for &cell in &rule.cells {
            let block = match rule.constraint {
                Some(Constraint::Linear { form, .. }) if rule.defined.is_empty() => form.factor(cell),
                _ => cell as i64,
            };
            memberships[cell].push(Membership { rule: number, block });
        }
    }

    join_alike_ends(families, rank, &memberships);
    let of_family = |family: &Family| {
        let layers = (family.first_layer()..).map(|layer| Demand::Layer(Arc::as_ptr(&family.diagram), layer));
        family.cells.iter().copied().zip(layers).collect()
    };
    classes_of_lines(problem, families.iter().map(of_family).chain(of_stocks).collect(), &memberships)
}

/// A cell's rules, but for one line.
fn elsewhere(memberships: &[Membership], line: usize) -> Vec<Membership> {
    memberships.iter().copied().filter(|other| other.rule != line).collect()
}

/// Gives one diagram to the families that are open together, and whose last cells are in the same other rules.
fn join_alike_ends(families: &mut [Family], rank: &[usize], memberships: &[Vec<Membership>]) {
    let last_cell = |family: &Family| family.cells[family.cells.len() - 1];
    let mut alike: FxHashMap<Vec<Membership>, Vec<usize>> = FxHashMap::default();
    for (line, family) in families.iter().enumerate() {
        alike.entry(elsewhere(&memberships[last_cell(family)], line)).or_default().push(line);
    }

    for mut lines in alike.into_values() {
        let first_end =
            lines.iter().map(|&line| rank[last_cell(&families[line])]).fold(usize::MAX, usize::min);
        lines.retain(|&line| rank[families[line].cells[0]] <= first_end);
        if lines.windows(2).all(|pair| Arc::ptr_eq(&families[pair[0]].diagram, &families[pair[1]].diagram)) {
            continue;
        }
        let diagrams: Vec<&Diagram> = lines.iter().map(|&line| &*families[line].diagram).collect();
        let (joined, starts) = Diagram::joined(&diagrams);
        let joined = Arc::new(joined);
        for (line, start) in lines.into_iter().zip(starts) {
            families[line].diagram = Arc::clone(&joined);
            families[line].start = start;
        }
    }
}

/// For each layer, a number that it shares with the neighbours that it commutes with.
fn blocks(diagram: &Diagram) -> Vec<i64> {
    let mut block = 0;
    let mut blocks = vec![block];
    for pair in diagram.layers.windows(2) {
        if !pair[0].commutes_with(&pair[1]) {
            block += 1;
        }
        blocks.push(block);
    }
    blocks
}

/// Goes through each line from its end, so that a class is known from the one after it.
fn classes_of_lines(
    problem: &Problem,
    lines: Vec<Vec<(Var, Demand)>>,
    memberships: &[Vec<Membership>],
) -> Vec<Vec<usize>> {
    let mut numbers: FxHashMap<Rest, usize> = FxHashMap::default();
    let mut all = Vec::new();
    for (line, cells) in lines.into_iter().enumerate() {
        let mut classes = Vec::new();
        for (cell, demand) in cells.into_iter().rev() {
            let elsewhere = elsewhere(&memberships[cell], line);
            let rest =
                Rest { demand, domain: problem.domain(cell), elsewhere, after: classes.last().copied() };
            let unused = numbers.len();
            classes.push(*numbers.entry(rest).or_insert(unused));
        }
        classes.reverse();
        all.push(classes);
    }
    all
}

/// The classes of [`Exchanges::values`], for what [`levelled`] gives. Two values may change places even if
/// stocks still to come tell them apart, so long as those can change places too.
pub fn of_values(
    problem: &Problem,
    order: &[Var],
    rank: &[usize],
    stocks: &[Stock],
    lines: &[Vec<usize>],
) -> Vec<Vec<Vec<usize>>> {
    // For each step, the stocks that it draws from first.
    let mut opening = vec![Vec::new(); order.len()];
    for (stock, classes) in stocks.iter().zip(lines) {
        let first = stock.takers.iter().flat_map(|form| form.vars()).map(|cell| rank[cell]).min();
        if stock.copies.iter().any(|&copies| copies != stock.copies[0]) {
            opening[first.unwrap_or(0)].push(UnevenStock { class: classes[0], copies: stock.copies.clone() });
        }
    }
    let low = stocks.first().map_or(0, |stock| stock.low);
    let values = stocks.first().map_or(0, |stock| stock.copies.len());

    // From the last step back, ever more is still to come, and tells ever more values apart.
    let mut classes = vec![(0..values).collect::<Vec<_>>()];
    let mut domains_to_come = Vec::new();
    let mut stocks_to_come = Vec::new();
    let mut after_steps = Vec::new();
    for (&cell, opening) in order.iter().zip(opening).rev() {
        after_steps.push(classes.iter().filter(|class| class.len() > 1).cloned().collect());
        if opening.is_empty() && domains_to_come.contains(&problem.domain(cell)) {
            continue;
        }
        domains_to_come.push(problem.domain(cell));
        domains_to_come.dedup();
        stocks_to_come.extend(opening);
        stocks_to_come.sort_unstable();

        classes = classes_of_values(values, |a, b| {
            let has_both_or_neither =
                |domain: &&ValueSet| domain.contains(low + a as i64) == domain.contains(low + b as i64);
            are_indifferent(&stocks_to_come, a, b) && domains_to_come.iter().all(has_both_or_neither)
        });
    }
    after_steps.reverse();
    after_steps
}

/// Whether swapping two values only turns the `stocks`, which are in order, into each other.
fn are_indifferent(stocks: &[UnevenStock], a: usize, b: usize) -> bool {
    let differing = stocks.iter().filter(|stock| stock.copies[a] != stock.copies[b]);
    let mut swapped: Vec<UnevenStock> = differing.clone().cloned().collect();
    for stock in &mut swapped {
        stock.copies.swap(a, b);
    }
    swapped.sort_unstable();
    differing.eq(&swapped)
}

fn classes_of_values(values: usize, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for value in 0..values {
        match classes.iter_mut().find(|class| are_alike(class[0], value)) {
            Some(class) => class.push(value),
            None => classes.push(vec![value]),
        }
    }
    classes
}
