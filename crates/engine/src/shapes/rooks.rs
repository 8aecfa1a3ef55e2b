//! Puzzles that forbid little: each solution is a rook in every row of a board, on none of a few squares.

use super::pairs::one_pool;
use super::route::Route;
use crate::problem::Problem;

const MOST_ROOKS: u64 = 2048;

/// No two rooks share a column.
pub struct Rooks {
    pub rows: usize,
    pub columns: usize,
    /// Each as its row and its column.
    pub forbidden: Vec<(usize, usize)>,
}

impl Rooks {
    /// A row for each cell, and a column for each number, if the pool and the domains are the only rules.
    pub fn of_numbers(problem: &Problem) -> Option<Self> {
        if problem.constraints.len() != 1 || problem.vars.iter().any(|variable| variable.definition.is_some())
        {
            return None;
        }
        let (cells, _) = one_pool(problem)?;
        let all = problem.union_of_domains(&cells);
        if all.size() > MOST_ROOKS {
            return None;
        }
        let values: Vec<i64> = all.values().collect();
        let mut forbidden = Vec::new();
        for (row, &cell) in cells.iter().enumerate() {
            for value in all.without(problem.domain(cell)).values() {
                forbidden.push((row, values.partition_point(|&other| other < value)));
            }
        }
        Self::if_sparse(cells.len(), values.len(), forbidden)
    }

    /// A row for each place that a step leaves, and a column for each that it reaches.
    pub fn of_steps(route: &Route) -> Option<Self> {
        let may_end_anywhere = !route.is_closed && route.ends.iter().all(|&ends| ends == [true; 2]);
        if !may_end_anywhere {
            return None;
        }
        let successors = route.successors(false);
        if !is_acyclic(&successors) {
            return None;
        }
        let mut forbidden = Vec::new();
        for (from, next) in successors.iter().enumerate() {
            forbidden.extend(next.iter().map(|&to| (from, to)));
        }
        Self::if_sparse(successors.len(), successors.len(), forbidden)
    }

    fn if_sparse(rows: usize, columns: usize, forbidden: Vec<(usize, usize)>) -> Option<Self> {
        if rows > columns || 2 * forbidden.len() > rows * columns {
            return None;
        }
        Some(Self { rows, columns, forbidden })
    }
}

/// Takes away the places that nothing leads to, for as long as there are any.
fn is_acyclic(successors: &[Vec<usize>]) -> bool {
    let mut steps_into = vec![0; successors.len()];
    for &next in successors.iter().flatten() {
        steps_into[next] += 1;
    }
    let mut free: Vec<usize> = (0..successors.len()).filter(|&place| steps_into[place] == 0).collect();
    while let Some(place) = free.pop() {
        for &next in &successors[place] {
            steps_into[next] -= 1;
            if steps_into[next] == 0 {
                free.push(next);
            }
        }
    }
    steps_into.iter().all(|&steps| steps == 0)
}
