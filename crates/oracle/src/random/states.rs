//! Families that need a better idea of a state than the cells themselves, in several wordings and with near misses.

use super::Dice;
use crate::print::joined;
use std::ops::RangeInclusive;

/// Often a given or a stray rule, on some of the first `cells` cells.
fn nudged(dice: &mut Dice, mut lines: Vec<String>, cells: usize, values: RangeInclusive<i64>) -> Vec<String> {
    while dice.percent(40) {
        let order = dice.order(cells);
        let [a, b] = [0, 1].map(|at| format!("board[{}]", order[at] + 1));
        let value = dice.number(values.clone());
        let rules = [
            format!("{a} = {value}"),
            format!("{a} = {value}"),
            format!("{a} != {value}"),
            format!("{a} <= {value}"),
            format!("{a} < {b}"),
            format!("{a} = {b}"),
            format!("{a} + {b} != {}", value + 1),
            format!("{a} != {value} or {b} > {a}"),
        ];
        lines.push(dice.pick(&rules));
    }
    lines
}

pub fn signs(dice: &mut Dice) -> Vec<String> {
    let has_brackets = dice.percent(50);
    let signs = dice.some(&["+", "-", "×", "÷", "join"][..if has_brackets { 4 } else { 5 }], 2..=4);
    let mut lines = vec![format!("signs {}", signs.join(", "))];
    let is_short = has_brackets || dice.percent(30);
    let longest = [8, 6, 6][signs.len() - 2];
    let length = if is_short { dice.size(4..=if signs.len() == 2 { 5 } else { 4 }) } else { longest };
    let number = |dice: &mut Dice| dice.pick(&[0, 1, 1, 2, 2, 3, 4, 6, 12, 4_000_000_007i64]).to_string();

    let mut operands: Vec<String> = (0..length).map(|_| number(dice)).collect();
    let blanks = if is_short { dice.size(0..=3) } else { dice.pick(&[0, 0, 1]) };
    if blanks > 0 {
        let pools = ["0, 1, 2", "1, 2, 2", "2, 3, 6, 6", "0..1 repeat", "-2, 0, 4", "10^20, 1, 3"];
        lines.push(format!("numbers {}; cells {}", dice.pick(&pools), ["a", "b", "c"][..blanks].join(", ")));
        for (name, at) in ["a", "b", "c"].into_iter().zip(dice.order(length)).take(blanks) {
            operands[at] = dice.pick(&["#", "#", "#", "#", "#", "#^2", "abs(# - a)", "a"]).replace('#', name);
        }
    }
    let mut run = operands.join(" ○ ");
    if length > 4 && dice.percent(40) {
        run = run.replacen('○', dice.pick(&["+", "×", "÷"]), 1);
    }
    let target = dice.pick(&["0", "0", "1", "2", "3", "4", "6", "1/2", "-1"]);
    if dice.percent(20) {
        run = format!("abs({run} - 2)");
    }
    lines.push(format!("{run} {} {target}", dice.pick(&["=", "=", "=", "=", "<", "<=", ">", "!="])));
    if has_brackets {
        lines.push("any brackets".into());
    }
    if dice.percent(25) {
        lines.push(format!("uses({}) {}", signs[0], dice.pick(&["= 1", "<= 2", "mod 2 = 0"])));
    }
    if blanks > 1 && dice.percent(25) {
        lines.push(dice.pick(&["a < b", "a * b != 2", "a = 1"]).into());
    }
    lines
}

pub fn comparisons(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 14] = [
        "for i in 1..n - 2: not increasing(board[i..i + 2])",
        "for i in 1..n - 1: if i mod 2 = 1 then board[i] < board[i + 1] else board[i] > board[i + 1]",
        "for i in 2..n - 1: (board[i] - board[i - 1]) * (board[i + 1] - board[i]) < 0",
        "count([a < b for a, b in adjacent]) = 2",
        "count([a >= b for a, b in adjacent]) mod 2 = 0",
        "count([board[i] > board[j] for i in 1..n for j in i + 1..n]) = n - 1",
        "count([board[i] < board[j] for i in 1..n for j in i + 1..n if i + j != 5]) in [2, 5]",
        "sum([i * (board[i] > board[i + 1]) for i in 1..n - 1]) = n - 1",
        "count([board[i] > max(board[1..i - 1]) for i in 2..n]) = 2",
        "count([board[i] = min(board[i - 1..i + 1]) for i in 2..n - 1]) = 1",
        "for i in 1..n - 2: board[i] < board[i + 2]",
        "for i in 1..n - 2: not board[i] < board[i + 2] < board[i + 1]",
        "max(board[1], board[2]) < max(board[3], board[4]); increasing(board[2..4])",
        "min(board[2..4]) in [2, 4]; board[1] > board[n]",
    ];
    let cells = dice.size(4..=6);
    let pool = dice.pick(&["1..n", "1..n", "1..n", "1..n + 1", "1, 2, 4..n + 1", "0, 2, 5..n + 3"]);
    let mut lines =
        vec![format!("let n = {cells}; numbers {pool}; {} n", dice.pick(&["row", "row", "ring"]))];
    let most = if dice.percent(25) { 2 } else { 1 };
    lines.extend(dice.some(&RULES, most..=most).into_iter().map(String::from));
    nudged(dice, lines, cells, 1..=cells as i64)
}

pub fn crossings(dice: &mut Dice) -> Vec<String> {
    const TESTS: [&str; 7] = ["= 1", "= 2", "= 2", "<= 1", ">= 2", "in [0, 2]", "in 1..2"];
    let [test, other_test] = [(); 2].map(|()| dice.pick(&TESTS));
    let sum = dice.pick(&["sum(l)", "sum(l)", "count([x = 1 for x in l])", "count([x = 0 for x in l])"]);
    let (rows, columns, high) =
        dice.pick(&[(4, 4, 1), (4, 4, 1), (3, 5, 1), (5, 3, 1), (3, 3, 2), (5, 5, 1)]);
    let mut lines = vec![format!("numbers 0..{high} repeat; grid {rows} by {columns}")];
    if rows == columns && (rows == 5 || dice.percent(40)) {
        let mirror = dice.pick(&[
            "board[i, j] = board[j, i]",
            "board[i, j] = board[j, i]",
            "board[i, j] + board[j, i] = 1",
            "board[i, j] != board[j, i]",
        ]);
        lines.push(format!("for i in 1..{rows} for j in 1..i - 1: {mirror}"));
        if rows == 5 || dice.percent(50) {
            lines.push(format!("for i in 1..{rows}: board[i, i] = 0"));
        }
        lines.push(format!("for l in rows[2..{rows}]: {sum} {test}; for l in [rows[1]]: {sum} {other_test}"));
    } else if dice.percent(25) {
        lines.push("for l in slants: sum(l) <= 1".into());
    } else {
        lines.push(format!("for l in rows: sum(l) {test}\nfor l in columns: {sum} {other_test}"));
    }
    if dice.percent(30) {
        lines.push(format!("sum(board) {}", dice.pick(&["= 4", "<= 6", "in [3, 8]", ">= 5"])));
    }
    nudged(dice, lines, rows * columns, 0..=high)
}

pub fn repeats(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 8] = [
        "for a, b in adjacent: a != b",
        "for a, b in adjacent: a != b",
        "for i in 1..n - 2: distinct(board[i..i + 2])",
        "for i in 1..n - 2: not same(board[i..i + 2])",
        "for i in 1..n - 2: board[i] != board[i + 2]",
        "count([a = b for a, b in adjacent]) = 1",
        "count([a != b for a, b in adjacent]) in [n - 1, n - 3]",
        "count([a = b for a, b in adjacent]) + count([x != 1 for x in board[1..3]]) = 3",
    ];
    let copies = dice.pick(&[&[2, 2, 2][..], &[2, 2, 2, 2], &[3, 3, 2], &[3, 2, 2, 1], &[2, 2, 2, 1, 1]]);
    let pool = joined((1..).zip(copies).flat_map(|(number, &copies)| vec![number; copies]), ", ");
    let cells = copies.iter().sum::<usize>() - dice.pick(&[0, 0, 1, 2]);
    let figure = dice.pick(&["row", "row", "ring"]);
    let lines = vec![format!("let n = {cells}; numbers {pool}; {figure} n"), dice.pick(&RULES).into()];
    nudged(dice, lines, cells, 1..=copies.len() as i64)
}

pub fn few_pieces(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 10] = [
        "for l in columns: l[2] != P or all([x != P for x in l[3..len(l)] + rows[1]])",
        "for l in rows + columns + slants: count([x = P for x in l]) <= 1",
        "for l in rows + columns + slants: count([x = P for x in l]) <= 2",
        "for l in rows + slants: count([x = P for x in l]) < 2",
        "for l in columns: count([x != P for x in l]) >= len(l) - 2",
        "for a, b in adjacent: a != P or b != P",
        "for a, b in adjacent: (a = P) * (b = P) = 0",
        "for l in rows: l[1] = P implies count([x = P for x in l[2..len(l)]]) = 0",
        "count([x = P for x in rows[2]]) in [0, 2]",
        "count([x = P for x in diagonals[1]]) >= 1",
    ];
    let (rows, columns) = dice.pick(&[(4, 4), (4, 4), (3, 3)]);
    let (low, high) = dice.pick(&[(0, 1), (0, 1), (3, 7)]);
    let mut lines = vec![format!("numbers {low}, {high} repeat; grid {rows} by {columns}")];
    lines.push(format!("let P = {}", dice.pick(&[high, high, low])));
    lines.push(format!(
        "count([x = P for x in board]) {}",
        dice.pick(&["= 2", "= 3", "= 4", "<= 3", "in [1, 4]"])
    ));
    lines.extend(dice.some(&RULES, 1..=2).into_iter().map(String::from));
    nudged(dice, lines, rows * columns, low..=high)
}
