//! Rules that are long, on cells that are few: numerals that repeat their digits, running values, products
//! and chains of order.

use super::Dice;
use crate::print::joined;

/// A numeral of so many digits, mostly the constants of `shared`, and otherwise cells.
fn numeral(dice: &mut Dice, shared: &[i64], cells: usize) -> String {
    let chance = dice.pick(&[10, 40, 100]);
    let mut digits = Vec::new();
    for digit in shared {
        let cell = format!("board[{}]", dice.size(1..=cells));
        digits.push(if dice.percent(chance) { cell } else { digit.to_string() });
    }
    if dice.percent(20) {
        let last = digits.len() - 1;
        let terms = digits.iter().enumerate().map(|(at, digit)| format!("{digit} * 10^{}", last - at));
        return format!("({})", joined(terms, " + "));
    }
    format!("number([{}])", digits.join(", "))
}

pub fn numerals(dice: &mut Dice) -> Vec<String> {
    let (cells, low, high) = dice.pick(&[(7, 0, 1), (5, 0, 2), (4, -1, 2), (3, 0, 9), (3, 7, 12)]);
    let base = dice.pick(&[10, 10, 10, 2, 3, 1000]);
    let mut lines = vec![format!("base {base}; numbers {low}..{high} repeat; row {cells}")];
    let length = dice.pick(&[6, 9, 17, 20, 40, 70, 130]);
    let shared: Vec<i64> = (0..length).map(|_| dice.number(low..=high)).collect();
    for name in ["x", "y", "z"] {
        lines.push(format!("let {name} = {}", numeral(dice, &shared, cells)));
    }
    lines.push(format!("let k = number([{}])", joined(shared.iter(), ", ")));

    const RULES: [&str; 18] = [
        "x ~ y",
        "x ~ y; y ~ z",
        "x ~ k",
        "x + y ~ 2 * z",
        "3 * x - y ~ z + k",
        "count([x ~ y, y ~ z, z ~ x]) in [0, 2]",
        "x ~ y or y ~ k",
        "x in k..k + k div 1000",
        "distinct(x, y, z)",
        "x mod % ~ 2",
        "x mod % = y mod %",
        "(x + 2 * y - 5) mod % in [0, 1, 4]",
        "(x * y) mod % ~ z mod %",
        "(x^3 - y) mod % ~ 1",
        "x mod (board[1] + 1) = 0",
        "(x mod % + y mod 6) mod 3 != 1",
        "(x / 2) mod % ~ 1",
        "sum(board) mod 3 != 1; (sum(board) + board[2]) mod 2 ~ 0 or x ~ y",
    ];
    for rule in dice.some(&RULES, 1..=2) {
        let rule = rule.replace('~', dice.pick(&["<", "<=", ">", ">=", "=", "!="]));
        lines.push(rule.replace('%', dice.pick(&["2", "3", "7", "11", "37", "(-7)", "1000", "(10^9 + 7)"])));
    }
    lines
}

pub fn running(dice: &mut Dice) -> Vec<String> {
    let (rows, columns, high) = dice.pick(&[(1, 14, 1), (2, 7, 1), (7, 2, 1), (3, 5, 1), (2, 6, 2)]);
    let cells = rows * columns;
    let mut lines = vec![format!("numbers 0..{high} repeat; grid {rows} by {columns}; let n = {cells}")];
    let line =
        dice.pick(&["[c for c in board]", "reverse([c for c in board])", "[c for l in columns for c in l]"]);
    lines.push(format!("let l = {line}"));
    if high > 1 {
        lines.push("for a, b in adjacent: a != b".into());
    } else if dice.percent(60) {
        lines.push(format!(
            "count([a = b for a, b in adjacent]) {}",
            dice.pick(&["<= 3", "= 5", "mod 3 = 0"])
        ));
    }

    const RULES: [&str; 12] = [
        "for i in 2..n: l[i] <= max(l[1..i - 1]) + 1 - (i mod 5 = 0)",
        "for i in 2..n: l[i] >= min([l[j] for j in 1..i - 1]) - (i mod 2)",
        "for i in 1..n - 1: l[i] + (i mod 6 = 0) <= max(l[i + 1..n]) + (i > n - 3)",
        "sum([max(l[1..i]) for i in 1..n]) mod 3 != 1",
        "count([max([l[j] + j mod 3 for j in 1..i]) > l[i] + 1 for i in 1..n]) >= n div 2",
        "count([max(l[1..i]) = min(l[i..n]) for i in 1..n]) <= 2",
        "count([number(l[1..n - 1]) < number(l[2..n]), l[1] = l[n]]) = 1",
        "number([l[i] for i in 1..n if i mod 2 = 0]) >= number(l[1..n div 2]) or sum(l) = 3",
        "for i in 1..n: 2 * sum(l[1..i]) >= i - 2",
        "for i in 1..n: 2 * sum(l[i..n]) - (n - i) in -2..n",
        "for i in 1..n: sum([l[j] * (-1)^j for j in 1..i]) in -2..2",
        "count([sum(l[1..i]) mod 3 = 0 for i in 1..n]) <= 5",
    ];
    lines.extend(dice.some(&RULES, 1..=2).into_iter().map(String::from));
    if dice.percent(30) {
        lines.push(format!("l[{}] = {}", dice.size(1..=cells), dice.number(0..=high)));
    }
    lines
}

pub fn products(dice: &mut Dice) -> Vec<String> {
    if dice.percent(50) {
        let low = dice.pick(&[1, 0, -40]);
        let known = dice.pick(&[1, 36, 60, 97, 720, -48, 0]);
        let rule = dice.pick(&[
            "a * b = #",
            "(a + 3) * (2 * b - 1) = #",
            "a * a * b = #",
            "a * b in [#, 12]",
            "# mod a = 0; b <= a",
            "(# + 2) mod (a - 1) = 2; a + b = 50",
            "a * b = # or a = b",
        ]);
        return vec![format!("free a, b in {low}..{}", low + 80), rule.replace('#', &format!("({known})"))];
    }

    // Products of these pass every machine integer. The last two primes are beyond trial division.
    let [p, q] = [dice.pick(&[1_000_003i64, 1009, 1 << 20]), dice.pick(&[1_000_003, 999_999_937])];
    let mut values = vec![-2, -1, 1, 2, 3, 6, p, -p, 2 * p, q, 3 * q, p * q, 6 * p * q, (1 << 58) + 1];
    values.sort_unstable();
    values.dedup();
    let rule = dice.pick(&[
        "a * b * c = #",
        "# = c * (a * b)",
        "2 * a * b * c - 5 = 2 * # - 5",
        "-a * b * c + # = 0",
        "a^2 * b * c = #",
        "a * (b + 1) * c = #",
        "4 * a * b * c = #",
    ]);
    let known = dice.pick(&[1, -1, 2, 6]) * p * q;
    vec![
        format!("numbers {} repeat; cells a, b, c", joined(values.iter(), ", ")),
        rule.replace('#', &format!("({known})")),
    ]
}

pub fn tableaux(dice: &mut Dice) -> Vec<String> {
    let (rows, columns) = dice.pick(&[(2, 4), (4, 2), (2, 5), (3, 3), (1, 7)]);
    let cells = rows * columns;
    let pool = match dice.number(0..=3) {
        0 => format!("1..{}", cells + 1),
        1 => format!("1..3, 6..{}", cells + 2),
        _ => format!("1..{cells}"),
    };
    let mut lines = vec![format!("numbers {pool}; grid {rows} by {columns}")];
    for name in ["rows", "columns"] {
        lines.push(format!("for l in {name}: increasing({})", dice.pick(&["l", "l", "reverse(l)"])));
    }
    while dice.percent(40) {
        let order = dice.order(cells);
        lines.push(match dice.pick(&["=", "!=", "<"]) {
            "<" => format!("board[{}] < board[{}]", order[0] + 1, order[1] + 1),
            sign => format!("board[{}] {sign} {}", order[0] + 1, dice.size(2..=cells - 1)),
        });
    }
    lines
}
