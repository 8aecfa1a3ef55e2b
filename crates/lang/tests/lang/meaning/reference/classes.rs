//! The classes that `up to` puts solutions in.

use super::figures::{Figure, Line};
use super::fillings::{Filling, pool_of};
use crate::meaning::tree::{CellId, CellKind, Exchanges, Puzzle, Statement};
use std::collections::BTreeSet;

/// Where the value of each of the first cells goes. The others stay.
type Exchange = Vec<CellId>;

pub fn count_classes(puzzle: &Puzzle, solutions: &[Filling]) -> usize {
    let exchanges = exchanges_of(puzzle);
    let mut seen = BTreeSet::new();
    let mut classes = 0;
    for solution in solutions {
        if seen.contains(solution) {
            continue;
        }
        classes += 1;

        // The way to another solution may lead through fillings that are none.
        let mut open = vec![solution.clone()];
        while let Some(filling) = open.pop() {
            if !seen.contains(&filling) {
                open.extend(exchanges.iter().map(|exchange| image(&filling, exchange)));
                open.extend(with_two_values_swapped(puzzle, &filling));
                seen.insert(filling);
            }
        }
    }
    classes
}

fn image(filling: &[i64], exchange: &Exchange) -> Filling {
    let mut image = filling.to_vec();
    for (from, &to) in exchange.iter().enumerate() {
        image[to] = filling[from];
    }
    image
}

fn says(puzzle: &Puzzle, is_meant: fn(&Exchanges) -> bool) -> bool {
    puzzle.statements.iter().any(|statement| matches!(statement, Statement::UpTo(named) if is_meant(named)))
}

/// Under `up to values`, the filling with each two numbers swapped that the pool lists equally often.
fn with_two_values_swapped(puzzle: &Puzzle, filling: &[i64]) -> Vec<Filling> {
    if !says(puzzle, |named| matches!(named, Exchanges::Values)) {
        return Vec::new();
    }
    let entries = pool_of(puzzle).entries;
    let copies = |number: i64| entries.iter().filter(|&&entry| entry == number).count();
    let mut images = Vec::new();
    for &a in &entries {
        for &b in entries.iter().filter(|&&b| a < b && copies(a) == copies(b)) {
            let mut image = filling.to_vec();
            for (value, cell) in image.iter_mut().zip(&puzzle.cells) {
                if !matches!(cell.kind, CellKind::Free(_)) && [a, b].contains(value) {
                    *value = a + b - *value;
                }
            }
            images.push(image);
        }
    }
    images
}

/// Each named way to move the rows, with each way to move the columns, if the cells land on cells.
fn moving_lines(puzzle: &Puzzle, figure: &Figure) -> Vec<Exchange> {
    let shifts = says(puzzle, |named| matches!(named, Exchanges::Translation));
    let ways = |length: usize, in_any_order: bool| -> Vec<Vec<usize>> {
        let shifted = |by: usize| (0..length).map(|line| (line + by) % length).collect();
        if in_any_order {
            orders(&(0..length).collect::<Vec<_>>())
        } else {
            (0..if shifts { length } else { 1 }).map(shifted).collect()
        }
    };
    let places = &figure.places;
    let mut exchanges = Vec::new();
    for rows in ways(places.len(), says(puzzle, |named| matches!(named, Exchanges::Rows))) {
        for columns in ways(places[0].len(), says(puzzle, |named| matches!(named, Exchanges::Columns))) {
            let image = |cell: CellId| {
                let (row, column) = figure.place_of(cell);
                places[rows[row]][columns[column]]
            };
            exchanges.extend((0..figure.cell_count()).map(image).collect::<Option<Exchange>>());
        }
    }
    exchanges
}

fn exchanges_of(puzzle: &Puzzle) -> Vec<Exchange> {
    let mut exchanges = Vec::new();
    let mut rotates = false;
    let mut reflects = false;
    for statement in &puzzle.statements {
        match statement {
            Statement::UpTo(Exchanges::Rotation) => rotates = true,
            Statement::UpTo(Exchanges::Reflection) => reflects = true,
            Statement::UpTo(Exchanges::Symmetry) => {
                rotates = true;
                reflects = true;
            }
            Statement::UpTo(Exchanges::Cycles(listed)) => {
                exchanges.extend(listed.iter().map(|cycles| of_cycles(cycles, puzzle.cells.len())));
            }
            _ => {}
        }
    }
    match &puzzle.figure {
        Some(figure) if figure.shape == "figure" && rotates => exchanges.extend(keeping_the_lists(figure)),
        Some(figure) => exchanges.extend(figure.motions(rotates, reflects)),
        None => {}
    }
    if let Some(figure) = puzzle.figure.as_ref().filter(|it| ["grid", "row", "ring"].contains(&it.shape)) {
        exchanges.extend(moving_lines(puzzle, figure));
    }
    exchanges
}

fn of_cycles(cycles: &[Vec<CellId>], cells: usize) -> Exchange {
    let mut exchange: Exchange = (0..cells).collect();
    for cycle in cycles {
        for (at, &cell) in cycle.iter().enumerate() {
            exchange[cell] = cycle[(at + 1) % cycle.len()];
        }
    }
    exchange
}

/// Every exchange that takes each of the figure's lists to itself.
fn keeping_the_lists(figure: &Figure) -> Vec<Exchange> {
    let moved = |lines: &[Line], exchange: &Exchange| -> BTreeSet<BTreeSet<CellId>> {
        lines.iter().map(|line| line.iter().map(|&cell| exchange[cell]).collect()).collect()
    };
    let unmoved: Exchange = (0..figure.cell_count()).collect();
    let mut exchanges = orders(&unmoved);
    for list in &figure.lists {
        exchanges.retain(|exchange| moved(&list.lines, exchange) == moved(&list.lines, &unmoved));
    }
    exchanges
}

fn orders(cells: &[CellId]) -> Vec<Vec<CellId>> {
    let Some((&last, others)) = cells.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for order in orders(others) {
        all.extend((0..=order.len()).map(|at| [&order[..at], &[last], &order[at..]].concat()));
    }
    all
}
