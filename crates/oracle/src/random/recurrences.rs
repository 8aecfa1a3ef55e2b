//! Families that an expert would count by a recurrence, and near misses that must not be taken for them.

use super::Dice;
use crate::print::joined;
use std::ops::RangeInclusive;

/// Now and then a small rule on one or two of the first `cells` cells.
fn spoiled(
    dice: &mut Dice,
    mut lines: Vec<String>,
    cells: usize,
    values: RangeInclusive<i64>,
) -> Vec<String> {
    while dice.percent(25) {
        let order = dice.order(cells);
        let value = dice.number(values.clone());
        let cell = dice.pick(&[order[0] + 1, 1, cells]);
        let end = dice.pick(&[*values.start(), *values.end(), value]);
        lines.push(match dice.number(0..=5) {
            0..=2 => format!("board[{cell}] = {end}"),
            3 | 4 => format!("board[{cell}] != {end}"),
            _ => format!("board[{}] < board[{}]", order[0] + 1, order[1] + 1),
        });
    }
    lines
}

/// Edges between 1..=`places`, of which there is at least one.
fn graph(dice: &mut Dice, places: usize, chance: i64) -> Vec<(usize, usize)> {
    let mut edges = Vec::new();
    for a in 1..=places {
        for b in a + 1..=places {
            if dice.percent(chance) || (a, b) == (1, 2) {
                edges.push((a, b));
            }
        }
    }
    edges
}

/// The rule for each place's cell `a`, with `#` in it standing for a loop over the cells `b` that it is joined to.
fn around_each_place(places: usize, edges: &[(usize, usize)], rule: &str) -> String {
    let mut lines = Vec::new();
    for own in 1..=places {
        let touching = edges.iter().filter(|&&(a, b)| a == own || b == own);
        let near = touching.map(|&(a, b)| format!("board[{}]", if a == own { b } else { a }));
        let each_neighbour = format!("for b in [{}]", joined(near, ", "));
        lines.push(format!("for a in [board[{own}]]: {}", rule.replace('#', &each_neighbour)));
    }
    lines.join("\n")
}

/// A row or ring with one rule on neighbours.
pub fn routes(dice: &mut Dice) -> Vec<String> {
    let places = dice.size(4..=8);
    let chance = dice.pick(&[20, 50, 70]);
    let edges = graph(dice, places, chance);
    let listed =
        joined(edges.iter().map(|(low, high)| format!("min(a, b) = {low} and max(a, b) = {high}")), " or ");
    let rules = [
        listed.clone(),
        format!("not ({listed})"),
        format!("not ({listed}) or a > b"),
        "abs((a - 1) div 2 - (b - 1) div 2) + abs((a - 1) mod 2 - (b - 1) mod 2) = 1".into(),
        "a mod 2 != 0 or b mod 2 != 0".into(),
        "(a mod 2 != 0 or b mod 2 != 0) and (a mod 3 != 0 or b mod 3 != 0)".into(),
        "abs(a - b) != 1".into(),
        "b != a + 1".into(),
        format!("(b - a) mod {places} != 1"),
        "prime(a + b)".into(),
    ];
    let rule = dice.pick(&rules);
    let mut lines = vec![format!("{} {places}", dice.pick(&["row", "ring"]))];
    lines.push(format!("for i in 2..{places} for a, b in [[board[i - 1], board[i]]]: {rule}"));
    if dice.percent(40) {
        lines.push(format!("for a, b in [[board[{places}], board[1]]]: {rule}"));
    }
    spoiled(dice, lines, places, 1..=places as i64)
}

/// Cells numbered in turn, under rules about consecutive numbers.
pub fn numberings(dice: &mut Dice) -> Vec<String> {
    let places = dice.size(5..=8);
    let chance = dice.pick(&[30, 60]);
    let edges = graph(dice, places, chance);
    let pairs = joined(edges.iter().map(|(a, b)| format!("[board[{a}], board[{b}]]")), ", ");
    let around = |rule: &str| around_each_place(places, &edges, rule);
    let rules = [
        "for a, b in pairs: abs(a - b) != 1".into(),
        "for a, b in pairs: a + 1 != b".into(),
        "for a, b in pairs: abs(a - b) not in [1, n - 1]".into(),
        "count([abs(a - b) = 1 for a, b in pairs]) = n - 1".into(),
        "count([abs(a - b) != 1 for a, b in pairs]) <= len(pairs) - n + 1".into(),
        "count([abs(a - b) in [1, n - 1] for a, b in pairs]) = n".into(),
        "count([a + 1 = b for a, b in pairs] + [a = b + 1 for a, b in pairs]) >= n - 1".into(),
        "count([abs(a - b) = 1 for a, b in pairs]) = n - 2".into(),
        around("a = n or any([b = a + 1 #])"),
        around("a = 1 or any([b = a - 1 #])"),
        around("any([b = a mod n + 1 #])"),
        around("count([abs(a - b) = 1 #] + [a = 1, a = n]) = 2"),
        around("count([abs(a - b) = 1 #]) <= 1"),
    ];
    let mut lines = vec![format!("let n = {places}; row n; let pairs = [{pairs}]")];
    lines.extend(dice.some(&rules, 1..=1));
    if dice.percent(15) {
        lines.push("abs(board[2] - board[4]) != 1".into());
    }
    spoiled(dice, lines, places, 1..=places as i64)
}

/// Different numbers, each barred from a few cells.
pub fn barred(dice: &mut Dice) -> Vec<String> {
    let cells = dice.size(3..=7);
    let spare = dice.pick(&[0, 0, 1, 2]);
    let rules = ["board[i] != i", "board[i] != i mod n + 1", "board[i] + i != n", "abs(board[i] - i) <= 2"];
    let mut lines = vec![format!("let n = {cells}; numbers 1..n + {spare}; row n")];
    lines.extend(dice.some(&rules, 1..=2).into_iter().map(|rule| format!("for i in 1..n: {rule}")));
    spoiled(dice, lines, cells, 1..=cells as i64)
}

/// Rows that are in order only to make them a set of sets.
pub fn partitions(dice: &mut Dice) -> Vec<String> {
    const ON_TWO: [&str; 5] = [
        "a < b and prime(a + b)",
        "(a + b) mod 3 != 0",
        "a > b and a * b mod 4 != 0",
        "b - a in [1, 2, 4]",
        "a + b > 6",
    ];
    const ON_THREE: [&str; 4] = [
        "a < b and a + c = 2 * b",
        "a + b = c",
        "a < b and b < c and (a + b + c) mod 3 = 0",
        "a + b + c = 15",
    ];
    let (rows, width) = dice.pick(&[(3, 2), (4, 2), (5, 2), (2, 3), (3, 3)]);
    let rule = if width == 2 {
        format!("a, b in rows: {}", dice.pick(&ON_TWO))
    } else {
        format!("a, b, c in rows: {}", dice.pick(&ON_THREE))
    };
    let orders = [
        "increasing(columns[1])",
        "increasing(columns[1])",
        "increasing(columns[2])",
        "board[1, 1] > board[2, 1]",
        "board[1, 1] < board[2, 2]",
        "increasing(columns[1]); board[1, 2] < board[2, 2]",
    ];
    let numbers = rows * width + dice.pick(&[0, 0, 1]);
    let lines = vec![
        format!("numbers 1..{numbers}; grid {rows} by {width}"),
        format!("for {rule}"),
        dice.pick(&orders).into(),
    ];
    spoiled(dice, lines, rows * width, 1..=numbers as i64)
}

/// Small numbers under rules along lines, which are often alike.
pub fn margins(dice: &mut Dice) -> Vec<String> {
    let (rows, columns, high) = dice.pick(&[(4, 5, 1), (5, 4, 1), (4, 4, 1), (3, 6, 1), (3, 4, 2)]);
    let mut lines = vec![format!("numbers 0..{high} repeat; grid {rows} by {columns}")];
    let filling: Vec<i64> = (0..rows * columns).map(|_| dice.number(0..=high)).collect();
    for (row, values) in filling.chunks(columns).enumerate() {
        lines.push(format!("sum(rows[{}]) = {}", row + 1, values.iter().sum::<i64>()));
    }
    for column in 0..columns {
        let sum: i64 = filling[column..].iter().step_by(columns).sum();
        lines.push(format!("sum(columns[{}]) {} {sum}", column + 1, dice.pick(&["=", "=", "=", "<=", "!="])));
    }
    for cell in dice.order(rows * columns).into_iter().take(dice.size(0..=2)) {
        lines.push(format!("board[{}] = {}", cell + 1, filling[cell]));
    }
    spoiled(dice, lines, rows * columns, 0..=high)
}

pub fn matrices(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 11] = [
        "for l in #: sum(l) = len(l) div 2",
        "for l in #: sum(l) = len(l) div 2",
        "for l in #: sum(l) <= 2",
        "for l in #: sum(l) mod 2 = 1",
        "for l in #: max(l) = 1",
        "for l in #: count([x = 0 for x in l]) in [1, 3]",
        "for l in # for k in 1..len(l): sum([l[i] for i in 1..k]) in 0..2",
        "for l in # for k in 1..len(l): sum([l[i] for i in k..len(l)]) in 0..1",
        "for l in # for i in 1..len(l) - 2: not same(l[i], l[i + 1], l[i + 2])",
        "connected(1)",
        "connected(0); sum(board) > 2",
    ];
    let (rows, columns, low, high) =
        dice.pick(&[(4, 4, 0, 1), (3, 4, 0, 1), (3, 5, 0, 1), (4, 3, 0, 1), (3, 3, -1, 1), (2, 4, 0, 2)]);
    let mut lines = vec![format!("numbers {low}..{high} repeat; grid {rows} by {columns}")];
    for rule in dice.some(&RULES, 1..=2) {
        lines.push(rule.replace('#', dice.pick(&["rows + columns", "rows + columns", "rows", "columns"])));
    }
    spoiled(dice, lines, rows * columns, low..=high)
}

/// Latin rectangles, with and without a first row and column.
pub fn latin(dice: &mut Dice) -> Vec<String> {
    let (rows, columns, colours) =
        dice.pick(&[(4, 4, 4), (3, 4, 4), (3, 5, 5), (4, 5, 5), (5, 5, 5), (2, 4, 5), (3, 3, 4)]);
    let houses =
        if (rows, columns) == (4, 4) { dice.pick(&["", " + boxes(2, 2)", " + diagonals"]) } else { "" };
    let mut lines = vec![format!("numbers 1..{colours} repeat; grid {rows} by {columns}")];
    lines.push(format!("for l in rows + columns{houses}: distinct(l)"));
    if dice.percent(70) {
        lines.push(format!("for i in 1..{columns}: board[1, i] = i"));
    }
    if dice.percent(50) {
        lines.push(format!("for i in 1..{rows}: board[i, 1] = i"));
    }
    spoiled(dice, lines, rows * columns, 1..=colours)
}
