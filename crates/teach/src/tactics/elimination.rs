//! Finding which lines to add, by Gaussian elimination on their empty cells.

use super::adding::{MOST_TIMES, unfinished};
use crate::deduction::Look;
use crate::rules::{Portion, Var};
use crate::sheet::Sheet;
use loshu_model::Whole;

/// As many lines as a person would add, counting one that is taken twice as two.
const MOST_LINES: i128 = 8;
/// How many empty cells may be left after that, and how many there may be before.
const MOST_LEFT: usize = 2;
const MOST_UNKNOWNS: usize = 128;

/// The factors of the unknowns, then how often each sum was taken to get them.
type Row = Vec<i128>;

/// A combination of the two rows with 0 in `column`, in lowest terms; `None` on overflow.
fn cancel(row: &Row, pivot: &Row, column: usize) -> Option<Row> {
    let mut result = Row::with_capacity(row.len());
    let mut divisor = 0;
    for (own, other) in row.iter().zip(pivot) {
        let entry = own.checked_mul(pivot[column])?.checked_sub(other.checked_mul(row[column])?)?;
        let size = entry.checked_abs()?;
        if divisor != 1 {
            divisor = size.common_divisor(&divisor);
        }
        result.push(entry);
    }
    if divisor > 1 {
        for entry in &mut result {
            *entry /= divisor;
        }
    }
    Some(result)
}

pub fn looks(sheet: &Sheet) -> Vec<Look> {
    let sums = unfinished(sheet);
    let mut vars: Vec<Var> = sums.iter().flat_map(|(_, rest)| rest.vars()).collect();
    vars.sort_unstable();
    vars.dedup();
    if sums.len() < 3 || vars.len() > MOST_UNKNOWNS {
        return Vec::new();
    }

    let mut rows = vec![vec![0; vars.len() + sums.len()]; sums.len()];
    for (at, (_, rest)) in sums.iter().enumerate() {
        for &(var, factor) in &rest.terms {
            rows[at][vars.partition_point(|&other| other < var)] = factor;
        }
        rows[at][vars.len() + at] = 1;
    }
    let Some(rank) = reduce(&mut rows, vars.len()) else { return Vec::new() };
    let (rows, identities) = rows.split_at(rank);

    let mut looks = Vec::new();
    for row in rows {
        let unknowns_left = row[..vars.len()].iter().filter(|&&factor| factor != 0).count();
        if unknowns_left > MOST_LEFT {
            continue;
        }
        let row = simplest(row.clone(), identities, vars.len());
        let multiples = &row[vars.len()..];
        if weight(multiples) > MOST_LINES || multiples.iter().any(|times| times.abs() > MOST_TIMES) {
            continue;
        }
        // More lines are to be added than taken away.
        let sign = if multiples.iter().map(|times| times.signum()).sum::<i128>() < 0 { -1 } else { 1 };
        let portions =
            sums.iter().zip(multiples).map(|(&(sum, _), times)| Portion { sum, times: times * sign });
        looks.push(Look::Add(portions.filter(|portion| portion.times != 0).collect()));
    }
    looks
}

/// Brings the first `columns` to reduced echelon form, and returns their rank.
fn reduce(rows: &mut [Row], columns: usize) -> Option<usize> {
    let mut rank = 0;
    for column in 0..columns {
        let Some(pivot) = (rank..rows.len()).find(|&at| rows[at][column] != 0) else { continue };
        rows.swap(rank, pivot);
        for at in (0..rows.len()).filter(|&at| at != rank) {
            if rows[at][column] != 0 {
                rows[at] = cancel(&rows[at], &rows[rank], column)?;
            }
        }
        rank += 1;
    }
    Some(rank)
}

/// How many lines are taken in all.
fn weight(multiples: &[i128]) -> i128 {
    multiples.iter().fold(0, |sum, times| sum.saturating_add(times.abs()))
}

/// Trades lines for others through `identities`, in which everything cancels, while that saves some.
/// The row's multiples start at column `first`.
fn simplest(mut row: Row, identities: &[Row], first: usize) -> Row {
    loop {
        let trades = identities.iter().flat_map(|identity| {
            let row = &row;
            let shared = (first..row.len()).filter(move |&at| row[at] != 0 && identity[at] != 0);
            shared.filter_map(move |at| cancel(row, identity, at))
        });
        match trades.min_by_key(|trade| weight(&trade[first..])) {
            Some(better) if weight(&better[first..]) < weight(&row[first..]) => row = better,
            _ => return row,
        }
    }
}
