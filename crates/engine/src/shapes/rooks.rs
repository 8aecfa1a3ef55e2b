//! Puzzles that forbid little: each solution is a rook in every row of a board, on none of a few squares.

use super::indices::Indices;
use super::left_over::LeftOver;
use super::pool::{follows_from_pool, one_pool};
use super::route::Route;
use crate::presolve::scopes;
use crate::problem::Problem;

/// Of forbidden squares. A sweep over more would be far too wide, or far too long.
const MOST_FORBIDDEN: u64 = 1 << 21;

/// No two rooks share a column.
pub struct Rooks {
    pub rows: usize,
    pub columns: usize,
    /// Each as its row and its column.
    pub forbidden: Vec<(usize, usize)>,
    pub left_over: LeftOver,
}

impl Rooks {
    /// A row for each cell, and a column for each number. Every rule but the pool and the domains is left over.
    pub fn of_numbers(problem: &Problem) -> Option<Self> {
        let (cells, _) = one_pool(problem)?;
        let all = problem.union_of_domains(&cells);
        let squares = all.size().checked_mul(cells.len() as u64)?;
        let allowed: u64 = cells.iter().map(|&cell| problem.domain(cell).size()).sum();
        // Each column is an item of the sweep, even if nothing is forbidden in it.
        if !are_few(squares - allowed, squares)
            || all.size() > MOST_FORBIDDEN
            || all.size() < cells.len() as u64
        {
            return None;
        }
        let values: Vec<i64> = all.values().collect();
        let mut forbidden = Vec::new();
        for (row, &cell) in cells.iter().enumerate() {
            for value in all.without(problem.domain(cell)).values() {
                forbidden.push((row, values.partition_point(|&other| other < value)));
            }
        }

        let rules = scopes::rules(problem)?;
        let left_over =
            LeftOver::of(&rules, (0..rules.len()).filter(|&at| !follows_from_pool(&rules[at], &cells)));
        Some(Self { rows: cells.len(), columns: values.len(), forbidden, left_over })
    }

    /// A row for each place that a step leaves, and a column for each that it reaches, if a route may start and
    /// end anywhere, and its forbidden steps make no cycle.
    pub fn of_steps(route: &Route) -> Option<Self> {
        let places = route.course.places();
        let [stretch] = &route.course.stretches[..] else { return None };
        let may_end_anywhere =
            !route.is_closed && stretch.firsts.len() == places && stretch.lasts.len() == places;
        let squares = (places as u64).pow(2);
        if !may_end_anywhere || !are_few(squares - (places + route.course.step_count()) as u64, squares) {
            return None;
        }
        let successors = route.course.complement().steps;
        if !is_acyclic(&successors) {
            return None;
        }
        let mut forbidden = Vec::new();
        for (from, next) in successors.iter().enumerate() {
            forbidden.extend(next.iter().map(|to| (from, to)));
        }
        Some(Self { rows: places, columns: places, forbidden, left_over: route.obstacles() })
    }
}

fn are_few(forbidden: u64, squares: u64) -> bool {
    forbidden <= MOST_FORBIDDEN && 2 * forbidden <= squares
}

/// Takes away the places that nothing leads to, for as long as there are any.
fn is_acyclic(successors: &[Indices]) -> bool {
    let mut steps_into = vec![0; successors.len()];
    for next in successors.iter().flat_map(Indices::iter) {
        steps_into[next] += 1;
    }
    let mut free: Vec<usize> = (0..successors.len()).filter(|&place| steps_into[place] == 0).collect();
    while let Some(place) = free.pop() {
        for next in successors[place].iter() {
            steps_into[next] -= 1;
            if steps_into[next] == 0 {
                free.push(next);
            }
        }
    }
    steps_into.iter().all(|&steps| steps == 0)
}
