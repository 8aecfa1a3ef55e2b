//! A row with a given, or with a rule of its own, tells the columns apart until it is filled. So it goes first.

use crate::presolve::scopes::Rule;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Problem, Var};
use rustc_hash::FxHashMap;

/// With fewer usual lines, or cells in each, sorting has nothing to gain.
const FEWEST: usize = 3;

/// What tells a cell from those at its place in other lines.
#[derive(PartialEq, Eq, Hash)]
struct Looks {
    values: u64,
    rules: usize,
}

/// The `order` with the lines that are not like most moved to the front. `None` if that changes nothing.
pub fn first(problem: &Problem, rules: &[Rule], order: &[Var]) -> Option<Vec<Var>> {
    let mut readers = vec![0; problem.vars.len()];
    for &cell in rules.iter().flat_map(|rule| &rule.cells) {
        readers[cell] += 1;
    }
    let looks = |line: &[Var]| -> Vec<Looks> {
        line.iter().map(|&cell| Looks { values: problem.domain(cell).size(), rules: readers[cell] }).collect()
    };

    let mut lines = lines(problem, rules, order);
    let mut tally: FxHashMap<Vec<Looks>, usize> = FxHashMap::default();
    for line in &lines {
        *tally.entry(looks(line)).or_default() += 1;
    }
    let usual = looks(lines.iter().max_by_key(|line| tally[&looks(line)] * line.len())?);
    if tally[&usual] < FEWEST || usual.len() < FEWEST {
        return None;
    }
    lines.order_by_key(|line| looks(line) == usual);
    Some(lines.concat()).filter(|reordered| reordered != order)
}

/// Cuts the order into the stretches that some rule reads whole, and single cells between those.
fn lines<'a>(problem: &Problem, rules: &[Rule], order: &'a [Var]) -> Vec<&'a [Var]> {
    let mut rank = vec![0; problem.vars.len()];
    for (step, &cell) in order.iter().enumerate() {
        rank[cell] = step;
    }
    let mut lengths = vec![1; order.len()];
    for rule in rules.iter().filter(|rule| (1..=order.len() / FEWEST).contains(&rule.cells.len())) {
        let steps = || rule.cells.iter().map(|&cell| rank[cell]);
        let first = steps().fold(usize::MAX, usize::min);
        if steps().all(|step| step < first + rule.cells.len()) {
            lengths[first] = lengths[first].max(rule.cells.len());
        }
    }

    let mut lines = Vec::new();
    let mut start = 0;
    while let Some(&length) = lengths.get(start) {
        lines.push(&order[start..start + length]);
        start += length;
    }
    lines
}
