//! Rules on ever longer prefixes of one line. They share one running value, so they are swept as one rule.

use crate::presolve::scopes::Rule;
use crate::problem::Constraint;
use crate::problem::sorting::OrderByKey;
use rustc_hash::FxHashMap;

/// Fewer rules are as quick one by one.
const FEWEST_NESTED: usize = 12;
/// A cell starts only a few lines: its row, its column and its diagonals.
const MOST_NESTS_A_CELL: usize = 8;

/// The rules in groups, the longest of each first: a nest, or else a rule alone.
pub fn gather<'a, 'b>(rules: &[&'a Rule<'b>], rank: &[usize]) -> Vec<Vec<&'a Rule<'b>>> {
    let mut starting_at: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, rule) in rules.iter().enumerate() {
        if rule.cells.len() > 2 && !matches!(rule.constraint, Some(Constraint::Global(_))) {
            let first = rule.cells.iter().map(|&cell| rank[cell]).fold(usize::MAX, usize::min);
            starting_at.entry(first).or_default().push(at);
        }
    }

    let mut groups: Vec<Vec<&Rule>> = rules.iter().map(|&rule| vec![rule]).collect();
    for mut left in starting_at.into_values() {
        left.order_by_key(|&at| std::cmp::Reverse(rules[at].cells.len()));
        for _ in 0..MOST_NESTS_A_CELL {
            if left.len() < FEWEST_NESTED {
                break;
            }
            let line = &rules[left[0]].cells;
            let is_within =
                |at: &&usize| rules[**at].cells.iter().all(|cell| line.binary_search(cell).is_ok());
            let (nest, others): (Vec<usize>, Vec<usize>) = left.iter().partition(is_within);
            left = others;
            let mut lengths: Vec<usize> = nest.iter().map(|&at| rules[at].cells.len()).collect();
            lengths.dedup();
            if lengths.len() >= FEWEST_NESTED {
                for &at in &nest {
                    groups[at].clear();
                }
                groups[nest[0]] = nest.iter().map(|&at| rules[at]).collect();
            }
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}
